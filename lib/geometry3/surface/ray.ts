// A ray against a surface, by Möller and Trumbore's test (1997). Theirs is not watertight: rounding can put a ray
// outside both triangles at an edge. Here each triangle is widened by the slack, which exceeds that rounding, and a
// triangle that the ray sees almost edge on is left to the general cast.
import { CastTraversal, DONE } from '../../bvh/bvh4-traversal.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { SAFETY, slackFor } from '../../core/math/tolerance.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { ConvexCast } from '../shape-cast/convex-cast.ts';
import { offsetBetween, type Placed3, transformOf } from '../shapes/placed.ts';
import { faceNormalAt } from './internal-edges.ts';
import type { Surface } from './surface.ts';
import { cubeAround, Triangle } from './triangle.ts';
import { TrianglePair } from './triangle-pair.ts';

/** A triangle is edge on if the area that the ray sees is under this fraction of the square of its size. */
const EDGE_ON = 1e-4;

const traversal = new CastTraversal();
const cast = new ConvexCast();
const triangle = new Triangle();
const vertices = new Float64Array(9);
const box = new Float64Array(6);
const shift = new Float64Array(3);
const point = new Vector();
const normal = new Vector();
const pair = new TrianglePair();
const surfaceToWorld = new Transform();
/** The ray, in the surface's coordinates. */
const position = new Vector();
const move = new Vector();
/** Where the last triangle was met. Returning a fraction would allocate it. */
const found = { fraction: ANY_DOUBLE };

/** The general cast, for the triangle that `meets` could not judge. */
function meetsEdgeOn(ray: Placed3, surfaceBody: Placed3, index: number): boolean {
  found.fraction = cast.startsTouching(pair.place(surfaceBody, ray).load(index)) ? 0 : cast.timeOfImpact(move, 1);
  return found.fraction <= 1;
}

/** Whether the ray meets the triangle in `vertices`, or undefined if it sees that edge on. */
function meets(): boolean | undefined {
  const { x, y, z } = move;
  const abX = vertices[3] - vertices[0];
  const abY = vertices[4] - vertices[1];
  const abZ = vertices[5] - vertices[2];
  const acX = vertices[6] - vertices[0];
  const acY = vertices[7] - vertices[1];
  const acZ = vertices[8] - vertices[2];
  const fromX = position.x - vertices[0];
  const fromY = position.y - vertices[1];
  const fromZ = position.z - vertices[2];
  const pX = y * acZ - z * acY;
  const pY = z * acX - x * acZ;
  const pZ = x * acY - y * acX;
  const qX = fromY * abZ - fromZ * abY;
  const qY = fromZ * abX - fromX * abZ;
  const qZ = fromX * abY - fromY * abX;
  // u, v and w are the barycentric coordinates of where the ray crosses the plane, times the determinant.
  const determinant = abX * pX + abY * pY + abZ * pZ;
  const u = fromX * pX + fromY * pY + fromZ * pZ;
  const v = x * qX + y * qY + z * qZ;
  const w = determinant - u - v;
  const size = Math.abs(abX) + Math.abs(abY) + Math.abs(abZ) + Math.abs(acX) + Math.abs(acY) + Math.abs(acZ);
  const length = Math.abs(x) + Math.abs(y) + Math.abs(z);
  const slack = slackFor(size + length + Math.abs(position.x) + Math.abs(position.y) + Math.abs(position.z));
  const doubt = slack * length * size;
  if ((+(u < -doubt) | +(v < -doubt) | +(w < -doubt)) & (+(u > doubt) | +(v > doubt) | +(w > doubt))) return false;
  if (!(Math.abs(determinant) > EDGE_ON * length * size * size + 4 * doubt)) return undefined;
  const fraction = (acX * qX + acY * qY + acZ * qZ) / determinant;
  const tolerance = (slack * size * size) / Math.abs(determinant);
  found.fraction = fraction <= tolerance ? 0 : Math.min(fraction, 1);
  return fraction >= -tolerance && fraction <= 1 + tolerance;
}

/** Of two triangles that are met together, the one that faces the ray more squarely, and then the first. */
function winsTie(surface: Surface, index: number, rival: number): boolean {
  const facing = (each: number): number => Math.abs(triangle.load(surface, each).normal(normal).dot(move));
  return (facing(index) - facing(rival) || rival - index) > 0;
}

/** As `castShape3`, for a point. The normal is the triangle's. */
export function castRay(ray: Placed3, by: ArrayLike<number>, surfaceBody: Placed3): ShapeCastHit<Vec3> | undefined {
  const surface = surfaceBody.prepared.surface as Surface;
  transformOf(surfaceBody, surfaceToWorld).rotateBack(offsetBetween(surfaceBody, ray, position));
  surfaceToWorld.rotateBack(move.set(by[0], by[1], by[2])).store(shift, 0);
  let first = DONE;
  let fraction = Infinity;
  traversal.start(surface.bvh, cubeAround(position, 0, box), shift);
  for (let index = traversal.next(); index !== DONE; index = traversal.next()) {
    surface.readTriangle(index, vertices);
    if (!(meets() ?? meetsEdgeOn(ray, surfaceBody, index))) continue;
    if (found.fraction > traversal.limit) continue;
    if (found.fraction < fraction - SAFETY || winsTie(surface, index, first)) first = index;
    fraction = Math.min(fraction, found.fraction);
    traversal.limit = Math.min(1, fraction + SAFETY);
  }
  if (first === DONE) return undefined;
  faceNormalAt(surface, triangle.load(surface, first), point.copy(position).add(move, fraction), normal);
  surfaceToWorld.rotate(normal.scale(normal.dot(move) > 0 ? 1 : -1));
  return { fraction, normal: normal.plain(), depth: 0, points: [surfaceToWorld.apply(point).plain()], triangle: first };
}
