// A character's own move. Its level part and its part along `up` slide by different rules, and a step is a move up,
// forward and down again, as in the character controllers of Quake (PM_StepSlideMove) and PhysX.

import { dot3, length3, minus, plus, scaled } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import {
  collideAndSlide,
  FRICTIONLESS,
  type Leg,
  nextLeg,
  type SlideRule,
} from '../../world/mover/collide-and-slide.ts';
import type { MoverContext } from '../../world/mover/mover-context.ts';
import type { Impact } from '../../world/mover/piece-pair.ts';
import { type Ground, GroundSensor, UNDERFOOT } from './ground.ts';
import type { CharacterSettings } from './settings.ts';

/** A step that lands too high or on something steep is tried again this much shorter, so many times. */
const SHORTER = 1 / 4;
const STEP_TRIES = 4;

/** A step must take the body this fraction of its move farther than sliding would. */
const LEAST_GAIN = 1e-6;

/** One move of one character. As a rule for sliding, it is that of the level part. */
export class Walker implements SlideRule {
  /** What the body has run into, in order. */
  readonly met: Impact[] = [];
  ground: Ground | undefined;
  /** Whether the body has made exactly the move that was asked. */
  arrived = false;
  readonly #context: MoverContext;
  readonly #settings: CharacterSettings;
  readonly #sensor: GroundSensor;
  readonly #start: Vec3;
  /** How far above the ground the body may start and still be on it: a platform that tilts leaves a gap. */
  readonly #hover: number;
  #startsOnGround: boolean | undefined;
  #mayStep = false;

  constructor(context: MoverContext, settings: CharacterSettings, start: Vec3, hover: number) {
    this.#context = context;
    this.#settings = settings;
    this.#sensor = new GroundSensor(context, settings);
    this.#start = start;
    this.#hover = hover;
  }

