import type { FlowField } from '../../core/types/flow-fields.ts';
import { Field } from './field.ts';
import { Edits, Pages } from './pages.ts';
import type { Plan } from './plan.ts';
import { Solver } from './solver.ts';
import { Terrain } from './terrain.ts';

/** Makes one field after another of a terrain on which patches come and go. */
export class Planner {
  readonly terrain: Terrain;
  readonly #plan: Plan;
  readonly #solver: Solver;
  readonly #costEdits: Edits;
  // As in the latest field.
  #costs: Pages;
  #distances: Pages | undefined;

  constructor(plan: Plan) {
    this.#plan = plan;
    this.terrain = new Terrain(plan, plan.clearance, plan.costs.slice());
    this.#solver = new Solver(this.terrain);
    this.#costEdits = new Edits(plan.lattice.size);
    this.#costs = new Pages(plan.costs);
  }

  /** The field as things stand, or undefined if no cell has changed since the one before. */
  nextField(): FlowField | undefined {
    const { terrain } = this;
    const solver = this.#solver;
    const changed = terrain.refresh();
    if (this.#distances === undefined) {
      solver.solve();
      this.#distances = new Pages(solver.distances.slice());
    } else if (changed.length > 0) {
      solver.repair(changed);
      this.#distances = this.#distances.updated(solver.distances, solver.edits);
    } else return undefined;
    for (const cell of changed) this.#costEdits.note(cell);
    this.#costs = this.#costs.updated(terrain.costs, this.#costEdits);
    const { lattice, clearance, smooth } = this.#plan;
    return new Field({ lattice, clearance, costs: this.#costs, distances: this.#distances }, smooth);
  }
}
