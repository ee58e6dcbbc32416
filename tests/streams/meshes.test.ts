import {
  bounds,
  collide,
  contacts,
  createWorld,
  distance,
  interest,
  op,
  overlaps,
  sectorHits,
  snapshots,
  sweep,
  watch,
} from 'rx-spatial/3d';
import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { about, body, box, capsule, ORIGIN, pointAt, sphere, vec, X, Y } from '../lib/geometry3/solids.ts';
import { boxTriangles, hullsOf, meshOf, terrain } from '../lib/geometry3/surface/meshes.ts';
import { gridMesh, hills, parseObj, raysThrough } from '../support/meshes.ts';
import { hasShared, readShared } from '../support/shared.ts';
import { collect, idsOf } from '../support/world.ts';

const QUAD = { type: 'mesh', positions: [-4, 0, -4, -4, 0, 4, 4, 0, -4, 4, 0, 4], indices: [0, 1, 2, 1, 3, 2] };
const FIELD = terrain(2, 1, () => 0);
const UPRIGHT = { x: 0, y: 0, z: 1, w: 1 };

test.each([
  [
    { ...QUAD, positions: Float32Array.from(QUAD.positions).fill(Number.NaN, 7, 8) },
    'shape.positions[7] must be a finite number, not NaN',
  ],
  [
    { ...QUAD, indices: Uint16Array.of(0, 1, 2, 1, 4, 2) },
    'shape.indices[4] must be the index of a vertex, 0 to 3, not 4',
  ],
  [{ ...QUAD, indices: [0, -1, 2] }, 'shape.indices[1] must be'],
  [{ ...QUAD, indices: [0, 0.5, 2] }, 'shape.indices[1] must be'],
  [{ ...QUAD, indices: [0, 1] }, 'shape.indices must hold 3 numbers for each triangle'],
  [{ ...QUAD, indices: { count: 6 } }, 'shape.indices must be an array or a typed array'],
  [{ ...QUAD, indices: undefined }, 'must hold 9 numbers for each triangle'],
  [{ ...QUAD, indices: [0, 1, 1] }, 'must have a triangle whose three vertices are not in one line'],
  [{ type: 'mesh' }, 'shape.positions is missing'],
  [{ type: 'mesh', positions: { length: 9e9 } }, 'at most 30000000 numbers'],
  [{ ...FIELD, heights: [0, 0, Infinity, 0] }, 'shape.heights[2] must be a finite number'],
  [{ ...FIELD, rows: 3 }, 'columns x rows = 6 numbers, not 4'],
  [{ ...FIELD, columns: 1, rows: 4 }, 'shape.columns must be a number of samples, 2 or more'],
  [{ ...FIELD, cellSize: 0 }, 'shape.cellSize must be more than zero'],
])('a bad shape is refused by its place: %#', (shape, message) => {
  expect(() => overlaps(body(shape), pointAt(ORIGIN))).toThrow(message);
  expect(createWorld({ onRejected() {} }).step(op.add('level', body(shape))).rejected).toMatchObject([
    { reason: expect.stringContaining(message) },
  ]);
});

test('two surfaces make no contact, and neither can be swept', () => {
  const world = createWorld({
    initial: [
      { id: 1, ...body(QUAD), continuous: true },
      { id: 2, ...body(FIELD) },
    ],
  });
  expect(world.step(op.set(1, { position: vec(0, -1, 0) })).contacts()).toEqual([]);
  expect(world.step(op.set(1, { position: vec(0, 1, 0) })).contacts()).toEqual([]);
  expect(collide(body(QUAD), body(FIELD))).toBeUndefined();
  expect(() => distance(body(QUAD), body(FIELD))).toThrow('needs a convex body');
  expect(() => world.frame.sweep(body(QUAD), X)).toThrow('body must not be a mesh');
  expect(() => sweep(body(FIELD), X, body(sphere(1)))).toThrow('body must not be a heightfield');
});

