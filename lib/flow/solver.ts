// Dijkstra's search outward from the goals, and its repair after Ramalingam and Reps: forget the distances that no
// neighbour supports any more, then search on from the rim of what changed.
import { Frontier } from './frontier.ts';
import type { Step } from './lattice.ts';
import { Edits } from './pages.ts';
import { GOAL, MARGIN, type Terrain } from './terrain.ts';
import { BLOCKED, oneStepBefore, priceOf } from './travel.ts';

/** Mending a cell costs several times more than solving it, so a repair gives up past this share of the open cells. */
const REPAIR_SHARE = 1 / 12;

/** A repair of this many cells is quick on any grid. */
const SMALL_REPAIR = 64;

/** The distance of every cell of a terrain from its goals, in cell sizes. */
export class Solver {
  readonly distances: Float64Array;
  readonly edits: Edits;
  private readonly terrain: Terrain;
  private readonly frontier: Frontier;
  private improved = new Int32Array(64);
  private repairLimit = 0;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.distances = new Float64Array(terrain.lattice.size);
    this.edits = new Edits(terrain.lattice.size);
    this.frontier = new Frontier(this.distances, terrain.cheapest);
  }

  /** Starts from nothing. It notes no edits. */
  solve(): void {
    const { lines, places } = this.terrain.lattice;
    let open = 0;
    // In parts, because engines optimise a function that is called often better than one long loop.
    const part = Math.max(places, lines);
    for (let start = 0; start < this.distances.length; start += part) open += this.reset(start, start + part);
    this.repairLimit = SMALL_REPAIR + open * REPAIR_SHARE;
    while (this.frontier.advance()) this.spread();
  }

  /** Catches up with the terrain, in which the given cells have changed. */
  repair(changed: readonly number[]): void {
    const unsure = changed.length <= this.repairLimit ? this.forgetUnsupported(this.takeIn(changed)) : undefined;
    if (unsure === undefined) {
      this.solve();
      this.edits.noteAll();
      return;
    }
    const { frontier, edits } = this;
    for (const cell of unsure) {
      const offer = this.bestOffer(cell);
      if (offer < this.distances[cell]) this.improve(cell, offer);
    }
    while (frontier.advance()) {
      for (let at = 0; at < frontier.count; at++) edits.note(frontier.cells[at]);
      this.spread();
    }
  }

  /** Forgets the distances of a range of cells, queues its goals, and counts the cells that are open. */
  private reset(start: number, end: number): number {
    const { distances } = this;
    const { costs, flags } = this.terrain;
    let open = 0;
    for (let cell = start, last = Math.min(end, distances.length); cell < last; cell++) {
      const flag = flags[cell];
      if (costs[cell] === Infinity || (flag & MARGIN) !== 0) distances[cell] = BLOCKED;
      else {
        open++;
        if (flag === GOAL) this.improve(cell, 0);
        else distances[cell] = Infinity;
      }
    }
    return open;
  }

  /** Blocks and opens the changed cells, and returns every open cell whose steps they bear on. */
  private takeIn(changed: readonly number[]): number[] {
    const { distances, terrain } = this;
    const affected = new Set<number>();
    for (const cell of changed) {
      const blocked = terrain.blocks(cell);
      if (!blocked) affected.add(cell);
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
        if (oneStepBefore(distance, length, costs[cell + offset]) <= other) suspects.push(cell + offset);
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
      best = Math.min(best, oneStepBefore(other, length, costs[cell]));
    }
    return best;
  }

  /** Offers the distances of the nearest cells to their neighbours. Sides go first, which spares many second offers. */
  private spread(): void {
    const { frontier } = this;
    if (this.improved.length < frontier.count) this.improved = new Int32Array(2 * frontier.count);
    for (const step of this.terrain.lattice.steps) frontier.add(this.improved, this.spreadBy(step));
  }

  private improve(cell: number, distance: number): void {
    this.distances[cell] = distance;
    this.improved[0] = cell;
    this.frontier.add(this.improved, 1);
  }

  /** Nearly all the time goes here. One direction at a time keeps the loop short and its branches regular. */
  private spreadBy({ offset, length, left, right }: Step): number {
    let found = 0;
    const { distances, frontier, improved } = this;
    const { cells, count } = frontier;
    const { costs, cheapest, even } = this.terrain;
    const leastPrice = priceOf(length, cheapest);
    for (let at = 0; at < count; at++) {
      const cell = cells[at];
      const other = cell + offset;
      const leastOffer = distances[cell] + leastPrice;
      if (leastOffer >= distances[other]) continue;
      if (left !== 0 && (distances[cell + left] === BLOCKED || distances[cell + right] === BLOCKED)) continue;
      const offer = even ? leastOffer : oneStepBefore(distances[cell], length, costs[other]);
      if (offer >= distances[other]) continue;
      distances[other] = offer;
      improved[found++] = other;
    }
    return found;
  }
}
