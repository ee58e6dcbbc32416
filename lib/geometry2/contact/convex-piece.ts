// 2D bodies as the convex pieces that sliding works on.

import { type Aabb3, type ConvexPiece, MAX_FEATURES, type SeparatingAxis } from '../../core/convex-piece.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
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

const BOX_AXES: readonly Vec3[] = [
  { x: 0, y: -1, z: 0 },
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: -1, y: 0, z: 0 },
];

/** Writes the axis of greatest gap between two rectangles that lie along the axes. */
function separateBoxes(fixed: Aabb3, moving: Aabb3, offset: Vec3, slack: number, out: SeparatingAxis): void {
  const right = moving.minX + offset.x - fixed.maxX;
  const left = fixed.minX - (moving.maxX + offset.x);
  const above = moving.minY + offset.y - fixed.maxY;
  const below = fixed.minY - (moving.maxY + offset.y);
  const gapX = Math.max(right, left);
  const gapY = Math.max(above, below);
  const isDiagonal = gapX > slack && gapY > slack;
  out.gap = isDiagonal ? lengthOf(gapX, gapY) : Math.max(gapX, gapY);
  out.x = (right >= left ? 1 : -1) * (isDiagonal ? gapX / out.gap : gapX > gapY ? 1 : 0);
  out.y = (above > below ? 1 : -1) * (isDiagonal ? gapY / out.gap : gapX > gapY ? 0 : 1);
  out.z = 0;
}

class ConvexPiece2 implements ConvexPiece {
  readonly radius: number;
  readonly minX: number;
  readonly minY: number;
  readonly minZ = 0;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ = 0;
  /** Whether it fills its AABB, as most tiles and many characters do. Two such need no vertices. */
  readonly #isBox: boolean;
  readonly #source: Convex;
  readonly #placement: Transform;
  #placed: Convex | undefined;

  constructor(source: Convex, placement: Transform) {
    const { radius, vertices, end } = source;
    const { cos, sin, x, y } = placement;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    let isBox = end === 4 * STRIDE && cos * sin === 0;
    for (let at = 0; at < end; at += STRIDE) {
      const placedX = cos * vertices[at] - sin * vertices[at + 1] + x;
      const placedY = sin * vertices[at] + cos * vertices[at + 1] + y;
      minX = Math.min(minX, placedX);
      minY = Math.min(minY, placedY);
      maxX = Math.max(maxX, placedX);
      maxY = Math.max(maxY, placedY);
      isBox &&= vertices[at + 2] * vertices[at + 3] === 0;
    }
    this.radius = radius;
    this.minX = minX - radius;
    this.minY = minY - radius;
    this.maxX = maxX + radius;
    this.maxY = maxY + radius;
    this.#isBox = isBox;
    this.#source = source;
    this.#placement = placement;
  }

  get #convex(): Convex {
    const { vertices, end, radius } = this.#source;
    this.#placed ??= transformConvex(this.#source, this.#placement, { vertices: vertices.slice(), end, radius });
    return this.#placed;
  }

  isFlat(): boolean {
    return isFlat(this.#source);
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
    if (this.#isBox)
      return (
        Math.max(side * x * this.minX, side * x * this.maxX) + Math.max(side * y * this.minY, side * y * this.maxY)
      );
    return extentAlong(this.#convex, side * x, side * y) + this.radius;
  }

  separate(other: this, offset: Vec3, slack: number, out: SeparatingAxis): void {
    if (this.#isBox && other.#isBox) {
      separateBoxes(this, other, offset, slack, out);
      return;
    }
    translation.x = offset.x;
    translation.y = offset.y;
    separate(this.#convex, transformConvex(other.#convex, translation, translated), slack, Infinity, axis);
    out.gap = axis.gap;
    out.x = axis.x;
    out.y = axis.y;
    out.z = 0;
  }

  axesWith(other: this): readonly Vec3[] {
    if (this.#isBox && other.#isBox) return BOX_AXES;
    return [...faceNormals(this.#convex, 1), ...faceNormals(other.#convex, -1)];
  }
}

/** The pieces of a concave body that may meet an AABB, which is relative to the origin of `transform`. */
function piecesIn({ prepared }: Placed2, transform: Transform, box: Aabb3 | undefined): readonly Convex[] {
  if (!box || !prepared.concave) return piecesOf(prepared);
  const { cos, sin } = transform;
  const x = (box.minX + box.maxX) / 2 - transform.x;
  const y = (box.minY + box.maxY) / 2 - transform.y;
  const halfX = (box.maxX - box.minX) / 2;
  const halfY = (box.maxY - box.minY) / 2;
  const margin = marginFor(prepared.boundingRadius + halfX + halfY);
  const centerX = cos * x + sin * y;
  const centerY = cos * y - sin * x;
  const extentX = Math.abs(cos) * halfX + Math.abs(sin) * halfY + margin;
  const extentY = Math.abs(sin) * halfX + Math.abs(cos) * halfY + margin;
  return prepared.concave.pieces.tree
    .search({ minX: centerX - extentX, minY: centerY - extentY, maxX: centerX + extentX, maxY: centerY + extentY })
    .sort((a, b) => a.order - b.order)
    .map(({ convex }) => convex);
}

export function convexPieces2(body: Placed2, origin: Vec3, box?: Aabb3): ConvexPiece[] {
  const transform = transformOf(body, origin.x, origin.y, identity());
  if (!body.prepared.concave) return [new ConvexPiece2(body.prepared, transform)];
  return piecesIn(body, transform, box).map((convex) => new ConvexPiece2(convex, transform));
}
