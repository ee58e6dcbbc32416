// The true boundary of a polygon that touches itself. Its listed rings will not do: the slit of a keyhole is listed, but
// is no surface. The edges that part inside from outside are linked into rings by the face-tracing rule of a half-edge
// structure (de Berg and others, Computational Geometry, section 2.2).

import { orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { bySweepOrder, isRedundant } from './ring.ts';

/** A directed edge with the outside on its right. */
export interface BoundaryEdge {
  readonly from: Vec;
  readonly to: Vec;
}

/** One end of an edge, at `vertex`. */
interface EdgeEnd {
  readonly edge: BoundaryEdge;
  readonly vertex: Vec;
  readonly otherEnd: Vec;
  readonly arrives: boolean;
}

/** By vertex, then anticlockwise about it. Of a spike's two edges, the one that leaves comes first. */
function byVertexAndAngle(a: EdgeEnd, b: EdgeEnd): number {
  const halfPlaneOf = ({ vertex, otherEnd }: EdgeEnd): number => Math.sign(bySweepOrder(vertex, otherEnd));
  return (
    bySweepOrder(a.vertex, b.vertex) ||
    halfPlaneOf(a) - halfPlaneOf(b) ||
    orient2d(a.vertex, b.otherEnd, a.otherEnd) ||
    +a.arrives - +b.arrives
  );
}

/** Each edge's successor: the sharpest right turn, so that the two enclose one wedge of the outside. */
function successorsOf(edges: readonly BoundaryEdge[]): Map<BoundaryEdge, BoundaryEdge> {
  const ends = edges
    .flatMap((edge): EdgeEnd[] => [
      { edge, vertex: edge.from, otherEnd: edge.to, arrives: false },
      { edge, vertex: edge.to, otherEnd: edge.from, arrives: true },
    ])
    .sort(byVertexAndAngle);
  const successors = new Map<BoundaryEdge, BoundaryEdge>();
  let firstAtVertex = 0;
  for (const [index, { edge, vertex, arrives }] of ends.entries()) {
    const isLast = index + 1 === ends.length || bySweepOrder(vertex, ends[index + 1].vertex) !== 0;
    if (arrives) successors.set(edge, ends[isLast ? firstAtVertex : index + 1].edge);
    if (isLast) firstAtVertex = index + 1;
  }
  return successors;
}

/** Links edges into rings, without the vertices at which they go straight on. */
export function traceRings(edges: readonly BoundaryEdge[]): Vec[][] {
  const successors = successorsOf(edges);
  const rings: Vec[][] = [];
  for (const [start] of successors) {
    const ring: Vec[] = [];
    for (let edge = start, next = successors.get(edge); next; edge = next, next = successors.get(edge)) {
      successors.delete(edge);
      if (!isRedundant(edge.from, edge.to, next.to, 0)) ring.push(edge.to);
    }
    rings.push(ring);
  }
  return rings;
}
