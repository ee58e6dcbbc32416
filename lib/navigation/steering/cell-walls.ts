import type { Vec } from '../../core/types/geometry2.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import type { EdgeSink } from '../crowd/wall-constraints.ts';

/** An entry of a cache has six bits of value, and above them the generation that it is true of. */
const VALUE_BITS = 6;
const VALUE_MASK = (1 << VALUE_BITS) - 1;
const GENERATIONS = 1 << (16 - VALUE_BITS);

/** How many rings of cells round a cell are searched for the nearest wall. */
const MAX_RINGS = 4;

/** No part of a cell, square or hex, is farther from its centre along either axis, in cell sizes. */
const CELL_REACH = 0.6;

/** The borders between a grid's open and solid cells as walls. They are worked out where agents go, and remembered. */
export class CellWalls {
  readonly #lattice: Lattice;
  readonly #costs: Float64Array;
  /** The ends of each side, from a cell's centre, in world units. */
  readonly #sides: readonly { readonly from: Vec; readonly to: Vec }[];
  /** For each cell, a bit for each side that has a wall. */
  readonly #cache: Uint16Array;
  /** For each cell, the first ring round it that holds a wall. */
  readonly #rings: Uint16Array;
  #generation = 1;

  constructor(lattice: Lattice, costs: Float64Array) {
    this.#lattice = lattice;
    this.#costs = costs;
    this.#cache = new Uint16Array(lattice.size);
    this.#rings = new Uint16Array(lattice.size);
    const out = lattice.grid.cellSize / 2;
    const along = lattice.hex ? out / Math.sqrt(3) : out;
    this.#sides = lattice.sides.map(({ direction }) => {
      const { x, y } = lattice.orient(direction);
      return {
        from: { x: out * x - along * y, y: out * y + along * x },
        to: { x: out * x + along * y, y: out * y - along * x },
      };
    });
  }

  /** To be called when any cell may have changed. */
  forget(): void {
    if (++this.#generation < GENERATIONS) return;
    this.#cache.fill(0);
    this.#rings.fill(0);
    this.#generation = 1;
  }

  /** True only if no wall is within `reach` of any point of a cell. */
  isFarFrom(cell: number, reach: number): boolean {
    if (this.#rings[cell] >> VALUE_BITS !== this.#generation) {
      this.#rings[cell] = (this.#generation << VALUE_BITS) | this.#firstWalledRing(cell);
    }
    const { grid, hex } = this.#lattice;
    return reach < ((this.#rings[cell] & VALUE_MASK) - 1) * grid.cellSize * (hex ? 0.5 : 1);
  }

  gather(x: number, y: number, near: EdgeSink): void {
    const lattice = this.#lattice;
    const local = lattice.toLocal({ x, y });
    const span = near.reach / lattice.grid.cellSize + CELL_REACH;
    const lastLine = Math.min(lattice.lines - 1, Math.floor((local.y + span) / lattice.pitch));
    for (let line = Math.max(0, Math.ceil((local.y - span) / lattice.pitch)); line <= lastLine; line++) {
      const along = local.x - lattice.shiftOf(line);
      const first = lattice.indexOf(0, line);
      const lastPlace = Math.min(lattice.places - 1, Math.floor(along + span));
      for (let place = Math.max(0, Math.ceil(along - span)); place <= lastPlace; place++) {
        const walled = this.#walledSides(first + place);
        if (walled !== 0) this.#addSides(first + place, walled, x, y, near);
      }
    }
  }

  #addSides(cell: number, walled: number, x: number, y: number, near: EdgeSink): void {
    const center = this.#lattice.toWorld(this.#lattice.centerOf(cell));
    const toX = center.x - x;
    const toY = center.y - y;
    for (let side = 0; side < this.#sides.length; side++) {
      const { from, to } = this.#sides[side];
      if (walled & (1 << side)) near.addEdge(toX + from.x, toY + from.y, toX + to.x, toY + to.y, 0);
    }
  }

  /** Rings are squares of places and lines. The rim of the grid is a wall, so none reaches past it. */
  #firstWalledRing(cell: number): number {
    const lattice = this.#lattice;
    const [place, line] = [lattice.placeOf(cell), lattice.lineOf(cell)];
    for (let ring = 0; ring < MAX_RINGS; ring++) {
      for (let across = -ring; across <= ring; across++) {
        const middle = lattice.indexOf(place, line + across);
        const skip = Math.abs(across) === ring ? 1 : 2 * ring;
        for (let at = middle - ring; at <= middle + ring; at += skip) if (!(this.#costs[at] < Infinity)) return ring;
      }
    }
    return MAX_RINGS;
  }

  #walledSides(cell: number): number {
    const known = this.#cache[cell];
    if (known >> VALUE_BITS === this.#generation) return known & VALUE_MASK;
    let walled = 0;
    if (this.#costs[cell] < Infinity) {
      for (const [side, { offset }] of this.#lattice.sides.entries()) {
        if (this.#costs[cell + offset] === Infinity) walled |= 1 << side;
      }
    }
    this.#cache[cell] = (this.#generation << VALUE_BITS) | walled;
    return walled;
  }
}
