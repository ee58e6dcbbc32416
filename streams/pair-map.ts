import { compareIds } from '../lib/core/order.ts';
import type { Id } from '../lib/core/types/entities.ts';

interface Pair {
  readonly a: { readonly id: Id };
  readonly b: { readonly id: Id };
}

function lowerId({ a, b }: Pair): Id {
  return compareIds(a.id, b.id) < 0 ? a.id : b.id;
}

function higherId({ a, b }: Pair): Id {
  return compareIds(a.id, b.id) < 0 ? b.id : a.id;
}

/** Pairs by their two ids, in either order. No joined key could tell ('1', '23') from ('12', '3') as cheaply. */
export class PairMap<T extends Pair> {
  readonly #rows = new Map<Id, Map<Id, T>>();

  get(pair: Pair): T | undefined {
    return this.#rows.get(lowerId(pair))?.get(higherId(pair));
  }

  add(pair: T): void {
    const row = this.#rows.get(lowerId(pair));
    if (row) row.set(higherId(pair), pair);
    else this.#rows.set(lowerId(pair), new Map<Id, T>().set(higherId(pair), pair));
  }

  /** Removes a pair, and returns what was kept for it. */
  take(pair: Pair): T | undefined {
    const row = this.#rows.get(lowerId(pair));
    const kept = row?.get(higherId(pair));
    if (!row || !kept) return undefined;
    if (row.size === 1) this.#rows.delete(lowerId(pair));
    else row.delete(higherId(pair));
    return kept;
  }

  values(): T[] {
    return [...this.#rows.values()].flatMap((row) => [...row.values()]);
  }
}
