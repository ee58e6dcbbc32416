// Which bodies overlap at any tick kept. The present comes from the pair cache. Any other tick is worked out afresh,
// with none of its shortcuts and with the same answers.

import { cursor } from '../../core/placed.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import { canTouch } from '../store/filter.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { type Flips, PairCache, type SlotPairs } from './pair-cache.ts';

/** The cache is given up after this many ticks without a question. */
const IDLE_TICKS = 64;

/** Whether two slots held bodies after a tick that overlapped, and were allowed to. */
export function overlapAt(store: Store, tick: number, a: number, b: number): boolean {
  const [bodyA, bodyB] = [cursor(), cursor()];
  const attributesA = store.read(a, tick, bodyA);
  const attributesB = store.read(b, tick, bodyB);
  return !!attributesA && !!attributesB && canTouch(attributesA, attributesB) && store.space.gap(bodyA, bodyB) <= 0;
}

function overlapsAfresh(broadPhase: BroadPhase, tick: number): SlotPairs {
  const pairs: SlotPairs = [];
  broadPhase.forEachPairAt(tick, (a, b) => {
    if (overlapAt(broadPhase.store, tick, a, b)) pairs.push(a, b);
  });
  return pairs;
}

export class Overlaps {
  readonly #broadPhase: BroadPhase;
  readonly #store: Store;
  #cache: PairCache | undefined;

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
    this.#store = broadPhase.store;
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    if (this.#cache && this.#store.tick - this.#cache.tick > IDLE_TICKS) this.#cache = undefined;
    this.#cache?.note(journal);
  }

  at(tick: number): SlotPairs {
    return this.#cacheAt(tick)?.overlapping() ?? overlapsAfresh(this.#broadPhase, tick);
  }

  /** The pairs that began and ceased to overlap in a tick. */
  flipsAt(tick: number): Flips {
    const cache = this.#cacheAt(tick);
    if (cache?.consecutive) return cache.flips;
    return { began: this.#onlyAt(tick, tick - 1), ended: this.#onlyAt(tick - 1, tick) };
  }

  #onlyAt(tick: number, otherTick: number): SlotPairs {
    const pairs = this.at(tick);
    const kept: SlotPairs = [];
    for (let at = 0; at < pairs.length; at += 2) {
      if (!overlapAt(this.#store, otherTick, pairs[at], pairs[at + 1])) kept.push(pairs[at], pairs[at + 1]);
    }
    return kept;
  }

  #cacheAt(tick: number): PairCache | undefined {
    if (tick !== this.#store.tick) return undefined;
    this.#cache ??= new PairCache(this.#store);
    this.#cache.advance(this.#broadPhase);
    return this.#cache;
  }
}
