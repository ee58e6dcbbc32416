// The triangles of a mesh or a heightfield, for drawing.
import type { Entity, HeightfieldShape, MeshShape } from 'rx-spatial/3d';
import type { AnyEntity } from './types.ts';
import type { Vec3 } from './vec3.ts';

/** A heightfield is drawn with at most this many cells a side. */
const MAX_CELLS = 128;

export type SurfaceEntity = Entity & { readonly shape: MeshShape | HeightfieldShape };

export function isSurface(entity: AnyEntity): entity is SurfaceEntity {
  return entity.shape.type === 'mesh' || entity.shape.type === 'heightfield';
}

/** How many rotations of one shape are remembered. */
const VIEWS_KEPT = 64;

/** Remembers what `make` gives for a shape, a rotation and an up axis: a large mesh takes too long for every frame. */
export function perView<U extends string, T>(make: (entity: SurfaceEntity, up: U) => T): typeof make {
  const byShape = new WeakMap<object, Map<string, T>>();
  return (entity, up) => {
    const known = byShape.get(entity.shape);
    const views = known && known.size < VIEWS_KEPT ? known : new Map<string, T>();
    const key = JSON.stringify([entity.rotation, up]);
    const made = views.get(key) ?? make(entity, up);
    byShape.set(entity.shape, views.set(key, made));
    return made;
  };
}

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