  /** Makes the move, and returns the offset at which it ends. */
  move(move: Vec3): Vec3 {
    const context = this.#context;
    const { up, stepHeight } = this.#settings;
    const rise = dot3(move, up);
    const isRising = rise > context.tolerances.slop;
    const first = context.cast(this.#start, move).at(0);
    // Staying at the very same offset lets the pairs keep what they have measured there.
    let position = first?.fraction === 0 ? this.#start : plus(this.#start, move, first?.fraction ?? 1);
    this.arrived = !first;
    if (!first) return isRising ? position : this.#settle(position, 0);

    const left = 1 - first.fraction;
    const level = scaled(plus(move, up, -rise), left);
    const vertical = scaled(up, left * rise);
    if (first.fraction === 0 && this.#settings.isWalkable(first.normal)) this.#startsOnGround = true;
    if (isRising) {
      position = this.#slide(this.#slide(position, vertical, FRICTIONLESS), level, this);
      this.ground = this.#sensor.below(position, 0);
      return position;
    }
    this.#mayStep = stepHeight > 0;
    const walked = this.#slide(position, level, this);
    const climbed = Math.max(0, dot3(minus(walked, position), up));
    const fallen = this.#fall(walked, vertical);
    return this.ground ? fallen : this.#settle(fallen, climbed);
  }

  /** Ground lifts a level move and leaves it whole. Anything steeper is an upright wall, so that it cannot be climbed. */
  alongSurface(wanted: Vec3, normal: Vec3): readonly Vec3[] {
    const { up } = this.#settings;
    const rise = dot3(normal, up);
    if (this.#settings.isWalkable(normal)) return [plus(wanted, up, -dot3(wanted, normal) / rise)];
    const outward = plus(normal, up, -rise);
    const alongWall = plus(wanted, outward, -dot3(wanted, outward) / dot3(outward, outward));
    // A sloping ceiling sends the body down, if there is room for that.
    return rise < 0 ? [...FRICTIONLESS.alongSurface(wanted, normal), alongWall] : [alongWall];
  }

  alongCrease(wanted: Vec3, crease: Vec3): Vec3 | undefined {
    const { up } = this.#settings;
    const rise = dot3(crease, up);
    const run = 1 - rise * rise;
    // The gentlest slope that the crease lies in has this normal.
    const isWalkable = run > 0 && this.#settings.isWalkable(scaled(plus(up, crease, -rise), 1 / Math.sqrt(run)));
    return isWalkable ? scaled(crease, dot3(wanted, crease) / run) : undefined;
  }

  /** Steps up on to whatever is in the way, if that is a ledge and low enough. */
  bypass(position: Vec3, wanted: Vec3, low: Leg): { position: Vec3; fraction: number } | undefined {
    const settings = this.#settings;
    if (!this.#mayStep || low.against.every(({ normal }) => settings.isWalkable(normal)) || !this.#isGrounded())
      return undefined;
    const context = this.#context;
    const { up, stepHeight } = settings;
    const raise = stepHeight * (context.cast(position, scaled(up, stepHeight))[0]?.fraction ?? 1);
    const raised = plus(position, up, raise);
    const { move, end } = nextLeg(context, raised, wanted, this);
    const squared = dot3(wanted, wanted);
    if (!move || dot3(move, wanted) <= (low.move ? dot3(low.move, wanted) : 0) + LEAST_GAIN * squared) return undefined;
    // Going no farther than its own size at a time, the body cannot stride over a ledge without landing on it.
    let fraction = Math.min(
      end?.fraction ?? 1,
      Math.max(context.body.prepared.boundingRadius, stepHeight) / Math.sqrt(squared),
    );
    for (let tries = 0; tries < STEP_TRIES; tries++, fraction *= SHORTER) {
      const landing = this.#landingOf(position, plus(raised, move, fraction), raise);
      if (landing) return { position: landing, fraction };
    }
    return undefined;
  }

  /** Where a step from one offset ends, once the body is lowered again from another. Undefined if it may not end there. */
  #landingOf(from: Vec3, over: Vec3, raise: number): Vec3 | undefined {
    const { up, stepHeight } = this.#settings;
    const impacts = this.#context.cast(over, scaled(up, -raise));
    const landing = plus(over, up, -raise * (impacts[0]?.fraction ?? 1));
    if (impacts.length === 0) return landing;
    const ground = this.#sensor.among(landing, impacts);
    if (!ground) return undefined;
    const excess = dot3(minus(landing, from), up) + ground.aboveFoot - stepHeight - this.#sensor.inset;
    return excess <= 0 || excess <= (this.#sensor.below(from, 0)?.aboveFoot ?? 0) ? landing : undefined;
  }

  #isGrounded(): boolean {
    this.#startsOnGround ??= this.#sensor.below(this.#start, this.#hover) !== undefined;
    return this.#startsOnGround;
  }

  #slide(from: Vec3, move: Vec3, rule: SlideRule): Vec3 {
    if (length3(move) <= this.#context.tolerances.skin) return from;
    const { end, met } = collideAndSlide(this.#context, from, move, rule);
    for (const impact of met) this.met.push(impact);
    return end;
  }

  /** Moves down. Ground stops the body where it is, and anything steeper deflects it. */
  #fall(from: Vec3, move: Vec3): Vec3 {
    const { up } = this.#settings;
    if (length3(move) <= this.#context.tolerances.slop) return from;
    const { end, met, against, isBlocked } = collideAndSlide(this.#context, from, move, {
      alongSurface: FRICTIONLESS.alongSurface,
      alongCrease: FRICTIONLESS.alongCrease,
      haltsOn: (position, surfaces) => {
        this.ground = this.#sensor.among(position, surfaces);
        return this.ground !== undefined;
      },
    });
    for (const impact of met) this.met.push(impact);
    // A body that is wedged between steep slopes can fall no farther, and must be able to jump out.
    if (isBlocked && against.length > 1)
      this.ground ??= { impact: against[0], normal: up, position: end, aboveFoot: 0 };
    return end;
  }

  /** Finds the ground under a body that has not landed. It takes back a climb that overshot a crest, and then snaps. */
  #settle(position: Vec3, climbed: number): Vec3 {
    const { up, snapDistance } = this.#settings;
    const ground = this.#sensor.below(position, climbed + snapDistance + this.#hover);
    if (!ground) return position;
    const drop = dot3(minus(position, ground.position), up);
    if (drop > climbed + UNDERFOOT * this.#context.tolerances.slop && !this.#isGrounded()) return position;
    this.ground = ground;
    this.arrived &&= drop === 0;
    return ground.position;
  }
}
