// A world compares `data` by reference. Read back from JSON it is a new object, so an update that gave an entity the
// very data that it had would become a change. Such data is left out.
import type { Fields } from '../core/input/check.ts';
import type { Id } from '../core/types/entities.ts';
import { changesAt } from '../world/store/changes.ts';
import { ALL_LAYERS } from '../world/store/filter.ts';
import { NO_SLOT, type Store } from '../world/store/store.ts';

function rewritesData({ op, data }: Fields): boolean {
  return (op === 'set' || op === 'put') && data !== undefined;
}

function idsAddedOrChanged(store: Store, tick: number): Id[] {
  const { added, changed } = changesAt(store, tick, ALL_LAYERS);
  return [...added, ...changed].map(({ id }) => id);
}

/** The ids that some updates remove, or give other data than they had before the tick. */
function idsWithNewData(updates: readonly Fields[], store: Store, tick: number): Id[] {
  const isNew = ({ op, id, data }: Fields): boolean => {
    if (op === 'cast' || data === undefined) return op === 'remove';
    const slot = store.slotAt(id as Id, tick - 1);
    return slot === NO_SLOT || !Object.is(store.attributesAt(slot, tick - 1)?.data, data);
  };
  return updates.filter(isNew).map(({ id }) => id as Id);
}

/**
 * The updates of a tick, or of the queue if the tick is yet to come. The first `reactions` of them may be applied again
 * without the others, after a rollback, so they must be right by themselves.
 */
export function withoutUnchangedData(updates: readonly Fields[], store: Store, tick: number, reactions = 0) {
  if (!updates.some(rewritesData)) return updates;
  const isQueue = tick > store.tick;
  const altered = new Set([
    ...idsWithNewData(isQueue ? updates : updates.slice(0, reactions), store, tick),
    ...(isQueue ? [] : idsAddedOrChanged(store, tick)),
  ]);
  return updates.map((update) => {
    const id = update.id as Id;
    if (!rewritesData(update) || altered.has(id) || store.slotAt(id, Math.min(tick, store.tick)) === NO_SLOT)
      return update;
    return { ...update, data: undefined };
  });
}
