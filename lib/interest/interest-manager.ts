// Interest management: who is in range of each of many observers, kept up from each frame's changes. This file decides
// which observers must be updated in a tick, and which of those need their Verlet list rebuilt.

import type { Aabb } from '../core/aabb.ts';
import { MAX_MAGNITUDE } from '../core/input/limits.ts';
import { compareIds } from '../core/order.ts';
import { cursor, emptyAabb } from '../core/placed.ts';
import type { Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import type { QueryFilter } from '../world/store/filter.ts';
import type { Journal } from '../world/store/journal.ts';
import { motionBoundAfter, retestThreshold } from '../world/store/motion-bound.ts';
import { LineOfSight } from './line-of-sight.ts';
import { EntityReplica, renumbered, WRITTEN } from './replica.ts';
import { type Report, reportOf, type Turnover } from './report.ts';
import { type ObserverState, VerletLists } from './verlet-lists.ts';

/** The skin of the Verlet lists, as a fraction of the leaving radius. */
const SKIN = 0.12;

/** A target that moves more than this fraction of the skin in a tick invalidates the lists near it, and ages no other. */
const FAST_MOVER = 0.25;

export interface InterestSettings extends Pick<QueryFilter, 'mask' | 'blockedBy' | 'cover'> {
  readonly observers: number;
  readonly radius: number;
  readonly leaveRadius: number;
}

/** What an entity is to the manager. One entity may be all three. */
export type Role = 'observer' | 'target' | 'blocker';

type AnyChanges = Changes<unknown, Dimension>;
type ChangesOf = (role: Role, replica: EntityReplica) => AnyChanges;

/** Who entered and left the view of the observer with this id. */
interface Sightings extends Pick<Report, 'entered' | 'left'> {
  readonly id: Id;
}

interface TrackedObserver extends ObserverState {
  /** How far the observer has moved in all. */
  motionBound: number;
  /** Its list is valid until its motion bound and that of the targets add up to this. */
  retestThreshold: number;
}

function tracking(seen: number[]): TrackedObserver {
  return { seen, list: [], motionBound: 0, retestThreshold: -Infinity };
}

export class InterestManager {
  readonly #observers: EntityReplica;
  readonly #targets: EntityReplica;
  readonly #skin: number;
  readonly #lists: VerletLists;
  /** Takes the place of the lists if anything blocks sight. */
  readonly #sight: LineOfSight | undefined;
  /** By observer. */
  #tracked: (TrackedObserver | undefined)[] = [];
  /** The sum, over all ticks, of the farthest that any target moved. Fast movers are left out. */
  #targetMotionBound = 0;
  readonly #body = cursor();
  readonly #box: Aabb;

  constructor(space: Space, { observers, mask, blockedBy, cover, radius, leaveRadius }: InterestSettings) {
    this.#skin = Math.min(SKIN * leaveRadius, MAX_MAGNITUDE - leaveRadius);
    this.#observers = new EntityReplica(space, observers, space.ball(leaveRadius + this.#skin));
    this.#targets = new EntityReplica(space, mask);
    this.#lists = new VerletLists(this.#targets, radius, leaveRadius, this.#skin);
    this.#sight = blockedBy
      ? new LineOfSight(this.#targets, new EntityReplica(space, blockedBy), radius, leaveRadius, cover)
      : undefined;
    this.#box = emptyAabb(space);
  }

  /** Takes one tick's changes to each replica, and reports by observer. `onUndo` is given a way to take them back. */
  update(changesOf: ChangesOf, onUndo: (undo: () => void) => void): Report[] {
    const observers = this.#observers;
    const targets = this.#targets;
    const blockers = this.#sight?.blockers;
    const reports = this.#apply(changesOf);
    for (const slot of this.#observersToUpdate(blockers)) {
      const { seen } = this.#tracked[slot] as TrackedObserver;
      const report = reportOf(observers.entities[slot] as AnyEntity, seen, this.#turnoverOf(slot), targets);
      const { entered, changed, left } = report;
      if (observers.changeKinds[slot] === WRITTEN || entered.length + changed.length + left.length > 0)
        reports.push(report);
    }
    for (const replica of [observers, targets, blockers]) replica?.forgetChanges();
    this.#compact();
    const inverses = { observer: observers.inverse, target: targets.inverse, blocker: blockers?.inverse };
    const turnovers: Sightings[] = [];
    for (const { observer, entered, left } of reports) {
      if (entered.length + left.length > 0) turnovers.push({ id: observer.id, entered, left });
    }
    onUndo(this.#undo.bind(this, inverses, turnovers));
    // The sort is stable, so the last report of an observer stays before the first of a new one with its id.
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id));
  }

  /** Brings the replicas up to date, and returns the last reports of the observers that are gone. */
  #apply(changesOf: ChangesOf): Report[] {
    const blockers = this.#sight?.blockers;
    this.#noteObservers(this.#observers.apply(changesOf('observer', this.#observers)));
    const journal = this.#targets.apply(changesOf('target', this.#targets));
    if (blockers) blockers.apply(changesOf('blocker', blockers));
    else this.#noteTargets(journal);
    return this.#observers.removed.map((slot) => this.#lastReport(slot));
  }

  #compact(): void {
    this.#sight?.blockers.compact();
    const observerNumbers = this.#observers.compact();
    if (observerNumbers) this.#tracked = renumbered(this.#tracked, observerNumbers);
    const numbers = this.#targets.compact();
    if (numbers)
      this.#tracked = this.#tracked.map((state) => state && tracking(state.seen.map((slot) => numbers[slot])));
  }

  /** Who was seen cannot be worked out from the positions, since it depends on who was seen before. */
  #undo(inverses: Partial<Record<Role, AnyChanges>>, turnovers: readonly Sightings[]): void {
    const slotsOf = (targets: readonly AnyEntity[]) => targets.map(({ id }) => this.#targets.store.find(id));
    for (const { id, entered } of turnovers) this.#amend(id, { entering: [], leaving: slotsOf(entered) });
    this.#apply((role) => inverses[role] as AnyChanges);
    for (const { id, left } of turnovers) this.#amend(id, { entering: slotsOf(left), leaving: [] });
    for (const replica of [this.#observers, this.#targets, this.#sight?.blockers]) replica?.forgetChanges();
  }

  /** Changes what an observer sees, without a report. */
  #amend(id: Id, turnover: Turnover): void {
    if (turnover.entering.length + turnover.leaving.length === 0) return;
    const slot = this.#observers.store.find(id);
    const state = this.#tracked[slot] as TrackedObserver;
    reportOf(this.#observers.entities[slot] as AnyEntity, state.seen, turnover, this.#targets);
    state.retestThreshold = -Infinity;
  }

  #noteObservers({ count, slots, motions }: Journal): void {
    for (let entry = 0; entry < count; entry++) {
      const state = this.#tracked[slots[entry]];
      if (state) state.motionBound = motionBoundAfter(state.motionBound, motions[entry]);
      else this.#tracked[slots[entry]] = tracking([]);
    }
  }

  #noteTargets({ count, slots, motions }: Journal): void {
    const fastMovers: number[] = [];
    let farthest = 0;
    for (let entry = 0; entry < count; entry++) {
      if (motions[entry] > FAST_MOVER * this.#skin) fastMovers.push(slots[entry]);
      else if (motions[entry] > farthest) farthest = motions[entry];
    }
    this.#targetMotionBound = motionBoundAfter(this.#targetMotionBound, farthest);
    const near =
      fastMovers.length >= this.#observers.store.size
        ? this.#observers.slots()
        : this.#addObserversNear(this.#targets, fastMovers, 0, new Set());
    for (const slot of near) (this.#tracked[slot] as TrackedObserver).retestThreshold = -Infinity;
  }

  /** Those that changed, or are near something that did. After many changes it is cheaper to take all. */
  #observersToUpdate(blockers: EntityReplica | undefined): Iterable<number> {
    const observers = this.#observers;
    const targets = this.#targets;
    if (targets.changeCount + (blockers?.changeCount ?? 0) >= observers.store.size) return observers.slots();
    const slots = new Set(observers.written);
    this.#addObserversNear(targets, targets.written.concat(targets.removed), 0, slots);
    // A target's centre may be out of range, and so may the wall that hides it.
    if (blockers) this.#addObserversNear(blockers, blockers.written.concat(blockers.removed), targets.maxRadius, slots);
    return slots;
  }

  /** Adds the observers whose ranges, widened by `padding`, are near where some entities of a replica are or were. */
  #addObserversNear(
    { store }: EntityReplica,
    slots: readonly number[],
    padding: number,
    found: Set<number>,
  ): Set<number> {
    const observers = this.#observers;
    const box = this.#box;
    for (const slot of slots) {
      for (const tick of [store.tick - 1, store.tick]) {
        if (!store.read(slot, tick, this.#body)) continue;
        store.space.bounds(this.#body, box);
        for (let at = 0; at < box.length; at++) box[at] += at < store.space.dimension ? -padding : padding;
        const count = observers.gather(box);
        for (let at = 0; at < count; at++) found.add(observers.gathered[at]);
      }
    }
    return found;
  }

  #lastReport(slot: number): Report {
    const { seen } = this.#tracked[slot] as TrackedObserver;
    const left = seen.map((target) => this.#targets.entities[target] as AnyEntity);
    this.#tracked[slot] = undefined;
    return { observer: this.#observers.entities[slot] as AnyEntity, entered: [], changed: [], left };
  }

  #turnoverOf(slot: number): Turnover {
    const { store, entities } = this.#observers;
    const observer = entities[slot] as AnyEntity;
    const state = this.#tracked[slot] as TrackedObserver;
    store.read(slot, store.tick, this.#body);
    if (this.#sight) return this.#sight.update(observer, this.#body, state.seen);
    if (state.motionBound + this.#targetMotionBound >= state.retestThreshold) {
      state.list = this.#lists.build(this.#body, this.#targets.store.find(observer.id), state);
      state.retestThreshold = retestThreshold(state.motionBound + this.#targetMotionBound, this.#skin);
    }
    return this.#lists.update(this.#body, state);
  }
}
