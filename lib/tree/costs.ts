// The two orders in which a packed tree is walked.
import type { Costs } from './packed-tree.ts';
import type { Rect } from './rect-tree.ts';

/** The share of a shift after which a rectangle first meets others. */
export class ShareUntilMeeting implements Costs {
  readonly #mover: Rect;
  readonly #x: number;
  readonly #y: number;

  constructor(mover: Rect, x: number, y: number) {
    this.#mover = mover;
    this.#x = x;
    this.#y = y;
  }

  of(bounds: Float64Array, at: number): number {
    const { minX, minY, maxX, maxY } = this.#mover;
    const x = this.#x;
    const y = this.#y;
    let enter = 0;
    let leave = 1;
    if (x !== 0) {
      enter = Math.max(enter, (x > 0 ? bounds[at] - maxX : bounds[at + 2] - minX) / x);
      leave = Math.min(leave, (x > 0 ? bounds[at + 2] - minX : bounds[at] - maxX) / x);
    } else if (minX > bounds[at + 2] || bounds[at] > maxX) return Infinity;
    if (y !== 0) {
      enter = Math.max(enter, (y > 0 ? bounds[at + 1] - maxY : bounds[at + 3] - minY) / y);
      leave = Math.min(leave, (y > 0 ? bounds[at + 3] - minY : bounds[at + 1] - maxY) / y);
    } else if (minY > bounds[at + 3] || bounds[at + 1] > maxY) return Infinity;
    return enter <= leave ? enter : Infinity;
  }
}

/** The distance from a rectangle to others, divided by a scale. */
export class DistanceFrom implements Costs {
  readonly #area: Rect;
  readonly #scale: number;

  constructor(area: Rect, scale: number) {
    this.#area = area;
    this.#scale = scale;
  }

  of(bounds: Float64Array, at: number): number {
    const { minX, minY, maxX, maxY } = this.#area;
    const x = Math.max(0, bounds[at] - maxX, minX - bounds[at + 2]);
    const y = Math.max(0, bounds[at + 1] - maxY, minY - bounds[at + 3]);
    return Math.sqrt(x * x + y * y) / this.#scale;
  }
}
