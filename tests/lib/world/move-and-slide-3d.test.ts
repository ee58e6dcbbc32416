import fc from 'fast-check';
import { collide, createWorld, distance } from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { forAll } from '../../support/geometry.ts';
import { about, add, body, box, capsule, KINDS, minus, norm, rotate, sphere, vec, X, Z } from '../geometry3/solids.ts';

const frameOf = (walls) => createWorld({ initial: walls.map((wall, id) => ({ ...wall, id })) }).frame;
const depthIn = (walls, mover) => Math.max(0, ...walls.map((wall) => collide(wall, mover)?.depth ?? 0));
const near = (x, y, z) => vec(...[x, y, z].map((value) => expect.closeTo(value, 7)));

describe.each(KINDS)('moveAndSlide in 3D, among %s,', (_, kind) => {
  const scene = [fc.array(kind.body(4), { minLength: 2, maxLength: 8 }), kind.body(5), kind.point(6)];

  it('ends outside every wall, no farther from its goal, and is stopped by whatever a sweep goes into', () => {
    forAll(250, scene, (all, mover, to) => {
      const walls = all.filter((wall) => distance(wall, mover) > 1e-6);
      const { position, hits } = frameOf(walls).moveAndSlide(mover, to);
      expect(depthIn(walls, { ...mover, position })).toBeLessThan(1e-10);
      expect(norm(minus(position, to))).toBeLessThan(norm(minus(mover.position, to)) + 1e-9);
      if (hits.length > 0) return;
      expect(position).toEqual(to);
      for (let step = 0; step < 20; step++) {
        const between = add(mover.position, minus(to, mover.position), step / 20);
        expect(depthIn(walls, { ...mover, position: between })).toBeLessThan(1e-10);
      }
    });
  });

  it('goes no deeper when it starts inside', () => {
    forAll(60, scene, (walls, mover, to) => {
      const { position } = frameOf(walls).moveAndSlide(mover, to);
      expect(depthIn(walls, { ...mover, position })).toBeLessThan(depthIn(walls, mover) + 1e-9);
    });
  });
});

describe.each([
  ['point', sphere(0), 0],
  ['sphere', sphere(0.5), 0.5],
  ['capsule', capsule(1, 0.25), 0.25],
  ['box', box(1), 0.5],
])('a sliding %s', (_, shape, below) => {
  it.each([0, 0.7])('crosses the joints of a floor and a wall of cubes, turned by %d', (angle) => {
    const turn = about(vec(1, 2, 3), angle);
    const place = (each, x, y, z) => body(each, add(rotate(vec(x, y, z), turn), X, 100), turn);
    const cubes = [...Array(10).keys()].flatMap((x) => [
      ...[0, 1, 2].map((z) => place(box(1), x - 0.5, -0.5, z + 0.5)),
      ...[-0.5, 0.5, 1.5].map((y) => place(box(1), x - 0.5, y, -0.5)),
    ]);
    const frame = frameOf(cubes);
    let mover = place(shape, 0, below, 2);
    for (let step = 1; step <= 12; step++) {
      const z = Math.max(below, 2 - step / 2);
      const to = place(shape, step / 2, below - 0.5, Math.max(below - 0.5, 2 - step / 2)).position;
      mover = { ...mover, position: frame.moveAndSlide(mover, to).position };
      expect(norm(minus(mover.position, place(shape, step / 2, below, z).position))).toBeLessThan(1e-7);
    }
  });

  it('runs along a gutter, and comes to rest at its end', () => {
    const sides = [1, -1].map((sign) => body(box(20, 0, 40), vec(0, 0, 0), about(Z, sign * 1.1)));
    const frame = frameOf([...sides, body(box(40, 40, 0), vec(0, 0, 9))]);
    const along = frame.moveAndSlide(body(shape, vec(0.1, 4, 0)), vec(0, -30, 5)).position;
    expect([along.x, along.z]).toEqual([expect.closeTo(0, 7), expect.closeTo(5, 7)]);
    const rested = frame.moveAndSlide(body(shape, along), vec(1, -30, 50)).position;
    expect(rested).toEqual(near(0, along.y, 9 - below));
    expect(frame.moveAndSlide(body(shape, rested), vec(1, -30, 50)).position).toEqual(rested);
  });
});
