// Depth-first traversals of a Bvh4, the most promising child first. They are iterators, so that the loop which tests
// the items keeps its state in local variables, and lowers `limit` as it finds better ones.
import type { Aabb } from '../core/aabb.ts';
import { ANY_DOUBLE } from '../core/hidden-classes.ts';
import { positivePart } from '../core/math/branchless.ts';
import { type Bvh4, NO_CHILD } from './bvh4.ts';
import { inverseOf } from './packed-tree.ts';
import { MAX_SAH_DEPTH } from './sah.ts';

/** Each level leaves at most three children waiting. */
const STACK_SIZE = 3 * (MAX_SAH_DEPTH + 32);

/** The end of a traversal. */
export const DONE = -1;

abstract class Traversal {
  /** Items that cost more than this may be left out. It may be lowered on the way. */
  limit = ANY_DOUBLE;
  protected bvh!: Bvh4;
  protected readonly links = new Int32Array(STACK_SIZE);
  protected readonly costs = new Float64Array(STACK_SIZE);
  protected top = 0;
  /** Holds all that the query can reach. */
  protected readonly extent = new Float64Array(6);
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

  protected begin(bvh: Bvh4, limit: number): this {
    this.bvh = bvh;
    this.limit = limit;
    this.links[0] = bvh.rootFor(this.extent);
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

/** The items that a moving AABB may meet, by the slab test. The cost is the fraction of the shift. */
export class CastTraversal extends Traversal {
  /** By axis: the mover's leading side, its trailing side, and the reciprocal of its shift. */
  readonly #slabs = new Float64Array(9);
  /** By axis: which bound of another AABB it comes to first. */
  readonly #near = new Int32Array(3);

  start(bvh: Bvh4, box: Aabb, shift: Float64Array): this {
    for (let axis = 0; axis < 3; axis++) {
      const least = box[axis] - bvh.center[axis] - bvh.padding;
      const most = box[3 + axis] - bvh.center[axis] + bvh.padding;
      const backward = shift[axis] < 0;
      this.extent[axis] = backward ? box[axis] + shift[axis] : box[axis];
      this.extent[3 + axis] = backward ? box[3 + axis] : box[3 + axis] + shift[axis];
      this.#near[axis] = backward ? 3 + axis : axis;
      this.#slabs[axis] = backward ? least : most;
      this.#slabs[3 + axis] = backward ? most : least;
      this.#slabs[6 + axis] = inverseOf(shift[axis]);
    }
    return this.begin(bvh, 1);
  }

  protected pushChildren(node: number): void {
    const { bvh, limit, top } = this;
    const first = bvh.open(node);
    const { bounds, links } = bvh;
    const slabs = this.#slabs;
    const frontX = slabs[0];
    const frontY = slabs[1];
    const frontZ = slabs[2];
    const rearX = slabs[3];
    const rearY = slabs[4];
    const rearZ = slabs[5];
    const inverseX = slabs[6];
    const inverseY = slabs[7];
    const inverseZ = slabs[8];
    const nearX = this.#near[0];
    const nearY = this.#near[1];
    const nearZ = this.#near[2];
    for (let child = first; child < first + 4; child++) {
      const at = 6 * child;
      const enterX = (bounds[at + nearX] - frontX) * inverseX;
      const enterY = (bounds[at + nearY] - frontY) * inverseY;
      const enterZ = (bounds[at + nearZ] - frontZ) * inverseZ;
      const leaveX = (bounds[at + 3 - nearX] - rearX) * inverseX;
      const leaveY = (bounds[at + 5 - nearY] - rearY) * inverseY;
      const leaveZ = (bounds[at + 7 - nearZ] - rearZ) * inverseZ;
      // One branch for all the comparisons, since each alone would be mispredicted.
      const onX = +(enterX <= leaveY) & +(enterX <= leaveZ) & +(enterX <= limit) & +(leaveX >= 0);
      const onY = +(enterY <= leaveX) & +(enterY <= leaveZ) & +(enterY <= limit) & +(leaveY >= 0);
      const onZ = +(enterZ <= leaveX) & +(enterZ <= leaveY) & +(enterZ <= limit) & +(leaveZ >= 0);
      if (onX & onY & onZ) this.push(links[child], Math.max(enterX, enterY, enterZ), top);
    }
  }
}

/** The items round an AABB. The cost is the distance from it. */
export class NearestTraversal extends Traversal {
  readonly #box = new Float64Array(6);

  start(bvh: Bvh4, box: Aabb, limit: number): this {
    for (let axis = 0; axis < 3; axis++) {
      this.extent[axis] = box[axis] - limit;
      this.extent[3 + axis] = box[3 + axis] + limit;
      this.#box[axis] = box[axis] - bvh.center[axis] - bvh.padding;
      this.#box[3 + axis] = box[3 + axis] - bvh.center[axis] + bvh.padding;
    }
    return this.begin(bvh, limit);
  }

  protected pushChildren(node: number): void {
    const { bvh, top } = this;
    const first = bvh.open(node);
    const { bounds, links } = bvh;
    const box = this.#box;
    for (let child = first; child < first + 4 && links[child] !== NO_CHILD; child++) {
      const at = 6 * child;
      const x = positivePart(bounds[at] - box[3]) + positivePart(box[0] - bounds[at + 3]);
      const y = positivePart(bounds[at + 1] - box[4]) + positivePart(box[1] - bounds[at + 4]);
      const z = positivePart(bounds[at + 2] - box[5]) + positivePart(box[2] - bounds[at + 5]);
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
    this.extent.set(bvh.aabb);
    return this.begin(bvh, limit);
  }

  protected pushChildren(node: number): void {
    const { bvh, top } = this;
    const first = bvh.open(node);
    const { bounds, links, center } = bvh;
    for (let child = first; child < first + 4 && links[child] !== NO_CHILD; child++) {
      const at = 6 * child;
      const x = (bounds[at + 3] - bounds[at]) / 2;
      const y = (bounds[at + 4] - bounds[at + 1]) / 2;
      const z = (bounds[at + 5] - bounds[at + 2]) / 2;
      const radius = Math.sqrt(x * x + y * y + z * z) + 2 * bvh.padding;
      const cost =
        this.#distanceFrom(center[0] + bounds[at] + x, center[1] + bounds[at + 1] + y, center[2] + bounds[at + 2] + z) -
        radius;
      if (cost <= this.limit) this.push(links[child], cost, top);
    }
  }
}
