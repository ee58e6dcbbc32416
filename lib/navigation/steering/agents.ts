import type { Vec } from '../../core/types/geometry2.ts';
import { Crowd } from '../crowd/crowd.ts';
import { NeighborGrid } from '../crowd/neighbor-grid.ts';
import { Pool } from '../crowd/pool.ts';
import type { Columns, Path } from './memory.ts';
import type { Order } from './orders.ts';

// The bits of `Agents.status`.
/** Its way has ended, and it heads straight for the goal. */
export const CLOSING = 1;
export const ARRIVED = 2;
/** It has no way to a goal. */
export const STRANDED = 4;
/** It is inside a wall or an obstacle. */
export const BURIED = 8;
export const IDLE = 16;
/** Its way ends short of the goal. */
export const INDIRECT = 32;

const COLUMNS = 7;

const columnPool = /* @__PURE__ */ new Pool<Float64Array>();

/** The agents of one step, as a structure of arrays. */
export class Agents {
  readonly size: number;
  readonly step: number;
  readonly timeStep: number;
  readonly crowd: Crowd;
  readonly memory: Columns;
  readonly paths: (Path | undefined)[];
  /** Undefined for one that holds or idles. */
  readonly orders: (Order | undefined)[];
  readonly cells: Int32Array;
  readonly status: Uint8Array;
  /** Where to head: a unit vector, or zero. */
  readonly headingX: Float64Array;
  readonly headingY: Float64Array;
  /** About how far it has yet to go. */
  readonly left: Float64Array;
  /** How far it may go in this step without passing a turn or its goal. */
  readonly stride: Float64Array;
  /** Near a goal that it stops outside of: the unit vector toward that, and the gap. Otherwise zero. */
  readonly edgeX: Float64Array;
  readonly edgeY: Float64Array;
  readonly edgeGap: Float64Array;
  readonly #numbers: Float64Array;
  #neighbors: NeighborGrid | undefined;

  constructor(step: number, timeStep: number, memory: Columns, paths: (Path | undefined)[]) {
    const size = paths.length;
    const pooled = columnPool.acquire();
    const numbers = pooled && pooled.length >= COLUMNS * size ? pooled.fill(0) : new Float64Array(COLUMNS * size);
    const column = (index: number): Float64Array => numbers.subarray(index * size, (index + 1) * size);
    this.#numbers = numbers;
    this.size = size;
    this.step = step;
    this.timeStep = timeStep;
    this.crowd = new Crowd(size);
    this.memory = memory;
    this.paths = paths;
    this.orders = new Array(size).fill(undefined);
    this.cells = new Int32Array(size);
    this.status = new Uint8Array(size);
    this.headingX = column(0);
    this.headingY = column(1);
    this.left = column(2).fill(Infinity);
    this.stride = column(3).fill(Infinity);
    this.edgeX = column(4);
    this.edgeY = column(5);
    this.edgeGap = column(6);
  }

  get neighbors(): NeighborGrid {
    this.#neighbors ??= new NeighborGrid(this.crowd);
    return this.#neighbors;
  }

  positionOf(agent: number): Vec {
    return { x: this.crowd.x[agent], y: this.crowd.y[agent] };
  }

  /** Sets the heading from a vector of any length, and returns that length. */
  head(agent: number, x: number, y: number): number {
    const length = Math.sqrt(x * x + y * y);
    this.headingX[agent] = length > 0 ? x / length : 0;
    this.headingY[agent] = length > 0 ? y / length : 0;
    return length;
  }

  /**
   * The radii that an agent covers in a step at top speed, at most 4. Patience is measured in these, so any units will
   * do.
   */
  paceOf(agent: number): number {
    const { maxSpeed, radius } = this.crowd;
    const stride = maxSpeed[agent] * this.timeStep;
    return stride > 0 && stride < 4 * radius[agent] ? stride / radius[agent] : 4;
  }

  /** Hands its memory on. It must not be used afterwards. */
  release(): void {
    this.crowd.release();
    columnPool.release(this.#numbers);
  }
}
