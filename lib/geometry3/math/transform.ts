import type { Rotation } from './rotation.ts';
import { Vector } from './vector.ts';

/** A rotation followed by a translation. */
export class Transform {
  /** The columns of the rotation matrix: where it takes each axis. */
  readonly xAxis = new Vector().set(1, 0, 0);
  readonly yAxis = new Vector().set(0, 1, 0);
  readonly zAxis = new Vector().set(0, 0, 1);
  readonly translation = new Vector().set(0, 0, 0);

  clearRotation(): void {
    this.xAxis.set(1, 0, 0);
    this.yAxis.set(0, 1, 0);
    this.zAxis.set(0, 0, 1);
  }

  setRotation(rotation: Rotation): this {
    const { x, y, z, w } = rotation;
    const twice = 2 / (x * x + y * y + z * z + w * w);
    this.xAxis.set(1 - twice * (y * y + z * z), twice * (x * y + w * z), twice * (x * z - w * y));
    this.yAxis.set(twice * (x * y - w * z), 1 - twice * (x * x + z * z), twice * (y * z + w * x));
    this.zAxis.set(twice * (x * z + w * y), twice * (y * z - w * x), 1 - twice * (x * x + y * y));
    return this;
  }

  /** Takes a rotation that brings z to a unit vector. */
  alignZ(axis: Vector): this {
    this.yAxis.cross(this.zAxis.copy(axis), this.xAxis.perpendicularTo(axis));
    return this;
  }

  /** Rotates a direction, in place. */
  rotate(vector: Vector): Vector {
    const { xAxis, yAxis, zAxis } = this;
    const { x, y, z } = vector;
    vector.x = xAxis.x * x + yAxis.x * y + zAxis.x * z;
    vector.y = xAxis.y * x + yAxis.y * y + zAxis.y * z;
    vector.z = xAxis.z * x + yAxis.z * y + zAxis.z * z;
    return vector;
  }

  rotateBack(vector: Vector): Vector {
    const { xAxis, yAxis, zAxis } = this;
    const { x, y, z } = vector;
    vector.x = xAxis.x * x + xAxis.y * y + xAxis.z * z;
    vector.y = yAxis.x * x + yAxis.y * y + yAxis.z * z;
    vector.z = zAxis.x * x + zAxis.y * y + zAxis.z * z;
    return vector;
  }

  /** Rotates and translates a point, in place. */
  apply(point: Vector): Vector {
    return this.rotate(point).add(this.translation);
  }
}
