// A slow, plain account of paths on small grids, which shares no code with the library.
import { lengthBetween, vec } from '../../../support/geometry.ts';
import { cellsOf, centersOf } from '../flow/oracle.ts';

/** The outline of every cell in the world, anticlockwise, times `scale` about its centre. */
export const outlinesOf = (grid, scale = 1) =>
  cellsOf(grid, scale).map(({ shape, position }) =>
    shape.points.map(({ x, y }) => vec(x + position.x, y + position.y)),
  );

export const legsOf = (points) => points.slice(1).map((point, at) => [points[at], point]);

const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

/** The fraction of a segment that lies inside a convex outline. */
export function fractionInside(a, b, outline) {
  let [enter, leave] = [0, 1];
  for (const [at, start] of outline.entries()) {
    const end = outline[(at + 1) % outline.length];
    const [atA, atB] = [side(start, end, a), side(start, end, b)];
    if (atA <= 0 && atB <= 0) return 0;
    if (atA < 0) enter = Math.max(enter, atA / (atA - atB));
    if (atB < 0) leave = Math.min(leave, atA / (atA - atB));
  }
  return Math.max(0, leave - enter);
}

export function nearestOnSegment(p, a, b) {
  const along = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / lengthBetween(a, b) ** 2 || 0;
  const clamped = Math.min(1, Math.max(0, along));
  return vec(a.x + clamped * (b.x - a.x), a.y + clamped * (b.y - a.y));
}

export function gapBetween([a, b], [c, d]) {
  const ends = [
    [a, c, d],
    [b, c, d],
    [c, a, b],
    [d, a, b],
  ];
  const tiny = 1e-9 * lengthBetween(a, b) * lengthBetween(c, d);
  const straddles = (one, other) => Math.min(one, other) < -tiny && Math.max(one, other) > tiny;
  if (straddles(side(a, b, c), side(a, b, d)) && straddles(side(c, d, a), side(c, d, b))) return 0;
  return Math.min(...ends.map(([p, from, to]) => lengthBetween(p, nearestOnSegment(p, from, to))));
}

export const edgesOf = (outline) => legsOf([...outline, outline[0]]);

/** The grid within two rings of walls. Two, so that the lines of hexes keep their shifts. */
export function walledIn(grid) {
  const { width, height, costs, layout = 'square', cellSize = 1, origin = vec(0, 0) } = grid;
  const [x, y] = [layout === 'hex-flat' ? Math.sqrt(3) : 2, layout === 'hex-pointy' ? Math.sqrt(3) : 2];
  const costAt = (column, row) => (column >= 0 && column < width && costs[row * width + column]) || Infinity;
  return {
    ...grid,
    width: width + 4,
    height: height + 4,
    origin: vec(origin.x - x * cellSize, origin.y - y * cellSize),
    costs: Array.from({ length: (width + 4) * (height + 4) }, (_, at) =>
      costAt((at % (width + 4)) - 2, Math.floor(at / (width + 4)) - 2),
    ),
  };
}

const wallsAmong = (list, { costs }) => list.filter((_, cell) => costs[cell] === Infinity);

/** What is wrong with a path: a leg in a wall or off the grid, or one between two walls that touch. */
export function faultsOf(grid, points) {
  const walled = walledIn(grid);
  const { cellSize = 1 } = grid;
  const walls = wallsAmong(outlinesOf(walled, 1 - 1e-8), walled);
  const centers = wallsAmong(centersOf(walled), walled);
  const joints = centers.flatMap((a, at) =>
    centers.slice(0, at).flatMap((b) => (lengthBetween(a, b) < 1.5 * cellSize ? [[a, b]] : [])),
  );
  const atAnEnd = (joint) => [points[0], points.at(-1)].some((end) => gapBetween([end, end], joint) < 1e-8 * cellSize);
  return legsOf(points).flatMap((leg) => [
    ...walls.filter((wall) => fractionInside(...leg, wall) > 0).map((wall) => ({ leg, wall })),
    ...joints
      .filter((joint) => gapBetween(leg, joint) < 1e-8 * cellSize && !atAnEnd(joint))
      .map((joint) => ({ leg, joint })),
  ]);
}

/** The least and greatest costs of a path, which differ where it runs along a border. */
export function costRange(grid, points) {
  const costWith = (scale) => {
    const cells = outlinesOf(grid, scale);
    const costIn = (leg, cell) =>
      grid.costs[cell] < Infinity ? fractionInside(...leg, cells[cell]) * lengthBetween(...leg) * grid.costs[cell] : 0;
    return legsOf(points).reduce((sum, leg) => cells.reduce((total, _, cell) => total + costIn(leg, cell), sum), 0);
  };
  return [costWith(1 - 1e-6), costWith(1 + 1e-6)];
}

/** The true shortest length, by Dijkstra over the graph of all wall vertices that see each other. */
export function shortestLength(grid, from, to) {
  const walled = walledIn(grid);
  const walls = wallsAmong(outlinesOf(walled, 1 + 1e-6), walled);
  const sees = (a, b) => walls.every((wall) => fractionInside(a, b, wall) === 0);
  const vertices = wallsAmong(outlinesOf(walled, 1 + 2e-6), walled).flat();
  const waiting = new Map([to, ...vertices.filter((each) => sees(each, each))].map((each) => [each, Infinity]));
  for (let [at, distance] = [from, 0]; distance < Infinity; ) {
    if (at === to) return distance;
    waiting.delete(at);
    for (const [other, known] of waiting) {
      const via = distance + lengthBetween(at, other);
      if (via < known && sees(at, other)) waiting.set(other, via);
    }
    [at, distance] = [...waiting].reduce((best, each) => (each[1] < best[1] ? each : best));
  }
  return Infinity;
}
