// The narrow phase for a pair whose host is concave: convex tests on its pieces, found through their R-tree. The guest
// may be concave too.

import { aabb2Distance } from '../../core/aabb.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import {
  aabb2Of,
  type Convex,
  convexOf,
  invert,
  STRIDE,
  scratchConvex,
  transformConvex,
  verticesOf,
} from '../shapes/convex.ts';
import type { Decomposition, Part } from '../shapes/decompose.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';
import { type Exit, isConvexVertex, neighborhoodOf, shortestExit } from './internal-edges.ts';
import { contactOf } from './manifold.ts';
import type { Pair } from './pair.ts';
import { type Separation, scratchSeparation } from './sat.ts';
import { type Separate, separate } from './separate.ts';

const moved = scratchConvex();
const axis = scratchSeparation();

/** The distance between the bodies or, if they touch, the gap of some two pieces that do. */
export function concaveGap(pair: Pair, { pieces }: Decomposition): number {
  const margin = marginFor(pair.size);
  let least = Number.MAX_VALUE;
  for (const piece of piecesOf(pair.guest)) {
    const area = aabb2Of(transformConvex(piece, pair.guestToHost, moved), margin);
    pieces.tree.walk(
      (rect) => aabb2Distance(rect, area),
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

/** Two pieces that touch, and the axis of least penetration for those two alone. */
interface PieceOverlap {
  readonly host: Part;
  readonly guest: Part | undefined;
  readonly axis: Separation;
}

function deepestOverlap(pair: Pair, { pieces }: Decomposition, method: Separate): PieceOverlap | undefined {
  const { slack } = pair;
  let deepest: PieceOverlap | undefined;
  for (const guest of pair.guest.concave?.pieces.all ?? [undefined]) {
    transformConvex(guest?.convex ?? pair.guest, pair.guestToHost, moved);
    for (const host of pieces.tree.search(aabb2Of(moved, marginFor(pair.size))).sort((a, b) => a.order - b.order)) {
      method(host.convex, moved, slack, slack, axis);
      if (axis.gap <= slack && axis.gap < (deepest?.axis.gap ?? Infinity) - slack) {
        deepest = { host, guest, axis: { ...axis } };
      }
    }
  }
  return deepest;
}

function inHost(pair: Pair, guest: Convex): Convex {
  return transformConvex(guest, pair.guestToHost, scratchConvex());
}

/** The guest's exit, in the host's coordinates, by one vertex of either body, if that vertex is convex. */
function exitOfVertex(pair: Pair, owner: 'host' | 'guest', vertex: number, depth: number): Exit | undefined {
  const neighborhood = neighborhoodOf(pair[owner], vertex);
  if (!isConvexVertex(neighborhood)) return undefined;
  const convex = transformConvex(
    convexOf(neighborhood),
    owner === 'host' ? invert(pair.guestToHost) : pair.guestToHost,
    scratchConvex(),
  );
  const intruder = { convex, tip: verticesOf(convex)[1] };
  if (owner === 'guest') return shortestExit(pair.host, intruder, depth, pair.slack);
  const exit = shortestExit(pair.guest, intruder, depth, pair.slack);
  if (!exit) return undefined;
  const { cos, sin } = pair.guestToHost;
  const { gap, x, y } = exit.axis;
  const reversed = { gap, x: sin * y - cos * x, y: -(sin * x + cos * y) };
  return { surface: inHost(pair, exit.intruder), intruder: inHost(pair, exit.surface), axis: reversed };
}

/** Between two concave bodies: the shortest exit by a convex vertex of the two pieces, or else one by any. */
function exitOfVertices(pair: Pair, host: Part, guest: Part, depth: number): Exit | undefined {
  let best: Exit | undefined;
  const tryVertex = (owner: 'host' | 'guest', vertex: number): void => {
    const exit = exitOfVertex(pair, owner, vertex, depth);
    if (exit && exit.axis.gap > (best?.axis.gap ?? -Infinity)) best = exit;
  };
  for (const vertex of guest.ringVertices) tryVertex('guest', vertex);
  for (const vertex of host.ringVertices) tryVertex('host', vertex);
  for (let vertex = 0; !best && vertex < pair.guest.end / STRIDE; vertex++) tryVertex('guest', vertex);
  return best;
}

/** The deepest contact among the pieces. If that would push through an internal edge, the nearest exit that does not. */
export function concaveContact(pair: Pair, decomposition: Decomposition, method: Separate): Contact | undefined {
  const deepest = deepestOverlap(pair, decomposition, method);
  if (!deepest) return undefined;
  const { host, guest } = deepest;
  const depth = -deepest.axis.gap;
  const convex = inHost(pair, guest?.convex ?? pair.guest);
  const exit = guest
    ? exitOfVertices(pair, host, guest, depth)
    : shortestExit(pair.host, { convex }, depth, pair.slack);
  return contactOf(pair, exit?.surface ?? host.convex, exit?.intruder ?? convex, exit?.axis ?? deepest.axis);
}
