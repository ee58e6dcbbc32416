import { extended } from '../../core/hidden-classes.ts';
import { readLength, readObject } from '../../core/input/check.ts';
import { readSector } from '../../core/input/read-sector.ts';
import type { Sector3, Vec3 } from '../../core/types/geometry3.ts';
import { Vector, vectorOf } from '../math/vector.ts';
import { readVec3 } from '../shapes/read.ts';

export const DEFAULT_UP: Vec3 = { x: 0, y: 1, z: 0 };

/** A direction at less than this sine to `up` has no level part but rounding. */
const UPRIGHT = 1e-14;

const PLACEHOLDER = { x: 1, y: 0 };

function readDirection(value: unknown, name: string, up?: Vec3): Vec3 {
  const direction = readVec3(value, name);
  const unit = vectorOf(direction).normalize();
  if (unit.length() === 0) throw new RangeError(`${name} must not be zero`);
  if (up && new Vector().cross(unit, vectorOf(up).normalize()).length() < UPRIGHT) {
    throw new RangeError(`${name} must not be along up, which is (${up.x}, ${up.y}, ${up.z})`);
  }
  return direction;
}

/** Checks and copies a sector. */
export function readSector3(value: unknown, name = 'sector'): Sector3 {
  const { origin, radius, innerRadius, angle, direction, from, to, height, up } = readObject(value, name);
  const placeholder = (vector: unknown): unknown => (vector === undefined ? undefined : PLACEHOLDER);
  // All but the vectors is as in 2D.
  const flat = readSector(
    {
      origin: PLACEHOLDER,
      radius,
      innerRadius,
      angle,
      direction: placeholder(direction),
      from: placeholder(from),
      to: placeholder(to),
    },
    name,
  );
  const placed = readVec3(origin, `${name}.origin`);
  if (height === undefined && up === undefined && 'angle' in flat) {
    return { ...flat, origin: placed, direction: readDirection(direction, `${name}.direction`) };
  }
  const upright = {
    origin: placed,
    height: readLength(height, `${name}.height`),
    ...(up === undefined ? {} : { up: readDirection(up, `${name}.up`) }),
  };
  const level = (vector: unknown, field: string): Vec3 =>
    readDirection(vector, `${name}.${field}`, upright.up ?? DEFAULT_UP);
  if ('angle' in flat) return extended(flat, extended(upright, { direction: level(direction, 'direction') }));
  return extended(flat, extended(upright, { from: level(from, 'from'), to: level(to, 'to') }));
}
