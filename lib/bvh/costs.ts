// The two orders in which a packed tree is walked.
import type { Aabb2 } from '../core/aabb.ts';
import { ANY_DOUBLE } from '../core/hidden-classes.ts';

/** Orders a walk. The cost of a rectangle must be no more than that of anything inside it. */
export interface Costs {
  /** Writes to `kept` the rectangles `from` up to `to` that are worth a cost at all, and returns how many. */
  sift(bounds: Float64Array, from: number, to: number, kept: Int32Array): number;
  /** The cost of a rectangle that was kept. Each has four bounds. */
  of(bounds: Float64Array, rect: number): number;
}

/** Dividing any coordinate by this is still finite. */
const LEAST_SHIFT = 1e-200;

/** The share of a shift before which a rectangle cannot meet others. Its rounding is left to the boxes' margins. */
export class ShareUntilMeeting implements Costs {
  // Which bound of another rectangle the mover comes to first on each axis, and the mover's sides that face each way.
  #nearX = 0;
  #nearY = 1;
  #frontX = ANY_DOUBLE;
  #frontY = ANY_DOUBLE;
  #rearX = ANY_DOUBLE;
  #rearY = ANY_DOUBLE;
  #perX = ANY_DOUBLE;
  #perY = ANY_DOUBLE;

  set({ minX, minY, maxX, maxY }: Aabb2, x: number, y: number): this {
    this.#nearX = x < 0 ? 2 : 0;
    this.#nearY = y < 0 ? 3 : 1;
    this.#frontX = x < 0 ? minX : maxX;
    this.#frontY = y < 0 ? minY : maxY;
    this.#rearX = x < 0 ? maxX : minX;
    this.#rearY = y < 0 ? maxY : minY;
    // Without a shift, a gap takes for ever to close, and an overlap has always been there.
    this.#perX = 1 / (Math.abs(x) > LEAST_SHIFT ? x : x < 0 ? -LEAST_SHIFT : LEAST_SHIFT);
    this.#perY = 1 / (Math.abs(y) > LEAST_SHIFT ? y : y < 0 ? -LEAST_SHIFT : LEAST_SHIFT);
    return this;
  }

  /** The slab test, with no branch to mispredict. */
  sift(bounds: Float64Array, from: number, to: number, kept: Int32Array): number {
    const nearX = this.#nearX;
    const nearY = this.#nearY;
    const frontX = this.#frontX;
    const frontY = this.#frontY;
    const rearX = this.#rearX;
    const rearY = this.#rearY;
    const perX = this.#perX;
    const perY = this.#perY;
    let count = 0;
    for (let rect = from; rect < to; rect++) {
      const at = rect << 2;
      const enterX = (bounds[at | nearX] - frontX) * perX;
      const enterY = (bounds[at | nearY] - frontY) * perY;
      const leaveX = (bounds[at | (nearX ^ 2)] - rearX) * perX;
      const leaveY = (bounds[at | (nearY ^ 2)] - rearY) * perY;
      kept[count] = rect;
      count += +(enterX <= leaveY) & +(enterY <= leaveX) & +(leaveX >= 0) & +(leaveY >= 0);
    }
    return count;
  }

  of(bounds: Float64Array, rect: number): number {
    const enterX = (bounds[4 * rect + this.#nearX] - this.#frontX) * this.#perX;
    const enterY = (bounds[4 * rect + this.#nearY] - this.#frontY) * this.#perY;
    return Math.max(enterX, enterY);
  }
}

/** The distance from a rectangle to others, divided by a scale. */
export class DistanceFrom implements Costs {
  readonly #area: Aabb2;
  readonly #scale: number;

  constructor(area: Aabb2, scale: number) {
    this.#area = area;
    this.#scale = scale;
  }

  sift(_bounds: Float64Array, from: number, to: number, kept: Int32Array): number {
    for (let rect = from; rect < to; rect++) kept[rect - from] = rect;
    return to - from;
  }

  of(bounds: Float64Array, rect: number): number {
    const { minX, minY, maxX, maxY } = this.#area;
    const at = 4 * rect;
    const x = Math.max(0, bounds[at] - maxX, minX - bounds[at + 2]);
    const y = Math.max(0, bounds[at + 1] - maxY, minY - bounds[at + 3]);
    return Math.sqrt(x * x + y * y) / this.#scale;
  }
}
