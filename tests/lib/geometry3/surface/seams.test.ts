import { ok } from 'node:assert';
import { collide, sweep } from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';
import { runs, SEED } from '../../../support/runs.ts';
import { random } from '../../../support/scenes.ts';
import {
  about,
  add,
  body,
  box,
  capsule,
  cornersOf,
  dot,
  globe,
  hull,
  minus,
  ORIGIN,
  pointAt,
  rotate,
  shifted,
  sphere,
  times,
  unit,
  vec,
  X,
  Y,
  Z,
} from '../solids.ts';
import { boxTriangles, inWorld, meshOf, messyFloor, terrain, trianglesOf } from './meshes.ts';

const TILT = about(vec(1, 2, 3), 0.7);
const FAR = vec(3e6, -2e6, 5e6);
const single = ({ x, y, z }) => vec(Math.fround(x), Math.fround(y), Math.fround(z));
const flat = terrain(33, 0.5, () => 0);
const tiles = meshOf(
  Array.from({ length: 64 }, (_, at) =>
    boxTriangles(vec(2, 2, 2), vec(2 * (at & 7) - 7, -1, 2 * (at >> 3) - 7)),
  ).flat(),
);

/** Each has a surface, the pose of its middle with y up, and how far it may be from a plane. */
const FLOORS = {
  messy: [body(messyFloor(1)), body(), 1e-9],
  'messy, at a pose': [body(messyFloor(2), vec(5, 6, 7), TILT), body(undefined, vec(5, 6, 7), TILT), 1e-9],
  'messy, tilted in single precision': [
    body(messyFloor(3, (point) => single(rotate(point, TILT)))),
    body(undefined, ORIGIN, TILT),
    1e-4,
  ],
  'messy, far from its origin': [
    body(messyFloor(4, (point) => add(FAR, rotate(point, TILT)))),
    body(undefined, FAR, TILT),
    1e-5,
  ],
  heightfield: [body(flat, vec(-8, 0, -8)), body(), 1e-9],
  'closed tiles': [body(tiles), body(), 1e-9],
};
const SHAPES = [
  box(1),
  box(3, 0.5, 2),
  box(0.05, 2, 0.05),
  sphere(0.5),
  capsule(2, 0.3),
  capsule(2, 0),
  hull(globe(12)),
];

describe.each(Object.entries(FLOORS))('on a flat floor (%s)', (name, [floor, pose, tolerance]) => {
  const up = rotate(Y, pose.rotation);
  const next = random(7 + 100 * SEED);
  const along = () => rotate(vec(4 * next() - 2, 0, 4 * next() - 2), pose.rotation);
  /** Bodies that just touch the floor, half of them aligned with it and with its grid. */
  const resting = Array.from({ length: runs(70).numRuns }, (_, index) => {
    const aligned = index % 2 === 0;
    const place = vec(8 * next() - 4, 0, 8 * next() - 4);
    const position = inWorld(pose, aligned ? vec(Math.round(2 * place.x) / 2, 0, Math.round(place.z)) : place);
    const each = body(
      SHAPES[index % SHAPES.length],
      ORIGIN,
      aligned ? pose.rotation : about(vec(next(), next(), next()), 6 * next()),
    );
    const height = (each.shape.radius ?? 0) - Math.min(...cornersOf(each).map((corner) => dot(corner, up)));
    return { ...each, position: add(position, up, height), height };
  });
  const expectUp = ({ normal }, each) =>
    ok(
      Math.abs(dot(normal, up)) > 1 - tolerance && (each.height < 0.01 || dot(normal, up) > 0),
      JSON.stringify([normal, each]),
    );

  test('a sunk body is pushed straight up, by as much as it sank', () => {
    for (const each of resting.filter(({ height }) => height > 0.01)) {
      // Deep in closed tiles, a body rightly meets their sides.
      for (const sunk of name === 'closed tiles' ? [0.001] : [0.001, 0.3 * each.height, 0.9 * each.height]) {
        const contact = collide(floor, shifted(each, up, -sunk));
        expectUp(contact, each);
        ok(Math.abs(contact.depth - sunk) <= tolerance, `${contact.depth} is not ${sunk}`);
      }
    }
  });

  test('a body that slides or lands meets no edge', () => {
    for (const each of resting) {
      for (const lift of [0, 1e-15, 1e-14, 1e-13, 3e-7]) {
        const hit = sweep(shifted(each, up, lift), add(each.position, along()), floor);
        if (hit) expectUp(hit, each);
      }
      const start = add(add(each.position, along()), up, next() < 0.5 ? 1 : 0.1);
      const landing = sweep({ ...each, position: start }, add(start, minus(each.position, start), 2), floor);
      expectUp(landing, each);
      ok(Math.abs(landing.fraction - 0.5) <= tolerance);
      expect(sweep(shifted(each, up, 1e-3), add(add(each.position, along()), up, 1e-3), floor)).toBeUndefined();
    }
  });
});

