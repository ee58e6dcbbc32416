// A conservative test in front of the exact one. Seen from the eye, each edge of a blocker covers an interval of
// directions. A target is surely hidden if edges in front of it cover the interval of its bounding circle, and surely
// seen if they leave open some of the interval of its inscribed circle. Every other case goes to `sightFrom`.

import { type Fan, facesToward, fanOf } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Sector } from '../../core/types/geometry2.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { sightFrom } from './cover.ts';
import { ANGLE_MARGIN, BINS, binOf, EdgeBins, FROM, NONE, NORMAL, OWNER, SOLID, TO } from './edge-bins.ts';
import { sightTolerance } from './silhouette.ts';

/**
 * The margin for lengths, in tolerances of the exact test. No edge is nearer the eye than this, so that tolerance
 * never spans more than a hundredth of ANGLE_MARGIN.
 */
const LENGTH_MARGIN = 1e8;

/** Joining intervals takes quadratic time, so a target behind more edges than this is left to the exact test. */
const MAX_INTERVALS = 64;

/** Intervals of directions, as slopes against the line to a target. */
class Intervals {
  count = 0;
  readonly #ends = new Float64Array(2 * MAX_INTERVALS);

  add(from: number, to: number): void {
    this.#ends[2 * this.count] = from;
    this.#ends[2 * this.count++ + 1] = to;
  }

  /** Whether they together cover all from `-half` to `half`. */
  cover(half: number): boolean {
    const ends = this.#ends;
    let covered = -half;
    for (let before = Number.NaN; covered !== before && covered < half; ) {
      before = covered;
      for (let at = 0; at < 2 * this.count; at += 2) {
        if (ends[at] <= covered && ends[at + 1] > covered) covered = ends[at + 1];
      }
    }
    return covered >= half;
  }
}

const surelyBlocked = /* @__PURE__ */ new Intervals();
const maybeBlocked = /* @__PURE__ */ new Intervals();

/** Each method tells whether a target is seen, or gives undefined if that is not sure. */
class Shadows {
  readonly #fan: Fan;
  readonly #bodies: readonly Placed2[];
  readonly #bins: EdgeBins;
  readonly #margin: number;

  constructor(fan: Fan, bodies: readonly Placed2[]) {
    this.#fan = fan;
    this.#bodies = bodies;
    this.#margin = LENGTH_MARGIN * sightTolerance(fan, bodies);
    this.#bins = new EdgeBins(fan.origin, bodies, this.#margin);
  }

  sees(target: Placed2, anyPart: boolean): boolean | undefined {
    const fan = this.#fan;
    const margin = this.#margin;
    const x = target.poses[target.at] - fan.origin.x;
    const y = target.poses[target.at + 1] - fan.origin.y;
    const distance = lengthOf(x, y);
    if (distance <= margin || !this.#bins.usable) return undefined;
    const centerSeen = this.#seesPoint(target, x, y, distance);
    if (!anyPart) return centerSeen;
    const { boundingRadius, inscribedRadius } = target.prepared;
    const centerRayMeets = inscribedRadius >= 0 && distance - inscribedRadius < fan.radius - margin;
    if (centerSeen && centerRayMeets && distance > fan.innerRadius + margin && facesToward(fan, x, y)) return true;
    if (distance <= 2 * boundingRadius) return undefined;
    const allRaysCount = fan.full && fan.innerRadius === 0 && distance < fan.radius - margin;
    return this.#seesCircle(target, x, y, boundingRadius, allRaysCount ? inscribedRadius : 0);
  }

  #seesPoint(target: Placed2, x: number, y: number, distance: number): boolean | undefined {
    const { first, next, edges, numbers } = this.#bins;
    const margin = this.#margin;
    let seen: true | undefined = true;
    for (let entry = first[binOf(x, y)]; entry !== NONE; entry = next[entry]) {
      const edge = edges[entry];
      const fromX = numbers[edge + FROM];
      const fromY = numbers[edge + FROM + 1];
      const behind = (fromX - x) * numbers[edge + NORMAL] + (fromY - y) * numbers[edge + NORMAL + 1];
      if (behind < -margin || this.#bodies[numbers[edge + OWNER]] === target) continue;
      const toX = numbers[edge + TO];
      const toY = numbers[edge + TO + 1];
      // How far the line of sight passes inside the edge's nearer end, times the distance.
      const inside = Math.min(fromX * y - fromY * x, x * toY - y * toX);
      if (inside < -margin * distance) continue;
      if (inside > margin * distance && behind > margin && numbers[edge + SOLID] === 1) return false;
      seen = undefined;
    }
    return seen;
  }

  /** For a target that lies within `outer` of (x, y), at most half its distance, and holds all within `inner` of it. */
  #seesCircle(target: Placed2, x: number, y: number, outer: number, inner: number): boolean | undefined {
    const { first, next, edges, numbers } = this.#bins;
    const reach = outer + this.#margin;
    const distance = lengthOf(x, y);
    const unitX = x / distance;
    const unitY = y / distance;
    const half = outer / Math.sqrt(distance * distance - outer * outer) + ANGLE_MARGIN;
    const end = (binOf(x - half * y, y + half * x) + 1) & (BINS - 1);
    surelyBlocked.count = maybeBlocked.count = 0;
    for (let bin = binOf(x + half * y, y - half * x); bin !== end; bin = (bin + 1) & (BINS - 1)) {
      for (let entry = first[bin]; entry !== NONE; entry = next[entry]) {
        const edge = edges[entry];
        const fromX = numbers[edge + FROM];
        const fromY = numbers[edge + FROM + 1];
        const behind = (fromX - x) * numbers[edge + NORMAL] + (fromY - y) * numbers[edge + NORMAL + 1];
        if (behind < -reach || this.#bodies[numbers[edge + OWNER]] === target) continue;
        const toX = numbers[edge + TO];
        const toY = numbers[edge + TO + 1];
        const fromDepth = fromX * unitX + fromY * unitY;
        const toDepth = toX * unitX + toY * unitY;
        if (Math.min(fromDepth, toDepth) > distance + reach || Math.max(fromDepth, toDepth) <= 0) continue;
        const from = fromDepth > 0 ? (fromY * unitX - fromX * unitY) / fromDepth : -Infinity;
        const to = toDepth > 0 ? (toY * unitX - toX * unitY) / toDepth : Infinity;
        if (from > half || to < -half) continue;
        if (maybeBlocked.count === MAX_INTERVALS) return undefined;
        maybeBlocked.add(from - ANGLE_MARGIN, to + ANGLE_MARGIN);
        if (numbers[edge + SOLID] === 0 || (behind <= reach && Math.max(fromDepth, toDepth) >= distance - reach))
          continue;
        if (from <= -half && to >= half) return false;
        surelyBlocked.add(from, to);
      }
    }
    if (surelyBlocked.cover(half)) return false;
    return inner > this.#margin && !maybeBlocked.cover((inner - this.#margin) / distance) ? true : undefined;
  }
}

/** As `sightFrom`, with the same answers. */
export function sightWithShadows(
  sector: Sector,
  bodies: readonly Placed2[],
  cover: 'any' | 'center',
): (target: Placed2) => boolean {
  const shadows = new Shadows(fanOf(sector), bodies);
  const anyPart = cover === 'any';
  let exact: ((target: Placed2) => boolean) | undefined;
  return (target) => {
    const seen = shadows.sees(target, anyPart);
    if (seen !== undefined) return seen;
    exact ??= sightFrom(sector, bodies, cover);
    return exact(target);
  };
}
