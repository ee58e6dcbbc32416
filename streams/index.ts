// rx-spatial: all of 2D.

export type { CharacterMove, CharacterOptions, PushApartOptions } from '../lib/core/types/characters.ts';
export type {
  BodyIn,
  ColumnsIn,
  Dimension,
  PoseIn,
  SectorIn,
  ShapeIn,
  SightIn,
  VecIn,
} from '../lib/core/types/dimensions.ts';
export type {
  AcceptedCast,
  AddUpdate,
  Anchored,
  Attach,
  BodyCast,
  Cast,
  EditUpdate,
  Entity,
  Filter,
  GuardFilter,
  Id,
  Input,
  MoveUpdate,
  NewEntity,
  NewPart,
  PartUpdate,
  PlainUpdate,
  Properties,
  Proved,
  PutUpdate,
  Rejection,
  RemoveUpdate,
  SetUpdate,
  Uninferred,
  Update,
} from '../lib/core/types/entities.ts';
export type {
  Changes,
  ContactBegin,
  ContactChanges,
  ContactEnd,
  ContactEvent,
  ContactStay,
  EndReason,
  Frame,
  FrameIn,
  Neighbor,
  PlaneQueries,
  RayHit,
  SectorHits,
  Slide,
  SweepOptions,
  Touching,
  View,
  ViewIn,
} from '../lib/core/types/frames.ts';
export type { Sight } from '../lib/core/types/geometry2.ts';
export * from '../lib/index.ts';
export { moveCharacter } from '../lib/movement/character/move-character.ts';
export { pushApart } from '../lib/movement/push-apart.ts';
export { readSessionHeader, SessionError, type SessionHeader } from '../lib/session/format.ts';
export type { SavedWorld } from '../lib/session/save.ts';
export type { Ops } from '../lib/world/updates/op.ts';
export { type ContactsOptions, contacts } from './contacts.ts';
export * from './flow-fields.ts';
export type { InterestOptions, InterestUpdate } from './interest.ts';
export { type Arrival, type FrameReader, type FrameTime, type OnUndo, perFrame } from './per-frame.ts';
export { createWorld, interest, op, replay, spatialWorld, type World, watch } from './plane.ts';
export { type RecordOptions, record } from './record.ts';
export type { ReplayOptions, SessionLines, SessionSource } from './replay.ts';
export { sectorHits } from './sector-hits.ts';
export { type Snapshot, snapshots, type WorldState } from './snapshots.ts';
export * from './steer.ts';
export type { WatchOptions, ZoneEnter, ZoneEvent, ZoneLeave } from './watch.ts';
export type { ConnectOptions, Inputs, Updates, WorldIn, WorldOptions, WorldOptionsWithParts } from './world.ts';
