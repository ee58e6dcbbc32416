import { byId, sorted } from '../../core/order.ts';
import { cursor } from '../../core/placed.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import type { Changes } from '../../core/types/frames.ts';
import { inLayers } from './filter.ts';
import { sameAttributes } from './same.ts';
import type { Store } from './store.ts';

/** How the entities in some layers differ after a tick from before it. */
export function changesAt(store: Store, tick: number, mask: number): Changes<unknown, Dimension> {
  const journal = store.journal(tick);
  const isPresent = tick === store.tick;
  const body = cursor();
  const added: AnyEntity[] = [];
  const changed: AnyEntity[] = [];
  const removed: AnyEntity[] = [];
  let inOrder = true;
  for (let entry = 0; entry < journal.count; entry++) {
    const slot = journal.slots[entry];
    const before = journal.attributes[entry];
    // The same attributes mean a mere move, and the spheres have its layer without a cache miss.
    if (
      isPresent &&
      !inLayers(store.spheres.layers[2 * slot], mask) &&
      Object.is(before, store.attributesAt(slot, tick))
    )
      continue;
    const after = store.read(slot, tick, body);
    const wasIn = before !== undefined && inLayers(before.layer, mask);
    if (after === undefined || !inLayers(after.layer, mask)) {
      if (wasIn) removed.push(store.entityAt(slot, tick - 1));
    } else if (!wasIn) added.push(store.entityAt(slot, tick));
    else {
      const stayed = sameNumbers(journal.poses, entry * store.poseSize, body.poses, body.at, store.poseSize);
      if (stayed && sameAttributes(before, after)) continue;
      const count = changed.push(store.entityAt(slot, tick));
      inOrder &&= count === 1 || byId(changed[count - 2], changed[count - 1]) < 0;
    }
  }
  return {
    added: sorted(added, byId),
    changed: inOrder ? changed : sorted(changed, byId),
    removed: sorted(removed, byId),
  };
}
