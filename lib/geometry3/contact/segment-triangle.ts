// The distance from a triangle to a segment or a point, in closed form (Ericson, Real-Time Collision Detection, sections
// 5.1.9 and 5.1.10). A sphere or a capsule that walks on a mesh asks little else, and GJK takes several times as long.

import type { SeparatingAxis } from '../../core/convex-piece.ts';
import { Vector } from '../math/vector.ts';

const [start, end, along] = [new Vector(), new Vector(), new Vector()];
const point = new Vector();

/** To the range from 0 to 1. The NaN of parallel lines, or of a point, gives 0. */
const clamp = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);

/** Whether `point` lies over the triangle. */
function isOver(triangle: readonly number[], normal: Vector): boolean {
  for (let at = 0, before = 6; at < 9; before = at, at += 3) {
    const edgeX = triangle[at] - triangle[before];
    const edgeY = triangle[at + 1] - triangle[before + 1];
    const edgeZ = triangle[at + 2] - triangle[before + 2];
    const inward =
      (point.x - triangle[at]) * (normal.y * edgeZ - normal.z * edgeY) +
      (point.y - triangle[at + 1]) * (normal.z * edgeX - normal.x * edgeZ) +
      (point.z - triangle[at + 2]) * (normal.x * edgeY - normal.y * edgeX);
    if (!(inward > 0)) return false;
  }
  return true;
}

/** Writes the shortest vector from an edge of the triangle to the segment, with its length squared. */
function nearestEdge(triangle: readonly number[], out: SeparatingAxis): void {
  const { x, y, z } = along;
  const squared = x * x + y * y + z * z;
  let least = Infinity;
  for (let at = 0, before = 6; at < 9; before = at, at += 3) {
    const edgeX = triangle[at] - triangle[before];
    const edgeY = triangle[at + 1] - triangle[before + 1];
    const edgeZ = triangle[at + 2] - triangle[before + 2];
    const apartX = start.x - triangle[before];
    const apartY = start.y - triangle[before + 1];
    const apartZ = start.z - triangle[before + 2];
    // By cross products, which stay accurate where the two are nearly parallel.
    const acrossX = y * edgeZ - z * edgeY;
    const acrossY = z * edgeX - x * edgeZ;
    const acrossZ = x * edgeY - y * edgeX;
    const lead =
      (edgeY * apartZ - edgeZ * apartY) * acrossX +
      (edgeZ * apartX - edgeX * apartZ) * acrossY +
      (edgeX * apartY - edgeY * apartX) * acrossZ;
    const guess = clamp(lead / (acrossX * acrossX + acrossY * acrossY + acrossZ * acrossZ));
    const onEdge = clamp(
      ((apartX + guess * x) * edgeX + (apartY + guess * y) * edgeY + (apartZ + guess * z) * edgeZ) /
        (edgeX * edgeX + edgeY * edgeY + edgeZ * edgeZ),
    );
    let gapX = apartX - onEdge * edgeX;
    let gapY = apartY - onEdge * edgeY;
    let gapZ = apartZ - onEdge * edgeZ;
    const onSegment = clamp(-(gapX * x + gapY * y + gapZ * z) / squared);
    gapX += onSegment * x;
    gapY += onSegment * y;
    gapZ += onSegment * z;
    const distance = gapX * gapX + gapY * gapY + gapZ * gapZ;
    if (distance >= least) continue;
    least = distance;
    out.x = gapX;
    out.y = gapY;
    out.z = gapZ;
  }
  out.gap = least;
}

/**
 * Writes the distance and the direction from a triangle, of a given unit normal, to a core of one or two vertices that
 * is moved by `offset`. The distance is 0, and the direction means nothing, if the core pierces it.
 */
export function separateFromTriangle(
  triangle: readonly number[],
  normal: Vector,
  core: readonly number[],
  offset: Vector,
  out: SeparatingAxis,
): void {
  const last = core.length - 3;
  start.set(core[0], core[1], core[2]).add(offset);
  end.set(core[last], core[last + 1], core[last + 2]).add(offset);
  along.between(start, end);
  const level = normal.x * triangle[0] + normal.y * triangle[1] + normal.z * triangle[2];
  const startHeight = start.dot(normal) - level;
  const endHeight = end.dot(normal) - level;
  const crosses = startHeight * endHeight < 0;
  const isStartLower = Math.abs(startHeight) <= Math.abs(endHeight);
  if (crosses) point.copy(start).add(along, startHeight / (startHeight - endHeight));
  else point.copy(isStartLower ? start : end);
  if (isOver(triangle, normal)) {
    const height = crosses ? 0 : isStartLower ? startHeight : endHeight;
    const side = height < 0 ? -1 : 1;
    out.gap = side * height;
    out.x = side * normal.x;
    out.y = side * normal.y;
    out.z = side * normal.z;
    return;
  }
  nearestEdge(triangle, out);
  out.gap = Math.sqrt(out.gap);
  out.x /= out.gap;
  out.y /= out.gap;
  out.z /= out.gap;
}
