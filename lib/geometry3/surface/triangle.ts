import type { Aabb } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { positivePart } from '../../core/math/branchless.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { normalOf } from '../contact/normal.ts';
import { Vector } from '../math/vector.ts';
import type { Surface } from './surface.ts';

/**
 * Exporters round vertices, to single precision or to some six digits, so triangles that are meant to join may miss
 * each other by this fraction of their coordinates. It never counts for more than the second fraction of a triangle.
 */
export const WELD_OF_COORDINATE = 1e-6;
const WELD_OF_SIZE = 1e-3;

const scratch = new Vector();
const inward = new Vector();
const normal = new Vector();
const offset = new Vector();

/** One triangle of a surface at a time, in the surface's coordinates. */
export class Triangle {
  readonly a = new Vector();
  readonly b = new Vector();
  readonly c = new Vector();
  index = 0;
  /** The length of its longest edge. */
  size = ANY_DOUBLE;
  readonly #vertices = new Float64Array(9);

  load(surface: Surface, index: number): this {
    const { a, b, c } = this;
    surface.readTriangle(index, this.#vertices);
    a.load(this.#vertices, 0);
    b.load(this.#vertices, 3);
    c.load(this.#vertices, 6);
    this.index = index;
    const first = scratch.between(a, b).dot(scratch);
    const second = scratch.between(b, c).dot(scratch);
    this.size = Math.sqrt(Math.max(first, second, scratch.between(c, a).dot(scratch)));
    return this;
  }

  /** Writes its vertices relative to the first, which loses nothing far from the origin. */
  storeRelative(out: Float64Array): void {
    out[0] = out[1] = out[2] = 0;
    scratch.between(this.a, this.b).store(out, 3);
    scratch.between(this.a, this.c).store(out, 6);
  }

  /** Writes the unit normal about which it winds anticlockwise. */
  normal(out: Vector): Vector {
    return normalOf(this.a, this.b, this.c, out).normalize();
  }

  /** The distance within which another triangle counts as joined to it. */
  weldDistance(): number {
    const extent = this.a.length() + this.size;
    return Math.min(WELD_OF_COORDINATE * extent, WELD_OF_SIZE * this.size) + marginFor(extent);
  }

  /** Its least altitude. Under the weld distance it is a sliver, whose normal is mostly the exporter's rounding. */
  width(): number {
    return normalOf(this.a, this.b, this.c, scratch).length() / this.size;
  }

  /** Whether a point is within a tolerance of its plane, of the inside of each edge, and of its AABB. */
  holds(point: Vector, tolerance: number): boolean {
    const { a, b, c } = this;
    const within = (value: number, first: number, second: number, third: number): boolean =>
      value >= Math.min(first, second, third) - tolerance && value <= Math.max(first, second, third) + tolerance;
    const inside = (from: Vector, to: Vector): boolean =>
      inward.cross(normal, scratch.between(from, to)).normalize().dot(scratch.between(from, point)) >= -tolerance;
    return (
      within(point.x, a.x, b.x, c.x) &&
      within(point.y, a.y, b.y, c.y) &&
      within(point.z, a.z, b.z, c.z) &&
      Math.abs(this.normal(normal).dot(scratch.between(a, point))) <= tolerance &&
      inside(a, b) &&
      inside(b, c) &&
      inside(c, a)
    );
  }
}

/**
 * Whether a point lies outside an edge of a triangle, seen along its normal. If so, it writes its offset from the
 * nearest.
 */
export function offsetFromEdges(vertices: Float64Array, normal: Vector, point: Vector, out: Vector): boolean {
  let least = Infinity;
  for (let from = 6, to = 0; to < 9; from = to, to += 3) {
    const edge = scratch.between(offset.load(vertices, from), scratch.load(vertices, to));
    if (inward.cross(normal, edge).dot(offset.between(offset, point)) >= 0) continue;
    const fraction = offset.dot(edge) / edge.dot(edge);
    const squared = offset.add(edge, -Math.min(1, positivePart(fraction))).dot(offset);
    if (squared >= least) continue;
    least = squared;
    out.copy(offset);
  }
  return least < Infinity;
}

/** Writes the cube of a given half-width round a point. */
export function cubeAround({ x, y, z }: Vector, half: number, out: Aabb): Aabb {
  out[0] = x - half;
  out[1] = y - half;
  out[2] = z - half;
  out[3] = x + half;
  out[4] = y + half;
  out[5] = z + half;
  return out;
}
