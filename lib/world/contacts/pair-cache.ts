// Which bodies overlap, kept up from tick to tick. Two invariants hold after `advance`:
//  1. The graph has every pair whose loose boxes meet and whose layers let them touch. So only a body with a new box or
//     new layers looks for new partners.
//  2. Each pair's verdict holds until the travel of its two bodies reaches its `due`, and it is not tested before.

import { cursor } from '../../core/placed.ts';
import type { ShapeCache } from '../../core/space.ts';
import { resized, roomFor, SlotSet } from '../../core/typed-arrays.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Journal } from '../store/journal.ts';
import { motionBoundAfter, retestThreshold } from '../store/motion-bound.ts';
import type { Store } from '../store/store.ts';
import { NO_END, PairGraph } from './pair-graph.ts';

/** Slots, two a pair. */
export type SlotPairs = number[];

export interface Flips {
  readonly began: SlotPairs;
  readonly ended: SlotPairs;
}

/** Once one slot in this many has moved, reading all pairs in a row beats following the movers' lists. */
const SCAN_FROM = 4;

const UNSEEN = -1;

export class PairCache {
  /** The tick of the last `advance`, and the pairs that it flipped. */
  tick = -Infinity;
  flips: Flips = { began: [], ended: [] };
  /** Whether those flips are the work of that tick alone. */
  consecutive = false;

  readonly #store: Store;
  readonly #shapeCache: ShapeCache | undefined;
  readonly #graph = new PairGraph();
  readonly #stale = new SlotSet();
  /** By slot: 1 for a partner that has been found and has no pair yet. All 0 between searches. */
  #wanted = new Uint8Array(0);
  #neighbors = new Int32Array(0);
  #queue = new Int32Array(0);
  #travel = new Float64Array(0);
  /** The version of each slot's box when it last looked for partners. */
  #seen = new Int32Array(0);
  readonly #a = cursor();
  readonly #b = cursor();

  constructor(store: Store) {
    this.#store = store;
    this.#shapeCache = store.space.shapeCache?.();
    this.#reserve();
    for (let slot = 0; slot < store.slotCount; slot++) this.#stale.add(slot);
  }

  /** Takes note of a closed tick. */
  note({ count, slots, motions, attributes, replaced }: Journal): void {
    this.#reserve();
    const travel = this.#travel;
    for (let entry = 0; entry < count; entry++) {
      if (motions[entry] === 0) continue;
      const slot = slots[entry];
      this.#stale.add(slot);
      if (motions[entry] === Infinity) this.#forget(slot);
      else travel[slot] = motionBoundAfter(travel[slot], motions[entry]);
    }
    for (const entry of replaced) {
      const after = this.#store.attributesAt(slots[entry], this.#store.tick);
      if (attributes[entry]?.layer === after?.layer && attributes[entry]?.mask === after?.mask) continue;
      this.#stale.add(slots[entry]);
      this.#seen[slots[entry]] = UNSEEN;
    }
  }

  /** Catches up with the store's last closed tick, as the index has. */
  advance(broadPhase: BroadPhase): void {
    const { tick, slotCount } = this.#store;
    if (this.tick === tick) return;
    this.consecutive = this.tick === tick - 1;
    this.tick = tick;
    this.flips = { began: [], ended: [] };
    const { slots, count } = this.#stale;
    for (let at = 0; at < count; at++) {
      if (this.#seen[slots[at]] !== broadPhase.versionOf(slots[at])) this.#findPartners(slots[at], broadPhase);
    }
    this.#queue = this.#queue.length > this.#graph.count ? this.#queue : new Int32Array(roomFor(this.#graph.count));
    const due = count * SCAN_FROM >= slotCount ? this.#queueAllDue() : this.#queueDueOfStale();
    this.#testExactly(this.#testBalls(due));
    this.#stale.clear();
  }

  overlapping(): SlotPairs {
    const { count, touching, slots } = this.#graph;
    const pairs: SlotPairs = [];
    for (let pair = 0; pair < count; pair++) if (touching[pair]) pairs.push(slots[2 * pair], slots[2 * pair + 1]);
    return pairs;
  }

  /** The slot has another shape now, or none, so the gaps found for it say nothing. */
  #forget(slot: number): void {
    const { first, next, due } = this.#graph;
    for (let end = first[slot]; end !== NO_END; end = next[end]) due[end >> 1] = -Infinity;
    this.#travel[slot] = 0;
    this.#shapeCache?.forget(slot);
  }

