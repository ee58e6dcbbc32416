import { compareIds } from '../lib/core/order.ts';
import type { Id } from '../lib/core/types/entities.ts';

interface Pair {
  readonly a: { readonly id: Id };
  readonly b: { readonly id: Id };
}

/** Below 2^26, the number of a pair is still exact. */
function isIndex(id: Id): id is number {
  return typeof id === 'number' && (id & 0x3ff_ffff) === id;
}

/** A string's length comes first, to tell ('1', '23') from ('12', '3'). */
function textOf(id: Id): string {
  return typeof id === 'number' ? `#${id} ` : `${id.length} ${id}`;
}

/** Two small whole numbers get their place in the triangle of all pairs, which is much cheaper than a string. */
function keyOf({ a: { id: a }, b: { id: b } }: Pair): number | string {
  if (isIndex(a) && isIndex(b)) return a < b ? (b * (b - 1)) / 2 + a : (a * (a - 1)) / 2 + b;
  return compareIds(a, b) < 0 ? textOf(a) + textOf(b) : textOf(b) + textOf(a);
}

/** Pairs by their two ids, in either order. */
export class PairMap<T extends Pair> {
  readonly #pairs = new Map<number | string, T>();

  get(pair: Pair): T | undefined {
    return this.#pairs.get(keyOf(pair));
  }

  add(pair: T): void {
    this.#pairs.set(keyOf(pair), pair);
  }

  /** Removes a pair, and returns what was kept for it. */
  take(pair: Pair): T | undefined {
    const key = keyOf(pair);
    const kept = this.#pairs.get(key);
    this.#pairs.delete(key);
    return kept;
  }

  values(): T[] {
    return [...this.#pairs.values()];
  }
}
