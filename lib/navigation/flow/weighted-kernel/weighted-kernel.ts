// Whole fields on uneven ground, in WebAssembly. It is twice as fast as the general search, and gives the same bits.
import { kernelStarter } from '../../../core/wasm.ts';
import { bucketScale, RING_SIZE } from '../bucket-queue.ts';
import type { CostField } from '../cost-field.ts';
import { KERNEL_DIGITS } from './kernel.generated.ts';

/** See assembly/index.ts. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  reserve(size: number, bucketCapacity: number): number;
  addGoal(cell: number): void;
  solve(stride: number, scale: number): number;
}

/** The kernel works on a copy of the grid, 16 bytes a cell, so the largest grids do without it. */
const MAX_CELLS = 5_000_000;
const MAX_BUCKET_CAPACITY = 65_536;

/** A kernel's memory never shrinks, so one that has grown past this is not kept for the next field. */
const MAX_KEPT_BYTES = 24_000_000;

const startKernel = /* @__PURE__ */ kernelStarter<Kernel>(KERNEL_DIGITS);
let kept: Kernel | undefined;

/**
 * Fills in `distances`, which holds 0 at the goals, BLOCKED in blocked cells, and Infinity elsewhere. Where the kernel
 * is not available or does not suit the grid, it changes nothing and returns false.
 */
export function solveInKernel(distances: Float64Array, costField: CostField, goals: readonly number[]): boolean {
  const { lattice, costs, minCost, maxCost } = costField;
  const { size } = lattice;
  const scale = bucketScale(minCost);
  const fitsRing = Math.SQRT2 * maxCost * scale < RING_SIZE - 2;
  if (lattice.steps.length !== 8 || !fitsRing || size > MAX_CELLS || goals.length > MAX_BUCKET_CAPACITY) return false;
  const kernel = kept ?? startKernel();
  if (kernel === undefined) return false;

  // A wavefront is seldom more than a few times as long as the grid's edge, or than the goals' outline.
  const wanted = Math.min(MAX_BUCKET_CAPACITY, 4 * (lattice.lines + lattice.places) + 8 * goals.length);
  const address = kernel.reserve(size, 1 << (32 - Math.clz32(wanted - 1)));
  kept = kernel.memory.buffer.byteLength <= MAX_KEPT_BYTES ? kernel : undefined;
  if (address === 0) return false;
  const copy = new Float64Array(kernel.memory.buffer, address, 2 * size);
  copy.set(distances);
  copy.set(costs, size);
  for (const goal of goals) kernel.addGoal(goal);
  if (!kernel.solve(lattice.stride, scale)) return false;
  distances.set(copy.subarray(0, size));
  return true;
}
