// A uniform grid of agents that wraps round at its sides, filled by a counting sort (Ericson, "Real-Time Collision
// Detection", section 7.1). Its size depends on the number of agents, not on how far apart they are.
import { lengthOf } from '../../core/math/vec.ts';
import type { Crowd } from './crowd.ts';

export class NeighborGrid {
  /** The latest search's agents. */
  readonly found: Int32Array;
  readonly maxRadius: number;
  /** The agents, cell by cell. */
  readonly order: Int32Array;
  readonly #x: Float64Array;
  readonly #y: Float64Array;
  readonly #radius: Float64Array;
  readonly #distances: number[] = [];
  readonly #starts: Int32Array;
  readonly #side: number;
  /** Cells in a unit of length. */
  readonly #scale: number;

  constructor({ size, x, y, radius }: Crowd) {
    let [sum, maxRadius, side] = [0, 0, 1];
    for (let agent = 0; agent < size; agent++) {
      sum += radius[agent];
      if (radius[agent] > maxRadius) maxRadius = radius[agent];
    }
    while (side * side < 2 * size) side *= 2;
    const scale = sum > 0 ? size / (2.5 * sum) : 1;
    const starts = new Int32Array(side * side + 1);
    const cells = new Int32Array(size);
    for (let agent = 0; agent < size; agent++) {
      cells[agent] = (Math.floor(y[agent] * scale) & (side - 1)) * side + (Math.floor(x[agent] * scale) & (side - 1));
      starts[cells[agent]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    this.order = new Int32Array(size);
    for (let agent = size - 1; agent >= 0; agent--) this.order[--starts[cells[agent]]] = agent;
    this.found = cells;
    this.maxRadius = maxRadius;
    this.#x = x;
    this.#y = y;
    this.#radius = radius;
    this.#starts = starts;
    this.#side = side;
    this.#scale = scale;
  }

  /** As `search`, but only the `most` whose outlines are nearest. */
  nearest(agent: number, reach: number, most: number): number {
    const count = this.search(agent, reach);
    if (count <= most) return count;
    const [x, y, radius] = [this.#x, this.#y, this.#radius];
    const distances = this.#distances;
    const { found } = this;
    // An insertion sort that drops what falls beyond the end.
    for (let at = 0; at < count; at++) {
      const other = found[at];
      const distance = lengthOf(x[other] - x[agent], y[other] - y[agent]) - radius[other];
      let rank = Math.min(at, most);
      for (; rank > 0 && distances[rank - 1] > distance; rank--) {
        distances[rank] = distances[rank - 1];
        found[rank] = found[rank - 1];
      }
      distances[rank] = distance;
      found[rank] = other;
    }
    return most;
  }

  /** Lists in `found` the others whose centres are within `reach` of an agent's, and returns how many there are. */
  search(agent: number, reach: number): number {
    const { found, order } = this;
    const xs = this.#x;
    const ys = this.#y;
    const starts = this.#starts;
    const side = this.#side;
    const scale = this.#scale;
    const x = xs[agent];
    const y = ys[agent];
    const left = Math.floor((x - reach) * scale);
    const bottom = Math.floor((y - reach) * scale);
    const columns = Math.min(side, Math.floor((x + reach) * scale) - left + 1) | 0;
    const rows = Math.min(side, Math.floor((y + reach) * scale) - bottom + 1) | 0;
    const column = left & (side - 1);
    let count = 0;
    for (let row = 0; row < rows; row++) {
      const first = (((bottom | 0) + row) & (side - 1)) * side;
      // A row's cells are one run of agents, or two if it wraps.
      for (let from = column, to = column + columns; to > 0; from = 0, to -= side) {
        const end = starts[first + Math.min(to, side)];
        for (let at = starts[first + from]; at < end; at++) {
          const other = order[at];
          const toX = xs[other] - x;
          const toY = ys[other] - y;
          found[count] = other;
          count += +(toX * toX + toY * toY <= reach * reach) & +(other !== agent);
        }
      }
    }
    return count;
  }
}
