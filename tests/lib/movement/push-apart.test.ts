import { collide, createWorld, pushApart } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { body, box, capsule, circle, segment, vec } from '../../support/geometry.ts';
import { random } from '../../support/scenes.ts';

const [UNIT, WALL] = [1, 2];
const options = { mask: UNIT, obstacles: WALL };
const near = (x, y) => vec(expect.closeTo(x, 7), expect.closeTo(y, 7));
const worldOf = (units, walls = []) =>
  createWorld({
    initial: [
      ...units.map((unit, id) => ({ ...unit, id })),
      ...walls.map((wall, at) => ({ ...wall, id: `wall ${at}`, layer: WALL })),
    ],
  });
const positionsAfter = (world) =>
  world
    .step(pushApart(world.frame, options))
    .entities({ mask: UNIT })
    .map(({ position }) => position);
const deepest = (frame, mask) =>
  Math.max(
    0,
    ...frame
      .entities({ mask: UNIT })
      .flatMap((unit) =>
        frame.overlapping(unit, { mask, exclude: unit.id }).map((other) => collide(unit, other).depth),
      ),
  );
const pen = (half) =>
  [-half, half].flatMap((at) => [body(segment(at, -half, at, half)), body(segment(-half, at, half, at))]);

describe('pushApart', () => {
  it('moves a pair by half their overlap each, and names nobody else', () => {
    const world = worldOf([
      body(circle(1), 0, 0),
      body(box(2, 2), 1.5, 0),
      body(circle(1), 9, 0),
      body(circle(1), 11, 0),
    ]);
    const updates = pushApart(world.frame, options);
    expect(updates).toEqual([
      { op: 'set', id: 0, position: near(-0.25, 0) },
      { op: 'set', id: 1, position: near(1.75, 0) },
    ]);
    expect(pushApart(world.step(updates), options)).toEqual([]);
    expect(world.frame.contacts().map(({ a }) => a.id)).toEqual([2]);
  });

  it('keeps the middle of a row where it is', () => {
    const [left, middle, right] = positionsAfter(worldOf([-1, 0, 1].map((x) => body(circle(1), x, 0))));
    expect([middle, left.x + right.x]).toEqual([near(0, 0), expect.closeTo(0, 9)]);
    expect(right.x).toBeGreaterThan(2 - 1e-9);
    expect(right.x).toBeLessThan(2.2);
  });

  it('gives the whole push to the one that is not against a wall', () => {
    const [first, second] = positionsAfter(
      worldOf([body(circle(1), 1, 0), body(circle(1), 2, 0)], [body(segment(0, -9, 0, 9))]),
    );
    expect([first, second]).toEqual([near(1, 0), near(3, 0)]);
  });

  it.each([
    ['on one spot', () => vec(-5, -5)],
    ['in a corner', (next) => vec(-5 + next(), -5 + next())],
  ])('spreads 30 bodies %s, within thin walls', (_, place) => {
    const next = random(3);
    const shapes = [circle(0.5), box(0.8, 0.6), capsule(0.4, 0.3)];
    const world = worldOf(
      Array.from({ length: 30 }, (_, at) => ({ shape: shapes[at % 3], position: place(next), angle: at })),
      pen(5.5),
    );
    for (let tick = 0; tick < 3; tick++) {
      for (const { x, y } of positionsAfter(world)) expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(5.5);
      expect(deepest(world.frame, WALL)).toBeLessThan(1e-9);
    }
    expect(deepest(world.frame, UNIT)).toBeLessThan(1e-9);
  });

  it('keeps the walls when there is no room', () => {
    const next = random(4);
    const world = worldOf(
      Array.from({ length: 20 }, () => body(circle(0.5), next() - 0.5, next() - 0.5)),
      pen(1.5),
    );
    for (const { x, y } of positionsAfter(world)) expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(1 + 1e-9);
  });

  it('moves neither parts nor obstacles, in 3D', () => {
    const shape = { type: 'sphere', radius: 1 };
    const at = (x) => ({ x, y: 0, z: 0 });
    const world = solid.createWorld({
      initial: [
        { id: 0, shape, position: at(0) },
        { id: 1, shape, position: at(1) },
        { id: 'shield', shape, attach: { to: 1, position: at(0.1) }, layer: UNIT },
        { id: 'post', shape, position: at(-2), layer: UNIT | WALL },
      ],
    });
    const moved = solid.pushApart(world.frame, options);
    expect(moved.at(-1)).toMatchObject({ id: 1, position: near(2, 0) });
    expect(world.step(moved).rejected).toEqual([]);
  });

  it('needs a mask', () => {
    expect(() => pushApart(worldOf([]).frame, {})).toThrow(/mask is missing/);
  });
});
