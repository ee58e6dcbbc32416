// Segments against the cells of a grid, a line of cells at a time. A segment meets a convex cell exactly when no axis
// separates them (Ericson, Real-Time Collision Detection, section 5.2), and each axis bounds the cells of a line to an
// interval. All lengths are in cell sizes.
import type { Lattice, Local } from '../../geometry2/grid/lattice.ts';
import type { BitSet } from './bit-set.ts';

/** A segment that reaches less far than this into a cell only touches it. It covers rounding on the largest grids. */
export const TOUCH_DEPTH = 1 / 0x8_0000_0000;

/** The cells that one segment enters, once each cell has grown by a margin on every side. */
export class SegmentCover {
  firstLine = 0;
  lastLine = 0;
  /** After `scan`: the indices of the first and last cell in the line. `from` is above `to` if there are none. */
  from = 0;
  to = 0;
  readonly #lattice: Lattice;
  /** Hex grids have a jagged edge, so their padding counts too. A square grid is convex, and no segment leaves it. */
  readonly #padding: number;
  /** By pairs: the bounds on x; those on x in the line of `a`; the y of `a` and the slope; and two more axes of a hex. */
  readonly #bounds = new Float64Array(10);

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
    this.#padding = lattice.hex ? 1 : 0;
  }

  set(a: Local, b: Local, margin: number): this {
    const { vertices, pitch, lines, hex } = this.#lattice;
    const bounds = this.#bounds;
    const scale = 1 + 2 * (margin - TOUCH_DEPTH);
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const height = scale * vertices[1].y;
    this.firstLine = Math.max(-this.#padding, Math.floor((Math.min(a.y, b.y) - height) / pitch) + 1) | 0;
    this.lastLine = Math.min(lines - 1 + this.#padding, Math.ceil((Math.max(a.y, b.y) + height) / pitch) - 1) | 0;
    bounds[0] = Math.min(a.x, b.x) - scale / 2;
    bounds[1] = Math.max(a.x, b.x) + scale / 2;
    const slope = dy === 0 ? 0 : dx / dy;
    const steepness = Math.abs(slope);
    const halfWidth =
      dy === 0 ? Infinity : Math.max(0.5 * scale + steepness * scale * vertices[0].y, steepness * height);
    bounds[2] = a.x - halfWidth;
    bounds[3] = a.x + halfWidth;
    bounds[4] = a.y;
    bounds[5] = slope;
    for (let sign = -1, at = 6; hex && sign <= 1; sign += 2, at += 2) {
      const alongA = a.x + sign * 2 * pitch * a.y;
      const alongB = b.x + sign * 2 * pitch * b.y;
      bounds[at] = Math.min(alongA, alongB) - scale;
      bounds[at + 1] = Math.max(alongA, alongB) + scale;
    }
    return this;
  }

  /** Finds the cells of a line from `firstLine` to `lastLine`, and tells whether there are any. */
  scan(line: number): boolean {
    const lattice = this.#lattice;
    const bounds = this.#bounds;
    const y = line * lattice.pitch;
    const drift = (y - bounds[4]) * bounds[5];
    let low = bounds[2] + drift;
    let high = bounds[3] + drift;
    if (low < bounds[0]) low = bounds[0];
    if (high > bounds[1]) high = bounds[1];
    if (lattice.hex) {
      const skew = 2 * lattice.pitch * y;
      low = Math.max(low, bounds[6] + skew, bounds[8] - skew) - lattice.shiftOf(line);
      high = Math.min(high, bounds[7] + skew, bounds[9] - skew) - lattice.shiftOf(line);
    }
    const first = lattice.indexOf(0, line);
    this.from = first + Math.max(-this.#padding, (Math.floor(low) + 1) | 0);
    this.to = first + Math.min(lattice.places - 1 + this.#padding, (Math.ceil(high) - 1) | 0);
    return this.from <= this.to;
  }
}

/** Tests segments against the blocked cells of a map. */
export class LineOfSight {
  readonly #blocked: BitSet;
  readonly #cover: SegmentCover;
  /** The three edges of a triangle. */
  readonly #edges: readonly SegmentCover[];

  constructor(lattice: Lattice, blocked: BitSet) {
    this.#blocked = blocked;
    this.#cover = new SegmentCover(lattice);
    this.#edges = [this.#cover, new SegmentCover(lattice), new SegmentCover(lattice)];
  }

  /** Whether a segment on the grid keeps `margin` from every blocked cell, measured square to the cell's sides. */
  isClear(a: Local, b: Local, margin: number): boolean {
    const blocked = this.#blocked;
    const cover = this.#cover.set(a, b, margin);
    for (let line = cover.firstLine; line <= cover.lastLine; line++) {
      if (cover.scan(line) && blocked.next(cover.from, cover.to) <= cover.to) return false;
    }
    return true;
  }

  /** Calls `visit` for each line, in order, with the first and last of its cells that come within `margin` of a triangle. */
  scanTriangle(
    a: Local,
    b: Local,
    c: Local,
    margin: number,
    visit: (line: number, from: number, to: number) => void,
  ): void {
    const edges = this.#edges;
    const [ab, bc] = [edges[0].set(a, b, margin), edges[1].set(b, c, margin)];
    edges[2].set(c, a, margin);
    const lastLine = Math.max(ab.lastLine, bc.lastLine);
    for (let line = Math.min(ab.firstLine, bc.firstLine); line <= lastLine; line++) {
      let from = 0x3fffffff;
      let to = -1;
      for (let index = 0; index < 3; index++) {
        const edge = edges[index];
        if (line < edge.firstLine || line > edge.lastLine || !edge.scan(line)) continue;
        if (edge.from < from) from = edge.from;
        if (edge.to > to) to = edge.to;
      }
      if (from <= to) visit(line, from, to);
    }
  }
}
