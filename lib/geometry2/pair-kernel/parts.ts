import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { aabb2Of, type Convex, convexOf, STRIDE, verticesOf } from '../shapes/convex.ts';
import { type PreparedShape2, piecesOf } from '../shapes/prepared-shape.ts';

/** The kernel tests a core in two vectors of four lanes. */
export const MAX_VERTICES = 8;

/** A convex part of a shape, with its vertices about its own centre. */
export interface Part {
  readonly center: Vec;
  readonly convex: Convex;
  readonly boundingRadius: number;
  readonly inscribedRadius: number;
}

/** Cuts a convex ring by chords from its first vertex. */
function fanOut(ring: readonly Vec[]): Vec[][] {
  if (ring.length <= MAX_VERTICES) return [[...ring]];
  const rings: Vec[][] = [];
  for (let start = 1; start < ring.length - 1; start += MAX_VERTICES - 2) {
    rings.push([ring[0], ...ring.slice(start, start + MAX_VERTICES - 1)]);
  }
  return rings;
}

function partOf(ring: readonly Vec[], radius: number): Part {
  // The normals are found before the shift, which would round a short edge away.
  const convex = convexOf(ring, radius);
  const { minX, minY, maxX, maxY } = aabb2Of(convex);
  const center = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  let coreRadius = 0;
  for (const [index, { x, y }] of ring.entries()) {
    convex.vertices[index * STRIDE] = x - center.x;
    convex.vertices[index * STRIDE + 1] = y - center.y;
    coreRadius = Math.max(coreRadius, lengthOf(x - center.x, y - center.y));
  }
  // The centre of a point or a segment is on it.
  return { center, convex, boundingRadius: coreRadius + radius, inscribedRadius: ring.length > 2 ? -Infinity : radius };
}

/** Parts of at most MAX_VERTICES whose union is the shape. */
export function partsOf(prepared: PreparedShape2): Part[] {
  return piecesOf(prepared).flatMap((piece) => fanOut(verticesOf(piece)).map((ring) => partOf(ring, piece.radius)));
}
