// Dijkstra's search outward from the goals, and its incremental repair after Ramalingam and Reps ("An Incremental
// Algorithm for a Generalization of the Shortest-Path Problem", 1996): invalidate the distances that no neighbour
// supports any more, then resume the search from the boundary of what changed. A repair is short, and often runs before
// the engine has optimised it, so its loops use indices: iterators are several times slower until then.

import { BucketQueue } from './bucket-queue.ts';
import { type CostField, GOAL } from './cost-field.ts';
import { INFLATED } from './obstacle-inflation.ts';
import { DirtyPages } from './persistent-array.ts';
import { BLOCKED, distanceVia, stepCost } from './step-cost.ts';
import { solveUniformCost } from './uniform-cost.ts';
import { solveInKernel } from './weighted-kernel/weighted-kernel.ts';

/** Repairing a cell costs several times more than solving it, so a repair gives up past this fraction of the open cells. */
const REPAIR_FRACTION = 1 / 12;

/** A repair of this many cells is quick on any grid. */
const SMALL_REPAIR = 64;

/** Engines optimise a function that is called often better than one long loop, so cells are reset in batches. */
const BATCH = 1024;

/** By a cell's flags, with a wall counted as INFLATED. A table needs no branch, which walls would make hard to predict. */
const INITIAL_DISTANCES = [Infinity, 0, BLOCKED, BLOCKED];

/** The distance of every cell of a cost field from its goals, in cell sizes. */
export class Solver {
  readonly distances: Float64Array;
  readonly dirty: DirtyPages;
  readonly #costField: CostField;
  #queue: BucketQueue;
  /** Scratch space for the cells that one bucket improves. */
  #improved = new Int32Array(0);
  #repairLimit = 0;
  /** The open goals at the last full solve. Once all are gone, there is seldom anything left to repair. */
  #goals: number[] = [];

  constructor(costField: CostField) {
    this.#costField = costField;
    this.distances = new Float64Array(costField.lattice.size);
    this.dirty = new DirtyPages(costField.lattice.size);
    this.#queue = new BucketQueue(this.distances, costField.minCost);
  }

  /** Solves the whole field. It marks no pages dirty. */
  solve(): void {
    const { distances } = this;
    const queue = this.#queue;
    const { lattice, minCost } = this.#costField;
    const goals: number[] = [];
    let open = 0;
    for (let start = 0; start < distances.length; start += BATCH) open += this.#reset(start, goals);
    this.#goals = goals;
    this.#repairLimit = SMALL_REPAIR + open * REPAIR_FRACTION;
    if (goals.length === 0) return;
    if (this.#isUniform()) solveUniformCost(distances, lattice, minCost, goals);
    else if (!solveInKernel(distances, this.#costField, goals)) {
      queue.add(Int32Array.from(goals));
      while (queue.advance()) this.#relaxBucket();
    }
  }

  /** Catches up with the cost field, in which the given cells have changed. */
  repair(changed: readonly number[]): void {
    const goalsGone = this.#goals.length > 0 && !this.#goals.some((cell) => this.#isOpenGoal(cell));
    const worthRepairing = changed.length <= this.#repairLimit && !goalsGone;
    const inconsistent = worthRepairing ? this.#invalidateUnsupported(this.#applyChanges(changed)) : undefined;
    if (inconsistent !== undefined && this.#propagate(inconsistent)) return;
    this.#queue = new BucketQueue(this.distances, this.#costField.minCost);
    this.solve();
    this.dirty.markAll();
  }

  #isOpenGoal(cell: number): boolean {
    return this.#costField.flags[cell] === GOAL && !this.#costField.blocks(cell);
  }

  /** Whether `solveUniformCost` applies: one cost, on squares with diagonals. */
  #isUniform(): boolean {
    return this.#costField.uniform && this.#costField.lattice.steps.length === 8;
  }

  /** Clears the distances of a batch of cells, lists its goals, and counts the cells that are open. */
  #reset(start: number, goals: number[]): number {
    const { distances } = this;
    const { costs, flags } = this.#costField;
    const end = Math.min(start + BATCH, distances.length);
    let open = 0;
    for (let cell = start; cell < end; cell++) {
      const kind = flags[cell] | (+(costs[cell] > Number.MAX_VALUE) * INFLATED);
      distances[cell] = INITIAL_DISTANCES[kind];
      open += +(kind < INFLATED);
      if (kind === GOAL) goals.push(cell);
    }
    return open;
  }

