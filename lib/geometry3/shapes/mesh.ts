// A convex polyhedron that grows a point at a time, for hulls and for EPA. Which side of a triangle a point is on is
// decided exactly, so no input can fold or tear it.
import { orient3d } from 'robust-predicates';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { normalOf } from '../contact/normal.ts';
import { Vector } from '../math/vector.ts';

export class Triangle {
  /** Indices of points, anticlockwise from outside. */
  readonly corners = [0, 0, 0];
  /** Across the side that leaves each corner. */
  readonly neighbors: Triangle[] = [this, this, this];
  /** Outward, of length 1. */
  readonly normal = new Vector();
  /** How far along the normal its plane is. */
  offset = ANY_DOUBLE;
  /** False once the mesh has grown over it. */
  exposed = true;
}

const TETRAHEDRON = [
  [0, 1, 2],
  [1, 0, 3],
  [2, 1, 3],
  [0, 2, 3],
];
const NEIGHBORS = [
  [1, 2, 3],
  [0, 3, 2],
  [0, 1, 3],
  [0, 2, 1],
];

/** Whether d is on the side from which a, b, c run anticlockwise. */
function isAbove(a: Vector, b: Vector, c: Vector, d: Vector): boolean {
  return orient3d(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y, d.z) < 0;
}

export class Mesh {
  /** The first `count` are in use, oldest first. The rest wait to be used again. */
  readonly triangles: Triangle[] = [];
  count = 0;
  /** The first `coveredCount` are those that the latest point grew over. */
  readonly covered: Triangle[] = [];
  coveredCount = 0;
  /** A height over a triangle that rounding cannot account for. */
  margin = ANY_DOUBLE;
  readonly points: readonly Vector[];
  /** By point: the new triangle whose side on the rim leaves it. */
  readonly #leaving: Triangle[];

  constructor(points: readonly Vector[]) {
    this.points = points;
    this.#leaving = new Array(points.length);
  }

  /** Starts again from the first four points, which must not be in one plane. */
  reset(): void {
    const { points, triangles } = this;
    const flipped = isAbove(points[0], points[1], points[2], points[3]);
    this.count = 0;
    for (const corners of TETRAHEDRON) this.#add(corners[flipped ? 1 : 0], corners[flipped ? 0 : 1], corners[2]);
    for (let index = 0; index < 4; index++) {
      for (let side = 0; side < 3; side++) {
        triangles[index].neighbors[flipped ? (3 - side) % 3 : side] = triangles[NEIGHBORS[index][side]];
      }
    }
  }

  /** The triangles that make up its outside, oldest first. */
  outside(): Triangle[] {
    return this.triangles.filter(({ exposed }, index) => exposed && index < this.count);
  }

  /** Whether a point is strictly outside a triangle's plane. */
  sees(point: Vector, { corners, normal, offset }: Triangle): boolean {
    const height = normal.dot(point) - offset;
    if (Math.abs(height) > this.margin) return height > 0;
    return isAbove(this.points[corners[0]], this.points[corners[1]], this.points[corners[2]], point);
  }

  /** Takes in a point that sees the given triangle. */
  grow(apex: number, seen: Triangle): void {
    const { covered, triangles } = this;
    const firstNew = this.count;
    this.coveredCount = 0;
    this.#cover(seen);
    for (let index = 0; index < this.coveredCount; index++) {
      const { corners, neighbors } = covered[index];
      for (let side = 0; side < 3; side++) {
        const beyond = neighbors[side];
        if (!beyond.exposed) continue;
        if (this.sees(this.points[apex], beyond)) this.#cover(beyond);
        else this.#raise(corners[side], corners[(side + 1) % 3], apex, beyond);
      }
    }
    for (let index = firstNew; index < this.count; index++) {
      const triangle = triangles[index];
      const next = this.#leaving[triangle.corners[1]];
      triangle.neighbors[1] = next;
      next.neighbors[2] = triangle;
    }
  }

  #cover(triangle: Triangle): void {
    triangle.exposed = false;
    this.covered[this.coveredCount++] = triangle;
  }

  /** Joins a side on the rim of what the apex sees to the apex. */
  #raise(from: number, to: number, apex: number, beyond: Triangle): void {
    const triangle = this.#add(from, to, apex);
    triangle.neighbors[0] = beyond;
    beyond.neighbors[beyond.corners.indexOf(to)] = triangle;
    this.#leaving[from] = triangle;
  }

  #add(a: number, b: number, c: number): Triangle {
    const { points, triangles } = this;
    if (this.count === triangles.length) triangles.push(new Triangle());
    const triangle = triangles[this.count++];
    triangle.corners[0] = a;
    triangle.corners[1] = b;
    triangle.corners[2] = c;
    triangle.offset = normalOf(points[a], points[b], points[c], triangle.normal).normalize().dot(points[a]);
    triangle.exposed = true;
    return triangle;
  }
}
