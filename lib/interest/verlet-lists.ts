// Verlet lists (L. Verlet, 1967). Only a target within `skin` of the edge of an observer's range can enter or leave soon,
// so only those are listed, and tested each tick. A list is valid until observer and target have together moved `skin`.
import { marginFor } from '../core/math/tolerance.ts';
import { byId, sorted } from '../core/order.ts';
import { cursor, distanceBetween } from '../core/placed.ts';
import type { Placed, PreparedShape, Space } from '../core/space.ts';
import { resized } from '../core/typed-arrays.ts';
import type { AnyEntity } from '../core/types/entities.ts';
import { INNER, OUTER, SPHERE_SIZE } from '../world/store/bounding-spheres.ts';
import { type EntityReplica, REMOVED, WRITTEN } from './replica.ts';

/** What is kept for one observer. */
export interface ObserverState {
  /** The slots of the targets that it sees, in the order of their ids, so that a tick sorts only the few that enter. */
  readonly seen: number[];
  /** Its Verlet list, as slots. The slot of a target that it sees is stored as `~slot`. */
  list: number[];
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

export class VerletLists {
  readonly #space: Space;
  readonly #targets: EntityReplica;
  readonly #enter: PreparedShape;
  readonly #leave: PreparedShape;
  readonly #approach: PreparedShape;
  /** No target this near can leave while a list is valid. */
  readonly #safeRadius: number;
  /** By target: the number of the last rebuild whose observer already saw it. */
  #lastSearch = new Float64Array(0);
  #searches = 0;
  readonly #body = cursor();

  constructor(targets: EntityReplica, radius: number, leaveRadius: number, skin: number) {
    const margin = marginFor(leaveRadius);
    this.#space = targets.store.space;
    this.#targets = targets;
    this.#enter = this.#space.ball(radius);
    this.#leave = this.#space.ball(leaveRadius);
    this.#approach = this.#space.ball(radius + skin + margin);
    this.#safeRadius = leaveRadius - skin - margin;
  }

  /** Builds the Verlet list of an observer. `ownSlot` is its slot among the targets, if it is one. */
  build(eye: Placed, ownSlot: number, { seen }: ObserverState): number[] {
    const { store, changeKinds, index } = this.#targets;
    if (this.#lastSearch.length < store.capacity) this.#lastSearch = resized(this.#lastSearch, store.capacity);
    const { numbers } = store.spheres;
    const axes = this.#space.dimension;
    const search = ++this.#searches;
    const list: number[] = [];
    for (const target of seen) {
      this.#lastSearch[target] = search;
      const sphere = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, sphere, eye.poses, eye.at);
      if (changeKinds[target] === REMOVED || distance >= this.#safeRadius + numbers[sphere + INNER]) list.push(~target);
    }
    eye.prepared = this.#approach;
    const count = this.#targets.gatherNear(eye);
    for (let at = 0; at < count; at++) {
      const target = index.tree.gathered[at];
      if (this.#lastSearch[target] === search || target === ownSlot) continue;
      const sphere = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, sphere, eye.poses, eye.at);
      if (distance <= this.#approach.boundingRadius + numbers[sphere + OUTER]) list.push(target);
    }
    return list;
  }

  /** Tests the targets in an observer's list, and brings what it sees up to date. */
  update(observer: AnyEntity, eye: Placed, { seen, list }: ObserverState): Report {
    const targets = this.#targets.entities as AnyEntity[];
    const entering: number[] = [];
    const left: AnyEntity[] = [];
    const { numbers } = this.#targets.store.spheres;
    const { changeKinds } = this.#targets;
    const axes = this.#space.dimension;
    const margin = marginFor(this.#leave.boundingRadius);
    const surelyKept = this.#leave.boundingRadius - margin;
    const surelyFar = this.#enter.boundingRadius + margin;
    for (let at = 0; at < list.length; at++) {
      const sign = list[at] >> 31;
      const target = list[at] ^ sign;
      const sphere = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, sphere, eye.poses, eye.at);
      // Bounding spheres confirm that nearly all stay as they are. One branch for seen and unseen is seldom mispredicted.
      const kept = +(distance < surelyKept + numbers[sphere + INNER]) & +(changeKinds[target] !== REMOVED);
      if ((kept & sign) | (+(distance > surelyFar + numbers[sphere + OUTER]) & ~sign)) continue;
      const wasSeen = sign !== 0;
      if (this.#reaches(eye, wasSeen ? this.#leave : this.#enter, target) === wasSeen) continue;
      list[at] = ~list[at];
      if (wasSeen) left.push(targets[seen.splice(seen.indexOf(target), 1)[0]]);
      else entering.push(target);
    }
    const changed = this.#changedAmong(seen);
    sorted(entering, (a, b) => byId(targets[a], targets[b]));
    for (const target of entering) seen.splice(placeAmong(seen, target, targets), 0, target);
    return { observer, entered: entering.map((target) => targets[target]), changed, left: sorted(left, byId) };
  }

  #changedAmong(seen: readonly number[]): AnyEntity[] {
    const { entities, changeKinds } = this.#targets;
    const changed = new Array<AnyEntity>(seen.length);
    let count = 0;
    for (let at = 0; at < seen.length; at++) {
      if (changeKinds[seen[at]] === WRITTEN) changed[count++] = entities[seen[at]] as AnyEntity;
    }
    return count === seen.length ? changed : changed.slice(0, count);
  }

  /** Whether a ball about the observer touches a target. */
  #reaches(eye: Placed, ball: PreparedShape, target: number): boolean {
    const { store } = this.#targets;
    if (!store.attributesOf(target)) return false;
    eye.prepared = ball;
    store.read(target, store.tick, this.#body);
    return this.#space.gap(eye, this.#body) <= 0;
  }
}
