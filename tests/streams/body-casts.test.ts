import { createWorld, interest, op, record, replay, sectorHits, watch } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';
import { body, box, circle, POINT, segment, vec } from '../support/geometry.ts';
import { ball, collect, entity, idsOf, moveTo } from '../support/world.ts';

const [UNIT, WALL, EYE] = [1, 2, 4];
const wall = (id, x, y = 0) => entity(id, box(1, 6), x, y, { layer: WALL });
const hitIds = ({ hits }) => hits.map(({ entity: { id } }) => id);

describe('the cast of a body', () => {
  const slam = body(box(8, 6), 4, 0);

  test('follows its anchor, measures from its position, and has the circle that holds it as its sector', () => {
    const initial = [
      ball('hero', 10, 0, { angle: Math.PI / 2 }),
      ball('far', 10, 8),
      ball('near', 10, 5),
      ball('aside', 14.5, 4),
    ];
    const frame = createWorld({ initial }).step(op.cast('slam', slam, { anchor: 'hero' }));
    const answer = frame.hits(frame.casts[0]);
    expect(frame.casts[0]).toMatchObject({ body: slam, sector: { origin: vec(4, 0), radius: 5, angle: 2 * Math.PI } });
    expect(answer).toMatchObject({ body: body(box(8, 6), 10, 4, Math.PI / 2), sector: { origin: vec(10, 4) } });
    expect(answer.hits.map(({ entity: { id }, distance }) => [id, distance])).toEqual([
      ['near', 1],
      ['far', 4],
    ]);
  });

  test('is rewound, blocked by cover, and replayed', () => {
    const world = createWorld({ history: 3, initial: [ball('runner', 2), ball('hidden', 8), wall('wall', 6)] });
    const lines = collect(world.frames$.pipe(record()));
    const live = collect(world.frames$.pipe(sectorHits()));
    world.step();
    world.step([moveTo('runner', -50), op.cast('slam', slam, { at: 1, mask: UNIT, blockedBy: WALL })]);
    expect(live.map(hitIds)).toEqual([['runner']]);
    expect([...collect(replay(lines).pipe(sectorHits()))]).toEqual([...live]);
  });

  test('is copied, and rejected with the name of a bad field', () => {
    const world = createWorld({ initial: [ball('orc')], onRejected: () => {} });
    const given = body(circle(1));
    world.enqueue([op.cast(1, given), op.cast(2, body(circle(-1)))]);
    given.position.x = 99;
    const frame = world.step();
    expect(frame.casts.map((cast) => hitIds(frame.hits(cast)))).toEqual([['orc']]);
    expect(frame.rejected).toMatchObject([{ code: 'invalid', reason: expect.stringMatching(/radius/) }]);
  });

  test('works in 3D', () => {
    const at = (id, x, z) => ({ id, shape: { type: 'sphere', radius: 1 }, position: { x, y: 0, z } });
    const { frame } = solid.createWorld({ initial: [at('in', 3, 0), at('above', 0, 2.5)] });
    const plate = { shape: { type: 'box', width: 8, height: 8, depth: 1 }, position: { x: 0, y: 0, z: 0 } };
    expect(hitIds(frame.hits(solid.op.cast(0, plate)))).toEqual(['in']);
  });
});

test('overlapping and watch leave out what a body touches behind cover', () => {
  const world = createWorld({ initial: [ball('orc', 6), wall('door', 3)] });
  const filter = { mask: UNIT, blockedBy: WALL };
  const events = collect(world.frames$.pipe(watch(body(box(14, 2)), filter)));
  expect(world.step().overlapping(body(box(14, 2)), filter)).toEqual([]);
  expect(idsOf(world.step(moveTo('door', 3, 9)).overlapping(body(box(14, 2)), filter))).toEqual(['orc']);
  expect(events).toMatchObject([{ tick: 2, type: 'enter' }]);
});

describe('interest with cover', () => {
  const eyes = [0, 1000, 2000].map((x) => entity(`eye ${x}`, POINT, x, 0, { layer: EYE }));
  const turnover = (initial, options, batches) => {
    const world = createWorld({ initial: [...eyes, ...initial] });
    const updates = collect(world.frames$.pipe(interest({ observers: EYE, mask: UNIT, blockedBy: WALL, ...options })));
    for (const batch of [[], ...batches]) world.step(batch);
    return updates.flatMap(({ tick, entered, left }) => [
      ...entered.map(({ id }) => `${tick} +${id}`),
      ...left.map(({ id }) => `${tick} -${id}`),
    ]);
  };

  test('reacts when a door moves and nobody else does', () => {
    const batches = [moveTo('door', 3, 50), [], moveTo('door', 3), op.set('door', { layer: 8 })];
    expect(turnover([ball('orc', 6), wall('door', 3)], { radius: 10 }, batches)).toEqual([
      '2 +orc',
      '4 -orc',
      '5 +orc',
    ]);
  });

  test('reacts to a door that is out of range, before the centre of a long target', () => {
    const initial = [entity('snake', segment(-95, 0, 0, 0), 100), wall('door', 60, 50)];
    expect(turnover(initial, { radius: 10, cover: 'center' }, [moveTo('door', 60)])).toEqual(['1 +snake', '2 -snake']);
  });

  test('lets one that was hidden enter again only within the entering radius', () => {
    const batches = [moveTo('orc', 12), moveTo('door', 3), moveTo('door', 3, 50), moveTo('orc', 9)];
    const events = turnover([ball('orc', 6), wall('door', 3, 50)], { radius: 10, leaveRadius: 14 }, batches);
    expect(events).toEqual(['1 +orc', '3 -orc', '5 +orc']);
  });
});
