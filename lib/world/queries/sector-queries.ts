// Who is in a sector, and what its origin sees.

import { includeSphere } from '../../core/aabb.ts';
import { nearestFirst } from '../../core/order.ts';
import { cursor, distanceBetween } from '../../core/placed.ts';
import type { Placed, Region, Space } from '../../core/space.ts';
import type { Dimension, SectorIn, VecIn } from '../../core/types/dimensions.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import type { Neighbor } from '../../core/types/frames.ts';
import { SPHERE_SIZE } from '../store/bounding-spheres.ts';
import type { QueryFilter } from '../store/filter.ts';
import { bodiesIn, entitiesIn, slotsTouching } from './area-queries.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyNeighbor = Neighbor<unknown, Dimension>;

const origin = new Float64Array(3);

/** What blocks sight in a sector, between its origin and its inner radius, and on the way to some bodies' positions. */
function blockersOf(
  world: WorldAtTime,
  region: Region,
  filter: QueryFilter,
  centers: readonly Placed[] = [],
): Map<Placed, number> {
  if (!filter.blockedBy) return new Map();
  const area = region.box.slice();
  includeSphere(area, region.origin, 0, 0);
  for (const { poses, at } of centers) includeSphere(area, poses, at, 0);
  return bodiesIn(world, area, { ...filter, mask: filter.blockedBy });
}

function slotsInSector(world: WorldAtTime, sector: SectorIn<Dimension>, region: Region, filter: QueryFilter): number[] {
  const slots = slotsTouching(world, region, filter);
  if (!filter.blockedBy || slots.length === 0) return slots;
  // A target's centre may be outside the sector, and so may the wall that hides it.
  const centers = filter.cover === 'center' ? slots.map((slot) => world.body(slot)) : [];
  // `where` picks targets; a wall that it would not pick still blocks.
  const blockers = blockersOf(world, region, { ...filter, where: undefined }, centers);
  const sees = (world.space as Required<Space>).sight(sector, [...blockers.keys()], filter.cover ?? 'any');
  const bodies = new Map([...blockers].map(([body, slot]) => [slot, body]));
  return slots.filter((slot) => sees(bodies.get(slot) ?? world.body(slot)));
}

export function entitiesInSector(world: WorldAtTime, sector: SectorIn<Dimension>, filter: QueryFilter): AnyEntity[] {
  return entitiesIn(world, slotsInSector(world, sector, world.space.region(sector), filter), filter);
}

/** The same, nearest first, for a filter without `where`. */
export function hitsInSector(world: WorldAtTime, sector: SectorIn<Dimension>, filter: QueryFilter): AnyNeighbor[] {
  const region = world.space.region(sector);
  const body = cursor();
  for (let axis = 0; axis < region.origin.length; axis++) origin[axis] = region.origin[axis];
  const slots = slotsInSector(world, sector, region, filter);
  const { isPresent, space, store } = world;
  const hits = new Array<AnyNeighbor>(slots.length);
  body.poses = store.spheres.numbers;
  for (let count = 0; count < slots.length; count++) {
    // The bounding spheres hold the present positions too, and are in the cache from the search.
    if (isPresent) body.at = slots[count] * SPHERE_SIZE;
    else world.read(slots[count], body);
    const distance = distanceBetween(space.dimension, body.poses, body.at, origin, 0);
    hits[count] = { entity: world.entity(slots[count]), distance };
  }
  return nearestFirst(hits);
}

export function visibleRegion(
  world: WorldAtTime,
  sector: SectorIn<Dimension>,
  filter: QueryFilter,
): VecIn<Dimension>[] {
  const { space } = world;
  if (!space.visiblePolygon) throw new TypeError(`visibleRegion is not offered in ${space.dimension}D`);
  return space.visiblePolygon(sector, [...blockersOf(world, space.region(sector), filter).keys()]);
}
