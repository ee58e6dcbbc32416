// What the obstacles that moved in the last tick do to a character: one carries it, and any may push it. A push is found
// in the pusher's own frame of reference. There the pusher stands still and the body slides against it, at any speed.

import { dot3, length3, loadVec3, minus, plus, scaled, storeVec3, ZERO3 } from '../../core/math/vec3.ts';
import { aabbOf, cursor } from '../../core/placed.ts';
import type { Placed } from '../../core/space.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { collideAndSlide, type SlideResult } from '../../world/mover/collide-and-slide.ts';
import { shortestExit } from '../../world/mover/depenetration.ts';
import { type HalfSpace, nearestInAll } from '../../world/mover/half-spaces.ts';
import type { MoverContext } from '../../world/mover/mover-context.ts';
import { type Obstacle, obstaclesAmong } from '../../world/mover/obstacles.ts';
import type { Impact } from '../../world/mover/piece-pair.ts';
import type { WorldAtTime } from '../../world/queries/world-at-time.ts';
import { inLayers, type QueryFilter } from '../../world/store/filter.ts';
import { NO_SLOT } from '../../world/store/store.ts';
import type { CharacterSettings } from './settings.ts';

/** A tick is divided until nothing turns by more than this in one part, in radians, or there are this many parts. */
const MAX_TURN = 0.05;
const MAX_SUBSTEPS = 64;

/** How often a body that is squeezed between a pusher and a wall looks for room. */
const MAX_SQUEEZES = 8;

/** A narrow wedge would shoot the body out. It is crushed if it has to go this many times as far as it is pushed. */
const MAX_LEVERAGE = 16;

/** An obstacle before and after a substep. */
interface Motion {
  readonly from: Obstacle;
  readonly to: Obstacle;
}

export interface Displacement {
  readonly end: Vec3;
  readonly met: readonly Impact[];
  readonly crushed: boolean;
  /** How far above its platform a turn may have left the body. */
  readonly hover: number;
}

const earlier = cursor();
const arm = new Float64Array(3);

/** Whether an entity went from one pose to another in the last tick, without a jump. It leaves the first in `earlier`. */
function hasMoved(world: WorldAtTime, body: Placed, slot: number): boolean {
  const { store, tick } = world;
  const before = store.read(slot, tick - 1, earlier);
  if (!before || sameNumbers(earlier.poses, earlier.at, body.poses, body.at, store.poseSize)) return false;
  return before.addedAt === store.attributesAt(slot, tick)?.addedAt && !store.teleportedAt(slot, tick);
}

/** The layers of the entities that changed in a frame's tick, or undefined if none did. */
const changedLayers = /* @__PURE__ */ new WeakMap<WorldAtTime, number | undefined>();

/** Most levels stand still on most ticks, and then no character need search for platforms. */
function mayHaveMoved(world: WorldAtTime, mask: number): boolean {
  const { store, tick } = world;
  if (!changedLayers.has(world)) {
    const { count, slots, attributes } = store.journal(tick);
    let layers: number | undefined;
    for (let entry = 0; entry < count; entry++) {
      if (attributes[entry]) layers = (layers ?? 0) | (store.attributesAt(slots[entry], tick)?.layer ?? 0);
    }
    changedLayers.set(world, layers);
  }
  const layers = changedLayers.get(world);
  return layers !== undefined && inLayers(layers, mask);
}

function posedAs({ prepared, slot, attributes }: Obstacle, { poses, at }: Placed): Obstacle {
  return { prepared, poses, at, slot, attributes };
}

/** The planes that stopped a slide, as half-spaces through its end. */
function halfSpacesOf({ end, against }: SlideResult): HalfSpace[] {
  return against.map(({ normal }) => ({ normal, offset: dot3(normal, end) }));
}

class Pushes {
  position = ZERO3;
  crushed = false;
  readonly met: Impact[] = [];
  readonly #context: MoverContext;
  /** The point that rides on a platform: the centre of the body's rounded foot, or the middle of its sole. */
  readonly #pivot: Vec3;

  constructor(context: MoverContext, { up }: CharacterSettings) {
    this.#context = context;
    const depth = Math.max(...context.pieces.map((piece) => piece.extentAlong(up, -1) - piece.radius));
    this.#pivot = scaled(up, -depth);
  }

