import { createWorld, interest, op, watch } from 'rx-spatial';
import { expect, test } from 'vitest';
import { body, box, circle, POINT } from '../support/geometry.ts';
import { add, ball, collect, entity, fan, idsOf, moveTo } from '../support/world.ts';

const brief = (events) =>
  events.map(({ tick, type, entity: { id }, reason }) => [tick, type, id, reason].join(' ').trim());

test("a guard's cone turns with him, respects cover, and completes when he is removed", () => {
  const wall = entity('wall', box(1, 4), 4, 9, { layer: 2 });
  const world = createWorld({ initial: [ball('thief', 8), wall] });
  const events = collect(world.frames$.pipe(watch(fan(0, 0, 10), { anchor: 'guard', mask: 1, blockedBy: 2 })));
  const turn = (angle) => op.set('guard', { angle });
  const batches = [
    [],
    add(ball('guard')),
    moveTo('wall', 4),
    moveTo('wall', 4, 9),
    turn(Math.PI),
    turn(0),
    op.remove('guard'),
  ];
  for (const batch of batches) world.step(batch);
  expect(brief(events)).toEqual([
    '2 enter thief',
    '3 leave thief separated',
    '4 enter thief',
    '5 leave thief separated',
    '6 enter thief',
    '7 leave thief removed',
  ]);
  expect(events.completed).toBe(true);
});

test('a zone completes if its anchor is removed in the first tick that it sees', () => {
  const world = createWorld({ initial: [ball('guard'), ball('thief', 3)] });
  const events = collect(world.frames$.pipe(watch(fan(0, 0, 10), { anchor: 'guard' })));
  world.step(op.remove('guard'));
  expect([events, events.completed]).toEqual([[], true]);
});

test('a zone is copied and checked when it is given', () => {
  const zone = body(circle(1));
  const world = createWorld({ initial: [ball('a')] });
  const events = collect(world.frames$.pipe(watch(zone)));
  zone.position.x = 99;
  world.step();
  expect(events).toMatchObject([{ type: 'enter', initial: true }]);
  expect(() => watch(body(circle(-1)))).toThrow(/radius/);
});

test('an entity at the rim of an interest range does not flicker', () => {
  const world = createWorld({ initial: [entity('eye', POINT, 0, 0, { layer: 2 }), ball('npc', 20)] });
  const updates = collect(world.frames$.pipe(interest({ observers: 2, radius: 10, leaveRadius: 12 })));
  for (const x of [11.5, 11, 11.5, 11.5, 13, 13.5, 11.5]) world.step(moveTo('npc', x));
  expect(updates.map(({ tick, entered, changed, left }) => [tick, ...[entered, changed, left].map(idsOf)])).toEqual([
    [1, [], [], []],
    [2, ['npc'], [], []],
    [3, [], ['npc'], []],
    [5, [], ['npc'], []],
    [6, [], [], ['npc']],
  ]);
  expect(() => interest({ observers: 2, radius: 10, leaveRadius: 9 })).toThrow(/leaveRadius/);
});

test.each(['eye', 'npc'])(
  'interest notices the very tick when the %s has crept into range and out of it',
  (creeper) => {
    const world = createWorld({ initial: [entity('eye', POINT, 0, 0, { layer: 2 }), ball('npc', 30)] });
    const updates = collect(world.frames$.pipe(interest({ observers: 2, radius: 10, leaveRadius: 12 })));
    for (let tick = 1; tick <= 400; tick++) world.step(moveTo(creeper, creeper === 'eye' ? tick / 8 : 30 - tick / 8));
    const ticksWith = (list) => updates.filter((update) => update[list].length > 0).map(({ tick }) => tick);
    expect([ticksWith('entered'), ticksWith('left')]).toEqual([[8 * 19], [8 * 43 + 1]]);
  },
);

test('a crowd that enters and leaves an interest range at once is listed by id', () => {
  const crowd = Array.from({ length: 200 }, (_, index) => entity((index * 77) % 200, POINT, index));
  const world = createWorld({ initial: [entity('eye', POINT, 0, 0, { layer: 2 }), ...crowd] });
  const updates = collect(world.frames$.pipe(interest({ observers: 2, radius: 60 })));
  const near = (x) => idsOf(world.frame.inCircle({ x, y: 0 }, 60, { mask: 1 }));
  const only = (ids, others) => ids.filter((id) => !others.includes(id));
  let before = [];
  for (const x of [0, 100, 70, 199, 1e4]) {
    world.step([moveTo('eye', x), ...crowd.map(({ id }) => op.set(id, { data: x }))]);
    const { entered, changed, left } = updates.at(-1);
    const now = near(x);
    expect([entered, changed, left].map(idsOf)).toEqual([
      only(now, before),
      only(now, only(now, before)),
      only(before, now),
    ]);
    before = now;
  }
});

test.each([{}, { blockedBy: 4 }])('interest goes on as before once most entities are gone, with %j', (sight) => {
  const crowd = Array.from({ length: 1500 }, (_, id) => entity(id, POINT, 100 + 20 * id, 0, { layer: 7 }));
  const few = [
    entity('eye', POINT, 0, 0, { layer: 2 }),
    ball('near', 3),
    ball('far', 30),
    entity('wall', box(1, 9), 5, 0, { layer: 4 }),
  ];
  const world = createWorld({ initial: [...crowd, ...few], history: 9 });
  const updates = collect(world.frames$.pipe(interest({ observers: 2, mask: 1, radius: 10, ...sight })));
  for (const batch of [[], crowd.map(({ id }) => op.remove(id)), [], [], [], [], []]) world.step(batch);
  const last = (batch) =>
    world.step(batch) && ['entered', 'changed', 'left'].map((list) => idsOf(updates.at(-1)[list]));
  expect(last([moveTo('far', 8), moveTo('near', 2)])).toEqual([sight.blockedBy ? [] : ['far'], ['near'], []]);
  world.rollback(1);
  expect(last([moveTo(7, -4), moveTo('near', 50)])).toEqual([[7], [], ['near']]);
});
