// One indexing scheme for square, pointy-hex and flat-hex grids (hex offset coordinates as in Patel, "Hexagonal Grids").
// A cell has a `line` and a `place` in that line: its row and column, or, for flat hexes, its column and row, since they
// are pointy hexes with x and y swapped. The array is padded with wall cells round every line, and every second line of
// hexes starts one entry later, so that a neighbour is always a fixed offset away and no step needs a bounds check.

import type { Cell, GridGeometry } from '../../core/types/flow-fields.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** A point or direction in cell sizes: x along the lines, y across them, from the centre of the first cell. */
export type Local = Vec;

/** The move from a cell to one neighbour. */
export interface Step {
  readonly offset: number;
  /** In cell sizes. */
  readonly length: number;
  readonly direction: Local;
  /** The offsets of the two cells whose corners a diagonal passes. Both are 0 for a step through a side. */
  readonly left: number;
  readonly right: number;
}

/** The cells of one line from place `from` to place `to`, both included. */
export interface Run {
  readonly line: number;
  readonly from: number;
  readonly to: number;
}

/** Stands for the cell of a point that is not on the grid. */
export const OUTSIDE = -1;

const HEX_PITCH = Math.sqrt(3) / 2;

/** The given vectors, then their opposites. */
function withOpposites(half: readonly Local[]): Local[] {
  return [...half, ...half.map(({ x, y }) => ({ x: 0 - x, y: 0 - y }))];
}

/** The cells of a grid: their indices, their neighbours and their positions in the world. */
export class Lattice {
  readonly grid: GridGeometry;
  readonly hex: boolean;
  /** Whether lines are columns, with the world's x and y swapped. */
  readonly swapped: boolean;
  readonly lines: number;
  /** How many cells a line has. */
  readonly places: number;
  /** The distance between lines, in cell sizes. */
  readonly pitch: number;
  /** The length of an array that holds every cell and the walls round them. */
  readonly size: number;
  /** The steps through a cell's sides. Each one's opposite is half the list further on. */
  readonly sides: readonly Step[];
  /** The sides, then the diagonals. */
  readonly steps: readonly Step[];
  /** A cell's outline about its centre. */
  readonly vertices: readonly Local[];
  /** The offset from a square cell to the one in the next line. */
  readonly stride: number;

