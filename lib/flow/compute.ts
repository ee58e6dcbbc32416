import { readArray, readObject } from '../input/check.ts';
import { OBSTACLE, patchesOf, readGoal, readPlan, readRange } from './plan.ts';
import { Planner } from './planner.ts';
import { readCost } from './read-grid.ts';
import type { FlowField, FlowFieldOptions, Goal, Grid } from './types.ts';

/**
 * The cheapest way from every cell of a grid to the nearest of some goals. A goal that is blocked or outside the grid
 * is no error: it cannot be reached.
 */
export function computeFlowField(grid: Grid, goals: readonly Goal[], options: FlowFieldOptions = {}): FlowField {
  const { obstacles = [], costs = [], ...rest } = readObject(options, 'options');
  const plan = readPlan(grid, rest);
  const { lattice } = plan;
  const planner = new Planner(plan);
  for (const [index, goal] of readArray(goals, 'goals').entries()) {
    planner.add(readGoal(goal, `goals[${index}]`, lattice));
  }
  for (const [index, body] of readArray(obstacles, 'obstacles').entries()) {
    planner.add(patchesOf(body, `obstacles[${index}]`, OBSTACLE, lattice));
  }
  for (const [index, value] of readArray(costs, 'costs').entries()) {
    const name = `costs[${index}]`;
    const zone = readObject(value, name);
    const effect = { cost: readCost(zone.cost, `${name}.cost`), range: readRange(zone, name) };
    planner.add(patchesOf(zone, name, effect, lattice));
  }
  return planner.nextField() as FlowField;
}
