// Finds the slots that may matter to a query, now or in the past. There is no index of the past. A body was either near
// where the index has it now, within the drift of the ticks since, or one of those ticks lists it as a leaper.
import { marginFor } from '../math/tolerance.ts';
import { distanceBetweenRects, type Rect, RectTree, shareUntilRectsMeet } from '../tree/rect-tree.ts';
import { type BoundsIndex, type SlotRect, slotRect } from './bounds-index.ts';
import type { Journal } from './journal.ts';
import { cursor, emptyBox, includeBall } from './placed.ts';
import type { Box, Space } from './space.ts';
import type { Store } from './store.ts';

/** How the bodies moved in one tick. */
export interface Stir {
  /** No body moved farther, but for the leapers. */
  readonly drift: number;
  /** The bodies that moved farther, went or changed shape, each with a box round its whole step. */
  readonly leapers: RectTree<SlotRect> | undefined;
}

const SAMPLES = 15;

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
  const box = emptyBox(store.space);
  store.space.bounds(before, box);
  if (store.read(slot, tick, after) && !store.teleportedAt(slot, tick)) {
    const reach = Math.max(before.form.reach, after.form.reach);
    for (const { poses, at } of [before, after]) includeBall(box, poses, at, reach);
    const margin = marginFor(box.reduce((size, bound) => size + Math.abs(bound), 0));
    for (const { poses, at } of [before, after]) includeBall(box, poses, at, reach + margin);
  }
  return slotRect(store, slot, box);
}

export function stirOf(store: Store, index: BoundsIndex, tick: number): Stir {
  const journal = store.journal(tick);
  const limit = Math.min(LEAP * typicalMotion(journal), index.tree.spacing());
  const leapers: SlotRect[] = [];
  let drift = 0;
  for (let entry = 0; entry < journal.count; entry++) {
    const motion = journal.motions[entry];
    if (motion <= limit) drift = Math.max(drift, motion);
    else if (journal.traits[entry]) leapers.push(stepRect(store, journal.slots[entry], tick));
  }
  return { drift, leapers: leapers.length > 0 ? new RectTree(leapers) : undefined };
}

/** Hands over each slot once, and perhaps more slots than matter, in an order that means nothing. */
export class Prefilter {
  readonly #space: Space;
  readonly #trees: RectTree<SlotRect>[];
  readonly #padding: number;

  /** For any moment since the start of the ticks that made these stirs. */
  constructor(space: Space, index: BoundsIndex, stirs: readonly Stir[]) {
    this.#space = space;
    this.#trees = [index.tree, ...stirs.flatMap(({ leapers }) => leapers ?? [])];
    const drift = stirs.reduce((sum, stir) => sum + stir.drift, 0) * space.footprintScale;
    this.#padding = drift + marginFor(drift * stirs.length);
  }

  /** The slots whose bodies may meet a box. */
  within(box: Box): readonly SlotRect[] {
    const area = this.#areaOf(box);
    if (this.#trees.length === 1) return this.#trees[0].search(area);
    const found = new Map<number, SlotRect>();
    for (const tree of this.#trees) for (const rect of tree.search(area)) found.set(rect.slot, rect);
    return [...found.values()];
  }

  /** Visits the slots that a box may meet on its way, early ones first. `visit` returns the share that still matters. */
  along(box: Box, shift: ArrayLike<number>, visit: (slot: number) => number): void {
    const area = this.#areaOf(box);
    const way = emptyBox(this.#space);
    for (let axis = 0; axis < shift.length; axis++) way[axis] = way[shift.length + axis] = shift[axis];
    const { minX: x, minY: y } = this.#footprint(way, 0);
    this.#walk((rect) => shareUntilRectsMeet(area, x, y, rect), visit);
  }

  /** Visits the slots round a box, near ones first. `visit` returns the distance that still matters. */
  around(box: Box, visit: (slot: number) => number): void {
    const area = this.#areaOf(box);
    const scale = this.#space.footprintScale;
    this.#walk((rect) => distanceBetweenRects(area, rect) / scale, visit);
  }

  #walk(costOf: (rect: Rect) => number, visit: (slot: number) => number): void {
    const seen = this.#trees.length > 1 ? new Set<number>() : undefined;
    let limit = Number.MAX_VALUE;
    const visitOnce = ({ slot }: SlotRect): number => {
      if (!seen?.has(slot)) limit = Math.min(limit, visit(slot));
      seen?.add(slot);
      return limit;
    };
    for (const tree of this.#trees) tree.walk(costOf, visitOnce, limit);
  }

  #areaOf(box: Box): Rect {
    return this.#footprint(box, this.#padding);
  }

  #footprint(box: Box, padding: number): Rect {
    const area = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 };
    this.#space.footprint(box, area);
    area.minX -= padding;
    area.minY -= padding;
    area.maxX += padding;
    area.maxY += padding;
    return area;
  }
}
