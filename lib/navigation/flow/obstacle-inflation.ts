// Obstacle inflation: walls grow by the agent's radius, so that the agent can be planned for as a point (Lozano-Perez,
// "Spatial Planning: A Configuration Space Approach", 1983). Only lines near a changed wall are inflated again.
import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import type { Clearance } from './clearance.ts';

/** The flag of a cell that is in a wall or too near one. */
export const INFLATED = 2;

/** Keeps the INFLATED flags of a grid in step with its walls. */
export class ObstacleInflation {
  readonly #lattice: Lattice;
  readonly #clearance: Clearance;
  readonly #costs: Float64Array;
  readonly #flags: Uint8Array;
  /** The runs of wall cells in each line. */
  readonly #walls: Run[][] = [];
  /** The lines in which a wall came or went. */
  readonly #dirty = new Set<number>();
  /** Scratch space for one line. */
  readonly #counts: Int32Array;

  constructor(lattice: Lattice, clearance: Clearance, costs: Float64Array, flags: Uint8Array) {
    this.#lattice = lattice;
    this.#clearance = clearance;
    this.#costs = costs;
    this.#flags = flags;
    this.#counts = new Int32Array(lattice.places + 1);
    for (let line = 0; line < lattice.lines; line++) this.markDirty(line);
  }

  markDirty(line: number): void {
    this.#dirty.add(line);
  }

  /** Brings the flags up to date, and adds the cells whose flag changed to a list. */
  refresh(changed: number[]): void {
    const lines = [...this.#dirty].sort((a, b) => a - b);
    this.#dirty.clear();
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

  /** Flags one line. Runs are summed in a difference array, so a long one costs no more than a short one. */
  #flag(line: number, changed: number[]): void {
    const lattice = this.#lattice;
    const flags = this.#flags;
    const counts = this.#counts.fill(0);
    const [firstLine, lastLine] = this.#clearance.linesNear(line);
    for (let near = firstLine; near <= lastLine; near++) {
      for (const wall of this.#walls[near]) {
        const inflated = this.#clearance.inflate(wall, line);
        // Then no wall of that line reaches this one.
        if (inflated === undefined) break;
        counts[inflated.from]++;
        counts[inflated.to + 1]--;
      }
    }
    for (let place = 0, cell = lattice.indexOf(0, line), depth = 0; place < lattice.places; place++, cell++) {
      depth += counts[place];
      if (depth > 0 === ((flags[cell] & INFLATED) !== 0)) continue;
      flags[cell] ^= INFLATED;
      changed.push(cell);
    }
  }
}
