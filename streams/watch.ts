import { type OperatorFunction, takeWhile } from 'rxjs';
import { readFlag, readObject } from '../lib/core/input/check.ts';
import { plainBody, readPlaced } from '../lib/core/placed.ts';
import type { Space } from '../lib/core/space.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { AnyEntity, Entity, Id } from '../lib/core/types/entities.ts';
import type { EndReason } from '../lib/core/types/frames.ts';
import { admitsEntity, type QueryFilter, readFilter } from '../lib/world/store/filter.ts';
import { sameLife } from '../lib/world/store/same.ts';
import { type AnyFrame, type OnUndo, perFrame } from './per-frame.ts';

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

/** What `watch` takes beside a filter. */
export interface WatchOptions {
  /** When the anchor is removed, waits for it to return, by a rollback or a new `add`, and does not complete. */
  readonly keepOpen?: boolean;
}

type AnyEvent = ZoneEvent<unknown, Dimension>;
type Occupants = (frame: AnyFrame) => AnyEntity[];

function occupantsOf(space: Space, zone: unknown, checked: QueryFilter): Occupants {
  if (readObject(zone, 'zone').shape === undefined) {
    const sector = space.readSector(zone);
    return (frame) => frame.inSector(sector, checked);
  }
  const body = plainBody(space, readPlaced(space, zone, 'zone'));
  return (frame) => frame.overlapping(body, checked);
}

/** Who one subscription has seen enter and not yet leave. */
class Zone {
  /** Whether the last frame showed that the anchor had been removed. */
  lostAnchor = false;
  readonly #occupants: Occupants;
  readonly #checked: QueryFilter;
  readonly #keepOpen: boolean;
  /** By id. */
  #inside = new Map<Id, AnyEntity>();
  #anchor: AnyEntity | undefined;

  constructor(occupants: Occupants, checked: QueryFilter, keepOpen: boolean) {
    this.#occupants = occupants;
    this.#checked = checked;
    this.#keepOpen = keepOpen;
  }

  read(frame: AnyFrame, isFirst: boolean, onUndo: OnUndo): AnyEvent[] {
    const { tick } = frame;
    const [before, anchor] = [this.#inside, this.#anchor];
    onUndo(() => {
      this.#inside = before;
      this.#anchor = anchor;
    });
    const occupants = this.#followAnchor(frame, isFirst) ? this.#occupants(frame) : [];
    const now = new Map(occupants.map((entity) => [entity.id, entity]));
    const events: AnyEvent[] = [];
    for (const known of before.values()) {
      if (this.lostAnchor || !sameLife(now.get(known.id), known)) events.push(this.#leave(frame, known));
    }
    for (const entity of occupants) {
      if (!this.lostAnchor && sameLife(before.get(entity.id), entity)) continue;
      events.push(isFirst ? { type: 'enter', tick, entity, initial: true } : { type: 'enter', tick, entity });
    }
    this.#inside = now;
    return events;
  }

  /** Returns whether the zone exists in this frame. It waits for an anchor that has yet to be added. */
  #followAnchor(frame: AnyFrame, isFirst: boolean): boolean {
    const id = this.#checked.anchor;
    if (id === undefined) return true;
    const anchor = frame.get(id);
    // The anchor may have gone in the very tick that the subscription first sees.
    const known = isFirst && !anchor ? frame.changes().removed.find((entity) => entity.id === id) : this.#anchor;
    this.lostAnchor = known !== undefined && !sameLife(anchor, known);
    this.#anchor = anchor;
    return anchor !== undefined && (this.#keepOpen || !this.lostAnchor);
  }

  #leave(frame: AnyFrame, known: AnyEntity): AnyEvent {
    const { tick } = frame;
    const entity = frame.get(known.id);
    if (!entity || !sameLife(entity, known)) return { type: 'leave', tick, entity: known, reason: 'removed' };
    if (this.lostAnchor) return { type: 'leave', tick, entity, reason: 'removed' };
    const { where } = this.#checked;
    const wanted = admitsEntity(this.#checked, entity, frame) && (!where || where(entity));
    return { type: 'leave', tick, entity, reason: wanted ? 'separated' : 'filtered' };
  }
}

/** `watch`, given the space. The entry points add the types. */
export function watchIn(space: Space, zone: unknown, filter: unknown): OperatorFunction<AnyFrame, AnyEvent> {
  const checked = readFilter(space, filter);
  const occupants = occupantsOf(space, zone, checked);
  const keepOpen = readFlag((filter as WatchOptions | undefined)?.keepOpen ?? false, 'keepOpen');
  const eventsThenEnd = perFrame<AnyFrame, AnyEvent | 'end'>(() => {
    const state = new Zone(occupants, checked, keepOpen);
    return (frame, arrival, onUndo) => {
      const events = state.read(frame, arrival === 'first', onUndo);
      return state.lostAnchor && !keepOpen ? [...events, 'end'] : events;
    };
  });
  return (frames) =>
    frames.pipe(
      eventsThenEnd,
      takeWhile((event) => event !== 'end'),
    );
}
