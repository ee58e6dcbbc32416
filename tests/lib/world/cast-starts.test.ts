import { createWorld } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { body, box, circle, POINT, segment, toward, vec } from '../../support/geometry.ts';
import { random } from '../../support/scenes.ts';
import * as space from '../geometry3/solids.ts';
import { boxTriangles, meshOf } from '../geometry3/surface/meshes.ts';

const frameOf = (walls, library = { createWorld }) =>
  library.createWorld({ initial: walls.map((wall, id) => ({ ...wall, id })) }).frame;
const near = (vector) =>
  Object.fromEntries(Object.entries(vector).map(([axis, value]) => [axis, expect.closeTo(value, 7)]));
const mapped = (vector, change) => Object.fromEntries(Object.keys(vector).map((axis) => [axis, change(axis)]));
const skipLeaving = true;

describe('skipLeaving', () => {
  const square = (half) => [vec(-half, -half), vec(half, -half), vec(half, half), vec(-half, half)];
  const sides = (shape, away) =>
    [0, 1, 2, 3].map((side) => ({
      shape,
      position: toward(vec(900, 0), 0.3 + (side * Math.PI) / 2, away),
      angle: 0.3 + (side * Math.PI) / 2,
    }));
  const rooms = [
    ['boxes', frameOf(sides(box(2, 24), 11))],
    ['segments', frameOf(sides(segment(0, -12, 0, 12), 10))],
    ['one polygon', frameOf([body({ type: 'polygon', points: square(12), holes: [square(10)] }, 900, 0, 0.3)])],
  ];
  const hall = frameOf(
    [space.body(meshOf(boxTriangles(space.vec(20, 20, 20))), space.vec(900, 0, 0), space.about(space.vec(1, 2, 3), 1))],
    solid,
  );

  it.each([
    ...rooms.flatMap(([name, frame]) =>
      [POINT, circle(0.5), box(1, 1)].map((shape) => [shape.type, name, frame, shape]),
    ),
    ...[space.sphere(0), space.sphere(0.5), space.box(1)].map((shape) => [shape.type, 'a mesh', hall, shape]),
  ])('lets a %s bounce about a room of %s', (_, __, frame, shape) => {
    const next = random(5);
    const center = frame.dimension === 2 ? vec(900, 0) : space.vec(900, 0, 0);
    for (let bullet = 0; bullet < 6; bullet++) {
      let [position, velocity] = [center, mapped(center, () => 2000 * (next() - 0.5))];
      for (let bounce = 0; bounce < 10; bounce++) {
        const to = mapped(center, (axis) => position[axis] + velocity[axis]);
        const [{ fraction, normal }] = frame.sweep({ shape, position }, to, { skipLeaving });
        const into = Object.keys(center).reduce((sum, axis) => sum + velocity[axis] * normal[axis], 0);
        expect([fraction > 1e-9, into < 0]).toEqual([true, true]);
        position = mapped(center, (axis) => position[axis] + fraction * velocity[axis]);
        velocity = mapped(center, (axis) => velocity[axis] - 2 * into * normal[axis]);
      }
    }
  });

  it('keeps a hit that the move goes into or starts inside, and changes nothing unless asked', () => {
    const frame = frameOf([body(box(10, 2), 0, -1), body(box(2, 9), 4, 0)]);
    const idsOf = (from, to, options) =>
      frame.raycastAll(from, to, options).map(({ entity, fraction }) => [entity.id, fraction]);
    const wall = [1, expect.closeTo(0.5, 9)];
    expect(idsOf(vec(0, 0), vec(6, 1))).toEqual([[0, 0], wall]);
    for (const rise of [1, 1e-9, 0]) expect(idsOf(vec(0, 0), vec(6, rise), { skipLeaving })).toEqual([wall]);
    for (const rise of [-1, -1e-6]) expect(idsOf(vec(0, 0), vec(6, rise), { skipLeaving })).toEqual([[0, 0], wall]);
    expect(idsOf(vec(0, -0.001), vec(6, 1), { skipLeaving })).toEqual([[0, 0], wall]);
    expect(frame.raycast(vec(0, 0), vec(6, 1), { skipLeaving }).entity.id).toBe(1);
    expect(() => frame.raycast(vec(0, 0), vec(6, 1), { skipLeaving: 1 })).toThrow(/skipLeaving/);
  });

  it('finds the other wall of a corner that it starts in', () => {
    const room = frameOf([body({ type: 'polygon', points: square(12), holes: [square(10)] })]);
    for (const [to, normal] of [
      [vec(20, 0), vec(-1, 0)],
      [vec(0, 20), vec(0, -1)],
    ]) {
      expect(room.sweep(body(circle(1), 9, 9), to, { skipLeaving })).toMatchObject([
        { fraction: 0, normal: near(normal) },
      ]);
    }
  });
});

