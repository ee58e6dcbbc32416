import { refuse } from '../../core/input/check.ts';
import { readSector } from '../../core/input/read-sector.ts';
import { type Fan, fanOf } from '../../core/math/fan.ts';
import type { Sector } from '../../core/types/geometry2.ts';
import { BATCH, type Kernel, startKernel } from './kernel.ts';
import { roughFanOf } from './rough-fan.ts';

let room: Uint32Array | undefined;

/** Scattered points defeat branch prediction, so each index is written whatever the answer, and kept by moving past it. */
function selectInJavaScript(fan: Fan, xs: Float64Array, ys: Float64Array, start: number, end: number): Uint32Array {
  const { x: originX, y: originY } = fan.origin;
  const [{ x: aX, y: aY }, { x: bX, y: bY }, { x: cX, y: cY }] = fan.sides;
  const least = fan.innerRadius * fan.innerRadius;
  const most = fan.radius * fan.radius;
  const sidesNeeded = fan.wide ? 1 : 3;
  room ??= new Uint32Array(BATCH);
  const found = room;
  let total = 0;
  for (let index = start; index < end; index++) {
    const x = xs[index] - originX;
    const y = ys[index] - originY;
    const squared = x * x + y * y;
    const sidesHeld = +(aX * x + aY * y >= 0) + +(bX * x + bY * y >= 0) + +(cX * x + cY * y >= 0);
    found[total] = index;
    total += +(squared <= most) & +(squared >= least) & +(sidesHeld >= sidesNeeded);
  }
  return found.subarray(0, total);
}

/** Null once it has failed to start. */
let kernel: Kernel | null | undefined;

/**
 * The indices, ascending, of the points (xs[i], ys[i]) that `sectorContains` would accept. A point with a NaN is in no
 * sector. It uses WebAssembly SIMD where that is allowed, and gives the same answers where it is not. Given `out`, at
 * least as long as `xs`, it returns the start of that instead of a new array.
 */
export function pointsInSector(sector: Sector, xs: Float64Array, ys: Float64Array, out?: Uint32Array): Uint32Array {
  const fan = fanOf(readSector(sector));
  if (!(xs instanceof Float64Array)) refuse('xs', 'a Float64Array', xs);
  if (!(ys instanceof Float64Array)) refuse('ys', 'a Float64Array', ys);
  if (ys.length !== xs.length) refuse('ys.length', `that of xs, ${xs.length}`, ys.length);
  if (out !== undefined && !(out instanceof Uint32Array)) refuse('out', 'a Uint32Array', out);
  if (out !== undefined && out.length < xs.length)
    refuse('out.length', `at least that of xs, ${xs.length}`, out.length);
  if (kernel === undefined) kernel = startKernel() ?? null;
  const rough = roughFanOf(fan);
  // The result of a single batch is copied once, at its own length.
  const all = out ?? (xs.length > BATCH ? new Uint32Array(xs.length) : undefined);
  let count = 0;
  for (let start = 0; start < xs.length; start += BATCH) {
    const end = Math.min(start + BATCH, xs.length);
    const found =
      kernel && rough ? kernel(fan, rough, xs, ys, start, end) : selectInJavaScript(fan, xs, ys, start, end);
    if (!all) return found.slice();
    all.set(found, count);
    count += found.length;
  }
  return out?.subarray(0, count) ?? all?.slice(0, count) ?? new Uint32Array(0);
}
