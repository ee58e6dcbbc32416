import { enableMapSet, Immer, isDraftable } from 'immer';
import { describe } from '../../core/input/check.ts';

let immer: Immer | undefined;

/** An immer of the library's own: the shared one would freeze the caller's objects. */
export function ownImmer(): Immer {
  if (!immer) {
    enableMapSet();
    immer = new Immer({ autoFreeze: false });
  }
  return immer;
}

/** What a recipe makes of an entity's data. */
export function edited(data: unknown, recipe: (draft: unknown) => unknown): unknown {
  if (!isDraftable(data)) {
    throw new TypeError(`data must be a plain object, array, Map or Set to be edited, not ${describe(data)}; use set`);
  }
  return ownImmer().produce(data, (draft) => {
    // `data => (data.hp -= 1)` returns a value by accident, so it is ignored.
    const result = recipe(draft);
    if (!(result instanceof Promise)) return;
    // It fails later, on its revoked draft. This error already tells the caller.
    result.catch(() => {});
    throw new TypeError('a recipe must not be async');
  });
}