  /** Where the body would be, from an offset, if it were fixed to an obstacle. It does not turn itself. */
  carried(offset: Vec3, { from, to }: Motion): Vec3 {
    const { space, origin } = this.#context;
    const [start, end] = [from, to].map(({ poses, at }) => loadVec3(space.dimension, poses, at));
    const translated = plus(offset, minus(end, start));
    if (space.turn(to.poses, to.at, from.poses, from.at) === 0) return translated;
    const before = plus(plus(minus(origin, start), offset), this.#pivot);
    storeVec3(space.dimension, before, arm);
    space.separations.turnWith(arm, from, to, arm);
    return plus(translated, minus(loadVec3(space.dimension, arm, 0), before));
  }

  /** `ridden` is last among the motions, so that a body that it carries into a ceiling ends under that ceiling. */
  substep(motions: readonly Motion[], ridden: Motion | undefined): void {
    const start = this.position;
    if (ridden) this.#slide(this.#among(motions, []), this.carried(start, ridden));
    const starts = motions.map((motion) => this.#startAgainst(motion, start));
    const isPushing = (motion: Motion, index: number): boolean =>
      motion === ridden || this.#alone(motion.to).cast(starts[index], minus(this.position, starts[index])).length > 0;
    // What is yet to push the body cannot block it, since it may be overlapped where it stands now.
    const pending = new Set(motions.filter(isPushing));
    for (const [index, motion] of motions.entries()) {
      pending.delete(motion);
      const blockers = motions.filter((other) => other !== motion && !pending.has(other));
      const hasRoom = this.#push(this.#alone(motion.to), starts[index], this.#among(motions, blockers));
      if (!hasRoom && !this.#context.oneWay?.isOneWay(motion.to)) this.crushed = true;
    }
  }

  #alone(obstacle: Obstacle, oneWay = true): MoverContext {
    return this.#context.among(() => [obstacle], oneWay ? this.#context.oneWay : undefined);
  }

  /** The body among the obstacles that stand still, and some of those that do not. */
  #among(motions: readonly Motion[], blockers: readonly Motion[]): MoverContext {
    const { obstaclesIn, oneWay } = this.#context;
    const isStill = ({ slot }: Obstacle): boolean => motions.every(({ to }) => to.slot !== slot);
    return this.#context.among((box) => [...obstaclesIn(box).filter(isStill), ...blockers.map(({ to }) => to)], oneWay);
  }

  /** Where the body starts, as an obstacle at its later pose sees it. A turn may dig the body's corner in. */
  #startAgainst(motion: Motion, offset: Vec3): Vec3 {
    const start = this.carried(offset, motion);
    const solid = this.#alone(motion.to, false);
    if (!solid.deepestOverlap(start) || this.#alone(motion.from, false).deepestOverlap(offset)) return start;
    return shortestExit(solid, start, ZERO3) ?? start;
  }

  #slide(context: MoverContext, target: Vec3): SlideResult {
    const slid = collideAndSlide(context, this.position, minus(target, this.position));
    this.met.push(...slid.met);
    this.position = slid.end;
    return slid;
  }

  /** Moves the body in front of a pusher, along whatever else is there. Returns false if there is no room. */
  #push(pusher: MoverContext, start: Vec3, others: MoverContext): boolean {
    const limits: HalfSpace[] = [];
    let [front, pushedBy] = [start, 0];
    for (let squeezes = 0; squeezes < MAX_SQUEEZES; squeezes++) {
      const pushed = collideAndSlide(pusher, front, minus(this.position, front));
      const shortfall = length3(minus(pushed.end, this.position));
      if (shortfall <= pusher.tolerances.slop / 4) return true;
      this.met.push(...pushed.met);
      limits.push(...halfSpacesOf(pushed));
      front = pushed.end;
      pushedBy ||= shortfall;
      const room =
        squeezes === 0
          ? { point: front, distance: 0 }
          : nearestInAll(this.position, limits, pusher.tolerances.slop / 4);
      if (!room || room.distance > MAX_LEVERAGE * pushedBy) return false;
      limits.push(...halfSpacesOf(this.#slide(others, room.point)));
    }
    return false;
  }
}

/** The obstacles that moved in the last tick and may have touched the body as it was carried by `carry`. */
function moversNear(world: WorldAtTime, { space, body }: MoverContext, filter: QueryFilter, carry: number): Obstacle[] {
  const box = aabbOf(space, body);
  for (let axis = 0; carry > 0 && axis < space.dimension; axis++) {
    box[axis] -= carry;
    box[space.dimension + axis] += carry;
  }
  const slots = world
    .at(world.tick - 1)
    .candidates()
    .within(box, filter.mask);
  return obstaclesAmong(world, slots, filter, (each, slot) => hasMoved(world, each, slot));
}

/** How the last tick's motion displaces a character, or undefined if nothing near it moved. */
export function displacementOf(
  world: WorldAtTime,
  context: MoverContext,
  filter: QueryFilter,
  settings: CharacterSettings,
): Displacement | undefined {
  if (!mayHaveMoved(world, filter.mask)) return undefined;
  const { space } = world;
  const slot = settings.standingOn === undefined ? NO_SLOT : world.slotOf(settings.standingOn);
  const [platform] =
    slot === NO_SLOT ? [] : obstaclesAmong(world, [slot], filter, (each) => hasMoved(world, each, slot));
  const motionOf = (obstacle: Obstacle, from: number, to: number): Motion => ({
    from: posedAs(obstacle, world.at(world.tick - (1 - from)).body(obstacle.slot)),
    to: to === 1 ? obstacle : posedAs(obstacle, world.at(world.tick - (1 - to)).body(obstacle.slot)),
  });
  const turnOf = (obstacle: Obstacle): number => {
    const { from, to } = motionOf(obstacle, 0, 1);
    return space.turn(to.poses, to.at, from.poses, from.at);
  };
  let pushes = platform && new Pushes(context, settings);
  const carry = pushes ? length3(pushes.carried(ZERO3, motionOf(platform, 0, 1))) : 0;
  const movers = moversNear(world, context, filter, carry).filter((mover) => mover.slot !== slot);
  if (platform) movers.push(platform);
  if (movers.length === 0) return undefined;

  pushes ??= new Pushes(context, settings);
  const substeps = Math.min(MAX_SUBSTEPS, Math.ceil(Math.max(...movers.map(turnOf)) / MAX_TURN) || 1);
  for (let done = 0; done < substeps; done++) {
    const motions = movers.map((mover) => motionOf(mover, done / substeps, (done + 1) / substeps));
    pushes.substep(motions, platform && motions.at(-1));
  }
  const hover = platform ? 2 * turnOf(platform) * context.body.prepared.boundingRadius : 0;
  return { end: pushes.position, met: pushes.met, crushed: pushes.crushed, hover };
}
