// Queries of a packed R-tree. Casts and nearest neighbours descend depth first, the most promising child first, and
// prune by the best result so far (Roussopoulos, Kelley and Vincent, 1995).

import type { Aabb } from '../core/aabb.ts';
import { type AabbTree, ANY_LAYER, type SlotVisitor } from '../core/aabb-tree.ts';
import { resized, roomFor } from '../core/typed-arrays.ts';
import { MAX_CHILDREN, PackedNodes } from './packed-nodes.ts';

/** Orders a traversal. The cost of an AABB must be no more than that of anything inside it. */
export interface TraversalCost {
  /** Writes to `kept` those of the children `from` up to `to` that may be reached at all, and returns their number. */
  cull(bounds: Float64Array, from: number, to: number, kept: Int32Array): number;
  /** The cost of a child that was kept. */
  of(bounds: Float64Array, child: number): number;
}

/** The fraction of a shift at which a moving AABB first meets others. Rounding is left to the AABBs' margins. */
export interface SlabTest extends TraversalCost {
  set(box: Aabb, shift: Float64Array): this;
}

/** Dividing any coordinate by this is still finite. */
const LEAST_SHIFT = 1e-200;

/** The reciprocal for a slab test. It is finite, so that an AABB which rests against a slab gives no NaN. */
export function inverseOf(shift: number): number {
  return 1 / (Math.abs(shift) > LEAST_SHIFT ? shift : shift < 0 ? -LEAST_SHIFT : LEAST_SHIFT);
}

class DistanceFrom implements TraversalCost {
  readonly #box: number[];

  constructor(box: Aabb) {
    this.#box = [];
    for (let index = 0; index < box.length; index++) this.#box.push(box[index]);
  }

  cull(_bounds: Float64Array, from: number, to: number, kept: Int32Array): number {
    for (let child = from; child < to; child++) kept[child - from] = child;
    return to - from;
  }

  of(bounds: Float64Array, child: number): number {
    const box = this.#box;
    const axes = box.length >> 1;
    let squared = 0;
    for (let axis = 0, at = child * box.length; axis < axes; axis++, at++) {
      const gap = Math.max(0, bounds[at] - box[axes + axis], box[axis] - bounds[at + axes]);
      squared += gap * gap;
    }
    return Math.sqrt(squared);
  }
}

/** Room for one traversal, which holds at most one node's children for each level. */
const STACK_SIZE = 1024;

const SPACING_SAMPLES = 15;

const keptChildren = new Int32Array(MAX_CHILDREN);
/** For `collect`, which calls nothing and so is never nested. */
export const pendingNodes = new Int32Array(STACK_SIZE);
let stack = new Int32Array(STACK_SIZE);
let stackCosts = new Float64Array(STACK_SIZE);
/** A visitor may start another traversal. The stack below this belongs to those that are under way. */
let stackBase = 0;

export abstract class PackedTree extends PackedNodes implements AabbTree {
  #found = new Int32Array(0);
  #idleSlabTest: SlabTest | undefined;

  abstract collect(box: Aabb, mask: number, out: Int32Array): number;
  protected abstract newSlabTest(): SlabTest;

  search(box: Aabb, mask: number): number[] {
    if (this.#found.length <= this.size) this.#found = new Int32Array(roomFor(this.size));
    const count = this.collect(box, mask, this.#found);
    const slots = new Array<number>(count);
    for (let index = 0; index < count; index++) slots[index] = this.#found[index];
    return slots;
  }

  cast(box: Aabb, shift: Float64Array, mask: number, visit: SlotVisitor, limit: number): number {
    // A cast inside `visit` finds no idle test, and makes its own.
    const test = this.#idleSlabTest ?? this.newSlabTest();
    this.#idleSlabTest = undefined;
    const finalLimit = this.#traverse(test.set(box, shift), mask | 0, visit, limit);
    this.#idleSlabTest = test;
    return finalLimit;
  }

  nearest(box: Aabb, mask: number, visit: SlotVisitor, limit: number): number {
    return this.#traverse(new DistanceFrom(box), mask | 0, visit, limit);
  }

  /** The median over a few leaves, so that one far-off item does not sway it. */
  spacing(): number {
    const spacings = Array.from({ length: SPACING_SAMPLES }, (_, sample) => {
      let node = this.root;
      while (this.isBranch(node)) node = this.links[node * MAX_CHILDREN + (sample % this.counts[node])];
      return this.#spacingIn(node);
    });
    return spacings.sort((a, b) => a - b)[SPACING_SAMPLES >> 1];
  }

  /** The distance between the items of a leaf, were they spread evenly over a square. */
  #spacingIn(node: number): number {
    const { stride, bounds } = this;
    const axes = stride >> 1;
    const count = this.counts[node];
    let side = 0;
    for (let axis = 0; axis < axes; axis++) {
      let [least, most] = [Infinity, -Infinity];
      for (let at = stride * node * MAX_CHILDREN + axis, child = 0; child < count; at += stride, child++) {
        const center = (bounds[at] + bounds[at + axes]) / 2;
        least = Math.min(least, center);
        most = Math.max(most, center);
      }
      side = Math.max(side, most - least);
    }
    return count > 1 ? side / Math.sqrt(count) : 0;
  }

  #traverse(cost: TraversalCost, mask: number, visit: SlotVisitor, limit: number): number {
    const base = stackBase;
    if (base + STACK_SIZE > stack.length) {
      stack = resized(stack, 2 * stack.length);
      stackCosts = resized(stackCosts, stack.length);
    }
    try {
      for (let top = this.#pushChildren(this.root, base, cost, mask, limit); top > base; ) {
        const link = stack[--top];
        if (stackCosts[top] > limit) continue;
        stackBase = top;
        if (link < 0) limit = Math.min(limit, visit(~link));
        else top = this.#pushChildren(link, top, cost, mask, limit);
      }
      return limit;
    } finally {
      stackBase = base;
    }
  }

  /** Puts the children that are within the limit on the stack, the cheapest on top, and returns the new top. */
  #pushChildren(node: number, bottom: number, cost: TraversalCost, mask: number, limit: number): number {
    const pending = stack;
    const pendingCosts = stackCosts;
    const first = node * MAX_CHILDREN;
    const kept = cost.cull(this.bounds, first, first + this.counts[node], keptChildren);
    let top = bottom;
    for (let index = 0; index < kept; index++) {
      if (mask !== ANY_LAYER && (this.layers[keptChildren[index]] & mask) === 0) continue;
      const childCost = cost.of(this.bounds, keptChildren[index]);
      if (childCost > limit) continue;
      let place = top++;
      for (; place > bottom && pendingCosts[place - 1] < childCost; place--) {
        pending[place] = pending[place - 1];
        pendingCosts[place] = pendingCosts[place - 1];
      }
      pending[place] = this.links[keptChildren[index]];
      pendingCosts[place] = childCost;
    }
    return top;
  }
}
