// A static bounding volume hierarchy with four children a node (Dammertz, Hanika and Keller, "Shallow bounding volume
// hierarchies", 2008). Its AABBs are single precision, to halve its memory. They are relative to its centre, so that it
// is as tight far from the origin as near it, and every query is widened by what rounding can have taken off them.
import type { Aabb } from '../core/aabb.ts';
import { marginOf } from '../core/aabb.ts';
import { resized, roomFor } from '../core/typed-arrays.ts';
import { areaOf, encloseRange, SahSplitter } from './sah.ts';

/** The link of a child that a node does not have. No node but the root can be number 0. */
export const NO_CHILD = 0;

const MAX_LEAF_ITEMS = 4;

/** Four roundings to single precision, as a fraction of a number, and the size at which that underflows. */
const SINGLE_EPSILON = 2.4e-7;
const SINGLE_UNDERFLOW = 1e-37;

/** The link of a leaf that has `count` items, 1 to 4, from place `first` on. */
export function leafLink(first: number, count: number): number {
  return ~((first << 2) | (count - 1));
}

export abstract class Bvh4 {
  /** Holds every item. */
  readonly aabb: Aabb;
  readonly center: Float64Array;
  /** How far a stored AABB may fall short. */
  readonly padding: number;
  /** By child: the centre of its AABB, relative to `center`, and then its half-extents. */
  bounds = new Float32Array(0);
  /** By child: its node, a leaf's link, or NO_CHILD. */
  links = new Int32Array(0);

  constructor(aabb: Aabb) {
    this.aabb = aabb;
    this.center = aabb.slice(0, 3).map((least, axis) => (least + aabb[3 + axis]) / 2);
    const halfSize = Math.max(aabb[3] - aabb[0], aabb[4] - aabb[1], aabb[5] - aabb[2]) / 2;
    this.padding = SINGLE_EPSILON * halfSize + SINGLE_UNDERFLOW + marginOf(aabb);
  }

  /** A node that holds every item within a distance of an AABB that moves by `shift`. A deeper one saves work. */
  abstract rootFor(box: Aabb, shift: Float64Array, distance: number): number;
  /** The first of a node's four children. They may be overwritten by the next call. */
  abstract open(node: number): number;
  /** The item at a place that a leaf names. */
  abstract itemAt(place: number): number;

  /** A child that no query reaches. */
  protected clearChild(child: number): void {
    this.links[child] = NO_CHILD;
    for (let axis = 0; axis < 3; axis++) {
      this.bounds[6 * child + axis] = 0;
      this.bounds[6 * child + 3 + axis] = -Infinity;
    }
  }
}

function aabbAround(boxes: Float64Array, count: number): Aabb {
  const aabb = new Float64Array(6);
  encloseRange(boxes, 0, count, aabb);
  return aabb;
}

/** For each child of the node that is being divided: its AABB and area. */
const childBoxes = Array.from({ length: 4 }, () => new Float64Array(6));
const childAreas = new Float64Array(4);

/** A hierarchy that is built from the top down by the surface area heuristic, and stored whole. */
export class SahBvh4 extends Bvh4 {
  readonly #items: Int32Array;
  #nodeCount = 0;

  /** `boxes` has an AABB for each of one or more `items`, and is overwritten. */
  constructor(items: Int32Array, boxes: Float64Array) {
    super(aabbAround(boxes, items.length));
    const splitter = new SahSplitter(boxes, items.length);
    this.#resize(roomFor(items.length >> 3));
    this.#build(splitter, 0, items.length, 0);
    this.#resize(this.#nodeCount);
    this.#items = splitter.order;
    for (let place = 0; place < items.length; place++) this.#items[place] = items[this.#items[place]];
  }

  rootFor(): number {
    return 0;
  }

  open(node: number): number {
    return 4 * node;
  }

  itemAt(place: number): number {
    return this.#items[place];
  }

  #build(splitter: SahSplitter, from: number, to: number, depth: number): number {
    const node = this.#nodeCount++;
    if (4 * node === this.links.length) this.#resize(roomFor(node));
    const starts = [from];
    const ends = [to];
    childAreas[0] = 0;
    if (to - from === 1) encloseRange(splitter.boxes, from, to, childBoxes[0]);
    for (let largest = largestOf(starts, ends); largest >= 0 && starts.length < 4; largest = largestOf(starts, ends)) {
      const middle = splitter.split(starts[largest], ends[largest], depth);
      starts.push(middle);
      ends.push(ends[largest]);
      ends[largest] = middle;
      measure(splitter.boxes, starts, ends, largest);
      measure(splitter.boxes, starts, ends, starts.length - 1);
    }
    for (let child = 0; child < 4; child++) {
      if (child >= starts.length) this.clearChild(4 * node + child);
      else this.#setBounds(4 * node + child, childBoxes[child]);
    }
    for (let child = 0; child < starts.length; child++) {
      const count = ends[child] - starts[child];
      const link =
        count > MAX_LEAF_ITEMS
          ? this.#build(splitter, starts[child], ends[child], depth + 1)
          : leafLink(starts[child], count);
      this.links[4 * node + child] = link;
    }
    return node;
  }

  #setBounds(child: number, box: Aabb): void {
    for (let axis = 0; axis < 3; axis++) {
      this.bounds[6 * child + axis] = (box[axis] + box[3 + axis]) / 2 - this.center[axis];
      this.bounds[6 * child + 3 + axis] = (box[3 + axis] - box[axis]) / 2;
    }
  }

  #resize(nodes: number): void {
    this.links = resized(this.links, 4 * nodes);
    this.bounds = resized(this.bounds, 24 * nodes);
  }
}

function measure(boxes: Float64Array, starts: readonly number[], ends: readonly number[], child: number): void {
  encloseRange(boxes, starts[child], ends[child], childBoxes[child]);
  childAreas[child] = areaOf(childBoxes[child]);
}

/** The child to divide next, or -1: the largest that has too many items for a leaf, or else that has several. */
function largestOf(starts: readonly number[], ends: readonly number[]): number {
  let largest = -1;
  for (let most = MAX_LEAF_ITEMS; most > 0 && largest < 0; most -= MAX_LEAF_ITEMS - 1) {
    for (let child = 0; child < starts.length; child++) {
      if (ends[child] - starts[child] > most && (largest < 0 || childAreas[child] > childAreas[largest]))
        largest = child;
    }
  }
  return largest;
}
