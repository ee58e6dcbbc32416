// The cost of the way to a goal at any angle, by fast marching with the triangle update of Tsitsiklis, "Efficient
// Algorithms for Globally Optimal Trajectories". It runs outward from the goals, is drawn toward the agents by a
// heuristic (Yershov and LaValle, "Simplicial Dijkstra and A* Algorithms"), and goes only as far as it is asked
// (Silver, "Cooperative Pathfinding"). Where it pauses makes no difference to any answer, so its progress need not be
// saved.
import FlatQueue from 'flatqueue';
import type { Aabb2 } from '../../../core/aabb.ts';
import { ANY_DOUBLE } from '../../../core/hidden-classes.ts';
import { PARTS } from './compass.ts';
import { congestionCost } from './congestion.ts';
import { type Graph, TIGHT } from './graph.ts';

/** Where a search starts. */
export interface Seeds {
  readonly cells: readonly number[];
  readonly costs: readonly number[];
  /** Whether some only stand in for a goal that an agent cannot enter. */
  readonly indirect: boolean;
}

export interface Guidance {
  /** The agents' bounds, in the lattice's coordinates. */
  readonly toward: Aabb2;
  /** The heuristic's weight. Up to 0.7 it changes no cost: both ends of a triangle are still settled before its tip. */
  readonly weight: number;
  readonly congestion?: Int32Array;
  /** If given, the only cells that may be used. */
  readonly corridor?: readonly number[];
}

// The state of a cell.
const QUEUED = 1;
const SETTLED = 2;
const SEED = 4;
const IN_CORRIDOR = 8;

/** A queued cell that improves by less than this part of a step keeps its place in the queue. */
const REQUEUE = 0.25;

/** One search at a time. Its arrays are used again by the next. */
export class Search {
  /** In cell sizes. */
  readonly costs: Float64Array;
  /** Of the compass. */
  readonly headings: Uint8Array;
  graph!: Graph;
  seeds!: Seeds;
  /** How many cells are settled. */
  settled = 0;
  /** Whether every cell reached so far is the cheapest ground, and not crowded. */
  even = true;
  readonly #states: Uint8Array;
  readonly #queue = new FlatQueue<number>();
  #guidance!: Guidance;
  /** The range of cells whose states must be cleared. */
  #first = 0;
  #last = 0;
  #minCost = ANY_DOUBLE;
  /** The last component that was found to hold no seed. */
  #cutOff = 0;

  constructor(size: number) {
    this.costs = new Float64Array(size);
    this.headings = new Uint8Array(size);
    this.#states = new Uint8Array(size);
  }

  start(graph: Graph, seeds: Seeds, guidance: Guidance): this {
    const states = this.#states.fill(0, this.#first, this.#last + 1);
    this.graph = graph;
    this.seeds = seeds;
    this.settled = this.#cutOff = this.#last = 0;
    this.even = true;
    this.#first = states.length;
    this.#guidance = guidance;
    this.#minCost = graph.terrain.cells.minCost;
    this.#queue.clear();
    for (const cell of guidance.corridor ?? []) this.#mark(cell, IN_CORRIDOR);
    for (const [index, cell] of seeds.cells.entries()) {
      if (states[cell] & SEED && this.costs[cell] <= seeds.costs[index]) continue;
      this.costs[cell] = seeds.costs[index];
      this.#mark(cell, QUEUED | SEED);
      this.#enqueue(cell);
    }
    return this;
  }

