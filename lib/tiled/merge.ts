// Merges solid cells into blocks: first into runs along each line, then equal runs of neighbouring lines. Working from
// runs, it needs no array over the whole map, whose chunks may lie far apart, and it leaves no joint in a level floor.

/** Cells of one kind, from place `from` of a line up to but not including `to`, in `lines` lines. */
export interface Block<Kind> {
  readonly kind: Kind;
  readonly line: number;
  readonly from: number;
  readonly to: number;
  lines: number;
}

/** Takes runs line by line, and in order along each line. In any other order they are merged less, but still covered. */
export class Merger<Kind> {
  /** Whole after `flush`. */
  readonly blocks: Block<Kind>[] = [];
  readonly #maxRun: number;
  readonly #maxLines: number;
  /** The latest block to start at each place. */
  readonly #latest = new Map<number, Block<Kind>>();
  // The run that may yet go on, as into the next chunk.
  #kind: Kind | undefined;
  #line = 0;
  #from = 0;
  #to = 0;

  constructor(maxRun: number, maxLines: number) {
    this.#maxRun = maxRun;
    this.#maxLines = maxLines;
  }

  add(kind: Kind, line: number, from: number, to: number): void {
    if (kind !== this.#kind || line !== this.#line || from !== this.#to) {
      this.flush();
      this.#kind = kind;
      this.#line = line;
      this.#from = from;
    }
    this.#to = to;
  }

  flush(): void {
    const kind = this.#kind;
    const line = this.#line;
    while (kind !== undefined && this.#from < this.#to) {
      const from = this.#from;
      const to = this.#to - from > this.#maxRun ? from + this.#maxRun : this.#to;
      const above = this.#latest.get(from);
      const continues = above?.kind === kind && above.to === to && above.line + above.lines === line;
      if (continues && above.lines < this.#maxLines) above.lines++;
      else {
        const block = { kind, line, from, to, lines: 1 };
        this.blocks.push(block);
        this.#latest.set(from, block);
      }
      this.#from = to;
    }
  }
}
