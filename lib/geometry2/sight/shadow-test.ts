// A conservative test in front of the exact one. Seen from the eye, each edge of a blocker covers an interval of
// directions. A target is surely hidden if edges in front of it cover the interval of its bounding circle, and surely
// seen if they leave open some of the interval of its inscribed circle. Every other case goes to `sightFrom`.

import { type Fan, facesToward, fanOf } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import { resized } from '../../core/typed-arrays.ts';
import type { Sector } from '../../core/types/geometry2.ts';
import { type Convex, nextVertex, STRIDE, scratchConvex, transformConvex } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';
import { sightFrom } from './cover.ts';
import { sightTolerance } from './silhouette.ts';

/** The margin for lengths, in tolerances of the exact test. No edge may be this near the eye. */
const LENGTH_MARGIN = 1e8;

/** The margin for directions, in radians. At that least distance, the exact test's tolerance spans a hundredth of it. */
const ANGLE_MARGIN = 1e-6;

/** Joining intervals takes quadratic time, so a target behind more edges than this is left to the exact test. */
const MAX_INTERVALS = 64;

/** Numbers an edge: its two ends relative to the eye, anticlockwise; its unit normal, toward the eye; its kind. */
const EDGE_SIZE = 7;

/** An edge of the blocker itself, or one of a box round a rounded blocker, which only may block. */
const SOLID = 1;
const BOUND = 0;

const transform = identity();
const moved = scratchConvex();

/** One of 32 sectors round the eye, in order of angle. */
function binOf(x: number, y: number): number {
  const slope = x / (Math.abs(x) + Math.abs(y));
  return (y < 0 ? 24 + 8 * slope : 8 - 8 * slope) & 31;
}

/** The bits of the sectors from one direction anticlockwise to another, less than half a turn on. */
function binsBetween(x: number, y: number, toX: number, toY: number): number {
  const first = binOf(x + ANGLE_MARGIN * y, y - ANGLE_MARGIN * x);
  const last = binOf(toX - ANGLE_MARGIN * toY, toY + ANGLE_MARGIN * toX);
  const bits = (2 << ((last - first) & 31)) - 1;
  return (bits << first) | (bits >>> (32 - first));
}

/** Whether intervals, as pairs of numbers, together cover all from `-half` to `half`. */
function covers(intervals: readonly number[], half: number): boolean {
  let covered = -half;
  for (let before = Number.NaN; covered !== before && covered < half; ) {
    before = covered;
    for (let at = 0; at < intervals.length; at += 2) {
      if (intervals[at] <= covered && intervals[at + 1] > covered) covered = intervals[at + 1];
    }
  }
  return covered >= half;
}

/** The edges that face the eye. */
class Occluders {
  readonly margin: number;
  /** False if the eye is in or next to a blocker, where only the exact test will do. */
  usable = true;
  #count = 0;
  #edges: number[] = [];
  #bins = new Int32Array(16);
  readonly #owners: Placed2[] = [];

  constructor(fan: Fan, bodies: readonly Placed2[]) {
    this.margin = LENGTH_MARGIN * sightTolerance(fan, bodies);
    for (const body of bodies) {
      transformOf(body, fan.origin.x, fan.origin.y, transform);
      for (const piece of piecesOf(body.prepared)) this.#addPiece(body, transformConvex(piece, transform, moved));
    }
  }

