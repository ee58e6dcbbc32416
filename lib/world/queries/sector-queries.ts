// Queries with cover: who is in a sector or a body, and is seen from its origin.

import { includeSphere } from '../../core/aabb.ts';
import { byDistance, sorted } from '../../core/order.ts';
import { circleAbout, cursor, distanceBetween } from '../../core/placed.ts';
import type { Placed, Region } from '../../core/space.ts';
import type { Dimension, SectorIn, VecIn } from '../../core/types/dimensions.ts';
import type { Id } from '../../core/types/entities.ts';
import type { Neighbor } from '../../core/types/frames.ts';
import { SPHERE_SIZE } from '../store/bounding-spheres.ts';
import { familyOf, type QueryFilter } from '../store/filter.ts';
import { bodiesIn, slotsOverlapping, slotsTouching } from './area-queries.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyNeighbor = Neighbor<unknown, Dimension>;

/** Up to this many hits are ranked, which takes quadratic time. */
const FEW_HITS = 48;

const origin = new Float64Array(3);
const distances = new Float64Array(FEW_HITS);
const order = new Uint8Array(FEW_HITS);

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

/** Those of some slots, which touch a sector, that its origin sees. */
function slotsSeen(world: WorldAtTime, slots: number[], sector: SectorIn<Dimension>, filter: QueryFilter): number[] {
  if (!filter.blockedBy || slots.length === 0) return slots;
  // A target's centre may be outside the sector, and so may the wall that hides it.
  const centers = filter.cover === 'center' ? slots.map((slot) => world.body(slot)) : [];
  // `where` picks targets; a wall that it would not pick still blocks.
  const blockers = blockersOf(world, world.space.region(sector), { ...filter, where: undefined }, centers);
  const sees = world.space.sight(sector, [...blockers.keys()], filter.cover);
  const bodies = new Map([...blockers].map(([body, slot]) => [slot, body]));
  return slots.filter((slot) => sees(bodies.get(slot) ?? world.body(slot)));
}

export function slotsInSector(world: WorldAtTime, sector: SectorIn<Dimension>, filter: QueryFilter): number[] {
  return slotsSeen(world, slotsTouching(world, world.space.region(sector), filter), sector, filter);
}

/** The slots that touch a body. Sight is from its position, within its bounding circle. */
export function slotsInBody(world: WorldAtTime, body: Placed, filter: QueryFilter): number[] {
  const slots = slotsOverlapping(world, body, filter);
  return filter.blockedBy ? slotsSeen(world, slots, circleAbout(world.space, body), filter) : slots;
}

/**
 * Writes to `order` the indices of the first few `distances`, nearest first, by counting those that come before each. A
 * sort would mispredict a branch for each. False if two are equal, and take one place.
 */
function rank(count: number): boolean {
  let places = 0;
  for (let index = 0; index < count; index++) {
    const distance = distances[index];
    let place = 0;
    for (let other = 0; other < count; other++) place = (place + +(distances[other] < distance)) | 0;
    order[place] = index;
    places += place;
  }
  return 2 * places === count * (count - 1);
}

/** The entities in some slots, nearest to a point first. */
export function hitsAround(world: WorldAtTime, slots: readonly number[], point: VecIn<Dimension>): AnyNeighbor[] {
  const body = cursor();
  origin[0] = point.x;
  origin[1] = point.y;
  origin[2] = 'z' in point ? point.z : 0;
  const { isPresent, space, store } = world;
  const count = slots.length;
  const own = count <= FEW_HITS ? distances : new Float64Array(count);
  body.poses = store.spheres.numbers;
  for (let index = 0; index < count; index++) {
    // The bounding spheres hold the present positions too, and are in the cache from the search.
    if (isPresent) body.at = slots[index] * SPHERE_SIZE;
    else world.read(slots[index], body);
    own[index] = distanceBetween(space.dimension, body.poses, body.at, origin, 0);
  }
  const isRanked = count <= FEW_HITS && rank(count);
  const hits = new Array<AnyNeighbor>(count);
  for (let place = 0; place < count; place++) {
    const index = isRanked ? order[place] : place;
    hits[place] = { entity: world.entity(slots[index]), distance: own[index] };
  }
  return isRanked ? hits : sorted(hits, byDistance);
}

export function firstOfEachFamily(hits: readonly AnyNeighbor[]): AnyNeighbor[] {
  const families = new Set<Id>();
  return hits.filter(({ entity }) => families.size < families.add(familyOf(entity)).size);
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
