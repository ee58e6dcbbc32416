// Finds pairs at the cost of what moved. As in Box2D, it keeps the pairs whose fat AABBs overlap. As in conservative
// advancement (Mirtich, 1996), it does not test a pair again until the bodies can have closed or opened their gap.
// Two invariants hold after `advance`:
//  1. The graph has every pair whose fat AABBs overlap and whose layers let them touch. So only a body with a new fat
//     AABB or new layers looks for new partners.
//  2. A pair's verdict holds while the motion bounds of its two bodies add up to less than its retest threshold.

import type { PairChanges, SlotPairs } from '../../core/pair-kernel.ts';
import { cursor } from '../../core/placed.ts';
import type { ShapeCache } from '../../core/space.ts';
import { resized, roomFor, SlotSet } from '../../core/typed-arrays.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Journal } from '../store/journal.ts';
import { motionBoundAfter, retestThreshold } from '../store/motion-bound.ts';
import { motionsOf } from '../store/motions.ts';
import type { Store } from '../store/store.ts';
import { checkPairCount, maxContactsOf, type PairFinder } from './pair-finder.ts';
import { NO_END, PairGraph } from './pair-graph.ts';

/** Once one slot in this many has moved, reading all pairs in a row beats following the movers' lists. */
const SCAN_FROM = 4;

/** The graph may have this many pairs for each contact that a world may have. */
const NEIGHBORS_PER_CONTACT = 16;

/** The shapes of fewer bodies than this stay in the processor's cache anyway. */
const SHAPE_CACHE_FROM = 2000;

const NEVER_SEARCHED = -1;

export class PairCache implements PairFinder {
  readonly broadPhase: BroadPhase;
  readonly graph = new PairGraph();
  readonly #store: Store;
  #shapeCache: ShapeCache | undefined;
  /** The slots that have changed since the last `advance`. */
  readonly #changed = new SlotSet();
  /** By slot: how far any point of the body can have moved, in all, since it got its shape. */
  #motionBounds = new Float64Array(0);
  /** By slot: the version of its fat AABB when it last looked for partners. */
  #searchedAt = new Int32Array(0);
  /** By slot: 1 for a partner that has been found and has no pair yet. All 0 between searches. */
  #wanted = new Uint8Array(0);
  #neighbors = new Int32Array(0);
  /** The pairs to test. */
  #queue = new Int32Array(0);
  readonly #a = cursor();
  readonly #b = cursor();

