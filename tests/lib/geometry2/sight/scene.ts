import { createWorld } from 'rx-spatial';
import { vec } from '../../../support/geometry.ts';

export const WALL = 1;
export const TARGET = 2;

export const frameOf = (walls, targets = []) =>
  createWorld({
    initial: [
      ...walls.map((wall, index) => ({ ...wall, id: `wall ${index}`, layer: WALL })),
      ...targets.map((target, id) => ({ ...target, id, layer: TARGET })),
    ],
  }).frame;

export const allRound = (x = 0, y = 0, radius = 20) => ({
  origin: vec(x, y),
  radius,
  direction: vec(1, 0),
  angle: 2 * Math.PI,
});
