// A seam is an edge between two pieces of a concave body. It is no surface, so nothing is pushed out through it.
import { distanceBetweenRects } from '../tree/rect-tree.ts';
import { type Convex, extentAlong, rectOf, STRIDE } from './convex.ts';
import type { Decomposition, Part } from './decompose.ts';
import { LEVEL } from './manifold.ts';
import type { Outline } from './outline.ts';
import type { Separation } from './sat.ts';
import { lengthOf } from './vec.ts';

/** Whether a direction out of a piece also leads out of the whole outline there. */
export function leavesOutline(outline: Outline, piece: Part, x: number, y: number, slack: number): boolean {
  const count = outline.end / STRIDE;
  const front = extentAlong(piece.convex, x, y);
  const ahead = (corner: number): number => {
    const at = ((corner + count) % count) * STRIDE;
    return outline.corners[at] * x + outline.corners[at + 1] * y - front;
  };
  const tolerance = LEVEL * slack;
  const foremost = piece.ringCorners.filter((corner) => ahead(corner) >= -tolerance);
  const normalAlong = (corner: number): number => {
    const at = ((corner + count) % count) * STRIDE;
    return outline.corners[at + 2] * x + outline.corners[at + 3] * y;
  };
  return foremost.some((corner) => {
    const [before, after] = [ahead(corner - 1), ahead(corner + 1)];
    // Along an edge of the outline that faces this way.
    if (Math.abs(after) <= tolerance && normalAlong(corner) > 0) return true;
    if (Math.abs(before) <= tolerance && normalAlong(corner - 1) > 0) return true;
    // At a tip of the outline, as opposed to the bottom of a notch.
    return foremost.length === 1 && before < 0 && after < 0 && isTip(outline, corner);
  });
}

function isTip({ corners, end }: Outline, corner: number): boolean {
  const at = corner * STRIDE;
  const before = (at + end - STRIDE) % end;
  return corners[before + 2] * corners[at + 3] - corners[before + 3] * corners[at + 2] >= 0;
}

/** The move that takes an intruder from behind an edge to just outside it, if it is behind at all. */
function exitBy({ corners }: Convex, intruder: Convex, slack: number): Separation | undefined {
  const [fromX, fromY, x, y, toX, toY] = corners;
  const behind = fromX * x + fromY * y + extentAlong(intruder, -x, -y) + intruder.radius;
  if (behind < -slack) return undefined;
  const shortOfStart = fromY * x - fromX * y - extentAlong(intruder, -y, x) - intruder.radius;
  const pastEnd = -extentAlong(intruder, y, -x) - intruder.radius - (toY * x - toX * y);
  if (Math.max(shortOfStart, pastEnd) <= slack) return { gap: -behind, x, y };
  const sideways = shortOfStart > 0 ? shortOfStart : -pastEnd;
  const length = lengthOf(behind, sideways);
  return { gap: -length, x: (behind * x - sideways * y) / length, y: (behind * y + sideways * x) / length };
}

/** The shortest move, of at least `least`, that takes an intruder out by an edge of the outline. */
export function wayOut(
  { edges }: Decomposition,
  intruder: Convex,
  least: number,
  slack: number,
): { edge: Convex; axis: Separation } | undefined {
  const area = rectOf(intruder);
  // An exit is measured between extents, which can come nearer than the bodies by this much.
  const allowance = lengthOf(area.maxX - area.minX, area.maxY - area.minY) + LEVEL * slack;
  let best: { edge: Convex; axis: Separation; order: number } | undefined;
  edges.tree.walk(
    (rect) => distanceBetweenRects(rect, area),
    ({ convex: edge, order }) => {
      const axis = exitBy(edge, intruder, slack);
      if (axis && -axis.gap >= least && (!best || (axis.gap - best.axis.gap || best.order - order) > 0)) {
        best = { edge, axis, order };
      }
      return best ? allowance - best.axis.gap : Infinity;
    },
  );
  return best;
}
