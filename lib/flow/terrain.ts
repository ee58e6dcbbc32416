import type { Clearance } from './clearance.ts';
import type { Lattice, Run } from './lattice.ts';
import type { Ground } from './read-grid.ts';

/** The cost of a patch that marks goals. No real cost is this low, so it raises none. */
export const GOAL_COST = 0;

/** Cells whose cost is raised to `cost`, which is Infinity under an obstacle. */
export interface Patch extends Run {
  readonly cost: number;
}

/** The bits of `Terrain.flags`. */
export const GOAL = 1;
export const MARGIN = 2;

/** The ground with all that lies on it now. */
export class Terrain {
  readonly lattice: Lattice;
  readonly costs: Float64Array;
  readonly flags: Uint8Array;
  /** No cell costs less. */
  readonly cheapest: number;
  private readonly ground: Ground;
  private readonly clearance: Clearance;
  /** By line. */
  private readonly patches = new Map<number, Set<Patch>>();
  /** By line, the places where a patch came or went. */
  private readonly stale = new Map<number, { from: number; to: number }>();
  /** By line, kept only for a clearance that matters. */
  private readonly walls: Run[][] = [];
  /** The lines in which a wall came or went. */
  private readonly rebuilt = new Set<number>();
  /** How many cells patches have made dearer than any of the ground, without blocking them. */
  private raised = 0;
  // One line's worth of room to work in.
  private readonly lineCosts: Float64Array;
  private readonly lineCounts: Int32Array;

  /** `costs` starts equal to the ground's. It may be the very same array, if no patch is ever removed. */
  constructor(ground: Ground, clearance: Clearance, costs: Float64Array) {
    const { lattice } = ground;
    this.lattice = lattice;
    this.ground = ground;
    this.cheapest = ground.cheapest;
    this.clearance = clearance;
    this.costs = costs;
    this.flags = new Uint8Array(lattice.size);
    this.lineCosts = new Float64Array(lattice.places);
    this.lineCounts = new Int32Array(lattice.places + 1);
    if (clearance.matters) for (let line = 0; line < lattice.lines; line++) this.rebuilt.add(line);
  }

  /** Whether every open cell is known to cost the same. */
  get even(): boolean {
    return this.raised === 0 && this.ground.dearest === this.cheapest;
  }

  blocks(cell: number): boolean {
    return this.costs[cell] === Infinity || (this.flags[cell] & MARGIN) !== 0;
  }

  add(patches: readonly Patch[]): void {
    for (const patch of patches) {
      this.patches.set(patch.line, (this.patches.get(patch.line) ?? new Set<Patch>()).add(patch));
      this.markStale(patch);
    }
  }

  remove(patches: readonly Patch[]): void {
    for (const patch of patches) {
      this.patches.get(patch.line)?.delete(patch);
      this.markStale(patch);
    }
  }

  /** Brings costs and flags up to date with the patches, and returns the cells where either changed. */
  refresh(): number[] {
    const changed: number[] = [];
    for (const [line, { from, to }] of this.stale) this.repaint(line, from, to, changed);
    this.stale.clear();
    if (this.rebuilt.size > 0) this.refreshMargins(changed);
    return changed;
  }

  private markStale({ line, from, to }: Run): void {
    const known = this.stale.get(line) ?? { from, to };
    this.stale.set(line, { from: Math.min(from, known.from), to: Math.max(to, known.to) });
  }

  private repaint(line: number, from: number, to: number, changed: number[]): void {
    const { costs, flags, lineCosts, lineCounts: goals } = this;
    const first = this.lattice.indexOf(0, line);
    for (let place = from; place <= to; place++) {
      lineCosts[place] = this.ground.costs[first + place];
      goals[place] = 0;
    }
    for (const patch of this.patches.get(line) ?? []) {
      const last = Math.min(to, patch.to);
      for (let place = Math.max(from, patch.from); place <= last; place++) {
        if (patch.cost === GOAL_COST) goals[place] = GOAL;
        else if (patch.cost > lineCosts[place]) lineCosts[place] = patch.cost;
      }
    }
    for (let place = from, cell = first + from; place <= to; place++, cell++) {
      const cost = lineCosts[place];
      if (cost === costs[cell] && goals[place] === (flags[cell] & GOAL)) continue;
      if (this.clearance.matters && (cost === Infinity) !== (costs[cell] === Infinity)) this.rebuilt.add(line);
      this.raised += Number(this.isDear(cost)) - Number(this.isDear(costs[cell]));
      costs[cell] = cost;
      flags[cell] = (flags[cell] & ~GOAL) | goals[place];
      changed.push(cell);
    }
  }

  private isDear(cost: number): boolean {
    return cost > this.ground.dearest && cost < Infinity;
  }

  private refreshMargins(changed: number[]): void {
    const lines = [...this.rebuilt].sort((a, b) => a - b);
    this.rebuilt.clear();
    for (const line of lines) this.walls[line] = this.wallsIn(line);
    let next = 0;
    for (const line of lines) {
      const [first, last] = this.clearance.linesNear(line);
      for (next = Math.max(next, first); next <= last; next++) this.markMargins(next, changed);
    }
  }

  private wallsIn(line: number): Run[] {
    const { costs, lattice } = this;
    const first = lattice.indexOf(0, line);
    const walls: Run[] = [];
    for (let place = 0; place < lattice.places; place++) {
      if (costs[first + place] !== Infinity) continue;
      const from = place;
      while (place + 1 < lattice.places && costs[first + place + 1] === Infinity) place++;
      walls.push({ line, from, to: place });
    }
    return walls;
  }

  /** Counts margins in at their first place and out after their last, so that a wide one costs no more than a narrow. */
  private markMargins(line: number, changed: number[]): void {
    const { clearance, flags, lattice } = this;
    const counts = this.lineCounts.fill(0);
    const [firstLine, lastLine] = clearance.linesNear(line);
    for (let near = firstLine; near <= lastLine; near++) {
      for (const wall of this.walls[near]) {
        const margin = clearance.marginOf(wall, line);
        if (margin === undefined) break;
        counts[margin.from]++;
        counts[margin.to + 1]--;
      }
    }
    for (let place = 0, cell = lattice.indexOf(0, line), depth = 0; place < lattice.places; place++, cell++) {
      depth += counts[place];
      if (depth > 0 === ((flags[cell] & MARGIN) !== 0)) continue;
      flags[cell] ^= MARGIN;
      changed.push(cell);
    }
  }
}
