import type { Lattice, Run } from '../../geometry2/grid/lattice.ts';
import { BORDER_SLACK } from './cover.ts';
import { Spans } from './spans.ts';

/** Which cells have their centres nearer than some distance to a wall: the wall's margin. */
export class Clearance {
  /** In world units. */
  readonly distance: number;
  /** A margin reaches this many lines to either side. */
  readonly depth: number;
  /** Whether it reaches any centre but the wall's own. */
  readonly matters: boolean;
  readonly #lattice: Lattice;
  /** How far along its line a wall cell's margin reaches, by the number of lines between the two. */
  readonly #reaches: readonly number[];

  constructor(lattice: Lattice, distance: number) {
    const cells = distance / lattice.grid.cellSize - BORDER_SLACK;
    this.#lattice = lattice;
    this.distance = distance;
    this.matters = cells > 0.5;
    const radius = this.matters ? cells : 0;
    this.depth = Math.min(lattice.lines - 1, Math.ceil(radius / lattice.pitch));
    this.#reaches = new Spans(0, this.depth, lattice.pitch).addSum(lattice.corners, [{ x: 0, y: 0 }], radius).greatest;
  }

  /** The first and last lines that the margins of walls in `line` can reach. */
  linesNear(line: number): [number, number] {
    return [Math.max(0, line - this.depth), Math.min(this.#lattice.lines - 1, line + this.depth)];
  }

  /** The cells of `line` that are in a run of walls or in its margin. */
  marginOf(wall: Run, line: number): Run | undefined {
    const lattice = this.#lattice;
    const reach = this.#reaches[Math.abs(line - wall.line)];
    const shift = lattice.shiftOf(wall.line) - lattice.shiftOf(line);
    const [before, after] = [Math.ceil(shift - reach), Math.floor(shift + reach)];
    if (before > after) return undefined;
    return { line, from: Math.max(0, wall.from + before) | 0, to: Math.min(lattice.places - 1, wall.to + after) | 0 };
  }
}
