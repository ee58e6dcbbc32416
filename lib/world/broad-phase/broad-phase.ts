import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { Candidates, type TickMotion, tickMotionOf } from './candidates.ts';
import { DynamicTree } from './dynamic-tree.ts';

/** The index, and the prefilters that it gives for each tick kept. Each part is built when first asked for. */
export class BroadPhase {
  readonly store: Store;
  #index: DynamicTree | undefined;
  readonly #tickMotions = new WeakMap<Journal, TickMotion>();
  /** By how many ticks they reach back. */
  readonly #candidates: (Candidates | undefined)[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    this.#index?.note(journal);
    // Journals are reused, so this one may still have the tickMotion of a tick long gone.
    this.#tickMotions.delete(journal);
    this.#candidates.length = 0;
  }

  index(): DynamicTree {
    this.#index ??= new DynamicTree(this.store);
    return this.#index.sync();
  }

  /** Good for every moment from a tick to the present, until the next tick closes. */
  candidatesSince(tick: number): Candidates {
    let candidates = this.#candidates[this.store.tick - tick];
    if (!candidates) {
      const index = this.index();
      const tickMotions: TickMotion[] = [];
      for (let later = tick + 1; later <= this.store.tick; later++) tickMotions.push(this.#tickMotionOf(index, later));
      candidates = new Candidates(this.store.space, index, tickMotions);
      this.#candidates[this.store.tick - tick] = candidates;
    }
    return candidates;
  }

  #tickMotionOf(index: DynamicTree, tick: number): TickMotion {
    const journal = this.store.journal(tick);
    const tickMotion = this.#tickMotions.get(journal) ?? tickMotionOf(this.store, index, tick);
    this.#tickMotions.set(journal, tickMotion);
    return tickMotion;
  }
}
