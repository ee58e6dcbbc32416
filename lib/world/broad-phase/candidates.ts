// Finds the slots that may matter to a query, now or in the past. No tree of the past is kept. Most bodies were close
// to where they are now, so the query is widened by how far they can have moved since. The few that moved fast, were
// removed, or changed shape or layer are in a small tree for each tick.

import { type Aabb, includeSphere, marginOf } from '../../core/aabb.ts';
import { type AabbTree, ANY_LAYER, type SlotVisitor } from '../../core/aabb-tree.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { cursor, emptyAabb } from '../../core/placed.ts';
import type { Space } from '../../core/space.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';

/** How the bodies moved in one tick. */
export interface TickMotion {
  /** No point of a body moved farther, unless the body is a fast mover. */
  readonly drift: number;
  /** The bodies that moved farther, were removed, or changed shape or layer, each with an AABB of its whole step. */
  readonly fastMovers: AabbTree | undefined;
}

const SAMPLES = 15;

/** A body is a fast mover if it moves this many times as far as the median mover. */
const FAST = 3;

function medianMotion({ count, motions }: Journal): number {
  const samples: number[] = [];
  for (let entry = 0; entry < count; entry += Math.ceil(count / SAMPLES)) {
    if (motions[entry] > 0 && motions[entry] < Infinity) samples.push(motions[entry]);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1] ?? 0;
}

/** Writes an AABB that holds a body from the tick before until just before `tick`. */
function sweptAabb(store: Store, slot: number, tick: number, box: Aabb): Aabb {
  const [before, after] = [cursor(), cursor()];
  store.read(slot, tick - 1, before);
  store.space.bounds(before, box);
  if (store.read(slot, tick, after) && !store.teleportedAt(slot, tick)) {
    const radius = Math.max(before.prepared.boundingRadius, after.prepared.boundingRadius);
    for (const { poses, at } of [before, after]) includeSphere(box, poses, at, radius);
    const margin = marginOf(box);
    for (const { poses, at } of [before, after]) includeSphere(box, poses, at, radius + margin);
  }
  return box;
}

/** `spacing` is the usual distance between neighbouring bodies. A wider drift would bring in too many of them. */
export function tickMotionOf(store: Store, tick: number, spacing: number): TickMotion {
  const journal = store.journal(tick);
  const limit = Math.min(FAST * medianMotion(journal), spacing);
  const slots: number[] = [];
  const layers: number[] = [];
  const add = (entry: number): void => {
    const before = journal.attributes[entry];
    if (!before) return;
    slots.push(journal.slots[entry]);
    layers.push(before.layer | (store.attributesAt(journal.slots[entry], tick)?.layer ?? 0));
  };
  let drift = 0;
  for (let entry = 0; entry < journal.count; entry++) {
    const motion = journal.motions[entry];
    if (motion <= limit) drift = Math.max(drift, motion);
    else add(entry);
  }
  for (const entry of journal.replaced) {
    const relayered = journal.attributes[entry]?.layer !== store.attributesAt(journal.slots[entry], tick)?.layer;
    if (relayered && journal.motions[entry] <= limit) add(entry);
  }
  if (slots.length === 0) return { drift, fastMovers: undefined };
  const box = emptyAabb(store.space);
  const boxes = new Float64Array(slots.length * box.length);
  for (const [index, slot] of slots.entries()) boxes.set(sweptAabb(store, slot, tick, box), index * box.length);
  const fastMovers = store.space.tree();
  fastMovers.load(slots, boxes, layers);
  return { drift, fastMovers };
}

/**
 * Each method takes the `mask` of the layers that it wants. It gives each slot once, perhaps with more slots than
 * matter, in an order that no result may depend on.
 */
export class Candidates {
  /** How far a body that is not a fast mover may have been from where it is now. */
  readonly drift: number;
  readonly #tree: AabbTree;
  readonly #fastMovers: AabbTree[];
  readonly #widened: Aabb;

  /** Covers every time since the start of the ticks whose motions are given. */
  constructor(space: Space, tree: AabbTree, tickMotions: readonly TickMotion[]) {
    this.#tree = tree;
    this.#fastMovers = tickMotions.flatMap(({ fastMovers }) => fastMovers ?? []);
    this.#widened = emptyAabb(space);
    const drift = tickMotions.reduce((sum, tickMotion) => sum + tickMotion.drift, 0);
    this.drift = drift + marginFor(drift * tickMotions.length);
  }

  /** The slots whose bodies are now within the drift of an AABB. */
  slowMovers(box: Aabb, mask = ANY_LAYER): number[] {
    return this.#tree.search(this.#widen(box), mask);
  }

  /** The other slots whose bodies may have overlapped it. Some of them are among `slowMovers` too. */
  fastMovers(box: Aabb, mask = ANY_LAYER): Set<number> | undefined {
    if (this.#fastMovers.length === 0) return undefined;
    return new Set(this.#fastMovers.flatMap((tree) => tree.search(this.#widen(box), mask)));
  }

  /**
   * Visits the slots that a moving AABB may meet, early ones first. `visit` returns the fraction that still matters.
   */
  along(box: Aabb, shift: Float64Array, visit: SlotVisitor, mask = ANY_LAYER): void {
    if (this.#fastMovers.length === 0) this.#tree.cast(this.#widen(box), shift, mask, visit, 1);
    else this.#inEachTree((tree, once, limit) => tree.cast(this.#widen(box), shift, mask, once, limit), visit, 1);
  }

  /** Visits the slots round an AABB, near ones first. `visit` returns the distance that still matters. */
  around(box: Aabb, visit: SlotVisitor, mask = ANY_LAYER): void {
    if (this.#fastMovers.length === 0) this.#tree.nearest(this.#widen(box), mask, visit, Number.MAX_VALUE);
    else
      this.#inEachTree(
        (tree, once, limit) => tree.nearest(this.#widen(box), mask, once, limit),
        visit,
        Number.MAX_VALUE,
      );
  }

  #inEachTree(
    traverse: (tree: AabbTree, visit: SlotVisitor, limit: number) => number,
    visit: SlotVisitor,
    limit: number,
  ): void {
    const seen = new Set<number>();
    const visitOnce = (slot: number): number => (seen.size < seen.add(slot).size ? visit(slot) : Infinity);
    for (const tree of [this.#tree, ...this.#fastMovers]) limit = traverse(tree, visitOnce, limit);
  }

  /** Valid until the next call. */
  #widen(box: Aabb): Aabb {
    const widened = this.#widened;
    const axes = widened.length >> 1;
    for (let axis = 0; axis < axes; axis++) {
      widened[axis] = box[axis] - this.drift;
      widened[axes + axis] = box[axes + axis] + this.drift;
    }
    return widened;
  }
}
