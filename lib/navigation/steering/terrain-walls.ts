import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf, ZERO } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { OUTSIDE } from '../../geometry2/grid/lattice.ts';
import type { WallConstraints, Walls } from '../crowd/wall-constraints.ts';
import type { Terrain } from './terrain.ts';

/** An agent on a wall's outline is taken to stand this many margins of rounding away from it. */
const WALL_OFFSET = 64;

/** What agents keep out of on a terrain. */
export class TerrainWalls implements Walls {
  readonly #terrain: Terrain;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  gather(x: number, y: number, near: WallConstraints): void {
    const terrain = this.#terrain;
    const cell = terrain.lattice.locate({ x, y });
    if (terrain.isSolid(x, y, cell)) {
      if (!terrain.isWall(cell)) terrain.gridWalls.gather(x, y, near);
    } else if (!terrain.cellWalls.isFarFrom(cell, near.reach)) terrain.gather(x, y, near);
  }

  /**
   * Where an agent's step starts: at its position, unless that is on the very outline of a wall. From there it could
   * slide along a border that belongs to the wall's cell, and come out on the far side.
   */
  startOf(point: Vec, cell: number): Vec {
    const terrain = this.#terrain;
    const { lattice } = terrain;
    if (cell === OUTSIDE || terrain.cellWalls.isFarFrom(cell, 0)) return point;
    const { x, y } = point;
    const margin = marginFor(Math.abs(x) + Math.abs(y) + lattice.grid.cellSize);
    // Most are well inside a cell, and a diagonal through the point would cross any border.
    const first = lattice.locate({ x: x - margin, y: y - margin });
    if (first !== OUTSIDE && first === lattice.locate({ x: x + margin, y: y + margin })) return point;
    const around = [-margin, margin].flatMap((dx) => [-margin, margin].map((dy) => ({ x: x + dx, y: y + dy })));
    if (!around.some((near) => this.#bars(cell, lattice.locate(near)))) return point;
    const center = terrain.centerOf(cell);
    const fraction = Math.min(1, (WALL_OFFSET * margin) / lattice.grid.cellSize);
    return { x: x + fraction * (center.x - x), y: y + fraction * (center.y - y) };
  }

  /**
   * The direction from under an obstacle to the nearest open cell, by a breadth-first search that never crosses the
   * grid's walls. From inside such a wall it may. Zero if there is no way out.
   */
  escapeFrom(point: Vec, start: number): Vec {
    const terrain = this.#terrain;
    const { lattice } = terrain;
    if (start === OUTSIDE) return ZERO;
    const isBarred = (cell: number): boolean => {
      if (!terrain.isWall(start)) return terrain.isWall(cell);
      const line = lattice.lineOf(cell);
      return line < 0 || line >= lattice.lines || lattice.placeOf(cell) >= lattice.places;
    };
    const away = (cell: number): number => {
      const { x, y } = lattice.offsetIn(cell, point);
      return lengthOf(x, y);
    };
    const firstSteps = new Map([[start, start]]);
    for (let layer = [start]; layer.length > 0; ) {
      const next: number[] = [];
      for (const cell of layer) {
        for (const { offset } of lattice.sides) {
          if (firstSteps.has(cell + offset) || isBarred(cell + offset)) continue;
          firstSteps.set(cell + offset, cell === start ? cell + offset : (firstSteps.get(cell) as number));
          next.push(cell + offset);
        }
      }
      const exits = next.filter((cell) => !terrain.isCovered(cell));
      if (exits.length > 0) {
        const exit = exits.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
        const step = firstSteps.get(exit) as number;
        const { x, y } = lattice.orient(lattice.offsetIn(step, point));
        return { x: -x / away(step), y: -y / away(step) };
      }
      layer = next;
    }
    return ZERO;
  }

  /** Whether an agent in a cell must keep out of another. */
  #bars(cell: number, other: number): boolean {
    const terrain = this.#terrain;
    if (other === cell || terrain.isWall(cell)) return false;
    return terrain.isCovered(cell) ? terrain.isWall(other) : terrain.isCovered(other);
  }
}
