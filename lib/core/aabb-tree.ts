import type { Aabb } from './aabb.ts';

/**
 * Called for a slot that a traversal reaches. It returns the greatest fraction or distance that is still of interest.
 */
export type SlotVisitor = (slot: number) => number;

/** The mask that finds every item, even one that is in no layer. */
export const ANY_LAYER = -1;

/** Moving one item in a tree costs about as much as bulk-loading this many. */
export const LOADS_PER_MOVE = 2;

/**
 * A tree of numbered, finite AABBs, each with layer bits. A query finds only items that share a bit with its `mask`,
 * and skips the subtrees that have none. Results come in an order that depends on the tree's history.
 */
export interface AabbTree {
  readonly size: number;
  has(slot: number): boolean;
  /** Replaces all the items. `boxes` and `layers` are in the order of `slots`, and `boxes` may be overwritten. */
  load(slots: readonly number[], boxes: Float64Array, layers: readonly number[]): void;
  /** Adds a slot that the tree does not have. The AABB is copied. */
  insert(slot: number, box: Aabb, layer: number): void;
  remove(slot: number): void;
  /** The slots whose AABBs overlap one. */
  search(box: Aabb, mask: number): number[];
  /** As `search`, but writes the slots to `out`, which must be longer than `size`, and returns their number. */
  collect(box: Aabb, mask: number, out: Int32Array): number;
  /** Visits the slots that `box` meets within `limit` times `shift`, early ones first. Returns the final limit. */
  cast(box: Aabb, shift: Float64Array, mask: number, visit: SlotVisitor, limit: number): number;
  /** Visits the slots within `limit` of `box`, near ones first. Returns the final limit. */
  nearest(box: Aabb, mask: number, visit: SlotVisitor, limit: number): number;
  /** A rough distance between neighbouring items. */
  spacing(): number;
  /** Throws if the tree is malformed, or an item differs from its slot's AABB in `boxes` or from its layer. */
  validate(boxes: Float64Array, layerOf: (slot: number) => number): void;
}
