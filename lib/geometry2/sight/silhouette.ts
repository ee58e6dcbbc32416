// Bodies as curves about the eye: the front-facing ones of a blocker (its occluders), and all those of a target.

import type { Fan } from '../../core/math/fan.ts';
import { RELEVANT_RANGE, slackFor } from '../../core/math/tolerance.ts';
import { cross, lengthOf, unit } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, convexOf, scratchConvex, surrounds, transformConvex, verticesOf } from '../shapes/convex.ts';
import { identity, magnitudeOf, type Placed2, transformOf } from '../shapes/placed.ts';
import { piecesOf, ringsOf } from '../shapes/prepared-shape.ts';
import { type Curve, discOf, edgeOf, leastDepthOf, nearestBetween } from './curve.ts';

const transform = identity();
const moved = scratchConvex();

/**
 * The widest gap that no sight gets through. It follows the world's coordinates, not those relative to the eye: tiles
 * that abut on paper are as far apart as their positions were rounded.
 */
export function sightTolerance({ origin, radius }: Fan, bodies: readonly Placed2[]): number {
  const ofEye = Math.max(Math.abs(origin.x), Math.abs(origin.y));
  const ofBodies = bodies.reduce((most, body) => Math.max(most, magnitudeOf(body)), 0);
  return 8 * slackFor(Math.max(ofBodies, ofEye + Math.min(radius, RELEVANT_RANGE * (ofEye + ofBodies) || radius)));
}

function edgesOf(ring: readonly Vec[]): Curve[] {
  return ring.map((vertex, index) => edgeOf(vertex, ring[(index + 1) % ring.length]));
}

/** The anticlockwise rectangle that extends `radius` to each side of a segment. */
function bandOf(from: Vec, to: Vec, radius: number): Vec[] {
  const { x, y } = unit({ x: to.x - from.x, y: to.y - from.y });
  const beside = (end: Vec, aside: number): Vec => ({ x: end.x - aside * y, y: end.y + aside * x });
  return [beside(from, -radius), beside(to, -radius), beside(to, radius), beside(from, radius)];
}

/** A shape as a ring of vertices and the discs at its ends. */
function partsOf(convex: Convex): { ring: Vec[]; discs: Curve[] } {
  const core = verticesOf(convex);
  const { radius } = convex;
  if (radius === 0) return { ring: core, discs: [] };
  const [from, to = from] = core;
  const ring = from.x === to.x && from.y === to.y ? [] : bandOf(from, to, radius);
  return { ring, discs: core.map((center) => discOf(center, radius)) };
}

/** A convex ring that touches the eye hides all that lies toward its other edges, and nothing else. */
function occludersAtEye(edges: readonly Curve[], tolerance: number): Curve[] {
  // A segment has no other edges, but sight along it grazes it.
  const parts = edges.length === 2 ? edges.map(({ from }) => edgeOf(from, from)) : edges;
  return parts.filter((edge) => leastDepthOf(edge) > tolerance).map(({ from, to }) => edgeOf(from, to, true));
}

/** The square round a disc, with a side toward the eye. To an eye in or on the disc, the two hide the same. */
function squareRound(center: Vec, radius: number): Vec[] {
  const { x, y } = lengthOf(center.x, center.y) > 0 ? unit(center) : { x: 1, y: 0 };
  const along = (distance: number): Vec => ({ x: center.x + distance * x, y: center.y + distance * y });
  return bandOf(along(-radius), along(radius), radius);
}

function occludersOfPiece(piece: Convex, tolerance: number): Curve[] {
  const { ring, discs } = partsOf(piece);
  const edges = edgesOf(ring);
  if (discs.length > 0) {
    const nearest = nearestBetween(discs[0].from, discs[discs.length - 1].from);
    if (lengthOf(nearest.x, nearest.y) <= piece.radius + tolerance) {
      return piece.radius > tolerance ? occludersAtEye(edgesOf(squareRound(nearest, piece.radius)), tolerance) : [];
    }
  } else if (surrounds(piece, 0, 0) || edges.some((edge) => leastDepthOf(edge) <= tolerance)) {
    return occludersAtEye(edges, tolerance);
  }
  return [...edges.filter(({ from, to }) => cross(from, to) <= 0), ...discs];
}

/** The curves at which a blocker stops rays from the eye. */
export function occludersOf(blocker: Placed2, eye: Vec, tolerance: number): Curve[] {
  transformOf(blocker, eye.x, eye.y, transform);
  return piecesOf(blocker.prepared).flatMap((piece) =>
    occludersOfPiece(transformConvex(piece, transform, moved), tolerance),
  );
}

export interface Silhouette {
  /** The whole boundary, near side and far. */
  readonly curves: readonly Curve[];
  /** With the discs among the curves, these rings fill the shape by the even-odd rule. */
  readonly rings: readonly Convex[];
}

export function silhouetteOf(body: Placed2, eye: Vec): Silhouette {
  transformOf(body, eye.x, eye.y, transform);
  const parts = ringsOf(body.prepared).map((ring) => partsOf(transformConvex(ring, transform, moved)));
  return {
    curves: parts.flatMap(({ ring, discs }) => [...edgesOf(ring), ...discs]),
    rings: parts.map(({ ring }) => convexOf(ring)),
  };
}

/** Whether a point is inside the straight-edged part of a silhouette. */
export function encloses({ rings }: Silhouette, x: number, y: number): boolean {
  return rings.reduce((inside, ring) => inside !== surrounds(ring, x, y), false);
}
