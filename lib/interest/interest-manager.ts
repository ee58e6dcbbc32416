// Interest management: who is in range of each of many observers, kept up from each frame's changes. This file decides
// which observers must be updated in a tick, and which of those need their Verlet list rebuilt.

import { MAX_MAGNITUDE } from '../core/input/limits.ts';
import { compareIds } from '../core/order.ts';
import { cursor } from '../core/placed.ts';
import type { Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import type { Journal } from '../world/store/journal.ts';
import { motionBoundAfter, retestThreshold } from '../world/store/motion-bound.ts';
import { EntityReplica, WRITTEN } from './replica.ts';
import { type Report, reportOf } from './report.ts';
import { type ObserverState, VerletLists } from './verlet-lists.ts';

/** The skin of the Verlet lists, as a fraction of the leaving radius. */
const SKIN = 0.12;

/** A target that moves more than this fraction of the skin in a tick invalidates the lists near it, and ages no other. */
const FAST_MOVER = 0.25;

interface TrackedObserver extends ObserverState {
  /** How far the observer has moved in all. */
  motionBound: number;
  /** Its list is valid until its motion bound and that of the targets add up to this. */
  retestThreshold: number;
}

export class InterestManager {
  readonly observers: EntityReplica;
  readonly targets: EntityReplica;
  readonly #skin: number;
  readonly #lists: VerletLists;
  /** By observer. */
  readonly #tracked: (TrackedObserver | undefined)[] = [];
  /** The sum, over all ticks, of the farthest that any target moved. Fast movers are left out. */
  #targetMotionBound = 0;
  readonly #body = cursor();

  constructor(space: Space, radius: number, leaveRadius: number) {
    this.#skin = Math.min(SKIN * leaveRadius, MAX_MAGNITUDE - leaveRadius);
    this.observers = new EntityReplica(space, space.ball(leaveRadius + this.#skin));
    this.targets = new EntityReplica(space);
    this.#lists = new VerletLists(this.targets, radius, leaveRadius, this.#skin);
  }

  /** Takes one tick's changes, and reports by observer. */
  update(observerChanges: Changes<unknown, Dimension>, targetChanges: Changes<unknown, Dimension>): Report[] {
    const { observers, targets } = this;
    this.#noteObservers(observers.apply(observerChanges));
    this.#noteTargets(targets.apply(targetChanges));
    const reports = observers.removed.map((slot) => this.#lastReport(slot));
    for (const slot of this.#observersNear(targets.written.concat(targets.removed), observers.written)) {
      const report = this.#updateObserver(slot);
      const { entered, changed, left } = report;
      if (observers.changeKinds[slot] === WRITTEN || entered.length + changed.length + left.length > 0)
        reports.push(report);
    }
    observers.forgetChanges();
    targets.forgetChanges();
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id) || a.addedAt - b.addedAt);
  }

  #noteObservers({ count, slots, motions }: Journal): void {
    for (let entry = 0; entry < count; entry++) {
      const state = this.#tracked[slots[entry]];
      if (state) state.motionBound = motionBoundAfter(state.motionBound, motions[entry]);
      else this.#tracked[slots[entry]] = { seen: [], list: [], motionBound: 0, retestThreshold: -Infinity };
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
    for (const slot of this.#observersNear(fastMovers, []))
      (this.#tracked[slot] as TrackedObserver).retestThreshold = -Infinity;
  }

  /** The observers near where some targets are or were, and `others`. With many targets it is cheaper to take all. */
  #observersNear(targetSlots: readonly number[], others: readonly number[]): Iterable<number> {
    const { observers, targets } = this;
    if (targetSlots.length >= observers.store.size) {
      return [...observers.entities.keys()].filter((slot) => observers.store.attributesOf(slot));
    }
    const slots = new Set(others);
    for (const target of targetSlots) {
      for (const tick of [targets.store.tick - 1, targets.store.tick]) {
        const count = targets.store.read(target, tick, this.#body) ? observers.gatherNear(this.#body) : 0;
        for (let at = 0; at < count; at++) slots.add(observers.gathered[at]);
      }
    }
    return slots;
  }

  #lastReport(slot: number): Report {
    const left = (this.#tracked[slot] as TrackedObserver).seen.map(
      (target) => this.targets.entities[target] as AnyEntity,
    );
    this.#tracked[slot] = undefined;
    return { observer: this.observers.entities[slot] as AnyEntity, entered: [], changed: [], left };
  }

  #updateObserver(slot: number): Report {
    const { store, entities } = this.observers;
    const observer = entities[slot] as AnyEntity;
    const state = this.#tracked[slot] as TrackedObserver;
    store.read(slot, store.tick, this.#body);
    if (state.motionBound + this.#targetMotionBound >= state.retestThreshold) {
      state.list = this.#lists.build(this.#body, this.targets.store.find(observer.id), state);
      state.retestThreshold = retestThreshold(state.motionBound + this.#targetMotionBound, this.#skin);
    }
    return reportOf(observer, state.seen, this.#lists.update(this.#body, state), this.targets);
  }
}
