import { MAX_CONTACTS, MAX_CONTACTS_PER_ENTITY } from '../../core/input/limits.ts';
import type { PairChanges, SlotPairs } from '../../core/pair-kernel.ts';
import { cursor } from '../../core/placed.ts';
import { canTouch } from '../store/filter.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';

/** Keeps the set of overlapping pairs for the store's last closed tick. Every finder gives the same sets. */
export interface PairFinder {
  /** Takes note of a closed tick. The work waits for `advance`. */
  note(journal: Journal): void;
  /** Catches up with the store, and returns the changes since it last did. Undefined if it gave up for good. */
  advance(): PairChanges | undefined;
  /** As of the last `advance`, in no particular order. */
  overlapping(): SlotPairs;
}

/** Whether two slots held bodies after a tick that overlapped, and were allowed to. */
export function overlapAt(store: Store, tick: number, a: number, b: number): boolean {
  const [bodyA, bodyB] = [cursor(), cursor()];
  const attributesA = store.read(a, tick, bodyA);
  const attributesB = store.read(b, tick, bodyB);
  return !!attributesA && !!attributesB && canTouch(attributesA, attributesB) && store.space.gap(bodyA, bodyB) <= 0;
}

/** One number for two slots, in either order. */
export function pairKey(a: number, b: number): number {
  return Math.min(a, b) * 0x400_0000 + Math.max(a, b);
}

export function maxContactsOf(store: Store): number {
  return MAX_CONTACTS + MAX_CONTACTS_PER_ENTITY * store.slotCount;
}

/** Bodies in a heap make pairs by the square of their number, which would exhaust memory and abort the process. */
export function checkPairCount(count: number, limit: number, what = 'touch'): void {
  if (count <= limit) return;
  throw new RangeError(
    `more than ${limit} pairs of bodies ${what}, which is the limit for a world of this size. ` +
      'Many bodies may be on one spot: spread them out, or give them masks that leave each other out.',
  );
}
