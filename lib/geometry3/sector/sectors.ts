import { marginFor } from '../../core/math/tolerance.ts';
import type { Region } from '../../core/space.ts';
import type { Body3, Sector3, Vec3 } from '../../core/types/geometry3.ts';
import { Vector } from '../math/vector.ts';
import { type Placed3, REST_POSE, readBody3 } from '../shapes/placed.ts';
import { POINT, type PreparedShape3 } from '../shapes/prepared-shape.ts';
import { readPosition } from '../shapes/read.ts';
import { sectorTouchesSurface } from '../surface/sector.ts';
import { PreparedCone } from './cone.ts';
import type { PreparedSector } from './prepared-sector.ts';
import { readSector3 } from './read-sector.ts';
import { Target } from './target.ts';
import { PreparedFan } from './upright-fan.ts';

const target = new Target();
const direction = new Vector();

function prepareSector(sector: Sector3): PreparedSector {
  return sector.height === undefined ? new PreparedCone(sector) : new PreparedFan(sector);
}

function sectorTouches(prepared: PreparedSector, body: Placed3): boolean {
  const { boundingRadius, coreBoundingRadius } = body.prepared;
  target.place(body, prepared.toWorld);
  const distance = prepared.distanceTo(target.guestToHost.translation);
  if (coreBoundingRadius === 0) return distance <= boundingRadius + target.slack;
  if (distance > boundingRadius + target.margin) return false;
  if (body.prepared.surface) return sectorTouchesSurface(prepared, body, target, () => touchesTarget(prepared));
  target.orient(body, prepared.toWorld);
  return touchesTarget(prepared);
}

function touchesTarget(prepared: PreparedSector): boolean {
  return (
    target.someVertex((vertex) => prepared.distanceTo(vertex) <= target.radius + target.slack) || prepared.meets(target)
  );
}

/** Prepares a sector that has been checked. */
export function regionOf(sector: Sector3): Region<PreparedShape3> {
  const prepared = prepareSector(sector);
  const origin = [sector.origin.x, sector.origin.y, sector.origin.z];
  const size = sector.radius + (sector.height ?? 0);
  const box = new Float64Array(6).map((_, index) => {
    const axis = index % 3;
    const side = index < 3 ? -1 : 1;
    direction.set(axis === 0 ? side : 0, axis === 1 ? side : 0, axis === 2 ? side : 0);
    const extent = prepared.extentAlong(prepared.toWorld.rotateBack(direction));
    return origin[axis] + side * (extent + marginFor(size + Math.abs(origin[axis])));
  });
  const distanceTo = (positions: Float64Array, at: number): number =>
    prepared.distanceTo(
      prepared.toWorld.rotateBack(direction.between(prepared.toWorld.translation, direction.load(positions, at))),
    );
  return { box, origin, touches: (body) => sectorTouches(prepared, body), distanceTo };
}

/**
 * Whether a point is in a cone or an upright fan. The surface counts, and so does the apex unless there is an inner
 * radius.
 */
export function sectorContains(sector: Sector3, point: Vec3): boolean {
  const prepared = prepareSector(readSector3(sector));
  const poses = new Float64Array(REST_POSE);
  readPosition(point, 'point', poses, 0);
  return sectorTouches(prepared, { prepared: POINT, poses, at: 0 });
}

/** Whether any part of a solid is in a cone or an upright fan. */
export function sectorOverlaps(sector: Sector3, body: Body3): boolean {
  return sectorTouches(prepareSector(readSector3(sector)), readBody3(body, 'body'));
}
