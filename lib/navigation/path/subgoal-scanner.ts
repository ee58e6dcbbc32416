// The subgoals of a square grid and the edges between them, after Uras, Koenig and Hernandez, "Subgoal Graphs for
// Optimal Pathfinding in Eight-Neighbor Grids" (2013). A subgoal is an open cell diagonally next to a wall's convex
// corner. Their clearance tables are replaced by bit scans, as in Harabor and Grastien, "Improving Jump Point Search"
// (2014), so that a changed wall costs only its own lines.
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { BitSet } from './bit-set.ts';

/** Finds the subgoals that a cell reaches directly. */
export class SubgoalScanner {
  readonly #lattice: Lattice;
  readonly #blocked: BitSet;
  /** The cells that stop a scan, which are the blocked ones and the subgoals: by the lattice's indices, and transposed. */
  readonly #rows: BitSet;
  readonly #columns: BitSet;
  readonly #columnStride: number;

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#lattice = lattice;
    this.#blocked = blocked;
    this.#columnStride = lattice.lines + 1;
    this.#rows = new BitSet(lattice.size).fill();
    this.#columns = new BitSet((lattice.places + 2) * this.#columnStride).fill();
  }

  /** Call this when a cell of the line, or of one beside it, has been blocked or opened. */
  refreshLine(line: number): void {
    const { places, stride } = this.#lattice;
    const blocked = this.#blocked;
    const first = this.#lattice.indexOf(0, line);
    for (let place = 0, cell = first; place < places; place++, cell++) {
      const stops =
        blocked.has(cell) ||
        this.hasCorner(cell, -1, -stride) ||
        this.hasCorner(cell, 1, -stride) ||
        this.hasCorner(cell, -1, stride) ||
        this.hasCorner(cell, 1, stride);
      if (stops === this.#rows.has(cell)) continue;
      this.#rows.set(cell, stops);
      this.#columns.set(this.#transposed(place, line), stops);
    }
  }

  /** Whether a wall has a convex corner at an open cell's vertex, given as offsets along and across the lines. */
  hasCorner(cell: number, along: number, across: number): boolean {
    const blocked = this.#blocked;
    return blocked.has(cell + along + across) && !blocked.has(cell + along) && !blocked.has(cell + across);
  }

  /**
   * The subgoals that are direct-h-reachable from a cell: every shortest sequence of steps to them is open and passes
   * no other subgoal. The straight line between the two centres is then clear too.
   */
  scan(cell: number): number[] {
    const lattice = this.#lattice;
    const transposed = this.#transposed(lattice.placeOf(cell), lattice.lineOf(cell));
    const found: number[] = [];
    const { stride } = lattice;
    const left = this.#scanSide(this.#rows, cell, -1, stride, cell, -1, found);
    const right = this.#scanSide(this.#rows, cell, 1, stride, cell, 1, found);
    for (let dy = -1; dy <= 1; dy += 2) {
      const across = this.#scanSide(this.#columns, transposed, dy, this.#columnStride, cell, dy * stride, found);
      this.#scanQuadrant(cell, transposed, -1, dy, left, across, found);
      this.#scanQuadrant(cell, transposed, 1, dy, right, across, found);
    }
    return found;
  }

  #transposed(place: number, line: number): number {
    return (place + 1) * this.#columnStride + line + 1;
  }

  /** Walks a diagonal, and scans along both axes from each of its cells, never farther than from the one before. */
  #scanQuadrant(
    start: number,
    transposed: number,
    dx: number,
    dy: number,
    width: number,
    height: number,
    found: number[],
  ): void {
    const blocked = this.#blocked;
    const across = dy * this.#lattice.stride;
    const columnStep = dx * this.#columnStride + dy;
    let rowLimit = width;
    let columnLimit = height;
    for (let cell = start, bit = transposed; !blocked.has(cell + dx) && !blocked.has(cell + across); ) {
      cell += dx + across;
      bit += columnStep;
      if (this.#rows.has(cell)) {
        if (!blocked.has(cell)) found.push(cell);
        return;
      }
      if (rowLimit > 0) rowLimit = this.#scanSide(this.#rows, cell, dx, rowLimit, cell, dx, found);
      if (columnLimit > 0) columnLimit = this.#scanSide(this.#columns, bit, dy, columnLimit, cell, across, found);
    }
  }

  /**
   * Looks at up to `limit` cells in a straight line from `cell`, whose place in `stops` is `bit`. Lists the subgoal that
   * stops the scan, if one does, and returns how many cells were passed.
   */
  #scanSide(
    stops: BitSet,
    bit: number,
    sign: number,
    limit: number,
    cell: number,
    offset: number,
    found: number[],
  ): number {
    const steps = sign > 0 ? stops.next(bit + 1, bit + limit) - bit : bit - stops.previous(bit - 1, bit - limit);
    if (steps > limit) return limit;
    if (!this.#blocked.has(cell + steps * offset)) found.push(cell + steps * offset);
    return steps - 1;
  }
}
