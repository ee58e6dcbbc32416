// The nodes of a dynamic R-tree (Guttman, 1984) in typed arrays, for two or three axes. In a tree of objects each bound
// is a boxed number somewhere else in memory, and fetching those takes most of the time of a search. Unlike Guttman's,
// this tree drops a node only once it is empty, and never reinserts.
import type { Aabb } from '../core/aabb.ts';
import { copyNumbers, resized, roomFor, sameNumbers } from '../core/typed-arrays.ts';

/** A bulk load puts up to nine children in a node, which leaves room for items to come and go without a split. */
export const MAX_CHILDREN = 12;

const NOWHERE = -1;

function nodeOf(child: number): number {
  return (child / MAX_CHILDREN) | 0;
}

/** The children of node n are numbered from n * MAX_CHILDREN. They are all nodes, or all items. */
export abstract class PackedNodes {
  size = 0;
  /** The numbers in one AABB. */
  protected readonly stride: number;
  protected root = 0;
  /** By node: how many children it has. */
  protected counts = new Uint8Array(0);
  /** By child: its node, or the complement of its slot. */
  protected links = new Int32Array(0);
  /** By child: its AABB. */
  protected bounds = new Float64Array(0);
  /** By child: the union of the layer bits of the items under it, like Box2D's category bits. */
  protected layers = new Int32Array(0);
  /** Which child each node and each slot is. */
  #childOfNode = new Int32Array(0);
  #childOfSlot = new Int32Array(0);
  #nodeCount = 0;
  readonly #freeNodes: number[] = [];
  readonly #box: Aabb;

  constructor(axes: number) {
    this.stride = 2 * axes;
    this.#box = new Float64Array(this.stride);
    this.newNode();
  }

  /** Builds nodes over the items, with `newNode`, `addChild` and `addNode`, and returns the root. */
  protected abstract pack(slots: readonly number[], boxes: Float64Array, layers: readonly number[]): number;
  /** Divides the indices of some AABBs into two groups. It leaves the AABBs as they are. */
  protected abstract divide(boxes: Float64Array): number[][];
  /** Picks the child of a node that is to hold an AABB, enlarges it to fit, and returns it. */
  protected abstract enlargeBest(node: number, box: Aabb): number;
  /** Writes the AABB of a node's children. */
  protected abstract enclose(node: number, out: Aabb): void;

  load(slots: readonly number[], boxes: Float64Array, layers: readonly number[]): void {
    this.size = slots.length;
    this.#nodeCount = this.#freeNodes.length = 0;
    this.#childOfSlot.fill(NOWHERE);
    this.root = this.pack(slots, boxes, layers);
  }

  has(slot: number): boolean {
    return slot < this.#childOfSlot.length && this.#childOfSlot[slot] !== NOWHERE;
  }

  insert(slot: number, box: Aabb, layer: number): void {
    let node = this.root;
    while (this.isBranch(node)) {
      const child = this.enlargeBest(node, box);
      this.layers[child] |= layer;
      node = this.links[child];
    }
    this.addChild(node, ~slot, layer, box, 0);
    this.size++;
  }