  /** Blocks and opens the changed cells, and returns every open cell whose steps they affect. */
  #applyChanges(changed: readonly number[]): number[] {
    const { distances } = this;
    const costField = this.#costField;
    const { steps } = costField.lattice;
    const affected = new Set<number>();
    const toggled: number[] = [];
    for (let at = 0; at < changed.length; at++) {
      const cell = changed[at];
      const blocked = costField.blocks(cell);
      if (!blocked) affected.add(cell);
      if (blocked === (distances[cell] === BLOCKED)) continue;
      distances[cell] = blocked ? BLOCKED : Infinity;
      this.dirty.mark(cell);
      toggled.push(cell);
    }
    for (let at = 0; at < toggled.length; at++) {
      for (let index = 0; index < steps.length; index++) {
        const other = toggled[at] + steps[index].offset;
        if (distances[other] !== BLOCKED) affected.add(other);
      }
    }
    return [...affected];
  }

  /** Returns the affected cells and those that it invalidated, or undefined if they become too many. */
  #invalidateUnsupported(affected: readonly number[]): number[] | undefined {
    const { distances } = this;
    const { costs, lattice } = this.#costField;
    const inconsistent = affected.slice();
    // Order is free: a cell is looked at again whenever a neighbour that could support it is invalidated.
    const pending = affected.slice();
    for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
      const distance = distances[cell];
      if (distance === Infinity || this.#bestDistance(cell) <= distance) continue;
      if (inconsistent.push(cell) > affected.length + this.#repairLimit) return undefined;
      distances[cell] = Infinity;
      this.dirty.mark(cell);
      for (let index = 0; index < lattice.steps.length; index++) {
        const { offset, length } = lattice.steps[index];
        const other = distances[cell + offset];
        if (other <= distance || other === Infinity) continue;
        if (distanceVia(distance, length, costs[cell + offset]) <= other) pending.push(cell + offset);
      }
    }
    return inconsistent;
  }

  /** Lowers all the distances that can fall, starting at the given cells. False if it gave up. */
  #propagate(inconsistent: readonly number[]): boolean {
    const { distances, dirty } = this;
    const queue = this.#queue;
    const improved: number[] = [];
    for (let at = 0; at < inconsistent.length; at++) {
      const cell = inconsistent[at];
      const candidate = this.#bestDistance(cell);
      if (candidate >= distances[cell]) continue;
      distances[cell] = candidate;
      improved.push(cell);
    }
    if (improved.length === 0) return true;
    queue.add(new Int32Array(improved));
    // Starting again pays only where the uniform-cost search applies, which is much faster than this one.
    let budget = this.#isUniform() ? improved.length + 2 * this.#repairLimit : Infinity;
    while (queue.advance()) {
      budget -= queue.count;
      if (budget < 0) return false;
      for (let at = 0; at < queue.count; at++) dirty.mark(queue.cells[at]);
      this.#relaxBucket();
    }
    return true;
  }

  /** The least distance that an open cell can have, given its neighbours'. */
  #bestDistance(cell: number): number {
    const { distances } = this;
    const { costs, flags, lattice } = this.#costField;
    if (flags[cell] === GOAL) return 0;
    let best = Infinity;
    for (let index = 0; index < lattice.steps.length; index++) {
      const { offset, length, left, right } = lattice.steps[index];
      const other = distances[cell + offset];
      if (other === BLOCKED || other >= best) continue;
      if (distances[cell + left] === BLOCKED || distances[cell + right] === BLOCKED) continue;
      best = Math.min(best, distanceVia(other, length, costs[cell]));
    }
    return best;
  }

  /**
   * Relaxes the edges out of the present bucket's cells. One direction at a time keeps the inner loop short
   * and regular, and sides first spares many second improvements.
   */
  #relaxBucket(): void {
    const { distances } = this;
    const queue = this.#queue;
    const { cells, count } = queue;
    const { costs, minCost, lattice } = this.#costField;
    const capacity = count * lattice.steps.length;
    if (this.#improved.length < capacity) this.#improved = new Int32Array(2 * capacity);
    const improved = this.#improved;
    let found = 0;
    for (let index = 0; index < lattice.steps.length; index++) {
      const { offset, length, left, right } = lattice.steps[index];
      const minStepCost = stepCost(length, minCost);
      for (let at = 0; at < count; at++) {
        const cell = cells[at];
        const other = cell + offset;
        if (distances[cell] + minStepCost >= distances[other]) continue;
        if (left !== 0 && (distances[cell + left] === BLOCKED || distances[cell + right] === BLOCKED)) continue;
        const candidate = distanceVia(distances[cell], length, costs[other]);
        if (candidate >= distances[other]) continue;
        distances[other] = candidate;
        improved[found++] = other;
      }
    }
    queue.add(improved, found);
  }
}
