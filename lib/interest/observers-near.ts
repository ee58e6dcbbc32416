import { marginOf } from '../core/aabb.ts';
import { marginFor } from '../core/math/tolerance.ts';
import { emptyAabb } from '../core/placed.ts';
import { type EntityReplica, REMOVED } from './replica.ts';

/** Visits at least the observers within `reach` of where some changed entities of a replica are or were, some twice. */
export function visitObserversNear(
  { bodies: eyes }: EntityReplica,
  reach: number,
  { bodies, changeKinds }: EntityReplica,
  slots: Iterable<number>,
  visit: (observer: number, slot: number) => void,
): void {
  const { space, rows, rowSize, gathered } = eyes;
  const axes = space.dimension;
  const box = emptyAabb(space);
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
    }
  }
  for (const slot of slots) {
    search(slot, 'now');
    if (changeKinds[slot] !== REMOVED) search(slot, 'before');
  }
}
