// Who is in range of each of many observers, kept up from a frame's changes. This decides which observers need a look
// in a tick, and which of those a new rim.

import { compareIds } from '../core/order.ts';
import { cursor } from '../core/placed.ts';
import type { Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import type { Journal } from '../world/store/journal.ts';
import { motionBoundAfter, retestThreshold } from '../world/store/motion-bound.ts';
import { Mirror, WRITTEN } from './replica.ts';
import { Lookout, type Report, type Sighting } from './verlet-lists.ts';

/** The skin, as a fraction of the leaving radius. */
const SKIN = 0.12;

/** A target that moves more than this fraction of the skin in a tick leaps: it ends the rims near it, not all rims. */
const LEAP = 0.25;

interface Watch extends Sighting {
  /** The observer's travel, and the sum of that and the targets' drift at which its rim runs out. */
  travel: number;
  due: number;
}

export class Ranges {
  readonly observers: Mirror;
  readonly targets: Mirror;
  readonly #skin: number;
  readonly #lookout: Lookout;
  /** By observer. */
  readonly #watches: (Watch | undefined)[] = [];
  /** The travel of a target that always moved as far as any did, leaps aside. */
  #drift = 0;
  readonly #body = cursor();

  constructor(space: Space, radius: number, leaveRadius: number) {
    this.#skin = SKIN * leaveRadius;
    this.observers = new Mirror(space, space.ball(leaveRadius + this.#skin));
    this.targets = new Mirror(space);
    this.#lookout = new Lookout(this.targets, radius, leaveRadius, this.#skin);
  }

  /** Takes one tick's changes, and reports by observer. */
  update(observerChanges: Changes<unknown, Dimension>, targetChanges: Changes<unknown, Dimension>): Report[] {
    const { observers, targets } = this;
    this.#noteObservers(observers.apply(observerChanges));
    this.#noteTargets(targets.apply(targetChanges));
    const reports = observers.removed.map((slot) => this.#farewell(slot));
    for (const slot of this.#observersNear(targets.written.concat(targets.removed), observers.written)) {
      const report = this.#look(slot);
      const { entered, changed, left } = report;
      if (observers.news[slot] === WRITTEN || entered.length + changed.length + left.length > 0) reports.push(report);
    }
    observers.forgetChanges();
    targets.forgetChanges();
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id) || a.addedAt - b.addedAt);
  }

  #noteObservers({ count, slots, motions }: Journal): void {
    for (let entry = 0; entry < count; entry++) {
      const watch = this.#watches[slots[entry]];
      if (watch) watch.travel = motionBoundAfter(watch.travel, motions[entry]);
      else this.#watches[slots[entry]] = { seen: [], rim: [], travel: 0, due: -Infinity };
    }
  }

  #noteTargets({ count, slots, motions }: Journal): void {
    const fastMovers: number[] = [];
    let farthest = 0;
    for (let entry = 0; entry < count; entry++) {
      if (motions[entry] > LEAP * this.#skin) fastMovers.push(slots[entry]);
      else if (motions[entry] > farthest) farthest = motions[entry];
    }
    this.#drift = motionBoundAfter(this.#drift, farthest);
    for (const slot of this.#observersNear(fastMovers, [])) (this.#watches[slot] as Watch).due = -Infinity;
  }

  /** The observers near where some targets are or were, and some others. Given many targets, simply all. */
  #observersNear(targetSlots: readonly number[], others: readonly number[]): Iterable<number> {
    const { observers, targets } = this;
    if (targetSlots.length >= observers.store.size) {
      return [...observers.entities.keys()].filter((slot) => observers.store.attributesOf(slot));
    }
    const slots = new Set(others);
    for (const target of targetSlots) {
      for (const tick of [targets.store.tick - 1, targets.store.tick]) {
        const count = targets.store.read(target, tick, this.#body) ? observers.gatherNear(this.#body) : 0;
        for (let at = 0; at < count; at++) slots.add(observers.index.tree.gathered[at]);
      }
    }
    return slots;
  }

  #farewell(slot: number): Report {
    const left = (this.#watches[slot] as Watch).seen.map((target) => this.targets.entities[target] as AnyEntity);
    this.#watches[slot] = undefined;
    return { observer: this.observers.entities[slot] as AnyEntity, entered: [], changed: [], left };
  }

  #look(slot: number): Report {
    const { store, entities } = this.observers;
    const observer = entities[slot] as AnyEntity;
    const watch = this.#watches[slot] as Watch;
    store.read(slot, store.tick, this.#body);
    if (watch.travel + this.#drift >= watch.due) {
      watch.rim = this.#lookout.findRim(this.#body, this.targets.store.find(observer.id), watch);
      watch.due = retestThreshold(watch.travel + this.#drift, this.#skin);
    }
    return this.#lookout.look(observer, this.#body, watch);
  }
}
