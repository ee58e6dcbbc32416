import type { Aabb } from './aabb.ts';

/** Called for a slot that a traversal reaches. It returns the greatest fraction or distance that is still of interest. */
export type SlotVisitor = (slot: number) => number;

/** A tree of numbered, finite AABBs. Results come in an order that depends on the tree's history. */
export interface AabbTree {
  readonly size: number;
  has(slot: number): boolean;
  /** Replaces all the items. `boxes` holds an AABB for each of `slots`, in that order, and may be overwritten. */
  load(slots: readonly number[], boxes: Float64Array): void;
  /** Adds a slot that the tree does not have. The AABB is copied. */
  insert(slot: number, box: Aabb): void;
  remove(slot: number): void;
  /** The slots whose AABBs overlap one. */
  search(box: Aabb): number[];
  /** As `search`, but writes the slots to `out`, which must be longer than `size`, and returns their number. */
  collect(box: Aabb, out: Int32Array): number;
  /** Visits the slots that `box` meets within `limit` times `shift`, early ones first. Returns the final limit. */
  cast(box: Aabb, shift: Float64Array, visit: SlotVisitor, limit: number): number;
  /** Visits the slots within `limit` of `box`, near ones first. Returns the final limit. */
  nearest(box: Aabb, visit: SlotVisitor, limit: number): number;
  /** A rough distance between neighbouring items. */
  spacing(): number;
  /** Throws if the tree is malformed, or holds an AABB other than that in `boxes`, which is indexed by slot. */
  validate(boxes: Float64Array): void;
}
