// Tested alone, a triangle in the middle of a floor has edges that a body can catch on. Engines flag such internal
// edges from the mesh's adjacency (Jolt's active edges, Bullet's btInternalEdgeUtility). Exported meshes have unwelded
// vertices and T-junctions, and so no reliable adjacency. Here the BVH is asked what else passes through the contact
// point: a normal is the surface's own only if none of those triangles rises above the contact plane.
import { DONE, NearestTraversal } from '../../bvh/bvh4-traversal.ts';
import { normalOf } from '../contact/normal.ts';
import { Vector } from '../math/vector.ts';
import type { Surface } from './surface.ts';
import { cubeAround, Triangle } from './triangle.ts';

export const NO_TRIANGLE = -1;

const traversal = new NearestTraversal();
const box = new Float64Array(6);
const other = new Triangle();
const offset = new Vector();

/** The widest of the triangles that pass through a point of a triangle and pass a test, or NO_TRIANGLE. */
function widestAt(surface: Surface, own: Triangle, point: Vector, test: (tolerance: number) => boolean): number {
  const tolerance = own.weldDistance();
  let widest = NO_TRIANGLE;
  let greatestWidth = 0;
  traversal.start(surface.bvh, cubeAround(point, tolerance, box), 0);
  for (let index = traversal.next(); index !== DONE; index = traversal.next()) {
    other.load(surface, index);
    if (!test(tolerance) || !other.holds(point, tolerance) || other.width() <= greatestWidth) continue;
    widest = index;
    greatestWidth = other.width();
  }
  return widest;
}

/**
 * A triangle by which the surface goes on from a point of another, to the side that `normal` points to, or NO_TRIANGLE.
 */
export function continuationAt(surface: Surface, own: Triangle, point: Vector, normal: Vector): number {
  const heightOf = (vertex: Vector): number => offset.between(point, vertex).dot(normal);
  const rises = (tolerance: number): boolean =>
    Math.max(heightOf(other.a), heightOf(other.b), heightOf(other.c)) > 2 * Math.min(tolerance, other.weldDistance());
  return widestAt(surface, own, point, rises);
}

/** Writes the unit normal of the surface at a point of a triangle. A sliver takes that of a neighbour. */
export function faceNormalAt(surface: Surface, own: Triangle, point: Vector, out: Vector): Vector {
  if (normalOf(own.a, own.b, own.c, out).length() > own.size * own.weldDistance()) return out.normalize();
  const widest = widestAt(surface, own, point, () => true);
  return (widest === NO_TRIANGLE ? own : other.load(surface, widest)).normal(out);
}
