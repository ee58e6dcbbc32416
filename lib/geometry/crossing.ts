// Finds where a ring crosses itself. One that only touches itself, such as a keyhole, is a sound shape.
import type { Rect, RectTree } from '../tree/rect-tree.ts';
import { samePoint, turning } from './ring.ts';
import type { Vec } from './types.ts';

/** The edge of a ring from its corner `order` to the next. */
export interface RingEdge extends Rect {
  readonly order: number;
}

export interface Meeting {
  readonly place: Vec;
  readonly crosses: boolean;
}

/** 1 if `point` is strictly left of the path from `before` through `corner` to `after`, -1 if right, 0 if on it. */
function sideOfPath(before: Vec, corner: Vec, after: Vec, point: Vec): number {
  const inward = Math.sign(turning(before, corner, point));
  const outward = Math.sign(turning(corner, after, point));
  return turning(before, corner, after) > 0 ? Math.min(inward, outward) : Math.max(inward, outward);
}

function between(from: Vec, to: Vec, { x, y }: Vec): boolean {
  return (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
}

/** How one edge meets another. Each edge answers for its first corner, so that every corner is looked at once. */
function meetingOf(ring: readonly Vec[], edge: number, other: number): Meeting | undefined {
  const corner = (index: number): Vec => ring[(index + ring.length) % ring.length];
  const [a, b, c, d] = [corner(edge), corner(edge + 1), corner(other), corner(other + 1)];
  const sideOfA = turning(c, d, a);
  const sideOfB = turning(c, d, b);
  if (sideOfA === 0 && between(c, d, a) && !samePoint(a, d)) {
    const [before, pivot] = samePoint(a, c) ? [corner(other - 1), c] : [c, a];
    const crosses = sideOfPath(before, pivot, d, corner(edge - 1)) * sideOfPath(before, pivot, d, b) < 0;
    return { place: a, crosses };
  }
  if (Math.sign(sideOfA) * Math.sign(sideOfB) >= 0) return undefined;
  if (Math.sign(turning(a, b, c)) * Math.sign(turning(a, b, d)) >= 0) return undefined;
  const share = sideOfA / (sideOfA - sideOfB);
  return { place: { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }, crosses: true };
}

/** The first place along the ring where it crosses itself, or else the first where it touches itself. */
export function selfMeeting(
  ring: readonly Vec[],
  edges: readonly RingEdge[],
  tree: RectTree<RingEdge>,
): Meeting | undefined {
  let touch: Meeting | undefined;
  for (const edge of edges) {
    for (const other of tree.search(edge).sort((a, b) => a.order - b.order)) {
      const meeting = other === edge ? undefined : meetingOf(ring, edge.order, other.order);
      if (meeting?.crosses) return meeting;
      touch ??= meeting;
    }
  }
  return touch;
}
