import { describe } from '../../core/input/check.ts';
import { cursor } from '../../core/placed.ts';
import type { Attributes, Placed, Space } from '../../core/space.ts';
import { Trajectory } from '../../core/trajectory.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import type { Candidates } from '../broad-phase/candidates.ts';
import { familyOf, type QueryFilter } from '../store/filter.ts';
import { NO_SLOT, type Store } from '../store/store.ts';
import { traceInterpolation } from '../store/trajectories.ts';

/**
 * The world at one time, as queries read it. Between two ticks it holds the entities of the earlier one, each on its way
 * to its next pose unless it then teleports or goes. A part is placed from its parent.
 */
export class WorldAtTime {
  readonly space: Space;
  readonly store: Store;
  readonly #broadPhase: BroadPhase;
  readonly #tick: number;
  readonly #fraction: number;
  readonly #next = cursor();
  readonly #between: Float64Array | undefined;
  #trajectory: Trajectory | undefined;

  constructor(broadPhase: BroadPhase, time: number) {
    this.#broadPhase = broadPhase;
    this.store = broadPhase.store;
    this.space = this.store.space;
    this.#tick = Math.floor(time);
    this.#fraction = time - this.#tick;
    this.#between = this.#fraction > 0 ? new Float64Array(this.store.poseSize) : undefined;
  }

  /** The last whole tick at or before this time. */
  get tick(): number {
    return this.#tick;
  }

  /** The world at an earlier time. The store keeps the tick before a frame's, whatever the history. */
  at(time: number): WorldAtTime {
    return new WorldAtTime(this.#broadPhase, time);
  }

  candidates(): Candidates {
    return this.#broadPhase.candidatesSince(this.#tick);
  }

  /** Whether it is the last closed tick, the only one that the store's bounding spheres describe. */
  get isPresent(): boolean {
    return this.#tick === this.store.tick;
  }

  slotOf(id: Id): number {
    return this.store.slotAt(id, this.#tick);
  }

  /** Points `body` at a slot's body, until the next read, and returns its attributes; undefined if the slot is empty. */
  read(slot: number, body: Placed): Attributes | undefined {
    const attributes = this.store.read(slot, this.#tick, body);
    if (this.#between !== undefined && attributes !== undefined)
      this.#interpolate(slot, attributes, body, this.#between);
    return attributes;
  }

  /** The body in a slot that is not empty, good for the rest of a query. */
  body(slot: number): Placed {
    const body = cursor();
    this.read(slot, body);
    if (body.poses === this.#between) body.poses = this.#between.slice();
    return body;
  }

  anchor(id: Id): Placed {
    const slot = this.slotOf(id);
    if (slot === NO_SLOT) throw new RangeError(`anchor must be the id of an entity, and none has ${describe(id)}`);
    return this.body(slot);
  }

  /** A filter that leaves out its anchor's family: the members of this time, and those at the time of the targets. */
  withFamily(filter: QueryFilter, targets: WorldAtTime = this): QueryFilter {
    if (filter.anchor === undefined || !this.store.families) return filter;
    const rootOf = (id: Id): Id | undefined => {
      const slot = this.slotOf(id);
      return slot === NO_SLOT ? undefined : familyOf(this.store.attributesAt(slot, this.#tick) as Attributes);
    };
    const root = rootOf(filter.anchor);
    return { ...filter, inFamily: (each) => familyOf(each) === root || (targets !== this && rootOf(each.id) === root) };
  }

  /** The entity in a slot that is not empty. */
  entity(slot: number): AnyEntity {
    if (this.#between !== undefined) {
      const body = cursor();
      const attributes = this.read(slot, body) as Attributes;
      if (body.poses === this.#between) return this.space.entity(attributes, body.poses, 0);
    }
    return this.store.entityAt(slot, this.#tick);
  }

  /** Asks a filter during a traversal of the index, which a step would rearrange. */
  passes(entity: AnyEntity, where: QueryFilter['where']): boolean {
    const { tick } = this.store;
    const wanted = !where || where(entity);
    if (this.store.tick !== tick) throw new Error('step was called during a query, from where; use enqueue there');
    return wanted;
  }

  #interpolate(slot: number, { attachment }: Attributes, body: Placed, out: Float64Array): void {
    const { store } = this;
    if (attachment) {
      this.#trajectory ??= new Trajectory(this.space);
      traceInterpolation(store, slot, this.#tick + 1, this.#trajectory);
      if (this.#trajectory.isStill()) return;
      body.poses = out;
      body.at = 0;
      this.#trajectory.place(body, this.#fraction);
      return;
    }
    const next = this.#next;
    if (!store.read(slot, this.#tick + 1, next) || store.teleportedAt(slot, this.#tick + 1)) return;
    if (sameNumbers(body.poses, body.at, next.poses, next.at, out.length)) return;
    this.space.interpolate(body, next, this.#fraction, out);
    body.poses = out;
    body.at = 0;
  }
}
