// Run-based connected-component labelling (He, Chao and Suzuki, "A Run-Based Two-Scan Labeling Algorithm", 2008): the
// runs of open cells in each line are joined, by union-find, to those that they touch in the line before. No path
// passes between two walls that share a corner, so only cells that share a side are connected.
import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import type { BitSet } from './bit-set.ts';

/** Which open cells of a map can reach each other. */
export class ConnectedComponents {
  readonly #lattice: Lattice;
  /** For each run, in order: its first cell, the cell after its last, and the first run of its component. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #labels: number[] = [];

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#lattice = lattice;
    const [starts, ends, labels] = [this.#starts, this.#ends, this.#labels];
    const last = lattice.size - 1;
    // The cells of the line before that touch a cell are from `farBack` to `stride` indices behind it.
    const { stride } = lattice;
    const farBack = lattice.hex ? stride + 1 : stride;
    let earlier = 0;
    for (let start = blocked.nextClear(0, last); start < last; ) {
      const end = blocked.next(start, last);
      const run = labels.length;
      starts.push(start);
      ends.push(end);
      labels.push(run);
      while (ends[earlier] <= start - farBack) earlier++;
      for (let other = earlier; starts[other] < end - stride; other++) this.#join(run, other);
      start = blocked.nextClear(end, last);
    }
    for (let run = 0; run < labels.length; run++) labels[run] = labels[labels[run]];
  }

  /** A number that the open cells of one component share. */
  labelOf(cell: number): number {
    return this.#labels[this.#runFrom(cell)];
  }

  /** The runs of one component in a line. */
  runsIn(line: number, label: number): Run[] {
    const first = this.#lattice.indexOf(0, line);
    const runs: Run[] = [];
    for (let run = this.#runFrom(first); this.#starts[run] < first + this.#lattice.places; run++) {
      if (this.#labels[run] === label)
        runs.push({ line, from: this.#starts[run] - first, to: this.#ends[run] - first - 1 });
    }
    return runs;
  }

  /** The run that holds a cell, or else the next one. */
  #runFrom(cell: number): number {
    const ends = this.#ends;
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (ends[middle] <= cell) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #join(a: number, b: number): void {
    const [rootA, rootB] = [this.#rootOf(a), this.#rootOf(b)];
    this.#labels[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  #rootOf(start: number): number {
    const labels = this.#labels;
    let run = start;
    while (labels[run] !== run) {
      labels[run] = labels[labels[run]];
      run = labels[run];
    }
    return run;
  }
}
