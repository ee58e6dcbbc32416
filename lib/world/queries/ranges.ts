// Who is in range of each of many observers, kept up from a frame's changes. Each observer keeps those that it sees in
// the order of their ids, so that a tick sorts only the few that enter.
import { marginFor } from '../../math/tolerance.ts';
import { resized } from '../../tree/columns.ts';
import type { Dimension } from '../dimensions.ts';
import type { Changes } from '../frame-types.ts';
import { byId, compareIds, sorted } from '../order.ts';
import { cursor, distanceBetween, emptyBox } from '../placed.ts';
import { slotRect } from '../prefilter/bounds-index.ts';
import type { Box, Form, Placed, Space } from '../space.ts';
import { BALL_SIZE, INNER, OUTER } from '../store/balls.ts';
import type { AnyEntity } from '../store/store.ts';
import { Mirror } from './mirror.ts';

export interface Report {
  readonly observer: AnyEntity;
  readonly entered: AnyEntity[];
  readonly changed: AnyEntity[];
  readonly left: AnyEntity[];
}

/** What the tick did to a target. */
const WRITTEN = 1;
const REMOVED = 2;

export class Ranges {
  readonly observers: Mirror;
  readonly targets: Mirror;
  readonly #space: Space;
  readonly #enter: Form;
  readonly #leave: Form;
  /** By observer: the slots of the targets that it sees. */
  readonly #seen: number[][] = [];
  /** By target: what the tick did to it, and the number of the last look that found it seen already. */
  #news = new Uint8Array(0);
  #lastLook = new Float64Array(0);
  #looks = 0;
  readonly #eye = cursor();
  readonly #body = cursor();
  readonly #box: Box;