test('contacts and hits name their triangle, and others have no such key', () => {
  const initial = [
    { id: 'a', ...body(sphere(1), vec(2, 3, 2)) },
    { id: 'floor', ...body(QUAD) },
    { id: 'z', ...body(box(1), vec(-2, 3, -2)) },
  ];
  const world = createWorld({ initial });
  const events = collect(world.frames$.pipe(contacts({ stay: true })));
  world.step([op.set('a', { position: vec(2, 0.75, 2) }), op.set('z', { position: vec(-2, 0.25, -2) })]);
  const frame = world.step();
  const both = [
    { triangle: 1, depth: 0.25, normal: vec(0, -1, 0) },
    { triangle: 0, depth: 0.25, normal: Y },
  ];
  expect(events).toMatchObject([...both, ...both]);
  expect(frame.contacts()).toMatchObject(both);
  const [onBall, onFloor] = frame.raycastAll(vec(2, 4, 2), vec(2, -4, 2));
  expect(onBall).not.toHaveProperty('triangle');
  expect(onFloor).toMatchObject({ triangle: 1, fraction: 0.5, normal: Y, point: vec(2, 0, 2) });
});

test.each(['a', 'z'])('a fast body (%s) does not pass through a mesh, nor a fast mesh through it', (id) => {
  for (const [mover, to, height] of [
    [id, vec(2, -7, 2), 0],
    ['floor', vec(0, 10, 0), 2.5],
  ]) {
    const world = createWorld({
      initial: [
        { id, ...body(sphere(0.5), vec(2, 3, 2)), continuous: true },
        { id: 'floor', ...body(QUAD) },
      ],
    });
    const events = collect(world.frames$.pipe(contacts()));
    world.step(op.set(mover, { position: to }));
    expect(events).toMatchObject([
      { fraction: 0.25, triangle: 1, normal: vec(0, id === 'a' ? -1 : 1, 0), points: [vec(2, height, 2)] },
    ]);
  }
});

test('a blade that swings through a mesh hits it, and names the triangle', () => {
  const blade = {
    id: 'blade',
    ...body(capsule(4, 0.1), vec(2, 1, 2), about(vec(0, 0, 1), 0.1)),
    continuous: true,
    sweepTurns: true,
  };
  const world = createWorld({ initial: [blade, { id: 'floor', ...body(QUAD) }] });
  const events = collect(world.frames$.pipe(contacts()));
  world.step(op.set('blade', { rotation: about(vec(0, 0, 1), 3) }));
  expect(events).toMatchObject([
    { type: 'begin', triangle: 1, fraction: expect.closeTo((Math.asin(0.45) - 0.1) / 2.9, 3) },
  ]);
  expect(events[0].normal.y).toBeCloseTo(-1, 9);
});

describe('cover', () => {
  const [UNIT, WALL, EYE] = [1, 2, 4];
  const walls = {
    mesh: body(QUAD, vec(5, 0, 0), UPRIGHT),
    heightfield: body(
      terrain(9, 1, () => 0),
      vec(5, -4, -4),
      UPRIGHT,
    ),
    box: body(box(0.5, 8, 8), vec(5.25, 0, 0)),
  };
  const places = {
    before: vec(3, 0, 0),
    behind: vec(7, 0, 0),
    onIt: vec(5, 1, 1),
    over: vec(7, 6, 0),
    grazed: vec(7.5, 6, 0),
  };
  const cone = { origin: ORIGIN, direction: X, angle: 3, radius: 12 };
  const filter = { mask: UNIT, blockedBy: WALL };

  test.each(Object.entries(walls))('a %s hides what is behind it, from every query', (_, wall) => {
    const units = Object.entries(places).map(([id, position]) => ({ id, ...body(sphere(0.5), position), layer: UNIT }));
    const world = createWorld({
      history: 2,
      initial: [...units, { id: 'wall', ...wall, layer: WALL }, { id: 'eye', ...pointAt(ORIGIN), layer: EYE }],
    });
    const zone = collect(world.frames$.pipe(watch(cone, filter)));
    const known = collect(world.frames$.pipe(interest({ observers: EYE, radius: 12, ...filter })));
    const casts = collect(
      world.frames$.pipe(
        sectorHits(),
        map(({ hits }) => hits.map(({ entity }) => entity.id).sort()),
      ),
    );
    const seen = ['before', 'onIt', 'over'];
    const frame = world.step(op.cast('skill', cone, filter));
    expect(idsOf(frame.inSector(cone, filter))).toEqual(seen);
    expect(idsOf(frame.inSector(cone, { mask: WALL, blockedBy: WALL }))).toEqual(['wall']);
    world.step([op.set('wall', { position: vec(5, 50, 0) }), op.cast('late', cone, { ...filter, at: frame.tick })]);
    expect(casts).toEqual([seen, seen]);
    expect(zone.map(({ entity }) => entity.id)).toEqual([...seen, 'behind', 'grazed']);
    expect(known.map(({ entered }) => idsOf(entered))).toEqual([seen, ['behind', 'grazed']]);
  });

  test('an origin on a wall sees away from it, and one inside a solid sees nothing', () => {
    const seenFrom = (origin, wall) => {
      const units = [-3, 3].map((y) => ({ id: y, ...body(sphere(0.5), vec(1, y, 0)), layer: UNIT }));
      const { frame } = createWorld({ initial: [...units, { id: 'wall', ...wall, layer: WALL }] });
      return idsOf(frame.inSector({ ...cone, origin, angle: 2 * Math.PI }, filter));
    };
    expect(seenFrom(Y, body(box(8, 2, 8)))).toEqual([3]);
    expect(seenFrom(ORIGIN, body(box(8, 2, 8)))).toEqual([]);
    expect(seenFrom(ORIGIN, body(QUAD))).toEqual([-3, 3]);
    expect(seenFrom(ORIGIN, body(meshOf(boxTriangles(vec(8, 2, 8)))))).toEqual([]);
  });
});

