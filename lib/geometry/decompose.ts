// Cuts a concave ring into convex pieces by Hertel and Mehlhorn's method: triangulate, then take out every diagonal
// that convexity does not need.
import earcut from 'earcut';
import { type Rect, RectTree } from '../tree/rect-tree.ts';
import { type Convex, convexOf, rectOf } from './convex.ts';
import { selfMeeting } from './crossing.ts';
import { areaOf, samePoint, turning } from './ring.ts';
import type { Vec } from './types.ts';

/** A convex part of a concave outline: a piece of its area, or one of its edges. */
export interface Part extends Rect {
  readonly convex: Convex;
  /** Breaks ties, which the order of a tree search must not. */
  readonly order: number;
  /** For each of its corners, which corner of the ring that is. */
  readonly ringCorners: readonly number[];
}

export interface Parts {
  readonly all: readonly Part[];
  readonly tree: RectTree<Part>;
}

export interface Decomposition {
  readonly pieces: Parts;
  readonly edges: Parts;
}

/** The share by which the triangles' area may differ from the ring's through rounding. */
const AREA_TOLERANCE = 1e-9;

interface HalfEdge {
  readonly from: number;
  next: HalfEdge;
  previous: HalfEdge;
  done: boolean;
}

function partsOf(ring: readonly Vec[], loops: readonly number[][]): Parts {
  const all = loops.map((ringCorners, order) => {
    const convex = convexOf(ringCorners.map((corner) => ring[corner]));
    const { minX, minY, maxX, maxY } = rectOf(convex);
    return { minX, minY, maxX, maxY, convex, order, ringCorners };
  });
  return { all, tree: new RectTree(all) };
}

/** Anticlockwise triangles, as corners of the ring. */
function triangulate(ring: readonly Vec[]): number[][] {
  const corners = earcut(ring.flatMap(({ x, y }) => [x, y]));
  const triangles: number[][] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = corners.slice(at, at + 3);
    const turn = turning(ring[a], ring[b], ring[c]);
    if (turn !== 0) triangles.push(turn > 0 ? [a, b, c] : [a, c, b]);
  }
  return triangles;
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
    turning(ring[half.previous.from], ring[half.from], ring[twin.next.next.from]) >= 0;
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

/** Edges of the ring that border no piece: spikes without area, which are still part of the shape. */
function bareEdges(ring: readonly Vec[], edges: readonly number[][], loops: readonly number[][]): number[][] {
  const covered = new Set<number>();
  for (const loop of loops) {
    for (const [index, corner] of loop.entries()) {
      if (samePoint(ring[loop[(index + 1) % loop.length]], ring[(corner + 1) % ring.length])) covered.add(corner);
    }
  }
  return edges.filter(([from]) => !covered.has(from));
}

/** Decomposes a tidy ring, or throws if it crosses itself. */
export function decompose(ring: readonly Vec[], name: string): Decomposition {
  const refuse = ({ x, y }: Vec): never => {
    throw new RangeError(`${name} crosses itself at (${Number(x.toPrecision(12))}, ${Number(y.toPrecision(12))})`);
  };
  const edgeLoops = ring.map((_, corner) => [corner, (corner + 1) % ring.length]);
  const edges = partsOf(ring, edgeLoops);
  const meeting = selfMeeting(ring, edges.all, edges.tree);
  if (meeting?.crosses) refuse(meeting.place);

  const triangles = triangulate(ring);
  if (meeting) {
    // A ring may also change sides while it runs along itself. Its lobes then wind opposite ways, and areas disagree.
    const filled = triangles.reduce((sum, triangle) => sum + areaOf(triangle.map((corner) => ring[corner])), 0);
    if (Math.abs(filled - areaOf(ring)) > AREA_TOLERANCE * filled) refuse(meeting.place);
  }
  const loops = mergeTriangles(ring, triangles);
  return { pieces: partsOf(ring, [...loops, ...bareEdges(ring, edgeLoops, loops)]), edges };
}
