// An internal edge lies between two convex pieces of one concave body. A normal through it would push an intruder from
// one piece into the next: the "ghost collision" of Box2D's chain shapes (Catto, "Ghost Collisions", 2020). So contacts
// are taken from the boundary alone. An exit is a translation that leaves the intruder just touching a boundary edge or
// a convex vertex.

import { aabb2Distance } from '../../core/aabb.ts';
import { dot, lengthOf, orient2d, unit } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { aabb2Of, type Convex, convexOf, extentAlong, STRIDE, verticesOf } from '../shapes/convex.ts';
import type { Decomposition, Part } from '../shapes/decompose.ts';
import { featureInterval, LEVEL } from './manifold.ts';
import type { Separation } from './sat.ts';

/** A move of the intruder, with the parts of the boundary and of the intruder that touch after it. */
export interface Exit {
  readonly surface: Convex;
  readonly intruder: Convex;
  readonly axis: Separation;
}

/** A convex body; or a convex vertex (`tip`) of a concave one with its two neighbours, which touches only there. */
export interface Intruder {
  readonly convex: Convex;
  readonly tip?: Vec;
}

/** A vertex of the boundary, between those before and after it. */
export function neighborhoodOf({ edges }: Decomposition, vertex: number): Vec[] {
  const { before, convex } = edges.all[vertex];
  return [before, ...verticesOf(convex)];
}

export function isConvexVertex([before, vertex, after]: readonly Vec[]): boolean {
  return orient2d(before, vertex, after) >= 0;
}

/**
 * How far the intruder must go along a unit vector to be in front of a surface, and how far to the left to be over
 * it. Undefined if it is in front already.
 */
function translationOver(surface: Convex, intruder: Convex, { x, y }: Vec, tolerance: number): Vec | undefined {
  const out = extentAlong(surface, x, y) + extentAlong(intruder, -x, -y) + intruder.radius;
  if (out < -tolerance) return undefined;
  const own = featureInterval(surface, { x, y }, 1, tolerance);
  const other = featureInterval(intruder, { x, y }, -1, tolerance);
  const aside = Math.max(0, own.from - other.to) + Math.min(0, own.to - other.from);
  return { x: Math.max(0, out), y: Math.abs(aside) > tolerance ? aside : 0 };
}

function exitByEdge(
  concave: Decomposition,
  edge: Part,
  { convex, tip }: Intruder,
  tolerance: number,
): Exit | undefined {
  const surface = edge.convex;
  const normal = { x: surface.vertices[2], y: surface.vertices[3] };
  if (tip && dot(tip, normal) + extentAlong(convex, -normal.x, -normal.y) > tolerance) return undefined;
  const needed = translationOver(surface, convex, normal, tolerance);
  if (!needed) return undefined;
  if (needed.y === 0) return { surface, intruder: convex, axis: { gap: -needed.x, ...normal } };

  // Behind a reflex vertex, the exit is toward that vertex.
  const neighborhood = neighborhoodOf(concave, edge.ringVertices[needed.y > 0 ? 0 : 1]);
  if (isConvexVertex(neighborhood)) return undefined;
  const move = { x: needed.x * normal.x - needed.y * normal.y, y: needed.x * normal.y + needed.y * normal.x };
  const intruder = convexOf([{ x: neighborhood[1].x - move.x, y: neighborhood[1].y - move.y }]);
  return { surface: convexOf([neighborhood[1]]), intruder, axis: { gap: -lengthOf(move.x, move.y), ...unit(move) } };
}

/** The directions in which a face or a round end of a convex body may separate from a point. */
function separatingDirections({ vertices, end, radius }: Convex, point: Vec): Vec[] {
  const directions: Vec[] = [];
  for (let at = 0; at < end; at += STRIDE) {
    if (end > STRIDE) directions.push({ x: -vertices[at + 2], y: -vertices[at + 3] });
    const away = { x: vertices[at] - point.x, y: vertices[at + 1] - point.y };
    if (radius > 0 && dot(away, away) > 0) directions.push(unit(away));
  }
  return directions;
}

function exitsByVertex(concave: Decomposition, edge: Part, intruder: Convex, tolerance: number): Exit[] {
  const neighborhood = neighborhoodOf(concave, edge.order);
  if (!isConvexVertex(neighborhood)) return [];
  const [before, tip, after] = neighborhood;
  const surface = convexOf([tip]);
  const outward = { x: after.y - before.y, y: before.x - after.x };
  const isInNormalCone = (direction: Vec): boolean => {
    const rise = [dot(before, direction), dot(after, direction)].map((level) => dot(tip, direction) - level);
    return Math.min(...rise) >= -tolerance && (Math.max(...rise) > tolerance || dot(outward, direction) > 0);
  };
  return separatingDirections(intruder, tip)
    .filter(isInNormalCone)
    .flatMap((direction) => {
      const needed = translationOver(surface, intruder, direction, tolerance);
      return needed?.y === 0 ? [{ surface, intruder, axis: { gap: -needed.x, ...direction } }] : [];
    });
}

/** The shortest exit from a concave shape that is at least `least` long. */
export function shortestExit(
  concave: Decomposition,
  intruder: Intruder,
  least: number,
  slack: number,
): Exit | undefined {
  const tolerance = LEVEL * slack;
  const area = aabb2Of(intruder.tip ? convexOf([intruder.tip]) : intruder.convex, 2 * tolerance);
  let best: Exit | undefined;
  let bestOrder = 0;
  concave.edges.tree.walk(
    (rect) => aabb2Distance(rect, area),
    (edge) => {
      const byVertex = intruder.tip ? [] : exitsByVertex(concave, edge, intruder.convex, tolerance);
      for (const exit of [exitByEdge(concave, edge, intruder, tolerance), ...byVertex]) {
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
