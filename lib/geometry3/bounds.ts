import type { Bounds } from '../core/types/geometry2.ts';
import type { Body3, Vec3 } from '../core/types/geometry3.ts';
import { Transform } from './math/transform.ts';
import { Vector } from './math/vector.ts';
import { readBody3, transformOf } from './shapes/placed.ts';

/** The smallest axis-aligned box that holds a solid. */
export function bounds(body: Body3): Bounds<Vec3> {
  const placed = readBody3(body, 'body');
  const { vertices, radius, surface } = placed.prepared;
  const transform = transformOf(placed, new Transform());
  const vertex = new Vector();
  const min = { x: Infinity, y: Infinity, z: Infinity };
  const max = { x: -Infinity, y: -Infinity, z: -Infinity };
  const include = (coordinates: Float64Array): void => {
    for (let at = 0; at < coordinates.length; at += 3) {
      transform.apply(vertex.load(coordinates, at));
      for (const axis of ['x', 'y', 'z'] as const) {
        min[axis] = Math.min(min[axis], vertex[axis] - radius);
        max[axis] = Math.max(max[axis], vertex[axis] + radius);
      }
    }
  };
  if (!surface) include(vertices);
  else {
    const coordinates = new Float64Array(9);
    for (const triangle of surface.trianglesIn(surface.bvh.aabb)) {
      surface.readTriangle(triangle, coordinates);
      include(coordinates);
    }
  }
  return { min, max };
}
