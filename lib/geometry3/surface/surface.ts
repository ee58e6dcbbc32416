import type { Bvh4 } from '../../bvh/bvh4.ts';
import { DONE, NearestTraversal } from '../../bvh/bvh4-traversal.ts';
import type { Aabb } from '../../core/aabb.ts';
import { sorted } from '../../core/order.ts';

const traversal = new NearestTraversal();

/** A mesh or a heightfield, prepared for tests: numbered triangles, two-sided and with no inside. */
export abstract class Surface {
  /** Its items are the triangles, without those that have no area. */
  abstract readonly bvh: Bvh4;

  /** Writes a triangle's three vertices, in the shape's own coordinates. */
  abstract readTriangle(triangle: number, out: Float64Array): void;

  /** The triangles that may overlap an AABB in the shape's own coordinates, in ascending order. */
  trianglesIn(box: Aabb): number[] {
    const triangles: number[] = [];
    traversal.start(this.bvh, box, 0);
    for (let triangle = traversal.next(); triangle !== DONE; triangle = traversal.next()) triangles.push(triangle);
    return sorted(triangles, (a, b) => a - b);
  }
}
