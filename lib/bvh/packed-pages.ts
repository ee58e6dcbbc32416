// An R-tree in typed arrays, a page to a node. rbush gives it its shape: it packs the items, and splits each node that
// overflows. Its nodes are not kept, because each of their bounds is a boxed number somewhere else in memory, and
// fetching those was most of the time of a search or a move.
import RBush from 'rbush';
import type { Aabb2 } from '../core/aabb.ts';
import { positivePart } from '../core/math/branchless.ts';
import { copyNumbers, resized, roomFor } from '../core/typed-arrays.ts';
import type { Node } from './rect-tree.ts';

/** A rectangle that stands for a numbered slot. */
export interface SlotRect extends Aabb2 {
  readonly slot: number;
}

/** A child of a node that is being split. */
interface LinkRect extends Aabb2 {
  readonly link: number;
}

/** The most children of a node. rbush packs nine, which leaves room for items to come and go without a split. */
export const FAN = 12;

const NOWHERE = -1;

/** The children of page p are numbered from p * FAN. */
export class PackedPages {
  size = 0;
  /** Room for every slot, for the result of a search. */
  gathered = new Int32Array(0);
  protected root = 0;
  /** By page. */
  protected counts = new Uint8Array(0);
  /** By child: its page, or the complement of its slot. */
  protected links = new Int32Array(0);
  protected bounds = new Float64Array(0);
  /** Which child each page and each slot is. */
  #childOfPage = new Int32Array(0);
  #childOfSlot = new Int32Array(0);
  #pageCount = 0;
  readonly #freePages: number[] = [];

  constructor(items: readonly SlotRect[] = []) {
    this.load(items);
  }

  /** Replaces all the items. Bounds must be finite. */
  load(items: readonly SlotRect[]): void {
    this.size = items.length;
    this.#pageCount = this.#freePages.length = 0;
    this.#childOfSlot.fill(NOWHERE);
    this.root = this.#pack(new RBush<SlotRect>().load(items).toJSON());
  }

  has(slot: number): boolean {
    return slot < this.#childOfSlot.length && this.#childOfSlot[slot] !== NOWHERE;
  }

