import type { Fan } from '../../core/math/fan.ts';
import { KERNEL_BYTES } from './kernel.generated.ts';
import { DOUBT, type RoughFan } from './rough-fan.ts';

/** The indices of the points from `start` to before `end` that are in a fan. They last until the next call. */
export type Kernel = (
  fan: Fan,
  rough: RoughFan,
  xs: Float64Array,
  ys: Float64Array,
  start: number,
  end: number,
) => Uint32Array;

/** The most points in one call. */
export const BATCH = 131_072;

/** Points a chunk, as kernel.wat lays them out. A chunk stays in the nearest cache between its copy and its test. */
const CHUNK = 1024;

const LANES = [0, 1, 2, 3, 4, 5, 6, 7];

interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly select: (count: number, first: number, found: number) => number;
}

/** Starts the SIMD kernel. It throws where WebAssembly, or its SIMD, is missing or forbidden. */
export function startKernel(): Kernel {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(KERNEL_BYTES)));
  const { memory, select } = instance.exports as unknown as KernelExports;
  const fanDoubles = new Float64Array(memory.buffer, 0, 10);
  const roughDoubles = new Float64Array(memory.buffer, 128, 3);
  const roughIntegers = new Int32Array(memory.buffer, 152, 8);
  const laneLists = new Uint32Array(memory.buffer, 512, 256 * LANES.length);
  const chunkXs = new Float64Array(memory.buffer, 8704, CHUNK);
  const chunkYs = new Float64Array(memory.buffer, 16_896, CHUNK);
  const indices = new Uint32Array(memory.buffer, 25_088, BATCH);
  for (let bits = 0; bits < 256; bits++) {
    const inside = LANES.filter((lane) => (bits & (1 << lane)) !== 0);
    laneLists.set(inside, LANES.length * bits);
  }

  return ({ origin, radius, innerRadius, sides: [a, b, c] }, rough, xs, ys, start, end) => {
    const { shiftX, shiftY, zero, fromSide, toSide, wide, least, most } = rough;
    fanDoubles.set([a.x, a.y, b.x, b.y, c.x, c.y, origin.x, origin.y, innerRadius * innerRadius, radius * radius]);
    roughDoubles.set([shiftX, shiftY, zero]);
    roughIntegers.set([fromSide, toSide, wide, least, most, +(innerRadius > 0), DOUBT, LANES.length]);
    let found = 0;
    for (let first = start; first < end; first += CHUNK) {
      let count = Math.min(CHUNK, end - first);
      chunkXs.set(xs.subarray(first, first + count));
      chunkYs.set(ys.subarray(first, first + count));
      // The last eight are filled up with points that are nowhere.
      while (count % LANES.length !== 0) chunkXs[count++] = Number.NaN;
      found = select(count, first, found);
    }
    return indices.subarray(0, found);
  };
}
