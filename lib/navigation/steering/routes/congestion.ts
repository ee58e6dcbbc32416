// The cost of crowded ground, after Treuille, Cooper and Popovic, "Continuum Crowds": each agent spreads its area and
// its velocity over the cells round it. A crowd costs little to walk with, more if it stands, and most to walk against.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Lattice } from '../../../geometry2/grid/lattice.ts';
import type { Crowd } from '../../crowd/crowd.ts';

/** The crowded cells. It never changes. */
export interface Congestion {
  readonly cells: Int32Array;
  /** Three bytes a cell: the density, and the density times the velocity along each of the lattice's axes. */
  readonly values: Int32Array;
}

/** The density of ground that is wholly covered. */
const FULL = 100;

/** A lone agent stays below this density, which costs nothing. */
const FREE = 0.2 * FULL;

/** What each unit of density above that adds to the cost, in multiples of the cheapest ground's. */
const PRICE = 6 / FULL;

/** A queue counts as no denser than this. If its middle cost more, all would push in from its sides. */
const QUEUE = 0.4 * FULL;

/** How much of its density a crowd sheds by going one's way at full speed. */
const FLOW_WEIGHT = 0.8;

/**
 * The weight of the last measurement in the next. Without it, a crowd would swing from one route to another and back.
 */
const MEMORY = 0.5;

/** What crowding adds to the cost of leaving a cell along a unit vector in the lattice's axes. */
export function congestionCost(value: number, x: number, y: number): number {
  const flow = FLOW_WEIGHT * (((value << 16) >> 24) * x + ((value << 8) >> 24) * y);
  const excess = (value & 255) - FREE - flow;
  return excess > 0 ? excess * PRICE : 0;
}

export class CongestionMeter {
  readonly #lattice: Lattice;
  /** Three numbers a cell, all zero between measurements. */
  readonly #sums: Float32Array;
  readonly #radii: number;
  #touched: number[] = [];

  /** An agent is spread over `radii` of its radius, and a cell. */
  constructor(lattice: Lattice, radii: number) {
    this.#radii = radii;
    this.#lattice = lattice;
    this.#sums = new Float32Array(3 * lattice.size);
  }

  /**
   * Velocities are fractions of top speed. `queues` tells that all have the same goals. Returns undefined if no
   * cell is crowded.
   */
  measure(
    crowd: Crowd,
    flowX: Float64Array,
    flowY: Float64Array,
    last: Congestion | undefined,
    queues: boolean,
  ): Congestion | undefined {
    const lattice = this.#lattice;
    const sums = this.#sums;
    const [along, across] = lattice.swapped ? [flowY, flowX] : [flowX, flowY];
    for (let agent = 0; agent < crowd.size; agent++) {
      if (crowd.maxSpeed[agent] > 0) this.#spread(crowd, agent, along[agent], across[agent]);
    }
    for (let at = 0; last && at < last.cells.length; at++) {
      const value = last.values[at];
      const density = value & 255;
      this.#add(last.cells[at], MEMORY * density, ((value << 16) >> 24) / density, ((value << 8) >> 24) / density);
    }
    const cells = new Int32Array(this.#touched.length);
    const values = new Int32Array(cells.length);
    let [count, densest] = [0, 0];
    for (const cell of this.#touched) {
      const density = sums[3 * cell];
      if (density > FREE / 2) {
        const scale = Math.min(1, FULL / density);
        const most = queues ? QUEUE + FLOW_WEIGHT * scale * lengthOf(sums[3 * cell + 1], sums[3 * cell + 2]) : FULL;
        cells[count] = cell;
        values[count++] =
          Math.min(density * scale, most) |
          (((sums[3 * cell + 1] * scale) & 255) << 8) |
          (((sums[3 * cell + 2] * scale) & 255) << 16);
        densest = Math.max(densest, density);
      }
      sums[3 * cell] = sums[3 * cell + 1] = sums[3 * cell + 2] = 0;
    }
    this.#touched = [];
    return densest > FREE ? { cells: cells.slice(0, count), values: values.slice(0, count) } : undefined;
  }

  /** By Epanechnikov's kernel, whose integral is half the area of its disc. */
  #spread(crowd: Crowd, agent: number, flowX: number, flowY: number): void {
    const lattice = this.#lattice;
    const { x, y } = lattice.toLocal({ x: crowd.x[agent], y: crowd.y[agent] });
    const radius = crowd.radius[agent] / lattice.grid.cellSize;
    const reach = this.#radii * radius + 1;
    const peak = ((1 - MEMORY) * FULL * 2 * radius * radius) / (reach * reach);
    const lastLine = Math.min(lattice.lines - 1, (y + reach) / lattice.pitch);
    for (let line = Math.max(0, Math.ceil((y - reach) / lattice.pitch)); line <= lastLine; line++) {
      const along = x - lattice.shiftOf(line);
      const rise = line * lattice.pitch - y;
      const first = lattice.indexOf(0, line);
      const lastPlace = Math.min(lattice.places - 1, along + reach);
      for (let place = Math.max(0, Math.ceil(along - reach)); place <= lastPlace; place++) {
        const density = peak * (1 - ((place - along) * (place - along) + rise * rise) / (reach * reach));
        if (density > 1e-6) this.#add(first + place, density, flowX, flowY);
      }
    }
  }

  #add(cell: number, density: number, flowX: number, flowY: number): void {
    const sums = this.#sums;
    if (sums[3 * cell] === 0) this.#touched.push(cell);
    sums[3 * cell] += density;
    sums[3 * cell + 1] += density * flowX;
    sums[3 * cell + 2] += density * flowY;
  }
}
