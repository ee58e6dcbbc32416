// The convex hull of any points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact tests in place of its
// tolerances. Points that span no volume give a polygon, a segment or a point.
import { marginFor, NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { normalOf } from '../contact/normal.ts';
import { ringAround } from '../math/polygon.ts';
import { Vector } from '../math/vector.ts';
import { Mesh, type Triangle } from './mesh.ts';

/** A point this near a line or plane, as a share of the largest coordinate, lies in it: one computed in floats does. */
const IN_PLANE = 4 * Number.EPSILON;

export type Hull =
  | {
      readonly solid: true;
      readonly corners: Vector[];
      readonly mesh: Mesh;
      readonly tolerance: number;
      readonly thickness: number;
    }
  /** The corners are in order round the rim. */
  | { readonly solid: false; readonly corners: Vector[]; readonly normal: Vector };

/** Ties go by place, so that the winner is a true corner, and not the middle of an edge. */
function greatest<T>(items: readonly T[], pointOf: (item: T) => Vector, measure: (point: Vector) => number): T {
  let best = items[0];
  let most = -Infinity;
  for (const item of items) {
    const point = pointOf(item);
    const rival = pointOf(best);
    const value = measure(point);
    if ((value - most || point.x - rival.x || point.y - rival.y || point.z - rival.z) <= 0) continue;
    best = item;
    most = value;
  }
  return best;
}

/** Grows the mesh over every point. Each point waits with one triangle that it sees, until it is inside. */
function wrap(mesh: Mesh): void {
  const { points, triangles } = mesh;
  const waiting = new Map<Triangle, number[]>();
  const assign = (indices: Iterable<number>, firstNew: number): void => {
    for (const index of indices) {
      let at = firstNew;
      while (at < mesh.count && !mesh.sees(points[index], triangles[at])) at++;
      if (at === mesh.count) continue;
      const others = waiting.get(triangles[at]);
      if (others) others.push(index);
      else waiting.set(triangles[at], [index]);
    }
  };
  mesh.reset();
  assign(points.keys(), 0);
  for (const [triangle, outside] of waiting) {
    const firstNew = mesh.count;
    const apex = greatest(
      outside,
      (index) => points[index],
      (point) => triangle.normal.dot(point),
    );
    mesh.grow(apex, triangle);
    for (const covered of mesh.covered.slice(0, mesh.coveredCount)) {
      assign(waiting.get(covered)?.filter((index) => index !== apex) ?? [], firstNew);
      waiting.delete(covered);
    }
  }
}

function rimOf(points: readonly Vector[], normal: Vector): Vector[] {
  const first = new Vector().across(normal);
  const second = new Vector().cross(normal, first);
  return ringAround(points.map((point) => ({ x: first.dot(point), y: second.dot(point), point }))).map(
    ({ point }) => point,
  );
}

export function hullOf(given: readonly Vector[]): Hull {
  const points = given.map((point) => new Vector().copy(point).flush());
  const size = points.reduce((most, { x, y, z }) => Math.max(most, Math.abs(x), Math.abs(y), Math.abs(z)), 0);
  const tolerance = IN_PLANE * size + NEGLIGIBLE;
  const farthest = (measure: (point: Vector) => number): Vector => greatest(points, (point) => point, measure);
  const way = new Vector();

  const a = farthest((point) => way.between(points[0], point).length());
  const b = farthest((point) => way.between(a, point).length());
  const line = new Vector().between(a, b);
  if (line.length() <= tolerance) return { solid: false, corners: [a], normal: way.set(1, 0, 0) };

  const c = farthest((point) => normalOf(a, b, point, way).length());
  const normal = normalOf(a, b, c, new Vector());
  if (normal.length() <= tolerance * line.length()) return { solid: false, corners: [a, b], normal: way.across(line) };

  normal.normalize();
  const heightOf = (point: Vector): number => Math.abs(way.between(a, point).dot(normal));
  const d = farthest(heightOf);
  if (heightOf(d) <= tolerance) return { solid: false, corners: rimOf(points, normal), normal };

  const mesh = new Mesh([a, b, c, d].concat(points));
  mesh.margin = marginFor(size);
  wrap(mesh);
  const used = new Set(mesh.outside().flatMap(({ corners }) => corners));
  return {
    solid: true,
    corners: Array.from(used, (index) => mesh.points[index]),
    mesh,
    tolerance,
    thickness: heightOf(d),
  };
}
