// Cover in 3D: a target is seen if nothing touches the segment from the origin to its position. The ends are left out,
// so that an origin or a position which rests on a wall or on the ground is not hidden by it.
import type { Sector3 } from '../core/types/geometry3.ts';
import { shapeCast3 } from './dispatch.ts';
import { Vector, vectorOf } from './math/vector.ts';
import { type Placed3, REST_POSE } from './shapes/placed.ts';
import { POINT, PreparedShape3 } from './shapes/prepared-shape.ts';

// As fractions of the world coordinates involved: how much of each end is left out, and the radius of the segment,
// which seals the joint of two boxes whose positions were rounded.
const OPEN_END = 1e-10;
const SEAL = 1e-14;

const line = new Vector();
const point = new Vector();
const shift = new Float64Array(3);
const poses = new Float64Array(REST_POSE);

/** Tells whether the origin of a sector sees a target's position. A target does not hide itself. */
export function sightFrom3(sector: Sector3, blockers: readonly Placed3[]): (target: Placed3) => boolean {
  const origin = vectorOf(sector.origin);
  const ray = { prepared: POINT, poses, at: 0 };
  return (target) => {
    const length = line.between(origin, point.load(target.poses, target.at)).length();
    const size = origin.length() + length;
    const end = (OPEN_END * size) / length;
    if (!(end < 0.5)) return true;
    point.copy(origin).add(line, end).store(poses, 0);
    line.scale(1 - 2 * end).store(shift, 0);
    const thickRay = { prepared: new PreparedShape3({ type: 'sphere', radius: SEAL * size }), poses, at: 0 };
    return !blockers.some(
      (blocker) => blocker !== target && shapeCast3(blocker.prepared.surface ? ray : thickRay, shift, blocker),
    );
  };
}
