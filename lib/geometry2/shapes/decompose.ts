// Convex decomposition by Hertel and Mehlhorn's method ("Fast Triangulation of Simple Polygons", 1983): triangulate,
// then remove every diagonal that convexity does not need.

import earcut from 'earcut';
import { StaticTree } from '../../bvh/static-tree.ts';
import type { Aabb2 } from '../../core/aabb.ts';
import { orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { aabb2Of, type Convex, convexOf } from './convex.ts';
import { testSelfIntersection } from './self-intersection.ts';
import { sweepTriangles } from './sweep-triangles.ts';
import { ringOfTrapezoid } from './trapezoid.ts';

/** A convex part of a concave polygon: a piece of its area, or one of its edges. */
export interface Part extends Aabb2 {
  readonly convex: Convex;
  /** Breaks ties, which the order of a tree search must not. */
  readonly order: number;
  /** Which vertices of the ring its own are. Empty for a trapezoid. */
  readonly ringVertices: readonly number[];
}

export interface Parts {
  readonly all: readonly Part[];
  readonly tree: StaticTree<Part>;
}

export interface Decomposition {
  readonly pieces: Parts;
  readonly edges: Parts;
}

/** Ear clipping makes the better triangles, but takes quadratic time on hollow arcs and spirals. Longer rings are swept. */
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

function partOfRing(ring: readonly Vec[], ringVertices: readonly number[], order: number): Part {
  const vertices = ringVertices.map((vertex) => ring[vertex]);
  return partOf(vertices, ringVertices, order);
}

function indexed(all: readonly Part[]): Parts {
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

function mergedPieces(ring: readonly Vec[]): Part[] {
  const clipped = ring.length <= MAX_CLIPPED_VERTICES ? clippedTriangles(ring) : undefined;
  return mergeTriangles(ring, clipped ?? sweepTriangles(ring)).map((loop, order) => partOfRing(ring, loop, order));
}

/** Decomposes a tidy ring, or throws if it crosses itself. */
export function decompose(ring: readonly Vec[], name: string): Decomposition {
  const { crossing, trapezoids } = testSelfIntersection(ring);
  if (crossing) {
    const [x, y] = [crossing.x, crossing.y].map((value) => Number(value.toPrecision(12)));
    throw new RangeError(`${name} crosses itself at (${x}, ${y})`);
  }
  const edges = ring.map((_, vertex) => partOfRing(ring, [vertex, (vertex + 1) % ring.length], vertex));
  // With trapezoids the edges count as pieces too, since a spike without area is still part of the shape.
  const pieces = trapezoids
    ? [...edges, ...trapezoids.map((each, index) => partOf(ringOfTrapezoid(each), [], edges.length + index))]
    : mergedPieces(ring);
  return { pieces: indexed(pieces), edges: indexed(edges) };
}
