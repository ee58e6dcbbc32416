// Convex decomposition by Hertel and Mehlhorn's method ("Fast Triangulation of Simple Polygons", 1983): triangulate,
// then remove every diagonal that convexity does not need. What ear clipping cannot triangulate exactly and quickly is
// left as the trapezoids of the self-intersection test.

import earcut from 'earcut';
import { StaticTree } from '../../bvh/static-tree.ts';
import type { Aabb2 } from '../../core/aabb.ts';
import { orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { traceRings } from './boundary.ts';
import { aabb2Of, type Convex, convexOf } from './convex.ts';
import { testSelfIntersection } from './self-intersection.ts';
import { ringOfTrapezoid } from './trapezoid.ts';

/** A convex part of a concave polygon: a piece of its area, or one of its edges. */
export interface Part extends Aabb2 {
  readonly convex: Convex;
  /** Breaks ties, which the order of a tree search must not. */
  readonly order: number;
  /** Its vertices, each as the number of the edge that starts there. Empty for a trapezoid. */
  readonly ringVertices: readonly number[];
}

export interface Edge extends Part {
  /** The vertex before its first, on its ring. */
  readonly before: Vec;
}

export interface Parts<P extends Part = Part> {
  readonly all: readonly P[];
  readonly tree: StaticTree<P>;
}

export interface Decomposition {
  readonly pieces: Parts;
  /** The boundary, with the inside on its left: holes are part of it, and slits are not. */
  readonly rings: readonly Convex[];
  /** The edges of those rings. */
  readonly edges: Parts<Edge>;
}

/** Ear clipping takes quadratic time on hollow arcs and spirals, so longer rings are left as trapezoids. */
const MAX_CLIPPED_VERTICES = 2000;

interface HalfEdge {
  readonly from: number;
  next: HalfEdge;
  previous: HalfEdge;
  done: boolean;
}

function partOf(vertices: readonly Vec[], ringVertices: readonly number[], order: number): Part {
  const convex = convexOf(vertices);
  const { minX, minY, maxX, maxY } = aabb2Of(convex);
  return { minX, minY, maxX, maxY, convex, order, ringVertices };
}

function edgesOf(rings: readonly (readonly Vec[])[]): Edge[] {
  const edges: Edge[] = [];
  for (const ring of rings) {
    const first = edges.length;
    for (const [index, vertex] of ring.entries()) {
      const next = (index + 1) % ring.length;
      const part = partOf([vertex, ring[next]], [first + index, first + next], first + index);
      edges.push(Object.assign(part, { before: ring.at(index - 1) as Vec }));
    }
  }
  return edges;
}

function indexed<P extends Part>(all: readonly P[]): Parts<P> {
  return { all, tree: new StaticTree(all) };
}

/**
 * Anticlockwise triangles, as vertices of the ring. Clipping works in rounded arithmetic, and may drop a vertex or turn a
 * sliver over. Its triangles are the ring exactly if it did neither, and otherwise the result is undefined.
 */
function clippedTriangles(ring: readonly Vec[]): number[][] | undefined {
  const vertices = earcut(ring.flatMap(({ x, y }) => [x, y]));
  const triangles: number[][] = [];
  for (let at = 0; at < vertices.length; at += 3) {
    const [a, b, c] = vertices.slice(at, at + 3);
    if (orient2d(ring[a], ring[b], ring[c]) > 0) triangles.push([a, b, c]);
  }
  return triangles.length === ring.length - 2 ? triangles : undefined;
}

function join(first: HalfEdge, second: HalfEdge): void {
  first.next = second;
  second.previous = first;
}

function mergeTriangles(ring: readonly Vec[], triangles: readonly number[][]): number[][] {
  const halves = new Map<number, HalfEdge>();
  const keyOf = (from: number, to: number): number => from * ring.length + to;
  for (const triangle of triangles) {
    const sides = triangle.map((from) => ({ from, done: false }) as HalfEdge);
    for (const [index, side] of sides.entries()) join(side, sides[(index + 1) % 3]);
    for (const side of sides) halves.set(keyOf(side.from, side.next.from), side);
  }
  const staysConvex = (half: HalfEdge, twin: HalfEdge): boolean =>
    orient2d(ring[half.previous.from], ring[half.from], ring[twin.next.next.from]) >= 0;
  for (const half of halves.values()) {
    const twin = half.done ? undefined : halves.get(keyOf(half.next.from, half.from));
    if (!twin || !staysConvex(half, twin) || !staysConvex(twin, half)) continue;
    join(half.previous, twin.next);
    join(twin.previous, half.next);
    half.done = twin.done = true;
  }
  const loops: number[][] = [];
  for (const start of halves.values()) {
    const loop: number[] = [];
    for (let half = start; !half.done; half = half.next) {
      half.done = true;
      loop.push(half.from);
    }
    if (loop.length > 0) loops.push(loop);
  }
  return loops;
}

function mergedPieces(ring: readonly Vec[]): Part[] | undefined {
  const triangles = ring.length <= MAX_CLIPPED_VERTICES ? clippedTriangles(ring) : undefined;
  if (!triangles) return undefined;
  const verticesOf = (loop: readonly number[]): Vec[] => loop.map((vertex) => ring[vertex]);
  return mergeTriangles(ring, triangles).map((loop, order) => partOf(verticesOf(loop), loop, order));
}

function placeOf(point: Vec): string {
  return `(${[point.x, point.y].map((value) => Number(value.toPrecision(12))).join(', ')})`;
}

/** Names the ring at fault, given where all of them together fail. */
function refuseRings(outer: readonly Vec[], holes: readonly Vec[][], name: string, place: Vec): never {
  const crossing = holes.length > 0 ? outer.length > 2 && testSelfIntersection([outer]).crossing : place;
  if (crossing) throw new RangeError(`${name} crosses itself at ${placeOf(crossing)}`);
  throw new RangeError(
    `${name}.holes must lie inside the outline, and cross neither themselves nor each other: see ${placeOf(place)}`,
  );
}

/** Decomposes a tidy anticlockwise ring less some tidy clockwise holes, or throws if they make no polygon. */
export function decompose(outer: readonly Vec[], name: string, holes: readonly Vec[][] = []): Decomposition {
  const listed = outer.length > 1 ? [outer, ...holes] : holes;
  const swept = testSelfIntersection(listed);
  if (swept.crossing) refuseRings(outer, holes, name, swept.crossing);
  const rings = swept.touches ? traceRings(swept.boundary) : listed;
  const edges = edgesOf(rings);
  // With trapezoids the edges count as pieces too: a trapezoid's vertices are rounded, and a spike has no area.
  const pieces = (swept.touches || holes.length > 0 ? undefined : mergedPieces(outer)) ?? [
    ...edges,
    ...swept.trapezoids.map((each, index) => partOf(ringOfTrapezoid(each), [], edges.length + index)),
  ];
  return { pieces: indexed(pieces), rings: rings.map((ring) => convexOf(ring)), edges: indexed(edges) };
}
