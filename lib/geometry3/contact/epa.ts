// The expanding polytope algorithm (van den Bergen, 2001), for cores that meet. It grows GJK's last simplex inside the
// difference, always at the face nearest the origin, until that face is one of the difference's own.
import FlatQueue from 'flatqueue';
import { Vector } from '../math/vector.ts';
import { Mesh, type Triangle } from '../shapes/mesh.ts';
import type { Difference, Separation } from './difference.ts';
import { CONVERGED } from './gjk.ts';
import { normalOf } from './normal.ts';
import type { Simplex } from './simplex.ts';

const points = [new Vector(), new Vector(), new Vector(), new Vector()];
const mesh = new Mesh(points);
const nearestFirst = new FlatQueue<Triangle>();

/**
 * Fills the simplex out to a tetrahedron, by looking at right angles to it. Returns false if the difference ends at the
 * origin in such a direction: then the cores only touch, and that is the axis.
 */
function fillOut(difference: Difference, simplex: Simplex, { axis }: Separation): boolean {
  points[0].copy(simplex.a).flush();
  points[1].copy(simplex.b).flush();
  points[2].copy(simplex.c).flush();
  points[3].copy(simplex.d).flush();
  for (let size = simplex.size; size < 4; size++) {
    if (size === 1) axis.set(1, 0, 0);
    else if (size === 2) axis.across(axis.between(points[0], points[1]));
    else normalOf(points[0], points[1], points[2], axis).normalize();
    if (axis.dot(axis) === 0) axis.set(1, 0, 0);
    if (difference.lowest(axis, points[size]).flush().dot(axis) >= -2 * difference.slack) return false;
  }
  return true;
}

function enqueueFrom(first: number): void {
  for (let index = first; index < mesh.count; index++) {
    nearestFirst.push(mesh.triangles[index], mesh.triangles[index].offset);
  }
}

/** Writes the axis of least overlap. With a `share` below 1, it stops once that share of the depth is certain. */
export function expand(difference: Difference, simplex: Simplex, out: Separation, share = 1): void {
  out.gap = 0;
  if (!fillOut(difference, simplex, out)) return;
  const { radius, slack } = difference;
  mesh.margin = difference.margin;
  mesh.reset();
  nearestFirst.clear();
  enqueueFrom(0);
  let atMost = Infinity;
  // It ends, because every step takes in another corner of the difference.
  for (let apex = 4; nearestFirst.length > 0; ) {
    const nearest = nearestFirst.pop() as Triangle;
    if (!nearest.exposed) continue;
    out.axis.copy(nearest.normal).scale(-1);
    out.gap = -nearest.offset;
    if (apex === points.length) points.push(new Vector());
    const depth = difference.lowest(out.axis, points[apex]).flush().dot(nearest.normal);
    if (depth - nearest.offset <= CONVERGED * slack || !mesh.sees(points[apex], nearest)) return;
    atMost = Math.min(atMost, depth);
    if (share < 1 && nearest.offset + radius >= share * (atMost + radius)) return;
    const firstNew = mesh.count;
    mesh.grow(apex++, nearest);
    enqueueFrom(firstNew);
  }
}