test('a shape object is read once, and a new object is read again', () => {
  let reads = 0;
  const heights = new Proxy([0, 0, 0, 0], {
    get(target, key) {
      if (key === '0') reads++;
      return target[key];
    },
  });
  const shape = { ...FIELD, heights };
  const world = createWorld({ initial: [1, 2, 3].map((id) => ({ id, ...body(shape, vec(5 * id, 0, 0)) })) });
  const states = collect(world.frames$.pipe(snapshots()));
  const copy = world.frame.get(1).shape;
  heights.fill(1);
  expect(world.step(op.put(1, body(shape, vec(5, 0, 0)))).changes().changed).toEqual([]);
  expect(reads).toBe(1);
  expect(world.frame.get(3).shape).toBe(copy);
  expect(JSON.parse(JSON.stringify(copy))).toEqual(FIELD);
  expect(states).toHaveLength(1);
  expect(Object.isFrozen(copy.heights)).toBe(false);

  const frame = world.step([op.set(1, { shape: { ...shape } }), op.set(2, { shape: { ...shape } })]);
  expect(frame.get(1).shape).toBe(frame.get(2).shape);
  expect([5, 15].map((x) => frame.raycast(vec(x, 2, 0), vec(x, -2, 0)).point.y)).toEqual([1, 0]);
});

test('a heightfield and the mesh of its triangles give the same hits', () => {
  const field = { ...hills(40), rows: 25, heights: hills(40).heights.slice(0, 1000) };
  const [first, second] = [field, gridMesh(field)].map((shape) => body(shape));
  const hits = raysThrough(bounds(first), { count: 500 }).map(({ from, to }, index) => {
    const mover = body([sphere(0), capsule(1, 0.3), box(0.5)][index % 3], from);
    expect(sweep(mover, to, first)).toEqual(sweep(mover, to, second));
    return sweep(mover, to, first);
  });
  expect(hits.filter(Boolean).length).toBeGreaterThan(100);
});

test.skipIf(!hasShared)('rays through a real level equal those through a hull for each triangle', () => {
  const level = body(parseObj(readShared('data/meshes/nav_test.obj')), vec(100, -7, 3), about(vec(1, 2, 3), 1));
  const asMesh = createWorld({ initial: [{ id: 0, ...level }] }).frame;
  const asHulls = createWorld({ initial: hullsOf(level).flatMap((each, id) => (each ? { id, ...each } : [])) }).frame;
  for (const { from, to } of raysThrough(bounds(level), { count: 500 })) {
    const hit = asHulls.raycast(from, to);
    expect(asMesh.raycast(from, to)?.fraction).toEqual(hit && expect.closeTo(hit.fraction, 9));
  }
});
