// The only file that reads rbush's nodes. rbush documents `toJSON` but not what it returns, so package.json pins its
// version, and tests/lib/bvh/rbush-nodes.test.ts fails if the layout changes.
import FlatQueue from 'flatqueue';
import RBush from 'rbush';
import type { Aabb2 } from '../core/aabb.ts';

type Node<T> = Aabb2 & ({ leaf: true; children: T[] } | { leaf: false; children: Node<T>[] });

/** Bulk-loads items, and folds the resulting tree from its leaves up. */
export function foldPacked<T extends Aabb2, R>(
  items: readonly T[],
  leaf: (items: readonly T[]) => R,
  branch: (children: readonly R[]) => R,
): R {
  const fold = (node: Node<T>): R => (node.leaf ? leaf(node.children) : branch(node.children.map(fold)));
  return fold(new RBush<T>().load(items).toJSON());
}

/** Divides five or more items in two, as rbush divides a node that overflows: by the R*-tree's rule. */
export function splitInTwo<T extends Aabb2>(items: readonly T[]): T[][] {
  const overflowed = new RBush<T>(items.length - 1).load(items.slice(0, -1)).insert(items[items.length - 1]);
  return (overflowed.toJSON().children as { children: T[] }[]).map(({ children }) => children);
}

/** Best-first search (Hjaltason and Samet, 1999), which rbush does not offer. See `StaticTree.walk`. */
export function bestFirst<T extends Aabb2>(
  tree: RBush<T>,
  costOf: (box: Aabb2) => number,
  visit: (item: T) => number,
  limit: number,
): void {
  const queue = new FlatQueue<Node<T> | T>();
  queue.push(tree.toJSON(), 0);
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
