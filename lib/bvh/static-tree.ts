import RBush from 'rbush';
import type { Aabb2 } from '../core/aabb.ts';
import { bestFirst } from './rbush-nodes.ts';

/** An rbush R-tree of objects that never move. Their bounds must be finite. */
export class StaticTree<T extends Aabb2> {
  readonly #tree = new RBush<T>();

  constructor(items: readonly T[]) {
    this.#tree.load(items);
  }

  /** The items that overlap an area, in an order that depends on how the tree was packed. */
  search(area: Aabb2): T[] {
    return this.#tree.search(area);
  }

  /**
   * Visits items by rising cost. `costOf` must give an AABB no more than anything inside it, and Infinity to pass it
   * over. `visit` returns the highest cost that is still of interest.
   */
  walk(costOf: (box: Aabb2) => number, visit: (item: T) => number, limit = Number.MAX_VALUE): void {
    bestFirst(this.#tree, costOf, visit, limit);
  }
}
