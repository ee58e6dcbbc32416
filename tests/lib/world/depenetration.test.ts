import fc from 'fast-check';
import { collide, createWorld, overlaps } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  capsule,
  circle,
  FLOATS,
  float,
  forAll,
  KINDS,
  lengthBetween,
  POINT,
  polygon,
  segment,
  toward,
} from '../../support/geometry.ts';

const frameOf = (walls) => createWorld({ initial: walls.map((wall, id) => ({ ...wall, id })) }).frame;
const freed = (walls, mover) => frameOf(walls).moveAndSlide(mover, mover.position).position;
const near = (x, y) => ({ x: expect.closeTo(x, 7), y: expect.closeTo(y, 7) });
const depthIn = (walls, mover) => Math.max(0, ...walls.map((wall) => collide(wall, mover)?.depth ?? 0));
const tiles = (columns, rows, size = 16) =>
  Array.from({ length: columns * rows }, (_, at) =>
    body(box(size, size), 16 * ((at % columns) + 0.5), -16 * (Math.floor(at / columns) + 0.5)),
  );

const ell = body(polygon([0, 0], [120, 0], [120, 30], [30, 30], [30, 120], [0, 120]));
const keyhole = body(
  polygon(
    [0, 0],
    [120, 0],
    [120, 120],
    [0, 120],
    [0, 60],
    [20, 60],
    [20, 100],
    [100, 100],
    [100, 20],
    [20, 20],
    [20, 60],
    [0, 60],
  ),
);

describe('a sunk body', () => {
  it.each([
    ['an L, by its outer side', [ell], body(circle(1), 1.25, 2.5), [-1, 2.5]],
    ['an L, by its inner corner', [ell], body(circle(4), 29, 31), [34, 34]],
    ['the wall of a keyhole room', [keyhole], body(circle(4), 100.25, 45), [96, 45]],
    ['the slit of a keyhole room', [keyhole], body(POINT, 12, 60), [20, 60]],
    ['a floor of tiles', tiles(12, 3), body(circle(7), 72, -13), [72, 7]],
    ['a floor of tiles that it fills one of', tiles(12, 5), body(box(16, 16), 72, -24), [72, 8]],
    ['tiles with cracks between them', tiles(12, 5, 15), body(box(8, 8), 72, -22), [72, 3.5]],
    ['a block too deep to search', tiles(64, 64), body(box(8, 8), 515, -480), [515, 4]],
  ])('leaves %s', (_, walls, mover, [x, y]) => {
    const position = freed(walls, mover);
    expect(position).toEqual(near(x, y));
    expect(depthIn(walls, { ...mover, position })).toBe(0);
  });

  it('leaves the notch between two pillars at its very bottom', () => {
    const pillars = [body(circle(4), -3, 0), body(circle(4), 3, 0)];
    expect(freed(pillars, body(circle(1), 0.2, 1))).toEqual(near(0, 4));
  });

  it('leaves a floor of cubes as it would one slab', () => {
    const cube = { type: 'box', width: 1, height: 1, depth: 1 };
    const initial = Array.from({ length: 8 * 8 * 4 }, (_, id) => ({
      id,
      shape: cube,
      position: { x: id % 8, y: -0.5 - (id >> 6), z: (id >> 3) % 8 },
    }));
    const { frame } = solid.createWorld({ initial });
    for (const shape of [cube, { type: 'sphere', radius: 0.5 }]) {
      const position = { x: 3.4, y: -1.3, z: 3.7 };
      expect(frame.moveAndSlide({ shape, position }, position).position).toEqual({
        ...near(3.4, 0.5),
        z: expect.closeTo(3.7, 7),
      });
    }
  });
});

it.each(KINDS)('among %s, no shorter move frees a body from the walls that its centre is in', (_, kind) => {
  const movers = fc.constantFrom(POINT, circle(0.5), box(1, 0.5), capsule(1, 0.25));
  const candidates = fc.array(kind.body(2), { minLength: 3, maxLength: 6 });
  let buried = 0;
  forAll(150, [candidates, movers, FLOATS.point(2), float(0, 7)], (all, shape, start, angle) => {
    const walls = all.filter((wall) => all.every((other) => overlaps(wall, other)));
    const frame = frameOf(walls);
    if (walls.length < 2 || frame.inCircle(start, 0).length === 0) return;
    buried++;
    const mover = { shape, position: start, angle };
    const { position } = frame.moveAndSlide(mover, start);
    expect(depthIn(walls, { ...mover, position })).toBeLessThan(1e-10);
    const shorter = 0.98 * lengthBetween(start, position);
    for (let heading = 0; heading < 6.28; heading += 0.1) {
      expect(frame.overlapping({ ...mover, position: toward(start, heading, shorter) })).not.toEqual([]);
    }
  });
  expect(buried).toBeGreaterThan(10);
});

it('a buried body does not leave through a wall that stands apart', () => {
  const walls = [body(box(10, 100), 0, 0), body(segment(5.5, -50, 5.5, 50))];
  expect(freed(walls, body(circle(1), 4, 0))).toEqual(near(-6, 0));
});