  /**
   * Whether a target is seen, or undefined if that is not sure. It lies within `outer` of the offset (x, y), at most
   * half its distance, and holds all within `inner` of it.
   */
  sees(target: Placed2, x: number, y: number, outer: number, inner: number): boolean | undefined {
    const { margin } = this;
    const edges = this.#edges;
    const distance = lengthOf(x, y);
    const unitX = x / distance;
    const unitY = y / distance;
    // Directions are slopes against the line to the target.
    const half = outer / Math.sqrt(distance * distance - outer * outer) + ANGLE_MARGIN;
    const bins = binsBetween(x + half * y, y - half * x, x - half * y, y + half * x);
    let sure: number[] | undefined;
    let possible: number[] | undefined;
    for (let edge = 0; edge < this.#count; edge++) {
      if ((this.#bins[edge] & bins) === 0) continue;
      const at = edge * EDGE_SIZE;
      const behind = (edges[at] - x) * edges[at + 4] + (edges[at + 1] - y) * edges[at + 5];
      if (behind < -outer - margin || this.#owners[edge] === target) continue;
      const fromDepth = edges[at] * unitX + edges[at + 1] * unitY;
      const toDepth = edges[at + 2] * unitX + edges[at + 3] * unitY;
      if (Math.min(fromDepth, toDepth) > distance + outer + margin || Math.max(fromDepth, toDepth) <= 0) continue;
      const from = fromDepth > 0 ? (edges[at + 1] * unitX - edges[at] * unitY) / fromDepth : -Infinity;
      const to = toDepth > 0 ? (edges[at + 3] * unitX - edges[at + 2] * unitY) / toDepth : Infinity;
      if (from > half || to < -half) continue;
      const inFront = behind > outer + margin || Math.max(fromDepth, toDepth) < distance - outer - margin;
      if (inFront && edges[at + 6] === SOLID) {
        if (from <= -half && to >= half) return false;
        sure ??= [];
        sure.push(from, to);
      }
      possible ??= [];
      possible.push(from - ANGLE_MARGIN, to + ANGLE_MARGIN);
    }
    if (possible && possible.length > 2 * MAX_INTERVALS) return undefined;
    if (sure && covers(sure, half)) return false;
    if (inner < 0) return undefined;
    return !possible || (inner > margin && !covers(possible, (inner - margin) / distance)) ? true : undefined;
  }

  #addPiece(body: Placed2, piece: Convex): void {
    const { vertices, end, radius } = piece;
    if (radius > 0 || end === STRIDE) {
      this.#addRounded(body, piece);
      return;
    }
    let clearance = -Infinity;
    for (let at = 0; at < end; at += STRIDE) {
      const next = nextVertex(piece, at);
      const outside = -(vertices[at] * vertices[at + 2] + vertices[at + 1] * vertices[at + 3]);
      clearance = Math.max(clearance, outside);
      if (outside < 0) continue;
      this.#addEdge(body, vertices[next], vertices[next + 1], vertices[at], vertices[at + 1]);
      this.#edges.push(vertices[at + 2], vertices[at + 3], SOLID);
    }
    if (clearance <= this.margin) this.usable = false;
  }

  /** A point, a circle or a capsule, by the sides of a box round it. */
  #addRounded(body: Placed2, { vertices, end, radius }: Convex): void {
    const reach = radius + this.margin;
    const last = end - STRIDE;
    let [normalX, normalY] = last > 0 ? [vertices[2], vertices[3]] : [1, 0];
    let clearance = -Infinity;
    for (let side = 0; side < 4; side++) {
      const [from, to] = [side === 1 || side === 2 ? last : 0, side < 2 ? last : 0];
      const x = vertices[from] + reach * (normalX + normalY);
      const y = vertices[from + 1] + reach * (normalY - normalX);
      const outside = -(x * normalX + y * normalY);
      clearance = Math.max(clearance, outside);
      if (outside >= 0) {
        const toX = vertices[to] + reach * (normalX - normalY);
        this.#addEdge(body, toX, vertices[to + 1] + reach * (normalY + normalX), x, y);
        this.#edges.push(normalX, normalY, BOUND);
      }
      [normalX, normalY] = [-normalY, normalX];
    }
    if (clearance <= this.margin) this.usable = false;
  }

  #addEdge(body: Placed2, x: number, y: number, toX: number, toY: number): void {
    if (this.#count === this.#bins.length) this.#bins = resized(this.#bins, 4 * this.#count);
    this.#bins[this.#count++] = binsBetween(x, y, toX, toY);
    this.#owners.push(body);
    this.#edges.push(x, y, toX, toY);
  }
}

/** As `sightFrom`, with the same answers. */
export function sightWithShadows(
  sector: Sector,
  bodies: readonly Placed2[],
  cover: 'any' | 'center',
): (target: Placed2) => boolean {
  const fan = fanOf(sector);
  const occluders = new Occluders(fan, bodies);
  if (!occluders.usable) return sightFrom(sector, bodies, cover);
  const { margin } = occluders;

  function verdictOn(target: Placed2): boolean | undefined {
    const x = target.poses[target.at] - fan.origin.x;
    const y = target.poses[target.at + 1] - fan.origin.y;
    const distance = lengthOf(x, y);
    if (distance <= margin) return undefined;
    const centerSeen = occluders.sees(target, x, y, 0, 0);
    if (cover === 'center') return centerSeen;
    const { boundingRadius, inscribedRadius } = target.prepared;
    const pastInner = distance > fan.innerRadius + margin;
    const centerRayMeets = inscribedRadius >= 0 && distance - inscribedRadius < fan.radius - margin;
    if (centerSeen && centerRayMeets && pastInner && facesToward(fan, x, y)) return true;
    if (distance <= 2 * boundingRadius) return undefined;
    const allRaysCount = fan.full && fan.innerRadius === 0 && distance < fan.radius - margin;
    return occluders.sees(target, x, y, boundingRadius, allRaysCount ? inscribedRadius : -Infinity);
  }

  let exact: ((target: Placed2) => boolean) | undefined;
  return (target) => {
    const verdict = verdictOn(target);
    if (verdict !== undefined) return verdict;
    exact ??= sightFrom(sector, bodies, cover);
    return exact(target);
  };
}
