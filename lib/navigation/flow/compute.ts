import { readArray, readObject } from '../../core/input/check.ts';
import type { FlowField, FlowFieldOptions, Goal, Grid } from '../../core/types/flow-fields.ts';
import { readCost } from '../../geometry2/grid/read-grid.ts';
import { CostField } from './cost-field.ts';
import { Field } from './field.ts';
import { OBSTACLE, readFieldSettings, readGoal, readRange, stampsOf } from './field-settings.ts';
import { PersistentArray } from './persistent-array.ts';
import { Solver } from './solver.ts';

/**
 * The cheapest way from every cell of a grid to the nearest of some goals. A goal that is blocked or outside the grid
 * is no error: it cannot be reached.
 *
 * @example
 * ```ts
 * import { computeFlowField } from 'rx-spatial';
 *
 * const field = computeFlowField({ width: 2, height: 2, costs: [1, null, 1, 1] }, [{ x: 1.5, y: 1.5 }]);
 * console.log(field.directionAt({ x: 0.5, y: 0.5 })); // { x: 0, y: 1 }
 * ```
 */
export function computeFlowField(grid: Grid, goals: readonly Goal[], options: FlowFieldOptions = {}): FlowField {
  const given = readObject(options, 'options');
  const { obstacles = [], costs = [] } = given;
  const settings = readFieldSettings(grid, given);
  const { lattice, clearance, smooth } = settings;
  // Nothing follows this field, so it is built in place and keeps the arrays.
  const costField = new CostField(settings, clearance, settings.costs);
  for (const [index, goal] of readArray(goals, 'goals').entries()) {
    costField.add(readGoal(goal, `goals[${index}]`, lattice));
  }
  for (const [index, body] of readArray(obstacles, 'obstacles').entries()) {
    costField.add(stampsOf(body, `obstacles[${index}]`, OBSTACLE, lattice));
  }
  for (const [index, value] of readArray(costs, 'costs').entries()) {
    const name = `costs[${index}]`;
    const zone = readObject(value, name);
    const effect = { cost: readCost(zone.cost, `${name}.cost`), range: readRange(zone, name) };
    costField.add(stampsOf(zone, name, effect, lattice));
  }
  costField.refresh();
  const solver = new Solver(costField);
  solver.solve();
  return new Field(
    {
      lattice,
      clearance,
      costs: new PersistentArray(costField.costs),
      distances: new PersistentArray(solver.distances),
    },
    smooth,
  );
}
