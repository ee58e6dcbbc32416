// Casts that ignore what they only touch at the start, as a bullet does the wall that it has just bounced off. The cast
// is made again from slightly farther on, so that another part of the same concave body or mesh can still be hit.

import { slackFor } from '../../core/math/tolerance.ts';
import { dot3, length3, loadVec3, plus, scaled, toVec3 } from '../../core/math/vec3.ts';
import { magnitudeOf, placedAt } from '../../core/placed.ts';
import type { Placed, ShapeCastHit, Space } from '../../core/space.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';

type Hit = ShapeCastHit<VecIn<Dimension>>;

/** A gap or overlap of up to this many slacks is a touch. It covers the rounding of a position taken from a hit. */
const TOUCH = 128;

/** The second cast starts this many touches along the move. */
const HEAD_START = 64;

/** A move exactly along a surface is lifted off it. A crease needs that more than once. */
const MAX_LIFTS = 4;

/** Given the plain hit of a cast, the first one that is not a touch at the start which the move then leaves. */
export function hitAfterLeaving(
  space: Space,
  mover: Placed,
  shift: Float64Array,
  other: Placed,
  first: Hit,
): Hit | undefined {
  const touch = TOUCH * slackFor(magnitudeOf(space, mover) + magnitudeOf(space, other));
  const move = loadVec3(space.dimension, shift, 0);
  const closing = ({ normal }: Hit): number => dot3(move, toVec3(normal));
  const isAtStart = (hit: Hit, body: Placed): boolean =>
    hit.fraction === 0 || (hit.fraction * closing(hit) <= touch && space.distance(body, other) <= touch);
  const length = length3(move);
  if (length === 0 || first.depth > touch || !isAtStart(first, mover)) return first;

  const skipped = (HEAD_START * touch) / length;
  const rest = scaled(move, Math.max(0, 1 - skipped));
  let start = plus(loadVec3(space.dimension, mover.poses, mover.at), move, skipped);
  for (let lifts = 0; lifts <= MAX_LIFTS; lifts++) {
    const body = placedAt(space, mover, start);
    const hit = space.shapeCast(body, [rest.x, rest.y, rest.z], other);
    if (!hit) return undefined;
    if (!isAtStart(hit, body)) return { ...hit, fraction: Math.min(1, skipped + hit.fraction * (1 - skipped)) };
    if (hit.depth > 2 * touch || closing(hit) > touch) return closing(first) > touch ? first : { ...hit, fraction: 0 };
    start = plus(start, toVec3(hit.normal), -hit.depth - 2 * touch);
  }
  return first;
}
