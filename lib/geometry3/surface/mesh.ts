import { SahBvh4 } from '../../bvh/bvh4.ts';
import type { MeshShape } from '../../core/types/geometry3.ts';
import { normalOf } from '../contact/normal.ts';
import { Vector, ZERO } from '../math/vector.ts';
import { Surface } from './surface.ts';

const vertices = new Float64Array(9);
const [a, b, c, normal] = [new Vector(), new Vector(), new Vector(), new Vector()];

/** It reads the shape's own arrays, so that a large mesh is not in memory twice. */
export class Mesh extends Surface {
  readonly bvh: SahBvh4;
  readonly #positions: ArrayLike<number>;
  readonly #indices: ArrayLike<number> | undefined;

  constructor({ positions, indices }: MeshShape, name: string) {
    super();
    this.#positions = positions;
    this.#indices = indices;
    const count = indices ? indices.length / 3 : positions.length / 9;
    const triangles = new Int32Array(count);
    const boxes = new Float64Array(6 * count);
    let kept = 0;
    for (let triangle = 0; triangle < count; triangle++) {
      this.readTriangle(triangle, vertices);
      // Exporters join triangle strips by triangles without area, which cross open space and are never drawn.
      if (normalOf(a.load(vertices, 0), b.load(vertices, 3), c.load(vertices, 6), normal).equals(ZERO)) continue;
      for (let axis = 0; axis < 3; axis++) {
        boxes[6 * kept + axis] = Math.min(vertices[axis], vertices[3 + axis], vertices[6 + axis]);
        boxes[6 * kept + 3 + axis] = Math.max(vertices[axis], vertices[3 + axis], vertices[6 + axis]);
      }
      triangles[kept++] = triangle;
    }
    if (kept === 0) throw new RangeError(`${name} must have a triangle whose three vertices are not in one line`);
    this.bvh = new SahBvh4(triangles.subarray(0, kept), boxes);
  }

  readTriangle(triangle: number, out: Float64Array): void {
    const positions = this.#positions;
    const indices = this.#indices;
    for (let vertex = 0; vertex < 3; vertex++) {
      const at = 3 * (indices === undefined ? 3 * triangle + vertex : indices[3 * triangle + vertex]);
      out[3 * vertex] = positions[at];
      out[3 * vertex + 1] = positions[at + 1];
      out[3 * vertex + 2] = positions[at + 2];
    }
  }
}
