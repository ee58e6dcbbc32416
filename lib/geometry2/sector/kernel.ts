import type { Fan } from '../../core/math/fan.ts';
import { kernelStarter } from '../../core/wasm.ts';
import { KERNEL_DIGITS } from './kernel.generated.ts';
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

/** The most points in one call, for which the kernel has memory. */
export const BATCH = 131_072;

const LANES = 8;

interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly CHUNK: WebAssembly.Global;
  readonly XS: WebAssembly.Global;
  readonly YS: WebAssembly.Global;
  readonly FOUND: WebAssembly.Global;
  setSide(index: number, x: number, y: number): void;
  setFan(originX: number, originY: number, innerRadius: number, radius: number): void;
  setRoughGrid(shiftX: number, shiftY: number, zero: number, doubt: number): void;
  setRoughFan(fromSide: number, toSide: number, wide: number, least: number, most: number): void;
  selectPoints(count: number, first: number, found: number): number;
}

/** Starts the SIMD kernel, if WebAssembly is allowed. */
export function startKernel(): Kernel | undefined {
  const kernel = kernelStarter<KernelExports>(KERNEL_DIGITS)();
  if (!kernel) return undefined;
  const { buffer } = kernel.memory;
  const chunk: number = kernel.CHUNK.value;
  const chunkXs = new Float64Array(buffer, kernel.XS.value, chunk);
  const chunkYs = new Float64Array(buffer, kernel.YS.value, chunk);
  const indices = new Uint32Array(buffer, kernel.FOUND.value, BATCH);

  return ({ origin, radius, innerRadius, sides }, rough, xs, ys, start, end) => {
    for (let side = 0; side < sides.length; side++) kernel.setSide(side, sides[side].x, sides[side].y);
    kernel.setFan(origin.x, origin.y, innerRadius, radius);
    kernel.setRoughGrid(rough.shiftX, rough.shiftY, rough.zero, DOUBT);
    kernel.setRoughFan(rough.fromSide, rough.toSide, rough.wide, rough.least, rough.most);
    // A view is quicker to construct than to get from `subarray`.
    const { buffer: xBuffer, byteOffset: xOffset } = xs;
    const { buffer: yBuffer, byteOffset: yOffset } = ys;
    let found = 0;
    for (let first = start; first < end; first += chunk) {
      let count = Math.min(chunk, end - first);
      chunkXs.set(new Float64Array(xBuffer, xOffset + 8 * first, count));
      chunkYs.set(new Float64Array(yBuffer, yOffset + 8 * first, count));
      // The last eight are filled up with points that are nowhere.
      while (count % LANES !== 0) chunkXs[count++] = Number.NaN;
      found = kernel.selectPoints(count, first, found);
    }
    return indices.subarray(0, found);
  };
}
