import { Vector } from './vector.ts';

/** Halvings of an arc after which a straight blend along it is exact to rounding. */
const HALVINGS = 18;

/** A quaternion that is overwritten in place. Its length means nothing, but is kept near 1. */
export class Rotation {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  w = 0.5;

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

  /** Turns a share of the short way to `goal`, at an even pace, and overwrites that. Halving needs no arc cosine. */
  turnToward(goal: Rotation, share: number): this {
    if (this.#normalize().dot(goal.#normalize()) < 0) goal.set(-goal.x, -goal.y, -goal.z, -goal.w);
    let rest = share;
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

  #blend(other: Rotation, share: number): this {
    const { x, y, z, w } = this;
    this.set(
      x + (other.x - x) * share,
      y + (other.y - y) * share,
      z + (other.z - z) * share,
      w + (other.w - w) * share,
    );
    return this.#normalize();
  }

  #normalize(): this {
    const length = Math.sqrt(this.dot(this));
    return this.set(this.x / length, this.y / length, this.z / length, this.w / length);
  }
}

/** A turn followed by a shift. */
export class Transform {
  /** Where the turn takes each axis. */
  readonly xAxis = new Vector().set(1, 0, 0);
  readonly yAxis = new Vector().set(0, 1, 0);
  readonly zAxis = new Vector().set(0, 0, 1);
  readonly shift = new Vector().set(0, 0, 0);

  setTurn(rotation: Rotation): this {
    const { x, y, z, w } = rotation;
    const twice = 2 / (x * x + y * y + z * z + w * w);
    this.xAxis.set(1 - twice * (y * y + z * z), twice * (x * y + w * z), twice * (x * z - w * y));
    this.yAxis.set(twice * (x * y - w * z), 1 - twice * (x * x + z * z), twice * (y * z + w * x));
    this.zAxis.set(twice * (x * z + w * y), twice * (y * z - w * x), 1 - twice * (x * x + y * y));
    return this;
  }

  /** Takes the turn that brings z to a unit vector. */
  aimZ(axis: Vector): this {
    this.yAxis.cross(this.zAxis.copy(axis), this.xAxis.across(axis));
    return this;
  }

  /** Turns a direction, in place. */
  turn(vector: Vector): Vector {
    const { xAxis, yAxis, zAxis } = this;
    const { x, y, z } = vector;
    vector.x = xAxis.x * x + yAxis.x * y + zAxis.x * z;
    vector.y = xAxis.y * x + yAxis.y * y + zAxis.y * z;
    vector.z = xAxis.z * x + yAxis.z * y + zAxis.z * z;
    return vector;
  }

  turnBack(vector: Vector): Vector {
    const { xAxis, yAxis, zAxis } = this;
    const { x, y, z } = vector;
    vector.x = xAxis.x * x + xAxis.y * y + xAxis.z * z;
    vector.y = yAxis.x * x + yAxis.y * y + yAxis.z * z;
    vector.z = zAxis.x * x + zAxis.y * y + zAxis.z * z;
    return vector;
  }

  /** Turns and shifts a point, in place. */
  apply(point: Vector): Vector {
    return this.turn(point).add(this.shift);
  }
}
