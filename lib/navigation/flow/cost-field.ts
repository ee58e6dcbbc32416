// The cost field and cost stamps of Emerson, "Crowd Pathfinding and Steering Using Flow Field Tiles" (Game AI Pro, 2013).
import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import type { CostGrid } from '../../geometry2/grid/read-grid.ts';
import type { Clearance } from './clearance.ts';
import { INFLATED, ObstacleInflation } from './obstacle-inflation.ts';

/** The cost of a stamp that marks goals. No real cost is this low, so it raises none. */
export const GOAL_COST = 0;

/** Cells whose cost is raised to `cost`, which is Infinity under an obstacle. */
export interface Stamp extends Run {
  readonly cost: number;
}

/** A bit of `CostField.flags`. The other is INFLATED. */
export const GOAL = 1;

/** A grid's own costs, with the stamps of obstacles, cost zones and goals applied. */
export class CostField {
  readonly lattice: Lattice;
  readonly costs: Float64Array;
  readonly flags: Uint8Array;
  /** No cell costs less. */
  readonly minCost: number;
  readonly #base: CostGrid;
  /** Absent if the clearance is too small to block any cell. */
  readonly #inflation: ObstacleInflation | undefined;
  /** By line. */
  readonly #stamps = new Map<number, Set<Stamp>>();
  /** By line, the places where a stamp came or went. */
  readonly #dirty = new Map<number, { from: number; to: number }>();
  /** How many cells stamps have made costlier than any cell of the grid, without blocking them. */
  #raised = 0;
  #highestRaised = 0;
  // Scratch space for one line.
  readonly #lineCosts: Float64Array;
  readonly #lineGoals: Uint8Array;

  /** `costs` starts equal to the grid's. It may be the very same array, if no stamp is ever removed. */
  constructor(base: CostGrid, clearance: Clearance, costs: Float64Array) {
    const { lattice } = base;
    this.lattice = lattice;
    this.#base = base;
    this.minCost = base.minCost;
    this.costs = costs;
    this.flags = new Uint8Array(lattice.size);
    this.#lineCosts = new Float64Array(lattice.places);
    this.#lineGoals = new Uint8Array(lattice.places);
    this.#inflation = clearance.inflates ? new ObstacleInflation(lattice, clearance, costs, this.flags) : undefined;
  }

  /** Whether every open cell is known to cost the same. */
  get uniform(): boolean {
    return this.#raised === 0 && this.#base.maxCost === this.minCost;
  }

  /** No open cell costs more. */
  get maxCost(): number {
    return this.#raised === 0 ? this.#base.maxCost : this.#highestRaised;
  }

  blocks(cell: number): boolean {
    return this.costs[cell] === Infinity || (this.flags[cell] & INFLATED) !== 0;
  }

  add(stamps: readonly Stamp[]): void {
    for (const stamp of stamps) {
      this.#stamps.set(stamp.line, (this.#stamps.get(stamp.line) ?? new Set<Stamp>()).add(stamp));
      this.#markDirty(stamp);
    }
  }

  remove(stamps: readonly Stamp[]): void {
    for (const stamp of stamps) {
      this.#stamps.get(stamp.line)?.delete(stamp);
      this.#markDirty(stamp);
    }
  }

  /** Brings costs and flags up to date with the stamps, and returns the cells where either changed. */
  refresh(): number[] {
    const changed: number[] = [];
    this.#dirty.forEach(({ from, to }, line) => {
      this.#repaint(line, from, to, changed);
    });
    this.#dirty.clear();
    this.#inflation?.refresh(changed);
    return changed;
  }

  #markDirty({ line, from, to }: Run): void {
    const known = this.#dirty.get(line);
    this.#dirty.set(line, known ? { from: Math.min(from, known.from), to: Math.max(to, known.to) } : { from, to });
  }

  #repaint(line: number, from: number, to: number, changed: number[]): void {
    const { costs, flags } = this;
    const lineCosts = this.#lineCosts;
    const goals = this.#lineGoals;
    const first = this.lattice.indexOf(0, line);
    for (let place = from; place <= to; place++) {
      lineCosts[place] = this.#base.costs[first + place];
      goals[place] = 0;
    }
    for (const stamp of this.#stamps.get(line) ?? []) {
      const last = Math.min(to, stamp.to);
      for (let place = Math.max(from, stamp.from); place <= last; place++) {
        if (stamp.cost === GOAL_COST) goals[place] = GOAL;
        else if (stamp.cost > lineCosts[place]) lineCosts[place] = stamp.cost;
      }
    }
    for (let place = from, cell = first + from; place <= to; place++, cell++) {
      const cost = lineCosts[place];
      if (cost === costs[cell] && goals[place] === (flags[cell] & GOAL)) continue;
      if ((cost === Infinity) !== (costs[cell] === Infinity)) this.#inflation?.markDirty(line);
      this.#raised += Number(this.#isRaised(cost)) - Number(this.#isRaised(costs[cell]));
      if (cost > this.#highestRaised && cost < Infinity) this.#highestRaised = cost;
      costs[cell] = cost;
      flags[cell] = (flags[cell] & ~GOAL) | goals[place];
      changed.push(cell);
    }
  }

  #isRaised(cost: number): boolean {
    return cost > this.#base.maxCost && cost < Infinity;
  }
}