test.each([
  ['at the origin', ORIGIN, undefined],
  ['at a pose', FAR, TILT],
])('no ray slips through an edge or a vertex, %s', (_, position, rotation) => {
  const next = random(3 + 100 * SEED);
  const hills = terrain(12, 0.7, (x, z) => 0.2 * Math.sin(x) * Math.cos(z));
  for (const shape of [hills, meshOf(trianglesOf(hills)), messyFloor(5)]) {
    const surface = body(shape, position, rotation);
    const inner = ({ x, z }) => Math.min(x, z) > 0.1 && Math.max(x, z) < 7.5;
    for (const [a, b] of trianglesOf(shape).filter((triangle) => triangle.every((each) => inner(each) && each.y < 1))) {
      for (const target of [a, add(a, minus(b, a), next())]) {
        const way = rotate(
          times(vec(next() - 0.5, next() < 0.5 ? 1 : -1, next() - 0.5), 10 ** (4 * next() - 1)),
          rotation,
        );
        const hit = sweep(pointAt(add(inWorld(surface, target), way, -1)), add(inWorld(surface, target), way), surface);
        ok(Math.abs(hit.fraction - 0.5) < 1e-7 && dot(hit.normal, way) < 0);
        ok(Math.abs(dot(hit.normal, rotate(Y, rotation))) > 0.9);
      }
    }
  }
});

test('on rolling hills a normal follows the ground, and a depth is never overstated', () => {
  const next = random(9 + 100 * SEED);
  const hills = body(terrain(41, 0.4, (x, z) => 0.5 * Math.sin(x / 2) * Math.cos(z / 2)));
  for (let index = 0; index < runs(140).numRuns; index++) {
    const above = body(
      SHAPES[index % SHAPES.length],
      vec(4 + 8 * next(), 4, 4 + 8 * next()),
      index % 2 ? undefined : about(vec(next(), next(), next()), 6 * next()),
    );
    const landing = sweep(above, add(above.position, Y, -8), hills);
    ok(landing.normal.y > 0.9);
    for (const sunk of [0, 0.02, 0.1]) {
      // A thin body that lies level may be nearer the underside.
      if (sunk > (above.shape.radius ?? above.shape.width / 2)) continue;
      const { normal, depth } = collide(hills, shifted(above, Y, -8 * landing.fraction - sunk - 1e-12));
      ok(normal.y > 0.9, JSON.stringify([above, sunk, normal]));
      ok(depth < 1.15 * sunk + 1e-9, JSON.stringify([above, sunk, depth]));
    }
  }
});

test('real edges still count: the rim of a floor, a bevelled step, and a wall beside a pierced floor', () => {
  const [floor] = FLOORS.messy;
  expect(sweep(body(box(1), vec(10, 0.25, 0)), vec(6, 0.25, 0), floor)).toMatchObject({ fraction: 0.375, normal: X });
  expect(collide(floor, body(box(1), vec(8.375, 0, 0)))).toMatchObject({ depth: 0.125, normal: X });

  const strip = (from, to) => [
    [add(from, Z, -5), add(from, Z, 5), add(to, Z, 5)],
    [add(from, Z, -5), add(to, Z, 5), add(to, Z, -5)],
  ];
  const profile = [vec(-5, 0, 0), ORIGIN, vec(0.01, -0.01, 0), vec(0.01, -5, 0)];
  const step = body(meshOf(profile.slice(1).flatMap((to, at) => strip(profile[at], to))));
  expect(collide(step, body(box(1), vec(0, 0.4375, 0)))).toMatchObject({ depth: 0.0625, normal: Y });

  const room = body(meshOf([...trianglesOf(flat), ...strip(vec(3.125, 0, 0), vec(3.125, 9, 0))]));
  const pole = body(capsule(2, 0.25), vec(2.9, 0.5, 2.2), { x: 0, y: 0, z: 1, w: 1 });
  expect(collide(room, pole)).toMatchObject({ depth: 0.75, normal: Y });

  const cube = body(meshOf(boxTriangles(vec(2, 2, 2))));
  expect(sweep(pointAt(vec(-3, 1, 0.5)), vec(1, 1, 0.5), cube)).toMatchObject({ fraction: 0.5, normal: vec(-1, 0, 0) });
  expect(dot(collide(cube, body(sphere(1), vec(1.5, 1.5, 0))).normal, unit(vec(1, 1, 0)))).toBeCloseTo(1, 12);
  expect(collide(cube, body(sphere(0.5)))).toBeUndefined();
});

test('the side of a slab does not push a box that rests on the uneven floor above it', () => {
  const next = random(5 + 100 * SEED);
  const top = trianglesOf(terrain(9, 1, () => 0.08 * next()));
  const sides = top.flatMap(([a, b]) => (a.x === b.x ? [[a, b, add(a, Y, -2)]] : []));
  const slabs = body(meshOf([...top, ...sides]));
  for (let index = 0; index < runs(150).numRuns; index++) {
    const above = body(box(2, 0.5, 3), vec(2 + 4 * next(), 1, 2 + 4 * next()));
    const { fraction } = sweep(above, add(above.position, Y, -1), slabs);
    const { normal, depth } = collide(slabs, shifted(above, Y, -fraction - 0.02));
    ok(normal.y > 0.98 && depth < 0.025, JSON.stringify([normal, depth]));
  }
});
