// Finds where a ring crosses or touches itself. One that only touches, such as a keyhole, is a sound shape.
import type { Rect, RectTree } from '../tree/rect-tree.ts';
import { samePoint, turning } from './ring.ts';
import type { Vec } from './types.ts';

/** The edge of a ring from its corner `order` to the next. */
export interface RingEdge extends Rect {
  readonly order: number;
}

export interface Meeting {
  readonly place: Vec;
  /** Two edges cross in their middles; a corner lies on an edge and seems to go through; or it stays on one side. */
  readonly kind: 'crossing' | 'passing' | 'touch';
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
  const a = ring[edge];
  const b = ring[(edge + 1) % ring.length];
  const c = ring[other];
  const d = ring[(other + 1) % ring.length];
  const sideOfA = turning(c, d, a);
  const sideOfB = turning(c, d, b);
  if (sideOfA === 0 && between(c, d, a) && !samePoint(a, d)) {
    const [before, pivot] = samePoint(a, c) ? [ring.at(other - 1) as Vec, c] : [c, a];
    const sides = sideOfPath(before, pivot, d, ring.at(edge - 1) as Vec) * sideOfPath(before, pivot, d, b);
    return { place: a, kind: sides < 0 ? 'passing' : 'touch' };
  }
  if (Math.sign(sideOfA) * Math.sign(sideOfB) >= 0) return undefined;
  if (Math.sign(turning(a, b, c)) * Math.sign(turning(a, b, d)) >= 0) return undefined;
  const share = sideOfA / (sideOfA - sideOfB);
  return { place: { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }, kind: 'crossing' };
}

/** The first meeting along the ring of the worst kind that there is. `spend` is told how many pairs are compared. */
export function selfMeeting(
  ring: readonly Vec[],
  edges: readonly RingEdge[],
  tree: RectTree<RingEdge>,
  spend: (steps: number) => void,
): Meeting | undefined {
  let worst: Meeting | undefined;
  for (const edge of edges) {
    const near = tree.search(edge);
    spend(near.length);
    for (const other of near) {
      const meeting = other === edge ? undefined : meetingOf(ring, edge.order, other.order);
      if (meeting?.kind === 'crossing') return meeting;
      if (!worst || (worst.kind === 'touch' && meeting?.kind === 'passing')) worst = meeting;
    }
  }
  return worst;
}
