// Finds pairs for busy ticks. The space's kernel finds those with a small, simple body. The pairs of two obstacles, which
// mostly rest, come from a pair cache with a broad phase that holds nothing else.

import type { PairChanges, PairKernel, SlotPairs } from '../../core/pair-kernel.ts';
import { SlotSet } from '../../core/typed-arrays.ts';
import { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { PairCache } from './pair-cache.ts';
import { maxContactsOf, type PairFinder, pairKey } from './pair-finder.ts';

/** The pairs of one list that are not in another. */
function without(pairs: SlotPairs, others: SlotPairs): SlotPairs {
  const keys = new Set<number>();
  for (let at = 0; at < others.length; at += 2) keys.add(pairKey(others[at], others[at + 1]));
  return pairs.filter((_, at) => !keys.has(pairKey(pairs[at], pairs[at ^ 1])));
}

export class KernelFinder implements PairFinder {
  /** The greatest bounding radius in the kernel's grid. */
  readonly maxRadius: number;
  readonly kernel: PairKernel;
  /** Finds the pairs of two obstacles. Made when the first obstacle comes. */
  obstacles: PairCache | undefined;
  readonly #store: Store;
  /** The slots whose shapes or layers the kernel does not know yet. */
  readonly #outdated = new SlotSet();

  constructor(store: Store, kernel: PairKernel, maxRadius: number) {
    this.maxRadius = maxRadius;
    this.#store = store;
    this.kernel = kernel;
    this.#outdated.reserve(store.capacity);
    for (let slot = 0; slot < store.slotCount; slot++) this.#outdated.add(slot);
  }

  note(journal: Journal): void {
    this.#outdated.reserve(this.#store.capacity);
    for (const entry of journal.reshaped) this.#outdated.add(journal.slots[entry]);
    for (const slot of journal.refiltered) this.#outdated.add(slot);
    this.obstacles?.broadPhase.note(journal);
    this.obstacles?.note(journal);
  }

  advance(): PairChanges | undefined {
    try {
      return this.#findChanges();
    } catch (error) {
      // The kernel traps when its memory cannot grow, which a browser may refuse long before the heap is full.
      if (error instanceof WebAssembly.RuntimeError) return undefined;
      throw error;
    }
  }

  overlapping(): SlotPairs {
    return this.kernel.overlapping().concat(this.obstacles?.overlapping() ?? []);
  }

  #findChanges(): PairChanges | undefined {
    const regrouped = this.#describeOutdated();
    const changes = this.kernel.step(this.#store.presentPoses(), maxContactsOf(this.#store));
    if (!changes || !this.obstacles) return changes;
    const others = this.obstacles.advance();
    const began = changes.began.concat(others.began);
    const ended = changes.ended.concat(others.ended);
    // A pair that passed from one finder to the other ends there and begins here, though nothing happened to it.
    return regrouped ? { began: without(began, ended), ended: without(ended, began) } : { began, ended };
  }

  /** Tells whether a slot became an obstacle, or ceased to be one. */
  #describeOutdated(): boolean {
    const store = this.#store;
    const kernel = this.kernel;
    const outdated = this.#outdated;
    let regrouped = false;
    kernel.reserve(store.capacity);
    for (let index = 0; index < outdated.count; index++) {
      const slot = outdated.slots[index];
      const wasObstacle = kernel.isObstacle(slot);
      kernel.set(slot, store.attributesAt(slot, store.tick), store.spheres.families[slot]);
      regrouped ||= kernel.isObstacle(slot) !== wasObstacle;
    }
    outdated.clear();
    if (regrouped) this.obstacles ??= new PairCache(new BroadPhase(store, (slot) => kernel.isObstacle(slot)));
    return regrouped;
  }
}
