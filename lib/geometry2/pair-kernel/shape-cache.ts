// Small convex shapes, copied side by side in single precision. A prepared shape is a dozen cache lines away, and
// fetching two of them takes longer than testing them. A copy in the kernel is three, and settles all but the close calls.
import type { ShapeCache } from '../../core/space.ts';
import { resized } from '../../core/typed-arrays.ts';
import type { Placed2 } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { describeConvex, isSimple, type KernelExports, startKernel } from './kernel.ts';

export class ShapeCache2 implements ShapeCache<PreparedShape2> {
  /** Undefined where WebAssembly or more memory is refused. It takes no step, and so has no close calls to ask about. */
  #kernel = startKernel({ host: { touchesExactly: () => false } });
  /** By slot: 1 if the kernel has its shape. */
  #copied = new Uint8Array(0);

  reserve(capacity: number): void {
    this.#copied = resized(this.#copied, capacity);
    try {
      this.#kernel?.reserve(capacity);
    } catch {
      this.#kernel = undefined;
    }
  }

  forget(slot: number): void {
    this.#copied[slot] = 0;
  }

  gap(slotA: number, a: Placed2, slotB: number, b: Placed2): number | undefined {
    const kernel = this.#kernel;
    if (!kernel || !this.#holds(kernel, slotA, a.prepared) || !this.#holds(kernel, slotB, b.prepared)) return undefined;
    const x = b.poses[b.at] - a.poses[a.at];
    const y = b.poses[b.at + 1] - a.poses[a.at + 1];
    return kernel.gap(slotA, a.poses[a.at + 2], slotB, b.poses[b.at + 2], x, y) || undefined;
  }

  #holds(kernel: KernelExports, slot: number, prepared: PreparedShape2): boolean {
    if (this.#copied[slot] === 0 && isSimple(prepared)) {
      describeConvex(kernel, kernel.convexAt(slot), prepared, prepared);
      this.#copied[slot] = 1;
    }
    return this.#copied[slot] === 1;
  }
}
