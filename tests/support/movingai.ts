// The Moving AI grid benchmarks (N. Sturtevant, 2012): maps, and routes on them with their optimal lengths.
import { readShared, sharedCases } from './shared.ts';

export const MAPS = [
  'arena',
  'den520d',
  'brc202d',
  'Aftershock',
  'moonglade',
  'AR0011SR',
  'maze512-8-0',
  '16room_000',
  'Berlin_0_1024',
];

/** Covers the rounding of every published length. */
export const LENGTH_TOLERANCE = 0.0051;

const linesOf = (file) => readShared(`data/movingai/${file}`).trim().split(/\r?\n/);

/** A map as a grid. */
export function readMap(name) {
  const rows = linesOf(`${name}.map`).slice(4);
  const costs = Float64Array.from(rows.join(''), (letter) => ('.S'.includes(letter) ? 1 : Infinity));
  return { width: rows[0].length, height: rows.length, costs };
}

/** The routes between open cells of a map, from centre to centre, shortest first. */
export function readRoutes(name, { width, costs }) {
  return linesOf(`${name}.map.scen`)
    .slice(1)
    .map((line) => line.trim().split(/\s+/).slice(4).map(Number))
    .filter(([x, y]) => costs[y * width + x] === 1)
    .map(([x, y, toX, toY, length]) => ({
      start: { x: x + 0.5, y: y + 0.5 },
      goal: { x: toX + 0.5, y: toY + 0.5 },
      length,
    }))
    .sort((a, b) => a.length - b.length);
}

/** By what fraction each length is over the true shortest at any angle. `prepare(grid)` gives `lengthOf(from, to)`. */
export function excessLengths(prepare) {
  const measures = {};
  return sharedCases('shortest-paths').map(({ map, from, to, length }) => {
    measures[map] ??= prepare(readMap(map.replace('.map', '')));
    return measures[map](from, to) / length - 1;
  });
}
