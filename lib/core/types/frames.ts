// What comes out of a world.

import type { BodyIn, Dimension, SectorIn, SightIn, VecIn } from './dimensions.ts';
import type {
  AcceptedCast,
  Anchored,
  BodyCast,
  Cast,
  Entity,
  Filter,
  GuardFilter,
  Id,
  PlainUpdate,
  Proved,
  Rejection,
} from './entities.ts';
import type { Body, Contact, Sector, Sight, SweepHit, Vec } from './geometry2.ts';
import type { Vec3 } from './geometry3.ts';

/** An entity and how far away it is. */
export interface Neighbor<D = unknown, N extends Dimension = 2, E = unknown> {
  readonly entity: Entity<D, N> & E;
  readonly distance: number;
}

/** Where a ray or a swept body first touches an entity. */
export interface RayHit<D = unknown, N extends Dimension = 2, E = unknown> extends SweepHit<VecIn<N>> {
  readonly entity: Entity<D, N> & E;
}

/** What one cast hit. C is the type of the cast's `data`. */
export interface SectorHits<D = unknown, N extends Dimension = 2, C = unknown> {
  readonly tick: number;
  readonly cast: AcceptedCast<N> & (unknown extends C ? unknown : { readonly data: C });
  /** The tick at which the targets were taken: the cast's `at`, clamped to the history, or else `tick`. */
  readonly at: number;
  /** The cast's sector in world coordinates. */
  readonly sector: SectorIn<N>;
  /** For the cast of a body, that body in world coordinates. */
  readonly body?: BodyIn<N>;
  /** Nearest first, by the distance from the sector's origin to each entity's position. */
  readonly hits: readonly Neighbor<D, N>[];
}

interface Pair<D, N extends Dimension> {
  readonly tick: number;
  readonly a: Entity<D, N>;
  readonly b: Entity<D, N>;
}

/** Two entities that touch. */
export interface Touching<D = unknown, N extends Dimension = 2> extends Contact<VecIn<N>> {
  readonly a: Entity<D, N>;
  readonly b: Entity<D, N>;
}

/** Two entities came into contact. */
export interface ContactBegin<D = unknown, N extends Dimension = 2> extends Pair<D, N>, Contact<VecIn<N>> {
  readonly type: 'begin';
  /** How far into the step they met: 1 unless one is continuous. Below 1, the contact is that of this moment. */
  readonly fraction: number;
  /** Present on an operator's first frame, for what touched already. */
  readonly initial?: true;
}

/** Two entities are still in contact. */
export interface ContactStay<D = unknown, N extends Dimension = 2> extends Pair<D, N>, Contact<VecIn<N>> {
  readonly type: 'stay';
}

/** Why a contact ended, or an entity left a zone. `'filtered'` means that a layer, mask or filter now rules it out. */
export type EndReason = 'separated' | 'removed' | 'filtered';

/** Two entities are no longer in contact. A removed one is as it was last known. */
export interface ContactEnd<D = unknown, N extends Dimension = 2> extends Pair<D, N> {
  readonly type: 'end';
  readonly reason: EndReason;
}

/** What `contacts()` emits. It narrows by `type`. */
export type ContactEvent<D = unknown, N extends Dimension = 2> =
  ContactBegin<D, N> | ContactStay<D, N> | ContactEnd<D, N>;

/** The contacts that ended and began in one tick. In each, a has the lower id. */
export interface ContactChanges<D = unknown, N extends Dimension = 2> {
  /** By ids. */
  readonly ended: readonly ContactEnd<D, N>[];
  /** By fraction, then by ids. */
  readonly began: readonly ContactBegin<D, N>[];
  /** The pairs that go on touching though one of the two changed its layer, by ids. */
  readonly relayered: readonly Touching<D, N>[];
}

/** How a frame differs from the one before, each list by id. An id removed and added again is in both those lists. */
export interface Changes<D = unknown, N extends Dimension = 2> {
  readonly added: readonly Entity<D, N>[];
  readonly changed: readonly Entity<D, N>[];
  /** As they were in the frame before. */
  readonly removed: readonly Entity<D, N>[];
}

/** Options of `raycast`, `raycastAll` and `sweep`, beside their filter. */
export interface SweepOptions {
  /** No hit for what is only touched at the start and then left, such as the wall that a bullet has just bounced off. */
  readonly skipLeaving?: boolean;
}

/** Where `moveAndSlide` left a body. */
export interface Slide<D = unknown, N extends Dimension = 2> {
  readonly position: VecIn<N>;
  /** What it ran into, in order. */
  readonly hits: readonly { readonly entity: Entity<D, N>; readonly normal: VecIn<N> }[];
}

/**
 * The questions that a world answers about one moment, in either dimension. Lists of entities are ordered by id.
 * A `where` that is a type guard narrows the entities of the result.
 */
