// Verlet lists (L. Verlet, 1967). Only a target within `skin` of the edge of an observer's range can enter or leave soon,
// so only those are listed, and tested each tick. A list is valid until observer and target have together moved `skin`.

import type { Placed } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { motionBoundAfter, retestThreshold } from '../world/store/motion-bound.ts';
import { visitObserversNear } from './observers-near.ts';
import type { Range } from './range.ts';
import type { EntityReplica } from './replica.ts';
import type { Turnover } from './report.ts';

/** The skin, as a fraction of the leaving radius. */
const SKIN = 0.15;

/** A target that moves more than this fraction of the skin in a tick joins the lists near it, and ages no other. */
const FAST_MOVER = 0.25;

/** A list expires once this many have joined it, so that it does not grow without end among resting targets. */
const MAX_JOINED = 64;

export class VerletLists {
  readonly #observers: EntityReplica;
  readonly #targets: EntityReplica;
  readonly #range: Range;
  readonly #skin: number;
  /** By observer: its candidates. */
  readonly #lists: number[][] = [];
  /** By observer: the targets' motion bound at which its list expires. Its own motion brings that forward. */
  readonly #thresholds: number[] = [];
  /** The sum, over all ticks, of the farthest that any target moved. Fast movers are left out. */
  #targetMotionBound = 0;

  constructor(observers: EntityReplica, targets: EntityReplica, range: Range) {
    this.#observers = observers;
    this.#targets = targets;
    this.#range = range;
    this.#skin = SKIN * range.leave.boundingRadius;
  }

  /** Ages the lists by the changes that the replicas have just applied. `seen` has what each observer sees. */
  age(seen: readonly (readonly number[] | undefined)[]): void {
    const { ids, written, writtenCount, bodies } = this.#observers;
    const thresholds = this.#thresholds;
    while (thresholds.length < ids.length) {
      thresholds.push(-Infinity);
      this.#lists.push([]);
    }
    for (let at = 0; at < writtenCount; at++) {
      const slot = written[at];
      thresholds[slot] = retestThreshold(thresholds[slot], -bodies.motions[slot]);
    }
    const fastMovers = this.#noteTargets();
    if (fastMovers.length === 0) return;
    const reach = this.#range.leave.boundingRadius + this.#skin;
    const join = (observer: number, target: number) => this.#join(observer, target, seen[observer] as number[]);
    const joined =
      fastMovers.length < this.#observers.size &&
      visitObserversNear(this.#observers, reach, this.#targets, fastMovers, join);
    if (!joined) thresholds.fill(-Infinity);
  }

  invalidate(observer: number): void {
    if (observer < this.#thresholds.length) this.#thresholds[observer] = -Infinity;
  }

  /** `eye` is at the position of the observer in `slot`, and `seen` has the targets that it saw last. */
  turnover(slot: number, eye: Placed, seen: readonly number[]): Turnover {
    const { ids, changeKinds } = this.#observers;
    if (this.#targetMotionBound >= this.#thresholds[slot]) {
      this.#lists[slot] = this.#range.candidates(ids[slot] as Id, eye, seen, this.#skin);
      this.#thresholds[slot] = retestThreshold(this.#targetMotionBound, this.#skin);
    }
    return this.#range.turnover(eye, this.#lists[slot], changeKinds[slot] === 0);
  }

  /** Puts a target on an observer's list, unless that has expired. */
  #join(observer: number, target: number, seen: readonly number[]): void {
    if (this.#targetMotionBound >= this.#thresholds[observer]) return;
    const list = this.#lists[observer];
    // The list may still have this slot from a target that is gone.
    if (this.#targets.ids[target] === this.#observers.ids[observer]) this.invalidate(observer);
    else if (!list.includes(target) && !list.includes(~target)) {
      list.push(seen.includes(target) ? ~target : target);
      this.#thresholds[observer] -= this.#skin / MAX_JOINED;
    }
  }

  /** Raises the targets' motion bound, and returns the fast movers, with those that came or went. */
  #noteTargets(): number[] {
    const { written, writtenCount, removed, bodies } = this.#targets;
    const { motions } = bodies;
    const fast = FAST_MOVER * this.#skin;
    const fastMovers = removed.slice();
    let farthest = 0;
    for (let at = 0; at < writtenCount; at++) {
      const motion = motions[written[at]];
      if (motion > fast) fastMovers.push(written[at]);
      else if (motion > farthest) farthest = motion;
    }
    this.#targetMotionBound = motionBoundAfter(this.#targetMotionBound, farthest);
    return fastMovers;
  }
}
