// The arena: monsters come from the left (M) and make for the shrine (S), past the casters (C) and a gate (G).
import { type Grid, type NewEntity, type Vec, wallsFromTiles } from 'rx-spatial';

export const WALL = 1;
export const MONSTER = 2;
export const CASTER = 4;
export const SHRINE = 8;

const PLAN = [
  '####################################',
  '#................#.................#',
  '#..................................#',
  '#.M................................#',
  '#................#......##.........#',
  '#......##........#......##..C......#',
  '#......##........#.................#',
  '#................#.................#',
  '#................G.................#',
  '#.M..............G.............S...#',
  '#................G.................#',
  '#................#.................#',
  '#........##......#.......C.........#',
  '#........##......#.................#',
  '#.M..............#...##............#',
  '#................#...##............#',
  '#................#.................#',
  '####################################',
];

/** The centres of the cells that hold a letter. */
function placesOf(letter: string): Vec[] {
  return PLAN.flatMap((line, row) =>
    [...line].flatMap((cell, column) => (cell === letter ? [{ x: column + 0.5, y: row + 0.5 }] : [])),
  );
}

export const grid: Grid = { width: PLAN[0].length, height: PLAN.length };
export const spawns = placesOf('M');
export const goals = placesOf('S');

export const gate: NewEntity<never> = {
  id: 'gate',
  shape: { type: 'box', width: 1, height: 3 },
  position: placesOf('G')[1],
  layer: WALL,
  mask: 0,
};

const costs = [...PLAN.join('')].map((cell) => (cell === '#' ? Infinity : 1));

export const level: NewEntity<never>[] = [
  // A mask of 0 keeps walls out of contacts. They still block sight, movement and the flow field.
  ...wallsFromTiles({ ...grid, costs }, { layer: WALL, mask: 0 }),
  { id: 'shrine', shape: { type: 'circle', radius: 1 }, position: goals[0], layer: SHRINE },
  ...placesOf('C').map(
    (position, index): NewEntity<never> => ({
      id: `caster-${index + 1}`,
      shape: { type: 'circle', radius: 0.5 },
      position,
      layer: CASTER,
    }),
  ),
];
