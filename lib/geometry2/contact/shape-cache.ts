// Small convex outlines, copied side by side in single precision. An outline is a dozen cache lines away, and fetching
// two of them takes longer than testing them. A sketch is two or three, and settles all but the close calls.
import { lesser, positivePart } from '../../core/math/branchless.ts';
import { sinCos } from '../../core/math/trig.ts';
import type { ShapeCache } from '../../core/space.ts';
import { resized } from '../../core/typed-arrays.ts';
import { STRIDE } from '../shapes/convex.ts';
import { identity, type Placed2 } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';

const MAX_CORNERS = 8;

/** A sketch starts with where its corners end, its radius and its reach. */
const END = 0;
const RADIUS = 1;
const REACH = 2;
const CORNERS = 4;
const SIZE = CORNERS + MAX_CORNERS * STRIDE;

/** The END of a slot that has no sketch yet, of a shape that cannot have one, and of a ball. */
const UNDRAWN = 0;
const UNFIT = -1;
const BALL = STRIDE;

/** A gap is off by a few single-precision roundings, of 6e-8 each, of the sizes involved; or by an underflow. */
const BLUR = 1e-6;
const UNDERFLOW = 1e-30;

const turnA = identity();
const turnB = identity();

export class ShapeCache2 implements ShapeCache<PreparedShape2> {
  #numbers = new Float32Array(0);

  reserve(capacity: number): void {
    this.#numbers = resized(this.#numbers, capacity * SIZE);
  }

  forget(slot: number): void {
    this.#numbers[slot * SIZE + END] = UNDRAWN;
  }

  gap(slotA: number, a: Placed2, slotB: number, b: Placed2): number {
    const numbers = this.#numbers;
    const first = slotA * SIZE;
    const second = slotB * SIZE;
    if (numbers[first + END] === UNDRAWN) this.#draw(first, a.prepared);
    if (numbers[second + END] === UNDRAWN) this.#draw(second, b.prepared);
    if (numbers[first + END] === UNFIT || numbers[second + END] === UNFIT) return 0;
    if (numbers[first + END] === BALL) return numbers[second + END] === BALL ? 0 : this.gap(slotB, b, slotA, a);

    const x = b.poses[b.at] - a.poses[a.at];
    const y = b.poses[b.at + 1] - a.poses[a.at + 1];
    const blur = BLUR * (numbers[first + REACH] + numbers[second + REACH] + Math.abs(x) + Math.abs(y)) + UNDERFLOW;
    const radius = numbers[first + RADIUS] + numbers[second + RADIUS];
    const { cos, sin } = sinCos(a.poses[a.at + 2], turnA);
    const alongA = cos * x + sin * y;
    const acrossA = cos * y - sin * x;
    const isBall = numbers[second + END] === BALL;
    const turned = isBall ? turnA : sinCos(b.poses[b.at + 2], turnB);
    const relativeCos = cos * turned.cos + sin * turned.sin;
    const relativeSin = cos * turned.sin - sin * turned.cos;
    let gap = this.#faceGap(first, second, relativeCos, relativeSin, alongA, acrossA);
    if (isBall) {
      if (gap > blur) gap = this.#distanceTo(first, alongA, acrossA);
      else if (gap >= -blur) return 0;
    } else if (gap - radius <= blur) {
      const alongB = turned.cos * x + turned.sin * y;
      const acrossB = turned.cos * y - turned.sin * x;
      gap = Math.max(gap, this.#faceGap(second, first, relativeCos, -relativeSin, -alongB, -acrossB));
      // Faces understate the distance between corners, which round shapes need.
      if (gap >= -blur && gap - radius <= blur) return 0;
    }
    gap -= radius;
    return Math.sign(gap) * Math.max(0, Math.abs(gap) - blur);
  }

  /** The widest gap across a face of one core to the other, which is turned and then shifted. */
  #faceGap(own: number, other: number, cos: number, sin: number, x: number, y: number): number {
    const numbers = this.#numbers;
    const start = other + CORNERS;
    const end = start + (numbers[other + END] | 0);
    let widest = -Number.MAX_VALUE;
    for (let at = own + CORNERS, last = at + (numbers[own + END] | 0); at < last; at += STRIDE) {
      const normalX = numbers[at + 2];
      const normalY = numbers[at + 3];
      const turnedX = cos * normalX + sin * normalY;
      const turnedY = cos * normalY - sin * normalX;
      let least = numbers[start] * turnedX + numbers[start + 1] * turnedY;
      for (let corner = start + STRIDE; corner < end; corner += STRIDE) {
        least = lesser(least, numbers[corner] * turnedX + numbers[corner + 1] * turnedY);
      }
      const gap = least + (x - numbers[at]) * normalX + (y - numbers[at + 1]) * normalY;
      if (gap > widest) widest = gap;
    }
    return widest;
  }

  /** The distance from the outline of a core to a point. */
  #distanceTo(own: number, x: number, y: number): number {
    const numbers = this.#numbers;
    const start = own + CORNERS;
    const end = start + (numbers[own + END] | 0);
    let least = Infinity;
    for (let next = start, at = end - STRIDE; next < end; at = next, next += STRIDE) {
      const normalX = numbers[at + 2];
      const normalY = numbers[at + 3];
      const across = (x - numbers[at]) * normalX + (y - numbers[at + 1]) * normalY;
      const before = (numbers[at + 1] - y) * normalX - (numbers[at] - x) * normalY;
      const beyond = (y - numbers[next + 1]) * normalX - (x - numbers[next]) * normalY;
      const aside = positivePart(before) + positivePart(beyond);
      least = Math.min(least, across * across + aside * aside);
    }
    return Math.sqrt(least);
  }

  #draw(at: number, { vertices, end, radius, boundingRadius, coreBoundingRadius, concave }: PreparedShape2): void {
    const fits = !concave && end <= MAX_CORNERS * STRIDE && (end > STRIDE || coreBoundingRadius === 0);
    this.#numbers.set(fits ? [end, radius, boundingRadius, 0, ...vertices] : [UNFIT], at);
  }
}
