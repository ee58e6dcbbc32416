// Finds the slots that may matter to a query, now or in the past. No tree of the past is kept. Most bodies were close
// to where they are now, so the query is widened by how far they can have moved since. The few that moved fast, were
// removed, or changed shape or layer are in a small tree for each tick.

import { type Aabb, includeSphere, marginOf } from '../../core/aabb.ts';
import { type AabbTree, ANY_LAYER, type SlotVisitor } from '../../core/aabb-tree.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { cursor, emptyAabb } from '../../core/placed.ts';
import type { Space } from '../../core/space.ts';
import { Trajectory } from '../../core/trajectory.ts';
import { motionsOf } from '../store/motions.ts';
import type { Store } from '../store/store.ts';
import { arcOf } from '../store/trajectories.ts';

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

function medianMotion(motions: Float64Array, count: number): number {
  const samples: number[] = [];
  for (let entry = 0; entry < count; entry += Math.ceil(count / SAMPLES)) {
    if (motions[entry] > 0 && motions[entry] < Infinity) samples.push(motions[entry]);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1] ?? 0;
}

/** Writes an AABB that holds a body from the tick before until just before `tick`. `arc` is as from `arcOf`. */
function sweptAabb(store: Store, slot: number, tick: number, arc: number, box: Aabb): Aabb {
  const [before, after] = [cursor(), cursor()];
  const attributes = store.read(slot, tick, after);
  if (!store.read(slot, tick - 1, before)) {
    Object.assign(before, { prepared: after.prepared, poses: attributes?.sweptFrom, at: 0 });
    store.space.bounds(after, box);
  } else store.space.bounds(before, box);
  const ends = attributes && !store.teleportedAt(slot, tick) ? [before, after] : arc > 0 ? [before] : [];
  const radius = Math.max(...ends.map(({ prepared }) => prepared.boundingRadius)) + arc;
  for (const { poses, at } of ends) includeSphere(box, poses, at, radius);
  const margin = marginOf(box);
  for (const { poses, at } of ends) includeSphere(box, poses, at, radius + margin);
  return box;
}

/** For each entry of a tick's journal, how far its body strays from the straight way. Only parts do. */
function arcsOf(store: Store, tick: number): Float64Array | undefined {
  if (!store.families) return undefined;
  const { count, slots, attributes } = store.journal(tick);
  const arcs = new Float64Array(count);
  const scratch = new Trajectory(store.space);
  for (let entry = 0; entry < count; entry++) {
    if (attributes[entry]?.attachment) arcs[entry] = arcOf(store, slots[entry], tick, scratch);
  }
  return arcs;
}

/** `spacing` is the usual distance between neighbouring bodies. A wider drift would bring in too many of them. */
export function tickMotionOf(store: Store, tick: number, spacing: number): TickMotion {
  const journal = store.journal(tick);
  const arcs = arcsOf(store, tick);
  const chords = motionsOf(store, journal);
  const motions = arcs ? arcs.map((arc, entry) => arc + chords[entry]) : chords;
  const limit = Math.min(FAST * medianMotion(motions, journal.count), spacing);
  const entries: number[] = [];
  const layers: number[] = [];
  const add = (entry: number): void => {
    const [before, after] = [journal.attributes[entry], store.attributesAt(journal.slots[entry], tick)];
    if (!before && !after?.sweptFrom) return;
    entries.push(entry);
    layers.push((before?.layer ?? 0) | (after?.layer ?? 0));
  };
  let drift = 0;
  for (let entry = 0; entry < journal.count; entry++) {
    if (motions[entry] <= limit) drift = Math.max(drift, motions[entry]);
    else add(entry);
  }
  for (const entry of journal.replaced) {
    const relayered = journal.attributes[entry]?.layer !== store.attributesAt(journal.slots[entry], tick)?.layer;
    if (relayered && motions[entry] <= limit) add(entry);
  }
  if (entries.length === 0) return { drift, fastMovers: undefined };
  const slots = entries.map((entry) => journal.slots[entry]);
  const box = emptyAabb(store.space);
  const boxes = new Float64Array(slots.length * box.length);
  for (const [index, entry] of entries.entries()) {
    boxes.set(sweptAabb(store, slots[index], tick, arcs?.[entry] ?? 0, box), index * box.length);
  }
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

  /** Both kinds together. */
  within(box: Aabb, mask = ANY_LAYER): number[] {
    const slots = this.slowMovers(box, mask);
    const fast = this.fastMovers(box, mask);
    return fast?.size ? [...new Set([...slots, ...fast])] : slots;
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