  #findPartners(slot: number, broadPhase: BroadPhase): void {
    const graph = this.#graph;
    const { spheres } = this.#store;
    const wanted = this.#wanted;
    const gathered = this.#neighbors;
    const found = broadPhase.neighborsOf(slot, gathered);
    this.#seen[slot] = broadPhase.versionOf(slot);
    for (let at = 0; at < found; at++) wanted[gathered[at]] = +spheres.canTouch(slot, gathered[at]);
    wanted[slot] = 0;
    for (let end = graph.first[slot]; end !== NO_END; ) {
      const other = graph.slots[end ^ 1];
      if (wanted[other] === 1) {
        wanted[other] = 0;
        end = graph.next[end];
      } else {
        if (graph.touching[end >> 1]) this.flips.ended.push(slot, other);
        end = graph.drop(end);
      }
    }
    for (let at = 0; at < found; at++) {
      if (wanted[gathered[at]] === 1) graph.add(slot, gathered[at]);
      wanted[gathered[at]] = 0;
    }
  }

  // The tests come in passes over one queue, each of which writes every pair and keeps some by moving past them. Which
  // ones cannot be predicted, and without that branch the processor fetches many bodies at once.

  #queueAllDue(): number {
    const { count, slots, due } = this.#graph;
    const travel = this.#travel;
    const queue = this.#queue;
    let queued = 0;
    for (let pair = 0; pair < count; pair++) {
      queue[queued] = pair;
      queued += +(travel[slots[2 * pair]] + travel[slots[2 * pair + 1]] >= due[pair]);
    }
    return queued;
  }

  #queueDueOfStale(): number {
    const { first, next, slots, due } = this.#graph;
    const stale = this.#stale;
    const travel = this.#travel;
    const queue = this.#queue;
    let queued = 0;
    for (let at = 0; at < stale.count; at++) {
      const slot = stale.slots[at];
      for (let end = first[slot]; end !== NO_END; end = next[end]) {
        const other = slots[end ^ 1];
        queue[queued] = end >> 1;
        // A pair of two movers is queued from its even end.
        queued += +(travel[slot] + travel[other] >= due[end >> 1]) & ~(end & +stale.has(other));
      }
    }
    return queued;
  }

  /** Settles the queued pairs whose balls confirm their verdict, and leaves the others in the queue. */
  #testBalls(queued: number): number {
    const { slots, due, touching } = this.#graph;
    const { spheres } = this.#store;
    const travel = this.#travel;
    const queue = this.#queue;
    let left = 0;
    for (let at = 0; at < queued; at++) {
      const pair = queue[at];
      const a = slots[2 * pair];
      const b = slots[2 * pair + 1];
      const separationBound = spheres.separationBound(a, b, touching[pair]);
      due[pair] = retestThreshold(travel[a] + travel[b], separationBound);
      queue[left] = pair;
      left += +(separationBound <= 0);
    }
    return left;
  }

  #testExactly(queued: number): void {
    const { slots, due, touching } = this.#graph;
    const store = this.#store;
    for (let at = 0; at < queued; at++) {
      const pair = this.#queue[at];
      const a = slots[2 * pair];
      const b = slots[2 * pair + 1];
      // A pair that barely touches is always due, but needs no test while both rest.
      if (!this.#stale.has(a) && !this.#stale.has(b)) continue;
      store.read(a, this.tick, this.#a);
      store.read(b, this.tick, this.#b);
      // Sketches answer 0 for a close call.
      const gap = this.#shapeCache?.gap(a, this.#a, b, this.#b) || store.space.gap(this.#a, this.#b);
      due[pair] = retestThreshold(this.#travel[a] + this.#travel[b], Math.abs(gap));
      const touches = gap > 0 ? 0 : 1;
      if (touches === touching[pair]) continue;
      touching[pair] = touches;
      (touches ? this.flips.began : this.flips.ended).push(a, b);
    }
  }

  #reserve(): void {
    const { capacity } = this.#store;
    if (this.#seen.length === capacity) return;
    this.#travel = resized(this.#travel, capacity);
    this.#seen = resized(this.#seen, capacity, UNSEEN);
    this.#stale.reserve(capacity);
    this.#wanted = new Uint8Array(capacity);
    this.#neighbors = new Int32Array(capacity + 1);
    this.#graph.reserve(capacity);
    this.#shapeCache?.reserve(capacity);
  }
}
