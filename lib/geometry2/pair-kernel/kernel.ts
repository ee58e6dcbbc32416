// Starts the kernel in assembly/, and describes shapes to it.
import { kernelStarter } from '../../core/wasm.ts';
import { type Convex, STRIDE } from '../shapes/convex.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { KERNEL_DIGITS } from './kernel.generated.ts';
import { MAX_VERTICES } from './parts.ts';

export type Address = number;

/** See assembly/index.ts. */
export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  reserve(slots: number): void;
  convexAt(slot: number): Address;
  addBody(slot: number): void;
  removeBody(slot: number): void;
  addPart(slot: number, next: number, centerX: number, centerY: number, obstacleRadius: number): number;
  partAt(index: number): Address;
  removeParts(first: number): void;
  describe(
    convex: Address,
    bounding: number,
    inscribed: number,
    radius: number,
    layer: number,
    mask: number,
    family: number,
  ): void;
  addVertex(convex: Address, x: number, y: number, normalX: number, normalY: number): void;
  openStep(slotCount: number): Address;
  step(slotCount: number, maxPairs: number): number;
  gap(a: number, angleA: number, b: number, angleB: number, x: number, y: number): number;
  touchingPairs(): Address;
  begunPairs(): Address;
  endedPairs(): Address;
}

interface Radii {
  readonly boundingRadius: number;
  readonly inscribedRadius: number;
}

export const startKernel = /* @__PURE__ */ kernelStarter<KernelExports>(KERNEL_DIGITS);

/** Whether the kernel takes a shape whole. */
export function isSimple({ concave, end }: PreparedShape2): boolean {
  return !concave && end <= MAX_VERTICES * STRIDE;
}

export function describeConvex(
  kernel: KernelExports,
  address: Address,
  { vertices, end, radius }: Convex,
  radii: Radii,
  layer = 0,
  mask = 0,
  family = 0,
): void {
  kernel.describe(address, radii.boundingRadius, radii.inscribedRadius, radius, layer, mask, family);
  for (let at = 0; at < end; at += STRIDE) {
    kernel.addVertex(address, vertices[at], vertices[at + 1], vertices[at + 2], vertices[at + 3]);
  }
}
