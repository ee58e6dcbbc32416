// A point or a circle swept against a convex body, which is what most rays and sweeps are. It answers only the plain
// cases, and leaves grazes, corners and starts in contact to the general sweep.

import { lengthOf } from '../../core/math/vec.ts';
import type { Impact } from '../../core/space.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { nextCorner, STRIDE } from '../shapes/convex.ts';
import { identity, type PlacedOutline, transformOf } from '../shapes/placed.ts';
import type { Outline } from '../shapes/prepared-shape.ts';
import { sweepAgainst } from './shape-cast.ts';

/** A case is plain if it is this share of the sizes involved from being another. */
const PLAIN = 1e-9;

type Verdict = 'hit' | 'miss' | 'unsure';

const frame = identity();
/** The ball's way in the other body's coordinates, with both radii given to the ball. */
const way = { x: 0.5, y: 0.5, shiftX: 0.5, shiftY: 0.5, length: 0.5, radius: 0.5, margin: 0.5 };
/** The share of the way at a hit, and the normal out of the body there. */
const hit = { share: 0.5, x: 0.5, y: 0.5 };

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
function againstPolygon(form: Outline): Verdict {
  const { corners, end } = form;
  const { x, y, shiftX, shiftY, radius, margin } = way;
  let enter = 0;
  let face = -1;
  let leave = 1;
  let surelyInside = 0;
  for (let at = 0; at < end; at += STRIDE) {
    const gap = (x - corners[at]) * corners[at + 2] + (y - corners[at + 1]) * corners[at + 3] - radius;
    const closing = -(shiftX * corners[at + 2] + shiftY * corners[at + 3]);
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

  const next = nextCorner(form, face);
  hit.share = enter;
  hit.x = corners[face + 2];
  hit.y = corners[face + 3];
  const along = (y + enter * shiftY) * hit.x - (x + enter * shiftX) * hit.y;
  const pastStart = along - (corners[face + 1] * hit.x - corners[face] * hit.y);
  const beforeEnd = corners[next + 1] * hit.x - corners[next] * hit.y - along;
  if (pastStart > margin && beforeEnd > margin) return enter < 1 - PLAIN ? 'hit' : 'unsure';
  const corner = pastStart <= margin ? face : next;
  return againstCorner(corners[corner], corners[corner + 1]) === 'hit' && facesOutAt(form, corner) ? 'hit' : 'unsure';
}

/** Whether the hit's normal lies between those of the two faces at a corner, so that the corner is what was met. */
function facesOutAt({ corners, end }: Outline, corner: number): boolean {
  const before = (corner === 0 ? end : corner) - STRIDE;
  const afterFirst = corners[before + 2] * hit.y - corners[before + 3] * hit.x;
  return afterFirst > PLAIN && hit.x * corners[corner + 3] - hit.y * corners[corner + 2] > PLAIN;
}

/** As `sweepAgainst`, and much faster for a point or a circle. */
export function sweepQuickly(
  mover: PlacedOutline,
  shift: ArrayLike<number>,
  other: PlacedOutline,
): Impact<Vec> | undefined {
  const { form } = other;
  if (mover.form.coreReach > 0 || form.concave) return sweepAgainst(mover, shift, other);
  const startX = mover.poses[mover.at];
  const startY = mover.poses[mover.at + 1];
  const { cos, sin, x, y } = transformOf(other, startX, startY, frame);
  way.x = -(cos * x + sin * y);
  way.y = sin * x - cos * y;
  way.shiftX = cos * shift[0] + sin * shift[1];
  way.shiftY = cos * shift[1] - sin * shift[0];
  way.length = lengthOf(shift[0], shift[1]);
  way.radius = mover.form.radius + form.radius;
  way.margin = PLAIN * (way.length + way.radius + form.coreReach + Math.abs(x) + Math.abs(y));
  if (way.length <= way.margin) return sweepAgainst(mover, shift, other);

  const verdict = form.end === STRIDE ? againstCorner(form.corners[0], form.corners[1]) : againstPolygon(form);
  if (verdict !== 'hit') return verdict === 'miss' ? undefined : sweepAgainst(mover, shift, other);
  const normal = { x: sin * hit.y - cos * hit.x + 0, y: -(sin * hit.x + cos * hit.y) + 0 };
  const point = {
    x: startX + hit.share * shift[0] + mover.form.radius * normal.x,
    y: startY + hit.share * shift[1] + mover.form.radius * normal.y,
  };
  return { fraction: hit.share, normal, depth: 0, points: [point] };
}
