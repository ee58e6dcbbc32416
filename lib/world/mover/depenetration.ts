// The shortest move that frees a body from the union of the obstacles that it is in. To be outside a convex piece is to
// be beyond one of its separating planes, so this is a disjunctive program (Balas, 1979), solved by best-first branch
// and bound: take the nearest candidate, find a piece that it still overlaps, and branch on that piece's planes.
// A rounded piece has endless planes, so the search takes a few, and what it finds is then refined by local descent.

import FlatQueue from 'flatqueue';
import { dot3, length3, minus, plus, unit3, ZERO3 } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { CandidateQueue } from './candidate-queue.ts';
import { CenterPath } from './center-path.ts';
import { type HalfSpace, type Nearest, nearestInAll } from './half-spaces.ts';
import type { MoverContext } from './mover-context.ts';
import type { PiecePair } from './piece-pair.ts';

/** The most branches that are solved: enough for a body some twenty tiles deep in 2D. */
const MAX_BRANCHES = 8000;

/** Once an exit is known, at most this many more are solved in case a rounded piece hides a shorter one. */
const MAX_LATE_BRANCHES = 600;

/** Newton's method on two rounded surfaces needs about five. One alone takes more, but then the first plane is exact. */
const MAX_REFINEMENTS = 24;

/** The few planes of a rounded piece stand off from it, most of all in a notch. The search goes on for this many radii. */
const STANDOFF = 1;

/** The most pieces that the straight exits cross, all together. */
const MAX_CROSSINGS = 4096;

const STEPS = [-1, 0, 1];

/** The axes and the diagonals. */
const COMPASS: readonly Vec3[] = /* @__PURE__ */ STEPS.flatMap((x) =>
  STEPS.flatMap((y) => STEPS.map((z) => ({ x, y, z }))),
)
  .filter((direction) => length3(direction) > 0)
  .map(unit3);

/** What a body whose centre is buried may leave through: nothing, the obstacles that the centre is in, or their union. */
export type Burial = 'stay' | 'own' | 'union';

/** Offsets at which a pair is apart. */
interface Clearance extends HalfSpace {
  readonly pair: PiecePair;
}

type Candidate = Nearest<Clearance>;

function clearanceOf({ tolerances }: MoverContext, pair: PiecePair, normal: Vec3): Clearance {
  return { pair, normal, offset: tolerances.skin - pair.gapAlong(normal, ZERO3) };
}

function tangentAt(context: MoverContext, pair: PiecePair, offset: Vec3): Clearance {
  pair.measure(offset);
  return clearanceOf(context, pair, pair.normal());
}

/** The planes on which the search branches. They do not depend on the candidate, so the search is finite. */
function clearancesOf(context: MoverContext, pair: PiecePair, from: Vec3): Clearance[] {
  const isUseful = ({ x, y, z }: Vec3): boolean =>
    (z === 0 || context.space.dimension === 3) && (pair.fixed.radius > 0 || [x, y, z].map(Math.abs).includes(1));
  const normals = [...pair.fixed.axesWith(pair.moving), ...(pair.isRound ? COMPASS.filter(isUseful) : [])];
  const isFirst = (normal: Vec3, index: number): boolean =>
    normals.findIndex((other) => dot3(other, normal) > 1 - 1e-12) >= index;
  return [
    tangentAt(context, pair, from),
    ...normals.filter(isFirst).map((normal) => clearanceOf(context, pair, normal)),
  ];
}

/** Descends from a free candidate, by solving again with the planes that are tangent there. Every step stays free. */
function refined(context: MoverContext, from: Vec3, start: Candidate): Candidate {
  const { skin, slop } = context.tolerances;
  let best = start;
  let pairs = start.active.map(({ pair }) => pair);
  for (let step = 0; step < MAX_REFINEMENTS; step++) {
    const next = nearestInAll(
      from,
      pairs.map((pair) => tangentAt(context, pair, best.point)),
      slop / 4,
    );
    if (!next || next.distance >= best.distance - skin) break;
    const blocker = context.deepestOverlap(next.point);
    if (!blocker) best = next;
    pairs = blocker ? [...pairs, blocker] : next.active.map(({ pair }) => pair);
  }
  return best;
}