it.each([space.sphere(0.5), space.box(1), meshOf(boxTriangles(space.vec(1, 1, 1)))])(
  'a ray of length 1e15 meets a $type where a short one does',
  (shape) => {
    const frame = frameOf([space.body(shape, space.vec(10, 0, 0)), space.body(shape, space.vec(5, 0.6, 0))], solid);
    const hits = frame.raycastAll(space.ORIGIN, space.vec(1e15, 0, 0));
    expect(hits.map(({ point }) => point)).toEqual([near(space.vec(9.5, 0, 0))]);
  },
);

describe('a cast at the joint of two tiles', () => {
  it.each([0, 0.7, 2])('gets the normal of the wall, turned by %d', (angle) => {
    const place = (x, y) => toward(toward(vec(0, 0), angle, x), angle + Math.PI / 2, y);
    for (const rows of [
      [-0.5, 0.5, 1.5, 2.5],
      [2.5, 1.5, 0.5, -0.5],
    ]) {
      const frame = frameOf(rows.map((y) => ({ shape: box(1, 1), position: place(5.5, y), angle })));
      for (const y of [-9, -3, 0, 1, 2, 5, 11]) {
        const [first, second] = frame.raycastAll(place(0, y), place(10, 2 - y));
        const swept = frame.sweep({ shape: box(1, 1), position: place(-0.5, y + 0.5), angle }, place(9.5, 2.5 - y));
        const atOnce = swept.filter(({ fraction }) => fraction < 0.5 + 1e-9);
        for (const { normal } of [frame.raycast(place(0, y), place(10, 2 - y)), first, second, ...atOnce]) {
          expect(normal).toEqual(near(place(-1, 0)));
        }
      }
    }
  });

  it('gets it in 3D too, and when it runs along the wall', () => {
    const cubes = [0, 1, 2, 3].map((at) => space.body(space.box(1), space.vec(5.5, (at & 1) - 0.5, (at >> 1) - 0.5)));
    for (const [y, z] of [
      [9, 0],
      [-9, 2],
      [7, -8],
      [0, 9],
    ]) {
      expect(frameOf(cubes, solid).raycast(space.vec(0, y, z), space.vec(10, -y, -z)).normal).toEqual(
        near(space.vec(-1, 0, 0)),
      );
    }
    const floor = frameOf([0, 1, 2].map((x) => body(box(1, 1), x, -0.5)));
    expect(floor.sweep(body(box(0.5, 1), 0, 0.5), vec(2, 0.5)).map(({ normal }) => normal)).toEqual(
      Array(3).fill(vec(0, 1)),
    );
  });

  it('keeps both normals in an inner corner', () => {
    const frame = frameOf([body(box(4, 1), 2, -0.5), body(box(1, 4), -0.5, 2)]);
    expect(frame.sweep(body(box(1, 1), 2.5, 2.5), vec(-1.5, -1.5)).map(({ normal }) => normal)).toEqual([
      vec(0, 1),
      vec(1, 0),
    ]);
  });
});
