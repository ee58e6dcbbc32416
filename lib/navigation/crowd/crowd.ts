import { lengthOf } from '../../core/math/vec.ts';
import { Spare } from './spare.ts';

const COLUMNS = 12;

const spareNumbers = /* @__PURE__ */ new Spare<Float64Array>();

/** Agents as columns, a row an agent. Avoidance reads all but `newX` and `newY`, and writes those. */
export class Crowd {
  readonly size: number;
  /** An agent that wants to stay ignores nudges up to this share of its top speed. */
  tremor = 0;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly maxSpeed: Float64Array;
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
  readonly preferredX: Float64Array;
  readonly preferredY: Float64Array;
  readonly preferredSpeed: Float64Array;
  /** From -1 to 1. It makes agents differ slightly in manner, so that no scene is quite symmetric. */
  readonly quirk: Float64Array;
  /** 1 for an agent that walks through the others. They still try to avoid it. */
  readonly heedless: Uint8Array;
  readonly newX: Float64Array;
  readonly newY: Float64Array;
  readonly #numbers: Float64Array;

  constructor(size: number) {
    const spare = spareNumbers.take();
    const length = COLUMNS * size;
    const numbers = spare && spare.length >= length ? spare.fill(0, 0, length) : new Float64Array(length);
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
    this.quirk = column();
    this.heedless = new Uint8Array(size);
    this.newX = column();
    this.newY = column();
  }

  /** Hands its memory on to the next crowd. It must not be used afterwards. */
  release(): void {
    spareNumbers.keep(this.#numbers);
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

/** Scatters whole numbers over [-1, 1), no two of 32 bits alike. */
export function quirkOf(serial: number): number {
  let bits = Math.imul(serial + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) / 0x80000000;
}
