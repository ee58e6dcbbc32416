// rx-spatial/3d: the names of the 2D entry point, given the 3D space and its types.
import type { Observable, OperatorFunction } from 'rxjs';
import { sweepIn } from '../lib/core/sweep.ts';
import type { Frame3 as Frame } from '../lib/core/types/frames.ts';
import type { Body3, Sector3, Sight3, Vec3 } from '../lib/core/types/geometry3.ts';
import { space3 } from '../lib/spaces/space3.ts';
import { type Ops, untypedOps } from '../lib/world/updates/op.ts';
// Through the 2D entry point, so that a user's declarations can name these types.
import type * as Generic from './index.ts';
import { interestIn } from './interest.ts';
import { type ReplayOptions, replayIn, type SessionSource } from './replay.ts';
import { spatialWorldIn } from './spatial-world.ts';
import { watchIn } from './watch.ts';
import { worldIn } from './world.ts';

export { type SineAndCosine, sinCos } from '../lib/core/math/sin-cos.ts';
export type { Anchored, EditUpdate, Id, Rejection, RemoveUpdate } from '../lib/core/types/entities.ts';
export type {
  EndReason,
  Frame3 as Frame,
  SolidQueries,
  SweepOptions,
  View3 as View,
} from '../lib/core/types/frames.ts';
export type { CollideOptions } from '../lib/core/types/geometry2.ts';
export type {
  Body3 as Body,
  Cone,
  HeightfieldShape,
  MeshShape,
  Quaternion,
  Sector3 as Sector,
  Shape3 as Shape,
  Sight3 as Sight,
  UprightFan,
  Vec3 as Vec,
} from '../lib/core/types/geometry3.ts';
export { bounds } from '../lib/geometry3/bounds.ts';
export { collide, distance, overlaps } from '../lib/geometry3/contact/bodies.ts';
export { sectorContains, sectorOverlaps } from '../lib/geometry3/sector/sectors.ts';
export { moveCharacter } from '../lib/movement/character/move-character.ts';
export { pushApart } from '../lib/movement/push-apart.ts';
export { readSessionHeader, SessionError, type SessionHeader } from '../lib/session/format.ts';
export { type ContactsOptions, contacts } from './contacts.ts';
export { type Arrival, type FrameReader, type FrameTime, type OnUndo, perFrame } from './per-frame.ts';
export { type RecordOptions, record } from './record.ts';
export type { ReplayOptions, SessionLines, SessionSource } from './replay.ts';
export { sectorHits } from './sector-hits.ts';
export { snapshots } from './snapshots.ts';
export type { WatchOptions } from './watch.ts';
export type { ConnectOptions } from './world.ts';

/** How two solids meet: moving b by `normal * depth` is the shortest move that leaves them just touching. */
export type Contact = Generic.Contact<Vec3>;
/** Where a moving solid first touches another. */
export type SweepHit = Generic.SweepHit<Vec3>;
/** An axis-aligned bounding box: the least coordinate on each axis, and the greatest. */
export type Bounds = Generic.Bounds<Vec3>;

/** A solid in a world, as it was at one tick. It never changes. */
export type Entity<D = unknown> = Generic.Entity<D, 3>;
/** An entity to add. */
export type NewEntity<D = unknown> = Generic.NewEntity<D, 3>;
/** Fixes an entity to a parent, at a pose in the parent's own coordinates. */
export type Attach = Generic.Attach<3>;
/** An attached entity to add. Its parent places it. */
export type NewPart<D = unknown> = Generic.NewPart<D, 3>;
/** Adds or puts an attached entity. Its parent places it. */
export type PartUpdate<D = unknown> = Generic.PartUpdate<D, 3>;
/** Narrows a query. An entity must pass all that is given. */
export type Filter<D = unknown> = Generic.Filter<D, 3>;
/** Adds an entity under an id that is free. */
export type AddUpdate<D = unknown> = Generic.AddUpdate<D, 3>;
/** Changes the given fields of an entity. */
export type SetUpdate<D = unknown> = Generic.SetUpdate<D, 3>;
/** Adds an entity if it is absent, else sets the given fields. */
export type PutUpdate<D = unknown> = Generic.PutUpdate<D, 3>;
/** Moves many entities from arrays, a row an id. */
export type MoveUpdate = Generic.MoveUpdate<3>;
/** Casts a cone or an upright fan once the tick's other updates have applied. */
export type Cast = Generic.Cast<3>;
/** An update that is plain data: anything but an edit. */
export type PlainUpdate<D = unknown> = Generic.PlainUpdate<D, 3>;
/** One change to a world, or a cast. */
export type Update<D = unknown> = Generic.Update<D, 3>;
/** One update, or several in order. */
export type Updates<D = unknown> = Generic.Updates<D, 3>;
/** Casts a solid. Distance and sight are from its position. */
export type BodyCast = Generic.BodyCast<3>;
/** A cast as a frame tells it. That of a solid has the `body`, and the ball that holds it as its `sector`. */
export type AcceptedCast = Generic.AcceptedCast<3>;
/** Anything that a world takes: an update, or a short form of one that the world completes. */
export type Input<D = unknown> = Generic.Input<D, 3>;
/** One input, or several in order. */
export type Inputs<D = unknown> = Generic.Inputs<D, 3>;

