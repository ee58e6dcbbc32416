// A sector against a surface: the test for convex bodies, on each triangle that is near enough.
import { DONE, RegionTraversal } from '../../bvh/bvh4-traversal.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import type { PreparedSector } from '../sector/prepared-sector.ts';
import type { Target } from '../sector/target.ts';
import { type Placed3, transformOf } from '../shapes/placed.ts';
import type { Surface } from './surface.ts';
import { Triangle } from './triangle.ts';

const traversal = new RegionTraversal();
const toSector = new Transform();
const triangle = new Triangle();
const vertices = new Float64Array(9);
const point = new Vector();

/** `touches` tests `target`, once that has been given a triangle. */
export function sectorTouchesSurface(
  sector: PreparedSector,
  body: Placed3,
  target: Target,
  touches: () => boolean,
): boolean {
  const surface = body.prepared.surface as Surface;
  const { xAxis, yAxis, zAxis, translation } = transformOf(body, toSector);
  translation.between(sector.toWorld.translation, translation);
  for (const vector of [xAxis, yAxis, zAxis, translation]) sector.toWorld.rotateBack(vector);
  target.orient(body, sector.toWorld);
  const distanceFrom = (x: number, y: number, z: number): number =>
    sector.distanceTo(toSector.apply(point.set(x, y, z)));
  traversal.start(surface.bvh, distanceFrom, marginFor(translation.length()));
  for (let index = traversal.next(); index !== DONE; index = traversal.next()) {
    const { a, size } = triangle.load(surface, index);
    triangle.storeRelative(vertices);
    target.placeHull(vertices, size, toSector.apply(point.copy(a)), a.length());
    if (sector.distanceTo(point) <= size + target.margin && touches()) return true;
  }
  return false;
}
