import type { Fan } from './fan.ts';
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

const LANES = [0, 1, 2, 3];

interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly select: (...values: number[]) => number;
}

/** Starts the SIMD kernel. It throws where WebAssembly, or its SIMD, is missing or forbidden. */
export function startKernel(): Kernel {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(KERNEL_BYTES)));
  const { memory, select } = instance.exports as unknown as KernelExports;
  const points = new Float64Array(memory.buffer, 0, 2 * CHUNK);
  const laneLists = new Uint32Array(memory.buffer, 16_384, 64);
  const exactFan = new Float64Array(memory.buffer, 16_640, 10);
  const indices = new Uint32Array(memory.buffer, 16_896, BATCH);
  for (let bits = 0; bits < 16; bits++) {
    const inside = LANES.filter((lane) => (bits & (1 << lane)) !== 0);
    laneLists.set(inside, 4 * bits);
  }

  return ({ origin, radius, innerRadius, sides: [a, b, c] }, rough, xs, ys, start, end) => {
    const { shiftX, shiftY, zero, fromSide, toSide, wide, least, most } = rough;
    exactFan.set([a.x, a.y, b.x, b.y, c.x, c.y, origin.x, origin.y, innerRadius * innerRadius, radius * radius]);
    let found = 0;
    for (let first = start; first < end; first += CHUNK) {
      let count = Math.min(CHUNK, end - first);
      points.set(xs.subarray(first, first + count));
      points.set(ys.subarray(first, first + count), CHUNK);
      // The last four are filled up with points that are nowhere.
      while (count % 4 !== 0) points[count++] = Number.NaN;
      found = select(count, first, found, shiftX, shiftY, zero, fromSide, toSide, wide, least, most, DOUBT);
    }
    return indices.subarray(0, found);
  };
}
