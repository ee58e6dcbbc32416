// A k-d tree that lives for one step. Every agent moves and every agent searches, so it is built for just that: a
// fraction of an R-tree's cost to build, and no allocation in a search.
import type { Crowd } from './crowd.ts';

const LEAF_SIZE = 12;

interface Node {
  /** Its agents' places in the tree's order. */
  readonly start: number;
  readonly end: number;
  /** The bounds of their centres. */
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxRadius: number;
  low: Node | undefined;
  high: Node | undefined;
}

function squaredDistanceTo(node: Node, x: number, y: number): number {
  // Twice the distance outside each interval, without the branches of Math.max.
  const left = node.minX - x;
  const right = x - node.maxX;
  const below = node.minY - y;
  const above = y - node.maxY;
  const outX = left + Math.abs(left) + (right + Math.abs(right));
  const outY = below + Math.abs(below) + (above + Math.abs(above));
  return (outX * outX + outY * outY) / 4;
}

/** Finds the agents whose outlines are nearest to an agent's centre, so that small ones never hide a large one. */
export class Neighbors {
  /** All agents, those close together in a row. */
  readonly order: Int32Array;
  /** The latest search's agents, nearest first. */
  readonly found: Int32Array;
  readonly maxRadius: number;
  readonly #distances: Float64Array;
  readonly #crowd: Crowd;
  readonly #root: Node;
  readonly #pending: Node[] = [];

  constructor(crowd: Crowd, maxNeighbors: number) {
    this.#crowd = crowd;
    this.order = new Int32Array(crowd.size);
    for (let agent = 0; agent < crowd.size; agent++) this.order[agent] = agent;
    this.found = new Int32Array(Math.min(maxNeighbors, crowd.size));
    this.#distances = new Float64Array(this.found.length);
    this.#root = this.#build(0, crowd.size);
    this.maxRadius = this.#root.maxRadius;
  }

  /** Fills `found` with others whose outlines are within `reach` and centres within `range`. Returns how many. */
  search(agent: number, reach: number, range: number): number {
    const { order, found } = this;
    const { x: xs, y: ys, radius } = this.#crowd;
    const distances = this.#distances;
    const pending = this.#pending;
    const x = xs[agent];
    const y = ys[agent];
    const rangeSquared = range * range;
    let limit = Math.min(reach, range);
    let count = 0;
    let waiting = found.length > 0 ? 1 : 0;
    pending[0] = this.#root;
    while (waiting > 0) {
      let node = pending[--waiting];
      const within = limit + node.maxRadius;
      if (within <= 0 || squaredDistanceTo(node, x, y) >= within * within) continue;
      while (node.low !== undefined) {
        const low = node.low;
        const high = node.high as Node;
        // The halves are apart on one axis, where this compares the point with the gap between them.
        const lowFirst = low.maxX < high.minX ? x < high.minX : y < high.minY;
        pending[waiting++] = lowFirst ? high : low;
        node = lowFirst ? low : high;
      }
      for (let place = node.start; place < node.end; place++) {
        const other = order[place];
        const squared = (xs[other] - x) * (xs[other] - x) + (ys[other] - y) * (ys[other] - y);
        const distance = Math.sqrt(squared) - radius[other];
        if (distance >= limit || squared > rangeSquared || other === agent) continue;
        let rank = count < found.length ? count++ : count - 1;
        for (; rank > 0 && distances[rank - 1] > distance; rank--) {
          distances[rank] = distances[rank - 1];
          found[rank] = found[rank - 1];
        }
        distances[rank] = distance;
        found[rank] = other;
        if (count === found.length) limit = distances[count - 1];
      }
    }
    return count;
  }

  #build(start: number, end: number): Node {
    const { x, y, radius } = this.#crowd;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    let maxRadius = 0;
    for (let place = start; place < end; place++) {
      const agent = this.order[place];
      if (x[agent] < minX) minX = x[agent];
      if (x[agent] > maxX) maxX = x[agent];
      if (y[agent] < minY) minY = y[agent];
      if (y[agent] > maxY) maxY = y[agent];
      if (radius[agent] > maxRadius) maxRadius = radius[agent];
    }
    const node: Node = { start, end, minX, minY, maxX, maxY, maxRadius, low: undefined, high: undefined };
    if (end - start <= LEAF_SIZE) return node;
    const wide = maxX - minX > maxY - minY;
    const middle = this.#partition(start, end, wide ? x : y, wide ? (minX + maxX) / 2 : (minY + maxY) / 2);
    node.low = this.#build(start, middle);
    node.high = this.#build(middle, end);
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
      middle += Number(coordinates[agent] < split);
    }
    return middle > start ? middle : (start + end) >> 1;
  }
}