  /** Whether an open cell has a way to a seed. If so, its cost and heading are final. */
  reaches(cell: number): boolean {
    return (this.#states[cell] & SETTLED) !== 0 || this.#runTo(cell);
  }

  /** Whether the way ends in this cell. */
  isEnd(cell: number): boolean {
    return (this.#states[cell] & SEED) !== 0;
  }

  /** The cost of the ground and of the crowd in a settled cell, along its heading. */
  paceAt(cell: number): number {
    const { terrain, compass } = this.graph;
    const value = this.#guidance.congestion?.[cell] ?? 0;
    if (value === 0 || this.isEnd(cell)) return terrain.groundCosts[cell];
    const { x, y } = compass.steps[compass.stepOf(this.headings[cell])].direction;
    return terrain.groundCosts[cell] + this.#minCost * congestionCost(value, x, y);
  }

  /** Works ahead, so that later questions find their answers ready. */
  advance(cells: number): void {
    for (const limit = this.settled + cells; this.settled < limit && this.#queue.length > 0; ) this.#settleNext();
  }

  #runTo(cell: number): boolean {
    const { graph } = this;
    const component = graph.knownComponentOf(cell);
    if (component !== 0) {
      if (component === this.#cutOff) return false;
      if (!this.seeds.cells.some((seed) => graph.knownComponentOf(seed) === component)) {
        this.#cutOff = component;
        return false;
      }
    }
    while (this.#queue.length > 0) {
      this.#settleNext();
      if (this.#states[cell] & SETTLED) return true;
    }
    // The label spares other searches the same failure.
    if (!this.#guidance.corridor && this.settled > 0) graph.componentOf(cell);
    return false;
  }

  #mark(cell: number, state: number): void {
    this.#states[cell] |= state;
    if (cell < this.#first) this.#first = cell;
    if (cell > this.#last) this.#last = cell;
  }

  #enqueue(cell: number): void {
    const { toward, weight } = this.#guidance;
    const { x, y } = this.graph.compass.lattice.centerOf(cell);
    const awayX = x < toward.minX ? toward.minX - x : x > toward.maxX ? x - toward.maxX : 0;
    const awayY = y < toward.minY ? toward.minY - y : y > toward.maxY ? y - toward.maxY : 0;
    this.#queue.push(cell, this.costs[cell] + weight * this.#minCost * Math.sqrt(awayX * awayX + awayY * awayY));
  }

  #settleNext(): void {
    const { graph, costs, headings } = this;
    const states = this.#states;
    const from = this.#queue.pop() as number;
    if (states[from] & SETTLED) return;
    states[from] |= SETTLED;
    this.settled++;
    const { offsets, steps, smooth, lattice } = graph.compass;
    const { congestion, corridor } = this.#guidance;
    const { groundCosts } = graph.terrain;
    const count = offsets.length;
    const height = lattice.pitch;
    const minCost = this.#minCost;
    const fromLinks = graph.linksOf(from);
    const fromCost = costs[from];
    for (let step = 0; step < count; step++) {
      const cell = from + offsets[step];
      const state = states[cell];
      if ((fromLinks & (1 << step)) === 0 || state & SETTLED || (corridor && state === 0)) continue;
      const back = step < count >> 1 ? step + (count >> 1) : step - (count >> 1);
      const { length, direction } = steps[back];
      let pace = groundCosts[cell];
      if (congestion && congestion[cell] !== 0)
        pace += minCost * congestionCost(congestion[cell], direction.x, direction.y);
      if (pace !== minCost) this.even = false;
      let cost = fromCost + length * pace;
      let heading = back * PARTS;

      // The way may also lead to a point between `from` and a settled cell beside it, one cell size away.
      const links = graph.linksOf(cell);
      for (let turn = smooth && ((links | fromLinks) & TIGHT) === 0 ? -1 : 2; turn < 2; turn += 2) {
        const beside = back + turn < 0 ? count - 1 : back + turn === count ? 0 : back + turn;
        const other = cell + offsets[beside];
        if ((links & (1 << beside)) === 0 || (states[other] & SETTLED) === 0) continue;
        const rise = costs[other] - fromCost;
        const slope = rise / pace;
        if (!(slope * slope < 0.5) || graph.linksOf(other) & TIGHT) continue;
        // The point of that line nearest to the cell, as a fraction of the way from `from`.
        const foot = lattice.hex ? 0.5 : length > 1 ? 1 : 0;
        const cosine = Math.sqrt(1 - slope * slope);
        const fraction = foot - (height * slope) / cosine;
        const offer = fromCost + foot * rise + pace * height * cosine;
        if (fraction <= 0 || fraction >= 1 || offer >= cost) continue;
        cost = offer;
        heading = (back * PARTS + turn * ((fraction * PARTS + 0.5) | 0) + count * PARTS) % (count * PARTS);
      }

      const gain = state & QUEUED ? costs[cell] - cost : Infinity;
      if (gain <= 0) continue;
      costs[cell] = cost;
      headings[cell] = heading;
      states[cell] = state & ~SEED;
      this.#mark(cell, QUEUED);
      if (gain > REQUEUE * minCost) this.#enqueue(cell);
    }
  }
}