  constructor(grid: GridGeometry) {
    this.grid = grid;
    this.hex = grid.layout !== 'square';
    this.swapped = grid.layout === 'hex-flat';
    this.lines = this.swapped ? grid.width : grid.height;
    this.places = this.swapped ? grid.height : grid.width;
    this.pitch = this.hex ? HEX_PITCH : 1;
    this.stride = this.places + 1;
    this.size = this.indexOf(this.places, this.lines) + 1;

    const slanted = (x: number, y: number): Local[] => [
      { x, y },
      { x: -x, y },
    ];
    const across = this.hex ? slanted(0.5, HEX_PITCH) : [{ x: 0, y: 1 }];
    const diagonals = grid.diagonals && !this.hex ? withOpposites(slanted(1, 1)) : [];
    this.sides = withOpposites([{ x: 1, y: 0 }, ...across]).map((direction) => this.#sideStep(direction));
    this.steps = [...this.sides, ...diagonals.map((corner) => this.#diagonalStep(corner))];
    const [near, far] = slanted(0.5, this.hex ? HEX_PITCH / 3 : 0.5);
    this.vertices = withOpposites(this.hex ? [near, { x: 0, y: 2 * near.y }, far] : [near, far]);
  }

  #sideStep(direction: Local): Step {
    const offset = direction.x + Math.sign(direction.y) * (this.stride + this.shiftOf(1));
    return { offset: offset | 0, length: 1, direction, left: 0, right: 0 };
  }

  #diagonalStep({ x, y }: Local): Step {
    const [left, right] = [x | 0, (y * this.stride) | 0];
    const direction = { x: x * Math.SQRT1_2, y: y * Math.SQRT1_2 };
    return { offset: left + right, length: Math.SQRT2, direction, left, right };
  }

  /** How far a line's centres are shifted along it. */
  shiftOf(line: number): number {
    return this.hex ? (line & 1) / 2 : 0;
  }

  indexOf(place: number, line: number): number {
    return (line + 1) * this.stride + place + 1 + (this.hex ? (line + 1) >> 1 : 0);
  }

  lineOf(cell: number): number {
    return Math.floor((cell - this.stride - 1) / (this.stride + this.shiftOf(1)));
  }

  placeOf(cell: number): number {
    return cell - this.indexOf(0, this.lineOf(cell));
  }

  indexOfCell({ column, row }: Cell): number {
    return this.swapped ? this.indexOf(row, column) : this.indexOf(column, row);
  }

  cellOf(index: number): Cell {
    const [place, line] = [this.placeOf(index), this.lineOf(index)];
    return this.swapped ? { column: line, row: place } : { column: place, row: line };
  }

  /** Calls `visit` with each cell's index here and its index in a user's row-major array. */
  forEachCell(visit: (cell: number, rowMajor: number) => void): void {
    const { width } = this.grid;
    const [perLine, perPlace] = this.swapped ? [1, width] : [width, 1];
    for (let line = 0; line < this.lines; line++) {
      const first = this.indexOf(0, line);
      for (let place = 0; place < this.places; place++) visit(first + place, line * perLine + place * perPlace);
    }
  }

  /** Turns a direction from the world's axes to the lattice's, or back. */
  orient(vector: Vec): Vec {
    return this.swapped ? { x: vector.y, y: vector.x } : { x: vector.x, y: vector.y };
  }

  toLocal({ x, y }: Vec): Local {
    const { origin, cellSize } = this.grid;
    const half = this.hex ? 0 : 0.5;
    return this.orient({ x: (x - origin.x) / cellSize - half, y: (y - origin.y) / cellSize - half });
  }

  toWorld(local: Local): Vec {
    const { origin, cellSize } = this.grid;
    const half = this.hex ? 0 : 0.5;
    const { x, y } = this.orient(local);
    return { x: origin.x + (x + half) * cellSize, y: origin.y + (y + half) * cellSize };
  }

  centerOf(cell: number): Local {
    const line = this.lineOf(cell);
    return { x: cell - this.indexOf(0, line) + this.shiftOf(line), y: line * this.pitch };
  }

  /** Where a point of the world lies from a cell's centre. */
  offsetIn(cell: number, point: Vec): Local {
    const [local, center] = [this.toLocal(point), this.centerOf(cell)];
    return { x: local.x - center.x, y: local.y - center.y };
  }

  /** The cell that holds a point of the world, or OUTSIDE. */
  locate(point: Vec): number {
    if (this.hex) return this.#nearestHex(this.toLocal(point));
    const { origin, cellSize } = this.grid;
    return this.#inside(Math.floor((point.x - origin.x) / cellSize), Math.floor((point.y - origin.y) / cellSize));
  }

  /** The same for a point in cell sizes. */
  locateLocal(point: Local): number {
    return this.hex ? this.#nearestHex(point) : this.#inside(Math.round(point.x), Math.round(point.y));
  }

  /** The nearest centre is in one of the two lines that the point lies between. */
  #nearestHex({ x, y }: Local): number {
    const line = Math.floor(y / HEX_PITCH);
    const [along, alongNext] = [x - this.shiftOf(line), x - this.shiftOf(line + 1)];
    const [place, placeNext] = [Math.round(along), Math.round(alongNext)];
    const [dx, dy] = [along - place, y - line * HEX_PITCH];
    const [dxNext, dyNext] = [alongNext - placeNext, HEX_PITCH - dy];
    const nearer = dx * dx + dy * dy < dxNext * dxNext + dyNext * dyNext;
    return nearer ? this.#inside(place, line) : this.#inside(placeNext, line + 1);
  }

  #inside(place: number, line: number): number {
    return place >= 0 && place < this.places && line >= 0 && line < this.lines
      ? this.indexOf(place | 0, line | 0)
      : OUTSIDE;
  }
}
