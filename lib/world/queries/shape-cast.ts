// Shape casts: what a ray, or a body that moves in a straight line, touches.

import type { Aabb } from '../../core/aabb.ts';
import { marginOf } from '../../core/aabb.ts';
import { compareIds, sorted } from '../../core/order.ts';
import {
  atRest,
  centroidOf,
  cursor,
  distanceBetween,
  emptyAabb,
  readMover,
  reversed,
  withTriangle,
} from '../../core/placed.ts';
import type { Placed, Space } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { RayHit } from '../../core/types/frames.ts';
import { admits, inLayers, type QueryFilter } from '../store/filter.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyHit = RayHit<unknown, Dimension>;

/** For a cast of up to this many bounding radii, one search of the swept AABB is faster than an ordered traversal. */
const SHORT_CAST = 12;

const NO_SHIFT = new Float64Array(3);

function byFraction(a: AnyHit, b: AnyHit): number {
  return a.fraction - b.fraction || compareIds(a.entity.id, b.entity.id);
}

/** The buffers of one shape cast. Allocating them costs a tenth of a ray, so a caster is reused. */
class ShapeCaster {
  readonly space: Space;
  readonly #mover: Placed;
  readonly #shift: Float64Array;
  readonly #box: Aabb;

  constructor(space: Space) {
    this.space = space;
    this.#mover = atRest(space, space.ball(0));
    this.#shift = new Float64Array(space.dimension);
    this.#box = emptyAabb(space);
  }

  startAt(point: unknown): this {
    this.#mover.prepared = this.space.ball(0);
    this.space.readPosition(point, 'from', this.#mover.poses, 0);
    return this;
  }

  startAs(body: unknown): this {
    readMover(this.space, body, 'body', this.#mover);
    return this;
  }

  /** What it touches on the way, by fraction. With `firstOnly`, later hits may be left out. */
  hits(world: WorldAtTime, to: unknown, filter: QueryFilter, firstOnly: boolean): AnyHit[] {
    const { space } = world;
    const mover = this.#mover;
    const shift = this.#shift;
    space.readPosition(to, 'to', shift, 0);
    const { isPresent } = world;
    const { spheres } = world.store;
    for (let axis = 0; axis < shift.length; axis++) shift[axis] -= mover.poses[axis];
    space.bounds(mover, this.#box);
    const radius = mover.prepared.boundingRadius + marginOf(this.#box) + marginOf(shift);
    const body = cursor();
    const hits: AnyHit[] = [];
    let limit = 1;
    const visit = (slot: number): number => {
      if (
        isPresent &&
        (!inLayers(spheres.layers[2 * slot], filter.mask) || spheres.clearOfCast(slot, mover.poses, shift, radius))
      )
        return limit;
      const attributes = world.read(slot, body);
      const impact = attributes && admits(filter, attributes) ? space.shapeCast(mover, shift, body) : undefined;
      if (!impact || impact.fraction > limit) return limit;
      const entity = world.entity(slot);
      if (!world.passes(entity, filter.where)) return limit;
      const { fraction, points, normal } = impact;
      hits.push(withTriangle({ entity, fraction, point: centroidOf(points), normal: reversed(normal) }, impact));
      if (firstOnly) limit = fraction;
      return limit;
    };
    const length = distanceBetween(shift.length, shift, 0, NO_SHIFT, 0);
    if (isPresent && !firstOnly && length < SHORT_CAST * mover.prepared.boundingRadius) {
      for (let axis = 0; axis < shift.length; axis++)
        this.#box[shift[axis] < 0 ? axis : shift.length + axis] += shift[axis];
      for (const slot of world.candidates().slowMovers(this.#box, filter.mask)) visit(slot);
    } else world.candidates().along(this.#box, shift, visit, filter.mask);
    spareCaster = this;
    return sorted(hits, byFraction);
  }
}

let spareCaster: ShapeCaster | undefined;

/** A getter or a `where` may start another cast during this one. That finds no spare caster, and makes its own. */
export function casterFor(space: Space): ShapeCaster {
  const caster = spareCaster?.space === space ? spareCaster : new ShapeCaster(space);
  spareCaster = undefined;
  return caster;
}
