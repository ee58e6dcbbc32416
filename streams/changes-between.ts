import { byId } from '../lib/core/order.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { AnyEntity, Id } from '../lib/core/types/entities.ts';
import type { Changes } from '../lib/core/types/frames.ts';
import { sameEntity, sameLife } from '../lib/world/store/same.ts';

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
