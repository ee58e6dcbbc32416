// A* over single cells (Hart, Nilsson and Raphael, 1968), for hexes and for ground of uneven cost.
import FlatQueue from 'flatqueue';
import { Lattice, type Step } from '../../geometry2/grid/lattice.ts';
import type { PersistentArray } from '../flow/persistent-array.ts';
import type { BitSet } from './bit-set.ts';

/** The heuristic is raised by this factor, so that of equally good cells the one nearest the goal is taken first. */
const TIE_BREAK = 1 + 1e-6;

/** A cell's state holds the index of the step that led to it, and these flags. */
const STEP_BITS = 7;
const REACHED = 8;
const CLOSED = 16;

/** Searches one map. Its arrays are made at the first search, and used again by the next. */
export class GridSearch {
  readonly #lattice: Lattice;
  readonly #blocked: BitSet;
  readonly #steps: readonly Step[];
  readonly #open = new FlatQueue<number>();
  #distances = new Float64Array(0);
  #states = new Uint8Array(0);

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#lattice = lattice;
    this.#blocked = blocked;
    // A path runs at any angle, even where the field's own steps do not.
    this.#steps = new Lattice({ ...lattice.grid, diagonals: true }).steps;
  }

  /** The cells at which a cheapest path starts, turns and ends. The two cells must be connected. */
  search(start: number, goal: number, costs: PersistentArray, minCost: number): number[] {
    const lattice = this.#lattice;
    if (this.#states.length === 0) {
      this.#distances = new Float64Array(lattice.size);
      this.#states = new Uint8Array(lattice.size);
    }
    const [blocked, steps, open] = [this.#blocked, this.#steps, this.#open];
    const [distances, states] = [this.#distances, this.#states];
    const target = lattice.centerOf(goal);
    let [lowest, highest] = [start, start];
    open.clear();
    distances[start] = 0;
    for (let cell = start; cell !== goal; cell = open.pop() as number) {
      if (states[cell] >= CLOSED) continue;
      states[cell] |= CLOSED;
      lowest = Math.min(lowest, cell);
      highest = Math.max(highest, cell);
      const { x, y } = lattice.centerOf(cell);
      const cost = costs.at(cell);
      for (let index = 0; index < steps.length; index++) {
        const { offset, length, direction, left, right } = steps[index];
        const next = cell + offset;
        if (states[next] >= CLOSED || blocked.has(next)) continue;
        if (left !== 0 && (blocked.has(cell + left) || blocked.has(cell + right))) continue;
        const distance = distances[cell] + (length * (cost + costs.at(next))) / 2;
        if (states[next] !== 0 && distance >= distances[next]) continue;
        distances[next] = distance;
        states[next] = REACHED | index;
        const remaining = this.#stepsAcross(x + direction.x * length - target.x, y + direction.y * length - target.y);
        open.push(next, distance + remaining * minCost * TIE_BREAK);
      }
    }
    const cells = this.#traceBack(start, goal);
    states.fill(0, Math.max(0, lowest - lattice.stride - 1), highest + lattice.stride + 2);
    return cells;
  }

  /** The length of the shortest sequence of steps between two centres on open ground: the octile or hex distance. */
  #stepsAcross(dx: number, dy: number): number {
    const { hex, pitch } = this.#lattice;
    const along = Math.abs(dx);
    const across = Math.abs(dy) / pitch;
    if (hex) return Math.max(across, along + across / 2);
    return Math.max(along, across) + (Math.SQRT2 - 1) * Math.min(along, across);
  }

  #traceBack(start: number, goal: number): number[] {
    const cells: number[] = [];
    for (let cell = goal, after = 0; cell !== start; ) {
      const { offset } = this.#steps[this.#states[cell] & STEP_BITS];
      if (offset !== after) cells.push(cell);
      cell -= offset;
      after = offset;
    }
    cells.push(start);
    return cells.reverse();
  }
}
