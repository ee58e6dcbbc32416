// The R-tree of a 3D world. The surface area heuristic decides its shape, as it does that of a mesh's tree.

import type { Aabb } from '../core/aabb.ts';
import { ANY_LAYER } from '../core/aabb-tree.ts';
import { positivePart } from '../core/math/branchless.ts';
import { MAX_CHILDREN } from './packed-nodes.ts';
import { inverseOf, PackedTree, pendingNodes, type SlabTest } from './packed-tree.ts';
import { encloseRange, SahSplitter } from './sah.ts';

/** The most children that a bulk load gives a node, and the fewest that a division aims for. */
const PACKED_CHILDREN = 9;
const FEWEST_CHILDREN = 4;

/** The slab test (Kay and Kajiya, 1986). `cull` finds the fractions, and `of` looks them up. */
class SlabTest3 implements SlabTest {
  readonly #box = new Float64Array(6);
  readonly #inverse = new Float64Array(3);
  readonly #fractions = new Float64Array(MAX_CHILDREN);
  #from = 0;

  set(box: Aabb, shift: Float64Array): this {
    for (let axis = 0; axis < 3; axis++) {
      this.#box[axis] = box[axis];
      this.#box[3 + axis] = box[3 + axis];
      this.#inverse[axis] = inverseOf(shift[axis]);
    }
    return this;
  }

  cull(bounds: Float64Array, from: number, to: number, kept: Int32Array): number {
    const box = this.#box;
    const inverse = this.#inverse;
    let count = 0;
    this.#from = from;
    for (let child = from; child < to; child++) {
      let enter = 0;
      let leave = Infinity;
      for (let axis = 0; axis < 3; axis++) {
        const near = inverse[axis] < 0 ? axis + 3 : axis;
        const far = 2 * axis + 3 - near;
        const first = (bounds[6 * child + near] - box[far]) * inverse[axis];
        const last = (bounds[6 * child + far] - box[near]) * inverse[axis];
        if (first > enter) enter = first;
        if (last < leave) leave = last;
      }
      this.#fractions[child - from] = enter;
      kept[count] = child;
      count += +(enter <= leave);
    }
    return count;
  }

  of(_bounds: Float64Array, child: number): number {
    return this.#fractions[child - this.#from];
  }
}

export class PackedTree3 extends PackedTree {
  constructor() {
    super(3);
  }

  /** As `PackedTree2.collect`, which explains it. Sharing one loop over the axes would slow both. */
  collect(box: Aabb, mask: number, found: Int32Array): number {
    const { counts, links, layers, bounds } = this;
    const anyLayer = +((mask | 0) === ANY_LAYER);
    const minX = box[0];
    const minY = box[1];
    const minZ = box[2];
    const maxX = box[3];
    const maxY = box[4];
    const maxZ = box[5];
    let total = 0;
    pendingNodes[0] = this.root;
    for (let top = 1; top > 0; ) {
      const node = pendingNodes[--top];
      const first = node * MAX_CHILDREN;
      const leaf = links[first] >> 31;
      const out = leaf ? found : pendingNodes;
      let end = leaf ? total : top;
      for (let child = first, last = first + counts[node]; child < last; child++) {
        const at = 6 * child;
        const below = +(bounds[at] <= maxX) & +(bounds[at + 1] <= maxY) & +(bounds[at + 2] <= maxZ);
        const wanted = anyLayer | +((layers[child] & mask) !== 0);
        out[end] = links[child] ^ leaf;
        end += wanted & below & +(bounds[at + 3] >= minX) & +(bounds[at + 4] >= minY) & +(bounds[at + 5] >= minZ);
      }
      if (leaf) total = end;
      else top = end;
    }
    return total;
  }

  protected newSlabTest(): SlabTest {
    return new SlabTest3();
  }

  protected pack(slots: readonly number[], boxes: Float64Array, layers: readonly number[]): number {
    const splitter = new SahSplitter(boxes, slots.length);
    const build = (from: number, to: number, depth: number): number => {
      const node = this.newNode();
      if (to - from <= PACKED_CHILDREN) {
        for (let item = from; item < to; item++) {
          const index = splitter.order[item];
          this.addChild(node, ~slots[index], layers[index], boxes, 6 * item);
        }
        return node;
      }
      // Three rounds of division give up to eight children.
      const addChildren = (start: number, end: number, round: number): void => {
        if (round === 3 || end - start <= PACKED_CHILDREN) this.addNode(node, build(start, end, depth + round));
        else {
          const middle = splitter.split(start, end, depth + round, FEWEST_CHILDREN);
          addChildren(start, middle, round + 1);
          addChildren(middle, end, round + 1);
        }
      };
      addChildren(from, to, 0);
      return node;
    };
    return build(0, slots.length, 0);
  }

  protected divide(boxes: Float64Array): number[][] {
    const splitter = new SahSplitter(boxes.slice(), boxes.length / 6);
    const middle = splitter.split(0, boxes.length / 6, 0, FEWEST_CHILDREN);
    const order = Array.from(splitter.order);
    return [order.slice(0, middle), order.slice(middle)];
  }

  /** The child whose surface area grows least, or else the smallest. Volume would not tell flat children apart. */
  protected enlargeBest(node: number, box: Aabb): number {
    const { bounds } = this;
    let best = 0;
    let leastGrowth = Infinity;
    let leastArea = Infinity;
    for (let at = 6 * node * MAX_CHILDREN, end = at + 6 * this.counts[node]; at < end; at += 6) {
      const x = bounds[at + 3] - bounds[at];
      const y = bounds[at + 4] - bounds[at + 1];
      const z = bounds[at + 5] - bounds[at + 2];
      const grownX = x + positivePart(bounds[at] - box[0]) + positivePart(box[3] - bounds[at + 3]);
      const grownY = y + positivePart(bounds[at + 1] - box[1]) + positivePart(box[4] - bounds[at + 4]);
      const grownZ = z + positivePart(bounds[at + 2] - box[2]) + positivePart(box[5] - bounds[at + 5]);
      const area = x * y + y * z + z * x;
      const growth = grownX * grownY + grownY * grownZ + grownZ * grownX - area;
      if (growth > leastGrowth || (growth === leastGrowth && area >= leastArea)) continue;
      best = at;
      leastGrowth = growth;
      leastArea = area;
    }
    for (let axis = 0; axis < 3; axis++) {
      bounds[best + axis] = Math.min(bounds[best + axis], box[axis]);
      bounds[best + 3 + axis] = Math.max(bounds[best + 3 + axis], box[3 + axis]);
    }
    return (best / 6) | 0;
  }

  protected enclose(node: number, out: Aabb): void {
    encloseRange(this.bounds, node * MAX_CHILDREN, node * MAX_CHILDREN + this.counts[node], out);
  }
}
