// A ray against a surface, by Möller and Trumbore's test (1997). Theirs is not watertight: rounding can put a ray
// outside both triangles at an edge. Here each triangle is widened by the slack, which exceeds that rounding, and a
// triangle that the ray sees almost edge on is left to the general cast.
import { CastTraversal, DONE } from '../../bvh/bvh4-traversal.ts';
import { marginFor, SAFETY, slackFor } from '../../core/math/tolerance.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Vector } from '../math/vector.ts';
import { ConvexCast } from '../shape-cast/convex-cast.ts';
import { faceNormalAt } from './internal-edges.ts';
import { cubeAround, Triangle } from './triangle.ts';
import type { TrianglePair } from './triangle-pair.ts';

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

/** The fraction of the move at which the ray meets a triangle, or Infinity. */
function fractionAt(pair: TrianglePair, move: Vector, index: number): number {
  const { position } = pair;
  const { x, y, z } = move;
  pair.surface.readTriangle(index, vertices);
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
  if ((+(u < -doubt) | +(v < -doubt) | +(w < -doubt)) & (+(u > doubt) | +(v > doubt) | +(w > doubt))) return Infinity;
  if (!(Math.abs(determinant) > EDGE_ON * length * size * size + 4 * doubt)) {
    return cast.startsTouching(pair.load(index)) ? 0 : cast.timeOfImpact(move, 1);
  }
  const fraction = (acX * qX + acY * qY + acZ * qZ) / determinant;
  const tolerance = (slack * size * size) / Math.abs(determinant);
  if (fraction < -tolerance || fraction > 1 + tolerance) return Infinity;
  return fraction <= tolerance ? 0 : Math.min(fraction, 1);
}

/** Of two triangles that are met together, the one that faces the ray more squarely, and then the first. */
function winsTie({ surface }: TrianglePair, move: Vector, index: number, rival: number): boolean {
  const facing = (each: number): number => Math.abs(triangle.load(surface, each).normal(normal).dot(move));
  return (facing(index) - facing(rival) || rival - index) > 0;
}

/**
 * Where the pair's body, which is a point, first meets the surface. The hit is in the world's coordinates, with the
 * triangle's normal from the side that the ray comes from. With `skipStart`, triangles at its start do not count.
 */
export function castRay(pair: TrianglePair, move: Vector, skipStart: boolean): ShapeCastHit<Vec3> | undefined {
  const { surface, position, surfaceToWorld } = pair;
  let first = DONE;
  let fraction = Infinity;
  move.store(shift, 0);
  traversal.start(surface.bvh, cubeAround(position, marginFor(position.length() + move.length()), box), shift);
  for (let index = traversal.next(); index !== DONE; index = traversal.next()) {
    const found = fractionAt(pair, move, index);
    if (found > traversal.limit || (skipStart && found === 0)) continue;
    if (found < fraction - SAFETY || winsTie(pair, move, index, first)) first = index;
    fraction = Math.min(fraction, found);
    traversal.limit = Math.min(1, fraction + SAFETY);
  }
  if (first === DONE) return undefined;
  faceNormalAt(surface, triangle.load(surface, first), point.copy(position).add(move, fraction), normal);
  surfaceToWorld.rotate(normal.scale(normal.dot(move) > 0 ? 1 : -1));
  return { fraction, normal: normal.plain(), depth: 0, points: [surfaceToWorld.apply(point).plain()], triangle: first };
}
