// An rbush tree with a mirror in typed arrays. rbush decides its shape; searches read only the mirror, because every
// bound of an rbush node is a boxed number somewhere else in memory, and fetching those is most of a search's time.
// Hearing which nodes change relies on two of rbush's own methods, which is one more reason for its pinned version.
import RBush from 'rbush';
import { resized, roomFor } from './columns.ts';
import type { Node, Rect } from './rect-tree.ts';

/** A rectangle that stands for a numbered slot. */
export interface SlotRect extends Rect {
  readonly slot: number;
}

type SlotNode = Node<SlotRect>;

interface PathMethods {
  _chooseSubtree(box: Rect, node: SlotNode, level: number, path: SlotNode[]): SlotNode;
  _condense(path: SlotNode[]): void;
}

/** Each insertion and removal changes only the nodes on one path from the root, and new ones. */
class ReportingBush extends (RBush as new () => RBush<SlotRect> & PathMethods) {
  onPath: (path: readonly SlotNode[]) => void = () => {};

  override _chooseSubtree(box: Rect, node: SlotNode, level: number, path: SlotNode[]): SlotNode {
    const chosen = super._chooseSubtree(box, node, level, path);
    this.onPath(path);
    return chosen;
  }

  override _condense(path: SlotNode[]): void {
    super._condense(path);
    this.onPath(path);
  }
}

function liesWithin(item: Rect, node: Rect): boolean {
  return item.minX > node.minX && item.minY > node.minY && item.maxX < node.maxX && item.maxY < node.maxY;
}

const NO_PAGE = -1;

/** The most children of an rbush node. Each node has a page with room for them. */
export const FAN = 9;

export class PackedPages {
  /** Room for every slot, for the result of a search. */
  gathered = new Int32Array(0);
  readonly #bush = new ReportingBush();
  /** The page of each node, or its complement while that page is out of date. */
  readonly #pages = new Map<SlotNode, number>();
  readonly #freePages: number[] = [];
  #root = 0;
  #upToDate = false;
  /** By page. */
  readonly #nodes: SlotNode[] = [];
  #parents = new Int32Array(0);
  protected counts = new Uint8Array(0);
  /** For each child: its page, or the complement of its slot. */
  protected links = new Int32Array(0);
  protected bounds = new Float64Array(0);
  /** By slot: the page that holds it. */
  #leaves = new Int32Array(0);

  constructor(items: readonly SlotRect[] = []) {
    this.#bush.onPath = (path) => this.#outdate(path);
    this.load(items);
  }

  /** Replaces all the items. Their bounds must be finite, and must not change while they are in the tree. */
  load(items: readonly SlotRect[]): void {
    this.#bush.clear().load(items);
    this.#pages.clear();
    this.#freePages.length = 0;
    this.#nodes.length = 0;
    this.#upToDate = false;
  }

  insert(item: SlotRect): void {
    this.#bush.insert(item);
  }

  /** Removes items that are in the tree. rbush would search for each, but the mirror knows their paths. */
  removeAll(items: readonly SlotRect[]): void {
    this.root();
    for (const item of items) {
      const path: SlotNode[] = [];
      for (let page = this.#leaves[item.slot]; page !== NO_PAGE; page = this.#parents[page])
        path.push(this.#nodes[page]);
      const siblings = path[0].children as SlotRect[];
      siblings[siblings.indexOf(item)] = siblings[siblings.length - 1];
      siblings.pop();
      // A node keeps its bounds, and so has other items, unless this one lay on them. rbush need look no higher.
      const unchanged = path.findIndex((node) => liesWithin(item, node));
      this.#outdate(path.splice(unchanged < 0 ? path.length : unchanged + 1));
      this.#bush._condense(path.reverse());
    }
  }

  /** Brings the mirror up to date, and returns the page of its root. */
  protected root(): number {
    if (!this.#upToDate) {
      this.#root = this.#pack(this.#bush.toJSON());
      this.#parents[this.#root] = NO_PAGE;
      this.#upToDate = true;
    }
    return this.#root;
  }

  #outdate(path: readonly SlotNode[]): void {
    this.#upToDate = false;
    for (const node of path) {
      const page = this.#pages.get(node);
      if (page === undefined) continue;
      if (node.children.length === 0) {
        this.#freePages.push(page < 0 ? ~page : page);
        this.#pages.delete(node);
      } else if (page >= 0) this.#pages.set(node, ~page);
    }
  }

  #pack(node: SlotNode): number {
    const known = this.#pages.get(node);
    if (known !== undefined && known >= 0) return known;
    const page = known === undefined ? this.#newPage(node) : ~known;
    this.#pages.set(node, page);
    this.counts[page] = node.children.length;
    for (let index = 0; index < node.children.length; index++) {
      const link = node.leaf ? ~node.children[index].slot : this.#pack(node.children[index]);
      const { minX, minY, maxX, maxY } = node.children[index];
      const child = page * FAN + index;
      this.links[child] = link;
      if (link >= 0) this.#parents[link] = page;
      else this.#noteLeaf(~link, page);
      this.bounds[4 * child] = minX;
      this.bounds[4 * child + 1] = minY;
      this.bounds[4 * child + 2] = maxX;
      this.bounds[4 * child + 3] = maxY;
    }
    return page;
  }

  #noteLeaf(slot: number, page: number): void {
    if (slot >= this.#leaves.length) {
      this.#leaves = resized(this.#leaves, roomFor(slot + 1));
      this.gathered = new Int32Array(this.#leaves.length + 1);
    }
    this.#leaves[slot] = page;
  }

  #newPage(node: SlotNode): number {
    const page = this.#freePages.pop() ?? this.#nodes.length;
    this.#nodes[page] = node;
    if (page === this.counts.length) {
      const capacity = roomFor(page);
      this.#parents = resized(this.#parents, capacity);
      this.counts = resized(this.counts, capacity);
      this.links = resized(this.links, capacity * FAN);
      this.bounds = resized(this.bounds, capacity * FAN * 4);
    }
    return page;
  }
}
