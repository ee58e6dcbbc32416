// A cone against the whole shape of a body. Each connected part of the body between the cone's two radii either crosses
// the cone's side, or lies wholly inside or outside it; so one point of each part, and the side, decide.

import { distanceToFan, type Fan, facesToward, fanOf } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Cone } from '../../core/types/geometry3.ts';
import { Transform } from '../math/transform.ts';
import { Vector, vectorOf, ZERO } from '../math/vector.ts';
import { extentOfFan, type PreparedSector } from './prepared-sector.ts';
import type { Target } from './target.ts';

const FULL_CIRCLE = { from: { x: 1, y: 0 }, to: { x: 1, y: 0 }, wide: true };

const nearest = new Vector();
const scratch = new Vector();

export class PreparedCone implements PreparedSector {
  readonly toWorld = new Transform();
  /** A cut through the axis, which runs along its x. */
  readonly #fan: Fan;

  constructor({ origin, radius, innerRadius, direction, angle }: Cone) {
    this.toWorld.alignZ(vectorOf(direction).normalize()).translation.copy(vectorOf(origin));
    this.#fan = fanOf({ origin: ZERO, radius, innerRadius, direction: FULL_CIRCLE.from, angle });
  }

  distanceTo({ x, y, z }: Vector): number {
    return distanceToFan(this.#fan, z, lengthOf(x, y));
  }

  extentAlong({ x, y, z }: Vector): number {
    return extentOfFan(this.#fan, z, lengthOf(x, y));
  }

  meets(target: Target): boolean {
    const { radius, innerRadius, to: side } = this.#fan;
    const distance = target.nearestPoint(nearest).length();
    if (distance > radius + target.slack) return false;
    const insideInnerRadius = distance < innerRadius;
    if (!insideInnerRadius && this.#faces(nearest)) return true;
    if (insideInnerRadius && target.someVertex((vertex) => this.#exitsInnerSphere(vertex, target))) return true;
    const along = (length: number) => ({ x: side.y * length, y: side.x * length });
    return target.meetsRevolved({ from: along(innerRadius), to: along(Math.min(radius, target.limit)) }, FULL_CIRCLE);
  }

  #faces({ x, y, z }: Vector): boolean {
    return facesToward(this.#fan, z, lengthOf(x, y));
  }

  /**
   * Whether the segment from the nearest point to the body's tip at a vertex leaves the inner sphere within the cone.
   */
  #exitsInnerSphere(vertex: Vector, { radius }: Target): boolean {
    const { innerRadius } = this.#fan;
    const length = vertex.length();
    if (length === 0 || length + radius < innerRadius) return false;
    scratch.between(nearest, scratch.copy(vertex).scale(1 + radius / length)).normalize();
    const ahead = nearest.dot(scratch);
    const room = Math.max(0, innerRadius * innerRadius - nearest.dot(nearest));
    return this.#faces(scratch.scale(Math.sqrt(ahead * ahead + room) - ahead).add(nearest));
  }
}
