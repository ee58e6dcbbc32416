// rbush shapes every tree; this folder alone reads its nodes. Its own `search` knows only rectangles, whereas rays and
// nearest neighbours need an ordered walk. rbush documents `toJSON` but not the nodes that it returns, so package.json
// pins its version.
import FlatQueue from 'flatqueue';
import RBush from 'rbush';

export interface Rect {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export type Node<T> = Rect & ({ leaf: true; children: T[] } | { leaf: false; children: Node<T>[] });

export function rectsMeet(a: Rect, b: Rect): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

export function distanceBetweenRects(a: Rect, b: Rect): number {
  const x = Math.max(0, a.minX - b.maxX, b.minX - a.maxX);
  const y = Math.max(0, a.minY - b.maxY, b.minY - a.maxY);
  return Math.sqrt(x * x + y * y);
}

/** The share of the shift (x, y) after which `mover` first meets `other`, or Infinity if it never does. */
export function shareUntilRectsMeet(mover: Rect, x: number, y: number, other: Rect): number {
  let enter = 0;
  let leave = 1;
  if (x !== 0) {
    enter = Math.max(enter, (x > 0 ? other.minX - mover.maxX : other.maxX - mover.minX) / x);
    leave = Math.min(leave, (x > 0 ? other.maxX - mover.minX : other.minX - mover.maxX) / x);
  } else if (mover.minX > other.maxX || other.minX > mover.maxX) return Infinity;
  if (y !== 0) {
    enter = Math.max(enter, (y > 0 ? other.minY - mover.maxY : other.maxY - mover.minY) / y);
    leave = Math.min(leave, (y > 0 ? other.maxY - mover.minY : other.minY - mover.maxY) / y);
  } else if (mover.minY > other.maxY || other.minY > mover.maxY) return Infinity;
  return enter <= leave ? enter : Infinity;
}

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
