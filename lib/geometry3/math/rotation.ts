import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

/** Halvings of an arc after which a straight blend along it is exact to rounding. */
const HALVINGS = 18;

/** A quaternion that is overwritten in place. Its length means nothing, but is kept near 1. */
export class Rotation {
  x = ANY_DOUBLE;
  y = ANY_DOUBLE;
  z = ANY_DOUBLE;
  w = ANY_DOUBLE;

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  /** Reads the rotation of a pose. Its greatest part becomes ±1, which makes quarter turns whole numbers, and exact. */
  load(poses: Float64Array, at: number): this {
    const x = poses[at + 3];
    const y = poses[at + 4];
    const z = poses[at + 5];
    const w = poses[at + 6];
    const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z), Math.abs(w));
    return this.set(x / most, y / most, z / most, w / most);
  }

  /** Writes it into a pose, at length 1. */
  store(poses: Float64Array, at: number): void {
    this.#normalize();
    poses[at + 3] = this.x + 0;
    poses[at + 4] = this.y + 0;
    poses[at + 5] = this.z + 0;
    poses[at + 6] = this.w + 0;
  }

  invert(): this {
    return this.set(-this.x, -this.y, -this.z, this.w);
  }

  /** Becomes `inner` followed by `outer`. The terms are paired so that a rotation and its inverse cancel exactly. */
  compose(outer: Rotation, inner: Rotation): this {
    const { x, y, z, w } = outer;
    return this.set(
      w * inner.x + x * inner.w + (y * inner.z - z * inner.y),
      w * inner.y + y * inner.w + (z * inner.x - x * inner.z),
      w * inner.z + z * inner.w + (x * inner.y - y * inner.x),
      w * inner.w - (x * inner.x + y * inner.y + z * inner.z),
    );
  }

  /** The farthest that it moves a point at distance 1: twice the sine of half its angle. */
  chord(): number {
    return 2 * Math.sqrt((this.x * this.x + this.y * this.y + this.z * this.z) / this.dot(this));
  }

  /** Spherical interpolation along the shorter arc; it overwrites `goal`. Bisecting the arc needs no arc cosine. */
  slerp(goal: Rotation, fraction: number): this {
    if (this.#normalize().dot(goal.#normalize()) < 0) goal.set(-goal.x, -goal.y, -goal.z, -goal.w);
    let rest = fraction;
    for (let halving = 0; halving < HALVINGS; halving++) {
      rest *= 2;
      if (rest < 1) goal.#blend(this, 0.5);
      else {
        this.#blend(goal, 0.5);
        rest -= 1;
      }
    }
    return this.#blend(goal, rest);
  }

  dot(other: Rotation): number {
    return this.x * other.x + this.y * other.y + this.z * other.z + this.w * other.w;
  }

  #blend(other: Rotation, fraction: number): this {
    const { x, y, z, w } = this;
    this.set(
      x + (other.x - x) * fraction,
      y + (other.y - y) * fraction,
      z + (other.z - z) * fraction,
      w + (other.w - w) * fraction,
    );
    return this.#normalize();
  }

  #normalize(): this {
    const length = Math.sqrt(this.dot(this));
    return this.set(this.x / length, this.y / length, this.z / length, this.w / length);
  }
}
