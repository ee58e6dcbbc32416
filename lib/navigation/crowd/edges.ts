// Distances to lists of wall edges. The closest points of two segments follow Ericson, "Real-Time Collision Detection",
// section 5.1.9.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { EdgeSink } from './wall-constraints.ts';

/** A segment in world coordinates, thickened by `radius`. A disc is one of no length. */
export interface Edge {
  readonly x: number;
  readonly y: number;
  readonly alongX: number;
  readonly alongY: number;
  readonly radius: number;
}

export function edgeBetween(from: Vec, to: Vec): Edge {
  return { x: from.x, y: from.y, alongX: to.x - from.x, alongY: to.y - from.y, radius: 0 };
}

/** The edges that `gather` reports within `reach` of a point, and perhaps a few more. */
export function collectEdges({ x, y }: Vec, reach: number, gather: (sink: EdgeSink) => void): Edge[] {
  const edges: Edge[] = [];
  gather({
    reach,
    addEdge(fromX, fromY, toX, toY, radius) {
      edges.push({ x: x + fromX, y: y + fromY, alongX: toX - fromX, alongY: toY - fromY, radius });
    },
  });
  return edges;
}

const clamp = (fraction: number): number => (fraction > 0 ? Math.min(fraction, 1) : 0);

/** How far along an edge its nearest point to (x, y) is, from 0 to 1. */
export function fractionNearest(edge: Edge, x: number, y: number): number {
  const { alongX, alongY } = edge;
  return clamp(((x - edge.x) * alongX + (y - edge.y) * alongY) / (alongX * alongX + alongY * alongY));
}

export function distanceToEdge(edge: Edge, x: number, y: number): number {
  const fraction = fractionNearest(edge, x, y);
  return lengthOf(edge.x + fraction * edge.alongX - x, edge.y + fraction * edge.alongY - y) - edge.radius;
}

export function distanceToEdges(edges: readonly Edge[], x: number, y: number): number {
  let least = Infinity;
  for (const edge of edges) least = Math.min(least, distanceToEdge(edge, x, y));
  return least;
}

/** Set by `gapBetween`: the shortest segment from the first edge to the second. */
const bridge = { x: ANY_DOUBLE, y: ANY_DOUBLE, alongX: ANY_DOUBLE, alongY: ANY_DOUBLE, radius: 0 };

/** The distance between the surfaces of two edges. */
export function gapBetween(a: Edge, b: Edge): number {
  const turn = a.alongX * b.alongY - a.alongY * b.alongX;
  const crossing = turn === 0 ? 0 : clamp(((b.x - a.x) * b.alongY - (b.y - a.y) * b.alongX) / turn);
  const onB = fractionNearest(b, a.x + crossing * a.alongX, a.y + crossing * a.alongY);
  const x = b.x + onB * b.alongX;
  const y = b.y + onB * b.alongY;
  const onA = fractionNearest(a, x, y);
  bridge.x = a.x + onA * a.alongX;
  bridge.y = a.y + onA * a.alongY;
  bridge.alongX = x - bridge.x;
  bridge.alongY = y - bridge.y;
  return lengthOf(bridge.alongX, bridge.alongY) - a.radius - b.radius;
}

/** Whether a disc can move along a segment without overlapping any edge. */
export function isClear(edges: readonly Edge[], move: Edge, radius: number): boolean {
  const [halfX, halfY] = [move.alongX / 2, move.alongY / 2];
  for (const edge of edges) {
    const reach = radius + edge.radius;
    const [edgeX, edgeY] = [edge.alongX / 2, edge.alongY / 2];
    if (Math.abs(edge.x + edgeX - move.x - halfX) > Math.abs(edgeX) + Math.abs(halfX) + reach) continue;
    if (Math.abs(edge.y + edgeY - move.y - halfY) > Math.abs(edgeY) + Math.abs(halfY) + reach) continue;
    if (gapBetween(move, edge) < radius) return false;
  }
  return true;
}

/**
 * Whether a move crosses an edge, or a gap between two edges that is too narrow for a disc. If it does neither, and the
 * disc fits at both ends, then it can get from one to the other by sliding round whatever it grazes.
 */
export function crossesBarrier(edges: readonly Edge[], move: Edge, radius: number, slack: number): boolean {
  for (const edge of edges) {
    const gap = gapBetween(move, edge);
    if (gap + edge.radius <= slack) return true;
    if (gap >= radius) continue;
    for (const other of edges) {
      if (other !== edge && gapBetween(edge, other) < 2 * radius && gapBetween(move, { ...bridge }) <= slack)
        return true;
    }
  }
  return false;
}
