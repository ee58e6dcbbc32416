import { StaticTree } from '../../bvh/static-tree.ts';
import type { Aabb2 } from '../../core/aabb.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, nextVertex, STRIDE, surrounds, type Transform } from '../../geometry2/shapes/convex.ts';
import { boundsOf, identity, type Placed2, transformOf } from '../../geometry2/shapes/placed.ts';
import { type PreparedShape2, ringsOf } from '../../geometry2/shapes/prepared-shape.ts';
import { collectEdges, distanceToEdges } from './edges.ts';
import type { EdgeSink, WallConstraints, Walls } from './wall-constraints.ts';

interface Obstacle extends Aabb2 {
  readonly outline: PreparedShape2;
  readonly transform: Transform;
}

function squareRound(x: number, y: number, reach: number): Aabb2 {
  return { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
}

/** Adds the edge that leaves the corner at `at`, for an agent at (x, y) in the body's own coordinates. */
function addEdge(ring: Convex, at: number, x: number, y: number, { cos, sin }: Transform, near: EdgeSink): void {
  const { vertices } = ring;
  const next = nextVertex(ring, at);
  const fromX = vertices[at] - x;
  const fromY = vertices[at + 1] - y;
  const toX = vertices[next] - x;
  const toY = vertices[next + 1] - y;
  near.addEdge(
    cos * fromX - sin * fromY,
    sin * fromX + cos * fromY,
    cos * toX - sin * toY,
    sin * toX + cos * toY,
    ring.radius,
  );
}

function addEdges(outline: PreparedShape2, x: number, y: number, transform: Transform, near: EdgeSink): void {
  if (outline.concave) {
    for (const { convex } of outline.concave.edges.tree.search(squareRound(x, y, near.reach))) {
      addEdge(convex, 0, x, y, transform, near);
    }
    return;
  }
  // A point or segment has one edge, not one there and one back.
  const end = outline.end > 2 * STRIDE ? outline.end : STRIDE;
  for (let at = 0; at < end; at += STRIDE) addEdge(outline, at, x, y, transform, near);
}

function toLocal({ cos, sin, x, y }: Transform, worldX: number, worldY: number): Vec {
  return { x: cos * (worldX - x) + sin * (worldY - y), y: cos * (worldY - y) - sin * (worldX - x) };
}

function holds(outline: PreparedShape2, x: number, y: number): boolean {
  const pieces = outline.concave?.pieces.tree.search(squareRound(x, y, 0));
  return pieces ? pieces.some(({ convex }) => surrounds(convex, x, y)) : surrounds(outline, x, y);
}

/** Adds the way out for an agent inside a body, which leaves by the nearest point of its boundary. */
function addPenetration(
  rings: readonly Convex[],
  x: number,
  y: number,
  { cos, sin }: Transform,
  near: WallConstraints,
): void {
  const onOutline = marginFor(Math.abs(x) + Math.abs(y));
  let depth = Infinity;
  let outX = 0;
  let outY = 0;
  for (const ring of rings) {
    const { vertices } = ring;
    for (let at = 0; at < ring.end; at += STRIDE) {
      const next = nextVertex(ring, at);
      const alongX = -vertices[at + 3];
      const alongY = vertices[at + 2];
      const length = (vertices[next] - vertices[at]) * alongX + (vertices[next + 1] - vertices[at + 1]) * alongY;
      const along = Math.max(0, Math.min(length, (x - vertices[at]) * alongX + (y - vertices[at + 1]) * alongY));
      const toX = vertices[at] + along * alongX - x;
      const toY = vertices[at + 1] + along * alongY - y;
      const distance = lengthOf(toX, toY);
      if (distance >= depth) continue;
      depth = distance;
      outX = distance > onOutline ? toX / distance : alongY;
      outY = distance > onOutline ? toY / distance : -alongX;
    }
  }
  near.addPenetration(cos * outX - sin * outY, sin * outX + cos * outY, depth);
}

/** Bodies of any shape as walls. */
export class BodyWalls implements Walls {
  readonly #tree: StaticTree<Obstacle>;

  constructor(bodies: readonly Placed2[]) {
    const box = new Float64Array(4);
    this.#tree = new StaticTree(
      bodies.map((body) => {
        boundsOf(body, box);
        const transform = transformOf(body, 0, 0, identity());
        return { minX: box[0], minY: box[1], maxX: box[2], maxY: box[3], outline: body.prepared, transform };
      }),
    );
  }

  gather(worldX: number, worldY: number, near: WallConstraints): void {
    for (const { outline, transform } of this.#tree.search(squareRound(worldX, worldY, near.reach))) {
      const { x, y } = toLocal(transform, worldX, worldY);
      if (holds(outline, x, y)) addPenetration(ringsOf(outline), x, y, transform, near);
      else addEdges(outline, x, y, transform, near);
    }
  }

  /** The same, but a body that holds the point gives its edges like any other. */
  gatherEdges(worldX: number, worldY: number, near: EdgeSink): void {
    for (const { outline, transform } of this.#tree.search(squareRound(worldX, worldY, near.reach))) {
      const { x, y } = toLocal(transform, worldX, worldY);
      addEdges(outline, x, y, transform, near);
    }
  }

  /** Whether a point is inside a body. With `coreOnly`, the rounded part of a circle or capsule does not count. */
  contains(worldX: number, worldY: number, coreOnly = false): boolean {
    return this.#tree.search(squareRound(worldX, worldY, 0)).some(({ outline, transform }) => {
      const { x, y } = toLocal(transform, worldX, worldY);
      if (holds(outline, x, y)) return true;
      if (coreOnly || outline.radius === 0) return false;
      const edges = collectEdges({ x: worldX, y: worldY }, 0, (sink) => addEdges(outline, x, y, transform, sink));
      return distanceToEdges(edges, worldX, worldY) < 0;
    });
  }
}
