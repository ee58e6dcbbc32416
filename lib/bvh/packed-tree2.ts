// The R-tree of a 2D world. rbush decides its shape: it packs a bulk load, and divides each node that overflows.

import type { Aabb, Aabb2 } from '../core/aabb.ts';
import { ANY_LAYER } from '../core/aabb-tree.ts';
import { ANY_DOUBLE } from '../core/hidden-classes.ts';
import { positivePart } from '../core/math/branchless.ts';
import { MAX_CHILDREN } from './packed-nodes.ts';
import { inverseOf, PackedTree, pendingNodes, type SlabTest } from './packed-tree.ts';
import { foldPacked, splitInTwo } from './rbush-nodes.ts';

/** The slab test (Kay and Kajiya, 1986), with no branch to mispredict. */
class SlabTest2 implements SlabTest {
  // On each axis: which bound of another AABB the mover comes to first, and the mover's leading and trailing sides.
  #nearX = 0;
  #nearY = 1;
  #frontX = ANY_DOUBLE;
  #frontY = ANY_DOUBLE;
  #rearX = ANY_DOUBLE;
  #rearY = ANY_DOUBLE;
  #inverseX = ANY_DOUBLE;
  #inverseY = ANY_DOUBLE;

  set(box: Aabb, shift: Float64Array): this {
    this.#nearX = shift[0] < 0 ? 2 : 0;
    this.#nearY = shift[1] < 0 ? 3 : 1;
    this.#frontX = box[this.#nearX ^ 2];
    this.#frontY = box[this.#nearY ^ 2];
    this.#rearX = box[this.#nearX];
    this.#rearY = box[this.#nearY];
    this.#inverseX = inverseOf(shift[0]);
    this.#inverseY = inverseOf(shift[1]);
    return this;
  }

  cull(bounds: Float64Array, from: number, to: number, kept: Int32Array): number {
    const nearX = this.#nearX;
    const nearY = this.#nearY;
    const frontX = this.#frontX;
    const frontY = this.#frontY;
    const rearX = this.#rearX;
    const rearY = this.#rearY;
    const inverseX = this.#inverseX;
    const inverseY = this.#inverseY;
    let count = 0;
    for (let child = from; child < to; child++) {
      const at = child << 2;
      const enterX = (bounds[at | nearX] - frontX) * inverseX;
      const enterY = (bounds[at | nearY] - frontY) * inverseY;
      const leaveX = (bounds[at | (nearX ^ 2)] - rearX) * inverseX;
      const leaveY = (bounds[at | (nearY ^ 2)] - rearY) * inverseY;
      kept[count] = child;
      count += +(enterX <= leaveY) & +(enterY <= leaveX) & +(leaveX >= 0) & +(leaveY >= 0);
    }
    return count;
  }

  of(bounds: Float64Array, child: number): number {
    const enterX = (bounds[4 * child + this.#nearX] - this.#frontX) * this.#inverseX;
    const enterY = (bounds[4 * child + this.#nearY] - this.#frontY) * this.#inverseY;
    return Math.max(enterX, enterY);
  }
}

function rbushItems(boxes: Float64Array, count: number): (Aabb2 & { index: number })[] {
  const items = [];
  for (let index = 0, at = 0; index < count; index++, at += 4) {
    items.push({ minX: boxes[at], minY: boxes[at + 1], maxX: boxes[at + 2], maxY: boxes[at + 3], index });
  }
  return items;
}

export class PackedTree2 extends PackedTree {
  constructor() {
    super(2);
  }

  collect(box: Aabb, mask: number, found: Int32Array): number {
    const { counts, links, layers, bounds } = this;
    const anyLayer = (mask | 0) === ANY_LAYER;
    const minX = box[0];
    const minY = box[1];
    const maxX = box[2];
    const maxY = box[3];
    const pending = pendingNodes;
    let total = 0;
    pending[0] = this.root;
    for (let top = 1; top > 0; ) {
      const node = pending[--top];
      const first = node * MAX_CHILDREN;
      // All bits are set for a leaf, whose slots go to the result. The children of any other node go on the stack.
      const leaf = links[first] >> 31;
      const out = leaf ? found : pending;
      let end = leaf ? total : top;
      // Each child is written, and kept by moving past it, because a branch on overlap would be mispredicted.
      for (let child = first, last = first + counts[node]; child < last; child++) {
        if (!anyLayer && (layers[child] & mask) === 0) continue;
        const at = child << 2;
        out[end] = links[child] ^ leaf;
        end +=
          +(bounds[at] <= maxX) & +(bounds[at | 1] <= maxY) & +(bounds[at | 2] >= minX) & +(bounds[at | 3] >= minY);
      }
      if (leaf) total = end;
      else top = end;
    }
    return total;
  }

  protected newSlabTest(): SlabTest {
    return new SlabTest2();
  }

  protected pack(slots: readonly number[], boxes: Float64Array, layers: readonly number[]): number {
    return foldPacked(
      rbushItems(boxes, slots.length),
      (items) => {
        const node = this.newNode();
        for (const { index } of items) this.addChild(node, ~slots[index], layers[index], boxes, 4 * index);
        return node;
      },
      (children) => {
        const node = this.newNode();
        for (const child of children) this.addNode(node, child);
        return node;
      },
    );
  }

  protected divide(boxes: Float64Array): number[][] {
    return splitInTwo(rbushItems(boxes, boxes.length / 4)).map((group) => group.map(({ index }) => index));
  }

  /** The child whose area grows least, or else the smallest. */
  protected enlargeBest(node: number, box: Aabb): number {
    const { bounds } = this;
    const minX = box[0];
    const minY = box[1];
    const maxX = box[2];
    const maxY = box[3];
    let best = 0;
    let leastGrowth = Infinity;
    let leastArea = Infinity;
    for (let at = 4 * node * MAX_CHILDREN, end = at + 4 * this.counts[node]; at < end; at += 4) {
      const width = bounds[at + 2] - bounds[at];
      const height = bounds[at + 3] - bounds[at + 1];
      const wider = positivePart(bounds[at] - minX) + positivePart(maxX - bounds[at + 2]);
      const higher = positivePart(bounds[at + 1] - minY) + positivePart(maxY - bounds[at + 3]);
      const growth = wider * height + higher * (width + wider);
      if (growth > leastGrowth || (growth === leastGrowth && width * height >= leastArea)) continue;
      best = at;
      leastGrowth = growth;
      leastArea = width * height;
    }
    bounds[best] = Math.min(bounds[best], minX);
    bounds[best + 1] = Math.min(bounds[best + 1], minY);
    bounds[best + 2] = Math.max(bounds[best + 2], maxX);
    bounds[best + 3] = Math.max(bounds[best + 3], maxY);
    return best >> 2;
  }

  protected enclose(node: number, out: Aabb): void {
    const { bounds } = this;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let at = 4 * node * MAX_CHILDREN, end = at + 4 * this.counts[node]; at < end; at += 4) {
      if (bounds[at] < minX) minX = bounds[at];
      if (bounds[at + 1] < minY) minY = bounds[at + 1];
      if (bounds[at + 2] > maxX) maxX = bounds[at + 2];
      if (bounds[at + 3] > maxY) maxY = bounds[at + 3];
    }
    out[0] = minX;
    out[1] = minY;
    out[2] = maxX;
    out[3] = maxY;
  }
}
