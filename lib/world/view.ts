import { readCount, readLength } from '../core/input/check.ts';
import { ballAt, readPlaced } from '../core/placed.ts';
import { POSITION, type Space } from '../core/space.ts';
import type { BodyIn, Dimension, SectorIn, VecIn } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Neighbor, RayHit, Slide, ViewIn } from '../core/types/frames.ts';
import { allSlots, entitiesIn, slideTo, slotsOverlapping } from './queries/area-queries.ts';
import { nearestTo } from './queries/nearest.ts';
import { entitiesInSector, visibleRegion } from './queries/sector-queries.ts';
import { wayFor } from './queries/shape-cast.ts';
import type { WorldAtTime } from './queries/world-at-time.ts';
import { type QueryFilter, readFilter } from './store/filter.ts';
import { NO_SLOT } from './store/store.ts';

type Point = VecIn<Dimension>;
type Hit = RayHit<unknown, Dimension>;

/** A checked sector in the world's coordinates. */
export function sectorInWorld(
  moment: WorldAtTime,
  sector: SectorIn<Dimension>,
  { anchor }: QueryFilter,
): SectorIn<Dimension> {
  return anchor === undefined ? sector : moment.space.anchorSector(sector, moment.anchor(anchor));
}

/** The filter of a query that has no anchor and no cover. */
function plainFilter(space: Space, filter: unknown): QueryFilter {
  const sieve = readFilter(space, filter);
  if (sieve.anchor === undefined && sieve.blockedBy === undefined) return sieve;
  throw new TypeError('anchor and blockedBy do not apply to this query; inSector takes both');
}

/** The public face of a moment: it checks the arguments of each query. */
export class WorldView implements ViewIn<unknown, Dimension> {
  readonly dimension: Dimension;
  readonly tick: number;
  /** Throws once the frame has expired. */
  readonly #moment: () => WorldAtTime;

  constructor(dimension: Dimension, tick: number, moment: () => WorldAtTime) {
    this.dimension = dimension;
    this.tick = tick;
    this.#moment = moment;
  }

  get(id: Id): AnyEntity | undefined {
    const moment = this.#moment();
    const slot = moment.slotOf(id);
    return slot === NO_SLOT ? undefined : moment.entity(slot);
  }

  entities(filter?: unknown): AnyEntity[] {
    const moment = this.#moment();
    const sieve = plainFilter(moment.space, filter);
    return entitiesIn(moment, allSlots(moment, sieve), sieve);
  }

  overlapping(body: BodyIn<Dimension>, filter?: unknown): AnyEntity[] {
    const moment = this.#moment();
    const sieve = readFilter(moment.space, filter);
    const probe = readPlaced(moment.space, body, 'body');
    if (sieve.anchor !== undefined) moment.space.anchorPose(probe, moment.anchor(sieve.anchor));
    return entitiesIn(moment, slotsOverlapping(moment, probe, sieve), sieve);
  }

  inCircle(center: Point, radius: number, filter?: unknown): AnyEntity[] {
    const moment = this.#moment();
    const sieve = plainFilter(moment.space, filter);
    const ball = ballAt(moment.space, center, 'center', readLength(radius, 'radius'));
    return entitiesIn(moment, slotsOverlapping(moment, ball, sieve), sieve);
  }

  inSector(sector: SectorIn<Dimension>, filter?: unknown): AnyEntity[] {
    const moment = this.#moment();
    const sieve = readFilter(moment.space, filter);
    return entitiesInSector(moment, sectorInWorld(moment, moment.space.readSector(sector), sieve), sieve);
  }

  nearest(point: Point, count: number, filter?: unknown): Neighbor<unknown, Dimension>[] {
    const moment = this.#moment();
    const wanted = count === Infinity ? count : readCount(count, 'count');
    return nearestTo(moment, ballAt(moment.space, point, 'point', 0), wanted, plainFilter(moment.space, filter));
  }

  raycast(from: Point, to: Point, filter?: unknown): Hit | undefined {
    const moment = this.#moment();
    const sieve = plainFilter(moment.space, filter);
    return wayFor(moment.space, sieve).startAt(from).hits(moment, to, sieve, true)[0];
  }

  raycastAll(from: Point, to: Point, filter?: unknown): Hit[] {
    const moment = this.#moment();
    const sieve = plainFilter(moment.space, filter);
    return wayFor(moment.space, sieve).startAt(from).hits(moment, to, sieve, false);
  }

  sweep(body: BodyIn<Dimension>, to: Point, filter?: unknown): Hit[] {
    const moment = this.#moment();
    const sieve = plainFilter(moment.space, filter);
    return wayFor(moment.space, sieve).startAs(body).hits(moment, to, sieve, false);
  }

  moveAndSlide(body: BodyIn<Dimension>, to: Point, filter?: unknown): Slide {
    const moment = this.#moment();
    const { space } = moment;
    const goal = space.writePose(ballAt(space, to, 'to', 0).poses, 0, POSITION).position as Point;
    const mover = readPlaced(space, body, 'body');
    const sieve = plainFilter(space, filter);
    // An entity that is passed as the body is no obstacle to itself.
    const exclude = 'id' in body ? [...sieve.exclude, body.id as Id] : sieve.exclude;
    return slideTo(moment, mover, goal, { ...sieve, exclude });
  }

  visibleRegion(sector: SectorIn<Dimension>, filter?: unknown): Point[] {
    const moment = this.#moment();
    const sieve = readFilter(moment.space, filter);
    return visibleRegion(moment, sectorInWorld(moment, moment.space.readSector(sector), sieve), sieve);
  }
}
