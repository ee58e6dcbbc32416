// rbush shapes every tree; this folder alone reads its nodes. Its own `search` knows only rectangles, whereas rays and
// nearest neighbours need an ordered walk. rbush documents `toJSON` but not the nodes that it returns, so package.json
// pins its version.
import FlatQueue from 'flatqueue';
import RBush from 'rbush';
import type { Rect } from '../core/aabb.ts';
import { rectsMeet } from '../core/aabb.ts';

export type Node<T> = Rect & ({ leaf: true; children: T[] } | { leaf: false; children: Node<T>[] });

function collect<T extends Rect>(node: Node<T>, area: Rect, found: T[]): void {
  if (node.leaf) {
    for (const item of node.children) if (rectsMeet(item, area)) found.push(item);
  } else {
    for (const child of node.children) if (rectsMeet(child, area)) collect(child, area, found);
  }
}

/** An R-tree of items that stay as they are. Their bounds must be finite. */
export class RectTree<T extends Rect> {
  readonly #tree = new RBush<T>();

  constructor(items: readonly T[]) {
    this.#tree.load(items);
  }

  /** The items that meet an area, in an order that depends on the tree's history. */
  search(area: Rect): T[] {
    const found: T[] = [];
    collect(this.#tree.toJSON(), area, found);
    return found;
  }

  /**
   * Visits items by rising cost. `costOf` must give a rectangle no more than anything inside it, and Infinity to pass
   * it over. `visit` returns the highest cost that is still of interest.
   */
  walk(costOf: (rect: Rect) => number, visit: (item: T) => number, limit = Number.MAX_VALUE): void {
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
