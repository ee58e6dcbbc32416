import type { Fan } from './fan.ts';
import { KERNEL_BYTES } from './kernel.generated.ts';

/** Writes the indices of the points in a fan to `found`, ascending, and returns how many there are. */
export type SelectPoints = (fan: Fan, xs: Float64Array, ys: Float64Array, found: Uint32Array) => number;

/** Points a chunk, as kernel.wat lays them out. A chunk stays in the nearest cache between its copy and its test. */
const CHUNK = 1024;

interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly select: (...values: number[]) => number;
}

/** Starts the SIMD kernel. It throws where WebAssembly, or its SIMD, is missing or forbidden. */
export function startKernel(): SelectPoints {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(KERNEL_BYTES)));
  const { memory, select } = instance.exports as unknown as KernelExports;
  const points = new Float64Array(memory.buffer, 0, 2 * CHUNK);
  const indices = new Uint32Array(memory.buffer, points.byteLength, CHUNK + 1);
  return ({ origin, radius, innerRadius, sides: [a, b, c], wide }, xs, ys, found) => {
    const [least, most] = [innerRadius * innerRadius, radius * radius];
    let total = 0;
    for (let first = 0; first < xs.length; first += CHUNK) {
      const count = Math.min(CHUNK, xs.length - first);
      points.set(xs.subarray(first, first + count));
      points.set(ys.subarray(first, first + count), CHUNK);
      // An odd chunk is filled up with a point that is nowhere.
      if (count % 2 === 1) points[count] = Number.NaN;
      const inside = select(
        count + (count % 2),
        first,
        wide ? -1 : 0,
        origin.x,
        origin.y,
        least,
        most,
        a.x,
        a.y,
        b.x,
        b.y,
        c.x,
        c.y,
      );
      found.set(indices.subarray(0, inside), total);
      total += inside;
    }
    return total;
  };
}
