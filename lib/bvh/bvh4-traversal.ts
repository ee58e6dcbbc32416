// Depth-first traversals of a Bvh4, the most promising child first. They are iterators, so that the loop which tests
// the items keeps its state in local variables, and lowers `limit` as it finds better ones.
import type { Aabb } from '../core/aabb.ts';
import { ANY_DOUBLE } from '../core/hidden-classes.ts';
import { positivePart } from '../core/math/branchless.ts';
import { SAFETY } from '../core/math/tolerance.ts';
import { lengthOf } from '../core/math/vec.ts';
import { type Bvh4, NO_CHILD } from './bvh4.ts';
import { inverseOf } from './packed-tree.ts';
import { MAX_SAH_DEPTH } from './sah.ts';

/** Each level leaves at most three children waiting. */
const STACK_SIZE = 3 * (MAX_SAH_DEPTH + 32);

const NO_SHIFT = new Float64Array(3);

/** The end of a traversal. */
export const DONE = -1;

abstract class Traversal {
  /** Items that cost more than this may be left out. It may be lowered on the way. */
  limit = ANY_DOUBLE;
  protected bvh!: Bvh4;
  protected readonly links = new Int32Array(STACK_SIZE);
  protected readonly costs = new Float64Array(STACK_SIZE);
  protected top = 0;
  protected readonly box = new Float64Array(6);
  /** What remains of the current leaf. */
  #place = 0;
  #end = 0;

  /** Pushes the children of a node that are within the limit. */
  protected abstract pushChildren(node: number): void;

  /** The next item, or DONE. */
  next(): number {
    while (this.#place === this.#end) {
      if (this.top === 0) return DONE;
      const link = this.links[--this.top];
      if (this.costs[this.top] > this.limit) continue;
      if (link >= 0) this.pushChildren(link);
      else {
        this.#place = ~link >> 2;
        this.#end = this.#place + (~link & 3) + 1;
      }
    }
    return this.bvh.itemAt(this.#place++);
  }

  /** Takes the query's AABB in the form of a child's, widened by what rounding can have taken off those. */
  protected setBox(bvh: Bvh4, box: Aabb): void {
    const { center, padding } = bvh;
    for (let axis = 0; axis < 3; axis++) {
      const middle = (box[axis] + box[3 + axis]) * 0.5;
      const half = box[3 + axis] - middle;
      this.box[axis] = middle - center[axis];
      this.box[3 + axis] = half + padding + SAFETY * (Math.abs(middle) + half);
    }
  }

  protected begin(bvh: Bvh4, root: number, limit: number): this {
    this.bvh = bvh;
    this.limit = limit;
    this.links[0] = root;
    this.costs[0] = -Infinity;
    this.top = 1;
    this.#place = this.#end = 0;
    return this;
  }

  /** Keeps the children from `bottom` up sorted, with the cheapest on top. */
  protected push(link: number, cost: number, bottom: number): void {
    const { links, costs } = this;
    let place = this.top++;
    for (; place > bottom && costs[place - 1] < cost; place--) {
      links[place] = links[place - 1];
      costs[place] = costs[place - 1];
    }
    links[place] = link;
    costs[place] = cost;
  }
}

/**
 * The items that a moving AABB may meet. The cost is the fraction of the shift. It is the slab test, with each slab's
 * interval of fractions as a middle and a half-length: intervals that overlap in pairs have a fraction in common.
 */
export class CastTraversal extends Traversal {
  #inverseX = ANY_DOUBLE;
  #inverseY = ANY_DOUBLE;
  #inverseZ = ANY_DOUBLE;

  start(bvh: Bvh4, box: Aabb, shift: Float64Array): this {
    this.setBox(bvh, box);
    this.#inverseX = inverseOf(shift[0]);
    this.#inverseY = inverseOf(shift[1]);
    this.#inverseZ = inverseOf(shift[2]);
    return this.begin(bvh, bvh.rootFor(box, shift, 0), 1);
  }

  protected pushChildren(node: number): void {
    const { bvh, box, top } = this;
    const first = bvh.open(node);
    const { bounds } = bvh;
    const inverseX = this.#inverseX;
    const inverseY = this.#inverseY;
    const inverseZ = this.#inverseZ;
    const half = this.limit / 2;
    for (let child = first; child < first + 4; child++) {
      const at = 6 * child;
      const x = (bounds[at] - box[0]) * inverseX;
      const y = (bounds[at + 1] - box[1]) * inverseY;
      const z = (bounds[at + 2] - box[2]) * inverseZ;
      const halfX = (bounds[at + 3] + box[3]) * Math.abs(inverseX);
      const halfY = (bounds[at + 4] + box[4]) * Math.abs(inverseY);
      const halfZ = (bounds[at + 5] + box[5]) * Math.abs(inverseZ);
      // One branch for all the comparisons, since each alone would be mispredicted.
      const inRange =
        +(Math.abs(x - half) <= halfX + half) &
        +(Math.abs(y - half) <= halfY + half) &
        +(Math.abs(z - half) <= halfZ + half);
      const together =
        +(Math.abs(x - y) <= halfX + halfY) & +(Math.abs(y - z) <= halfY + halfZ) & +(Math.abs(z - x) <= halfZ + halfX);
      if (inRange & together) this.push(bvh.links[child], Math.max(x - halfX, y - halfY, z - halfZ), top);
    }
  }
}

/** The items round an AABB. The cost is the distance from it. */
export class NearestTraversal extends Traversal {
  start(bvh: Bvh4, box: Aabb, limit: number): this {
    this.setBox(bvh, box);
    return this.begin(bvh, bvh.rootFor(box, NO_SHIFT, limit), limit);
  }

  protected pushChildren(node: number): void {
    const { bvh, box, top } = this;
    const first = bvh.open(node);
    const { bounds, links } = bvh;
    for (let child = first; child < first + 4 && links[child] !== NO_CHILD; child++) {
      const at = 6 * child;
      const x = positivePart(Math.abs(bounds[at] - box[0]) - bounds[at + 3] - box[3]);
      const y = positivePart(Math.abs(bounds[at + 1] - box[1]) - bounds[at + 4] - box[4]);
      const z = positivePart(Math.abs(bounds[at + 2] - box[2]) - bounds[at + 5] - box[5]);
      const distance = Math.sqrt(x * x + y * y + z * z);
      if (distance <= this.limit) this.push(links[child], distance, top);
    }
  }
}

/** The items near any region, given the distance to it from a point. The cost is that of a child's bounding sphere. */
export class RegionTraversal extends Traversal {
  #distanceFrom!: (x: number, y: number, z: number) => number;

  start(bvh: Bvh4, distanceFrom: (x: number, y: number, z: number) => number, limit: number): this {
    this.#distanceFrom = distanceFrom;
    return this.begin(bvh, bvh.rootFor(bvh.aabb, NO_SHIFT, 0), limit);
  }

  protected pushChildren(node: number): void {
    const { bvh, top } = this;
    const first = bvh.open(node);
    const { bounds, links, center } = bvh;
    for (let child = first; child < first + 4 && links[child] !== NO_CHILD; child++) {
      const at = 6 * child;
      const radius = lengthOf(bounds[at + 3], lengthOf(bounds[at + 4], bounds[at + 5])) + 2 * bvh.padding;
      const cost =
        this.#distanceFrom(center[0] + bounds[at], center[1] + bounds[at + 1], center[2] + bounds[at + 2]) - radius;
      if (cost <= this.limit) this.push(links[child], cost, top);
    }
  }
}
