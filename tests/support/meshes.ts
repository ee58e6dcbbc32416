// Meshes from files and formulas, and rays through them, for tests and benchmarks.
import { random } from './scenes.ts';

/** The triangles of an OBJ file's text, each face as a fan. */
export function parseObj(text) {
  const rows = text.split('\n').map((line) => line.trim().split(/\s+/));
  const fieldsOf = (kind) => rows.filter(([first]) => first === kind).map((row) => row.slice(1));
  const fans = fieldsOf('f').flatMap((face) => face.slice(2).flatMap((last, at) => [face[0], face[at + 1], last]));
  return {
    type: 'mesh',
    positions: Float32Array.from(fieldsOf('v').flatMap((row) => row.slice(0, 3))),
    indices: Uint32Array.from(fans, (field) => Number.parseInt(field, 10) - 1),
  };
}

/** `count` rays, each between two points anywhere in a box. */
export function raysThrough({ min, max }, { count, seed = 4 }) {
  const next = random(seed);
  const between = (axis) => min[axis] + (max[axis] - min[axis]) * next();
  const point = () => ({ x: between('x'), y: between('y'), z: between('z') });
  return Array.from({ length: count }, () => ({ from: point(), to: point() }));
}

export function hills(samples) {
  const heights = new Float32Array(samples * samples).map((_, at) => {
    const [x, z] = [at % samples, Math.floor(at / samples)];
    return 20 * Math.sin(x / 60) * Math.cos(z / 45) + 3 * Math.sin(x / 7 + z / 11) + 0.3 * Math.sin(x * z);
  });
  return { type: 'heightfield', columns: samples, rows: samples, cellSize: 1, heights };
}

/** The same triangles as a heightfield has, in the same order. */
export function gridMesh({ columns, rows, cellSize, heights }) {
  const positions = new Float32Array(3 * heights.length);
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  for (let at = 0, cell = 0; at < heights.length; at++) {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    positions.set([column * cellSize, heights[at], row * cellSize], 3 * at);
    if (column + 1 === columns || row + 1 === rows) continue;
    indices.set([at, at + columns, at + 1, at + columns, at + columns + 1, at + 1], 6 * cell++);
  }
  return { type: 'mesh', positions, indices };
}
