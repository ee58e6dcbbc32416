// The expanding polytope algorithm (van den Bergen, 2001), for cores that meet. It grows GJK's last simplex inside the
// difference, always at the face nearest the origin, until that face is one of the difference's own.
import FlatQueue from 'flatqueue';
import { Vector } from '../math/vector.ts';
import { type Facet, Polytope } from '../shapes/polytope.ts';
import { CONVERGED } from './gjk.ts';
import type { MinkowskiDifference, Separation } from './minkowski-difference.ts';
import { normalOf } from './normal.ts';
import type { Simplex } from './simplex.ts';

const points = [new Vector(), new Vector(), new Vector(), new Vector()];
const polytope = new Polytope(points);
const nearestFirst = new FlatQueue<Facet>();

/**
 * Fills the simplex out to a tetrahedron, with support points at right angles to it. Returns false if the difference
 * ends at the origin in such a direction: then the cores only touch, and that is the axis.
 */
function toTetrahedron(difference: MinkowskiDifference, simplex: Simplex, { axis }: Separation): boolean {
  points[0].copy(simplex.a).flushToZero();
  points[1].copy(simplex.b).flushToZero();
  points[2].copy(simplex.c).flushToZero();
  points[3].copy(simplex.d).flushToZero();
  for (let size = simplex.size; size < 4; size++) {
    if (size === 1) axis.set(1, 0, 0);
    else if (size === 2) axis.perpendicularTo(axis.between(points[0], points[1]));
    else normalOf(points[0], points[1], points[2], axis).normalize();
    if (axis.dot(axis) === 0) axis.set(1, 0, 0);
    if (difference.support(axis, points[size]).flushToZero().dot(axis) >= -2 * difference.slack) return false;
  }
  return true;
}

function enqueueFrom(first: number): void {
  for (let index = first; index < polytope.count; index++) {
    nearestFirst.push(polytope.facets[index], polytope.facets[index].offset);
  }
}

/** Writes the axis of least overlap. With a `fraction` below 1, it stops once that fraction of the depth is proven. */
export function expand(difference: MinkowskiDifference, simplex: Simplex, out: Separation, fraction = 1): void {
  out.gap = 0;
  if (!toTetrahedron(difference, simplex, out)) return;
  const { radius, slack } = difference;
  polytope.margin = difference.margin;
  polytope.reset();
  nearestFirst.clear();
  enqueueFrom(0);
  let upperBound = Infinity;
  // It ends, because every step takes in another vertex of the difference.
  for (let apex = 4; nearestFirst.length > 0; ) {
    const nearest = nearestFirst.pop() as Facet;
    if (!nearest.exposed) continue;
    out.axis.copy(nearest.normal).scale(-1);
    out.gap = -nearest.offset;
    if (apex === points.length) points.push(new Vector());
    const depth = difference.support(out.axis, points[apex]).flushToZero().dot(nearest.normal);
    if (depth - nearest.offset <= CONVERGED * slack || !polytope.sees(points[apex], nearest)) return;
    upperBound = Math.min(upperBound, depth);
    if (fraction < 1 && nearest.offset + radius >= fraction * (upperBound + radius)) return;
    const firstNew = polytope.count;
    polytope.grow(apex++, nearest);
    enqueueFrom(firstNew);
  }
}
