// The arguments that `computeFlowField` and `flowFields` have in common.

import { type Fields, readFlag, readLength, readObject } from '../../core/input/check.ts';
import { readVec } from '../../core/math/vec.ts';
import { type Lattice, OUTSIDE } from '../../geometry2/grid/lattice.ts';
import { type CostGrid, readGrid } from '../../geometry2/grid/read-grid.ts';
import { readBody } from '../../geometry2/shapes/placed.ts';
import { Clearance } from './clearance.ts';
import { GOAL_COST, type Stamp } from './cost-field.ts';
import { rasterize } from './rasterize.ts';

/** A grid and the options that hold for every field on it, checked and copied. */
export interface FieldSettings extends CostGrid {
  readonly clearance: Clearance;
  readonly smooth: boolean;
}

/** What a body does to the cells that it reaches, once grown by `range`. */
export interface Effect {
  /** Infinity blocks them, and GOAL_COST makes them goals. */
  readonly cost: number;
  readonly range: number;
}

export const OBSTACLE: Effect = { cost: Infinity, range: 0 };

export function readFieldSettings(grid: unknown, { clearance = 0, smooth = false }: Fields): FieldSettings {
  const ground = readGrid(grid);
  return {
    ...ground,
    clearance: new Clearance(ground.lattice, readLength(clearance, 'clearance')),
    smooth: readFlag(smooth, 'smooth'),
  };
}

export function readRange({ range = 0 }: Fields, name: string): number {
  return readLength(range, `${name}.range`);
}

/** Checks a body, and returns the stamps of an effect on its cells. */
export function stampsOf(body: unknown, name: string, { cost, range }: Effect, lattice: Lattice): Stamp[] {
  return rasterize(readBody(body, name), range, lattice).map(({ line, from, to }) => ({ line, from, to, cost }));
}

/** Checks a point or a body, and makes goals of its cells. */
export function readGoal(value: unknown, name: string, lattice: Lattice): Stamp[] {
  const goal = readObject(value, name);
  if (goal.shape !== undefined) return stampsOf(goal, name, { cost: GOAL_COST, range: 0 }, lattice);
  const cell = lattice.locate(readVec(goal, name));
  if (cell === OUTSIDE) return [];
  const place = lattice.placeOf(cell);
  return [{ line: lattice.lineOf(cell), from: place, to: place, cost: GOAL_COST }];
}
