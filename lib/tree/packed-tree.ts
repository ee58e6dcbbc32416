// An rbush tree with a mirror in typed arrays. rbush decides its shape; searches read only the mirror, because every
// bound of an rbush node is a boxed number somewhere else in memory, and fetching those is most of a search's time.
// Hearing which nodes change relies on two of rbush's own methods, which is one more reason for its pinned version.
import RBush from 'rbush';
import { resized, roomFor } from './columns.ts';
import type { Costs } from './costs.ts';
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
const FAN = 9;

/** Enough for walks inside walks. A tree is only a few levels deep, and a walk holds one page of each. */
const STACK_SIZE = 1024;

const SPACING_SAMPLES = 15;

const keptChildren = new Int32Array(FAN);
let stack = new Int32Array(STACK_SIZE);
let stackCosts = new Float64Array(STACK_SIZE);
/** The stack below this belongs to the walks that are under way. */
let stackBase = 0;

export class PackedTree {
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
  #counts = new Uint8Array(0);
  /** For each child: its page, or the complement of its slot. */
  #links = new Int32Array(0);
  #bounds = new Float64Array(0);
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

  /** Removes the items of some slots. rbush would search for each, but the mirror knows their paths. */
  removeAll(slots: readonly number[]): void {
    this.#start();
    for (const slot of slots) {
      const path: SlotNode[] = [];
      for (let page = this.#leaves[slot]; page !== NO_PAGE; page = this.#parents[page]) path.push(this.#nodes[page]);
      const items = path[0].children as SlotRect[];
      const [item] = items.splice(
        items.findIndex((each) => each.slot === slot),
        1,
      );
      // A node keeps its bounds, and so has other items, unless this one lay on them. rbush need look no higher.
      const unchanged = path.findIndex((node) => liesWithin(item, node));
      this.#outdate(path.splice(unchanged < 0 ? path.length : unchanged + 1));
      this.#bush._condense(path.reverse());
    }
  }

  /** The slots whose rectangles meet an area, in an order that depends on the tree's history. */
  search(area: Rect): number[] {
    const count = this.gather(area);
    const slots = new Array<number>(count);
    for (let index = 0; index < count; index++) slots[index] = this.gathered[index];
    return slots;
  }

  /** The same without an array: it returns how many there are, and leaves them in `gathered` until the next search. */
  gather({ minX, minY, maxX, maxY }: Rect): number {
    let top = this.#start();
    const counts = this.#counts;
    const links = this.#links;
    const bounds = this.#bounds;
    const pending = stack;
    const found = this.gathered;
    let total = 0;
    for (const base = stackBase; top > base; ) {
      const page = pending[--top];
      const first = page * FAN;
      // A leaf's slots go to the result, and the pages under any other node on the stack.
      const leaf = links[first] >> 31;
      const out = leaf ? found : pending;
      let end = leaf ? total : top;
      // Each child is written, and kept by moving past it: which ones meet cannot be predicted.
      for (let child = first, last = first + counts[page]; child < last; child++) {
        const at = 4 * child;
        out[end] = links[child] ^ leaf;
        end +=
          +(bounds[at] <= maxX) & +(bounds[at + 1] <= maxY) & +(bounds[at + 2] >= minX) & +(bounds[at + 3] >= minY);
      }
      if (leaf) total = end;
      else top = end;
    }
    return total;
  }

  /** Visits slots, the cheapest branch first. `visit` returns the highest cost still of interest, as does the walk. */
  walk(costs: Costs, visit: (slot: number) => number, limit: number): number {
    const base = stackBase;
    let top = this.#start();
    stackCosts[base] = -Infinity;
    try {
      while (top > base) {
        const page = stack[--top];
        if (stackCosts[top] > limit) continue;
        stackBase = top;
        if (page < 0) limit = Math.min(limit, visit(~page));
        else top = this.#pushChildren(page, top, costs, limit);
      }
      return limit;
    } finally {
      stackBase = base;
    }
  }

  /** A rough distance between neighbouring items, from a few leaves. One far-off item does not sway it. */
  spacing(): number {
    this.#start();
    const spacings = Array.from({ length: SPACING_SAMPLES }, (_, sample) => {
      let page = this.#root;
      while (this.#counts[page] > 0 && this.#links[page * FAN] >= 0) {
        page = this.#links[page * FAN + (sample % this.#counts[page])];
      }
      return this.#spacingIn(page);
    });
    return spacings.sort((a, b) => a - b)[SPACING_SAMPLES >> 1];
  }

  /** The distance between the items of a leaf, were they spread evenly over a square. */
  #spacingIn(page: number): number {
    const count = this.#counts[page];
    let side = 0;
    for (let axis = 0; axis < 2; axis++) {
      let [least, most] = [Infinity, -Infinity];
      for (let at = 4 * page * FAN + axis, child = 0; child < count; at += 4, child++) {
        const center = (this.#bounds[at] + this.#bounds[at + 2]) / 2;
        least = Math.min(least, center);
        most = Math.max(most, center);
      }
      side = Math.max(side, most - least);
    }
    return count > 1 ? side / Math.sqrt(count) : 0;
  }

  /** Puts the children that are within the limit on the stack, the cheapest on top. */
  #pushChildren(page: number, bottom: number, costs: Costs, limit: number): number {
    const pending = stack;
    const pendingCosts = stackCosts;
    const first = page * FAN;
    const kept = costs.sift(this.#bounds, first, first + this.#counts[page], keptChildren);
    let top = bottom;
    for (let index = 0; index < kept; index++) {
      const cost = costs.of(this.#bounds, keptChildren[index]);
      if (cost > limit) continue;
      let place = top++;
      for (; place > bottom && pendingCosts[place - 1] < cost; place--) {
        pending[place] = pending[place - 1];
        pendingCosts[place] = pendingCosts[place - 1];
      }
      pending[place] = this.#links[keptChildren[index]];
      pendingCosts[place] = cost;
    }
    return top;
  }

  /** Brings the mirror up to date, puts its root on the stack, and returns the stack's top. */
  #start(): number {
    if (!this.#upToDate) {
      this.#root = this.#pack(this.#bush.toJSON());
      this.#parents[this.#root] = NO_PAGE;
      this.#upToDate = true;
    }
    if (stackBase + STACK_SIZE > stack.length) {
      stack = resized(stack, 2 * stack.length);
      stackCosts = resized(stackCosts, stack.length);
    }
    stack[stackBase] = this.#root;
    return stackBase + 1;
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
    this.#counts[page] = node.children.length;
    for (let index = 0; index < node.children.length; index++) {
      const link = node.leaf ? ~node.children[index].slot : this.#pack(node.children[index]);
      const { minX, minY, maxX, maxY } = node.children[index];
      const child = page * FAN + index;
      this.#links[child] = link;
      if (link >= 0) this.#parents[link] = page;
      else this.#noteLeaf(~link, page);
      this.#bounds[4 * child] = minX;
      this.#bounds[4 * child + 1] = minY;
      this.#bounds[4 * child + 2] = maxX;
      this.#bounds[4 * child + 3] = maxY;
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
    if (page === this.#counts.length) {
      const capacity = roomFor(page);
      this.#parents = resized(this.#parents, capacity);
      this.#counts = resized(this.#counts, capacity);
      this.#links = resized(this.#links, capacity * FAN);
      this.#bounds = resized(this.#bounds, capacity * FAN * 4);
    }
    return page;
  }
}
