import { concatMap, defer, map, type OperatorFunction, takeWhile } from 'rxjs';
import { readObject } from '../lib/core/input/check.ts';
import { readPlaced } from '../lib/core/placed.ts';
import { ORIENTATION, POSITION, type Space } from '../lib/core/space.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { AnyEntity, Entity, Id } from '../lib/core/types/entities.ts';
import type { EndReason } from '../lib/core/types/frames.ts';
import { admits, type QueryFilter, readFilter } from '../lib/world/store/filter.ts';
import { sameLife } from '../lib/world/store/same.ts';
import type { AnyFrame } from './per-frame.ts';

/** An entity came into a zone. */
export interface ZoneEnter<D = unknown, N extends Dimension = 2, E = unknown> {
  readonly type: 'enter';
  readonly tick: number;
  readonly entity: Entity<D, N> & E;
  /** Present on the operator's first frame, for what was inside already. */
  readonly initial?: true;
}

/** An entity is no longer in a zone. A removed one is as it was last known. */
export interface ZoneLeave<D = unknown, N extends Dimension = 2> {
  readonly type: 'leave';
  readonly tick: number;
  readonly entity: Entity<D, N>;
  /** `'removed'` if the entity or the zone's anchor was. One that went behind cover has `'separated'`. */
  readonly reason: EndReason;
}

/** What `watch()` emits. It narrows by `type`. A type guard holds for an enter only: failing it is a way to leave. */
export type ZoneEvent<D = unknown, N extends Dimension = 2, E = unknown> = ZoneEnter<D, N, E> | ZoneLeave<D, N>;

type AnyEvent = ZoneEvent<unknown, Dimension>;
type Occupants = (frame: AnyFrame) => AnyEntity[];

function occupantsOf(space: Space, zone: unknown, checked: QueryFilter): Occupants {
  if (readObject(zone, 'zone').shape === undefined) {
    const sector = space.readSector(zone);
    return (frame) => frame.inSector(sector, checked);
  }
  if (checked.blockedBy !== undefined) {
    throw new TypeError('blockedBy needs a sector for its zone; for a round one, open the sector a full turn');
  }
  const { prepared, poses } = readPlaced(space, zone, 'zone');
  const body = { shape: prepared.shape, ...space.writePose(poses, 0, POSITION | ORIENTATION) };
  return (frame) => frame.overlapping(body as Parameters<AnyFrame['overlapping']>[0], checked);
}

/** Who one subscription has seen enter and not yet leave. */
class Zone {
  /** Whether its anchor has come and gone. */
  over = false;
  readonly #occupants: Occupants;
  readonly #checked: QueryFilter;
  /** By id. */
  #inside = new Map<Id, AnyEntity>();
  #anchor: AnyEntity | undefined;
  #first = true;

  constructor(occupants: Occupants, checked: QueryFilter) {
    this.#occupants = occupants;
    this.#checked = checked;
  }

  read(frame: AnyFrame): AnyEvent[] {
    const { tick } = frame;
    const before = this.#inside;
    const now = new Map(this.#isPlaced(frame) ? this.#occupants(frame).map((entity) => [entity.id, entity]) : []);
    const events: AnyEvent[] = [];
    for (const known of before.values())
      if (!sameLife(now.get(known.id), known)) events.push(this.#leave(frame, known));
    for (const entity of now.values()) {
      if (sameLife(before.get(entity.id), entity)) continue;
      events.push(this.#first ? { type: 'enter', tick, entity, initial: true } : { type: 'enter', tick, entity });
    }
    this.#inside = now;
    this.#first = false;
    return events;
  }

  /** Whether the zone is anywhere in this frame. It is not before its anchor is added, or after that is removed. */
  #isPlaced(frame: AnyFrame): boolean {
    if (this.#checked.anchor === undefined) return true;
    const anchor = frame.get(this.#checked.anchor);
    this.#anchor ??= anchor;
    // The anchor may have gone in the very tick that the subscription first sees.
    if (this.#first) this.#anchor ??= frame.changes().removed.find(({ id }) => id === this.#checked.anchor);
    this.over = this.#anchor !== undefined && !sameLife(anchor, this.#anchor);
    return anchor !== undefined && !this.over;
  }

  #leave(frame: AnyFrame, known: AnyEntity): AnyEvent {
    const { tick } = frame;
    const entity = frame.get(known.id);
    if (!entity || !sameLife(entity, known)) return { type: 'leave', tick, entity: known, reason: 'removed' };
    if (this.over) return { type: 'leave', tick, entity, reason: 'removed' };
    const { where } = this.#checked;
    const wanted = admits(this.#checked, entity) && (!where || where(entity));
    return { type: 'leave', tick, entity, reason: wanted ? 'separated' : 'filtered' };
  }
}

/** `watch`, given the space. The entry points add the types. */
export function watchIn(space: Space, zone: unknown, filter: unknown): OperatorFunction<AnyFrame, AnyEvent> {
  const checked = readFilter(space, filter);
  const occupants = occupantsOf(space, zone, checked);
  return (frames) =>
    defer(() => {
      const state = new Zone(occupants, checked);
      return frames.pipe(
        map((frame) => state.read(frame)),
        takeWhile(() => !state.over, true),
        concatMap((events) => events),
      );
    });
}