/** The nearest free offset in a straight line across one of a pair's planes. It bounds the search, and stands in where that gives up. */
function straightExit(context: MoverContext, from: Vec3, first: PiecePair): Vec3 | undefined {
  const rays = new FlatQueue<Vec3>();
  for (const { normal, offset } of clearancesOf(context, first, from)) rays.push(normal, offset - dot3(normal, from));
  for (let crossings = 0; crossings < MAX_CROSSINGS; crossings++) {
    const distance = rays.peekValue() as number;
    const direction = rays.pop() as Vec3;
    const point = plus(from, direction, distance);
    const pair = context.deepestOverlap(point);
    if (!pair) return point;
    let across = clearanceOf(context, pair, direction).offset - dot3(direction, point);
    for (const { normal, offset } of clearancesOf(context, pair, point)) {
      const opening = dot3(normal, direction);
      if (opening > 0) across = Math.min(across, (offset - dot3(normal, point)) / opening);
    }
    rays.push(direction, distance + across);
  }
  return undefined;
}

/**
 * The nearest offset at which a body is free: `from` if it is free there, and undefined if it has no room. A body whose
 * centre is free goes no farther than its own diameter, and takes its centre through nothing. One whose centre is
 * buried leaves however far that is, as `burial` allows.
 */
export function shortestExit(
  context: MoverContext,
  from: Vec3,
  wanted: Vec3,
  burial: Burial = 'union',
): Vec3 | undefined {
  const first = context.deepestOverlap(from);
  if (!first) return from;
  const { skin, slop } = context.tolerances;
  const lowerBound = -first.measure(from);
  const center = new CenterPath(context, from);
  if (center.isBuried && burial === 'stay') return undefined;
  const isOpen = (point: Vec3): boolean => center.isOpen(minus(point, from), burial === 'union');
  const straight = center.isBuried ? straightExit(context, from, first) : undefined;
  let best = straight && isOpen(straight) ? straight : undefined;
  const farthest = center.isBuried ? Infinity : 2 * context.body.prepared.boundingRadius;
  let limit = (best ? length3(minus(best, from)) : farthest) + 16 * slop;
  let standoff = 0;
  let throughWall: Vec3 | undefined;
  const planes = new Map<PiecePair, Clearance[]>();
  const queue = new CandidateQueue<Clearance>(from, wanted, skin);
  queue.push({ point: from, distance: 0, active: [] });
  for (let budget = MAX_BRANCHES; budget > 0 && limit > lowerBound + slop; budget--) {
    const candidate = queue.pop(limit + standoff);
    if (!candidate) break;
    if (!context.hasGathered(candidate.point)) context.gatherAround(from, 1.5 * candidate.distance);
    const pair = context.deepestOverlap(candidate.point);
    if (pair) {
      standoff = Math.max(standoff, STANDOFF * (pair.fixed.radius + pair.moving.radius));
      if (!planes.has(pair)) planes.set(pair, clearancesOf(context, pair, from));
      for (const clearance of planes.get(pair) as Clearance[]) {
        if (clearance.offset - dot3(clearance.normal, from) >= limit + standoff) continue;
        const branch = nearestInAll(from, [...candidate.active, clearance], slop / 4);
        if (branch && branch.distance < limit + standoff) queue.push(branch);
        budget--;
      }
      continue;
    }
    const { point, distance } = refined(context, from, candidate);
    budget -= MAX_REFINEMENTS;
    if (distance >= limit) continue;
    if (!isOpen(point)) throughWall ??= point;
    else [best, limit, budget] = [point, distance - slop, Math.min(budget, MAX_LATE_BRANCHES)];
  }
  // A buried body must get out, even if that is across a crack between tiles.
  return best ?? (center.isBuried && burial === 'union' ? (throughWall ?? straight) : undefined);
}
