// The arena. Server and client both build it from here, so no wall is ever sent.
import { type Vec, wallsFromTiles } from 'rx-spatial';
import { LAYERS } from './rules.ts';

/** The top left quarter, which is mirrored into the other three. */
const QUARTER = [
  '........................',
  '........................',
  '..........#.............',
  '...####...#.....#####...',
  '...#......#.............',
  '...#....................',
  '...#....................',
  '........##......#...#...',
  '........##..............',
  '........................',
  '..............######....',
  '...###........#.........',
  '.........#....#.........',
  '.........#....#....##...',
  '........................',
  '........................',
];

const half = QUARTER.map((row) => [...row, ...[...row].reverse()]);
const rows = [...half, ...half.toReversed()];

/** The arena's size. Its centre is the origin. */
export const SIZE = { width: rows[0].length, height: rows.length } as const;

export const WALLS = wallsFromTiles(
  {
    ...SIZE,
    origin: { x: -SIZE.width / 2, y: -SIZE.height / 2 },
    costs: rows.flat().map((tile) => (tile === '#' ? Infinity : 1)),
  },
  // Without the mask, walls that meet would show as contacts in the viewer.
  { border: true, layer: LAYERS.wall, mask: LAYERS.player },
);

/** Where players start, in turn. Each point is followed by its opposite. */
export const SPAWNS: readonly Vec[] = [
  { x: 3, y: 0 },
  { x: 0, y: 7 },
  { x: 12, y: 0 },
  { x: 6, y: 3 },
  { x: 6, y: -3 },
  { x: 18, y: 10 },
  { x: 18, y: -10 },
  { x: 10, y: 10 },
  { x: 10, y: -10 },
].flatMap(({ x, y }) => [
  { x: 0 - x, y: 0 - y },
  { x, y },
]);
