// The JavaScript side of the pair kernel in assembly/: it puts bodies in the grid, hands over the poses and reads the pairs.
import type { PairChanges, PairKernel, PairKernels, SlotPairs } from '../../core/pair-kernel.ts';
import type { Attributes } from '../../core/space.ts';
import { resized } from '../../core/typed-arrays.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { type Address, describeConvex, isSimple, type KernelExports, startKernel } from './kernel.ts';
import { partsOf } from './parts.ts';

const POSE_SIZE = 3;
const NO_PART = -1;

class PairKernel2 implements PairKernel<PreparedShape2> {
  work = 0;
  readonly #kernel: KernelExports;
  readonly #maxRadius: number;
  /** By slot: the start of an obstacle's list of parts. */
  #firstParts = new Int32Array(0);

  constructor(kernel: KernelExports, maxRadius: number) {
    this.#kernel = kernel;
    this.#maxRadius = maxRadius;
  }

  reserve(capacity: number): void {
    if (capacity <= this.#firstParts.length) return;
    this.#firstParts = resized(this.#firstParts, capacity, NO_PART);
    this.#kernel.reserve(capacity);
  }

  set(slot: number, attributes: Attributes<PreparedShape2> | undefined, family: number): void {
    const kernel = this.#kernel;
    kernel.removeBody(slot);
    kernel.removeParts(this.#firstParts[slot]);
    this.#firstParts[slot] = NO_PART;
    if (!attributes) return;
    const { prepared, layer, mask } = attributes;
    if (!isSimple(prepared) || prepared.boundingRadius > this.#maxRadius) {
      for (const part of partsOf(prepared)) {
        const { x, y } = part.center;
        this.#firstParts[slot] = kernel.addPart(slot, this.#firstParts[slot], x, y, prepared.boundingRadius);
        describeConvex(kernel, kernel.partAt(this.#firstParts[slot]), part.convex, part, layer, mask, family);
      }
    } else if (layer !== 0 && mask !== 0) {
      describeConvex(kernel, kernel.convexAt(slot), prepared, prepared, layer, mask, family);
      kernel.addBody(slot);
    }
  }

  isObstacle(slot: number): boolean {
    return this.#firstParts[slot] >= 0;
  }

  step(poses: Float64Array, maxPairs: number): PairChanges | undefined {
    const kernel = this.#kernel;
    const slotCount = poses.length / POSE_SIZE;
    const address = kernel.openStep(slotCount) >>> 0;
    new Float64Array(kernel.memory.buffer, address).set(poses);
    this.work = kernel.step(slotCount, maxPairs);
    if (this.work < 0) return undefined;
    return { began: this.#read(kernel.begunPairs()), ended: this.#read(kernel.endedPairs()) };
  }

  overlapping(): SlotPairs {
    return this.#read(this.#kernel.touchingPairs());
  }

  /** A list starts with the address of its keys, and their number. A key holds the higher slot, then the lower. */
  #read(list: Address): SlotPairs {
    const words = new Int32Array(this.#kernel.memory.buffer);
    const start = words[list >>> 2] >>> 2;
    const pairs: SlotPairs = new Array(2 * words[(list >>> 2) + 1]);
    for (let at = 0; at < pairs.length; at++) pairs[at] = words[start + (at ^ 1)];
    return pairs;
  }
}

export const pairKernels2: PairKernels<PreparedShape2> = {
  isSimple,
  start(maxRadius, touchesExactly) {
    const kernel = startKernel({ host: { touchesExactly } });
    return kernel && new PairKernel2(kernel, maxRadius);
  },
};
