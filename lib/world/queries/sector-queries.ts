// Who is in a sector, and what its origin sees.

import { includeSphere } from '../../core/aabb.ts';
import { nearestFirst } from '../../core/order.ts';
import { cursor, distanceBetween } from '../../core/placed.ts';
import type { Placed, Region, Space } from '../../core/space.ts';
import type { Dimension, SectorIn, VecIn } from '../../core/types/dimensions.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import type { Neighbor } from '../../core/types/frames.ts';
import { BALL_SIZE } from '../store/bounding-spheres.ts';
import type { QueryFilter } from '../store/filter.ts';
import { bodiesIn, entitiesIn, slotsTouching } from './area-queries.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyNeighbor = Neighbor<unknown, Dimension>;

const origin = new Float64Array(3);

/** What blocks sight in a sector, between its origin and its inner radius, and on the way to some bodies' positions. */
function blockersOf(
  moment: WorldAtTime,
  region: Region,
  sieve: QueryFilter,
  centers: readonly Placed[] = [],
): Map<Placed, number> {
  if (!sieve.blockedBy) return new Map();
  const area = region.box.slice();
  includeSphere(area, region.origin, 0, 0);
  for (const { poses, at } of centers) includeSphere(area, poses, at, 0);
  return bodiesIn(moment, area, { ...sieve, mask: sieve.blockedBy });
}

function slotsInSector(moment: WorldAtTime, sector: SectorIn<Dimension>, region: Region, sieve: QueryFilter): number[] {
  const slots = slotsTouching(moment, region, sieve);
  if (!sieve.blockedBy || slots.length === 0) return slots;
  // A target's centre may be outside the sector, and so may the wall that hides it.
  const centers = sieve.cover === 'center' ? slots.map((slot) => moment.body(slot)) : [];
  // `where` picks targets; a wall that it would not pick still blocks.
  const blockers = blockersOf(moment, region, { ...sieve, where: undefined }, centers);
  const sees = (moment.space as Required<Space>).sight(sector, [...blockers.keys()], sieve.cover ?? 'any');
  const bodies = new Map([...blockers].map(([body, slot]) => [slot, body]));
  return slots.filter((slot) => sees(bodies.get(slot) ?? moment.body(slot)));
}

export function entitiesInSector(moment: WorldAtTime, sector: SectorIn<Dimension>, sieve: QueryFilter): AnyEntity[] {
  return entitiesIn(moment, slotsInSector(moment, sector, moment.space.region(sector), sieve), sieve);
}

/** The same, nearest first, for a filter without `where`. */
export function hitsInSector(moment: WorldAtTime, sector: SectorIn<Dimension>, sieve: QueryFilter): AnyNeighbor[] {
  const region = moment.space.region(sector);
  const body = cursor();
  for (let axis = 0; axis < region.origin.length; axis++) origin[axis] = region.origin[axis];
  const slots = slotsInSector(moment, sector, region, sieve);
  const { isPresent, space, store } = moment;
  const hits = new Array<AnyNeighbor>(slots.length);
  body.poses = store.spheres.numbers;
  for (let count = 0; count < slots.length; count++) {
    // The balls, which have just been read, start with the present positions.
    if (isPresent) body.at = slots[count] * BALL_SIZE;
    else moment.read(slots[count], body);
    const distance = distanceBetween(space.dimension, body.poses, body.at, origin, 0);
    hits[count] = { entity: moment.entity(slots[count]), distance };
  }
  return nearestFirst(hits);
}

export function visibleRegion(
  moment: WorldAtTime,
  sector: SectorIn<Dimension>,
  sieve: QueryFilter,
): VecIn<Dimension>[] {
  const { space } = moment;
  if (!space.visiblePolygon) throw new TypeError(`visibleRegion is not offered in ${space.dimension}D`);
  return space.visiblePolygon(sector, [...blockersOf(moment, space.region(sector), sieve).keys()]);
}
