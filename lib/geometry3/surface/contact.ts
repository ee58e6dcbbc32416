// The contact of a surface and a convex body is that of the deepest triangle, by GJK and EPA. The shortest way out of
// one triangle may lead along the surface into the next, so an axis that rests on an internal edge is not accepted.
import { sorted } from '../../core/order.ts';
import { centroidOf } from '../../core/placed.ts';
import { COPLANAR } from '../contact/manifold.ts';
import { Separation } from '../contact/minkowski-difference.ts';
import { separatePair } from '../contact/narrow-phase.ts';
import { Vector, vectorOf, ZERO } from '../math/vector.ts';
import { contactAtImpact, firstImpacts, type Impact, snapToFace } from './first-impact.ts';
import { continuationAt, faceNormalAt, NO_TRIANGLE } from './internal-edges.ts';
import type { LocalContact, TrianglePair } from './triangle-pair.ts';

/** How the body overlaps one triangle. A gap is between the cores, so it is negative where they overlap. */
interface Overlap {
  readonly triangle: number;
  readonly axis: Vector;
  readonly gap: number;
  /** The same along the triangle's normal. */
  readonly face: Vector;
  readonly faceGap: number;
  /** Once it has been asked for: the contact along `axis`, or null if that rests on an internal edge. */
  contact?: LocalContact | null;
}

/** How far above a plane a body is lifted, in its bounding radii, to clear neighbours that are not quite in it. */
const CLEARANCE = 0.01;

/** Two normals are alike if their dot product is over this: they are within some 45 degrees. */
const ALIKE = 0.7;

const separation = new Separation();
const face = new Vector();

/** As `separatePair`, but it may say no where the gap is over `limit`. Most triangles need no GJK. */
function separateTriangle(pair: TrianglePair, faceGap: number, limit: number): boolean {
  if (faceGap > limit + pair.margin) return false;
  if (!pair.isOverFace(face, ZERO, 0, separation.axis)) {
    return pair.faceBody(separation.axis) <= limit + pair.margin && separatePair(pair, separation);
  }
  if (pair.isThin || faceGap < pair.margin || faceGap > pair.radius - pair.margin)
    return separatePair(pair, separation);
  separation.axis.copy(face);
  separation.gap = faceGap;
  return true;
}

/** The deepest first. Where the body's core is clear of a triangle, that is left out if another is nearer. */
function overlapsOf(pair: TrianglePair): Overlap[] {
  const overlaps: Overlap[] = [];
  let limit = pair.radius;
  for (const triangle of pair.surface.trianglesIn(pair.bodyAabb())) {
    const faceGap = pair.load(triangle).faceBody(face.copy(pair.normal));
    if (!separateTriangle(pair, faceGap, limit)) continue;
    if (separation.gap > pair.triangle.weldDistance()) limit = Math.min(limit, separation.gap);
    // A triangle's own normal wins a tie, such as that of a body which rests on it.
    const onFace = faceGap >= separation.gap - (separation.gap > pair.slack ? 1 : COPLANAR) * pair.slack;
    const axis = new Vector().copy(onFace ? face : snapToFace(pair, separation.axis));
    overlaps.push({
      triangle,
      axis,
      gap: onFace ? Math.min(faceGap, pair.radius) : separation.gap,
      face: new Vector().copy(face),
      faceGap,
    });
  }
  return sorted(overlaps, (a, b) => a.gap - b.gap);
}

function contactUnlessInternal(pair: TrianglePair, overlap: Overlap): LocalContact | null {
  if (overlap.contact === undefined) {
    const contact = pair.load(overlap.triangle).contactAlong(overlap.axis, overlap.gap);
    const point = vectorOf(centroidOf(contact.points));
    overlap.contact = continuationAt(pair.surface, pair.triangle, point, overlap.axis) === NO_TRIANGLE ? contact : null;
  }
  return overlap.contact;
}

/** Whether pushing the body out by an acceptable contact frees it from a triangle too. */
function isFreedBy(pair: TrianglePair, { triangle }: Overlap, other: Overlap): boolean {
  if (other.contact === null) return false;
  const gap = pair.load(triangle).gapAlong(other.axis);
  return gap >= other.gap - pair.triangle.weldDistance() && contactUnlessInternal(pair, other) !== null;
}

/**
 * Whether the body would be as deep in a triangle's surface after going that depth along another axis. It would in a
 * floor that it is stuck through, and would not in the side of a floor tile whose top it rests on.
 */
function staysSunk(pair: TrianglePair, { face, faceGap }: Overlap, axis: Vector): boolean {
  if (Math.abs(face.dot(axis)) > ALIKE) return true;
  const depth = pair.radius - faceGap;
  const start = new Vector().copy(pair.position);
  pair.position.add(axis, depth);
  const overlaps = overlapsOf(pair);
  pair.position.copy(start);
  return overlaps.some((other) => Math.abs(other.face.dot(face)) > ALIKE && pair.radius - other.faceGap > depth / 2);
}

/**
 * The contact along a triangle's normal. The body is lifted clear of the triangle's plane and cast back, because the
 * plane alone overstates the depth where the surface curves away under the body.
 */
function contactAlongFace(pair: TrianglePair, { triangle }: Overlap): LocalContact {
  const { surface, position } = pair;
  const { a, b, c } = pair.load(triangle).triangle;
  const axis = faceNormalAt(
    surface,
    pair.triangle,
    new Vector()
      .copy(a)
      .add(b)
      .add(c)
      .scale(1 / 3),
    new Vector(),
  );
  const gap = pair.faceBody(axis);
  const { margin, slack } = pair;
  const toPlane = Math.max(0, pair.radius - gap);
  const lift = toPlane + CLEARANCE * pair.guestShape.boundingRadius + pair.triangle.weldDistance();
  const start = new Vector().copy(position);
  const move = new Vector().copy(axis).scale(-lift - margin);
  position.add(axis, lift);
  const [impact] = firstImpacts(pair, move, () => true) as Impact[];
  const landing = impact && contactAtImpact(pair, move, impact);
  position.copy(start);
  if (!landing) return pair.load(triangle).contactAlong(axis, gap);
  const depth = lift - impact.fraction * move.length();
  const onPlane = Math.abs(depth - toPlane) <= COPLANAR * slack;
  return { ...landing, normal: axis.plain(), depth: onPlane ? toPlane : Math.max(0, depth) };
}

/** Defined exactly when `gapToSurface` is not positive. */
export function localContact(pair: TrianglePair): LocalContact | undefined {
  const overlaps = overlapsOf(pair);
  if (overlaps.length === 0) return undefined;
  const [deepest] = overlaps;
  // Where a round body's core is clear of the surface, the nearest point is the answer, and is on no internal edge.
  if (deepest.gap > pair.load(deepest.triangle).triangle.weldDistance()) {
    return pair.contactAlong(deepest.axis, deepest.gap);
  }
  const best = overlaps.find((overlap) => contactUnlessInternal(pair, overlap));
  // A thin body that is stuck through a floor has only internal edges there, whatever else it touches.
  const suspects = overlaps.filter(({ faceGap }) => !best || faceGap < best.gap).sort((a, b) => a.faceGap - b.faceGap);
  const wayOut = best ? best.axis : suspects[suspects.length - 1].face;
  const stuck = suspects.find(
    (overlap) =>
      !(best && overlaps.some((other) => isFreedBy(pair, overlap, other))) && staysSunk(pair, overlap, wayOut),
  );
  const alongFace = stuck && contactAlongFace(pair, stuck);
  return best?.contact && !(alongFace && alongFace.depth > best.contact.depth) ? best.contact : alongFace;
}
