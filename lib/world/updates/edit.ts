import { current, enableMapSet, Immer, isDraft, isDraftable } from 'immer';
import { describe, isObject } from '../../core/input/check.ts';

/** Outside a recipe, only this many values of `data` are searched for a draft, so that large data stays cheap to set. */
const VALUES_SEARCHED = 64;

let immer: Immer | undefined;
let recipesRunning = 0;
let recipesHaveRun = false;
/** Containers that are too large to be worth listing again. */
const large = /* @__PURE__ */ new WeakSet<object>();

/** An immer of the library's own: the shared one would freeze the caller's objects. */
export function ownImmer(): Immer {
  if (!immer) {
    enableMapSet();
    immer = new Immer({ autoFreeze: false });
  }
  return immer;
}

function childrenOf(container: object): readonly unknown[] {
  if (Array.isArray(container)) return container;
  return container instanceof Map || container instanceof Set ? [...container.values()] : Object.values(container);
}

/** Searches breadth first, among up to `limit` values. */
function holdsDraft(data: object, limit: number): boolean {
  const found = new Set([data]);
  let left = limit;
  for (const value of found) {
    if (isDraft(value)) return true;
    if (left <= 0 || !isDraftable(value) || (limit < Infinity && large.has(value))) continue;
    const children = childrenOf(value);
    left -= children.length;
    if (children.length > limit) large.add(value);
    else for (const child of children) if (isObject(child)) found.add(child);
  }
  return false;
}

function isRevoked(error: unknown): boolean {
  return error instanceof TypeError && /revoked/.test(error.message);
}

/**
 * `data` as a world may keep it. An immer draft is revoked when its recipe ends, so one that is found in time is replaced
 * by a copy of its present value, and one that is found too late is refused.
 */
export function withoutDrafts(data: unknown): unknown {
  if (!isObject(data)) return data;
  try {
    if (!(recipesHaveRun ? holdsDraft(data, recipesRunning > 0 ? Infinity : VALUES_SEARCHED) : isDraft(data)))
      return data;
    // `current` takes only a draft, but copies those inside it at any depth.
    const holder = ownImmer().createDraft<{ data?: unknown }>({});
    holder.data = data;
    return current(holder).data;
  } catch (error) {
    if (!isRevoked(error)) throw error;
    throw new TypeError("data holds a draft from a recipe that has ended; copy it there, with immer's current");
  }
}

/** What a recipe makes of an entity's data. */
export function edited(data: unknown, recipe: (draft: unknown) => unknown): unknown {
  if (!isDraftable(data)) {
    throw new TypeError(`data must be a plain object, array, Map or Set to be edited, not ${describe(data)}; use set`);
  }
  let result: unknown;
  recipesHaveRun = true;
  recipesRunning++;
  try {
    result = ownImmer().produce(data, (draft) => runRecipe(recipe, draft));
  } finally {
    recipesRunning--;
  }
  // A recipe that steps another world can put its own draft into the data of that one.
  return recipesRunning > 0 ? withoutDrafts(result) : result;
}

function runRecipe(recipe: (draft: unknown) => unknown, draft: unknown): void {
  // `data => (data.hp -= 1)` returns a value by accident, so it is ignored.
  const result = recipe(draft);
  if (!(result instanceof Promise)) return;
  // It fails later, on its revoked draft. This error already tells the caller.
  result.catch(() => {});
  throw new TypeError('a recipe must not be async');
}
