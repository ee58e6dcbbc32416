// What each observer sees among the targets. Only those near the edge of its range, its rim, can enter or leave soon, so
// only they are tested each tick. A rim holds until the observer and any target have moved one skin between them.
import { marginFor } from '../core/math/tolerance.ts';
import { byId, sorted } from '../core/order.ts';
import { cursor, distanceBetween } from '../core/placed.ts';
import type { Placed, PreparedShape, Space } from '../core/space.ts';
import { resized } from '../core/typed-arrays.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import { INNER, OUTER, SPHERE_SIZE } from '../world/store/bounding-spheres.ts';
import { type Mirror, REMOVED, WRITTEN } from './replica.ts';

/** One observer's knowledge. */
export interface Sighting {
  /** The slots of the targets that it sees, in the order of their ids, so that a tick sorts only the few that enter. */
  readonly seen: number[];
  /** The slots on its rim; for one that it sees, the complement. */
  rim: number[];
}

export interface Report {
  readonly observer: AnyEntity;
  readonly entered: AnyEntity[];
  readonly changed: AnyEntity[];
  readonly left: AnyEntity[];
}

/** Where a slot belongs among slots that are in the order of their entities' ids. */
function placeAmong(slots: readonly number[], slot: number, entities: readonly AnyEntity[]): number {
  let low = 0;
  for (let high = slots.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (byId(entities[slots[middle]], entities[slot]) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Lookout {
  readonly #space: Space;
  readonly #targets: Mirror;
  readonly #enter: PreparedShape;
  readonly #leave: PreparedShape;
  readonly #approach: PreparedShape;
  /** No target this near can leave before the rim runs out. */
  readonly #safeRadius: number;
  /** By target: the number of the last search for a rim that found it seen already. */
  #lastSearch = new Float64Array(0);
  #searches = 0;
  readonly #body = cursor();

  constructor(targets: Mirror, radius: number, leaveRadius: number, skin: number) {
    const margin = marginFor(leaveRadius);
    this.#space = targets.store.space;
    this.#targets = targets;
    this.#enter = this.#space.ball(radius);
    this.#leave = this.#space.ball(leaveRadius);
    this.#approach = this.#space.ball(radius + skin + margin);
    this.#safeRadius = leaveRadius - skin - margin;
  }

  /** Finds the rim of an observer. `ownSlot` is its slot among the targets, if it is one. */
  findRim(eye: Placed, ownSlot: number, { seen }: Sighting): number[] {
    const { store, news, index } = this.#targets;
    if (this.#lastSearch.length < store.capacity) this.#lastSearch = resized(this.#lastSearch, store.capacity);
    const { numbers } = store.spheres;
    const axes = this.#space.dimension;
    const search = ++this.#searches;
    const rim: number[] = [];
    for (const target of seen) {
      this.#lastSearch[target] = search;
      const ball = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, ball, eye.poses, eye.at);
      if (news[target] === REMOVED || distance >= this.#safeRadius + numbers[ball + INNER]) rim.push(~target);
    }
    eye.prepared = this.#approach;
    const count = this.#targets.gatherNear(eye);
    for (let at = 0; at < count; at++) {
      const target = index.tree.gathered[at];
      if (this.#lastSearch[target] === search || target === ownSlot) continue;
      const ball = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, ball, eye.poses, eye.at);
      if (distance <= this.#approach.boundingRadius + numbers[ball + OUTER]) rim.push(target);
    }
    return rim;
  }

  /** Tests an observer's rim, and brings what it sees up to date. */
  look(observer: AnyEntity, eye: Placed, { seen, rim }: Sighting): Report {
    const targets = this.#targets.entities as AnyEntity[];
    const entering: number[] = [];
    const left: AnyEntity[] = [];
    const { numbers } = this.#targets.store.spheres;
    const { news } = this.#targets;
    const axes = this.#space.dimension;
    const margin = marginFor(this.#leave.boundingRadius);
    const surelyKept = this.#leave.boundingRadius - margin;
    const surelyFar = this.#enter.boundingRadius + margin;
    for (let at = 0; at < rim.length; at++) {
      const sign = rim[at] >> 31;
      const target = rim[at] ^ sign;
      const ball = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, ball, eye.poses, eye.at);
      // The balls confirm nearly all, seen or not, and one branch for both kinds is seldom mispredicted.
      const kept = +(distance < surelyKept + numbers[ball + INNER]) & +(news[target] !== REMOVED);
      if ((kept & sign) | (+(distance > surelyFar + numbers[ball + OUTER]) & ~sign)) continue;
      const wasSeen = sign !== 0;
      if (this.#reaches(eye, wasSeen ? this.#leave : this.#enter, target) === wasSeen) continue;
      rim[at] = ~rim[at];
      if (wasSeen) left.push(targets[seen.splice(seen.indexOf(target), 1)[0]]);
      else entering.push(target);
    }
    const changed = this.#changedAmong(seen);
    sorted(entering, (a, b) => byId(targets[a], targets[b]));
    for (const target of entering) seen.splice(placeAmong(seen, target, targets), 0, target);
    return { observer, entered: entering.map((target) => targets[target]), changed, left: sorted(left, byId) };
  }

  #changedAmong(seen: readonly number[]): AnyEntity[] {
    const { entities, news } = this.#targets;
    const changed = new Array<AnyEntity>(seen.length);
    let count = 0;
    for (let at = 0; at < seen.length; at++) {
      if (news[seen[at]] === WRITTEN) changed[count++] = entities[seen[at]] as AnyEntity;
    }
    return count === seen.length ? changed : changed.slice(0, count);
  }

  /** Whether a ball about the eye touches a target. */
  #reaches(eye: Placed, ball: PreparedShape, target: number): boolean {
    const { store } = this.#targets;
    if (!store.attributesOf(target)) return false;
    eye.prepared = ball;
    store.read(target, store.tick, this.#body);
    return this.#space.gap(eye, this.#body) <= 0;
  }
}
