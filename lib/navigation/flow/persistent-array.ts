// A persistent array by path copying (Driscoll, Sarnak, Sleator and Tarjan, "Making Data Structures Persistent", 1989),
// laid out as a two-level page table. Versions share every page that they have in common.

const PAGE_BITS = 6;
const PAGE_SIZE = 1 << PAGE_BITS;
const TABLE_BITS = 6;
const TABLE_SIZE = 1 << TABLE_BITS;

type PageTable = (number[] | undefined)[];

/** The pages of an array that may have been written since its last version. */
export class DirtyPages {
  #pages: number[] = [];
  readonly #marks: Uint8Array;

  constructor(length: number) {
    this.#marks = new Uint8Array(Math.ceil(length / PAGE_SIZE));
  }

  mark(index: number): void {
    const page = index >> PAGE_BITS;
    if (this.#marks[page] === 1) return;
    this.#marks[page] = 1;
    this.#pages.push(page);
  }

  markAll(): void {
    for (let page = 0; page < this.#marks.length; page++) this.mark(page << PAGE_BITS);
  }

  /** Returns the pages, and forgets them. */
  take(): number[] {
    const pages = this.#pages;
    for (const page of pages) this.#marks[page] = 0;
    this.#pages = [];
    return pages;
  }
}

/** One version: a whole array from some earlier time, under a two-level table of the pages that differ from it. */
export class PersistentArray {
  readonly #base: Float64Array;
  readonly #tables: readonly (PageTable | undefined)[];

  /** Nobody may write to `base` again. */
  constructor(base: Float64Array, tables?: readonly (PageTable | undefined)[]) {
    this.#base = base;
    this.#tables = tables ?? new Array(Math.ceil(base.length / PAGE_SIZE / TABLE_SIZE)).fill(undefined);
  }

  at(index: number): number {
    const page = this.#pageAt(index >> PAGE_BITS);
    return page === undefined ? this.#base[index] : page[index & (PAGE_SIZE - 1)];
  }

  /** The version that equals `values`, which differ from this one in the dirty pages at most. */
  updated(values: Float64Array, dirty: DirtyPages): PersistentArray {
    const pages = dirty.take().filter((page) => this.#differs(values, page));
    if (pages.length === 0) return this;
    if (pages.length * PAGE_SIZE > values.length / 2) return new PersistentArray(values.slice());
    const tables = this.#tables.slice();
    for (const page of pages) {
      const slot = page >> TABLE_BITS;
      let table = tables[slot];
      if (table === undefined || table === this.#tables[slot]) {
        table = table?.slice() ?? new Array(TABLE_SIZE).fill(undefined);
        tables[slot] = table;
      }
      table[page & (TABLE_SIZE - 1)] = copyPage(values, page);
    }
    return new PersistentArray(this.#base, tables);
  }

  /** Calls `visit` with each index at which another array of the same length differs. It skips the pages they share. */
  forEachDifference(other: PersistentArray, visit: (index: number) => void): void {
    const { length } = this.#base;
    const sameBase = this.#base === other.#base;
    for (let page = 0; page * PAGE_SIZE < length; page++) {
      if (sameBase && this.#tables[page >> TABLE_BITS] === other.#tables[page >> TABLE_BITS]) page |= TABLE_SIZE - 1;
      else if (!sameBase || this.#pageAt(page) !== other.#pageAt(page)) {
        const end = Math.min(length, (page + 1) * PAGE_SIZE);
        for (let index = page * PAGE_SIZE; index < end; index++) if (this.at(index) !== other.at(index)) visit(index);
      }
    }
  }

  #pageAt(page: number): number[] | undefined {
    return this.#tables[page >> TABLE_BITS]?.[page & (TABLE_SIZE - 1)];
  }

  #differs(values: Float64Array, page: number): boolean {
    const start = page * PAGE_SIZE;
    const end = Math.min(values.length, start + PAGE_SIZE);
    const own = this.#pageAt(page);
    const base = this.#base;
    for (let index = start; index < end; index++) {
      if (values[index] !== (own === undefined ? base[index] : own[index - start])) return true;
    }
    return false;
  }
}

/** A plain array, which is several times cheaper to make than a small typed one. */
function copyPage(values: Float64Array, page: number): number[] {
  const start = page * PAGE_SIZE;
  const copy = new Array<number>(Math.min(PAGE_SIZE, values.length - start));
  for (let at = 0; at < copy.length; at++) copy[at] = values[start + at];
  return copy;
}
