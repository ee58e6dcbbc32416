// Dijkstra's search outward from the goals, and its repair after Ramalingam and Reps: forget the distances that no
// neighbour supports any more, then search on from the rim of what changed.
import { floodEvenGround } from './even-flood.ts';
import { Frontier } from './frontier.ts';
import { MARGIN } from './margins.ts';
import { Edits } from './pages.ts';
import { GOAL, type Terrain } from './terrain.ts';
import { BLOCKED, oneStepBefore, priceOf } from './travel.ts';

/** Mending a cell costs several times more than solving it, so a repair gives up past this share of the open cells. */
const REPAIR_SHARE = 1 / 12;

/** A repair of this many cells is quick on any grid. */
const SMALL_REPAIR = 64;

/** Engines optimise a function that is called often better than one long loop, so cells are reset in batches. */
const BATCH = 1024;

/** The distance of every cell of a terrain from its goals, in cell sizes. */
export class Solver {
  readonly distances: Float64Array;
  readonly edits: Edits;
  readonly #terrain: Terrain;
  #frontier: Frontier;
  /** Room for the cells that one bucket improves. */
  #improved = new Int32Array(0);
  #repairLimit = 0;
  /** The open goals at the last fresh start. Once all are gone, there is seldom anything left to repair. */
  #goals: number[] = [];

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    this.distances = new Float64Array(terrain.lattice.size);
    this.edits = new Edits(terrain.lattice.size);
    this.#frontier = new Frontier(this.distances, terrain.cheapest);
  }

  /** Starts from nothing. It notes no edits. */
  solve(): void {
    const { distances } = this;
    const frontier = this.#frontier;
    const { lattice, cheapest } = this.#terrain;
    const goals: number[] = [];
    let open = 0;
    for (let start = 0; start < distances.length; start += BATCH) open += this.#reset(start, goals);
    this.#goals = goals;
    this.#repairLimit = SMALL_REPAIR + open * REPAIR_SHARE;
    if (this.#floods()) floodEvenGround(distances, lattice, cheapest, goals);
    else {
      frontier.add(Int32Array.from(goals));
      while (frontier.advance()) this.#spread();
    }
  }

  /** Catches up with the terrain, in which the given cells have changed. */
  repair(changed: readonly number[]): void {
    const goalsGone = this.#goals.length > 0 && !this.#goals.some((cell) => this.#isOpenGoal(cell));
    const hopeful = changed.length <= this.#repairLimit && !goalsGone;
    const unsure = hopeful ? this.#forgetUnsupported(this.#takeIn(changed)) : undefined;
    if (unsure !== undefined && this.#searchOn(unsure)) return;
    this.#frontier = new Frontier(this.distances, this.#terrain.cheapest);
    this.solve();
    this.edits.noteAll();
  }

  #isOpenGoal(cell: number): boolean {
    return this.#terrain.flags[cell] === GOAL && !this.#terrain.blocks(cell);
  }

  /** Whether the flood applies: one cost, on squares with diagonals. */
  #floods(): boolean {
    return this.#terrain.even && this.#terrain.lattice.steps.length === 8;
  }

  /** Forgets the distances of a batch of cells, lists its goals, and counts the cells that are open. */
  #reset(start: number, goals: number[]): number {
    const { distances } = this;
    const { costs, flags } = this.#terrain;
    const end = Math.min(start + BATCH, distances.length);
    let open = 0;
    for (let cell = start; cell < end; cell++) {
      const flag = flags[cell];
      if (costs[cell] === Infinity || (flag & MARGIN) !== 0) distances[cell] = BLOCKED;
      else {
        open++;
        distances[cell] = flag === GOAL ? 0 : Infinity;
        if (flag === GOAL) goals.push(cell);
      }
    }
    return open;
  }

  /** Blocks and opens the changed cells, and returns every open cell whose steps they bear on. */
  #takeIn(changed: readonly number[]): number[] {
    const { distances } = this;
    const terrain = this.#terrain;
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
  #forgetUnsupported(affected: readonly number[]): number[] | undefined {
    const { distances } = this;
    const { costs, lattice } = this.#terrain;
    const unsure = affected.slice();
    // Order is free: a cell is looked at again whenever a neighbour that could support it is forgotten.
    const suspects = affected.slice();
    for (let cell = suspects.pop(); cell !== undefined; cell = suspects.pop()) {
      const distance = distances[cell];
      if (distance === Infinity || this.#bestOffer(cell) <= distance) continue;
      if (unsure.push(cell) > affected.length + this.#repairLimit) return undefined;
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

  /** Lowers all the distances that can fall, starting at the given cells. False if it gave up. */
  #searchOn(unsure: readonly number[]): boolean {
    const { distances, edits } = this;
    const frontier = this.#frontier;
    const improved: number[] = [];
    for (const cell of unsure) {
      const offer = this.#bestOffer(cell);
      if (offer >= distances[cell]) continue;
      distances[cell] = offer;
      improved.push(cell);
    }
    frontier.add(Int32Array.from(improved));
    // Only the flood is enough faster than going on to make up for starting again.
    let budget = this.#floods() ? improved.length + 2 * this.#repairLimit : Infinity;
    while (frontier.advance()) {
      budget -= frontier.count;
      if (budget < 0) return false;
      for (let at = 0; at < frontier.count; at++) edits.note(frontier.cells[at]);
      this.#spread();
    }
    return true;
  }

  /** The least distance that an open cell can have, given its neighbours'. */
  #bestOffer(cell: number): number {
    const { distances } = this;
    const { costs, flags, lattice } = this.#terrain;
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

  /**
   * Offers the distances of the nearest cells to their neighbours. One direction at a time keeps the inner loop short
   * and regular, and sides first spares many second offers.
   */
  #spread(): void {
    const { distances } = this;
    const frontier = this.#frontier;
    const { cells, count } = frontier;
    const { costs, cheapest, lattice } = this.#terrain;
    const room = count * lattice.steps.length;
    if (this.#improved.length < room) this.#improved = new Int32Array(2 * room);
    const improved = this.#improved;
    let found = 0;
    for (const { offset, length, left, right } of lattice.steps) {
      const leastPrice = priceOf(length, cheapest);
      for (let at = 0; at < count; at++) {
        const cell = cells[at];
        const other = cell + offset;
        if (distances[cell] + leastPrice >= distances[other]) continue;
        if (left !== 0 && (distances[cell + left] === BLOCKED || distances[cell + right] === BLOCKED)) continue;
        const offer = oneStepBefore(distances[cell], length, costs[other]);
        if (offer >= distances[other]) continue;
        distances[other] = offer;
        improved[found++] = other;
      }
    }
    frontier.add(improved, found);
  }
}
