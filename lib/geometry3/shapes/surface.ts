// The faces and edges of a core, with coplanar triangles merged. GJK needs only corners, so they are found on first use.

import { normalOf } from '../contact/normal.ts';
import { unpack, Vector } from '../math/vector.ts';
import { hullOf } from './hull.ts';
import type { Mesh, Triangle } from './mesh.ts';

export interface Edge {
  /** The outward normals of the faces beside it. */
  readonly left: Vector;
  readonly right: Vector;
  /** Along right x left, but taken from the corners, which stays accurate where the faces are nearly in one plane. */
  readonly direction: Vector;
}

export interface Surface {
  /** False for a point, a segment or a polygon, and for a wafer or a needle whose normals are mostly rounding. */
  readonly solid: boolean;
  /** Outward unit normals. What has no volume has two, back to back. */
  readonly faces: readonly Vector[];
  readonly edges: readonly Edge[];
}

/** Rounding in a triangle's corners tilts its plane, which shows this much more at the far end of a face. */
const LEVERAGE = 4;

/** A hull counts as solid from this many tolerances thick: about a billionth of its size. */
const THICK = 1e6;

/** Faces at more than this sine to each other meet in one line only. */
const CLEAR_ANGLE = 1e-3;

/** Gives each triangle the index of its face. The largest go first and take in their neighbours, slivers included. */
function mergeTriangles(mesh: Mesh, tolerance: number): { faces: Vector[]; faceOf: Map<Triangle, number> } {
  const { points } = mesh;
  const way = new Vector();
  const sizeOf = ({ corners: [a, b, c] }: Triangle): number => normalOf(points[a], points[b], points[c], way).length();
  const bySize = mesh
    .outside()
    .map((triangle) => ({ triangle, size: sizeOf(triangle) }))
    .sort((a, b) => b.size - a.size);
  const faces: Vector[] = [];
  const faceOf = new Map<Triangle, number>();
  for (const { triangle } of bySize) {
    if (faceOf.has(triangle)) continue;
    const { normal, corners } = triangle;
    const inPlane = (index: number): boolean =>
      Math.abs(way.between(points[corners[0]], points[index]).dot(normal)) <= LEVERAGE * tolerance;
    const members = new Set([triangle]);
    for (const member of members) {
      faceOf.set(member, faces.length);
      for (const next of member.neighbors) {
        if (!faceOf.has(next) && next.normal.dot(normal) > 0 && next.corners.every(inPlane)) members.add(next);
      }
    }
    faces.push(normal);
  }
  return { faces, faceOf };
}

function surfaceOfMesh(mesh: Mesh, tolerance: number, solid: boolean): Surface {
  const { faces, faceOf } = mergeTriangles(mesh, tolerance);
  const edges = new Map<number, Edge>();
  const way = new Vector();
  for (const [{ corners, neighbors }, own] of faceOf) {
    for (let side = 0; side < 3; side++) {
      const other = faceOf.get(neighbors[side]) as number;
      if (other <= own) continue;
      const direction = new Vector().between(mesh.points[corners[(side + 1) % 3]], mesh.points[corners[side]]);
      // A point in the middle of an edge splits it. The longest piece stands for all.
      const oneLine = solid && way.cross(faces[own], faces[other]).length() > CLEAR_ANGLE;
      const key = oneLine ? own * faces.length + other : -edges.size - 1;
      if (direction.length() > (edges.get(key)?.direction.length() ?? 0)) {
        edges.set(key, { left: faces[own], right: faces[other], direction });
      }
    }
  }
  return { solid, faces, edges: [...edges.values()] };
}

export function surfaceOf(corners: Float64Array): Surface {
  const hull = hullOf(unpack(corners));
  if (hull.solid) return surfaceOfMesh(hull.mesh, hull.tolerance, hull.thickness > THICK * hull.tolerance);
  const { corners: rim, normal: left } = hull;
  const right = new Vector().copy(left).scale(-1);
  const edges = (rim.length > 2 ? rim : rim.slice(1)).map((corner, index) => ({
    left,
    right,
    direction: new Vector().between(corner, rim[rim.length > 2 ? (index + 1) % rim.length : 0]),
  }));
  return { solid: false, faces: [left, right], edges };
}
