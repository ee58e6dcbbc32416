// The two orders in which a packed tree is walked.
import type { Costs } from './packed-tree.ts';
import type { Rect } from './rect-tree.ts';

/** Dividing any coordinate by this is still finite. */
const LEAST_SHIFT = 1e-200;

/** Past the end of any shift. */
const NEVER = 2;

/** The share of a shift before which a rectangle cannot meet others. Its rounding is left to the boxes' margins. */
export class ShareUntilMeeting implements Costs {
  readonly #mover: Rect;
  readonly #x: number;
  readonly #y: number;

  constructor(mover: Rect, x: number, y: number) {
    this.#mover = mover;
    this.#x = x;
    this.#y = y;
  }

  /** The slab test. Each axis has its sides sorted beforehand, so that the loop has no branch to mispredict. */
  write(bounds: Float64Array, from: number, to: number, out: Float64Array): void {
    const { minX, minY, maxX, maxY } = this.#mover;
    const backX = this.#x < 0;
    const backY = this.#y < 0;
    // Without a shift, a gap takes for ever to close, and an overlap has always been there.
    const perX = (backX ? -1 : 1) / Math.max(Math.abs(this.#x), LEAST_SHIFT);
    const perY = (backY ? -1 : 1) / Math.max(Math.abs(this.#y), LEAST_SHIFT);
    const nearX = backX ? 2 : 0;
    const nearY = backY ? 3 : 1;
    const frontX = backX ? minX : maxX;
    const frontY = backY ? minY : maxY;
    const rearX = backX ? maxX : minX;
    const rearY = backY ? maxY : minY;
    for (let child = from; child < to; child++) {
      const at = 4 * child;
      const enterX = (bounds[at + nearX] - frontX) * perX;
      const enterY = (bounds[at + nearY] - frontY) * perY;
      const leaveX = (bounds[at + (nearX ^ 2)] - rearX) * perX;
      const leaveY = (bounds[at + (nearY ^ 2)] - rearY) * perY;
      const meets = +(enterX <= leaveY) & +(enterY <= leaveX) & +(leaveX >= 0) & +(leaveY >= 0);
      const laterInX = +(enterX > enterY);
      out[child - from] = meets * (laterInX * enterX + (1 - laterInX) * enterY) + (1 - meets) * NEVER;
    }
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

  write(bounds: Float64Array, from: number, to: number, out: Float64Array): void {
    const { minX, minY, maxX, maxY } = this.#area;
    for (let child = from; child < to; child++) {
      const at = 4 * child;
      const x = Math.max(0, bounds[at] - maxX, minX - bounds[at + 2]);
      const y = Math.max(0, bounds[at + 1] - maxY, minY - bounds[at + 3]);
      out[child - from] = Math.sqrt(x * x + y * y) / this.#scale;
    }
  }
}
