import type { FlowField } from '../../core/types/flow-fields.ts';
import { CostField } from './cost-field.ts';
import { Field } from './field.ts';
import type { FieldSettings } from './field-settings.ts';
import { DirtyPages, PersistentArray } from './persistent-array.ts';
import { Solver } from './solver.ts';

/** Makes successive immutable fields from a cost field whose stamps come and go, each repaired from the last. */
export class IncrementalField {
  readonly costField: CostField;
  readonly #settings: FieldSettings;
  readonly #solver: Solver;
  readonly #dirtyCosts: DirtyPages;
  // The arrays of the latest field.
  #costs: PersistentArray;
  #distances: PersistentArray | undefined;

  constructor(settings: FieldSettings) {
    this.#settings = settings;
    this.costField = new CostField(settings, settings.clearance, settings.costs.slice());
    this.#solver = new Solver(this.costField);
    this.#dirtyCosts = new DirtyPages(settings.lattice.size);
    this.#costs = new PersistentArray(settings.costs);
  }

  /** The field as things stand, or undefined if no cell has changed since the one before. */
  nextField(): FlowField | undefined {
    const { costField } = this;
    const solver = this.#solver;
    const changed = costField.refresh();
    if (this.#distances === undefined) {
      solver.solve();
      this.#distances = new PersistentArray(solver.distances.slice());
    } else if (changed.length > 0) {
      solver.repair(changed);
      this.#distances = this.#distances.updated(solver.distances, solver.dirty);
    } else return undefined;
    for (const cell of changed) this.#dirtyCosts.mark(cell);
    this.#costs = this.#costs.updated(costField.costs, this.#dirtyCosts);
    const { lattice, clearance, smooth } = this.#settings;
    return new Field({ lattice, clearance, costs: this.#costs, distances: this.#distances }, smooth);
  }
}
