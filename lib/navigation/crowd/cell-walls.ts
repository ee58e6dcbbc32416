import type { Vec } from '../../core/types/geometry2.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import type { WallConstraints, Walls } from './wall-constraints.ts';

/** An entry of the cache has a bit for each side of its cell, and above them the generation that it is true of. */
const SIDE_BITS = 6;
const GENERATIONS = 1 << (16 - SIDE_BITS);

/** No part of a cell, square or hex, is farther from its centre along either axis, in cell sizes. */
const CELL_REACH = 0.6;

/** The borders between a grid's open and solid cells as walls. They are worked out where agents go, and remembered. */
export class CellWalls implements Walls {
  readonly #lattice: Lattice;
  readonly #isSolid: (cell: number) => boolean;
  /** The ends of each side, from a cell's centre, in world units. */
  readonly #sides: readonly { readonly from: Vec; readonly to: Vec }[];
  readonly #cache: Uint16Array;
  #generation = 1;

  constructor(lattice: Lattice, isSolid: (cell: number) => boolean) {
    this.#lattice = lattice;
    this.#isSolid = isSolid;
    this.#cache = new Uint16Array(lattice.size);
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
    this.#generation = 1;
  }

  gather(x: number, y: number, near: WallConstraints): void {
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

  #addSides(cell: number, walled: number, x: number, y: number, near: WallConstraints): void {
    const center = this.#lattice.toWorld(this.#lattice.centerOf(cell));
    const toX = center.x - x;
    const toY = center.y - y;
    for (let side = 0; side < this.#sides.length; side++) {
      const { from, to } = this.#sides[side];
      if (walled & (1 << side)) near.addEdge(toX + from.x, toY + from.y, toX + to.x, toY + to.y, 0);
    }
  }

  #walledSides(cell: number): number {
    const known = this.#cache[cell];
    if (known >> SIDE_BITS === this.#generation) return known & ((1 << SIDE_BITS) - 1);
    let walled = 0;
    if (!this.#isSolid(cell)) {
      for (const [side, { offset }] of this.#lattice.sides.entries()) {
        if (this.#isSolid(cell + offset)) walled |= 1 << side;
      }
    }
    this.#cache[cell] = (this.#generation << SIDE_BITS) | walled;
    return walled;
  }
}
