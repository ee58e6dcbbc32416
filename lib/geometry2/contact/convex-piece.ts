import { type Aabb3, type ConvexPiece, MAX_FEATURES, type SeparatingAxis } from '../../core/convex-piece.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import {
  type Convex,
  extentAlong,
  isFlat,
  STRIDE,
  scratchConvex,
  type Transform,
  transformConvex,
} from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';
import { scratchSeparation } from './sat.ts';
import { separate } from './separate.ts';

const transform = identity();
const translation = identity();
const translated = scratchConvex();
const axis = scratchSeparation();

function faceNormals({ vertices, end }: Convex, sign: number): Vec3[] {
  const normals: Vec3[] = [];
  const step = STRIDE * Math.ceil(end / STRIDE / MAX_FEATURES);
  for (let at = 0; at < end && end > STRIDE; at += step) {
    normals.push({ x: sign * vertices[at + 2], y: sign * vertices[at + 3], z: 0 });
  }
  return normals;
}

class ConvexPiece2 implements ConvexPiece {
  readonly radius: number;
  readonly minX: number;
  readonly minY: number;
  readonly minZ = 0;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ = 0;
  readonly #convex: Convex;

  constructor(source: Convex, placement: Transform) {
    const { radius, vertices, end } = source;
    const convex = transformConvex(source, placement, { vertices: vertices.slice(), end, radius });
    this.#convex = convex;
    this.radius = radius;
    this.minX = -extentAlong(convex, -1, 0) - radius;
    this.minY = -extentAlong(convex, 0, -1) - radius;
    this.maxX = extentAlong(convex, 1, 0) + radius;
    this.maxY = extentAlong(convex, 0, 1) + radius;
  }

  isFlat(): boolean {
    return isFlat(this.#convex);
  }

  center(): Vec3 {
    const { vertices, end } = this.#convex;
    let [x, y] = [0, 0];
    for (let at = 0; at < end; at += STRIDE) {
      x += vertices[at];
      y += vertices[at + 1];
    }
    return { x: (x * STRIDE) / end, y: (y * STRIDE) / end, z: 0 };
  }

  extentAlong({ x, y }: Vec3, side: number): number {
    return extentAlong(this.#convex, side * x, side * y) + this.radius;
  }

  separate(other: this, offset: Vec3, slack: number, out: SeparatingAxis): void {
    translation.x = offset.x;
    translation.y = offset.y;
    separate(this.#convex, transformConvex(other.#convex, translation, translated), slack, Infinity, axis);
    out.gap = axis.gap;
    out.x = axis.x;
    out.y = axis.y;
    out.z = 0;
  }

  axesWith(other: this): Vec3[] {
    return [...faceNormals(this.#convex, 1), ...faceNormals(other.#convex, -1)];
  }
}

/** The pieces of a concave body that may meet an AABB, which is relative to the origin of `transform`. */
function piecesIn({ prepared }: Placed2, box: Aabb3 | undefined): readonly Convex[] {
  if (!box || !prepared.concave) return piecesOf(prepared);
  const { cos, sin } = transform;
  const [x, y] = [(box.minX + box.maxX) / 2 - transform.x, (box.minY + box.maxY) / 2 - transform.y];
  const [halfX, halfY] = [(box.maxX - box.minX) / 2, (box.maxY - box.minY) / 2];
  const margin = marginFor(prepared.boundingRadius + halfX + halfY);
  const [centerX, centerY] = [cos * x + sin * y, cos * y - sin * x];
  const extentX = Math.abs(cos) * halfX + Math.abs(sin) * halfY + margin;
  const extentY = Math.abs(sin) * halfX + Math.abs(cos) * halfY + margin;
  return prepared.concave.pieces.tree
    .search({ minX: centerX - extentX, minY: centerY - extentY, maxX: centerX + extentX, maxY: centerY + extentY })
    .sort((a, b) => a.order - b.order)
    .map(({ convex }) => convex);
}

export function convexPieces2(body: Placed2, origin: Vec3, box?: Aabb3): ConvexPiece[] {
  transformOf(body, origin.x, origin.y, transform);
  if (!body.prepared.concave) return [new ConvexPiece2(body.prepared, transform)];
  return piecesIn(body, box).map((convex) => new ConvexPiece2(convex, transform));
}
