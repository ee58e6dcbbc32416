// A point or a circle swept against a convex body, which is what most rays and sweeps are. It answers only the plain
// cases, and leaves grazes, corners and starts in contact to the general sweep.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { lengthOf } from '../../core/math/vec.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { nextVertex, STRIDE } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';
import { castShape } from './shape-cast.ts';

/** A case is plain if it is this share of the sizes involved from being another. */
const PLAIN = 1e-9;

type Verdict = 'hit' | 'miss' | 'unsure';

const frame = identity();
/** The ball's way in the other body's coordinates, with both radii given to the ball. */
const way = {
  x: ANY_DOUBLE,
  y: ANY_DOUBLE,
  shiftX: ANY_DOUBLE,
  shiftY: ANY_DOUBLE,
  length: ANY_DOUBLE,
  radius: ANY_DOUBLE,
  margin: ANY_DOUBLE,
};
/** The share of the way at a hit, and the normal out of the body there. */
const hit = { share: ANY_DOUBLE, x: ANY_DOUBLE, y: ANY_DOUBLE };

function againstCorner(cornerX: number, cornerY: number): Verdict {
  const { shiftX, shiftY, length, radius, margin } = way;
  const x = cornerX - way.x;
  const y = cornerY - way.y;
  if (lengthOf(x, y) <= radius + margin) return 'unsure';
  const ahead = (x * shiftX + y * shiftY) / length;
  const aside = Math.abs(x * shiftY - y * shiftX) / length;
  if (ahead <= 0 || aside > radius + margin) return 'miss';
  if (aside >= radius - margin) return 'unsure';
  const distance = ahead - Math.sqrt((radius - aside) * (radius + aside));
  // Near a graze, the distance along the way is far less exact than a gap.
  if (distance >= length - margin) {
    return distance > length && lengthOf(x - shiftX, y - shiftY) > radius + margin ? 'miss' : 'unsure';
  }
  hit.share = distance / length;
  const normalX = hit.share * shiftX - x;
  const normalY = hit.share * shiftY - y;
  const size = lengthOf(normalX, normalY);
  hit.x = normalX / size;
  hit.y = normalY / size;
  return 'hit';
}

/** Clips the way against each face, pushed out by the radius. Where it enters past a face's end, a corner decides. */
function againstPolygon(prepared: PreparedShape2): Verdict {
  const { vertices, end } = prepared;
  const { x, y, shiftX, shiftY, radius, margin } = way;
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
  hit.share = enter;
  hit.x = vertices[face + 2];
  hit.y = vertices[face + 3];
  const along = (y + enter * shiftY) * hit.x - (x + enter * shiftX) * hit.y;
  const pastStart = along - (vertices[face + 1] * hit.x - vertices[face] * hit.y);
  const beforeEnd = vertices[next + 1] * hit.x - vertices[next] * hit.y - along;
  if (pastStart > margin && beforeEnd > margin) return enter < 1 - PLAIN ? 'hit' : 'unsure';
  const corner = pastStart <= margin ? face : next;
  return againstCorner(vertices[corner], vertices[corner + 1]) === 'hit' && facesOutAt(prepared, corner)
    ? 'hit'
    : 'unsure';
}

/** Whether the hit's normal lies between those of the two faces at a corner, so that the corner is what was met. */
function facesOutAt({ vertices, end }: PreparedShape2, corner: number): boolean {
  const before = (corner === 0 ? end : corner) - STRIDE;
  const afterFirst = vertices[before + 2] * hit.y - vertices[before + 3] * hit.x;
  return afterFirst > PLAIN && hit.x * vertices[corner + 3] - hit.y * vertices[corner + 2] > PLAIN;
}

/** As `sweepAgainst`, and much faster for a point or a circle. */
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
  way.x = -(cos * x + sin * y);
  way.y = sin * x - cos * y;
  way.shiftX = cos * shift[0] + sin * shift[1];
  way.shiftY = cos * shift[1] - sin * shift[0];
  way.length = lengthOf(shift[0], shift[1]);
  way.radius = mover.prepared.radius + prepared.radius;
  way.margin = PLAIN * (way.length + way.radius + prepared.coreBoundingRadius + Math.abs(x) + Math.abs(y));
  if (way.length <= way.margin) return castShape(mover, shift, other);

  const verdict =
    prepared.end === STRIDE ? againstCorner(prepared.vertices[0], prepared.vertices[1]) : againstPolygon(prepared);
  if (verdict !== 'hit') return verdict === 'miss' ? undefined : castShape(mover, shift, other);
  const normal = { x: sin * hit.y - cos * hit.x + 0, y: -(sin * hit.x + cos * hit.y) + 0 };
  const point = {
    x: startX + hit.share * shift[0] + mover.prepared.radius * normal.x,
    y: startY + hit.share * shift[1] + mover.prepared.radius * normal.y,
  };
  return { fraction: hit.share, normal, depth: 0, points: [point] };
}