  /** Adds a slot that it does not have. The rectangle is copied. */
  insert(slot: number, rect: Aabb2): void {
    let page = this.root;
    while (this.isBranch(page)) page = this.links[this.#widenBest(page, rect)];
    this.#add(page, ~slot, rect);
    this.size++;
  }

  remove(slot: number): void {
    if (!this.has(slot)) return;
    let page = this.#drop(this.#childOfSlot[slot]);
    this.#childOfSlot[slot] = NOWHERE;
    this.size--;
    while (this.counts[page] === 0 && page !== this.root) {
      this.#freePages.push(page);
      page = this.#drop(this.#childOfPage[page]);
    }
    while (page !== this.root && this.#refit(page)) page = pageOf(this.#childOfPage[page]);
  }

  protected isBranch(page: number): boolean {
    return this.counts[page] > 0 && this.links[page * FAN] >= 0;
  }

  /** Finds the child that must grow least to hold a rectangle, or else the smallest, and grows it. */
  #widenBest(page: number, { minX, minY, maxX, maxY }: Aabb2): number {
    const { bounds } = this;
    let best = 0;
    let leastGrowth = Infinity;
    let leastArea = Infinity;
    for (let at = 4 * page * FAN, end = at + 4 * this.counts[page]; at < end; at += 4) {
      const width = bounds[at + 2] - bounds[at];
      const height = bounds[at + 3] - bounds[at + 1];
      const wider = positivePart(bounds[at] - minX) + positivePart(maxX - bounds[at + 2]);
      const higher = positivePart(bounds[at + 1] - minY) + positivePart(maxY - bounds[at + 3]);
      const growth = wider * height + higher * (width + wider);
      if (growth > leastGrowth || (growth === leastGrowth && width * height >= leastArea)) continue;
      best = at;
      leastGrowth = growth;
      leastArea = width * height;
    }
    bounds[best] = Math.min(bounds[best], minX);
    bounds[best + 1] = Math.min(bounds[best + 1], minY);
    bounds[best + 2] = Math.max(bounds[best + 2], maxX);
    bounds[best + 3] = Math.max(bounds[best + 3], maxY);
    return best >> 2;
  }

  /** Fits a page's bounds, which its parent holds, to its children. Returns whether they changed. */
  #refit(page: number): boolean {
    const { bounds } = this;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let at = 4 * page * FAN, end = at + 4 * this.counts[page]; at < end; at += 4) {
      if (bounds[at] < minX) minX = bounds[at];
      if (bounds[at + 1] < minY) minY = bounds[at + 1];
      if (bounds[at + 2] > maxX) maxX = bounds[at + 2];
      if (bounds[at + 3] > maxY) maxY = bounds[at + 3];
    }
    const at = 4 * this.#childOfPage[page];
    if (bounds[at] === minX && bounds[at + 1] === minY && bounds[at + 2] === maxX && bounds[at + 3] === maxY) {
      return false;
    }
    bounds[at] = minX;
    bounds[at + 1] = minY;
    bounds[at + 2] = maxX;
    bounds[at + 3] = maxY;
    return true;
  }

  /** Gives a page another child. The bounds of the pages above must hold it already. */
  #add(page: number, link: number, rect: Aabb2): void {
    if (this.counts[page] === FAN) {
      this.#split(page, link, rect);
      return;
    }
    const child = page * FAN + this.counts[page]++;
    this.bounds[4 * child] = rect.minX;
    this.bounds[4 * child + 1] = rect.minY;
    this.bounds[4 * child + 2] = rect.maxX;
    this.bounds[4 * child + 3] = rect.maxY;
    this.#link(child, link);
  }

  /** A full rbush node that is given one more child becomes two. */
  #split(page: number, link: number, { minX, minY, maxX, maxY }: Aabb2): void {
    const { bounds, links } = this;
    const children: LinkRect[] = [];
    for (let child = page * FAN, at = 4 * child; children.length < FAN; child++, at += 4) {
      children.push({
        minX: bounds[at],
        minY: bounds[at + 1],
        maxX: bounds[at + 2],
        maxY: bounds[at + 3],
        link: links[child],
      });
    }
    const bush = new RBush<LinkRect>(FAN).load(children).insert({ minX, minY, maxX, maxY, link });
    const [kept, moved] = bush.toJSON().children as (Aabb2 & { children: LinkRect[] })[];
    const twin = this.#newPage();
    this.counts[page] = 0;
    for (const child of kept.children) this.#add(page, child.link, child);
    for (const child of moved.children) this.#add(twin, child.link, child);
    if (page === this.root) {
      this.root = this.#newPage();
      this.#add(this.root, page, kept);
    } else this.#refit(page);
    this.#add(pageOf(this.#childOfPage[page]), twin, moved);
  }

  /** Takes a child out of its page, and returns that page. */
  #drop(child: number): number {
    const page = pageOf(child);
    const last = page * FAN + --this.counts[page];
    copyNumbers(this.bounds, 4 * last, this.bounds, 4 * child, 4);
    this.#link(child, this.links[last]);
    return page;
  }

  #link(child: number, link: number): void {
    this.links[child] = link;
    if (link >= 0) this.#childOfPage[link] = child;
    else {
      if (~link >= this.#childOfSlot.length) {
        this.#childOfSlot = resized(this.#childOfSlot, roomFor(-link), NOWHERE);
        this.gathered = new Int32Array(this.#childOfSlot.length + 1);
      }
      this.#childOfSlot[~link] = child;
    }
  }

  #pack(node: Node<SlotRect>): number {
    const page = this.#newPage();
    if (node.leaf) for (const item of node.children) this.#add(page, ~item.slot, item);
    else for (const child of node.children) this.#add(page, this.#pack(child), child);
    return page;
  }

  #newPage(): number {
    const page = this.#freePages.pop() ?? this.#pageCount++;
    if (page === this.counts.length) {
      const capacity = roomFor(page);
      this.#childOfPage = resized(this.#childOfPage, capacity);
      this.counts = resized(this.counts, capacity);
      this.links = resized(this.links, capacity * FAN);
      this.bounds = resized(this.bounds, capacity * FAN * 4);
    }
    this.counts[page] = 0;
    return page;
  }
}

function pageOf(child: number): number {
  return (child / FAN) | 0;
}
