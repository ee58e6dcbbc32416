// Queries that walk the index in order and stop early: sweeps, rays and nearest neighbours.
import FlatQueue from 'flatqueue';
import type { Dimension, VecIn } from '../dimensions.ts';
import { admits, type Sieve } from '../filter.ts';
import type { Neighbor, RayHit } from '../frame-types.ts';
import { compareIds, sorted } from '../order.ts';
import { along, boxOf, cursor, marginOf, reversed } from '../placed.ts';
import type { Placed } from '../space.ts';
import { byDistance } from './area-queries.ts';
import type { Moment } from './moment.ts';

type AnyHit = RayHit<unknown, Dimension>;

function byFraction(a: AnyHit, b: AnyHit): number {
  return a.fraction - b.fraction || compareIds(a.entity.id, b.entity.id);
}

function middleOf(points: readonly VecIn<Dimension>[]): VecIn<Dimension> {
  return points.reduce((mean, point, index) => along(mean, along(point, mean, -1), 1 / (index + 1)));
}

/** What a body touches on its way to a position, by fraction. With `firstOnly`, later hits may be left out. */
export function hitsOnWay(moment: Moment, mover: Placed, to: unknown, sieve: Sieve, firstOnly: boolean): AnyHit[] {
  const { space } = moment;
  const shift = new Float64Array(space.dimension);
  space.readPosition(to, 'to', shift, 0);
  for (let axis = 0; axis < shift.length; axis++) shift[axis] -= mover.poses[mover.at + axis];
  const body = cursor();
  const hits: AnyHit[] = [];
  let limit = 1;
  const { balls } = moment.store;
  const { isPresent } = moment;
  const box = boxOf(space, mover);
  const radius = mover.form.reach + marginOf(box) + marginOf(shift);
  moment.prefilter().along(box, shift, (slot) => {
    if (isPresent && balls.clearOfWay(slot, mover.poses, shift, radius)) return limit;
    const traits = moment.read(slot, body);
    const impact = traits && admits(sieve, traits) ? space.sweep(mover, shift, body) : undefined;
    if (!impact || impact.fraction > limit) return limit;
    const entity = moment.entity(slot);
    if (sieve.where && !sieve.where(entity)) return limit;
    const { fraction, points, normal } = impact;
    hits.push({ entity, fraction, point: middleOf(points), normal: reversed(normal) });
    if (firstOnly) limit = fraction;
    return limit;
  });
  return sorted(hits, byFraction);
}

export function nearestTo(moment: Moment, point: Placed, count: number, sieve: Sieve): Neighbor<unknown, Dimension>[] {
  const { space } = moment;
  const body = cursor();
  const found: Neighbor<unknown, Dimension>[] = [];
  /** The least `count` distances so far, the greatest on top. */
  const best = new FlatQueue<number>();
  let limit = count === 0 ? -1 : Infinity;
  moment.prefilter().around(boxOf(space, point), (slot) => {
    const traits = moment.read(slot, body);
    if (!traits || !admits(sieve, traits)) return limit;
    const distance = space.distance(point, body);
    if (distance > limit) return limit;
    const entity = moment.entity(slot);
    if (sieve.where && !sieve.where(entity)) return limit;
    found.push({ entity, distance });
    best.push(distance, -distance);
    if (best.length > count) best.pop();
    if (best.length === count) limit = best.peek() as number;
    return limit;
  });
  return sorted(found, byDistance).slice(0, count);
}
