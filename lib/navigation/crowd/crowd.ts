import { lengthOf } from '../../core/math/vec.ts';
import type { NeighborGrid } from './neighbor-grid.ts';
import { Pool } from './pool.ts';

const COLUMNS = 12;

const columnPool = /* @__PURE__ */ new Pool<Float64Array>();

/** Agents as a structure of arrays. Avoidance reads all but `newX` and `newY`, and writes those. */
export class Crowd {
  readonly size: number;
  /** An agent that wants to stay ignores velocities up to this fraction of its top speed. */
  deadZone = 0;
  /** The most that a velocity changes in a step, unless a wall or an overlap leaves no choice. */
  maxChange = Infinity;
  /** Whether agents follow routes, and so can walk close behind others that go their way. */
  streams = false;
  /**
   * Given if all stream to the same goals, so that each looks only a little way ahead. It finds so few faster than a
   * tree.
   */
  oneStream: NeighborGrid | undefined = undefined;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly maxSpeed: Float64Array;
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly preferredX: Float64Array;
  readonly preferredY: Float64Array;
  readonly preferredSpeed: Float64Array;
  /** From -1 to 1, fixed for each agent. It breaks ties, so that no scene is quite symmetric. */
  readonly bias: Float64Array;
  /** 1 for an agent that walks through the others. They still try to avoid it. */
  readonly ignoresOthers: Uint8Array;
  /** The agent that it means to touch, and so does not avoid, or -1. */
  readonly target: Int32Array;
  readonly newX: Float64Array;
  readonly newY: Float64Array;
  readonly #numbers: Float64Array;

  constructor(size: number) {
    const pooled = columnPool.acquire();
    const length = COLUMNS * size;
    const numbers = pooled && pooled.length >= length ? pooled.fill(0, 0, length) : new Float64Array(length);
    let columns = 0;
    const column = (): Float64Array => numbers.subarray(size * columns, size * ++columns);
    this.#numbers = numbers;
    this.size = size;
    this.x = column();
    this.y = column();
    this.radius = column();
    this.maxSpeed = column();
    this.velocityX = column();
    this.velocityY = column();
    this.preferredX = column();
    this.preferredY = column();
    this.preferredSpeed = column();
    this.bias = column();
    this.ignoresOthers = new Uint8Array(size);
    this.target = new Int32Array(size).fill(-1);
    this.newX = column();
    this.newY = column();
  }

  /** Hands its memory on to the next crowd. It must not be used afterwards. */
  release(): void {
    columnPool.release(this.#numbers);
  }

  topSpeed(): number {
    let top = 0;
    for (let agent = 0; agent < this.size; agent++) top = Math.max(top, this.maxSpeed[agent]);
    return top;
  }

  /** Sets the preferred velocity, cut to the top speed, which must be set already. */
  prefer(agent: number, x: number, y: number): void {
    const speed = lengthOf(x, y);
    const scale = speed > this.maxSpeed[agent] ? this.maxSpeed[agent] / speed : 1;
    this.preferredX[agent] = x * scale;
    this.preferredY[agent] = y * scale;
    this.preferredSpeed[agent] = speed * scale;
  }
}

/** Hashes whole numbers (by MurmurHash3's finalizer) to [-1, 1), no two of 32 bits alike. */
export function biasOf(serial: number): number {
  let bits = Math.imul(serial + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) / 0x80000000;
}
