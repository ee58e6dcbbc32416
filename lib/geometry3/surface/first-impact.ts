// A convex body's cast against a surface: conservative advancement on each triangle that its AABB meets on the way.
import { CastTraversal, DONE } from '../../bvh/bvh4-traversal.ts';
import { positivePart } from '../../core/math/branchless.ts';
import { SAFETY } from '../../core/math/tolerance.ts';
import { sorted } from '../../core/order.ts';
import { centroidOf } from '../../core/placed.ts';
import { Vector, vectorOf } from '../math/vector.ts';
import { ConvexCast } from '../shape-cast/convex-cast.ts';
import { continuationAt, faceNormalAt, NO_TRIANGLE } from './internal-edges.ts';
import type { LocalContact, TrianglePair } from './triangle-pair.ts';

/** Triangles that are met within this fraction of the move of each other are met together. */
const TIE = 1e-9;

/** An axis within this sine of a triangle's normal is that normal, but for rounding. */
const SAME_AXIS = 1e-7;

const cast = new ConvexCast();
const traversal = new CastTraversal();
const shift = new Float64Array(3);
const axis = new Vector();
const scratch = new Vector();

export interface Impact {
  readonly fraction: number;
  readonly triangle: number;
  /** From the triangle toward the body. */
  readonly axis: Vector;
}

/** Replaces an axis by the triangle's normal, if only rounding tells them apart. */
export function snapToFace({ normal }: TrianglePair, axis: Vector): Vector {
  if (scratch.cross(axis, normal).length() > SAME_AXIS) return axis;
  const side = axis.dot(normal) < 0 ? -1 : 1;
  return axis.copy(normal).scale(side);
}

/**
 * Finds most impacts without GJK: where the body's foremost vertex comes down on the face, and where a likely plane
 * keeps the two apart until `limit`. It gives the fraction and writes `axis`, or Infinity, or NaN if it cannot tell.
 */
function quickTimeOfImpact(pair: TrianglePair, move: Vector, limit: number): number {
  const margin = pair.margin + SAFETY * move.length();
  const gap = pair.faceBody(axis.copy(pair.normal)) - pair.radius;
  const closing = positivePart(-move.dot(axis));
  if (gap - closing * limit > margin) return Infinity;
  const toPlane = gap / closing;
  if (gap > margin && toPlane <= limit && !pair.isThin && pair.isOverFace(axis, move, toPlane, scratch)) return toPlane;
  if (pair.isOverFace(axis, move, limit, scratch)) return Number.NaN;
  return pair.faceBody(scratch) - pair.radius - positivePart(-move.dot(scratch)) * limit > margin
    ? Infinity
    : Number.NaN;
}

/**
 * The triangles that the body meets first, earliest first. One that it touches at the start is passed over if `skip`
 * says so, and otherwise ends the search with the result 'touching'.
 */
export function firstImpacts(pair: TrianglePair, move: Vector, skip: () => boolean): Impact[] | 'touching' {
  const impacts: Impact[] = [];
  move.store(shift, 0);
  traversal.start(pair.surface.bvh, pair.bodyAabb(), shift);
  for (let triangle = traversal.next(); triangle !== DONE; triangle = traversal.next()) {
    let fraction = quickTimeOfImpact(pair.load(triangle), move, traversal.limit);
    if (Number.isNaN(fraction)) {
      if (cast.startsTouching(pair)) {
        if (skip()) continue;
        return 'touching';
      }
      fraction = cast.timeOfImpact(move, traversal.limit);
      snapToFace(pair, axis.copy(cast.axis));
    }
    if (fraction > traversal.limit) continue;
    impacts.push({ fraction, triangle, axis: new Vector().copy(axis) });
    traversal.limit = Math.min(traversal.limit, fraction + TIE);
  }
  if (impacts.length < 2) return impacts;
  const earliest = impacts.filter(({ fraction }) => fraction <= traversal.limit);
  return sorted(earliest, (a, b) => a.fraction - b.fraction || a.triangle - b.triangle);
}

/** The contact of an impact, with the pair left on its triangle. */
export function contactAtImpact(pair: TrianglePair, move: Vector, { fraction, triangle, axis }: Impact): LocalContact {
  pair.load(triangle).guestToHost.translation.add(move, fraction);
  return pair.contactAlong(axis, pair.radius);
}

/** The contact of the first of some simultaneous impacts that is not on an internal edge. */
export function contactOfImpacts(pair: TrianglePair, move: Vector, impacts: readonly Impact[]): LocalContact {
  let fallback: LocalContact | undefined;
  for (const impact of impacts) {
    const contact = contactAtImpact(pair, move, impact);
    // A round body first touches at the surface's nearest point to its core, which no internal edge can be.
    if (pair.radius > pair.triangle.weldDistance()) return contact;
    const point = vectorOf(centroidOf(contact.points));
    const triangle = continuationAt(pair.surface, pair.triangle, point, impact.axis);
    if (triangle === NO_TRIANGLE) return contact;
    if (fallback) continue;
    // The body grazes the triangle that goes on from this edge.
    pair.load(triangle).guestToHost.translation.add(move, impact.fraction);
    pair.faceBody(faceNormalAt(pair.surface, pair.triangle, point, axis));
    fallback = { normal: axis.plain(), depth: 0, points: contact.points, triangle };
  }
  return fallback as LocalContact;
}
