import { marginOf } from '../core/aabb.ts';
import { marginFor } from '../core/math/tolerance.ts';
import { emptyAabb } from '../core/placed.ts';
import { type EntityReplica, REMOVED } from './replica.ts';

/** Past this many visits for each observer, it is cheaper to treat them all as near. */
const VISITS_PER_OBSERVER = 8;

/**
 * Visits at least the observers within `reach` of where some changed entities of a replica are or were, some twice.
 * Returns false, and leaves the rest, once the visits are too many.
 */
export function visitObserversNear(
  { bodies: eyes, size }: EntityReplica,
  reach: number,
  { bodies, changeKinds }: EntityReplica,
  slots: Iterable<number>,
  visit: (observer: number, slot: number) => void,
): boolean {
  const { space, rows, rowSize, gathered } = eyes;
  const axes = space.dimension;
  const box = emptyAabb(space);
  let visits = 0;
  function search(slot: number, when: 'now' | 'before'): void {
    bodies.bounds(slot, when, box);
    // The box of the range has a margin of its own, which this must exceed.
    const padding = reach + 4 * (marginOf(box) + marginFor(reach));
    for (let at = 0; at < box.length; at++) box[at] += at < axes ? -padding : padding;
    for (let at = 0, count = eyes.gather(box); at < count; at++) {
      let inside = 1;
      for (let axis = 0, row = gathered[at] * rowSize; axis < axes; axis++)
        inside &= +(box[axis] <= rows[row + axis]) & +(rows[row + axis] <= box[axes + axis]);
      if (inside) visit(gathered[at], slot);
      visits += inside;
    }
  }
  for (const slot of slots) {
    search(slot, 'now');
    if (changeKinds[slot] !== REMOVED) search(slot, 'before');
    if (visits > VISITS_PER_OBSERVER * size) return false;
  }
  return true;
}
