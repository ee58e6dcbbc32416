import type { Body, Vec } from './geometry2.ts';

/** Where the cells of a grid lie, and which are neighbours. */
export interface GridGeometry {
  /** The number of columns. A grid has at most 16,777,216 cells. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** The distance between the centres of cells that share a side. Default 1. */
  readonly cellSize: number;
  /** The least corner of square cell (0, 0), or the centre of hex cell (0, 0). Default (0, 0). */
  readonly origin: Vec;
  /** Whether square cells have eight neighbours, not four. A diagonal step never cuts a wall's corner. Default true. */
  readonly diagonals: boolean;
  /** Default `'square'`. Odd rows of pointy hexes are shifted toward +x, and odd columns of flat ones toward +y. */
  readonly layout: 'square' | 'hex-pointy' | 'hex-flat';
}

/** The ground that a flow field covers. A step costs its length in world units times the cost of the cell it leaves. */
export interface Grid extends Partial<GridGeometry> {
  readonly width: number;
  readonly height: number;
  /** A positive cost for each cell, row by row. `Infinity` or `null` is a wall. Default: 1 everywhere. */
  readonly costs?: ArrayLike<number | null>;
}

/** A cell of a grid. Its place in a row-major array is `row * width + column`. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** Where to go: the cell of a point, or all the cells that a body reaches. */
export type Goal = Vec | Body;

/** A body that raises the cost of the cells it reaches. Where zones overlap, the highest cost counts. */
export interface CostZone extends Body {
  readonly cost: number;
  /** The zone reaches this far beyond the shape. Default 0. */
  readonly range?: number;
}

/** Options of `computeFlowField`. */
export interface FlowFieldOptions {
  /** Each blocks the cells whose inside it reaches. One without area that lies on a border blocks both sides. */
  readonly obstacles?: readonly Body[];
  readonly costs?: readonly CostZone[];
  /** The units' radius: also blocks each cell whose centre is nearer than this to a wall or an obstacle's cell. */
  readonly clearance?: number;
  /** Blends directions from central differences, in place of pointing at a neighbour. Default false. */
  readonly smooth?: boolean;
}

/** The cheapest way to a goal from every cell of a grid. Points are in world units. A field never changes. */
export interface FlowField {
  readonly grid: GridGeometry;
  /** The option of that name, or 0. */
  readonly clearance: number;
  /** The cost of the way from the point's cell: 0 at a goal; Infinity in a blocked cell, outside, or cut off. */
  distanceAt(point: Vec): number;
  /** A unit vector along the way; in a blocked cell, the way out. Zero at a goal, outside, or cut off. */
  directionAt(point: Vec): Vec;
  /** The cost of the point's cell. Infinity in a wall, under an obstacle or outside, but not for clearance alone. */
  costAt(point: Vec): number;
  /** The centres of the cells from the point's own to a goal. Empty if there is no way. */
  pathFrom(point: Vec): Vec[];
  /**
   * Whether one of the spawn points, which has a way to a goal now, would have none with these further obstacles.
   * Covering a spawn point, or every goal, counts.
   */
  wouldSeal(obstacles: Body | readonly Body[], spawns: readonly Vec[]): boolean;
  /** The cell that holds a point, or undefined outside the grid. */
  cellAt(point: Vec): Cell | undefined;
  centerOf(cell: Cell): Vec;
  /** A new array of `distanceAt` for every cell, row by row. */
  distances(): Float64Array;
  /** A new array of `directionAt` for every cell's centre, row by row, as x, y, x, y... Zero in blocked cells. */
  directions(): Float64Array;
  /** A new array of `costAt` for every cell, row by row. */
  costs(): Float64Array;
}
