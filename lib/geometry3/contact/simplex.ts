// GJK's subalgorithm: the part of a simplex that is nearest the origin, by Voronoi regions (Ericson, Real-Time
// Collision Detection, 9.5). Parts are chosen by which side of them the origin is on, never by comparing distances,
// which differ too little to tell. Directions come from accurate normals, so they stay right however near the origin
// is.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { Vector, ZERO } from '../math/vector.ts';
import { normalOf } from './normal.ts';

const side = new Vector();
const normal = new Vector();

/** A triple product under this fraction of its terms may have the wrong sign. */
const DOUBT = 1e-12;

/** The sign of (a x b) . c, or 0 if plain arithmetic cannot tell. */
function plainSign(a: Vector, b: Vector, c: Vector): number {
  const rising = a.y * b.z * c.x + a.z * b.x * c.y + a.x * b.y * c.z;
  const falling = a.z * b.y * c.x + a.x * b.z * c.y + a.y * b.x * c.z;
  const squares =
    (a.x * a.x + a.y * a.y + a.z * a.z) * (b.x * b.x + b.y * b.y + b.z * b.z) * (c.x * c.x + c.y * c.y + c.z * c.z);
  if (Math.abs(rising - falling) <= DOUBT * Math.sqrt(squares) || squares === 0) return 0;
  return rising > falling ? 1 : -1;
}

/** Whether the origin is on the side from which a triangle runs anticlockwise. */
function originIsAbove(a: Vector, b: Vector, c: Vector): boolean {
  const sign = plainSign(a, b, c);
  return sign === 0 ? normalOf(a, b, c, normal).dot(c) < 0 : sign < 0;
}

/** Whether the origin is outside the side from one vertex to the next, in a triangle with the given normal. */
function originIsBeyond(from: Vector, to: Vector, facing: Vector): boolean {
  const sign = plainSign(from, to, facing);
  return sign === 0 ? normalOf(ZERO, from, to, side).dot(facing) < 0 : sign < 0;
}

function heightOf(a: Vector, b: Vector, c: Vector): number {
  return normalOf(a, b, c, normal).dot(a) / normal.length();
}

/**
 * A vertex, an edge or a triangle; or a tetrahedron, if it holds the origin. It refers to its points, and copies none.
 */
export class Simplex {
  size = 0;
  a = ZERO;
  b = ZERO;
  c = ZERO;
  d = ZERO;
  /** From the origin to its nearest point, of length 1 unless that is the origin. A triangle winds about it. */
  readonly direction = new Vector();
  distance = ANY_DOUBLE;

  /** Whether a point is at one of its vertices. */
  has(point: Vector): boolean {
    const { size } = this;
    return (
      (size > 0 && this.a.equals(point)) || (size > 1 && this.b.equals(point)) || (size > 2 && this.c.equals(point))
    );
  }

  /** Adds a point that is nearer than its own along `direction`, and keeps the nearest part. */
  extend(point: Vector): void {
    if (this.size === 0) this.#setVertex(point);
    else if (this.size === 1) this.#setEdge(this.a, point);
    else if (this.size === 2) this.#setTriangle(this.a, this.b, point);
    else this.#setTetrahedron(this.a, this.b, this.c, point);
  }

  /** How far inside a tetrahedron the origin is. */
  depth(): number {
    const { a, b, c, d } = this;
    return Math.min(this.direction.dot(a), heightOf(b, a, d), heightOf(c, b, d), heightOf(a, c, d));
  }

  #keep(size: number, a: Vector, b: Vector, c: Vector): void {
    this.size = size;
    this.a = a;
    this.b = b;
    this.c = c;
    this.distance = this.direction.normalize().dot(a);
  }

  #setVertex(a: Vector): void {
    this.direction.copy(a);
    this.#keep(1, a, a, a);
  }

  #setEdge(a: Vector, b: Vector): void {
    side.between(a, b);
    if (side.dot(b) <= 0) this.#setVertex(b);
    else if (side.dot(a) >= 0) this.#setVertex(a);
    else {
      this.direction.cross(side, normalOf(ZERO, a, b, this.direction));
      this.#keep(2, a, b, b);
    }
  }

  /** The newest point is c, so the nearest part has it. */
  #setTriangle(a: Vector, b: Vector, c: Vector): void {
    const facing = normalOf(a, b, c, this.direction);
    const beyondBC = originIsBeyond(b, c, facing);
    const beyondCA = originIsBeyond(c, a, facing);
    if (beyondCA && (!beyondBC || side.between(c, a).dot(c) < 0)) this.#setEdge(a, c);
    else if (beyondBC || facing.equals(ZERO)) this.#setEdge(b, c);
    else if (originIsBeyond(a, b, facing)) this.#setEdge(a, b);
    else if (facing.dot(a) >= 0) this.#keep(3, a, b, c);
    else {
      facing.scale(-1);
      this.#keep(3, b, a, c);
    }
  }

  /** Of the new faces that the origin is outside, the nearest is the one that leaves all four points farthest off. */
  #setTetrahedron(a: Vector, b: Vector, c: Vector, d: Vector): void {
    let best = -1;
    let tried = -1;
    let most = -Infinity;
    for (let face = 0; face < 3; face++) {
      const from = face === 0 ? b : face === 1 ? c : a;
      const to = face === 0 ? a : face === 1 ? b : c;
      if (!originIsAbove(from, to, d)) continue;
      this.#setTriangle(from, to, d);
      tried = face;
      const { direction } = this;
      const clearance = Math.min(direction.dot(a), direction.dot(b), direction.dot(c), direction.dot(d));
      if (clearance <= most) continue;
      most = clearance;
      best = face;
    }
    if (best < 0) {
      this.size = 4;
      this.d = d;
      this.distance = 0;
    } else if (best !== tried) this.#setTriangle(best === 0 ? b : c, best === 0 ? a : b, d);
  }
}
