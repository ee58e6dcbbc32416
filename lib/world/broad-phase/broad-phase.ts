// The broad phase: which bodies may matter to a query, and which may touch each other. As in Box2D, it keeps a tree of
// fat AABBs. Unlike Box2D's, it does no work until it is asked, and it also answers for the ticks that the store keeps.

import { cursor, emptyAabb } from '../../core/placed.ts';
import { copyNumbers } from '../../core/typed-arrays.ts';
import type { Journal } from '../store/journal.ts';
import type { SlotFilter } from '../store/motions.ts';
import type { Store } from '../store/store.ts';
import { Candidates, type TickMotion, tickMotionOf } from './candidates.ts';
import { DynamicTree } from './dynamic-tree.ts';

export class BroadPhase {
  readonly store: Store;
  readonly only: SlotFilter | undefined;
  #tree: DynamicTree | undefined;
  #tickMotions = new WeakMap<Journal, TickMotion>();
  /** By how many ticks they reach back. */
  readonly #candidates: (Candidates | undefined)[] = [];

  /** With `only`, it keeps just some slots, for finding pairs. A slot may join or leave them when its shape changes. */
  constructor(store: Store, only?: SlotFilter) {
    this.store = store;
    this.only = only;
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    this.#tree?.note(journal);
    // Journals are reused, so this one may still have the motion of a tick long gone.
    this.#tickMotions.delete(journal);
    this.#candidates.length = 0;
  }

  /** Forgets all that it knows, since the slots have been renumbered. */
  reset(): void {
    this.#tree = undefined;
    this.#tickMotions = new WeakMap();
    this.#candidates.length = 0;
  }

  /** For queries at any time from a tick to the present. Valid until the next tick closes. */
  candidatesSince(tick: number): Candidates {
    let candidates = this.#candidates[this.store.tick - tick];
    if (!candidates) {
      const tickMotions: TickMotion[] = [];
      for (let later = tick + 1; later <= this.store.tick; later++) tickMotions.push(this.#tickMotionOf(later));
      candidates = new Candidates(this.store.space, this.#updated().tree, tickMotions);
      this.#candidates[this.store.tick - tick] = candidates;
    }
    return candidates;
  }

  /** Rises whenever a slot gets a new fat AABB or loses its own. Neighbours stay so until one of theirs rises. */
  versionOf(slot: number): number {
    return this.#updated().versionOf(slot);
  }

  /**
   * Writes the slots in a slot's mask whose fat AABBs now overlap its own, perhaps with itself, and returns their
   * number. `out` must be longer than the store's capacity.
   */
  neighborsOf(slot: number, out: Int32Array): number {
    return this.#updated().neighborsOf(slot, out);
  }

  /**
   * Visits each pair of slots whose AABBs overlap after a tick and whose layers may touch. It builds a tree for that
   * tick, and keeps nothing.
   */
  forEachPairAt(tick: number, visit: (lower: number, higher: number) => void): void {
    const { store } = this;
    const body = cursor();
    const box = emptyAabb(store.space);
    const slots: number[] = [];
    const layers: number[] = [];
    const masks: number[] = [];
    const boxes = new Float64Array(store.slotCount * box.length);
    for (let slot = 0; slot < store.slotCount; slot++) {
      const attributes = store.read(slot, tick, body);
      if (!attributes) continue;
      layers.push(attributes.layer);
      masks.push(attributes.mask);
      store.space.bounds(body, box);
      boxes.set(box, slots.length * box.length);
      slots.push(slot);
    }
    const tree = store.space.tree();
    tree.load(slots, boxes.slice(), layers);
    for (const [index, slot] of slots.entries()) {
      copyNumbers(boxes, index * box.length, box, 0, box.length);
      for (const other of tree.search(box, masks[index])) if (other > slot) visit(slot, other);
    }
  }

  /**
   * Throws unless the tree is well formed and holds exactly the present bodies, each inside its fat AABB. For tests.
   */
  validate(): void {
    this.#tree?.update().validate();
  }

  #updated(): DynamicTree {
    this.#tree ??= new DynamicTree(this.store, this.only);
    return this.#tree.update();
  }

  #tickMotionOf(tick: number): TickMotion {
    const journal = this.store.journal(tick);
    const tickMotion = this.#tickMotions.get(journal) ?? tickMotionOf(this.store, tick, this.#updated().tree.spacing());
    this.#tickMotions.set(journal, tickMotion);
    return tickMotion;
  }
}
