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
  scratchConvex,
  transformConvex,
  transformed,
  verticesOf,
} from '../shapes/convex.ts';
import type { Decomposition, Part, Parts } from '../shapes/decompose.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';
import { type Exit, isConvexVertex, neighborhoodOf, shortestExit } from './internal-edges.ts';
import { exitOfDeepestVertex } from './large-concave.ts';
import { contactOf } from './manifold.ts';
import type { Pair } from './pair.ts';
import { type Separation, scratchSeparation } from './sat.ts';
import { type Separate, separate } from './separate.ts';

const moved = scratchConvex();
const axis = scratchSeparation();

/** Two concave bodies are a large pair if the product of their vertex counts is above this. */
const LARGE_PAIR = 1 << 20;

function isLargePair({ host, guest }: Pair): boolean {
  return (host.concave?.edges.all.length ?? 0) * (guest.concave?.edges.all.length ?? 0) > LARGE_PAIR;
}

/**
 * The parts of the guest that decide its gap. Those of a large pair are its edges, which have far tighter AABBs than its
 * pieces. If none of them touches, the host is wholly inside or outside the guest, and one vertex of the host tells which.
 */
function decidingParts(pair: Pair): readonly Convex[] {
  if (!isLargePair(pair)) return piecesOf(pair.guest);
  const { edges, pieces } = pair.guest.concave as Decomposition;
  const vertex = transformed({ x: pair.host.vertices[0], y: pair.host.vertices[1] }, invert(pair.guestToHost));
  const near = pieces.tree.search(aabb2Of(convexOf([vertex]), marginFor(pair.size)));
  return [...near.sort((a, b) => a.order - b.order), ...edges.all].map(({ convex }) => convex);
}

/** The distance between the bodies or, if they touch, the gap of some two pieces that do. */
export function concaveGap(pair: Pair, { pieces }: Decomposition): number {
  const margin = marginFor(pair.size);
  let least = Number.MAX_VALUE;
  for (const piece of decidingParts(pair)) {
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

function deepestOverlap(
  pair: Pair,
  hostParts: Parts,
  guestParts: Parts | undefined,
  method: Separate,
): PieceOverlap | undefined {
  const { slack } = pair;
  let deepest: PieceOverlap | undefined;
  for (const guest of guestParts?.all ?? [undefined]) {
    transformConvex(guest?.convex ?? pair.guest, pair.guestToHost, moved);
    for (const host of hostParts.tree.search(aabb2Of(moved, marginFor(pair.size))).sort((a, b) => a.order - b.order)) {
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
  const neighborhood = neighborhoodOf(pair[owner].concave as Decomposition, vertex);
  if (!isConvexVertex(neighborhood)) return undefined;
  const convex = transformConvex(
    convexOf(neighborhood),
    owner === 'host' ? invert(pair.guestToHost) : pair.guestToHost,
    scratchConvex(),
  );
  const intruder = { convex, tip: verticesOf(convex)[1] };
  const other = owner === 'host' ? pair.guest : pair.host;
  const exit = shortestExit(other.concave as Decomposition, intruder, depth, pair.slack);
  if (!exit || owner === 'guest') return exit;
  const { cos, sin } = pair.guestToHost;
  const { gap, x, y } = exit.axis;
  const reversed = { gap, x: sin * y - cos * x, y: -(sin * x + cos * y) };
  return { surface: inHost(pair, exit.intruder), intruder: inHost(pair, exit.surface), axis: reversed };
}

/** The boundary's vertices on a piece. A trapezoid has its own, so it gets those of the edges beside it. */
function verticesOn(piece: Part, { edges }: Decomposition): readonly number[] {
  if (piece.ringVertices.length > 0) return piece.ringVertices;
  return [...new Set(edges.tree.search(piece).flatMap(({ ringVertices }) => ringVertices))].sort((a, b) => a - b);
}

/** Between two concave bodies: the shortest exit by a convex vertex of the two pieces, or else one by any. */
function exitOfVertices(pair: Pair, host: Part, guest: Part, depth: number): Exit | undefined {
  let best: Exit | undefined;
  const tryVertex = (owner: 'host' | 'guest', vertex: number): void => {
    const exit = exitOfVertex(pair, owner, vertex, depth);
    if (exit && exit.axis.gap > (best?.axis.gap ?? -Infinity)) best = exit;
  };
  const guestShape = pair.guest.concave as Decomposition;
  for (const vertex of verticesOn(guest, guestShape)) tryVertex('guest', vertex);
  for (const vertex of verticesOn(host, pair.host.concave as Decomposition)) tryVertex('host', vertex);
  for (let vertex = 0; !best && vertex < guestShape.edges.all.length; vertex++) tryVertex('guest', vertex);
  return best;
}

function largeContact(pair: Pair, host: Decomposition, guest: Decomposition, method: Separate): Contact | undefined {
  if (concaveGap(pair, host) > pair.slack) return undefined;
  const exit = exitOfDeepestVertex(pair, host, guest);
  if (exit) return contactOf(pair, exit.surface, exit.intruder, exit.axis);
  // With no vertex inside, the two only touch or their edges cross.
  const met =
    deepestOverlap(pair, host.edges, guest.edges, method) ?? deepestOverlap(pair, host.pieces, guest.pieces, method);
  return met && contactOf(pair, met.host.convex, inHost(pair, (met.guest as Part).convex), met.axis);
}

/** The deepest contact among the pieces. If that would push through an internal edge, the nearest exit that does not. */
export function concaveContact(pair: Pair, decomposition: Decomposition, method: Separate): Contact | undefined {
  if (isLargePair(pair)) return largeContact(pair, decomposition, pair.guest.concave as Decomposition, method);
  const deepest = deepestOverlap(pair, decomposition.pieces, pair.guest.concave?.pieces, method);
  if (!deepest) return undefined;
  const { host, guest } = deepest;
  const depth = -deepest.axis.gap;
  const convex = inHost(pair, guest?.convex ?? pair.guest);
  const exit = guest
    ? exitOfVertices(pair, host, guest, depth)
    : shortestExit(decomposition, { convex }, depth, pair.slack);
  return contactOf(pair, exit?.surface ?? host.convex, exit?.intruder ?? convex, exit?.axis ?? deepest.axis);
}