/** A 3D world whose entities carry data of type D. */
export type World<D = unknown> = Generic.WorldIn<D, 3, Frame<D>>;
/** What `world.save()` gives, and `createWorld({ from })` takes. It is plain JSON. */
export type SavedWorld<D = unknown> = Generic.SavedWorld<D, 3>;
/** Options of `createWorld` and `spatialWorld`. */
export type WorldOptions<D = unknown> = Generic.WorldOptions<D, 3>;
/** The same options, with attached entities among `initial` too, in any order. */
export type WorldOptionsWithParts<D = unknown> = Generic.WorldOptionsWithParts<D, 3>;
/** How a frame differs from the one before. */
export type Changes<D = unknown> = Generic.Changes<D, 3>;
/** An entity and how far away it is. */
export type Neighbor<D = unknown> = Generic.Neighbor<D, 3>;
/** Where a ray or a swept body first touches an entity. */
export type RayHit<D = unknown> = Generic.RayHit<D, 3>;
/** Where `moveAndSlide` left a body. */
export type Slide<D = unknown> = Generic.Slide<D, 3>;
/** Options of `moveCharacter`. */
export type CharacterOptions<D = unknown> = Generic.CharacterOptions<D, 3>;
/** Options of `pushApart`. */
export type PushApartOptions<D = unknown> = Generic.PushApartOptions<D, 3>;
/** Where `moveCharacter` left a body. */
export type CharacterMove<D = unknown> = Generic.CharacterMove<D, 3>;
/** What one cast hit. */
export type SectorHits<D = unknown, C = unknown> = Generic.SectorHits<D, 3, C>;

/** Two entities that touch. */
export type Touching<D = unknown> = Generic.Touching<D, 3>;
/** Two entities came into contact. */
export type ContactBegin<D = unknown> = Generic.ContactBegin<D, 3>;
/** Two entities are still in contact. */
export type ContactStay<D = unknown> = Generic.ContactStay<D, 3>;
/** Two entities are no longer in contact. */
export type ContactEnd<D = unknown> = Generic.ContactEnd<D, 3>;
/** What `contacts()` emits. It narrows by `type`. */
export type ContactEvent<D = unknown> = Generic.ContactEvent<D, 3>;
/** The contacts that ended and began in one tick. */
export type ContactChanges<D = unknown> = Generic.ContactChanges<D, 3>;
/** An entity came into a zone. */
export type ZoneEnter<D = unknown> = Generic.ZoneEnter<D, 3>;
/** An entity is no longer in a zone. */
export type ZoneLeave<D = unknown> = Generic.ZoneLeave<D, 3>;
/** What `watch()` emits. It narrows by `type`. */
export type ZoneEvent<D = unknown, E = unknown> = Generic.ZoneEvent<D, 3, E>;
/** Options of `interest`. */
export type InterestOptions<D = unknown> = Generic.InterestOptions<D, 3>;
/** What one observer needs to be told about one tick. */
export type InterestUpdate<D = unknown, E = unknown> = Generic.InterestUpdate<D, 3, E>;
/** What `snapshots()` emits. */
export type Snapshot<D = unknown> = Generic.Snapshot<D, 3>;
/** The entities of one tick, as an immutable value. */
export type WorldState<D = unknown> = Generic.WorldState<D, 3>;

/** Where a solid first touches another on a straight way to the position `to`, or undefined if it never does. */
export function sweep(body: Body3, to: Vec3, other: Body3): SweepHit | undefined {
  return sweepIn(space3, body, to, other);
}

/** Builds updates: `op.set('drone', { position, rotation })`. */
export const op = untypedOps as Ops<3>;

/** Makes a 3D world. Its time advances only by `step`, or by the ticks given to `connect`. */
export function createWorld<D = unknown>(options?: WorldOptionsWithParts<D>): World<D> {
  return worldIn(space3, options) as never;
}

/** A 3D world as an operator: each subscription has its own, and each batch of updates makes one frame. */
export function spatialWorld<D = unknown>(options?: WorldOptionsWithParts<D>): OperatorFunction<Inputs<D>, Frame<D>> {
  return spatialWorldIn(space3, options) as never;
}

/** Emits an `enter` when an entity comes into a solid, a cone or a fan, and exactly one `leave` when it has gone. */
export function watch<Seen = unknown, E = unknown>(
  zone: Body3 | Sector3,
  filter?: Generic.GuardFilter<Seen, 3, E> & Sight3 & Generic.Anchored & Generic.WatchOptions,
): <D extends Seen>(frames: Observable<Frame<D> & Frame<Seen>>) => Observable<ZoneEvent<D, Generic.Uninferred<E>>> {
  return watchIn(space3, zone, filter) as never;
}

/** Serves many observers at once: for each, who entered, changed within and left the ball round it. */
export function interest<Seen = unknown, E = unknown>(
  options: Omit<InterestOptions<Seen>, 'where'> & Generic.GuardFilter<Seen, 3, E>,
): <D extends Seen>(
  frames: Observable<Frame<D> & Frame<Seen>>,
) => Observable<InterestUpdate<D, Generic.Uninferred<E>>> {
  return interestIn(space3, options) as never;
}

/** Turns the lines of a 3D session back into its frames. A faulty line ends the stream with a `SessionError`. */
export function replay<D = unknown>(lines: SessionSource, options?: ReplayOptions): Observable<Frame<D>> {
  return replayIn(space3, lines, options) as never;
}
