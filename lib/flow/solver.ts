// Dijkstra's search outward from the goals, and its repair after Ramalingam and Reps: forget the distances that no
// neighbour supports any more, then search on from the rim of what changed.
import { Frontier } from './frontier.ts';
import { Edits } from './pages.ts';
import { GOAL, type Terrain } from './terrain.ts';
import { BLOCKED, oneStepBefore } from './travel.ts';

/** Mending a cell costs several times more than solving it, so a repair gives up past this share of the open cells. */
const REPAIR_SHARE = 1 / 12;

/** A repair of this many cells is quick on any grid. */
const SMALL_REPAIR = 64;

/** The distance of every cell of a terrain from its goals, in cell sizes. */
export class Solver {
  readonly distances: Float64Array;
  readonly edits: Edits;
  private readonly terrain: Terrain;
  private readonly frontier = new Frontier();
  /** No open cell costs less. */
  private cheapest = 1;
  private repairLimit = 0;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.distances = new Float64Array(terrain.lattice.size);
    this.edits = new Edits(terrain.lattice.size);
  }

  solve(): void {
    const { distances, terrain, frontier } = this;
    const { costs, flags } = terrain;
    const goals: number[] = [];
    let cheapest = Number.MAX_SAFE_INTEGER;
    let open = 0;
    for (let cell = 0; cell < distances.length; cell++) {
      if (terrain.blocks(cell)) {
        distances[cell] = BLOCKED;
        continue;
      }
      open++;
      distances[cell] = Infinity;
      if (costs[cell] < cheapest) cheapest = costs[cell];
      if (flags[cell] === GOAL) goals.push(cell);
    }
    this.cheapest = cheapest;
    this.repairLimit = SMALL_REPAIR + open * REPAIR_SHARE;
    this.edits.noteAll();
    frontier.restart(cheapest);
    for (const cell of goals) this.improve(cell, 0);
    this.spread();
  }

  /** Catches up with the terrain, in which the given cells have changed. */
  repair(changed: readonly number[]): void {
    const unsure = changed.length <= this.repairLimit ? this.forgetUnsupported(this.takeIn(changed)) : undefined;
    if (unsure === undefined) {
      this.solve();
      return;
    }
    this.frontier.restart(this.cheapest);
    for (const cell of unsure) {
      const offer = this.bestOffer(cell);
      if (offer < this.distances[cell]) this.improve(cell, offer);
    }
    this.spread();
  }

  /** Blocks and opens the changed cells, and returns every open cell whose steps they bear on. */
  private takeIn(changed: readonly number[]): number[] {
    const { distances, terrain } = this;
    const affected = new Set<number>();
    for (const cell of changed) {
      const blocked = terrain.blocks(cell);
      if (!blocked) {
        this.cheapest = Math.min(this.cheapest, terrain.costs[cell]);
        affected.add(cell);
      }
      if (blocked === (distances[cell] === BLOCKED)) continue;
      distances[cell] = blocked ? BLOCKED : Infinity;
      this.edits.note(cell);
      for (const { offset } of terrain.lattice.steps) if (!terrain.blocks(cell + offset)) affected.add(cell + offset);
    }
    return [...affected];
  }

  /** Returns the affected cells and those that it forgot, or undefined if they become too many. */
  private forgetUnsupported(affected: readonly number[]): number[] | undefined {
    const { distances } = this;
    const { costs, lattice } = this.terrain;
    const unsure = affected.slice();
    // Order is free: a cell is looked at again whenever a neighbour that could support it is forgotten.
    const suspects = affected.slice();
    for (let cell = suspects.pop(); cell !== undefined; cell = suspects.pop()) {
      const distance = distances[cell];
      if (distance === Infinity || this.bestOffer(cell) <= distance) continue;
      if (unsure.push(cell) > affected.length + this.repairLimit) return undefined;
      distances[cell] = Infinity;
      this.edits.note(cell);
      for (const { offset, length } of lattice.steps) {
        const other = distances[cell + offset];
        if (other <= distance || other === Infinity) continue;
        if (oneStepBefore(distance, costs[cell + offset] * length) <= other) suspects.push(cell + offset);
      }
    }
    return unsure;
  }

  /** The least distance that an open cell can have, given its neighbours'. */
  private bestOffer(cell: number): number {
    const { distances } = this;
    const { costs, flags, lattice } = this.terrain;
    if (flags[cell] === GOAL) return 0;
    let best = Infinity;
    for (const { offset, length, left, right } of lattice.steps) {
      const other = distances[cell + offset];
      if (other === BLOCKED || other >= best) continue;
      if (distances[cell + left] === BLOCKED || distances[cell + right] === BLOCKED) continue;
      best = Math.min(best, oneStepBefore(other, costs[cell] * length));
    }
    return best;
  }

  private improve(cell: number, distance: number): void {
    this.distances[cell] = distance;
    this.frontier.add(cell, distance);
  }

  private spread(): void {
    const { frontier } = this;
    while (frontier.advance()) this.settle(frontier.cells, frontier.count, frontier.floor);
  }

  /** Offers the distances of one bucket's cells to their neighbours. Nearly all the time goes here. */
  private settle(cells: readonly number[], count: number, floor: number): void {
    const { distances, edits } = this;
    const { costs, lattice } = this.terrain;
    const { steps } = lattice;
    for (let at = 0; at < count; at++) {
      const cell = cells[at];
      const distance = distances[cell];
      if (distance < floor) continue;
      edits.note(cell);
      for (let index = steps.length - 1; index >= 0; index--) {
        const step = steps[index];
        const other = cell + step.offset;
        if (distances[other] <= distance) continue;
        const offer = oneStepBefore(distance, costs[other] * step.length);
        if (offer >= distances[other]) continue;
        if (distances[cell + step.left] !== BLOCKED && distances[cell + step.right] !== BLOCKED)
          this.improve(other, offer);
      }
    }
  }
}
