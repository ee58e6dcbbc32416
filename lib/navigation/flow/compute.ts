import { readArray, readObject } from '../../core/input/check.ts';
import type { FlowField, FlowFieldOptions, Goal, Grid } from '../../core/types/flow-fields.ts';
import { readCost } from '../../geometry2/grid/read-grid.ts';
import { Field } from './field.ts';
import { Pages } from './pages.ts';
import { OBSTACLE, patchesOf, readGoal, readPlan, readRange } from './plan.ts';
import { Solver } from './solver.ts';
import { Terrain } from './terrain.ts';

/**
 * The cheapest way from every cell of a grid to the nearest of some goals. A goal that is blocked or outside the grid
 * is no error: it cannot be reached.
 */
export function computeFlowField(grid: Grid, goals: readonly Goal[], options: FlowFieldOptions = {}): FlowField {
  const given = readObject(options, 'options');
  const { obstacles = [], costs = [] } = given;
  const plan = readPlan(grid, given);
  const { lattice, clearance, smooth } = plan;
  // Nothing follows this field, so it is built in place and keeps the arrays.
  const terrain = new Terrain(plan, clearance, plan.costs);
  for (const [index, goal] of readArray(goals, 'goals').entries()) {
    terrain.add(readGoal(goal, `goals[${index}]`, lattice));
  }
  for (const [index, body] of readArray(obstacles, 'obstacles').entries()) {
    terrain.add(patchesOf(body, `obstacles[${index}]`, OBSTACLE, lattice));
  }
  for (const [index, value] of readArray(costs, 'costs').entries()) {
    const name = `costs[${index}]`;
    const zone = readObject(value, name);
    const effect = { cost: readCost(zone.cost, `${name}.cost`), range: readRange(zone, name) };
    terrain.add(patchesOf(zone, name, effect, lattice));
  }
  terrain.refresh();
  const solver = new Solver(terrain);
  solver.solve();
  return new Field(
    { lattice, clearance, costs: new Pages(terrain.costs), distances: new Pages(solver.distances) },
    smooth,
  );
}
