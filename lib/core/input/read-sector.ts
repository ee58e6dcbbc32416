import { extended } from '../hidden-classes.ts';
import { FULL_TURN } from '../math/trig.ts';
import { readVec } from '../math/vec.ts';
import type { Sector, Vec } from '../types/geometry2.ts';
import { readLength, readObject, refuse } from './check.ts';

function readDirection(value: unknown, name: string): Vec {
  const direction = readVec(value, name);
  if (direction.x === 0 && direction.y === 0) throw new RangeError(`${name} must not be zero`);
  return direction;
}

/** Checks and copies a sector. */
export function readSector(value: unknown, name = 'sector'): Sector {
  const fields = readObject(value, name);
  const origin = readVec(fields.origin, `${name}.origin`);
  const radius = readLength(fields.radius, `${name}.radius`);
  let sector: Sector;
  if (fields.from === undefined && fields.to === undefined) {
    const direction = readDirection(fields.direction, `${name}.direction`);
    const angle = readLength(fields.angle, `${name}.angle`);
    if (angle > FULL_TURN) refuse(`${name}.angle`, 'at most 2 pi (radians, not degrees)', angle);
    sector = { origin, radius, direction, angle };
  } else if (fields.direction === undefined && fields.angle === undefined) {
    const from = readDirection(fields.from, `${name}.from`);
    sector = { origin, radius, from, to: readDirection(fields.to, `${name}.to`) };
  } else throw new TypeError(`${name} must have either direction and angle, or from and to, not both`);

  if (fields.innerRadius === undefined) return sector;
  const innerRadius = readLength(fields.innerRadius, `${name}.innerRadius`);
  if (innerRadius > radius) refuse(`${name}.innerRadius`, `at most the radius, ${radius}`, innerRadius);
  return extended(sector, { innerRadius });
}
