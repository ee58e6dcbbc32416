import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import { BORDER_SLACK } from './rasterize.ts';
import { ScanlineSpans } from './scanline-spans.ts';

/** The radius by which walls are inflated: a cell is blocked if its centre is nearer than that to a wall. */
export class Clearance {
  /** In world units. */
  readonly distance: number;
  /** An inflated wall reaches this many lines to either side. */
  readonly depth: number;
  /** Whether an inflated wall covers any centre but its own. */
  readonly inflates: boolean;
  readonly #lattice: Lattice;
  /** How far along a line an inflated wall cell reaches, by the number of lines between the two. */
  readonly #reaches: readonly number[];

  constructor(lattice: Lattice, distance: number) {
    const cells = distance / lattice.grid.cellSize - BORDER_SLACK;
    this.#lattice = lattice;
    this.distance = distance;
    this.inflates = cells > 0.5;
    const radius = this.inflates ? cells : 0;
    this.depth = Math.min(lattice.lines - 1, Math.ceil(radius / lattice.pitch));
    this.#reaches = new ScanlineSpans(0, this.depth, lattice.pitch).addSum(
      lattice.vertices,
      [{ x: 0, y: 0 }],
      radius,
    ).greatest;
  }

  /** The first and last lines that the inflated walls of `line` can reach. */
  linesNear(line: number): [number, number] {
    return [Math.max(0, line - this.depth), Math.min(this.#lattice.lines - 1, line + this.depth)];
  }

  /** The cells of `line` that a run of walls covers once it is inflated. */
  inflate(wall: Run, line: number): Run | undefined {
    const lattice = this.#lattice;
    const reach = this.#reaches[Math.abs(line - wall.line)];
    const shift = lattice.shiftOf(wall.line) - lattice.shiftOf(line);
    const [before, after] = [Math.ceil(shift - reach), Math.floor(shift + reach)];
    if (before > after) return undefined;
    return { line, from: Math.max(0, wall.from + before) | 0, to: Math.min(lattice.places - 1, wall.to + after) | 0 };
  }
}
