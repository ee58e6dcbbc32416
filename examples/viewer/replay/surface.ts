// The triangles of a mesh or a heightfield, for drawing.
import type { HeightfieldShape, MeshShape } from 'rx-spatial/3d';
import type { Vec3 } from './vec3.ts';

/** A heightfield is drawn with at most this many cells a side. */
const MAX_CELLS = 128;

export function* trianglesOf(shape: MeshShape | HeightfieldShape): Generator<Vec3[]> {
  if (shape.type === 'mesh') {
    const { positions, indices } = shape;
    const vertex = (place: number): Vec3 => {
      const at = 3 * (indices ? indices[place] : place);
      return { x: positions[at], y: positions[at + 1], z: positions[at + 2] };
    };
    const count = indices ? indices.length : positions.length / 3;
    for (let place = 0; place < count; place += 3) yield [vertex(place), vertex(place + 1), vertex(place + 2)];
    return;
  }
  const { columns, rows, cellSize, heights } = shape;
  const step = Math.ceil((Math.max(columns, rows) - 1) / MAX_CELLS);
  const sample = (i: number, j: number): Vec3 => {
    const [column, row] = [Math.min(i, columns - 1), Math.min(j, rows - 1)];
    return { x: column * cellSize, y: heights[row * columns + column], z: row * cellSize };
  };
  for (let row = 0; row < rows - 1; row += step) {
    for (let column = 0; column < columns - 1; column += step) {
      const diagonal = [sample(column, row + step), sample(column + step, row)];
      yield [sample(column, row), ...diagonal];
      yield [sample(column + step, row + step), ...diagonal];
    }
  }
}
