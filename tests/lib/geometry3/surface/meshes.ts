// Meshes for tests, and the oracle: a hull for each triangle.
import { random } from '../../../support/scenes.ts';
import { add, cross, hull, minus, norm, ORIGIN, rotate, times, vec } from '../solids.ts';

/** Unwelded: each triangle has vertices of its own. */
export const meshOf = (triangles) => ({
  type: 'mesh',
  positions: triangles.flat().flatMap(({ x, y, z }) => [x, y, z]),
});

export function trianglesOf(shape) {
  if (shape.type === 'heightfield') {
    const { columns, rows, cellSize, heights } = shape;
    const at = (i, j) => vec(i * cellSize, heights[j * columns + i], j * cellSize);
    return Array.from({ length: (columns - 1) * (rows - 1) }, (_, cell) => {
      const [i, j] = [cell % (columns - 1), Math.floor(cell / (columns - 1))];
      return [
        [at(i, j), at(i, j + 1), at(i + 1, j)],
        [at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)],
      ];
    }).flat();
  }
  const { positions } = shape;
  const indices = shape.indices ?? [...Array(positions.length / 3).keys()];
  const at = (index) => vec(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
  return Array.from({ length: indices.length / 3 }, (_, index) => [0, 1, 2].map((k) => at(indices[3 * index + k])));
}

/** By triangle: a body, or undefined where it has no area. */
export const hullsOf = (surface) =>
  trianglesOf(surface.shape).map(([a, b, c]) =>
    norm(cross(minus(b, a), minus(c, a))) > 0 ? { ...surface, shape: hull([a, b, c]) } : undefined,
  );

export const inWorld = ({ position, rotation }, point) => add(position, rotate(point, rotation));

export const terrain = (samples, cellSize, heightAt) => ({
  type: 'heightfield',
  columns: samples,
  rows: samples,
  cellSize,
  heights: Array.from({ length: samples * samples }, (_, at) =>
    heightAt((at % samples) * cellSize, Math.floor(at / samples) * cellSize),
  ),
});

/**
 * The square from -8 to 8 at y = 0, as an exporter might write it: unwelded, with T-junctions, slivers in them, mixed
 * winding, and repeated and degenerate triangles. `place` moves each vertex.
 */
export function messyFloor(seed, place = (point) => point) {
  const next = random(seed);
  const triangles = [];
  const divide = (a, b, c, depth) => {
    if (depth > 8 || (depth > 3 && next() < 0.3)) {
      triangles.push(next() < 0.5 ? [a, b, c] : [c, b, a]);
      if (next() < 0.1) triangles.push([b, c, a], [a, a, add(b, vec(0, 5, 0))]);
      return;
    }
    const middle = add(a, minus(b, a), 0.3 + 0.4 * next());
    if (next() < 0.3) triangles.push([a, middle, b]);
    divide(c, a, middle, depth + 1);
    divide(b, c, middle, depth + 1);
  };
  divide(vec(-8, 0, -8), vec(8, 0, 8), vec(8, 0, -8), 0);
  divide(vec(8, 0, 8), vec(-8, 0, -8), vec(-8, 0, 8), 0);
  return meshOf(triangles.map((triangle) => triangle.map(place)));
}

/** The twelve triangles of a box. */
export function boxTriangles(size, center = ORIGIN) {
  const axes = [vec(size.x / 2, 0, 0), vec(0, size.y / 2, 0), vec(0, 0, size.z / 2)];
  return axes.flatMap((out, axis) =>
    [-1, 1].flatMap((side) => {
      const at = (u, v) => add(add(add(center, times(out, side)), axes[(axis + 1) % 3], u), axes[(axis + 2) % 3], v);
      return [
        [at(-1, -1), at(1, -1), at(1, 1)],
        [at(-1, -1), at(1, 1), at(-1, 1)],
      ];
    }),
  );
}
