import { isObject, readCount, readFlag, readLength, refuse } from '../core/input/check.ts';
import { ballAt, readMover, readPlaced, readPoint } from '../core/placed.ts';
import type { Placed, Space } from '../core/space.ts';
import type { BodyIn, Dimension, SectorIn, VecIn } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Neighbor, RayHit, Slide, ViewIn } from '../core/types/frames.ts';
import { moveAndSlide } from './mover/move-and-slide.ts';
import { MoverContext } from './mover/mover-context.ts';
import { obstaclesOf } from './mover/obstacles.ts';
import { allSlots, entitiesIn, slotsOverlapping } from './queries/area-queries.ts';
import { nearestTo } from './queries/nearest.ts';
import { slotsInBody, slotsInSector, visibleRegion } from './queries/sector-queries.ts';
import { casterFor } from './queries/shape-cast.ts';
import type { WorldAtTime } from './queries/world-at-time.ts';
import { type QueryFilter, readFilter } from './store/filter.ts';
import { NO_SLOT } from './store/store.ts';

type Point = VecIn<Dimension>;
type Hit = RayHit<unknown, Dimension>;

/** A checked sector in the world's coordinates. */
export function sectorInWorld(
  world: WorldAtTime,
  sector: SectorIn<Dimension>,
  { anchor }: QueryFilter,
): SectorIn<Dimension> {
  return anchor === undefined ? sector : world.space.anchorSector(sector, world.anchor(anchor));
}

/** Checks a body, and places it in the world's coordinates. */
export function bodyInWorld(world: WorldAtTime, body: unknown, { anchor }: QueryFilter): Placed {
  const placed = readPlaced(world.space, body, 'body');
  if (anchor !== undefined) world.space.anchorPose(placed, world.anchor(anchor));
  return placed;
}

/** The filter of a query that has no anchor and no cover. */
function plainFilter(space: Space, filter: unknown): QueryFilter {
  const checked = readFilter(space, filter);
  if (checked.anchor === undefined && checked.blockedBy === undefined) return checked;
  throw new TypeError('anchor and blockedBy do not apply to this query; inSector and overlapping take both');
}

function skipsLeaving(options: unknown): boolean {
  return isObject(options) && options.skipLeaving !== undefined && readFlag(options.skipLeaving, 'skipLeaving');
}

/** The filter of a body's obstacles. An entity that is passed as the body is no obstacle to itself. */
export function moverFilter(space: Space, body: object, filter: unknown): QueryFilter {
  const checked = plainFilter(space, filter);
  return 'id' in body ? { ...checked, exclude: [...checked.exclude, body.id as Id] } : checked;
}

/** The public queries on a world at one time. This layer checks their arguments. */
export class WorldView implements ViewIn<unknown, Dimension> {
  readonly dimension: Dimension;
  readonly tick: number;
  /** Throws once the frame has expired. */
  readonly #world: () => WorldAtTime;

  constructor(dimension: Dimension, tick: number, world: () => WorldAtTime) {
    this.dimension = dimension;
    this.tick = tick;
    this.#world = world;
  }

  /** The world behind a frame or a view, for the functions that take one. */
  static worldOf(view: unknown, name: string): WorldAtTime {
    return isObject(view) && #world in view ? view.#world() : refuse(name, 'a frame of a world', view);
  }

  get(id: Id): AnyEntity | undefined {
    const world = this.#world();
    const slot = world.slotOf(id);
    return slot === NO_SLOT ? undefined : world.entity(slot);
  }

  entities(filter?: unknown): AnyEntity[] {
    const world = this.#world();
    const checked = plainFilter(world.space, filter);
    return entitiesIn(world, allSlots(world, checked), checked);
  }

  overlapping(body: BodyIn<Dimension>, filter?: unknown): AnyEntity[] {
    const world = this.#world();
    const checked = world.withFamily(readFilter(world.space, filter));
    return entitiesIn(world, slotsInBody(world, bodyInWorld(world, body, checked), checked), checked);
  }

  inCircle(center: Point, radius: number, filter?: unknown): AnyEntity[] {
    const world = this.#world();
    const checked = plainFilter(world.space, filter);
    const ball = ballAt(world.space, center, 'center', readLength(radius, 'radius'));
    return entitiesIn(world, slotsOverlapping(world, ball, checked), checked);
  }

  inSphere(center: Point, radius: number, filter?: unknown): AnyEntity[] {
    return this.inCircle(center, radius, filter);
  }

  inSector(sector: SectorIn<Dimension>, filter?: unknown): AnyEntity[] {
    const world = this.#world();
    const checked = world.withFamily(readFilter(world.space, filter));
    const placed = sectorInWorld(world, world.space.readSector(sector), checked);
    return entitiesIn(world, slotsInSector(world, placed, checked), checked);
  }

  nearest(point: Point, count: number, filter?: unknown): Neighbor<unknown, Dimension>[] {
    const world = this.#world();
    const wanted = count === Infinity ? count : readCount(count, 'count');
    return nearestTo(world, ballAt(world.space, point, 'point', 0), wanted, plainFilter(world.space, filter));
  }

  raycast(from: Point, to: Point, filter?: unknown): Hit | undefined {
    const world = this.#world();
    const checked = plainFilter(world.space, filter);
    return casterFor(world.space).startAt(from).hits(world, to, checked, true, skipsLeaving(filter))[0];
  }

  raycastAll(from: Point, to: Point, filter?: unknown): Hit[] {
    const world = this.#world();
    const checked = plainFilter(world.space, filter);
    return casterFor(world.space).startAt(from).hits(world, to, checked, false, skipsLeaving(filter));
  }

  sweep(body: BodyIn<Dimension>, to: Point, filter?: unknown): Hit[] {
    const world = this.#world();
    const checked = plainFilter(world.space, filter);
    return casterFor(world.space).startAs(body).hits(world, to, checked, false, skipsLeaving(filter));
  }

  moveAndSlide(body: BodyIn<Dimension>, to: Point, filter?: unknown): Slide<unknown, Dimension> {
    const world = this.#world();
    const { space } = world;
    const goal = readPoint(space, to, 'to');
    const mover = readMover(space, body, 'body');
    const obstacles = obstaclesOf(world, moverFilter(space, body, filter));
    return moveAndSlide(world, new MoverContext(space, mover, obstacles), goal);
  }

  visibleRegion(sector: SectorIn<Dimension>, filter?: unknown): Point[] {
    const world = this.#world();
    const checked = world.withFamily(readFilter(world.space, filter));
    return visibleRegion(world, sectorInWorld(world, world.space.readSector(sector), checked), checked);
  }
}
