import { contacts, createWorld, op, record, replay } from 'rx-spatial';
import { filter } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { box, circle, vec } from '../support/geometry.ts';
import { add, ball, collect, entity, moveTo } from '../support/world.ts';

/** Contact events as short text: tick, type, ids and any reason. */
const brief = (events) =>
  events.map(({ tick, type, a, b, reason }) => [tick, type, a.id, b.id, ...(reason ? [reason] : [])].join(' '));

function start(initial, options = {}, ...before) {
  const world = createWorld({ initial });
  return { world, events: collect(world.frames$.pipe(...before, contacts(options))) };
}

test('a removal ends its contacts once, and no others', () => {
  const { world, events } = start([ball('A'), ball('B', 1.5), ball('C', -1.5)]);
  world.step();
  world.step(op.remove('B'));
  world.step();
  expect(brief(events)).toEqual(['1 begin A B', '1 begin A C', '2 end A B removed']);
  expect(events.map(({ initial }) => initial)).toEqual([true, true, undefined]);
  expect(events[2].b.position).toEqual(vec(1.5, 0));
});

test('a subscriber may remove each coin on its begin', () => {
  const coins = [vec(1, 0), vec(0, 1), vec(-1, 0)].map(({ x, y }, id) => entity(id, circle(0.25), x, y));
  const { world, events } = start(coins);
  world.frames$.pipe(contacts()).subscribe(({ type, a }) => type === 'begin' && world.enqueue(op.remove(a.id)));
  world.step(add(ball('P')));
  world.step();
  expect(brief(events)).toEqual(
    [0, 1, 2].map((id) => `1 begin ${id} P`).concat([0, 1, 2].map((id) => `2 end ${id} P removed`)),
  );
});

test.each([true, false])('one visit gives one begin and one end (repeating a position: %s)', (repeats) => {
  const { world, events } = start([ball('A'), ball('B', 3)]);
  for (const [index, x] of [3, 1.5, 1.5, 1.4, 3, 3].entries())
    world.step(index === 2 && !repeats ? [] : moveTo('B', x));
  expect(brief(events)).toEqual(['2 begin A B', '5 end A B separated']);
});

test('a new shape ends a contact only if it no longer touches', () => {
  const { world, events } = start([entity('zone', circle(5)), ball('ball', 2)]);
  for (const radius of [5, 6, 4, 0.5]) world.step(op.set('zone', { shape: circle(radius) }));
  expect(brief(events)).toEqual(['1 begin ball zone', '4 end ball zone separated']);
});

test('a change of layer ends and begins a contact without a move', () => {
  const { world, events } = start([ball('A', 0, 0, { mask: 1 }), ball('B', 1)]);
  for (const layer of [1, 2, 1]) world.step(op.set('B', { layer }));
  expect(brief(events)).toEqual(['1 begin A B', '2 end A B filtered', '3 begin A B']);
});

test('two arrivals in one tick each get their begin', () => {
  const { world, events } = start([entity('box', box(10, 2))]);
  world.step([add(ball(1, -3)), add(ball(2, 3))]);
  expect(brief(events)).toEqual(['1 begin 1 box', '1 begin 2 box']);
});

test('a kept event stays as it was', () => {
  const { world, events } = start([ball('A'), ball('B', 1.5)], { stay: true });
  world.step();
  const copy = structuredClone(events[0]);
  for (let tick = 0; tick < 9; tick++) world.step(moveTo('B', 1));
  expect(events[0]).toEqual(copy);
  expect(events.slice(0, 2)).toMatchObject([
    { type: 'begin', depth: 0.5, normal: vec(1, 0), points: [vec(1, 0)] },
    { type: 'stay', depth: 1 },
  ]);
});

test('odd ids make distinct pairs', () => {
  const pairs = [
    [0, '0'],
    ['1', '23'],
    ['12', '3'],
    ['a', 'b:c'],
    ['a:b', 'c'],
  ];
  const { world, events } = start(pairs.flatMap((ids, row) => ids.map((id) => ball(id, 0, 10 * row))));
  world.step();
  world.step([op.remove('23'), op.remove('a')]);
  expect(events.map(({ a, b }) => [a.id, b.id])).toEqual([...pairs, pairs[1], pairs[3]]);
});

test('only the pose at the end of a tick counts', () => {
  const { world, events } = start([ball('A')]);
  world.step([add(ball('B', 40)), add(ball('C')), moveTo('C', 80)]);
  expect(events).toEqual([]);
});

test('a turn alone can begin a contact', () => {
  const { world, events } = start([entity('bar', box(20, 1)), ball('ball', 0, 9)]);
  world.step();
  world.step(op.set('bar', { angle: Math.PI / 2 }));
  expect(brief(events)).toEqual(['2 begin ball bar']);
});

