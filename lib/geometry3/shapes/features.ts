// The faces and edges of a core, with coplanar facets merged. GJK needs only vertices, so they are found on first use.

import { normalOf } from '../contact/normal.ts';
import { unpack, Vector } from '../math/vector.ts';
import { hullOf } from './hull.ts';
import type { Facet, Polytope } from './polytope.ts';

export interface Edge {
  /** The outward normals of the faces beside it. */
  readonly left: Vector;
  readonly right: Vector;
  /** Along right x left, but taken from the vertices, which stays accurate where the faces are nearly in one plane. */
  readonly direction: Vector;
}

export interface Features {
  /** False for a point, a segment or a polygon, and for a hull so thin that its normals are mostly rounding. */
  readonly solid: boolean;
  /** Outward unit normals. What has no volume has two, back to back. */
  readonly faces: readonly Vector[];
  readonly edges: readonly Edge[];
}

/** Rounding in a facet's vertices tilts its plane, which shows this much more at the far end of a face. */
const LEVERAGE = 4;

/** A hull counts as solid from this many tolerances thick: about a billionth of its size. */
const THICK = 1e6;

/** Faces at more than this sine to each other meet in one line only. */
const CLEAR_ANGLE = 1e-3;

/** Gives each facet the index of its face. The largest go first and take in their neighbours, slivers included. */
function mergeFacets(polytope: Polytope, tolerance: number): { faces: Vector[]; faceOf: Map<Facet, number> } {
  const { points } = polytope;
  const scratch = new Vector();
  const sizeOf = ({ vertices: [a, b, c] }: Facet): number =>
    normalOf(points[a], points[b], points[c], scratch).length();
  const bySize = polytope
    .outside()
    .map((facet) => ({ facet, size: sizeOf(facet) }))
    .sort((a, b) => b.size - a.size);
  const faces: Vector[] = [];
  const faceOf = new Map<Facet, number>();
  for (const { facet } of bySize) {
    if (faceOf.has(facet)) continue;
    const { normal, vertices } = facet;
    const inPlane = (index: number): boolean =>
      Math.abs(scratch.between(points[vertices[0]], points[index]).dot(normal)) <= LEVERAGE * tolerance;
    const members = new Set([facet]);
    for (const member of members) {
      faceOf.set(member, faces.length);
      for (const next of member.neighbors) {
        if (!faceOf.has(next) && next.normal.dot(normal) > 0 && next.vertices.every(inPlane)) members.add(next);
      }
    }
    faces.push(normal);
  }
  return { faces, faceOf };
}

function featuresOfPolytope(polytope: Polytope, tolerance: number, solid: boolean): Features {
  const { faces, faceOf } = mergeFacets(polytope, tolerance);
  const edges = new Map<number, Edge>();
  const scratch = new Vector();
  for (const [{ vertices, neighbors }, own] of faceOf) {
    for (let side = 0; side < 3; side++) {
      const other = faceOf.get(neighbors[side]) as number;
      if (other <= own) continue;
      const direction = new Vector().between(
        polytope.points[vertices[(side + 1) % 3]],
        polytope.points[vertices[side]],
      );
      // A point in the middle of an edge splits it. The longest piece stands for all.
      const oneLine = solid && scratch.cross(faces[own], faces[other]).length() > CLEAR_ANGLE;
      const key = oneLine ? own * faces.length + other : -edges.size - 1;
      if (direction.length() > (edges.get(key)?.direction.length() ?? 0)) {
        edges.set(key, { left: faces[own], right: faces[other], direction });
      }
    }
  }
  return { solid, faces, edges: [...edges.values()] };
}

export function featuresOf(vertices: Float64Array): Features {
  const hull = hullOf(unpack(vertices));
  if (hull.solid) return featuresOfPolytope(hull.polytope, hull.tolerance, hull.thickness > THICK * hull.tolerance);
  const { vertices: outline, normal: left } = hull;
  const right = new Vector().copy(left).scale(-1);
  const edges = (outline.length > 2 ? outline : outline.slice(1)).map((vertex, index) => ({
    left,
    right,
    direction: new Vector().between(vertex, outline[outline.length > 2 ? (index + 1) % outline.length : 0]),
  }));
  return { solid: false, faces: [left, right], edges };
}
