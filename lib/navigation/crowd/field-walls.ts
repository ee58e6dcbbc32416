import { marginFor } from '../../core/math/tolerance.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Lattice, OUTSIDE } from '../../geometry2/grid/lattice.ts';
import type { CostGrid } from '../../geometry2/grid/read-grid.ts';
import { CellWalls } from './cell-walls.ts';
import type { WallConstraints, Walls } from './wall-constraints.ts';

/** An agent on a wall's outline is taken to stand this many margins of rounding away from it. */
const WALL_OFFSET = 64;

/** What agents keep out of in a changing flow field. */
export class FieldWalls implements Walls {
  readonly #lattice: Lattice;
  readonly #groundCosts: Float64Array;
  readonly #allWalls: CellWalls;
  /** Those of the grid itself, which hold even for an agent that an obstacle has landed on. */
  readonly #groundWalls: CellWalls;
  #field: FlowField;

  constructor({ lattice, costs }: CostGrid, field: FlowField) {
    this.#lattice = lattice;
    this.#groundCosts = costs;
    this.#field = field;
    this.#allWalls = new CellWalls(lattice, (cell) => this.isSolid(cell));
    this.#groundWalls = new CellWalls(lattice, (cell) => this.isWall(cell));
  }

  follow(field: FlowField): void {
    if (field !== this.#field) this.#allWalls.forget();
    this.#field = field;
  }

  gather(x: number, y: number, near: WallConstraints): void {
    const point = { x, y };
    if (this.#field.costAt(point) < Infinity) this.#allWalls.gather(x, y, near);
    else if (!this.isWall(this.#lattice.locate(point))) this.#groundWalls.gather(x, y, near);
  }

  /**
   * Where an agent's step starts: at its position, unless that is on the very outline of a wall. From there it could
   * slide along a border that belongs to the wall's cell, and come out on the far side.
   */
  startOf(point: Vec): Vec {
    const lattice = this.#lattice;
    const { x, y } = point;
    const margin = marginFor(Math.abs(x) + Math.abs(y) + lattice.grid.cellSize);
    // Most are well inside a cell, and a diagonal through the point would cross any border.
    const first = lattice.locate({ x: x - margin, y: y - margin });
    if (first !== OUTSIDE && first === lattice.locate({ x: x + margin, y: y + margin })) return point;
    const cell = lattice.locate(point);
    const around = [-margin, margin].flatMap((dx) => [-margin, margin].map((dy) => ({ x: x + dx, y: y + dy })));
    if (!around.some((near) => this.#bars(cell, lattice.locate(near)))) return point;
    const center = lattice.toWorld(lattice.centerOf(cell));
    const share = Math.min(1, (WALL_OFFSET * margin) / lattice.grid.cellSize);
    return { x: x + share * (center.x - x), y: y + share * (center.y - y) };
  }

  /** Whether a cell is a wall of the grid itself, or outside it. */
  isWall(cell: number): boolean {
    return cell === OUTSIDE || this.#groundCosts[cell] === Infinity;
  }

  /** The same, or under an obstacle. */
  isSolid(cell: number): boolean {
    return this.isWall(cell) || this.#field.costAt(this.#lattice.toWorld(this.#lattice.centerOf(cell))) === Infinity;
  }

  /** Whether an agent in a cell must keep out of another. */
  #bars(cell: number, other: number): boolean {
    if (other === cell || this.isWall(cell)) return false;
    return this.isSolid(cell) ? this.isWall(other) : this.isSolid(other);
  }
}
