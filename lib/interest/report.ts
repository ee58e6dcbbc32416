// What one observer is told in a tick.
import { compareIds, sorted } from '../core/order.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import { type EntityReplica, WRITTEN } from './replica.ts';

export interface Report {
  readonly tick: number;
  readonly observer: AnyEntity;
  readonly entered: AnyEntity[];
  readonly changed: AnyEntity[];
  readonly left: AnyEntity[];
}

/** The slots of the targets that came into an observer's view in a tick, and of those that went. */
export interface Turnover {
  readonly entering: number[];
  readonly leaving: number[];
}

/** Where a slot belongs among the first `end` slots, which are in the order of their entities' ids. */
function placeAmong(slots: readonly number[], end: number, slot: number, ids: readonly Id[]): number {
  let low = 0;
  for (let high = end; low < high; ) {
    const middle = (low + high) >> 1;
    if (compareIds(ids[slots[middle]], ids[slot]) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Merges sorted slots into `seen`. It works from the back, so that no slot is moved twice. */
function insert(seen: number[], entering: readonly number[], ids: readonly Id[]): void {
  let end = seen.length;
  for (const slot of entering) seen.push(slot);
  for (let index = entering.length - 1; index >= 0; index--) {
    const place = placeAmong(seen, end, entering[index], ids);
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

/** A slice is already an array of objects, where `map` would fetch each entity from memory to see whether it is one. */
function entitiesOf(slots: readonly number[], entities: readonly AnyEntity[]): AnyEntity[] {
  const found = entities.slice(0, slots.length);
  for (let at = 0; at < slots.length; at++) found[at] = entities[slots[at]];
  return found;
}

function changedAmong(seen: readonly number[], targets: EntityReplica): AnyEntity[] {
  const { changeKinds } = targets;
  const entities = targets.entities as AnyEntity[];
  if (targets.writtenCount === targets.size) return entitiesOf(seen, entities);
  const changed: number[] = [];
  for (let at = 0; at < seen.length; at++) if (changeKinds[seen[at]] === WRITTEN) changed.push(seen[at]);
  return entitiesOf(changed, entities);
}

/**
 * Applies a turnover to the slots that an observer sees, which are kept by id, so that a tick sorts only the turnover.
 * Returns the entities that stayed and changed.
 */
export function applyTurnover(seen: number[], { entering, leaving }: Turnover, targets: EntityReplica): AnyEntity[] {
  const ids = targets.ids as Id[];
  const inOrder = (a: number, b: number): number => compareIds(ids[a], ids[b]);
  if (leaving.length > 0) remove(seen, sorted(leaving, inOrder));
  const changed = changedAmong(seen, targets);
  if (entering.length > 0) insert(seen, sorted(entering, inOrder), ids);
  return changed;
}

export function reportOf(
  tick: number,
  observer: AnyEntity,
  seen: number[],
  turnover: Turnover,
  targets: EntityReplica,
): Report {
  const entities = targets.entities as AnyEntity[];
  const changed = applyTurnover(seen, turnover, targets);
  // V8 would put a full literal straight into the old heap, from where even a dead report keeps its arrays alive.
  const report = {} as { -readonly [Key in keyof Report]: Report[Key] };
  report.tick = tick;
  report.observer = observer;
  report.entered = entitiesOf(turnover.entering, entities);
  report.changed = changed;
  report.left = entitiesOf(turnover.leaving, entities);
  return report;
}
