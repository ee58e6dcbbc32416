// Searches and walks of a packed tree.

import type { Aabb2 } from '../core/aabb.ts';
import { resized } from '../core/typed-arrays.ts';
import type { Costs } from './costs.ts';
import { FAN, PackedPages } from './packed-pages.ts';

export type { SlotRect } from './packed-pages.ts';

/** Enough for walks inside walks. A tree is only a few levels deep, and a walk holds one page of each. */
const STACK_SIZE = 1024;

const SPACING_SAMPLES = 15;

const keptChildren = new Int32Array(FAN);
let stack = new Int32Array(STACK_SIZE);
let stackCosts = new Float64Array(STACK_SIZE);
/** The stack below this belongs to the walks that are under way. */
let stackBase = 0;

export class PackedTree extends PackedPages {
  /** The slots whose rectangles meet an area, in an order that depends on the tree's history. */
  search(area: Aabb2): number[] {
    const count = this.gather(area);
    const slots = new Array<number>(count);
    for (let index = 0; index < count; index++) slots[index] = this.gathered[index];
    return slots;
  }

  /** The same without an array: it returns how many there are, and leaves them in `gathered` until the next search. */
  gather({ minX, minY, maxX, maxY }: Aabb2): number {
    let top = this.#start();
    const counts = this.counts;
    const links = this.links;
    const bounds = this.bounds;
    const pending = stack;
    const found = this.gathered;
    let total = 0;
    for (const base = stackBase; top > base; ) {
      const page = pending[--top];
      const first = page * FAN;
      // A leaf's slots go to the result, and the pages under any other node on the stack.
      const leaf = links[first] >> 31;
      const out = leaf ? found : pending;
      let end = leaf ? total : top;
      // Each child is written, and kept by moving past it: which ones meet cannot be predicted.
      for (let child = first, last = first + counts[page]; child < last; child++) {
        const at = 4 * child;
        out[end] = links[child] ^ leaf;
        end +=
          +(bounds[at] <= maxX) & +(bounds[at + 1] <= maxY) & +(bounds[at + 2] >= minX) & +(bounds[at + 3] >= minY);
      }
      if (leaf) total = end;
      else top = end;
    }
    return total;
  }

  /** Visits slots, the cheapest branch first. `visit` returns the highest cost still of interest, as does the walk. */
  walk(costs: Costs, visit: (slot: number) => number, limit: number): number {
    const base = stackBase;
    let top = this.#start();
    stackCosts[base] = -Infinity;
    try {
      while (top > base) {
        const page = stack[--top];
        if (stackCosts[top] > limit) continue;
        stackBase = top;
        if (page < 0) limit = Math.min(limit, visit(~page));
        else top = this.#pushChildren(page, top, costs, limit);
      }
      return limit;
    } finally {
      stackBase = base;
    }
  }

  /** A rough distance between neighbouring items, from a few leaves. One far-off item does not sway it. */
  spacing(): number {
    const spacings = Array.from({ length: SPACING_SAMPLES }, (_, sample) => {
      let page = this.root;
      while (this.isBranch(page)) {
        page = this.links[page * FAN + (sample % this.counts[page])];
      }
      return this.#spacingIn(page);
    });
    return spacings.sort((a, b) => a - b)[SPACING_SAMPLES >> 1];
  }

  /** The distance between the items of a leaf, were they spread evenly over a square. */
  #spacingIn(page: number): number {
    const count = this.counts[page];
    let side = 0;
    for (let axis = 0; axis < 2; axis++) {
      let [least, most] = [Infinity, -Infinity];
      for (let at = 4 * page * FAN + axis, child = 0; child < count; at += 4, child++) {
        const center = (this.bounds[at] + this.bounds[at + 2]) / 2;
        least = Math.min(least, center);
        most = Math.max(most, center);
      }
      side = Math.max(side, most - least);
    }
    return count > 1 ? side / Math.sqrt(count) : 0;
  }

  /** Puts the children that are within the limit on the stack, the cheapest on top. */
  #pushChildren(page: number, bottom: number, costs: Costs, limit: number): number {
    const pending = stack;
    const pendingCosts = stackCosts;
    const first = page * FAN;
    const kept = costs.sift(this.bounds, first, first + this.counts[page], keptChildren);
    let top = bottom;
    for (let index = 0; index < kept; index++) {
      const cost = costs.of(this.bounds, keptChildren[index]);
      if (cost > limit) continue;
      let place = top++;
      for (; place > bottom && pendingCosts[place - 1] < cost; place--) {
        pending[place] = pending[place - 1];
        pendingCosts[place] = pendingCosts[place - 1];
      }
      pending[place] = this.links[keptChildren[index]];
      pendingCosts[place] = cost;
    }
    return top;
  }

  /** Puts the root on the stack, and returns the stack's top. */
  #start(): number {
    if (stackBase + STACK_SIZE > stack.length) {
      stack = resized(stack, 2 * stack.length);
      stackCosts = resized(stackCosts, stack.length);
    }
    stack[stackBase] = this.root;
    return stackBase + 1;
  }
}