export interface ViewIn<D, N extends Dimension> {
  readonly dimension: N;
  /** Fractional in a view between two ticks. */
  readonly tick: number;
  get(id: Id): Entity<D, N> | undefined;
  entities<E = unknown>(filter?: GuardFilter<D, N, E>): (Entity<D, N> & Proved<E, N>)[];
  /** The entities that touch a body. With `blockedBy`, sight is from its position. */
  overlapping<E = unknown>(
    body: BodyIn<N>,
    filter?: GuardFilter<D, N, E> & SightIn<N> & Anchored,
  ): (Entity<D, N> & Proved<E, N>)[];
  /** The entities with any part within `radius` of `center`. In 3D it is the same as `inSphere`. */
  inCircle<E = unknown>(
    center: VecIn<N>,
    radius: number,
    filter?: GuardFilter<D, N, E>,
  ): (Entity<D, N> & Proved<E, N>)[];
  /** The entities with any part in a sector. */
  inSector<E = unknown>(
    sector: SectorIn<N>,
    filter?: GuardFilter<D, N, E> & SightIn<N> & Anchored,
  ): (Entity<D, N> & Proved<E, N>)[];
  /** Up to `count` entities, nearest first, measured to their shapes. */
  nearest<E = unknown>(point: VecIn<N>, count: number, filter?: GuardFilter<D, N, E>): Neighbor<D, N, Proved<E, N>>[];
  /** The first entity on the segment between two points. */
  raycast<E = unknown>(
    from: VecIn<N>,
    to: VecIn<N>,
    filter?: GuardFilter<D, N, E> & SweepOptions,
  ): RayHit<D, N, Proved<E, N>> | undefined;
  /** Every entity on the segment between two points, by fraction. */
  raycastAll<E = unknown>(
    from: VecIn<N>,
    to: VecIn<N>,
    filter?: GuardFilter<D, N, E> & SweepOptions,
  ): RayHit<D, N, Proved<E, N>>[];
  /** Every entity that a body would touch on a straight way to the position `to`, by fraction. */
  sweep<E = unknown>(
    body: BodyIn<N>,
    to: VecIn<N>,
    filter?: GuardFilter<D, N, E> & SweepOptions,
  ): RayHit<D, N, Proved<E, N>>[];
}

/** The questions of a 2D world beyond those of `ViewIn`. */
export interface PlaneQueries<D> {
  /** Moves a body toward the position `to` as far as it can go, sliding along what it meets. */
  moveAndSlide(body: Body, to: Vec, filter?: Filter<D>): Slide<D>;
  /** The part of a sector that its origin can see, as a polygon for drawing. The filter picks among the blockers. */
  visibleRegion(sector: Sector, options: Omit<Filter<D>, 'mask'> & Pick<Sight, 'blockedBy'> & Anchored): Vec[];
}

/** The questions of a 3D world beyond those of `ViewIn`. */
export interface SolidQueries<D> {
  /** Moves a body toward the position `to` as far as it can go, sliding along what it meets. */
  moveAndSlide(body: BodyIn<3>, to: Vec3, filter?: Filter<D, 3>): Slide<D, 3>;
  /** The entities with any part within `radius` of `center`. */
  inSphere<E = unknown>(center: Vec3, radius: number, filter?: GuardFilter<D, 3, E>): (Entity<D, 3> & Proved<E, 3>)[];
}

/** A 3D world at one moment, present or past. */
export interface View3<D = unknown> extends ViewIn<D, 3>, SolidQueries<D> {}

/** A 2D world at one moment, present or past. */
export interface View<D = unknown> extends ViewIn<D, 2>, PlaneQueries<D> {}

/**
 * A world after one tick, in either dimension. It gives the same answers for `history` further ticks, and then its
 * methods throw. Its properties never expire.
 */
export interface FrameIn<D, N extends Dimension> extends ViewIn<D, N> {
  /** The world's option of that name. */
  readonly history: number;
  /** Whether a frame of this tick has been made before, and undone by a rollback. */
  readonly redone: boolean;
  /** A token to compare with `===`. It differs between worlds, and between frames made before and after a rollback. */
  readonly timeline: object;
  /** How many entities there are. */
  readonly size: number;
  /** The casts accepted in this tick, in order. */
  readonly casts: readonly AcceptedCast<N>[];
  readonly rejected: readonly Rejection[];
  /** The updates accepted in this tick, as plain data: an edit has become a set. */
  updates(): readonly PlainUpdate<D, N>[];
  /** With a mask, the changes within those layers: an entity that enters them is added, one that leaves them removed. */
  changes(filter?: Pick<Filter, 'mask'>): Changes<D, N>;
  /** Every pair that touches, by ids. In each, a has the lower id. */
  contacts(): readonly Touching<D, N>[];
  contactChanges(): ContactChanges<D, N>;
  /** What a cast hits: one of `casts`, or any other that you want to try. */
  hits(cast: Cast<N> | BodyCast<N>): SectorHits<D, N>;
  /** The world up to `history` ticks before this frame. A fractional tick interpolates. */
  at(tick: number): ViewIn<D, N>;
}

/** A 2D world after one tick. It gives the same answers for `history` further ticks, and then its methods throw. */
export interface Frame<D = unknown> extends FrameIn<D, 2>, PlaneQueries<D> {
  at(tick: number): View<D>;
}

/** A 3D world after one tick. It gives the same answers for `history` further ticks, and then its methods throw. */
export interface Frame3<D = unknown> extends FrameIn<D, 3>, SolidQueries<D> {
  at(tick: number): View3<D>;
}
