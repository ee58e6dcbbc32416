// Finds the slots that may matter to a query, now or in the past. There is no index of the past. A body was either near
// where the index has it now, within the drift of the ticks since, or one of those ticks lists it as a leaper.

import { type Costs, DistanceFrom, ShareUntilMeeting } from '../../bvh/costs.ts';
import { PackedTree, type SlotRect } from '../../bvh/packed-tree.ts';
import type { Aabb, Aabb2 } from '../../core/aabb.ts';
import { includeSphere, marginOf } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { cursor, emptyAabb } from '../../core/placed.ts';
import type { Space } from '../../core/space.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { type DynamicTree, slotRect } from './dynamic-tree.ts';

/** How the bodies moved in one tick. */
export interface TickMotion {
  /** No body moved farther, but for the fastMovers. */
  readonly drift: number;
  /** The bodies that moved farther, went or changed shape, each with a box round its whole step. */
  readonly fastMovers: PackedTree | undefined;
}

const SAMPLES = 15;

/** A shift as a box without size, which has a footprint. */
const shiftBox = new Float64Array(6);
let spareCosts: ShareUntilMeeting | undefined;
const area: Aabb2 = { minX: ANY_DOUBLE, minY: ANY_DOUBLE, maxX: ANY_DOUBLE, maxY: ANY_DOUBLE };
const shiftRect: Aabb2 = { minX: ANY_DOUBLE, minY: ANY_DOUBLE, maxX: ANY_DOUBLE, maxY: ANY_DOUBLE };

/** A body leaps if it moves this many times as far as the typical mover. */
const LEAP = 3;

function typicalMotion({ count, motions }: Journal): number {
  const samples: number[] = [];
  for (let entry = 0; entry < count; entry += Math.ceil(count / SAMPLES)) {
    if (motions[entry] > 0 && motions[entry] < Infinity) samples.push(motions[entry]);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1] ?? 0;
}

function stepRect(store: Store, slot: number, tick: number): SlotRect {
  const [before, after] = [cursor(), cursor()];
  store.read(slot, tick - 1, before);
  const box = emptyAabb(store.space);
  store.space.bounds(before, box);
  if (store.read(slot, tick, after) && !store.teleportedAt(slot, tick)) {
    const reach = Math.max(before.prepared.boundingRadius, after.prepared.boundingRadius);
    for (const { poses, at } of [before, after]) includeSphere(box, poses, at, reach);
    const margin = marginOf(box);
    for (const { poses, at } of [before, after]) includeSphere(box, poses, at, reach + margin);
  }
  return slotRect(store, slot, box);
}

export function tickMotionOf(store: Store, index: DynamicTree, tick: number): TickMotion {
  const journal = store.journal(tick);
  const limit = Math.min(LEAP * typicalMotion(journal), index.tree.spacing());
  const fastMovers: SlotRect[] = [];
  let drift = 0;
  for (let entry = 0; entry < journal.count; entry++) {
    const motion = journal.motions[entry];
    if (motion <= limit) drift = Math.max(drift, motion);
    else if (journal.attributes[entry]) fastMovers.push(stepRect(store, journal.slots[entry], tick));
  }
  return { drift, fastMovers: fastMovers.length > 0 ? new PackedTree(fastMovers) : undefined };
}

/** Hands over each slot once, and perhaps more slots than matter, in an order that means nothing. */
export class Candidates {
  /** How far a body that is no leaper may have been from where it is now. */
  readonly drift: number;
  readonly #space: Space;
  readonly #tree: PackedTree;
  readonly #fastMovers: PackedTree[];

  /** For any moment since the start of the ticks that made these tickMotions. */
  constructor(space: Space, index: DynamicTree, tickMotions: readonly TickMotion[]) {
    this.#space = space;
    this.#tree = index.tree;
    this.#fastMovers = tickMotions.flatMap(({ fastMovers }) => fastMovers ?? []);
    const drift = tickMotions.reduce((sum, tickMotion) => sum + tickMotion.drift, 0);
    this.drift = drift + marginFor(drift * tickMotions.length);
  }

  /** The slots whose bodies are now within the drift of a box. */
  slowMovers(box: Aabb): number[] {
    return this.#tree.search(this.#areaOf(box));
  }

  /** The other slots whose bodies may have met it, though some of them are slowMovers too. */
  fastMovers(box: Aabb): Set<number> | undefined {
    if (this.#fastMovers.length === 0) return undefined;
    const wanted = this.#areaOf(box);
    return new Set(this.#fastMovers.flatMap((tree) => tree.search(wanted)));
  }

  /** Visits the slots that a box may meet on its way, early ones first. `visit` returns the fraction that still matters. */
  along(box: Aabb, shift: Float64Array, visit: (slot: number) => number): void {
    for (let axis = 0; axis < shift.length; axis++) shiftBox[axis] = shiftBox[shift.length + axis] = shift[axis];
    this.#space.footprint(shiftBox, shiftRect);
    // A query inside `visit` finds no spare, and makes its own.
    const costs = spareCosts ?? new ShareUntilMeeting();
    spareCosts = undefined;
    this.#walk(costs.set(this.#areaOf(box), shiftRect.minX, shiftRect.minY), visit, 1);
    spareCosts = costs;
  }

  /** Visits the slots round a box, near ones first. `visit` returns the distance that still matters. */
  around(box: Aabb, visit: (slot: number) => number): void {
    this.#walk(new DistanceFrom({ ...this.#areaOf(box) }, this.#space.footprintScale), visit, Number.MAX_VALUE);
  }

  #walk(costs: Costs, visit: (slot: number) => number, limit: number): void {
    if (this.#fastMovers.length === 0) {
      this.#tree.walk(costs, visit, limit);
      return;
    }
    const seen = new Set<number>();
    const visitOnce = (slot: number): number => (seen.size < seen.add(slot).size ? visit(slot) : Infinity);
    for (const tree of [this.#tree, ...this.#fastMovers]) limit = tree.walk(costs, visitOnce, limit);
  }

  /** Good until the next call. */
  #areaOf(box: Aabb): Aabb2 {
    const padding = this.drift * this.#space.footprintScale;
    this.#space.footprint(box, area);
    area.minX -= padding;
    area.minY -= padding;
    area.maxX += padding;
    area.maxY += padding;
    return area;
  }
}
