import * as plane from 'rx-spatial';
import * as volume from 'rx-spatial/3d';
import { lastValueFrom, of, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { aabbOf, readPlaced } from '../../lib/core/placed.ts';
import { space3 } from '../../lib/spaces/space3.ts';
import {
  about,
  body,
  box,
  capsule,
  minus,
  norm,
  ORIGIN,
  rotate,
  sphere,
  times,
  vec,
  X,
  Y,
  Z,
} from '../lib/geometry3/solids.ts';
import { collect, idsOf } from '../support/world.ts';

const { contacts, createWorld, interest, op, record, replay, sectorHits, snapshots, spatialWorld } = volume;
const QUARTER = { x: 0, y: 0, z: 1, w: 1 };
const CONE = { origin: ORIGIN, direction: X, angle: 1, radius: 6 };
const ball = (id, position, more = {}) => ({ id, shape: sphere(1), position, ...more });

describe('rotation', () => {
  it('is kept as it was given, and is no turn by default', () => {
    const { frame } = createWorld({ initial: [ball('a', X, { rotation: QUARTER }), ball('b', Y)] });
    expect(frame.entities().map(({ rotation }) => rotation)).toEqual([QUARTER, { ...ORIGIN, w: 1 }]);
  });

  it('alone can begin a contact', () => {
    const world = createWorld({ initial: [{ id: 'beam', ...body(box(20, 1, 1)) }, ball('b', vec(0, 9, 0))] });
    const events = collect(world.frames$.pipe(contacts()));
    world.step();
    world.step(op.set('beam', { rotation: QUARTER }));
    expect(events).toMatchObject([{ type: 'begin', tick: 2, depth: 1.5 }]);
  });

  it('turns at an even pace between ticks, the short way, whatever its sign and length', () => {
    const axis = vec(1, 2, 3);
    const world = createWorld({ initial: [{ id: 'a', ...body(box(1), ORIGIN, about(axis, 0.5)) }] });
    const end = about(axis, 3.5);
    const frame = world.step(op.set('a', { position: vec(8, 4, 2), rotation: { ...times(end, -7), w: -7 * end.w } }));
    const { position, rotation } = frame.at(0.3).get('a');
    expect(norm(minus(position, vec(2.4, 1.2, 0.6)))).toBeLessThan(1e-15);
    expect(norm(minus(rotate(X, rotation), rotate(X, about(axis, 1.4))))).toBeLessThan(1e-14);
  });
});

it('moves many entities from arrays', () => {
  const world = createWorld({ initial: [ball('a', ORIGIN), ball('b', ORIGIN)] });
  const frame = world.step(
    op.move(['a', 'b'], { xs: [1, 2], ys: [3, 4], zs: [5, 6], rotations: [0, 0, 1, 1, 1, 0, 0, 0] }),
  );
  expect(frame.entities()).toMatchObject([
    { position: vec(1, 3, 5), rotation: QUARTER },
    { position: vec(2, 4, 6), rotation: { ...X, w: 0 } },
  ]);
});

it.each([
  [op.set('a', { position: { x: 1, y: 2 } }), /"a".*position\.z is missing/],
  [op.set('a', { position: Y, rotation: { ...ORIGIN, w: 0 } }), /"a".*rotation must not be zero/],
  [op.set('a', { position: Y, angle: 1 }), /"a".*angle is for 2D/],
  [op.set('a', { shape: { type: 'circle', radius: 1 } }), /"a".*shape\.type must be one of 'sphere'/],
  [op.move(['a'], { xs: [1], ys: [1] }), /zs/],
  [op.move(['a'], { xs: [1], ys: [1], zs: [1], rotations: [0, 0, 0, 0] }), /rotations.* must not be zero/],
  [op.cast('skill', CONE, { blockedBy: 1, cover: 'any' }), /cover must be one of 'center'/],
])('drops a bad update and says why: %#', (update, reason) => {
  const world = createWorld({ initial: [ball('a', X)], onRejected: () => {} });
  const before = world.frame.get('a');
  const frame = world.step(update);
  expect(frame.rejected.map((rejection) => rejection.reason)).toEqual([expect.stringMatching(reason)]);
  expect(frame.get('a')).toEqual(before);
});

it('an anchored cone, fan or body turns with its anchor', () => {
  const hero = ball('hero', vec(10, 0, 0), { rotation: QUARTER });
  const targets = [ball('ahead', vec(10, 5, 0)), ball('overhead', vec(6, 0, 0)), ball('aside', vec(10, 0, 4))];
  const world = createWorld({ initial: [hero, ...targets] });
  const events = collect(world.frames$.pipe(sectorHits()));
  const sectors = [
    CONE,
    { ...CONE, angle: 2 * Math.PI, height: 1 },
    { origin: ORIGIN, radius: 6, height: 1, up: Z, from: X, to: Y },
  ];
  const frame = world.step(sectors.map((sector, id) => op.cast(id, sector, { anchor: 'hero' })));
  expect(events.map(({ hits }) => hits.map(({ entity }) => entity.id))).toEqual([
    ['ahead'],
    ['aside', 'ahead'],
    ['overhead', 'ahead'],
  ]);
  const arm = body(capsule(10, 0.1), vec(5, 0, 0), about(Y, Math.PI / 2));
  expect(idsOf(frame.overlapping({ ...arm, position: ORIGIN }, { anchor: 'hero' }))).toEqual(['aside']);
  expect(idsOf(frame.overlapping(arm, { anchor: 'hero' }))).toEqual(['ahead']);
});

it('a fan whose edges are in line stays a ray however its anchor is turned', () => {
  const ray = { origin: ORIGIN, radius: 9, height: 1, from: vec(0.1, 0, 0.2), to: vec(0.3, 0.5, 0.6) };
  for (let step = 0; step < 200; step++) {
    const rotation = about(vec(1, step, 3), step);
    const around = [ball('on', rotate(vec(2, 0, 4), rotation)), ball('behind', rotate(vec(-2, 0, -4), rotation))];
    const { frame } = createWorld({ initial: [ball('hero', ORIGIN, { rotation }), ...around] });
    expect(idsOf(frame.inSector(ray, { anchor: 'hero' }))).toEqual(['on']);
  }
});

it('a continuous bullet hits the wall that it flies through', () => {
  const bullet = { id: 'bullet', ...body(sphere(0.1), vec(0, 0, -5)), continuous: true };
  const world = createWorld({ initial: [bullet, { id: 'wall', ...body(box(4, 4, 0.2)) }] });
  const events = collect(world.frames$.pipe(contacts()));
  for (const z of [-5, 5, 15]) world.step(op.set('bullet', { position: vec(0, 0, z) }));
  expect(events).toMatchObject([
    { type: 'begin', tick: 2, fraction: expect.closeTo(0.48, 14), normal: Z },
    { type: 'end', tick: 3 },
  ]);
});

it('a rewound cast hits a target where it was', () => {
  const world = createWorld({ initial: [ball('a', vec(4, 0, 0))], history: 4 });
  const events = collect(world.frames$.pipe(sectorHits()));
  world.step([op.set('a', { position: vec(4, 0, 30) }), op.cast('now', CONE), op.cast('then', CONE, { at: 0 })]);
  expect(events.map(({ hits }) => hits.length)).toEqual([0, 1]);
});

it('snapshots and interest follow the third axis', () => {
  const batches = of([], op.set('b', { position: vec(0, 0, 4) }), op.set('b', { position: vec(0, 0, 7) }));
  const frames$ = batches.pipe(spatialWorld({ initial: [ball('a', ORIGIN, { layer: 2 }), ball('b', vec(0, 0, 9))] }));
  expect(collect(frames$.pipe(snapshots())).map(({ state }) => state.entities.get('b').position.z)).toEqual([9, 4, 7]);
  const seen = collect(frames$.pipe(interest({ observers: 2, radius: 5 }))).filter(({ tick }) => tick > 1);
  expect(seen.map(({ entered, left }) => [idsOf(entered), idsOf(left)])).toEqual([
    [['b'], []],
    [[], ['b']],
  ]);
});

it('a session of the wrong dimension is a clear error', async () => {
  for (const [writer, reader] of [
    [volume, plane],
    [plane, volume],
  ]) {
    const lines = collect(of([]).pipe(writer.spatialWorld(), record()));
    await expect(lastValueFrom(reader.replay(lines))).rejects.toMatchObject({
      code: 'dimension',
      message: expect.stringMatching(/[23]D/),
    });
  }
  expect(await lastValueFrom(replay(of([]).pipe(spatialWorld(), record())).pipe(toArray()))).toHaveLength(1);
});

it.each(Object.entries({ x: X, y: Y, z: Z, diagonal: vec(-1, -1, 1) }))(
  'a tall stack along %s gives each body few candidates',
  (_, way) => {
    const initial = Array.from({ length: 3000 }, (_, id) => ({ id, ...body(box(1), times(way, id)) }));
    const tree = space3.tree();
    const boxes = initial.map((each) => aabbOf(space3, readPlaced(space3, each, 'body')));
    for (const [slot, bounds] of boxes.entries()) tree.insert(slot, bounds, 1);
    expect(tree.search(boxes[1500], 1).length).toBeLessThan(4);
    expect(createWorld({ initial }).frame.contacts()).toHaveLength(2999);
  },
);

it('tells one of many resting observers of an entity that is added beside it', () => {
  const at = (id, x, layer) => ({ id, layer, shape: { type: 'sphere', radius: 1 }, position: { x, y: 0, z: 0 } });
  const world = volume.createWorld({ initial: [at('near', 0, 2), at('far', 100, 2), at('farther', 200, 2)] });
  const updates = collect(world.frames$.pipe(volume.interest({ observers: 2, radius: 5 })));
  world.step();
  world.step({ op: 'add', ...at('new', 3, 1) });
  const told = updates.filter(({ tick }) => tick === 2).map(({ observer, entered }) => [observer.id, idsOf(entered)]);
  expect(told).toEqual([['near', ['new']]]);
});
