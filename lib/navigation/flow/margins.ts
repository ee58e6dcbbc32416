import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import type { Clearance } from './clearance.ts';

/** The flag of a cell that is in a wall or too near one. */
export const MARGIN = 2;

/** Keeps the MARGIN flags of a grid in step with its walls. */
export class Margins {
  readonly #lattice: Lattice;
  readonly #clearance: Clearance;
  readonly #costs: Float64Array;
  readonly #flags: Uint8Array;
  /** By line. */
  readonly #walls: Run[][] = [];
  /** The lines in which a wall came or went. */
  readonly #stale = new Set<number>();
  /** One line's worth of room to work in. */
  readonly #counts: Int32Array;

  constructor(lattice: Lattice, clearance: Clearance, costs: Float64Array, flags: Uint8Array) {
    this.#lattice = lattice;
    this.#clearance = clearance;
    this.#costs = costs;
    this.#flags = flags;
    this.#counts = new Int32Array(lattice.places + 1);
    for (let line = 0; line < lattice.lines; line++) this.markStale(line);
  }

  markStale(line: number): void {
    this.#stale.add(line);
  }

  /** Brings the flags up to date, and adds the cells whose flag changed to a list. */
  refresh(changed: number[]): void {
    const lines = [...this.#stale].sort((a, b) => a - b);
    this.#stale.clear();
    for (const line of lines) this.#walls[line] = this.#wallsIn(line);
    let next = 0;
    for (const line of lines) {
      const [first, last] = this.#clearance.linesNear(line);
      for (next = Math.max(next, first); next <= last; next++) this.#flag(next, changed);
    }
  }

  #wallsIn(line: number): Run[] {
    const costs = this.#costs;
    const { places } = this.#lattice;
    const first = this.#lattice.indexOf(0, line);
    const walls: Run[] = [];
    for (let place = 0; place < places; place++) {
      if (costs[first + place] !== Infinity) continue;
      const from = place;
      while (place + 1 < places && costs[first + place + 1] === Infinity) place++;
      walls.push({ line, from, to: place });
    }
    return walls;
  }

  /** Counts margins in at their first place and out after their last, so that a wide one costs no more than a narrow. */
  #flag(line: number, changed: number[]): void {
    const lattice = this.#lattice;
    const flags = this.#flags;
    const counts = this.#counts.fill(0);
    const [firstLine, lastLine] = this.#clearance.linesNear(line);
    for (let near = firstLine; near <= lastLine; near++) {
      for (const wall of this.#walls[near]) {
        const margin = this.#clearance.marginOf(wall, line);
        // Then no wall of that line reaches this one.
        if (margin === undefined) break;
        counts[margin.from]++;
        counts[margin.to + 1]--;
      }
    }
    for (let place = 0, cell = lattice.indexOf(0, line), depth = 0; place < lattice.places; place++, cell++) {
      depth += counts[place];
      if (depth > 0 === ((flags[cell] & MARGIN) !== 0)) continue;
      flags[cell] ^= MARGIN;
      changed.push(cell);
    }
  }
}
