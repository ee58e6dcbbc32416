// The convex hull of any points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact tests in place of its
// tolerances. Points that span no volume give a polygon, a segment or a point.
import { marginFor, NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { normalOf } from '../contact/normal.ts';
import { convexHull2 } from '../math/polygon.ts';
import { Vector } from '../math/vector.ts';
import { type Facet, Polytope } from './polytope.ts';

/**
 * A point this near a line or plane, as a fraction of the largest coordinate, lies in it: one computed in floats does.
 */
const IN_PLANE = 4 * Number.EPSILON;

export type Hull =
  | {
      readonly solid: true;
      readonly vertices: Vector[];
      readonly polytope: Polytope;
      readonly tolerance: number;
      readonly thickness: number;
    }
  /** The vertices are in order round the outline. */
  | { readonly solid: false; readonly vertices: Vector[]; readonly normal: Vector };

/** Ties go by place, so that the winner is a true vertex, and not the middle of an edge. */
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

/**
 * Grows the polytope over every point. Each point is in the outside set of one facet that it sees, until it is inside.
 */
function wrap(polytope: Polytope): void {
  const { points, facets } = polytope;
  const outsideSets = new Map<Facet, number[]>();
  const assign = (indices: Iterable<number>, firstNew: number): void => {
    for (const index of indices) {
      let at = firstNew;
      while (at < polytope.count && !polytope.sees(points[index], facets[at])) at++;
      if (at === polytope.count) continue;
      const others = outsideSets.get(facets[at]);
      if (others) others.push(index);
      else outsideSets.set(facets[at], [index]);
    }
  };
  polytope.reset();
  assign(points.keys(), 0);
  for (const [facet, outside] of outsideSets) {
    const firstNew = polytope.count;
    const apex = greatest(
      outside,
      (index) => points[index],
      (point) => facet.normal.dot(point),
    );
    polytope.grow(apex, facet);
    for (const covered of polytope.covered.slice(0, polytope.coveredCount)) {
      assign(outsideSets.get(covered)?.filter((index) => index !== apex) ?? [], firstNew);
      outsideSets.delete(covered);
    }
  }
}

function outlineOf(points: readonly Vector[], normal: Vector): Vector[] {
  const first = new Vector().perpendicularTo(normal);
  const second = new Vector().cross(normal, first);
  return convexHull2(points.map((point) => ({ x: first.dot(point), y: second.dot(point), point }))).map(
    ({ point }) => point,
  );
}

export function hullOf(given: readonly Vector[]): Hull {
  const points = given.map((point) => new Vector().copy(point).flushToZero());
  const size = points.reduce((most, { x, y, z }) => Math.max(most, Math.abs(x), Math.abs(y), Math.abs(z)), 0);
  const tolerance = IN_PLANE * size + NEGLIGIBLE;
  const farthest = (measure: (point: Vector) => number): Vector => greatest(points, (point) => point, measure);
  const scratch = new Vector();

  const a = farthest((point) => scratch.between(points[0], point).length());
  const b = farthest((point) => scratch.between(a, point).length());
  const line = new Vector().between(a, b);
  if (line.length() <= tolerance) return { solid: false, vertices: [a], normal: scratch.set(1, 0, 0) };

  const c = farthest((point) => normalOf(a, b, point, scratch).length());
  const normal = normalOf(a, b, c, new Vector());
  if (normal.length() <= tolerance * line.length())
    return { solid: false, vertices: [a, b], normal: scratch.perpendicularTo(line) };

  normal.normalize();
  const heightOf = (point: Vector): number => Math.abs(scratch.between(a, point).dot(normal));
  const d = farthest(heightOf);
  if (heightOf(d) <= tolerance) return { solid: false, vertices: outlineOf(points, normal), normal };

  const polytope = new Polytope([a, b, c, d].concat(points));
  polytope.margin = marginFor(size);
  wrap(polytope);
  const used = new Set(polytope.outside().flatMap(({ vertices }) => vertices));
  return {
    solid: true,
    vertices: Array.from(used, (index) => polytope.points[index]),
    polytope,
    tolerance,
    thickness: heightOf(d),
  };
}
