import { readArray, readCount, readObject, refuse } from '../../core/input/check.ts';
import { lengthOf, readVec } from '../../core/math/vec.ts';
import type { Cell, FlowField, GridGeometry } from '../../core/types/flow-fields.ts';
import type { Body, Vec } from '../../core/types/geometry2.ts';
import { type Local, OUTSIDE, type Step } from '../../geometry2/grid/lattice.ts';
import { readBody } from '../../geometry2/shapes/placed.ts';
import { EscapeRoutes } from './escape-routes.ts';
import { descentStep, type IntegrationField, isReachable } from './integration-field.ts';
import { rasterize } from './rasterize.ts';
import { smoothDirection } from './smooth.ts';
import { BLOCKED } from './step-cost.ts';
import { seals } from './would-seal.ts';

const ZERO: Local = { x: 0, y: 0 };

/**
 * A hex is wider than its side, so a walker that kept to the step's own direction could leave by another side. It
 * aims this fraction of the way to the next centre; aiming at the centre itself could run along a border.
 */
const HEX_AIM = 7 / 8;

function aim({ direction }: Step, offset: Local): Local {
  const x = direction.x * HEX_AIM - offset.x;
  const y = direction.y * HEX_AIM - offset.y;
  const length = lengthOf(x, y);
  return { x: x / length + 0, y: y / length + 0 };
}

/** The public face of an integration field: it checks arguments, and converts between cells and world units. */
export class Field implements FlowField {
  readonly grid: GridGeometry;
  readonly clearance: number;
  readonly #integration: IntegrationField;
  readonly #smooth: boolean;
  #escapeRoutes: EscapeRoutes | undefined;

  constructor(integration: IntegrationField, smooth: boolean) {
    this.grid = integration.lattice.grid;
    this.clearance = integration.clearance.distance;
    this.#integration = integration;
    this.#smooth = smooth;
  }

  /** Checks that a value is a field, and returns what lies behind it. */
  static integrationOf(field: unknown): IntegrationField {
    return field instanceof Field ? field.#integration : refuse('field', 'a flow field', field);
  }

  distanceAt(point: Vec): number {
    const cell = this.#locate(point);
    return cell === OUTSIDE ? Infinity : this.#distanceOf(cell);
  }

  directionAt(point: Vec): Vec {
    const { lattice } = this.#integration;
    const cell = this.#locate(point);
    const step = cell === OUTSIDE ? undefined : this.#stepFrom(cell);
    if (step === undefined) return { x: 0, y: 0 };
    if (!this.#smooth && !lattice.hex) return lattice.orient(step.direction);
    return lattice.orient(this.#directionIn(cell, lattice.offsetIn(cell, point), step));
  }

  costAt(point: Vec): number {
    const cell = this.#locate(point);
    return cell === OUTSIDE ? Infinity : this.#integration.costs.at(cell);
  }

  pathFrom(point: Vec): Vec[] {
    const { lattice, distances } = this.#integration;
    let cell = this.#locate(point);
    if (cell === OUTSIDE) return [];
    const cells = [cell];
    for (let step = this.#stepFrom(cell); step !== undefined; step = this.#stepFrom(cell)) {
      cell += step.offset;
      cells.push(cell);
    }
    return distances.at(cell) === 0 ? cells.map((each) => lattice.toWorld(lattice.centerOf(each))) : [];
  }

  wouldSeal(obstacles: Body | readonly Body[], spawns: readonly Vec[]): boolean {
    const { lattice, distances } = this.#integration;
    const bodies = Array.isArray(obstacles)
      ? Array.from(obstacles, (body, index) => readBody(body, `obstacles[${index}]`))
      : [readBody(obstacles, 'obstacle')];
    const starts = Array.from(readArray(spawns, 'spawns'), (spawn, index) => this.#locate(spawn, `spawns[${index}]`))
      .filter((cell) => cell !== OUTSIDE)
      .map((cell) => this.#exitFrom(cell))
      .filter((cell) => isReachable(distances.at(cell)));
    const walls = bodies.flatMap((body) => rasterize(body, 0, lattice));
    return seals(this.#integration, walls, starts);
  }

  cellAt(point: Vec): Cell | undefined {
    const cell = this.#locate(point);
    return cell === OUTSIDE ? undefined : this.#integration.lattice.cellOf(cell);
  }

  centerOf(cell: Cell): Vec {
    const { lattice } = this.#integration;
    const { width, height } = this.grid;
    const given = readObject(cell, 'cell');
    const [column, row] = [readCount(given.column, 'cell.column'), readCount(given.row, 'cell.row')];
    if (column >= width || row >= height) {
      throw new RangeError(`cell (${column}, ${row}) is outside the grid of ${width} x ${height}`);
    }
    return lattice.toWorld(lattice.centerOf(lattice.indexOfCell({ column, row })));
  }

  distances(): Float64Array {
    return this.#table((cell) => this.#distanceOf(cell));
  }

  directions(): Float64Array {
    const { lattice } = this.#integration;
    const pairs = new Float64Array(2 * this.grid.width * this.grid.height);
    lattice.forEachCell((cell, at) => {
      const step = descentStep(this.#integration, cell);
      if (step === undefined) return;
      const { x, y } = lattice.orient(this.#directionIn(cell, ZERO, step));
      pairs[2 * at] = x;
      pairs[2 * at + 1] = y;
    });
    return pairs;
  }

  costs(): Float64Array {
    return this.#table((cell) => this.#integration.costs.at(cell));
  }

  #table(read: (cell: number) => number): Float64Array {
    const values = new Float64Array(this.grid.width * this.grid.height);
    this.#integration.lattice.forEachCell((cell, at) => {
      values[at] = read(cell);
    });
    return values;
  }

  #locate(point: unknown, name = 'point'): number {
    return this.#integration.lattice.locate(readVec(point, name));
  }

  #blocks(cell: number): boolean {
    return this.#integration.distances.at(cell) === BLOCKED;
  }

  #distanceOf(cell: number): number {
    const distance = this.#integration.distances.at(cell);
    return distance === BLOCKED ? Infinity : distance * this.grid.cellSize;
  }

  #stepFrom(cell: number): Step | undefined {
    if (!this.#blocks(cell)) return descentStep(this.#integration, cell);
    this.#escapeRoutes ??= new EscapeRoutes(this.#integration);
    return this.#escapeRoutes.stepFrom(cell);
  }

  /** Where the way out of a cell ends: the cell itself, if it is open or there is none. */
  #exitFrom(start: number): number {
    let cell = start;
    while (this.#blocks(cell)) {
      const step = this.#stepFrom(cell);
      if (step === undefined) break;
      cell += step.offset;
    }
    return cell;
  }

  #directionIn(cell: number, offset: Local, step: Step): Local {
    const blend =
      this.#smooth && !this.#blocks(cell) ? smoothDirection(this.#integration, cell, offset, step) : undefined;
    return blend ?? (this.#integration.lattice.hex ? aim(step, offset) : step.direction);
  }
}
