// Tests for a pair whose host is concave, piece by piece. The guest may be concave too.
import { marginFor } from '../math/tolerance.ts';
import { distanceBetweenRects } from '../tree/rect-tree.ts';
import { type Convex, invert, rectOf, scratchConvex, transformConvex } from './convex.ts';
import type { Decomposition, Part } from './decompose.ts';
import { contactOf } from './manifold.ts';
import { piecesOf } from './outline.ts';
import type { Pair } from './pair.ts';
import { type Separation, scratchSeparation } from './sat.ts';
import { leavesOutline, wayOut } from './seams.ts';
import { type Separate, separate } from './separate.ts';
import type { Contact } from './types.ts';

const moved = scratchConvex();
const axis = scratchSeparation();

/** The distance between the bodies or, if they touch, the gap of some two pieces that do. */
export function concaveGap(pair: Pair, { pieces }: Decomposition): number {
  const margin = marginFor(pair.size);
  let least = Number.MAX_VALUE;
  for (const piece of piecesOf(pair.guest)) {
    const area = rectOf(transformConvex(piece, pair.guestToHost, moved), margin);
    pieces.tree.walk(
      (rect) => distanceBetweenRects(rect, area),
      ({ convex }) => {
        separate(convex, moved, pair.slack, Math.max(least, pair.slack), axis);
        least = Math.min(least, axis.gap);
        return least > pair.slack ? least : -1;
      },
      least,
    );
    if (least <= pair.slack) break;
  }
  return least;
}

/** Two pieces that touch, in the host's coordinates, and which body's seam their shortest way apart would cross. */
interface PieceOverlap {
  readonly host: Convex;
  readonly guest: Convex;
  readonly axis: Separation;
  readonly seam: 'host' | 'guest' | undefined;
}

function seamCrossed(pair: Pair, host: Part, guest: Part | undefined): PieceOverlap['seam'] {
  const { cos, sin } = pair.guestToHost;
  const { x, y } = axis;
  if (!leavesOutline(pair.host, host, x, y, pair.slack)) return 'host';
  const intoHost = { x: -(cos * x + sin * y), y: sin * x - cos * y };
  return guest && !leavesOutline(pair.guest, guest, intoHost.x, intoHost.y, pair.slack) ? 'guest' : undefined;
}

function deepestOverlap(pair: Pair, { pieces }: Decomposition, method: Separate): PieceOverlap | undefined {
  const { slack } = pair;
  let deepest: PieceOverlap | undefined;
  let leastRank = Infinity;
  for (const guestPart of pair.guest.concave?.pieces.all ?? [undefined]) {
    transformConvex(guestPart?.convex ?? pair.guest, pair.guestToHost, moved);
    for (const part of pieces.tree.search(rectOf(moved, marginFor(pair.size))).sort((a, b) => a.order - b.order)) {
      method(part.convex, moved, slack, slack, axis);
      if (axis.gap > slack || axis.gap >= leastRank) continue;
      const seam = seamCrossed(pair, part, guestPart);
      // Of two that are equally deep, the one through no seam is better.
      const rank = seam ? axis.gap + 2 * slack : axis.gap;
      if (rank >= leastRank - slack) continue;
      leastRank = rank;
      deepest = { host: part.convex, guest: { ...moved, corners: moved.corners.slice() }, axis: { ...axis }, seam };
    }
  }
  return deepest;
}

/** The deepest contact among the pieces. If that would push through a seam, the nearest way out that does not. */
export function concaveContact(pair: Pair, decomposition: Decomposition, method: Separate): Contact | undefined {
  const deepest = deepestOverlap(pair, decomposition, method);
  if (!deepest) return undefined;
  const { host, guest, seam } = deepest;
  if (!seam) return contactOf(pair, host, guest, deepest.axis);

  const depth = -deepest.axis.gap - 2 * pair.slack;
  if (seam === 'host') {
    const exit = wayOut(decomposition, guest, depth, pair.slack);
    return contactOf(pair, exit?.edge ?? host, guest, exit?.axis ?? deepest.axis);
  }
  const intruder = transformConvex(host, invert(pair.guestToHost), moved);
  const exit = wayOut(pair.guest.concave as Decomposition, intruder, depth, pair.slack);
  if (!exit) return contactOf(pair, host, guest, deepest.axis);
  const { cos, sin } = pair.guestToHost;
  const { gap, x, y } = exit.axis;
  const edge = transformConvex(exit.edge, pair.guestToHost, moved);
  return contactOf(pair, host, edge, { gap, x: sin * y - cos * x, y: -(sin * x + cos * y) });
}
