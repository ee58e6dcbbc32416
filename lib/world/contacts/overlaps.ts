// Which bodies overlap at any tick kept. The present comes from a pair finder. Any other tick is worked out afresh,
// with none of a finder's shortcuts and with the same answers.

import type { PairChanges, SlotPairs } from '../../core/pair-kernel.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { FinderChoice } from './finder-choice.ts';
import { checkPairCount, maxContactsOf, overlapAt, type PairFinder } from './pair-finder.ts';

/** The finder is given up after this many ticks without a question. */
const IDLE_TICKS = 64;

export class Overlaps {
  finder: PairFinder | undefined;
  /** The tick that the finder has caught up with, and how many pairs overlap then. */
  tick = -Infinity;
  count = 0;
  readonly #broadPhase: BroadPhase;
  readonly #store: Store;
  readonly #choice: FinderChoice;
  /** What the finder's last tick changed, if the finder also saw the one before. */
  #changes: PairChanges | undefined;

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
    this.#store = broadPhase.store;
    this.#choice = new FinderChoice(broadPhase);
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    if (this.#store.tick - this.tick > IDLE_TICKS) this.finder = undefined;
    this.finder?.note(journal);
  }

  /** Catches up at once, so that the changes of the next tick are its own. */
  noteRollback(journal: Journal): void {
    this.tick = -Infinity;
    if (!this.finder) return;
    this.finder.note(journal);
    try {
      this.#caughtUp();
    } catch (error) {
      // Too many pairs are no fault of the rollback, and whoever asks for them gets the error.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  at(tick: number): SlotPairs {
    return tick === this.#store.tick ? this.#caughtUp().overlapping() : this.afresh(tick);
  }

  /** The pairs that began and ceased to overlap in a tick. */
  changesAt(tick: number): PairChanges {
    if (tick === this.#store.tick) this.#caughtUp();
    if (tick === this.tick && this.#changes) return this.#changes;
    return { began: this.#onlyAt(tick, tick - 1), ended: this.#onlyAt(tick - 1, tick) };
  }

  /** Finds the pairs with no finder. */
  afresh(tick: number): SlotPairs {
    const store = this.#store;
    const pairs: SlotPairs = [];
    this.#broadPhase.forEachPairAt(tick, (a, b) => {
      if (overlapAt(store, tick, a, b)) checkPairCount(pairs.push(a, b) / 2, maxContactsOf(store));
    });
    return pairs;
  }

  #onlyAt(tick: number, otherTick: number): SlotPairs {
    const pairs = this.at(tick);
    const kept: SlotPairs = [];
    for (let at = 0; at < pairs.length; at += 2) {
      if (!overlapAt(this.#store, otherTick, pairs[at], pairs[at + 1])) kept.push(pairs[at], pairs[at + 1]);
    }
    return kept;
  }

  #caughtUp(): PairFinder {
    const { tick } = this.#store;
    if (this.finder && this.tick === tick) return this.finder;
    const present = this.finder;
    // If there are too many pairs, an error leaves the finder half-way, and the next question starts anew.
    this.finder = this.#changes = undefined;
    const changes = present && this.#advance(present);
    let finder = this.#choice.next(changes && present);
    while (finder !== present) {
      this.count = 0;
      if (this.#advance(finder)) break;
      // Only a kernel can fail to start, and then it is not chosen again for a while.
      finder = this.#choice.next(undefined);
    }
    this.#changes = this.tick === tick - 1 ? changes : undefined;
    this.tick = tick;
    this.finder = finder;
    return finder;
  }

  #advance(finder: PairFinder): PairChanges | undefined {
    const changes = finder.advance();
    if (!changes) this.#choice.penalizeKernel();
    else this.count += (changes.began.length - changes.ended.length) / 2;
    checkPairCount(this.count, maxContactsOf(this.#store));
    return changes;
  }
}
