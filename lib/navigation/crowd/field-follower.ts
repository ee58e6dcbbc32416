import { lengthOf } from '../../core/math/vec.ts';
import type { FlowField } from '../../core/types/flow-fields.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import type { CostGrid } from '../../geometry2/grid/read-grid.ts';
import { FieldWalls } from './field-walls.ts';

/** What the field tells an agent. */
export interface FieldSample {
  /** A unit vector, or zero. */
  readonly direction: Vec;
  /** The cost of the way left: 0 only on a goal, and Infinity if there is none. */
  readonly distance: number;
  /** The cost of the ground here: Infinity under an obstacle. */
  readonly cost: number;
}

/** A vector shorter than this is what rounding has left of zero, and has no direction. */
const CANCELLED = 1e-9;

export const isZero = ({ x, y }: Vec): boolean => x === 0 && y === 0;

function unitOr(x: number, y: number, otherwise: Vec): Vec {
  const length = lengthOf(x, y);
  return length > CANCELLED ? { x: x / length, y: y / length } : otherwise;
}

/** A changing flow field as agents meet it: where to head, and what to keep out of. */
export class FieldFollower {
  readonly walls: FieldWalls;
  readonly #lattice: Lattice;
  #field: FlowField;

  constructor(ground: CostGrid, field: FlowField) {
    this.walls = new FieldWalls(ground, field);
    this.#lattice = ground.lattice;
    this.#field = field;
  }

  follow(field: FlowField): void {
    this.walls.follow(field);
    this.#field = field;
  }

  sampleAt(point: Vec): FieldSample {
    const field = this.#field;
    const distance = field.distanceAt(point);
    const cost = field.costAt(point);
    if (cost === Infinity) return { direction: this.#escapeFrom(point) ?? field.directionAt(point), distance, cost };
    const direction = field.directionAt(point);
    const tooNearWall = distance === Infinity && !isZero(direction);
    return tooNearWall ? this.#rejoin(point, direction, cost) : { direction, distance, cost };
  }

  /** Crowds press agents into the clearance along walls. They come out of it aslant, and so keep up with the rest. */
  #rejoin(start: Vec, out: Vec, cost: number): FieldSample {
    const field = this.#field;
    const { cellSize } = field.grid;
    let point = start;
    for (let gone = cellSize; gone <= 2 * (field.clearance + cellSize); gone += cellSize) {
      const step = field.directionAt(point);
      point = { x: point.x + step.x * cellSize, y: point.y + step.y * cellSize };
      const distance = field.distanceAt(point);
      if (distance === Infinity) continue;
      const onward = field.directionAt(point);
      return { direction: unitOr(out.x + onward.x, out.y + onward.y, out), distance: distance + gone * cost, cost };
    }
    return { direction: out, distance: Infinity, cost };
  }

  /**
   * The way from under an obstacle to the nearest open cell. Unlike the field's own, it never crosses the grid's walls.
   */
  #escapeFrom(point: Vec): Vec | undefined {
    const { walls } = this;
    const lattice = this.#lattice;
    const start = lattice.locate(point);
    if (walls.isWall(start)) return undefined;
    const away = (cell: number): number => {
      const { x, y } = lattice.offsetIn(cell, point);
      return lengthOf(x, y);
    };
    const firstSteps = new Map([[start, start]]);
    for (let layer = [start]; layer.length > 0; ) {
      const next: number[] = [];
      for (const cell of layer) {
        for (const { offset } of lattice.sides) {
          if (firstSteps.has(cell + offset) || walls.isWall(cell + offset)) continue;
          firstSteps.set(cell + offset, cell === start ? cell + offset : (firstSteps.get(cell) as number));
          next.push(cell + offset);
        }
      }
      const exits = next.filter((cell) => !walls.isSolid(cell));
      if (exits.length > 0) {
        const exit = exits.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
        const { x, y } = lattice.orient(lattice.offsetIn(firstSteps.get(exit) as number, point));
        return unitOr(-x, -y, { x: 0, y: 0 });
      }
      layer = next;
    }
    return { x: 0, y: 0 };
  }
}
