// A convex polyhedron that grows a point at a time, for hulls and for EPA. Which side of a facet a point is on is
// decided exactly, so no input can fold or tear it.
import { orient3d } from 'robust-predicates';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { normalOf } from '../contact/normal.ts';
import { Vector } from '../math/vector.ts';

export class Facet {
  /** Indices of points, anticlockwise from outside. */
  readonly vertices = [0, 0, 0];
  /** Across the side that leaves each vertex. */
  readonly neighbors: Facet[] = [this, this, this];
  /** Outward, of length 1. */
  readonly normal = new Vector();
  /** How far along the normal its plane is. */
  offset = ANY_DOUBLE;
  /** False once the polytope has grown over it. */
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

export class Polytope {
  /** The first `count` are in use, oldest first. The rest wait to be used again. */
  readonly facets: Facet[] = [];
  count = 0;
  /** The first `coveredCount` are those that the latest point grew over. */
  readonly covered: Facet[] = [];
  coveredCount = 0;
  /** A height over a facet that rounding cannot account for. */
  margin = ANY_DOUBLE;
  readonly points: readonly Vector[];
  /** By point: the new facet whose side on the horizon leaves it. */
  readonly #leaving: Facet[];

  constructor(points: readonly Vector[]) {
    this.points = points;
    this.#leaving = new Array(points.length);
  }

  /** Starts again from the first four points, which must not be in one plane. */
  reset(): void {
    const { points, facets } = this;
    const flipped = isAbove(points[0], points[1], points[2], points[3]);
    this.count = 0;
    for (const vertices of TETRAHEDRON) this.#add(vertices[flipped ? 1 : 0], vertices[flipped ? 0 : 1], vertices[2]);
    for (let index = 0; index < 4; index++) {
      for (let side = 0; side < 3; side++) {
        facets[index].neighbors[flipped ? (3 - side) % 3 : side] = facets[NEIGHBORS[index][side]];
      }
    }
  }

  /** The facets that make up its outside, oldest first. */
  outside(): Facet[] {
    return this.facets.filter(({ exposed }, index) => exposed && index < this.count);
  }

  /** Whether a point is strictly outside a facet's plane. */
  sees(point: Vector, { vertices, normal, offset }: Facet): boolean {
    const height = normal.dot(point) - offset;
    if (Math.abs(height) > this.margin) return height > 0;
    return isAbove(this.points[vertices[0]], this.points[vertices[1]], this.points[vertices[2]], point);
  }

  /** Takes in a point that sees the given facet. */
  grow(apex: number, seen: Facet): void {
    const { covered, facets } = this;
    const firstNew = this.count;
    this.coveredCount = 0;
    this.#cover(seen);
    for (let index = 0; index < this.coveredCount; index++) {
      const { vertices, neighbors } = covered[index];
      for (let side = 0; side < 3; side++) {
        const beyond = neighbors[side];
        if (!beyond.exposed) continue;
        if (this.sees(this.points[apex], beyond)) this.#cover(beyond);
        else this.#joinToApex(vertices[side], vertices[(side + 1) % 3], apex, beyond);
      }
    }
    for (let index = firstNew; index < this.count; index++) {
      const facet = facets[index];
      const next = this.#leaving[facet.vertices[1]];
      facet.neighbors[1] = next;
      next.neighbors[2] = facet;
    }
  }

  #cover(facet: Facet): void {
    facet.exposed = false;
    this.covered[this.coveredCount++] = facet;
  }

  /** Joins an edge of the horizon, which bounds the facets that the apex sees, to the apex. */
  #joinToApex(from: number, to: number, apex: number, beyond: Facet): void {
    const facet = this.#add(from, to, apex);
    facet.neighbors[0] = beyond;
    beyond.neighbors[beyond.vertices.indexOf(to)] = facet;
    this.#leaving[from] = facet;
  }

  #add(a: number, b: number, c: number): Facet {
    const { points, facets } = this;
    if (this.count === facets.length) facets.push(new Facet());
    const facet = facets[this.count++];
    facet.vertices[0] = a;
    facet.vertices[1] = b;
    facet.vertices[2] = c;
    facet.offset = normalOf(points[a], points[b], points[c], facet.normal).normalize().dot(points[a]);
    facet.exposed = true;
    return facet;
  }
}
