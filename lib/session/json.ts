// JSON.stringify drops or mangles what it cannot hold, without a word. A session must not.
import { describe, type Fields, isObject } from '../core/input/check.ts';
import { MAX_JSON_DEPTH } from '../core/input/limits.ts';

/** How many levels of a path a message names. */
const NAMED_LEVELS = 9;

/** An array, or an object of no class, from whichever realm. */
function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** What in a value JSON would not give back, and where; undefined if nothing. An undefined field is an absent one. */
export function lossIn(value: unknown, depth = 0): { path: string; found: string } | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return;
  if (!isObject(value)) return { path: '', found: describe(value) };
  if (depth === MAX_JSON_DEPTH) return { path: '', found: `a cycle, or more than ${MAX_JSON_DEPTH} levels` };
  const isArray = Array.isArray(value);
  if (!isPlain(value)) {
    return { path: '', found: `an instance of ${value.constructor?.name || 'a class'}` };
  }
  for (const key of isArray ? value.keys() : Object.keys(value)) {
    const item = (value as Record<string, unknown>)[key];
    const loss = item === undefined && !isArray ? undefined : lossIn(item, depth + 1);
    if (loss)
      return depth >= NAMED_LEVELS ? loss : { ...loss, path: `${isArray ? `[${key}]` : `.${key}`}${loss.path}` };
  }
  return undefined;
}

/** A copy of a session's `meta`. It often holds a grid, so typed arrays become arrays, and Infinity null. */
export function plainMeta(meta: unknown): unknown {
  const text = JSON.stringify(meta, function (this: Record<string, unknown>, key, value) {
    const given = this[key];
    if (ArrayBuffer.isView(given) && Symbol.iterator in given) return [...(given as Iterable<number>)];
    const isContainer = isObject(given) && isPlain(given);
    const loss = given === undefined || given === Infinity || isContainer ? undefined : lossIn(given);
    if (loss) throw new TypeError(`meta cannot be recorded: JSON cannot hold ${loss.found}, in ${describe(key)}`);
    return value;
  });
  return text === undefined ? undefined : JSON.parse(text);
}

/** Throws if JSON would not give back the `data` of some entities or updates. */
export function checkData(carriers: readonly Fields[], tick: number, verb: 'recorded' | 'saved'): void {
  for (const { id, data } of carriers) {
    const loss = data === undefined ? undefined : lossIn(data);
    if (!loss) continue;
    throw new TypeError(
      `Tick ${tick} cannot be ${verb}: data${loss.path} of ${describe(id)} is ${loss.found}, which JSON cannot hold`,
    );
  }
}