  remove(slot: number): void {
    if (!this.has(slot)) return;
    let node = this.#removeChild(this.#childOfSlot[slot]);
    this.#childOfSlot[slot] = NOWHERE;
    this.size--;
    while (this.counts[node] === 0 && node !== this.root) {
      this.#freeNodes.push(node);
      node = this.#removeChild(this.#childOfNode[node]);
    }
    while (node !== this.root && this.#refit(node)) node = nodeOf(this.#childOfNode[node]);
  }

  validate(boxes: Float64Array, layerOf: (slot: number) => number): void {
    const { stride, links, bounds } = this;
    const itemsUnder = (node: number): number => {
      let items = 0;
      for (let child = node * MAX_CHILDREN; child < node * MAX_CHILDREN + this.counts[node]; child++) {
        const link = links[child];
        const isNode = link >= 0;
        if (isNode) this.enclose(link, this.#box);
        const linked = (isNode ? this.#childOfNode[link] : this.#childOfSlot[~link]) === child;
        const fitted = sameNumbers(
          bounds,
          child * stride,
          isNode ? this.#box : boxes,
          isNode ? 0 : ~link * stride,
          stride,
        );
        const layered = this.layers[child] === ((isNode ? this.#layersIn(link) : layerOf(~link)) | 0);
        if (!linked || !fitted || !layered || isNode !== this.isBranch(node))
          throw new Error(`child ${child} of a tree is wrong`);
        items += isNode ? itemsUnder(link) : 1;
      }
      return items;
    };
    if (itemsUnder(this.root) !== this.size) throw new Error('a tree has lost count of its items');
  }

  protected isBranch(node: number): boolean {
    return this.counts[node] > 0 && this.links[node * MAX_CHILDREN] >= 0;
  }

  protected newNode(): number {
    const node = this.#freeNodes.pop() ?? this.#nodeCount++;
    if (node === this.counts.length) {
      const capacity = roomFor(node);
      this.#childOfNode = resized(this.#childOfNode, capacity);
      this.counts = resized(this.counts, capacity);
      this.links = resized(this.links, capacity * MAX_CHILDREN);
      this.layers = resized(this.layers, capacity * MAX_CHILDREN);
      this.bounds = resized(this.bounds, capacity * MAX_CHILDREN * this.stride);
    }
    this.counts[node] = 0;
    return node;
  }

  /** Gives a node another child, whose AABB is at `boxes[at]`. The nodes above must hold that AABB already. */
  protected addChild(node: number, link: number, layer: number, boxes: Float64Array, at: number): void {
    if (this.counts[node] === MAX_CHILDREN) {
      this.#split(node, link, layer, boxes.subarray(at, at + this.stride));
      return;
    }
    const child = node * MAX_CHILDREN + this.counts[node]++;
    copyNumbers(boxes, at, this.bounds, child * this.stride, this.stride);
    this.layers[child] = layer;
    this.#link(child, link);
  }

  protected addNode(parent: number, node: number): void {
    this.enclose(node, this.#box);
    this.addChild(parent, node, this.#layersIn(node), this.#box, 0);
  }

  #layersIn(node: number): number {
    let union = 0;
    for (let child = node * MAX_CHILDREN, end = child + this.counts[node]; child < end; child++)
      union |= this.layers[child];
    return union;
  }

  /** Fits a node's AABB and layers, which its parent stores, to its children. Returns whether they changed. */
  #refit(node: number): boolean {
    const child = this.#childOfNode[node];
    const at = this.stride * child;
    const layers = this.#layersIn(node);
    this.enclose(node, this.#box);
    if (layers === this.layers[child] && sameNumbers(this.#box, 0, this.bounds, at, this.stride)) return false;
    this.layers[child] = layers;
    copyNumbers(this.#box, 0, this.bounds, at, this.stride);
    return true;
  }

  /** Shares the children of a full node, and one more, between it and a new sibling. */
  #split(node: number, link: number, layer: number, box: Aabb): void {
    const { stride } = this;
    const first = node * MAX_CHILDREN;
    const links = [...this.links.subarray(first, first + MAX_CHILDREN), link];
    const layers = [...this.layers.subarray(first, first + MAX_CHILDREN), layer];
    const boxes = new Float64Array(links.length * stride);
    copyNumbers(this.bounds, first * stride, boxes, 0, MAX_CHILDREN * stride);
    boxes.set(box, MAX_CHILDREN * stride);
    const [kept, moved] = this.divide(boxes);
    const sibling = this.newNode();
    this.counts[node] = 0;
    for (const index of kept) this.addChild(node, links[index], layers[index], boxes, index * stride);
    for (const index of moved) this.addChild(sibling, links[index], layers[index], boxes, index * stride);
    if (node === this.root) {
      this.root = this.newNode();
      this.addNode(this.root, node);
    } else this.#refit(node);
    this.addNode(nodeOf(this.#childOfNode[node]), sibling);
  }

  /** Returns the node that had the child. */
  #removeChild(child: number): number {
    const node = nodeOf(child);
    const last = node * MAX_CHILDREN + --this.counts[node];
    copyNumbers(this.bounds, this.stride * last, this.bounds, this.stride * child, this.stride);
    this.layers[child] = this.layers[last];
    this.#link(child, this.links[last]);
    return node;
  }

  #link(child: number, link: number): void {
    this.links[child] = link;
    if (link >= 0) this.#childOfNode[link] = child;
    else {
      if (~link >= this.#childOfSlot.length) this.#childOfSlot = resized(this.#childOfSlot, roomFor(-link), NOWHERE);
      this.#childOfSlot[~link] = child;
    }
  }
}
