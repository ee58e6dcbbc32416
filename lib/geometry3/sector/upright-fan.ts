// An upright fan against the whole shape of a body. The body's part between the fan's floor and ceiling is convex, so
// it either meets one of the fan's walls, or lies wholly inside or outside them; one point of it tells which.

import { distanceToFan, type Fan, fanOf } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { UprightFan, Vec3 } from '../../core/types/geometry3.ts';
import { Transform } from '../math/transform.ts';
import { Vector, vectorOf, ZERO } from '../math/vector.ts';
import { extentOfFan, type PreparedSector } from './prepared-sector.ts';
import { DEFAULT_UP } from './read-sector.ts';
import type { Profile, Target } from './target.ts';

/** Edges at less than this sine to each other make a ray. Turning them in space must not make it a full circle. */
const IN_LINE = 16 * Number.EPSILON;

const UP = new Vector().set(0, 0, 1);
const DOWN = new Vector().set(0, 0, -1);
const bottom = new Vector();
const top = new Vector();

export class PreparedFan implements PreparedSector {
  readonly toWorld = new Transform();
  readonly #fan: Fan;
  readonly #halfHeight: number;

  constructor(sector: UprightFan) {
    const { origin, radius, innerRadius, height, up = DEFAULT_UP } = sector;
    this.toWorld.alignZ(vectorOf(up).normalize()).translation.copy(vectorOf(origin));
    this.#halfHeight = height / 2;
    this.#fan = fanOf({ origin: ZERO, radius, innerRadius, ...this.#opening(sector) });
  }

  distanceTo({ x, y, z }: Vector): number {
    return lengthOf(distanceToFan(this.#fan, x, y), Math.max(0, Math.abs(z) - this.#halfHeight));
  }

  extentAlong({ x, y, z }: Vector): number {
    return extentOfFan(this.#fan, x, y) + Math.abs(z) * this.#halfHeight;
  }

  meets(target: Target): boolean {
    const fan = this.#fan;
    const { radius, slack, limit } = target;
    const half = Math.min(this.#halfHeight, limit);
    target.supportOfGuest(UP, bottom).add(DOWN, radius);
    target.supportOfGuest(DOWN, top).add(UP, radius);
    if (bottom.z > half + slack || top.z < -half - slack) return false;
    const fraction = Math.min(1, Math.max(0, bottom.z / (bottom.z - top.z) || 0));
    const { x, y } = bottom.add(top.between(bottom, top), fraction);
    if (distanceToFan(fan, x, y) <= slack) return true;

    const post = (away: number): Profile => ({ from: { x: away, y: -half }, to: { x: away, y: half } });
    const inner = post(fan.innerRadius);
    const outer = post(Math.min(fan.radius, limit));
    return (
      target.meetsQuad(inner, outer, fan.from) ||
      target.meetsQuad(inner, outer, fan.to) ||
      (fan.radius < limit && target.meetsRevolved(outer, fan)) ||
      (fan.innerRadius > 0 && target.meetsRevolved(inner, fan))
    );
  }

  #opening(sector: UprightFan): { direction: Vec; angle: number } | { from: Vec; to: Vec } {
    const level = (direction: Vec3): Vector => this.toWorld.rotateBack(vectorOf(direction).normalize());
    if ('direction' in sector) return { direction: level(sector.direction), angle: sector.angle };
    const from = level(sector.from);
    const to = level(sector.to);
    const sine = Math.abs(from.x * to.y - from.y * to.x) / Math.max(lengthOf(from.x, from.y), lengthOf(to.x, to.y));
    return { from, to: sine < IN_LINE && from.x * to.x + from.y * to.y > 0 ? from : to };
  }
}
