import { isObject } from '../../core/input/check.ts';

/**
 * Entities in an order in which they can be added: as given, except that a part waits for its parent. Those whose
 * parent never comes are last. They need not have been checked.
 */
export function parentsFirst<T>(entities: readonly T[]): readonly T[] {
  const parentOf = (entity: T): unknown => (isObject(entity) && isObject(entity.attach) ? entity.attach.to : undefined);
  if (entities.every((entity) => parentOf(entity) === undefined)) return entities;
  const ordered: T[] = [];
  const added = new Set<unknown>([undefined]);
  const waiting = new Map<unknown, T[]>();
  for (const entity of entities) {
    const parent = parentOf(entity);
    if (!added.has(parent)) {
      if (!waiting.get(parent)?.push(entity)) waiting.set(parent, [entity]);
      continue;
    }
    for (let next = ordered.push(entity) - 1; next < ordered.length; next++) {
      const id = (ordered[next] as { id?: unknown } | null)?.id;
      added.add(id);
      for (const part of waiting.get(id) ?? []) ordered.push(part);
      waiting.delete(id);
    }
  }
  return ordered.concat([...waiting.values()].flat());
}
