// rx-spatial/3d: the names of the 2D entry point, given the 3D space and its types.
import type { Observable, OperatorFunction } from 'rxjs';
import type * as Input from '../lib/core/types/entities.ts';
import type * as Output from '../lib/core/types/frames.ts';
import type { Contact as ContactOf } from '../lib/core/types/geometry2.ts';
import type { Body3, Sector3, Vec3 } from '../lib/core/types/geometry3.ts';
import { space3 } from '../lib/spaces/space3.ts';
import { type Ops, untypedOps } from '../lib/world/updates/op.ts';
import type * as Interest from './interest.ts';
import { interestIn } from './interest.ts';
import { replayIn, type SessionLines } from './replay.ts';
import type * as Snapshots from './snapshots.ts';
import type * as Zones from './watch.ts';
import { watchIn } from './watch.ts';
import type * as Worlds from './world.ts';
import { spatialWorldIn, worldIn } from './world.ts';

export type { Anchored, EditUpdate, Id, Rejection, RemoveUpdate } from '../lib/core/types/entities.ts';
export type { EndReason } from '../lib/core/types/frames.ts';
export type { CollideOptions } from '../lib/core/types/geometry2.ts';
export type {
  Body3 as Body,
  Cone,
  Quaternion,
  Sector3 as Sector,
  Shape3 as Shape,
  UprightFan,
  Vec3 as Vec,
} from '../lib/core/types/geometry3.ts';
export { collide, distance, overlaps } from '../lib/geometry3/contact/bodies.ts';
export { sectorContains, sectorOverlaps } from '../lib/geometry3/sector/sectors.ts';
export { readSessionHeader, SessionError, type SessionHeader } from '../lib/session/format.ts';
export { type ContactsOptions, contacts } from './contacts.ts';
export { type RecordOptions, record } from './record.ts';
export type { SessionLines } from './replay.ts';
export { sectorHits } from './sector-hits.ts';
export { snapshots } from './snapshots.ts';
export type { ConnectOptions } from './world.ts';

/** How two solids meet: moving b by `normal * depth` is the shortest move that leaves them just touching. */
export type Contact = ContactOf<Vec3>;

/** A solid in a world, as it was at one tick. It never changes. */
export type Entity<D = unknown> = Input.Entity<D, 3>;
/** An entity to add. */
export type NewEntity<D = unknown> = Input.NewEntity<D, 3>;
/** Narrows a query. An entity must pass all that is given. */
export type Filter<D = unknown> = Input.Filter<D, 3>;
/** Adds an entity under an id that is free. */
export type AddUpdate<D = unknown> = Input.AddUpdate<D, 3>;
/** Changes the given fields of an entity. */
export type SetUpdate<D = unknown> = Input.SetUpdate<D, 3>;
/** Adds an entity if it is absent, else sets the given fields. */
export type PutUpdate<D = unknown> = Input.PutUpdate<D, 3>;
/** Moves many entities from arrays, a row an id. */
export type MoveUpdate = Input.MoveUpdate<3>;
/** Casts a cone or an upright fan once the tick's other updates have applied. */
export type Cast = Input.Cast<3>;
/** An update that is plain data: anything but an edit. */
export type PlainUpdate<D = unknown> = Input.PlainUpdate<D, 3>;
/** One change to a world, or a cast. */
export type Update<D = unknown> = Input.Update<D, 3>;
/** One update, or several in order. */
export type Updates<D = unknown> = Worlds.Updates<D, 3>;

/** A 3D world whose entities carry data of type D. */
export type World<D = unknown> = Worlds.WorldIn<D, 3, Frame<D>>;
/** Options of `createWorld` and `spatialWorld`. */
export type WorldOptions<D = unknown> = Worlds.WorldOptions<D, 3>;
/** A 3D world after one tick. It gives the same answers for `history` further ticks, and then its methods throw. */
export type Frame<D = unknown> = Output.FrameIn<D, 3>;
/** A 3D world at one moment, present or past. */
export type View<D = unknown> = Output.ViewIn<D, 3>;
/** How a frame differs from the one before. */
export type Changes<D = unknown> = Output.Changes<D, 3>;
/** An entity and how far away it is. */
export type Neighbor<D = unknown> = Output.Neighbor<D, 3>;
/** Where a ray or a swept body first touches an entity. */
export type RayHit<D = unknown> = Output.RayHit<D, 3>;
/** What one cast hit. */
export type SectorHits<D = unknown> = Output.SectorHits<D, 3>;

/** Two entities that touch. */
export type Touching<D = unknown> = Output.Touching<D, 3>;
/** Two entities came into contact. */
export type ContactBegin<D = unknown> = Output.ContactBegin<D, 3>;
/** Two entities are still in contact. */
export type ContactStay<D = unknown> = Output.ContactStay<D, 3>;
/** Two entities are no longer in contact. */
export type ContactEnd<D = unknown> = Output.ContactEnd<D, 3>;
/** What `contacts()` emits. It narrows by `type`. */
export type ContactEvent<D = unknown> = Output.ContactEvent<D, 3>;
/** The contacts that ended and began in one tick. */
export type ContactChanges<D = unknown> = Output.ContactChanges<D, 3>;
/** An entity came into a zone. */
export type ZoneEnter<D = unknown> = Zones.ZoneEnter<D, 3>;
/** An entity is no longer in a zone. */
export type ZoneLeave<D = unknown> = Zones.ZoneLeave<D, 3>;
/** What `watch()` emits. It narrows by `type`. */
export type ZoneEvent<D = unknown> = Zones.ZoneEvent<D, 3>;
/** Options of `interest`. */
export type InterestOptions<D = unknown> = Interest.InterestOptions<D, 3>;
/** What one observer needs to be told about one tick. */
export type InterestUpdate<D = unknown> = Interest.InterestUpdate<D, 3>;
/** What `snapshots()` emits. */
export type Snapshot<D = unknown> = Snapshots.Snapshot<D, 3>;
/** The entities of one tick, as an immutable value. */
export type WorldState<D = unknown> = Snapshots.WorldState<D, 3>;

/** Builds updates: `op.set('drone', { position, rotation })`. */
export const op = untypedOps as Ops<3>;

/** Makes a 3D world. Its time advances only by `step`, or by the ticks given to `connect`. */
export function createWorld<D = unknown>(options?: WorldOptions<D>): World<D> {
  return worldIn(space3, options) as never;
}

/** A 3D world as an operator: each subscription has its own, and each batch of updates makes one frame. */
export function spatialWorld<D = unknown>(options?: WorldOptions<D>): OperatorFunction<Updates<D>, Frame<D>> {
  return spatialWorldIn(space3, options) as never;
}

/** Emits an `enter` when an entity comes into a solid, a cone or a fan, and exactly one `leave` when it has gone. */
export function watch<Seen = unknown>(
  zone: Body3 | Sector3,
  filter?: Filter<Seen> & Input.Anchored,
): <D extends Seen>(frames: Observable<Frame<D> & Frame<Seen>>) => Observable<ZoneEvent<D>> {
  return watchIn(space3, zone, filter) as never;
}

/** Serves many observers at once: for each, who entered, changed within and left the ball round it. */
export function interest<Seen = unknown>(
  options: InterestOptions<Seen>,
): <D extends Seen>(frames: Observable<Frame<D> & Frame<Seen>>) => Observable<InterestUpdate<D>> {
  return interestIn(space3, options) as never;
}

/** Turns the lines of a 3D session back into its frames. A faulty line ends the stream with a `SessionError`. */
export function replay<D = unknown>(lines: SessionLines): Observable<Frame<D>> {
  return replayIn(space3, lines) as never;
}
