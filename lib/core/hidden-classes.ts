// V8 gives each object a hidden class, from its keys and from how their values are stored. Hot code is compiled for the
// classes that it has seen, and slows down for good when it meets many.

/**
 * The first value of a number field that is always written before it is read. Started at 0, the field would be stored
 * as a small integer, and the first fraction written to it would change the hidden class and discard compiled code.
 */
export const ANY_DOUBLE = 0.5;

type Extended<B, E> = B extends unknown ? Omit<B, keyof E> & E : never;

const NOTHING = {};

/**
 * A copy of an object with further keys. Written `{ ...base, key }`, each copy would get a hidden class of its own from
 * Node 20. That is ten times slower to build, and slows all code that reads such objects from then on. Only a leading
 * spread does so. `Object.assign` would not either, but makes a prototype of a key named `__proto__`.
 */
export function extended<B, const E extends object>(base: B, extra: E): Extended<B, E> {
  return { ...NOTHING, ...base, ...extra } as Extended<B, E>;
}
