import { type Fields, isNumber, isObject, readChoice, readFlag, readObject, refuse } from '../../core/input/check.ts';
import { MAX_MAGNITUDE } from '../../core/input/limits.ts';
import { readVec } from '../../core/math/vec.ts';
import type { GridGeometry } from '../../core/types/flow-fields.ts';
import { Lattice } from './lattice.ts';

/** 4,096 x 4,096. */
export const MAX_GRID_CELLS = 16_777_216;

/** The least cost or cell size. */
const MIN_MAGNITUDE = 1e-15;

/** A grid that has been checked and copied. */
export interface CostGrid {
  readonly lattice: Lattice;
  /** By the lattice's indices. */
  readonly costs: Float64Array;
  /** The least and greatest costs of the cells that are not walls. */
  readonly minCost: number;
  readonly maxCost: number;
}

function isPositive(value: unknown): value is number {
  return isNumber(value) && value >= MIN_MAGNITUDE;
}

function positiveRange(): string {
  return `a positive number from ${MIN_MAGNITUDE} to ${MAX_MAGNITUDE.toExponential()}`;
}

/** The cost that a value stands for, or NaN. */
function costOf(value: unknown): number {
  if (isPositive(value)) return value;
  return value === null || value === Infinity ? Infinity : Number.NaN;
}

export function readCost(value: unknown, name: string): number {
  return costOf(value) || refuse(name, `${positiveRange()}, or Infinity or null for a wall`, value);
}

function readSide(value: unknown, name: string): number {
  return Number.isInteger(value) && Number(value) > 0 ? Number(value) : refuse(name, 'a whole number above 0', value);
}

function readGeometry(grid: Fields): GridGeometry {
  const { cellSize = 1, origin = { x: 0, y: 0 }, diagonals = true, layout = 'square' } = grid;
  const width = readSide(grid.width, 'grid.width');
  const height = readSide(grid.height, 'grid.height');
  if (width * height > MAX_GRID_CELLS) {
    throw new RangeError(`grid must have at most ${MAX_GRID_CELLS} cells, not ${width} x ${height}`);
  }
  return {
    width,
    height,
    cellSize: isPositive(cellSize) ? cellSize : refuse('grid.cellSize', positiveRange(), cellSize),
    origin: readVec(origin, 'grid.origin'),
    diagonals: readFlag(diagonals, 'grid.diagonals'),
    layout: readChoice(layout, 'grid.layout', ['square', 'hex-pointy', 'hex-flat']),
  };
}

function readCostList(value: unknown, { width, height }: GridGeometry): ArrayLike<unknown> {
  if (!isObject(value) || typeof value.length !== 'number') return refuse('grid.costs', 'an array', value);
  if (value.length !== width * height) {
    throw new RangeError(`grid.costs must hold ${width} x ${height} costs, row by row, not ${value.length}`);
  }
  return value as unknown as ArrayLike<unknown>;
}

/** Copies the costs of one line, and widens the grid's range of costs to hold them. */
function copyLine(
  given: ArrayLike<unknown>,
  line: number,
  result: { -readonly [K in keyof CostGrid]: CostGrid[K] },
): void {
  const { lattice, costs } = result;
  const { places, swapped } = lattice;
  const spacing = swapped ? lattice.lines : 1;
  const first = lattice.indexOf(0, line);
  let { minCost, maxCost } = result;
  for (let place = 0, at = swapped ? line : line * places; place < places; place++, at += spacing) {
    const value = given[at];
    // A cost within the range so far needs no check. Walls are counted in without a branch, which would be mispredicted.
    if (
      typeof value === 'number' &&
      (+(value >= minCost) & (+(value <= maxCost) | +(value > Number.MAX_VALUE))) === 1
    ) {
      costs[first + place] = value;
      continue;
    }
    const cost = costOf(value) || readCost(value, `grid.costs[${at}]`);
    if (cost < minCost) minCost = cost;
    if (cost > maxCost && cost < Infinity) maxCost = cost;
    costs[first + place] = cost;
  }
  result.minCost = minCost;
  result.maxCost = maxCost;
}

/** Checks and copies a grid. */
export function readGrid(value: unknown): CostGrid {
  const grid = readObject(value, 'grid');
  const lattice = new Lattice(readGeometry(grid));
  const given = grid.costs === undefined ? undefined : readCostList(grid.costs, lattice.grid);
  const result = { lattice, costs: new Float64Array(lattice.size), minCost: MAX_MAGNITUDE, maxCost: 0 };
  let end = 0;
  for (let line = 0; line < lattice.lines; line++) {
    const first = lattice.indexOf(0, line);
    result.costs.fill(Infinity, end, first);
    end = first + lattice.places;
    if (given === undefined) result.costs.fill(1, first, end);
    else copyLine(given, line, result);
  }
  result.costs.fill(Infinity, end);
  return given === undefined ? { ...result, minCost: 1, maxCost: 1 } : result;
}
