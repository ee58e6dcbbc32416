import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { BoundsIndex } from './bounds-index.ts';
import { Prefilter, type Stir, stirOf } from './prefilter.ts';

/** The index, and the prefilters that it gives for each tick kept. Each part is built when first asked for. */
export class Timeline {
  readonly store: Store;
  #index: BoundsIndex | undefined;
  readonly #stirs = new WeakMap<Journal, Stir>();
  /** By how many ticks they reach back. */
  readonly #prefilters: (Prefilter | undefined)[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    this.#index?.note(journal);
    // Journals are reused, so this one may still have the stir of a tick long gone.
    this.#stirs.delete(journal);
    this.#prefilters.length = 0;
  }

  index(): BoundsIndex {
    this.#index ??= new BoundsIndex(this.store);
    return this.#index.sync();
  }

  /** Good for every moment from a tick to the present, until the next tick closes. */
  prefilterSince(tick: number): Prefilter {
    let prefilter = this.#prefilters[this.store.tick - tick];
    if (!prefilter) {
      const index = this.index();
      const stirs: Stir[] = [];
      for (let later = tick + 1; later <= this.store.tick; later++) stirs.push(this.#stirOf(index, later));
      prefilter = new Prefilter(this.store.space, index, stirs);
      this.#prefilters[this.store.tick - tick] = prefilter;
    }
    return prefilter;
  }

  #stirOf(index: BoundsIndex, tick: number): Stir {
    const journal = this.store.journal(tick);
    const stir = this.#stirs.get(journal) ?? stirOf(this.store, index, tick);
    this.#stirs.set(journal, stir);
    return stir;
  }
}
