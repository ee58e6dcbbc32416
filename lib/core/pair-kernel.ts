import type { Attributes, PreparedShape } from './space.ts';

/** Slots, two a pair. */
export type SlotPairs = number[];

/** The pairs that began and ceased to overlap. */
export interface PairChanges {
  readonly began: SlotPairs;
  readonly ended: SlotPairs;
}

/**
 * Finds all overlapping pairs anew from every pose, which beats any cache when much moves. It keeps small, simple bodies
 * in a grid. Any other body is an obstacle, and it does not find the pairs of two obstacles.
 */
export interface PairKernel<F extends PreparedShape = PreparedShape> {
  /** What the last step cost, in units of one body in the grid, beyond what its pairs would cost any method. */
  readonly work: number;
  /** Makes room for the slots below `capacity`. */
  reserve(capacity: number): void;
  /** Puts a body in a slot, or empties it. Bodies with the same `family` make no pairs. */
  set(slot: number, attributes: Attributes<F> | undefined, family: number): void;
  isObstacle(slot: number): boolean;
  /**
   * The changes since the last step, given the poses of all slots. Undefined if it gave up, and is of no more use: on
   * more than `maxPairs` pairs, or on bodies too crowded or too far out for a grid.
   */
  step(poses: Float64Array, maxPairs: number): PairChanges | undefined;
  overlapping(): SlotPairs;
}

export interface PairKernels<F extends PreparedShape = PreparedShape> {
  /** Whether a shape is simple enough for the grid. */
  isSimple(prepared: F): boolean;
  /**
   * `maxRadius` is the greatest bounding radius in the grid, and `touches` settles the close calls. Undefined where
   * WebAssembly is refused.
   */
  start(maxRadius: number, touches: (a: number, b: number) => boolean): PairKernel<F> | undefined;
}
