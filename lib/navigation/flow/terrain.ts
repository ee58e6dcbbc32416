import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import type { Ground } from '../../geometry2/grid/read-grid.ts';
import type { Clearance } from './clearance.ts';
import { MARGIN, Margins } from './margins.ts';

/** The cost of a patch that marks goals. No real cost is this low, so it raises none. */
export const GOAL_COST = 0;

/** Cells whose cost is raised to `cost`, which is Infinity under an obstacle. */
export interface Patch extends Run {
  readonly cost: number;
}

/** A bit of `Terrain.flags`. The other is MARGIN. */
export const GOAL = 1;

/** The ground with all that lies on it now. */
export class Terrain {
  readonly lattice: Lattice;
  readonly costs: Float64Array;
  readonly flags: Uint8Array;
  /** No cell costs less. */
  readonly cheapest: number;
  readonly #ground: Ground;
  /** Only for a clearance that matters. */
  readonly #margins: Margins | undefined;
  /** By line. */
  readonly #patches = new Map<number, Set<Patch>>();
  /** By line, the places where a patch came or went. */
  readonly #stale = new Map<number, { from: number; to: number }>();
  /** How many cells patches have made dearer than any of the ground, without blocking them. */
  #raised = 0;
  // One line's worth of room to work in.
  readonly #lineCosts: Float64Array;
  readonly #lineGoals: Uint8Array;

  /** `costs` starts equal to the ground's. It may be the very same array, if no patch is ever removed. */
  constructor(ground: Ground, clearance: Clearance, costs: Float64Array) {
    const { lattice } = ground;
    this.lattice = lattice;
    this.#ground = ground;
    this.cheapest = ground.cheapest;
    this.costs = costs;
    this.flags = new Uint8Array(lattice.size);
    this.#lineCosts = new Float64Array(lattice.places);
    this.#lineGoals = new Uint8Array(lattice.places);
    this.#margins = clearance.matters ? new Margins(lattice, clearance, costs, this.flags) : undefined;
  }

  /** Whether every open cell is known to cost the same. */
  get even(): boolean {
    return this.#raised === 0 && this.#ground.dearest === this.cheapest;
  }

  blocks(cell: number): boolean {
    return this.costs[cell] === Infinity || (this.flags[cell] & MARGIN) !== 0;
  }

  add(patches: readonly Patch[]): void {
    for (const patch of patches) {
      this.#patches.set(patch.line, (this.#patches.get(patch.line) ?? new Set<Patch>()).add(patch));
      this.#markStale(patch);
    }
  }

  remove(patches: readonly Patch[]): void {
    for (const patch of patches) {
      this.#patches.get(patch.line)?.delete(patch);
      this.#markStale(patch);
    }
  }

  /** Brings costs and flags up to date with the patches, and returns the cells where either changed. */
  refresh(): number[] {
    const changed: number[] = [];
    for (const [line, { from, to }] of this.#stale) this.#repaint(line, from, to, changed);
    this.#stale.clear();
    this.#margins?.refresh(changed);
    return changed;
  }

  #markStale({ line, from, to }: Run): void {
    const known = this.#stale.get(line) ?? { from, to };
    this.#stale.set(line, { from: Math.min(from, known.from), to: Math.max(to, known.to) });
  }

  #repaint(line: number, from: number, to: number, changed: number[]): void {
    const { costs, flags } = this;
    const lineCosts = this.#lineCosts;
    const goals = this.#lineGoals;
    const first = this.lattice.indexOf(0, line);
    for (let place = from; place <= to; place++) {
      lineCosts[place] = this.#ground.costs[first + place];
      goals[place] = 0;
    }
    for (const patch of this.#patches.get(line) ?? []) {
      const last = Math.min(to, patch.to);
      for (let place = Math.max(from, patch.from); place <= last; place++) {
        if (patch.cost === GOAL_COST) goals[place] = GOAL;
        else if (patch.cost > lineCosts[place]) lineCosts[place] = patch.cost;
      }
    }
    for (let place = from, cell = first + from; place <= to; place++, cell++) {
      const cost = lineCosts[place];
      if (cost === costs[cell] && goals[place] === (flags[cell] & GOAL)) continue;
      if ((cost === Infinity) !== (costs[cell] === Infinity)) this.#margins?.markStale(line);
      this.#raised += Number(this.#isDear(cost)) - Number(this.#isDear(costs[cell]));
      costs[cell] = cost;
      flags[cell] = (flags[cell] & ~GOAL) | goals[place];
      changed.push(cell);
    }
  }

  #isDear(cost: number): boolean {
    return cost > this.#ground.dearest && cost < Infinity;
  }
}
