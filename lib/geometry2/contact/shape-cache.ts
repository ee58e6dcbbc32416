// Small convex shapes, copied side by side in single precision. A prepared shape is a dozen cache lines away, and
// fetching two of them takes longer than testing them. A copy is two or three, and settles all but the close calls.
import { lesser, positivePart } from '../../core/math/branchless.ts';
import { sinCos } from '../../core/math/trig.ts';
import type { ShapeCache } from '../../core/space.ts';
import { resized } from '../../core/typed-arrays.ts';
import { STRIDE } from '../shapes/convex.ts';
import { identity, type Placed2 } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';

const MAX_VERTICES = 8;

/** A copy starts with where its vertices end, its radius and its bounding radius. */
const END = 0;
const RADIUS = 1;
const BOUNDING_RADIUS = 2;
const VERTICES = 4;
const SIZE = VERTICES + MAX_VERTICES * STRIDE;

/** The END of a slot that has no copy yet, of a shape that cannot have one, and of a circle. */
const NOT_COPIED = 0;
const TOO_COMPLEX = -1;
const CIRCLE = STRIDE;

/** A gap is off by a few single-precision roundings, of 6e-8 each, of the sizes involved; or by an underflow. */
const RELATIVE_ERROR = 1e-6;
const UNDERFLOW = 1e-30;

const turnA = identity();
const turnB = identity();

export class ShapeCache2 implements ShapeCache<PreparedShape2> {
  #numbers = new Float32Array(0);

  reserve(capacity: number): void {
    this.#numbers = resized(this.#numbers, capacity * SIZE);
  }

  forget(slot: number): void {
    this.#numbers[slot * SIZE + END] = NOT_COPIED;
  }

  gap(slotA: number, a: Placed2, slotB: number, b: Placed2): number | undefined {
    const numbers = this.#numbers;
    const first = slotA * SIZE;
    const second = slotB * SIZE;
    if (numbers[first + END] === NOT_COPIED) this.#copy(first, a.prepared);
    if (numbers[second + END] === NOT_COPIED) this.#copy(second, b.prepared);
    if (numbers[first + END] === TOO_COMPLEX || numbers[second + END] === TOO_COMPLEX) return undefined;
    if (numbers[first + END] === CIRCLE)
      return numbers[second + END] === CIRCLE ? undefined : this.gap(slotB, b, slotA, a);

    const x = b.poses[b.at] - a.poses[a.at];
    const y = b.poses[b.at + 1] - a.poses[a.at + 1];
    const error =
      RELATIVE_ERROR *
        (numbers[first + BOUNDING_RADIUS] + numbers[second + BOUNDING_RADIUS] + Math.abs(x) + Math.abs(y)) +
      UNDERFLOW;
    const radius = numbers[first + RADIUS] + numbers[second + RADIUS];
    const { cos, sin } = sinCos(a.poses[a.at + 2], turnA);
    const alongA = cos * x + sin * y;
    const acrossA = cos * y - sin * x;
    const isCircle = numbers[second + END] === CIRCLE;
    const turned = isCircle ? turnA : sinCos(b.poses[b.at + 2], turnB);
    const relativeCos = cos * turned.cos + sin * turned.sin;
    const relativeSin = cos * turned.sin - sin * turned.cos;
    let gap = this.#faceGap(first, second, relativeCos, relativeSin, alongA, acrossA);
    if (isCircle) {
      if (gap > error) gap = this.#distanceTo(first, alongA, acrossA);
      else if (gap >= -error) return undefined;
    } else if (gap - radius <= error) {
      const alongB = turned.cos * x + turned.sin * y;
      const acrossB = turned.cos * y - turned.sin * x;
      gap = Math.max(gap, this.#faceGap(second, first, relativeCos, -relativeSin, -alongB, -acrossB));
      // Faces understate the distance between vertices, which round shapes need.
      if (gap >= -error && gap - radius <= error) return undefined;
    }
    gap -= radius;
    return Math.abs(gap) > error ? gap - Math.sign(gap) * error : undefined;
  }

  /** The widest gap across a face of one core to the other, which is turned and then shifted. */
  #faceGap(own: number, other: number, cos: number, sin: number, x: number, y: number): number {
    const numbers = this.#numbers;
    const start = other + VERTICES;
    const end = start + (numbers[other + END] | 0);
    let widest = -Number.MAX_VALUE;
    for (let at = own + VERTICES, last = at + (numbers[own + END] | 0); at < last; at += STRIDE) {
      const normalX = numbers[at + 2];
      const normalY = numbers[at + 3];
      const turnedX = cos * normalX + sin * normalY;
      const turnedY = cos * normalY - sin * normalX;
      let least = numbers[start] * turnedX + numbers[start + 1] * turnedY;
      for (let vertex = start + STRIDE; vertex < end; vertex += STRIDE) {
        least = lesser(least, numbers[vertex] * turnedX + numbers[vertex + 1] * turnedY);
      }
      const gap = least + (x - numbers[at]) * normalX + (y - numbers[at + 1]) * normalY;
      if (gap > widest) widest = gap;
    }
    return widest;
  }

  /** The distance from the boundary of a core to a point. */
  #distanceTo(own: number, x: number, y: number): number {
    const numbers = this.#numbers;
    const start = own + VERTICES;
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

  #copy(at: number, { vertices, end, radius, boundingRadius, coreBoundingRadius, concave }: PreparedShape2): void {
    const fits = !concave && end <= MAX_VERTICES * STRIDE && (end > STRIDE || coreBoundingRadius === 0);
    this.#numbers.set(fits ? [end, radius, boundingRadius, 0, ...vertices] : [TOO_COMPLEX], at);
  }
}
