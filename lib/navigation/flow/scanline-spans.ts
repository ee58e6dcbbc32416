// Scan conversion of a convex shape (Foley, van Dam, Feiner and Hughes, Computer Graphics, section 3.6).
import { lengthOf } from '../../core/math/vec.ts';
import type { Local } from '../../geometry2/grid/lattice.ts';

/** Where a convex shape crosses each of some evenly spaced lines. */
export class ScanlineSpans {
  /** By line, from the first on. A line that is missed has its least above its greatest. */
  readonly least: number[];
  readonly greatest: number[];
  readonly #firstLine: number;
  readonly #pitch: number;

  constructor(firstLine: number, lastLine: number, pitch: number) {
    this.#firstLine = firstLine;
    this.#pitch = pitch;
    this.least = new Array<number>(lastLine - firstLine + 1).fill(Infinity);
    this.greatest = new Array<number>(lastLine - firstLine + 1).fill(-Infinity);
  }

  /**
   * Adds all within `radius` of the Minkowski sum of two convex polygons. Each edge of such a sum is an edge of
   * one polygon, moved to a vertex of the other.
   */
  addSum(first: readonly Local[], second: readonly Local[], radius: number): this {
    for (let i = 0; i < first.length; i++) {
      const a = first[i];
      const afterA = first[(i + 1) % first.length];
      for (let j = 0; j < second.length; j++) {
        const b = second[j];
        const afterB = second[(j + 1) % second.length];
        const x = a.x + b.x;
        const y = a.y + b.y;
        this.#addBand(x, y, afterA.x + b.x, afterA.y + b.y, radius);
        this.#addBand(x, y, a.x + afterB.x, a.y + afterB.y, radius);
        if (radius > 0) this.#addDisc(x, y, radius);
      }
    }
    return this;
  }

  /** The segment, moved by `radius` to either side. */
  #addBand(x: number, y: number, toX: number, toY: number, radius: number): void {
    if (y === toY) return;
    const fraction = radius === 0 ? 0 : radius / lengthOf(toX - x, toY - y);
    const outX = (toY - y) * fraction;
    const outY = (x - toX) * fraction;
    this.#addSegment(x + outX, y + outY, toX + outX, toY + outY);
    if (radius > 0) this.#addSegment(x - outX, y - outY, toX - outX, toY - outY);
  }

  #addSegment(x: number, y: number, toX: number, toY: number): void {
    if (y === toY) return;
    const last = this.#lineBelow(Math.max(y, toY));
    for (let line = this.#lineAbove(Math.min(y, toY)); line <= last; line++) {
      const fraction = Math.min(1, Math.max(0, (line * this.#pitch - y) / (toY - y)));
      this.#widen(line, x + fraction * (toX - x), 0);
    }
  }

  #addDisc(x: number, y: number, radius: number): void {
    const last = this.#lineBelow(y + radius);
    for (let line = this.#lineAbove(y - radius); line <= last; line++) {
      const rise = line * this.#pitch - y;
      this.#widen(line, x, Math.sqrt(Math.max(0, (radius - rise) * (radius + rise))));
    }
  }

  #lineAbove(y: number): number {
    return Math.max(this.#firstLine, Math.ceil(y / this.#pitch));
  }

  #lineBelow(y: number): number {
    return Math.min(this.#firstLine + this.least.length - 1, Math.floor(y / this.#pitch));
  }

  #widen(line: number, x: number, half: number): void {
    const at = (line - this.#firstLine) | 0;
    if (x - half < this.least[at]) this.least[at] = x - half;
    if (x + half > this.greatest[at]) this.greatest[at] = x + half;
  }
}
