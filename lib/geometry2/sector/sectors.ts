import { readSector } from '../../core/input/read-sector.ts';
import { fanOf, holdsOffset } from '../../core/math/fan.ts';
import { readVec } from '../../core/math/vec.ts';
import type { Body, Sector, Vec } from '../../core/types/geometry2.ts';
import { readBody } from '../shapes/placed.ts';
import { fanTouches } from './fan-overlap.ts';

/** Whether a point is in a sector. Its boundary counts, and so does the apex unless there is an inner radius. */
export function sectorContains(sector: Sector, point: Vec): boolean {
  const fan = fanOf(readSector(sector));
  const { x, y } = readVec(point, 'point');
  return holdsOffset(fan, x - fan.origin.x, y - fan.origin.y);
}

/** Whether any part of a body is in a sector. */
export function sectorOverlaps(sector: Sector, body: Body): boolean {
  return fanTouches(fanOf(readSector(sector)), readBody(body, 'body'));
}
