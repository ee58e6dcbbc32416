// Arbitrary grids, and a slow, plain account of flow fields that shares no code with the library.
import fc from 'fast-check';
import { body, float, POINT, polygon, slowDistance, vec } from '../../../support/geometry.ts';

const ROOT3 = Math.sqrt(3);
const ORIGIN = vec(0, 0);

export const LAYOUTS = [
  { layout: 'square', diagonals: true },
  { layout: 'square', diagonals: false },
  { layout: 'hex-pointy' },
  { layout: 'hex-flat' },
];

/** Grids of one layout, with walls and the given costs. */
export function grids(layout, cost = fc.constantFrom(1, 1, 1, 1, 1, 3, 5, Infinity), most = 10) {
  const side = fc.noBias(fc.integer({ min: 1, max: most }));
  return fc
    .tuple(side, side)
    .chain(([width, height]) =>
      fc
        .array(fc.noBias(cost), { minLength: width * height, maxLength: width * height })
        .map((costs) => ({ ...layout, width, height, costs })),
    );
}

/** The same grids, at odd scales and places. */
export const scaled = (arbitrary) =>
  fc
    .tuple(arbitrary, fc.constantFrom(1, 0.1, 1 / 3, 1e-4, 37.7), float(-9, 9), float(-9, 9))
    .map(([grid, cellSize, x, y]) => ({ ...grid, cellSize, origin: vec(x * cellSize, y * cellSize) }));

export function centersOf({ width, height, layout = 'square', cellSize = 1, origin = ORIGIN }) {
  return Array.from({ length: width * height }, (_, cell) => {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    const [x, y] = {
      square: [column + 0.5, row + 0.5],
      'hex-pointy': [column + (row % 2) / 2, (row * ROOT3) / 2],
      'hex-flat': [(column * ROOT3) / 2, row + (column % 2) / 2],
    }[layout];
    return vec(origin.x + x * cellSize, origin.y + y * cellSize);
  });
}

/** Every cell as a body, times `scale` about its centre. */
export function cellsOf(grid, scale = 1) {
  const { layout = 'square', cellSize = 1 } = grid;
  const [count, radius, start] = {
    square: [4, Math.SQRT1_2, 0.5],
    'hex-pointy': [6, 1 / ROOT3, 0.5],
    'hex-flat': [6, 1 / ROOT3, 0],
  }[layout];
  const corners = Array.from({ length: count }, (_, corner) => {
    const angle = ((corner + start) / count) * 2 * Math.PI;
    return [Math.cos(angle), Math.sin(angle)].map((value) => value * radius * cellSize * scale);
  });
  return centersOf(grid).map(({ x, y }) => body(polygon(...corners), x, y));
}

/** Whether a body, grown by `range`, reaches the inside of each cell. Not for bodies without area on borders. */
export const reachedBy = (grid, figure, range = 0) =>
  cellsOf(grid, 1 - 1e-7).map((cell) => slowDistance(cell, figure) <= range + 1e-12 * (grid.cellSize ?? 1));

/** The costs with walls in the margins of walls. */
export function withClearance(grid, clearance) {
  const walls = cellsOf(grid).filter((_, cell) => grid.costs[cell] === Infinity);
  return centersOf(grid).map(({ x, y }, cell) =>
    walls.some((wall) => slowDistance(wall, body(POINT, x, y)) < clearance * (1 - 1e-9)) ? Infinity : grid.costs[cell],
  );
}

/** Dijkstra without a queue. Neighbours are found by how far apart their centres are. */
export function slowDistances(grid, goalCells) {
  const { width, costs, cellSize = 1, layout = 'square', diagonals = true } = grid;
  const centers = centersOf({ ...grid, cellSize: 1, origin: ORIGIN });
  const distances = costs.map((cost, cell) => (cost < Infinity && goalCells.includes(cell) ? 0 : Infinity));
  const waiting = new Set(costs.keys());
  while (waiting.size > 0) {
    const to = [...waiting].reduce((best, cell) => (distances[cell] < distances[best] ? cell : best));
    waiting.delete(to);
    for (const from of waiting) {
      const length = Math.sqrt((centers[from].x - centers[to].x) ** 2 + (centers[from].y - centers[to].y) ** 2);
      const across = (to % width) - (from % width);
      const cornersFree = () => costs[from + across] < Infinity && costs[to - across] < Infinity;
      if (length > 1.01 && !(length < 1.5 && layout === 'square' && diagonals && cornersFree())) continue;
      distances[from] = Math.min(distances[from], distances[to] + length * cellSize * costs[from]);
    }
  }
  return distances;
}

/** The cells in which two lists of distances differ by more than rounding. */
export const disagreements = (actual, expected) =>
  expected.flatMap((wanted, cell) =>
    actual[cell] === wanted || Math.abs(actual[cell] / wanted - 1) < 1e-10 ? [] : [{ cell, wanted, got: actual[cell] }],
  );

/** Follows a field in quarter-cell steps until it gives no direction. `wallSteps` are those that end in a blocked cell. */
export function walk(field, start) {
  const { cellSize, width, height } = field.grid;
  const stride = cellSize / 4;
  let position = start;
  let wallSteps = 0;
  let steps = 0;
  for (; steps < 12 * width * height; steps++) {
    const { x, y } = field.directionAt(position);
    if (x === 0 && y === 0) break;
    if (!(Math.abs(x * x + y * y - 1) < 1e-12)) throw new Error(`(${x}, ${y}) is no unit vector`);
    position = vec(position.x + stride * x, position.y + stride * y);
    if (field.distanceAt(position) === Infinity) wallSteps++;
  }
  return { arrived: field.distanceAt(position) === 0, wallSteps, length: steps * stride, position };
}
