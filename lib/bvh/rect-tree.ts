// rbush shapes every tree; this folder alone reads its nodes. Its own `search` knows only rectangles, whereas rays and
// nearest neighbours need an ordered walk. rbush documents `toJSON` but not the nodes that it returns, so package.json
// pins its version.
import FlatQueue from 'flatqueue';
import RBush from 'rbush';
import type { Aabb2 } from '../core/aabb.ts';
import { aabb2sOverlap } from '../core/aabb.ts';

export type Node<T> = Aabb2 & ({ leaf: true; children: T[] } | { leaf: false; children: Node<T>[] });

function collect<T extends Aabb2>(node: Node<T>, area: Aabb2, found: T[]): void {
  if (node.leaf) {
    for (const item of node.children) if (aabb2sOverlap(item, area)) found.push(item);
  } else {
    for (const child of node.children) if (aabb2sOverlap(child, area)) collect(child, area, found);
  }
}

/** An R-tree of items that stay as they are. Their bounds must be finite. */
export class StaticTree<T extends Aabb2> {
  readonly #tree = new RBush<T>();

  constructor(items: readonly T[]) {
    this.#tree.load(items);
  }

  /** The items that meet an area, in an order that depends on the tree's history. */
  search(area: Aabb2): T[] {
    const found: T[] = [];
    collect(this.#tree.toJSON(), area, found);
    return found;
  }

  /**
   * Visits items by rising cost. `costOf` must give a rectangle no more than anything inside it, and Infinity to pass
   * it over. `visit` returns the highest cost that is still of interest.
   */
  walk(costOf: (rect: Aabb2) => number, visit: (item: T) => number, limit = Number.MAX_VALUE): void {
    const queue = new FlatQueue<Node<T> | T>();
    queue.push(this.#tree.toJSON(), 0);
    while (queue.length > 0 && (queue.peekValue() as number) <= limit) {
      const next = queue.pop() as Node<T> | T;
      if (!('children' in next)) {
        limit = Math.min(limit, visit(next));
        continue;
      }
      for (const child of next.children) {
        const cost = costOf(child);
        if (cost <= limit) queue.push(child, cost);
      }
    }
  }
}
