// A seam is an edge between two pieces of a concave body. It is no surface, so nothing is pushed out through it: a way
// out is a move that leaves an edge or a tip of the outline just touching the intruder.
import { aabb2Distance } from '../../core/aabb.ts';
import { dot, lengthOf, orient2d, unit } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { aabb2Of, type Convex, convexOf, extentAlong, STRIDE } from '../shapes/convex.ts';
import type { Decomposition, Part } from '../shapes/decompose.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { frontOf, LEVEL } from './manifold.ts';
import type { Separation } from './sat.ts';

/** A move of the intruder, with the parts of the outline and of the intruder that touch after it. */
export interface Exit {
  readonly surface: Convex;
  readonly intruder: Convex;
  readonly axis: Separation;
}

/** A convex body; or a tip of a concave one with the corners on either side, which touches only at that tip. */
export interface Intruder {
  readonly convex: Convex;
  readonly tip?: Vec;
}

/** A corner of an outline, between those before and after it. */
export function bendAt({ vertices, end }: PreparedShape2, corner: number): Vec[] {
  return [-1, 0, 1].map((step) => {
    const at = ((corner + step) * STRIDE + end) % end;
    return { x: vertices[at], y: vertices[at + 1] };
  });
}

export function isTip([before, corner, after]: readonly Vec[]): boolean {
  return orient2d(before, corner, after) >= 0;
}

/**
 * How far the intruder must go along a unit vector to be in front of a surface, and how far to the left to be over
 * it. Undefined if it is in front already.
 */
function wayOver(surface: Convex, intruder: Convex, { x, y }: Vec, tolerance: number): Vec | undefined {
  const out = extentAlong(surface, x, y) + extentAlong(intruder, -x, -y) + intruder.radius;
  if (out < -tolerance) return undefined;
  const own = frontOf(surface, { x, y }, 1, tolerance);
  const other = frontOf(intruder, { x, y }, -1, tolerance);
  const aside = Math.max(0, own.from - other.to) + Math.min(0, own.to - other.from);
  return { x: Math.max(0, out), y: Math.abs(aside) > tolerance ? aside : 0 };
}

function exitByEdge(
  outline: PreparedShape2,
  edge: Part,
  { convex, tip }: Intruder,
  tolerance: number,
): Exit | undefined {
  const surface = edge.convex;
  const normal = { x: surface.vertices[2], y: surface.vertices[3] };
  if (tip && dot(tip, normal) + extentAlong(convex, -normal.x, -normal.y) > tolerance) return undefined;
  const way = wayOver(surface, convex, normal, tolerance);
  if (!way) return undefined;
  if (way.y === 0) return { surface, intruder: convex, axis: { gap: -way.x, ...normal } };

  // Behind the bottom of a notch, the way out is toward that corner.
  const bend = bendAt(outline, edge.ringCorners[way.y > 0 ? 0 : 1]);
  if (isTip(bend)) return undefined;
  const move = { x: way.x * normal.x - way.y * normal.y, y: way.x * normal.y + way.y * normal.x };
  const intruder = convexOf([{ x: bend[1].x - move.x, y: bend[1].y - move.y }]);
  return { surface: convexOf([bend[1]]), intruder, axis: { gap: -lengthOf(move.x, move.y), ...unit(move) } };
}

/** The directions in which a face or a round end of a convex body may lift off a point. */
function liftsOff({ vertices, end, radius }: Convex, point: Vec): Vec[] {
  const lifts: Vec[] = [];
  for (let at = 0; at < end; at += STRIDE) {
    if (end > STRIDE) lifts.push({ x: -vertices[at + 2], y: -vertices[at + 3] });
    const away = { x: vertices[at] - point.x, y: vertices[at + 1] - point.y };
    if (radius > 0 && dot(away, away) > 0) lifts.push(unit(away));
  }
  return lifts;
}

function exitsByTip(outline: PreparedShape2, edge: Part, intruder: Convex, tolerance: number): Exit[] {
  const bend = bendAt(outline, edge.order);
  if (!isTip(bend)) return [];
  const [before, tip, after] = bend;
  const surface = convexOf([tip]);
  const outward = { x: after.y - before.y, y: before.x - after.x };
  const bulges = (lift: Vec): boolean => {
    const rise = [dot(before, lift), dot(after, lift)].map((level) => dot(tip, lift) - level);
    return Math.min(...rise) >= -tolerance && (Math.max(...rise) > tolerance || dot(outward, lift) > 0);
  };
  return liftsOff(intruder, tip)
    .filter(bulges)
    .flatMap((lift) => {
      const way = wayOver(surface, intruder, lift, tolerance);
      return way?.y === 0 ? [{ surface, intruder, axis: { gap: -way.x, ...lift } }] : [];
    });
}

/** The shortest way out of a concave outline that is at least `least` long. */
export function wayOut(outline: PreparedShape2, intruder: Intruder, least: number, slack: number): Exit | undefined {
  const tolerance = LEVEL * slack;
  const area = aabb2Of(intruder.tip ? convexOf([intruder.tip]) : intruder.convex, 2 * tolerance);
  let best: Exit | undefined;
  let bestOrder = 0;
  (outline.concave as Decomposition).edges.tree.walk(
    (rect) => aabb2Distance(rect, area),
    (edge) => {
      const byTip = intruder.tip ? [] : exitsByTip(outline, edge, intruder.convex, tolerance);
      for (const exit of [exitByEdge(outline, edge, intruder, tolerance), ...byTip]) {
        if (!exit || -exit.axis.gap < least - tolerance) continue;
        if (best && (exit.axis.gap - best.axis.gap || bestOrder - edge.order) <= 0) continue;
        best = exit;
        bestOrder = edge.order;
      }
      if (!best) return Infinity;
      return -best.axis.gap <= least + slack ? -1 : -best.axis.gap;
    },
  );
  return best;
}
