// Who enters and leaves an observer's range. Bounding and inscribed spheres settle all but the targets at its very edge.

import type { Aabb } from '../core/aabb.ts';
import { marginFor } from '../core/math/tolerance.ts';
import { cursor, emptyAabb, magnitudeOf } from '../core/placed.ts';
import type { Placed, PreparedShape, Space } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { NO_SLOT } from '../world/store/slot-table.ts';
import { boxAbout, INNER, OUTER } from './bodies.ts';
import type { EntityReplica } from './replica.ts';
import type { Turnover } from './report.ts';

/** The square of a distance, with its sign, so that no squared distance is under that of a negative one. */
function signedSquare(distance: number): number {
  return distance * Math.abs(distance);
}

export class Range {
  readonly enter: PreparedShape;
  readonly leave: PreparedShape;
  readonly #space: Space;
  readonly #targets: EntityReplica;
  /** By target: the number of the last search whose observer already saw it, or was it. */
  #lastSearch = new Float64Array(0);
  #searches = 0;
  #found = new Int32Array(0);
  readonly #box: Aabb;
  readonly #body = cursor();

  constructor(targets: EntityReplica, radius: number, leaveRadius: number) {
    this.#space = targets.bodies.space;
    this.#targets = targets;
    this.enter = this.#space.ball(radius);
    this.leave = this.#space.ball(leaveRadius);
    this.#box = emptyAabb(this.#space);
  }

  /**
   * The slots of the targets that may enter or leave before they and the observer have together moved `skin`. Those among
   * `seen` come first, in the same order, each as `~slot`. `eye` is at the observer's position.
   */
  candidates(observer: Id, eye: Placed, seen: readonly number[], skin: number): number[] {
    const { bodies } = this.#targets;
    const { rows, rowSize, gathered } = bodies;
    if (this.#found.length !== gathered.length) {
      this.#lastSearch = new Float64Array(gathered.length);
      this.#found = new Int32Array(gathered.length);
    }
    const lastSearch = this.#lastSearch;
    const search = ++this.#searches;
    const found = this.#found;
    const hasZ = this.#space.dimension === 3;
    const eyeX = eye.poses[eye.at];
    const eyeY = eye.poses[eye.at + 1];
    const eyeZ = hasZ ? eye.poses[eye.at + 2] : 0;
    const margin = this.#marginAt(eye);
    const safe = this.leave.boundingRadius - skin - margin;
    const approach = this.enter.boundingRadius + skin + margin;
    // No verdict here can be predicted, so each slot is written and then kept by moving past it.
    let count = 0;
    for (let at = 0; at < seen.length; at++) {
      const target = seen[at];
      const row = target * rowSize;
      const x = rows[row] - eyeX;
      const y = rows[row + 1] - eyeY;
      const z = hasZ ? rows[row + 2] - eyeZ : 0;
      lastSearch[target] = search;
      found[count] = ~target;
      count += +(x * x + y * y + z * z >= signedSquare(safe + rows[row + rowSize + INNER]));
    }
    const ownSlot = this.#targets.find(observer);
    if (ownSlot !== NO_SLOT) lastSearch[ownSlot] = search;
    boxAbout(eye, approach, this.#box);
    for (let at = 0, end = bodies.gather(this.#box); at < end; at++) {
      const target = gathered[at];
      const row = target * rowSize;
      const x = rows[row] - eyeX;
      const y = rows[row + 1] - eyeY;
      const z = hasZ ? rows[row + 2] - eyeZ : 0;
      const reach = approach + rows[row + rowSize + OUTER];
      found[count] = target;
      count += +(lastSearch[target] !== search) & +(x * x + y * y + z * z <= reach * reach);
    }
    const candidates = new Array<number>(count);
    for (let at = 0; at < count; at++) candidates[at] = found[at];
    return candidates;
  }

  /** Tests some candidates, and inverts those that enter or leave. With `onlyChanged`, the others stay as they are. */
  turnover(eye: Placed, candidates: number[], onlyChanged: boolean): Turnover {
    const { bodies, changeKinds } = this.#targets;
    const { rows, rowSize } = bodies;
    const hasZ = this.#space.dimension === 3;
    const eyeX = eye.poses[eye.at];
    const eyeY = eye.poses[eye.at + 1];
    const eyeZ = hasZ ? eye.poses[eye.at + 2] : 0;
    const margin = this.#marginAt(eye);
    const enterRadius = this.enter.boundingRadius;
    const hysteresis = this.leave.boundingRadius - enterRadius;
    const entering: number[] = [];
    const leaving: number[] = [];
    for (let at = 0; at < candidates.length; at++) {
      const wasSeen = candidates[at] >>> 31;
      const target = candidates[at] ^ -wasSeen;
      if (onlyChanged && changeKinds[target] === 0) continue;
      const row = target * rowSize;
      const x = rows[row] - eyeX;
      const y = rows[row + 1] - eyeY;
      const z = hasZ ? rows[row + 2] - eyeZ : 0;
      const squared = x * x + y * y + z * z;
      const radius = enterRadius + wasSeen * hysteresis;
      const surelyIn = +(squared < signedSquare(radius - margin + rows[row + rowSize + INNER]));
      const maybeIn = +(squared <= signedSquare(radius + margin + rows[row + rowSize + OUTER]));
      // Nearly all stay as they are. One branch for seen and unseen is seldom mispredicted.
      if (surelyIn + maybeIn === 2 * wasSeen) continue;
      if (surelyIn !== maybeIn && +this.#touches(eye, wasSeen ? this.leave : this.enter, target) === wasSeen) continue;
      candidates[at] = ~candidates[at];
      (wasSeen ? leaving : entering).push(target);
    }
    return { entering, leaving };
  }

  #marginAt(eye: Placed): number {
    eye.prepared = this.leave;
    return marginFor(magnitudeOf(this.#space, eye));
  }

  #touches(eye: Placed, ball: PreparedShape, target: number): boolean {
    eye.prepared = ball;
    return this.#space.gap(eye, this.#targets.bodies.read(target, this.#body)) <= 0;
  }
}
