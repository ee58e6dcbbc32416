// What one observer is told in a tick.
import { byId, sorted } from '../core/order.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import { type EntityReplica, WRITTEN } from './replica.ts';

export interface Report {
  readonly observer: AnyEntity;
  readonly entered: AnyEntity[];
  readonly changed: AnyEntity[];
  readonly left: AnyEntity[];
}

/** The slots of the targets that came into an observer's view in a tick, and of those that went, in any order. */
export interface Turnover {
  readonly entering: number[];
  readonly leaving: number[];
}

/** Where a slot belongs among the first `end` slots, which are in the order of their entities' ids. */
function placeAmong(slots: readonly number[], end: number, slot: number, entities: readonly AnyEntity[]): number {
  let low = 0;
  for (let high = end; low < high; ) {
    const middle = (low + high) >> 1;
    if (byId(entities[slots[middle]], entities[slot]) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Merges sorted slots into `seen`. It works from the back, so that no slot is moved twice. */
function insert(seen: number[], entering: readonly number[], entities: readonly AnyEntity[]): void {
  let end = seen.length;
  for (const slot of entering) seen.push(slot);
  for (let index = entering.length - 1; index >= 0; index--) {
    const place = placeAmong(seen, end, entering[index], entities);
    for (; end > place; end--) seen[end + index] = seen[end - 1];
    seen[place + index] = entering[index];
  }
}

/** Takes slots out of `seen`, where they are in the same order. */
function remove(seen: number[], leaving: readonly number[]): void {
  let kept = seen.indexOf(leaving[0]);
  for (let at = kept, next = 0; at < seen.length; at++) {
    if (next < leaving.length && seen[at] === leaving[next]) next++;
    else seen[kept++] = seen[at];
  }
  while (seen.length > kept) seen.pop();
}

function changedAmong(seen: readonly number[], { entities, changeKinds, written, store }: EntityReplica): AnyEntity[] {
  const changed = new Array<AnyEntity>(seen.length);
  if (written.length === store.size) {
    for (let at = 0; at < seen.length; at++) changed[at] = entities[seen[at]] as AnyEntity;
    return changed;
  }
  let count = 0;
  for (let at = 0; at < seen.length; at++) {
    if (changeKinds[seen[at]] === WRITTEN) changed[count++] = entities[seen[at]] as AnyEntity;
  }
  return count === seen.length ? changed : changed.slice(0, count);
}

/** Applies a turnover to the slots that an observer sees. They are kept by id, so a tick sorts only the turnover. */
export function reportOf(
  observer: AnyEntity,
  seen: number[],
  { entering, leaving }: Turnover,
  targets: EntityReplica,
): Report {
  const entities = targets.entities as AnyEntity[];
  const inOrder = (a: number, b: number): number => byId(entities[a], entities[b]);
  const entityOf = (slot: number): AnyEntity => entities[slot];
  if (leaving.length > 0) remove(seen, sorted(leaving, inOrder));
  const changed = changedAmong(seen, targets);
  if (entering.length > 0) insert(seen, sorted(entering, inOrder), entities);
  return { observer, entered: entering.map(entityOf), changed, left: leaving.map(entityOf) };
}