  /** It finds the pairs among the bodies that the broad phase holds. */
  constructor(broadPhase: BroadPhase) {
    this.broadPhase = broadPhase;
    this.#store = broadPhase.store;
    this.#reserve();
    for (let slot = 0; slot < this.#store.slotCount; slot++)
      if (broadPhase.only?.(slot) ?? true) this.#changed.add(slot);
  }

  note(journal: Journal): void {
    const { count, slots, refiltered } = journal;
    this.#reserve();
    const { only } = this.broadPhase;
    const motions = motionsOf(this.#store, journal, only);
    const bounds = this.#motionBounds;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots[entry];
      if (motions[entry] === Infinity) this.#forget(slot);
      else if (motions[entry] > 0 && (!only || only(slot))) {
        this.#changed.add(slot);
        bounds[slot] = motionBoundAfter(bounds[slot], motions[entry]);
      }
    }
    for (const slot of refiltered) {
      this.#changed.add(slot);
      this.#searchedAt[slot] = NEVER_SEARCHED;
    }
  }

  advance(): PairChanges {
    const changes: PairChanges = { began: [], ended: [] };
    const { slots, count } = this.#changed;
    for (let at = 0; at < count; at++) {
      if (this.#searchedAt[slots[at]] !== this.broadPhase.versionOf(slots[at])) this.#findPartners(slots[at], changes);
    }
    if (this.#queue.length <= this.graph.count) this.#queue = new Int32Array(roomFor(this.graph.count));
    const scan = count * SCAN_FROM >= this.#store.slotCount;
    this.#testShapes(this.#testSpheres(scan ? this.#queueFromAll() : this.#queueFromChanged()), changes);
    this.#changed.clear();
    return changes;
  }

  overlapping(): SlotPairs {
    const { count, touching, slots } = this.graph;
    const pairs: SlotPairs = [];
    for (let pair = 0; pair < count; pair++) if (touching[pair]) pairs.push(slots[2 * pair], slots[2 * pair + 1]);
    return pairs;
  }

  /** The slot has another shape now, or none, so the gaps found for it say nothing. */
  #forget(slot: number): void {
    const { first, next, thresholds } = this.graph;
    for (let end = first[slot]; end !== NO_END; end = next[end]) thresholds[end >> 1] = -Infinity;
    this.#changed.add(slot);
    this.#motionBounds[slot] = 0;
    this.#shapeCache?.forget(slot);
  }

  #findPartners(slot: number, { ended }: PairChanges): void {
    const graph = this.graph;
    const { spheres } = this.#store;
    const wanted = this.#wanted;
    const neighbors = this.#neighbors;
    const found = spheres.canTouchAny(slot) ? this.broadPhase.neighborsOf(slot, neighbors) : 0;
    this.#searchedAt[slot] = this.broadPhase.versionOf(slot);
    for (let at = 0; at < found; at++) wanted[neighbors[at]] = +spheres.canTouch(slot, neighbors[at]);
    wanted[slot] = 0;
    for (let end = graph.first[slot]; end !== NO_END; ) {
      const other = graph.slots[end ^ 1];
      if (wanted[other] === 1) {
        wanted[other] = 0;
        end = graph.next[end];
      } else {
        if (graph.touching[end >> 1]) ended.push(slot, other);
        end = graph.drop(end);
      }
    }
    for (let at = 0; at < found; at++) {
      if (wanted[neighbors[at]] === 1) graph.add(slot, neighbors[at]);
      wanted[neighbors[at]] = 0;
    }
    checkPairCount(graph.count, NEIGHBORS_PER_CONTACT * maxContactsOf(this.#store), 'are near enough to touch');
  }

  // The tests come in passes over one queue, each of which writes every pair and keeps some by moving past them. Which
  // ones cannot be predicted, and without that branch the processor fetches many bodies at once.

  #queueFromAll(): number {
    const { count, slots, thresholds } = this.graph;
    const bounds = this.#motionBounds;
    const queue = this.#queue;
    let queued = 0;
    for (let pair = 0; pair < count; pair++) {
      queue[queued] = pair;
      queued += +(bounds[slots[2 * pair]] + bounds[slots[2 * pair + 1]] >= thresholds[pair]);
    }
    return queued;
  }

  #queueFromChanged(): number {
    const { first, next, slots, thresholds } = this.graph;
    const changed = this.#changed;
    const bounds = this.#motionBounds;
    const queue = this.#queue;
    let queued = 0;
    for (let at = 0; at < changed.count; at++) {
      const slot = changed.slots[at];
      for (let end = first[slot]; end !== NO_END; end = next[end]) {
        const other = slots[end ^ 1];
        queue[queued] = end >> 1;
        // A pair of two changed bodies is queued from its even end.
        queued += +(bounds[slot] + bounds[other] >= thresholds[end >> 1]) & ~(end & +changed.has(other));
      }
    }
    return queued;
  }

  /** Settles the queued pairs whose bounding or inscribed spheres confirm their verdict, and leaves the others queued. */
  #testSpheres(queued: number): number {
    const { slots, thresholds, touching } = this.graph;
    const { spheres } = this.#store;
    const bounds = this.#motionBounds;
    const queue = this.#queue;
    let left = 0;
    for (let at = 0; at < queued; at++) {
      const pair = queue[at];
      const a = slots[2 * pair];
      const b = slots[2 * pair + 1];
      const separation = spheres.separationBound(a, b, touching[pair]);
      thresholds[pair] = retestThreshold(bounds[a] + bounds[b], separation);
      queue[left] = pair;
      left += +(separation <= 0);
    }
    return left;
  }

  #testShapes(queued: number, { began, ended }: PairChanges): void {
    const { slots, thresholds, touching } = this.graph;
    const store = this.#store;
    for (let at = 0; at < queued; at++) {
      const pair = this.#queue[at];
      const a = slots[2 * pair];
      const b = slots[2 * pair + 1];
      // A pair that barely touches is always past its threshold, but needs no test while both rest.
      if (!this.#changed.has(a) && !this.#changed.has(b)) continue;
      store.read(a, store.tick, this.#a);
      store.read(b, store.tick, this.#b);
      const gap = this.#shapeCache?.gap(a, this.#a, b, this.#b) ?? store.space.gap(this.#a, this.#b);
      thresholds[pair] = retestThreshold(this.#motionBounds[a] + this.#motionBounds[b], Math.abs(gap));
      const touches = gap > 0 ? 0 : 1;
      if (touches === touching[pair]) continue;
      touching[pair] = touches;
      (touches ? began : ended).push(a, b);
    }
  }

  #reserve(): void {
    const { capacity } = this.#store;
    if (this.#searchedAt.length === capacity) return;
    this.#motionBounds = resized(this.#motionBounds, capacity);
    this.#searchedAt = resized(this.#searchedAt, capacity, NEVER_SEARCHED);
    this.#changed.reserve(capacity);
    this.#wanted = new Uint8Array(capacity);
    this.#neighbors = new Int32Array(capacity + 1);
    this.graph.reserve(capacity);
    if (capacity >= SHAPE_CACHE_FROM && !this.broadPhase.only) this.#shapeCache ??= this.#store.space.shapeCache?.();
    this.#shapeCache?.reserve(capacity);
  }
}