test('an id removed and added again is a new entity, across a gap too', () => {
  const { world, events } = start([ball('A'), ball('B', 1)]);
  const thinned = collect(
    world.frames$.pipe(
      filter(({ tick }) => tick !== 2),
      contacts(),
    ),
  );
  world.step();
  world.step([op.remove('B'), add(ball('B', 1))]);
  world.step();
  expect(brief(events)).toEqual(['1 begin A B', '2 end A B removed', '2 begin A B']);
  expect(brief(thinned)).toEqual(['1 begin A B', '3 end A B removed', '3 begin A B']);
});

test('an entity removed within a gap ends as its last stay had it', () => {
  const { world, events } = start(
    [ball('A'), ball('B', 1)],
    { stay: true },
    filter(({ tick }) => tick !== 3),
  );
  for (const batch of [[], moveTo('B', 1.5), op.remove('B'), []]) world.step(batch);
  expect(events.at(-1)).toMatchObject({ type: 'end', tick: 4, b: { position: vec(1.5, 0) } });
});

test('between puts a in the first layers, and turns the contact round to match', () => {
  const { world, events } = start([ball('hero', 0, 0, { layer: 1 }), ball('shot', 1.5, 0, { layer: 2 })], {
    between: [2, 1],
  });
  for (const layer of [2, 6, 4, 2]) world.step(op.set('shot', { layer }));
  expect(brief(events)).toEqual(['1 begin shot hero', '3 end shot hero filtered', '4 begin shot hero']);
  expect(events[0]).toMatchObject({ normal: vec(-1, 0), depth: 0.5, points: [vec(0.5, 0)] });
});

test('a recording started in mid-game replays to the same events', () => {
  const { world, events } = start([0, 1, 2, 3, 4, 5].map((id) => ball(id, id)));
  let lines = [];
  for (let tick = 1; tick <= 20; tick++) {
    if (tick === 10) lines = collect(world.frames$.pipe(record()));
    world.step([0, 1, 2, 3, 4, 5].map((id) => moveTo(id, id + 1.5 * Math.sin(tick * (id + 1)), Math.cos(tick + id))));
  }
  const replayed = collect(replay(lines).pipe(contacts()));
  const later = (all) => all.filter(({ tick }) => tick > 10);
  expect(later(events).length).toBeGreaterThan(20);
  expect(later(replayed)).toEqual(later(events));
  expect(new Set(replayed.filter(({ tick }) => tick === 10).map(({ initial }) => initial))).toEqual(new Set([true]));
});

test.each([
  [{ between: 3 }, /between must be an array/],
  [{ between: [1] }, /between.length/],
  [{ stay: 1 }, /stay/],
])('bad options throw at once: %j', (options, message) => expect(() => contacts(options)).toThrow(message));

describe('a bullet that crosses a wall in one tick', () => {
  const scene = (continuous) =>
    start([entity('bullet', circle(0.1), -5, 0, { continuous }), entity('wall', box(0.2, 4))]);

  test('reports nothing as an ordinary entity, though a sweep finds it', () => {
    const { world, events } = scene(false);
    const [hit] = world.step().sweep(world.frame.get('bullet'), vec(5, 0), { exclude: 'bullet' });
    world.step(moveTo('bullet', 5));
    expect(events).toEqual([]);
    expect(hit).toMatchObject({ fraction: expect.closeTo(0.48, 12), normal: vec(-1, 0) });
  });

  test('begins at its fraction when continuous, and ends a tick later', () => {
    const { world, events } = scene(true);
    for (const x of [-5, 5, 6, 7]) world.step(moveTo('bullet', x));
    expect(brief(events)).toEqual(['2 begin bullet wall', '3 end bullet wall separated']);
    expect(events[0]).toMatchObject({
      fraction: expect.closeTo(0.48, 12),
      normal: vec(1, 0),
      depth: 0,
      points: [{ x: expect.closeTo(-0.1, 12), y: 0 }],
    });
  });

  test('is not swept when it teleports', () => {
    const { world, events } = scene(true);
    world.step(moveTo('bullet', 5, 0, { teleport: true }));
    expect(events).toEqual([]);
  });

  test('meets a wall that moves too where both are at that moment', () => {
    const { world, events } = scene(true);
    world.step([moveTo('bullet', 5), moveTo('wall', -10)]);
    expect(events).toMatchObject([{ fraction: expect.closeTo(0.24, 12), points: [{ x: expect.closeTo(-2.5, 12) }] }]);
  });
});
