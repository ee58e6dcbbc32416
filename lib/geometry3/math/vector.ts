import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';

/** The square of a length under this is close to underflow. */
const TINY = 1e-100;

/**
 * A vector that is overwritten in place, so that hot code allocates nothing. It never reaches users.
 * Its methods write the fields themselves, since engines box the numbers of any call that they do not inline.
 */
export class Vector implements Vec3 {
  x = ANY_DOUBLE;
  y = ANY_DOUBLE;
  z = ANY_DOUBLE;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vector): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  load(numbers: Float64Array, at: number): this {
    this.x = numbers[at];
    this.y = numbers[at + 1];
    this.z = numbers[at + 2];
    return this;
  }

  store(numbers: Float64Array, at: number): void {
    numbers[at] = this.x;
    numbers[at + 1] = this.y;
    numbers[at + 2] = this.z;
  }

  /** Becomes `to - from`. */
  between(from: Vector, to: Vector): this {
    this.x = to.x - from.x;
    this.y = to.y - from.y;
    this.z = to.z - from.z;
    return this;
  }

  /** Becomes a x b. */
  cross(a: Vector, b: Vector): this {
    const x = a.y * b.z - a.z * b.y;
    const y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    this.x = x;
    this.y = y;
    return this;
  }

  /** Becomes a unit vector at right angles to another. An axis gives an axis, and +z gives +x. */
  perpendicularTo({ x, y, z }: Vector): this {
    if (Math.abs(y) > Math.max(Math.abs(x), Math.abs(z))) this.set(y, -x, 0);
    else this.set(z, 0, -x);
    return this.normalize();
  }

  add(other: Vector, times = 1): this {
    this.x += other.x * times;
    this.y += other.y * times;
    this.z += other.z * times;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Takes length 1, however short it was. Zero stays zero. */
  normalize(): this {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length < TINY) return x === 0 && y === 0 && z === 0 ? this : this.scale(1 / TINY).normalize();
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    return this;
  }

  /** Drops parts so small that exact products of them would underflow. */
  flushToZero(): this {
    const { x, y, z } = this;
    return this.set(
      Math.abs(x) < NEGLIGIBLE ? 0 : x,
      Math.abs(y) < NEGLIGIBLE ? 0 : y,
      Math.abs(z) < NEGLIGIBLE ? 0 : z,
    );
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  equals(other: Vector): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  /** A copy for users. Adding 0 turns -0 into 0. */
  plain(): Vec3 {
    return { x: this.x + 0, y: this.y + 0, z: this.z + 0 };
  }
}

export const ZERO = new Vector().set(0, 0, 0);

export function vectorOf({ x, y, z }: Vec3): Vector {
  return new Vector().set(x, y, z);
}

/** The points of a list that has three numbers to each. */
export function unpack(numbers: Float64Array): Vector[] {
  return Array.from({ length: numbers.length / 3 }, (_, index) => new Vector().load(numbers, 3 * index));
}

export function pack(points: readonly Vector[]): Float64Array {
  const numbers = new Float64Array(3 * points.length);
  for (let index = 0; index < points.length; index++) points[index].store(numbers, 3 * index);
  return numbers;
}
