// Immutable versions of a long array that share what they have in common.

const PAGE_BITS = 6;
const PAGE_SIZE = 1 << PAGE_BITS;
const CHAPTER_BITS = 6;
const CHAPTER_SIZE = 1 << CHAPTER_BITS;

type Chapter = (number[] | undefined)[];

/** The pages of an array that may have been written since its last version. */
export class Edits {
  #pages: number[] = [];
  readonly #marks: Uint8Array;

  constructor(length: number) {
    this.#marks = new Uint8Array(Math.ceil(length / PAGE_SIZE));
  }

  note(index: number): void {
    const page = index >> PAGE_BITS;
    if (this.#marks[page] === 1) return;
    this.#marks[page] = 1;
    this.#pages.push(page);
  }

  noteAll(): void {
    for (let page = 0; page < this.#marks.length; page++) this.note(page << PAGE_BITS);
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
export class Pages {
  readonly #base: Float64Array;
  readonly #chapters: readonly (Chapter | undefined)[];

  /** Nobody may write to `base` again. */
  constructor(base: Float64Array, chapters?: readonly (Chapter | undefined)[]) {
    this.#base = base;
    this.#chapters = chapters ?? new Array(Math.ceil(base.length / PAGE_SIZE / CHAPTER_SIZE)).fill(undefined);
  }

  at(index: number): number {
    const page = this.#pageAt(index >> PAGE_BITS);
    return page === undefined ? this.#base[index] : page[index & (PAGE_SIZE - 1)];
  }

  /** The version that equals `values`, which differ from this one in the edited pages at most. */
  updated(values: Float64Array, edits: Edits): Pages {
    const pages = edits.take().filter((page) => this.#differs(values, page));
    if (pages.length === 0) return this;
    if (pages.length * PAGE_SIZE > values.length / 2) return new Pages(values.slice());
    const chapters = this.#chapters.slice();
    for (const page of pages) {
      const place = page >> CHAPTER_BITS;
      let chapter = chapters[place];
      if (chapter === undefined || chapter === this.#chapters[place]) {
        chapter = chapter?.slice() ?? new Array(CHAPTER_SIZE).fill(undefined);
        chapters[place] = chapter;
      }
      chapter[page & (CHAPTER_SIZE - 1)] = copyPage(values, page);
    }
    return new Pages(this.#base, chapters);
  }

  #pageAt(page: number): number[] | undefined {
    return this.#chapters[page >> CHAPTER_BITS]?.[page & (CHAPTER_SIZE - 1)];
  }

  #differs(values: Float64Array, page: number): boolean {
    const end = Math.min(values.length, (page + 1) * PAGE_SIZE);
    for (let index = page * PAGE_SIZE; index < end; index++) if (values[index] !== this.at(index)) return true;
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
