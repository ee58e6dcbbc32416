// A point or a circle cast against a convex body, which is what most rays and sweeps are: a ray against the body grown
// by the radius (Ericson, Real-Time Collision Detection, sections 5.3.2 and 5.3.8). It answers only the clear cases, and
// leaves grazes, vertex hits and starts in contact to the general shape cast.

import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { lengthOf } from '../../core/math/vec.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { nextVertex, STRIDE } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { castShape } from './shape-cast.ts';

/** A case is clear if it is this fraction of the sizes involved from being another. */
const CLEAR = 1e-9;

type Verdict = 'hit' | 'miss' | 'unsure';

const frame = identity();
/** The path of the centre in the other body's coordinates, and the sum of both radii. */
const ray = {
  x: ANY_DOUBLE,
  y: ANY_DOUBLE,
  shiftX: ANY_DOUBLE,
  shiftY: ANY_DOUBLE,
  length: ANY_DOUBLE,
  radius: ANY_DOUBLE,
  margin: ANY_DOUBLE,
};
/** The fraction of the ray at a hit, and the normal out of the body there. */
const hit = { fraction: ANY_DOUBLE, x: ANY_DOUBLE, y: ANY_DOUBLE };

function againstVertex(vertexX: number, vertexY: number): Verdict {
  const { shiftX, shiftY, length, radius, margin } = ray;
  const x = vertexX - ray.x;
  const y = vertexY - ray.y;
  if (lengthOf(x, y) <= radius + margin) return 'unsure';
  const ahead = (x * shiftX + y * shiftY) / length;
  const aside = Math.abs(x * shiftY - y * shiftX) / length;
  if (ahead <= 0 || aside > radius + margin) return 'miss';
  if (aside >= radius - margin) return 'unsure';
  const distance = ahead - Math.sqrt((radius - aside) * (radius + aside));
  // Near a graze, the distance along the ray is far less exact than a gap.
  if (distance >= length - margin) {
    return distance > length && lengthOf(x - shiftX, y - shiftY) > radius + margin ? 'miss' : 'unsure';
  }
  hit.fraction = distance / length;
  const normalX = hit.fraction * shiftX - x;
  const normalY = hit.fraction * shiftY - y;
  const size = lengthOf(normalX, normalY);
  hit.x = normalX / size;
  hit.y = normalY / size;
  return 'hit';
}

/** Clips the ray against each face, pushed out by the radius. Where it enters past a face's end, a vertex decides. */
function againstPolygon(prepared: PreparedShape2): Verdict {
  const { vertices, end } = prepared;
  const { x, y, shiftX, shiftY, radius, margin } = ray;
  let enter = 0;
  let face = -1;
  let leave = 1;
  let surelyInside = 0;
  for (let at = 0; at < end; at += STRIDE) {
    const gap = (x - vertices[at]) * vertices[at + 2] + (y - vertices[at + 1]) * vertices[at + 3] - radius;
    const closing = -(shiftX * vertices[at + 2] + shiftY * vertices[at + 3]);
    if (gap > margin) {
      if (gap - closing > margin) return 'miss';
      surelyInside = Math.max(surelyInside, (gap - margin) / closing);
      if (gap > enter * closing) {
        enter = gap / closing;
        face = at;
      }
    } else if (gap - closing > margin) leave = Math.min(leave, (gap - margin) / closing);
  }
  if (surelyInside > leave) return 'miss';
  if (face < 0) return 'unsure';

  const next = nextVertex(prepared, face);
  hit.fraction = enter;
  hit.x = vertices[face + 2];
  hit.y = vertices[face + 3];
  const along = (y + enter * shiftY) * hit.x - (x + enter * shiftX) * hit.y;
  const pastStart = along - (vertices[face + 1] * hit.x - vertices[face] * hit.y);
  const beforeEnd = vertices[next + 1] * hit.x - vertices[next] * hit.y - along;
  if (pastStart > margin && beforeEnd > margin) return enter < 1 - CLEAR ? 'hit' : 'unsure';
  const vertex = pastStart <= margin ? face : next;
  return againstVertex(vertices[vertex], vertices[vertex + 1]) === 'hit' && facesOutAt(prepared, vertex)
    ? 'hit'
    : 'unsure';
}

/** Whether the hit's normal lies between those of the two faces at a vertex, so that the vertex is what was met. */
function facesOutAt({ vertices, end }: PreparedShape2, vertex: number): boolean {
  const before = (vertex === 0 ? end : vertex) - STRIDE;
  const afterFirst = vertices[before + 2] * hit.y - vertices[before + 3] * hit.x;
  return afterFirst > CLEAR && hit.x * vertices[vertex + 3] - hit.y * vertices[vertex + 2] > CLEAR;
}

/** As `castShape`, and much faster for a point or a circle. */
export function castCircleOrShape(
  mover: Placed2,
  shift: ArrayLike<number>,
  other: Placed2,
): ShapeCastHit<Vec> | undefined {
  const { prepared } = other;
  if (mover.prepared.coreBoundingRadius > 0 || prepared.concave) return castShape(mover, shift, other);
  const startX = mover.poses[mover.at];
  const startY = mover.poses[mover.at + 1];
  const { cos, sin, x, y } = transformOf(other, startX, startY, frame);
  ray.x = -(cos * x + sin * y);
  ray.y = sin * x - cos * y;
  ray.shiftX = cos * shift[0] + sin * shift[1];
  ray.shiftY = cos * shift[1] - sin * shift[0];
  ray.length = lengthOf(shift[0], shift[1]);
  ray.radius = mover.prepared.radius + prepared.radius;
  ray.margin = CLEAR * (ray.length + ray.radius + prepared.coreBoundingRadius + Math.abs(x) + Math.abs(y));
  if (ray.length <= ray.margin) return castShape(mover, shift, other);

  const verdict =
    prepared.end === STRIDE ? againstVertex(prepared.vertices[0], prepared.vertices[1]) : againstPolygon(prepared);
  if (verdict !== 'hit') return verdict === 'miss' ? undefined : castShape(mover, shift, other);
  const normal = { x: sin * hit.y - cos * hit.x + 0, y: -(sin * hit.x + cos * hit.y) + 0 };
  const point = {
    x: startX + hit.fraction * shift[0] + mover.prepared.radius * normal.x,
    y: startY + hit.fraction * shift[1] + mover.prepared.radius * normal.y,
  };
  return { fraction: hit.fraction, normal, depth: 0, points: [point] };
}
