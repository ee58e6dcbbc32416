// What a character can stand on.

import { dot3, minus, plus, scaled, toVec3, unit3 } from '../../core/math/vec3.ts';
import { centroidOf, placedAt } from '../../core/placed.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { MoverContext } from '../../world/mover/mover-context.ts';
import type { Impact } from '../../world/mover/piece-pair.ts';
import type { CharacterSettings } from './settings.ts';

/** Ground within this many slops of the body is under its feet. */
export const UNDERFOOT = 64;

/** A ledge is probed this fraction of the body's size in from its edge, by a ray this many times as long each way. */
const INSET = 1e-4;
const PROBE_LENGTH = 8;

/** A normal with a greater cosine to a triangle's is that triangle's own. */
const ON_FACE = 1 - 1e-12;

export interface Ground {
  readonly impact: Impact;
  /** Walkable. On the edge of a ledge it is that of the ledge's top. */
  readonly normal: Vec3;
  /** The body's offset as it stands there. */
  readonly position: Vec3;
  /** How far above the body's lowest point it is touched: a rounded foot touches a slope or an edge higher up. */
  readonly aboveFoot: number;
}

export class GroundSensor {
  readonly #context: MoverContext;
  readonly #settings: CharacterSettings;
  #notLedges: Impact[] | undefined;
  #probe: MoverContext | undefined;

  constructor(context: MoverContext, settings: CharacterSettings) {
    this.#context = context;
    this.#settings = settings;
  }

  /** The precision of a ledge's height. */
  get inset(): number {
    const { body, tolerances } = this.#context;
    return Math.max(INSET * body.prepared.boundingRadius, UNDERFOOT * tolerances.slop);
  }

  /** The ground among some surfaces that the body touches. It stays on the entity that it was on, if it can. */
  among(position: Vec3, impacts: readonly Impact[]): Ground | undefined {
    const settings = this.#settings;
    let found: Impact | undefined;
    for (const impact of impacts) {
      if (!settings.isWalkable(impact.normal)) continue;
      if (!found || impact.pair.obstacle.attributes.id === settings.standingOn) found = impact;
    }
    if (found) return { impact: found, normal: found.normal, position, aboveFoot: this.#roundedRise(found) };
    for (const impact of impacts) {
      if (this.#notLedges?.includes(impact)) continue;
      const ledge = this.#ledgeAt(position, impact);
      if (ledge) return ledge;
      this.#notLedges ??= [];
      this.#notLedges.push(impact);
    }
    return undefined;
  }

  /** The ground that the body would land on within a distance straight down. */
  below(position: Vec3, distance: number): Ground | undefined {
    const drop = scaled(this.#settings.up, -distance - UNDERFOOT * this.#context.tolerances.slop);
    const impacts = this.#context.cast(position, drop);
    return impacts.length === 0 ? undefined : this.among(plus(position, drop, impacts[0].fraction), impacts);
  }

  #roundedRise({ pair, normal }: Impact): number {
    return pair.moving.radius * (1 - dot3(normal, this.#settings.up));
  }

  /**
   * A rounded or pointed foot on the edge of a step has a steep normal, though the step's top is level. It stands there
   * all the same, or it could not climb stairs slowly. A short ray beside the contact tells an edge from a steep face.
   */
  #ledgeAt(position: Vec3, impact: Impact): Ground | undefined {
    const settings = this.#settings;
    const { up, stepHeight, snapDistance, standingOn } = settings;
    const highest = standingOn === undefined ? stepHeight : Math.max(stepHeight, snapDistance);
    const { inset } = this;
    if (highest === 0 || !settings.facesUp(impact.normal) || this.#roundedRise(impact) > highest + inset)
      return undefined;
    // The middle of a steep triangle is no edge, and a body that slides down one asks about it again and again.
    const face = impact.pair.fixed.face?.();
    if (face && Math.abs(dot3(face.normal, impact.normal)) > ON_FACE) return undefined;
    const point = this.#contactPoint(position, impact);
    if (!point) return undefined;
    const foot = this.#context.pieces.reduce((most, piece) => Math.max(most, piece.extentAlong(up, -1)), -Infinity);
    const aboveFoot = dot3(minus(point, position), up) + foot;
    if (aboveFoot > highest + inset) return undefined;
    const outward = unit3(plus(impact.normal, up, -dot3(impact.normal, up)));
    const start = plus(plus(point, outward, -inset), up, PROBE_LENGTH * inset);
    this.#probe ??= this.#context.probe();
    const [top] = this.#probe.cast(start, scaled(up, -2 * PROBE_LENGTH * inset));
    return top && settings.isWalkable(top.normal) ? { impact, normal: top.normal, position, aboveFoot } : undefined;
  }

  /** Where the body touches an obstacle, relative to the context's origin. */
  #contactPoint(position: Vec3, { pair, normal }: Impact): Vec3 | undefined {
    const { space, body, origin, tolerances } = this.#context;
    const gap = UNDERFOOT * tolerances.slop;
    const lifted = placedAt(space, body, plus(plus(origin, position), normal, gap));
    const { x, y, z } = scaled(normal, -4 * gap);
    const hit = space.shapeCast(lifted, [x, y, z], pair.obstacle);
    return hit && minus(toVec3(centroidOf(hit.points)), origin);
  }
}
