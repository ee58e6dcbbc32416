import FlatQueue from 'flatqueue';
import { byDistance, sorted } from '../../core/order.ts';
import { aabbOf, cursor } from '../../core/placed.ts';
import type { Placed } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Neighbor } from '../../core/types/frames.ts';
import { admits, type QueryFilter } from '../store/filter.ts';
import type { WorldAtTime } from './world-at-time.ts';

/** k nearest neighbours by branch and bound: visits the index outward from a point, until nothing nearer can come. */
export function nearestTo(
  world: WorldAtTime,
  point: Placed,
  count: number,
  filter: QueryFilter,
): Neighbor<unknown, Dimension>[] {
  const { space } = world;
  const body = cursor();
  const found: Neighbor<unknown, Dimension>[] = [];
  /** The least `count` distances so far, the greatest on top. */
  const best = new FlatQueue<number>();
  let limit = count === 0 ? -1 : Infinity;
  world.candidates().around(
    aabbOf(space, point),
    (slot) => {
      const attributes = world.read(slot, body);
      if (!attributes || !admits(filter, attributes)) return limit;
      const distance = space.distance(point, body);
      if (distance > limit) return limit;
      const entity = world.entity(slot);
      if (!world.passes(entity, filter.where)) return limit;
      found.push({ entity, distance });
      best.push(distance, -distance);
      if (best.length > count) best.pop();
      if (best.length === count) limit = best.peek() as number;
      return limit;
    },
    filter.mask,
  );
  return sorted(found, byDistance).slice(0, count);
}
