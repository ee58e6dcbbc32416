import type { NewEntity, Shape } from 'rx-spatial';
import { HERO, MONSTER, WALL } from '../pipelines/fan.ts';
import type { Area } from '../ui/area.ts';

export const room: Area = { left: -16.2, top: -12.2, right: 16.2, bottom: 12.2 };

const box = (width: number, height: number): Shape => ({ type: 'box', width, height });
const circle = (radius: number): Shape => ({ type: 'circle', radius });
const ell: Shape = {
  type: 'polygon',
  points: [
    [0, 0],
    [4, 0],
    [4, 0.8],
    [0.8, 0.8],
    [0.8, 3.5],
    [0, 3.5],
  ].map(([x, y]) => ({ x, y })),
};

const walls: [Shape, x: number, y: number, angle?: number][] = [
  [box(32.4, 0.4), 0, -12],
  [box(32.4, 0.4), 0, 12],
  [box(0.4, 23.6), -16, 0],
  [box(0.4, 23.6), 16, 0],
  [circle(1), -1, 0],
  [circle(0.7), 5, -7],
  [circle(1.3), 10, 6.5],
  [box(1.6, 1.6), -2.5, -5.5, 0.5],
  [box(0.7, 3.2), 8.5, -2.5, -0.25],
  [{ type: 'capsule', length: 2.6, radius: 0.45 }, 2.5, 5.2, 2.2],
  [ell, -13, -9],
  [ell, -11, 9.3, -Math.PI / 2],
];

const ROAMERS = 44;

/** Spread by the golden angle, so that the scene is the same each time. */
export const roamers = Array.from({ length: ROAMERS }, (_, index) => {
  const [turn, reach] = [index * 2.39996, Math.sqrt((index + 0.5) / ROAMERS)];
  return {
    id: `m${index + 1}`,
    shape: index % 4 === 0 ? box(0.8, 0.8) : circle(0.32 + 0.07 * (index % 3)),
    position: { x: 1 + 14 * reach * Math.cos(turn), y: 11 * reach * Math.sin(turn) },
    angle: 3 * turn,
    layer: MONSTER,
  };
});

export const level: NewEntity[] = [
  ...walls.map(([shape, x, y, angle], index) => ({
    id: `wall-${index + 1}`,
    shape,
    position: { x, y },
    angle,
    layer: WALL,
    mask: 0,
  })),
  { id: 'hero', shape: circle(0.55), position: { x: -9, y: 0 }, angle: -0.1, layer: HERO },
  // Three stand still, to try cover on: in the open, behind the pillar, and looking round it.
  { id: 'bold', shape: circle(0.5), position: { x: -4, y: 2 }, layer: MONSTER },
  { id: 'shy', shape: circle(0.5), position: { x: 2, y: 0 }, layer: MONSTER },
  { id: 'peeker', shape: circle(0.5), position: { x: 4, y: -1.5 }, layer: MONSTER },
  ...roamers,
];