  constructor(space: Space, radius: number, leaveRadius: number) {
    this.#space = space;
    this.#enter = space.ball(radius);
    this.#leave = space.ball(leaveRadius);
    this.observers = new Mirror(space, this.#leave);
    this.targets = new Mirror(space);
    this.#box = emptyBox(space);
  }

  /** Takes one tick's changes, and reports by observer. */
  update(observerChanges: Changes<unknown, Dimension>, targetChanges: Changes<unknown, Dimension>): Report[] {
    const { observers, targets } = this;
    observers.apply(observerChanges);
    targets.apply(targetChanges);
    this.#markNews(WRITTEN, REMOVED);
    const reports = observers.removed.map((slot) => this.#farewell(slot));
    const stirred = new Set(observers.written);
    for (const slot of this.#concerned()) {
      const report = this.#look(slot);
      if (stirred.has(slot) || report.entered.length + report.changed.length + report.left.length > 0)
        reports.push(report);
    }
    this.#markNews(0, 0);
    observers.forgetRemoved();
    targets.forgetRemoved();
    return reports.sort(({ observer: a }, { observer: b }) => compareIds(a.id, b.id) || a.addedAt - b.addedAt);
  }

  #markNews(written: number, removed: number): void {
    const { targets } = this;
    if (this.#news.length < targets.store.capacity) {
      this.#news = resized(this.#news, targets.store.capacity);
      this.#lastLook = resized(this.#lastLook, targets.store.capacity);
    }
    for (const slot of targets.written) this.#news[slot] = written;
    for (const slot of targets.removed) this.#news[slot] = removed;
  }

  /** The observers that changed, and those near where a changed target is or was. With many changes, simply all. */
  #concerned(): Iterable<number> {
    const { observers, targets } = this;
    if (targets.written.length + targets.removed.length >= observers.store.size) {
      return [...observers.entities.keys()].filter((slot) => observers.store.traitsOf(slot));
    }
    const slots = new Set(observers.written);
    for (const target of [...targets.written, ...targets.removed]) {
      for (const tick of [targets.store.tick - 1, targets.store.tick]) {
        if (!targets.store.read(target, tick, this.#body)) continue;
        const count = this.#gatherNear(this.#body, observers);
        for (let at = 0; at < count; at++) slots.add(observers.index.tree.gathered[at]);
      }
    }
    return slots;
  }

  /** Leaves the slots near a body in the tree's `gathered`, and returns their number. */
  #gatherNear(body: Placed, { store, index }: Mirror): number {
    this.#space.bounds(body, this.#box);
    return index.sync().tree.gather(slotRect(store, 0, this.#box));
  }

  #farewell(slot: number): Report {
    const left = this.#seen[slot].map((target) => this.targets.entities[target] as AnyEntity);
    this.#seen[slot] = [];
    return { observer: this.observers.entities[slot] as AnyEntity, entered: [], changed: [], left };
  }

  #look(slot: number): Report {
    const { store, entities } = this.observers;
    const observer = entities[slot] as AnyEntity;
    this.#seen[slot] ??= [];
    const seen = this.#seen[slot];
    store.read(slot, store.tick, this.#eye);
    const entering = this.#entering(observer, seen);
    const left = this.#dropLeavers(seen);
    const changed = this.#changedAmong(seen);
    const targets = this.targets.entities as AnyEntity[];
    for (const target of entering) seen.splice(placeAmong(seen, target, targets), 0, target);
    return { observer, entered: entering.map((target) => targets[target]), changed, left };
  }

  /** The targets within the entering radius that are not seen yet, by id. */
  #entering(observer: AnyEntity, seen: readonly number[]): number[] {
    const look = ++this.#looks;
    const lastLook = this.#lastLook;
    for (let at = 0; at < seen.length; at++) lastLook[seen[at]] = look;
    this.#eye.form = this.#enter;
    const count = this.#gatherNear(this.#eye, this.targets);
    const near = this.targets.index.tree.gathered;
    let unseen = 0;
    for (let at = 0; at < count; at++) {
      near[unseen] = near[at];
      unseen += +(lastLook[near[at]] !== look);
    }
    const { numbers } = this.targets.store.balls;
    const targets = this.targets.entities as AnyEntity[];
    const { poses, at: eyeAt } = this.#eye;
    const axes = this.#space.dimension;
    const radius = this.#enter.reach + marginFor(this.#enter.reach);
    const entering: number[] = [];
    for (let at = 0; at < unseen; at++) {
      const ball = near[at] * BALL_SIZE;
      if (distanceBetween(axes, numbers, ball, poses, eyeAt) > radius + numbers[ball + OUTER]) continue;
      if (this.#reaches(near[at]) && targets[near[at]].id !== observer.id) entering.push(near[at]);
    }
    return sorted(entering, (a, b) => byId(targets[a], targets[b]));
  }

  #dropLeavers(seen: number[]): AnyEntity[] {
    this.#eye.form = this.#leave;
    const { numbers } = this.targets.store.balls;
    const { poses, at: eyeAt } = this.#eye;
    const axes = this.#space.dimension;
    const radius = this.#leave.reach - marginFor(this.#leave.reach);
    const news = this.#news;
    const left: AnyEntity[] = [];
    for (let at = 0; at < seen.length; at++) {
      const target = seen[at];
      const ball = target * BALL_SIZE;
      const wellInside = distanceBetween(axes, numbers, ball, poses, eyeAt) < radius + numbers[ball + INNER];
      if (news[target] !== REMOVED && (wellInside || this.#reaches(target))) seen[at - left.length] = target;
      else left.push(this.targets.entities[target] as AnyEntity);
    }
    if (left.length > 0) seen.length -= left.length;
    return left;
  }

  #changedAmong(seen: readonly number[]): AnyEntity[] {
    const news = this.#news;
    const { entities } = this.targets;
    let count = 0;
    for (let at = 0; at < seen.length; at++) count += +(news[seen[at]] === WRITTEN);
    const changed = new Array<AnyEntity>(count);
    for (let at = 0, filled = 0; filled < count; at++) {
      if (news[seen[at]] === WRITTEN) changed[filled++] = entities[seen[at]] as AnyEntity;
    }
    return changed;
  }

  /** Whether the ball at the eye touches a target. */
  #reaches(target: number): boolean {
    const { store } = this.targets;
    store.read(target, store.tick, this.#body);
    return this.#space.gap(this.#eye, this.#body) <= 0;
  }
}

/** Where a slot belongs among slots that are in the order of their entities' ids. */
function placeAmong(slots: readonly number[], slot: number, entities: readonly AnyEntity[]): number {
  let [low, high] = [0, slots.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byId(entities[slots[middle]], entities[slot]) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
