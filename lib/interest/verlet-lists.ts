// Verlet lists (L. Verlet, 1967). Only a target within `skin` of the edge of an observer's range can enter or leave soon,
// so only those are listed, and tested each tick. A list is valid until observer and target have together moved `skin`.

import { MAX_MAGNITUDE } from '../core/input/limits.ts';
import { marginFor } from '../core/math/tolerance.ts';
import { aabbOf, distanceBetween } from '../core/placed.ts';
import type { Placed, PreparedShape, Space } from '../core/space.ts';
import { resized } from '../core/typed-arrays.ts';
import { INNER, OUTER, SPHERE_SIZE } from '../world/store/bounding-spheres.ts';
import { type EntityReplica, REMOVED } from './replica.ts';
import type { Turnover } from './report.ts';

/** What is kept for one observer. */
export interface ObserverState {
  /** The slots of the targets that it sees, in the order of their ids. */
  readonly seen: number[];
  /** Its Verlet list, as slots. The slot of a target that it sees is stored as `~slot`. */
  list: number[];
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

  constructor(targets: EntityReplica, radius: number, leaveRadius: number, skin: number) {
    const margin = marginFor(leaveRadius);
    this.#space = targets.store.space;
    this.#targets = targets;
    this.#enter = this.#space.ball(radius);
    this.#leave = this.#space.ball(leaveRadius);
    this.#approach = this.#space.ball(Math.min(radius + skin + margin, MAX_MAGNITUDE));
    this.#safeRadius = leaveRadius - skin - margin;
  }

  /** Builds the Verlet list of an observer. `ownSlot` is its slot among the targets, if it is one. */
  build(eye: Placed, ownSlot: number, { seen }: ObserverState): number[] {
    const { store, changeKinds } = this.#targets;
    if (this.#lastSearch.length !== store.capacity) this.#lastSearch = resized(this.#lastSearch, store.capacity);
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
    const count = this.#targets.gather(aabbOf(this.#space, eye));
    for (let at = 0; at < count; at++) {
      const target = this.#targets.gathered[at];
      if (this.#lastSearch[target] === search || target === ownSlot) continue;
      const sphere = target * SPHERE_SIZE;
      const distance = distanceBetween(axes, numbers, sphere, eye.poses, eye.at);
      if (distance <= this.#approach.boundingRadius + numbers[sphere + OUTER]) list.push(target);
    }
    return list;
  }

  /** Tests the targets in an observer's list. */
  update(eye: Placed, { list }: ObserverState): Turnover {
    const entering: number[] = [];
    const leaving: number[] = [];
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
      if (this.#targets.touches(target, eye, wasSeen ? this.#leave : this.#enter) === wasSeen) continue;
      list[at] = ~list[at];
      (wasSeen ? leaving : entering).push(target);
    }
    return { entering, leaving };
  }
}
