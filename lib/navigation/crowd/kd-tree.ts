// A k-d tree (Bentley, "Multidimensional Binary Search Trees"), split at the midpoint as in RVO2. It is rebuilt each
// step: every agent moves, and this is far cheaper to build than an R-tree.
import type { Aabb2 } from '../../core/aabb.ts';
import type { Crowd } from './crowd.ts';

const LEAF_SIZE = 20;

/** Some agents, and the bounds of their centres. */
export interface KdNode extends Aabb2 {
  /** Their places in the tree's order. */
  readonly start: number;
  readonly end: number;
  maxRadius: number;
  low: KdNode | undefined;
  high: KdNode | undefined;
}

export class KdTree {
  /** All agents, those of a node in a row. */
  readonly order: Int32Array;
  readonly leaves: KdNode[] = [];
  readonly root: KdNode;
  readonly #crowd: Crowd;

  constructor(crowd: Crowd) {
    this.#crowd = crowd;
    this.order = new Int32Array(crowd.size);
    for (let agent = 0; agent < crowd.size; agent++) this.order[agent] = agent;
    this.root = this.#build(0, crowd.size);
  }

  #build(start: number, end: number): KdNode {
    const { order } = this;
    const { x: xs, y: ys, radius } = this.#crowd;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let place = start; place < end; place++) {
      const agent = order[place];
      const x = xs[agent];
      const y = ys[agent];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    const node: KdNode = { start, end, minX, minY, maxX, maxY, maxRadius: 0, low: undefined, high: undefined };
    if (end - start <= LEAF_SIZE) {
      for (let place = start; place < end; place++) node.maxRadius = Math.max(node.maxRadius, radius[order[place]]);
      this.leaves.push(node);
      return node;
    }
    const wide = maxX - minX > maxY - minY;
    const middle = this.#partition(start, end, wide ? xs : ys, wide ? (minX + maxX) / 2 : (minY + maxY) / 2);
    node.low = this.#build(start, middle);
    node.high = this.#build(middle, end);
    node.maxRadius = Math.max(node.low.maxRadius, node.high.maxRadius);
    return node;
  }

  /** Moves the agents below `split` to the front, and returns where the rest start. Coincident ones are halved. */
  #partition(start: number, end: number, coordinates: Float64Array, split: number): number {
    const { order } = this;
    let middle = start;
    for (let place = start; place < end; place++) {
      const agent = order[place];
      order[place] = order[middle];
      order[middle] = agent;
      middle += +(coordinates[agent] < split);
    }
    return middle > start ? middle : (start + end) >> 1;
  }
}
