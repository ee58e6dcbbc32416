import type { Dimension } from '../lib/world/dimensions.ts';
import type { Changes } from '../lib/world/frame-types.ts';
import { byId } from '../lib/world/order.ts';
import { sameEntity, sameLife } from '../lib/world/same.ts';
import type { AnyEntity } from '../lib/world/store/store.ts';
import type { Id } from '../lib/world/types.ts';

/** The changes across a gap in the frames, by comparing in full. `present` is by id. */
export function changesBetween(
  known: ReadonlyMap<Id, AnyEntity>,
  present: readonly AnyEntity[],
): Changes<unknown, Dimension> {
  const now = new Map(present.map((entity) => [entity.id, entity]));
  const survivors = present.filter((entity) => sameLife(known.get(entity.id), entity));
  return {
    added: present.filter((entity) => !sameLife(known.get(entity.id), entity)),
    changed: survivors.filter((entity) => !sameEntity(known.get(entity.id) as AnyEntity, entity)),
    removed: [...known.values()].filter((entity) => !sameLife(now.get(entity.id), entity)).sort(byId),
  };
}
