// The model test rolls back at random under every operator. These are the contract's edges, and larger worlds.
import * as flat from 'rx-spatial';
import { contacts, createWorld, op, perFrame, record, replay, watch } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { filter, map, merge } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { body, circle } from '../support/geometry.ts';
import { random } from '../support/scenes.ts';
import { add, ball, collect, fan, moveTo } from '../support/world.ts';

function stepped(ticks, options) {
  const world = createWorld({ initial: [ball('a')], history: 3, ...options });
  const frames = [world.frame, ...Array.from({ length: ticks }, (_, tick) => world.step(moveTo('a', tick + 1)))];
  return { world, frames };
}

test('a rollback gives the frame again, with its whole look-back, and emits nothing', () => {
  const { world, frames } = stepped(10);
  const emitted = collect(world.frames$);
  const entity = frames[7].get('a');
  expect(world.rollback(7)).toBe(frames[7]);
  expect([world.frame === frames[7], world.frame.get('a') === entity, emitted.length]).toEqual([true, true, 0]);
  expect(world.frame.at(4.5).get('a').position.x).toBe(4.5);
  expect(() => frames[8].get('a')).toThrow(/tick 8 has expired.*rollback to tick 7/);
  const again = [world.step(), world.step(), world.step(), world.step()];
  expect(again.map(({ tick, redone }) => `${tick} ${redone}`)).toEqual(['8 true', '9 true', '10 true', '11 false']);
  expect(new Set([frames[7], ...again].map(({ timeline }) => timeline)).size).toBe(2);
});

test('a rollback refuses an expired or future tick, and a call from a subscriber or a recipe', () => {
  const { world } = stepped(10, { onRejected() {} });
  for (const tick of [6, 11]) expect(() => world.rollback(tick)).toThrow(/from 7 to 10/);
  for (const tick of [8.5, '8', undefined]) expect(() => world.rollback(tick)).toThrow(/whole number/);
  world.rollback(7);
  expect(() => world.rollback(6)).toThrow(/from 7 to 7/);
  const inSubscriber = collect(world.frames$.pipe(map(() => world.rollback(7))));
  const { rejected } = world.step([op.set('a', { data: {} }), op.edit('a', () => world.rollback(7))]);
  for (const text of [inSubscriber.error.message, rejected[0].reason]) expect(text).toMatch(/during a step/);
  world.dispose();
  expect(() => world.rollback(8)).toThrow(/disposed/);
});

test('the queue goes back to what the subscribers left, as it was before it was applied', () => {
  const world = createWorld({ initial: [ball('a', 0, 0, { data: { hp: 9 } })], history: 2, onRejected() {} });
  const cast = op.cast('late', fan(0, 0, 1), { anchor: 'b' });
  world.frames$.subscribe(({ tick }) => tick === 1 && world.enqueue([op.edit('a', (data) => data.hp--), cast]));
  world.step();
  world.enqueue(moveTo('a', 5));
  expect(world.step().rejected).toHaveLength(1);
  const restored = createWorld({ from: world.save() });
  for (const each of [world, world, restored]) {
    each.enqueue(op.remove('a'));
    each.rollback(1);
    const frame = each.step(add(ball('b')));
    expect([frame.get('a').data.hp, frame.get('a').position.x, frame.casts.length]).toEqual([8, 0, 1]);
  }
});

describe('perFrame', () => {
  function arrivals(keep = () => true) {
    const world = createWorld({ history: 5 });
    const log = [];
    const operator = perFrame(() => {
      log.push('start');
      return ({ tick }, arrival, onUndo) => {
        for (const part of 'ab') onUndo(() => log.push(`undo ${tick}${part}`));
        return [`${tick} ${arrival}`];
      };
    });
    world.frames$.pipe(filter(keep), operator).subscribe((line) => log.push(line));
    for (let tick = 0; tick < 4; tick++) world.step();
    log.length = 0;
    return { world, log };
  }

  test('undoes frames latest first', () => {
    const { world, log } = arrivals();
    world.rollback(3);
    world.rollback(2);
    world.step();
    world.step();
    expect(log).toEqual(['undo 4b', 'undo 4a', 'undo 3b', 'undo 3a', '3 rollback', '4 next']);
  });

  test('starts again if all that it saw is undone', () => {
    const { world, log } = arrivals();
    world.rollback(0);
    world.step();
    expect(log).toEqual(['start', '1 first']);
  });

  test('takes a rollback over a skipped frame for a gap', () => {
    const { world, log } = arrivals(({ tick }) => tick !== 3);
    world.rollback(1);
    world.step();
    expect(log).toEqual(['2 gap']);
  });
});

test('with keepOpen, watch waits for its anchor to return, by a rollback or by an add', () => {
  const world = createWorld({ initial: [ball('tower'), ball('orc', 3)] });
  const [open, closing] = [true, false].map((keepOpen) =>
    collect(
      world.frames$.pipe(
        watch(body(circle(5)), { anchor: 'tower', keepOpen }),
        map(({ tick, type }) => `${tick} ${type}`),
      ),
    ),
  );
  world.step();
  world.step(op.remove('tower'));
  world.rollback(1);
  for (const batch of [[], op.remove('tower'), [], add(ball('tower')), [op.remove('tower'), add(ball('tower'))]])
    world.step(batch);
  expect([...open]).toEqual(['1 enter', '2 leave', '3 leave', '5 enter', '6 leave', '6 enter']);
  expect([[...closing], closing.completed, open.completed]).toEqual([['1 enter', '2 leave'], true, undefined]);
  expect(() => watch(body(circle(5)), { keepOpen: 1 })).toThrow(/keepOpen/);
});

test('a recording follows a rollback to before its own first frame', () => {
  const { world } = stepped(10);
  const outline = map((frame) => [frame.tick, frame.redone, frame.at(frame.tick - 2.5).entities(), frame.changes()]);
  world.rollback(8);
  const [live, lines] = [outline, record()].map((operator) => collect(world.frames$.pipe(operator)));
  world.step(moveTo('a', -1));
  world.step(moveTo('a', -2));
  world.rollback(7);
  for (let x = 0; x < 5; x++) world.step(moveTo('a', x));
  expect([...collect(replay(lines).pipe(outline))]).toEqual([...live]);
  expect([...collect(replay(lines).pipe(record()))]).toEqual([...lines]);
});

describe.each([
  ['2D', flat, (x, y) => ({ x, y }), circle(0.6), (origin) => ({ ...fan(0, 0, 4), origin })],
  [
    '3D',
    solid,
    (x, y) => ({ x, y, z: x % 1 }),
    { type: 'sphere', radius: 0.6 },
    (origin) => ({ type: 'cone', origin, direction: { x: 1, y: 0, z: 0 }, angle: 2, radius: 4 }),
  ],
])('in a busy %s world', (_name, library, point, shape, sectorAt) => {
  const COUNT = 400;
  const entityOf = (id, next) => ({
    id,
    shape,
    position: point(30 * next(), 30 * next()),
    layer: id % 20 ? 1 : 3,
    continuous: id % 50 === 0,
  });

  function updatesAfter(frame, seed) {
    const next = random(seed);
    const id = Math.floor(COUNT * next());
    const moves = frame
      .entities()
      .map(({ id, position: { x, y } }) => op.set(id, { position: point(x + next() - 0.5, y + next() - 0.5) }));
    const cast = library.op.cast(seed, sectorAt(point(30 * next(), 30 * next())), { at: frame.tick - 2.5 });
    return [...moves, op.remove(id), ...(next() < 0.7 ? [add(entityOf(id, next))] : []), cast];
  }

  function play(wrongTurns) {
    const next = random(1);
    const world = library.createWorld({
      initial: Array.from({ length: COUNT }, (_, id) => entityOf(id, next)),
      history: 4,
    });
    const operators = [
      library.contacts({ between: [2, 1], stay: true }),
      library.contacts(),
      library.sectorHits(),
      library.watch({ shape, position: point(0, 0) }, { anchor: 1, keepOpen: true }),
      library.interest({ observers: 2, radius: 3, leaveRadius: 4 }),
    ];
    let events = [];
    merge(...operators.map((each) => world.frames$.pipe(each))).subscribe((event) => events.push(event));
    const lines = collect(world.frames$.pipe(library.record()));
    for (let tick = 0; tick < 16; tick++) {
      for (let turn = 0; turn < wrongTurns(tick); turn++) world.step(updatesAfter(world.frame, 100 + tick + turn));
      if (world.frame.tick > tick) world.rollback(tick);
      events = events.filter((event) => event.tick <= tick);
      world.step(updatesAfter(world.frame, 1 + tick));
    }
    return { events: JSON.stringify(events), hash: world.save().hash, lines };
  }

  test('wrong turns leave no trace in the events or the hash, and replay', () => {
    const [straight, winding] = [play(() => 0), play((tick) => (3 * tick + 1) % 5)];
    expect(straight.events.length).toBeGreaterThan(100_000);
    expect([winding.events === straight.events, winding.hash]).toEqual([true, straight.hash]);
    const replayed = collect(library.replay(winding.lines));
    expect([replayed.completed, replayed.length]).toEqual([true, winding.lines.length]);
  });
});

test('a world that has shrunk rolls back and records across the renumbering of its slots', () => {
  const crowd = Array.from({ length: 1500 }, (_, id) => ball(id, 3 * id));
  const world = createWorld({ initial: [...crowd, ball('a', 0, 9), ball('b', 1, 9)], history: 2 });
  world.frames$.subscribe(({ tick }) => world.enqueue(moveTo('b', tick + 1, 9)));
  const lines = collect(world.frames$.pipe(record()));
  const { store } = world.frame.backing().world;
  world.step(crowd.map(({ id }) => op.remove(id)));
  for (let tick = 2; tick < 12; tick++) {
    for (let wrong = 0; wrong < 2; wrong++) world.step([op.remove('a'), add(ball(`wrong ${wrong}`))]);
    world.rollback(tick - 1);
    expect(
      world
        .step(moveTo('a', tick, 9))
        .contacts()
        .map(({ a, b }) => [a.id, b.id, b.position.x]),
    ).toEqual([['a', 'b', tick]]);
  }
  expect([store.slotCount < 10, collect(replay(lines)).completed]).toEqual([true, true]);
});

test('a rollback builds and tests nothing of the bodies that rest', () => {
  const resting = Array.from({ length: 2000 }, (_, id) => ball(id, 1.5 * id, 9));
  const world = createWorld({ initial: [...resting, ball('a'), ball('b', 3)], history: 2 });
  const events = collect(
    world.frames$.pipe(
      contacts(),
      filter(({ initial }) => !initial),
    ),
  );
  for (const x of [0.1, 0.2, 2]) world.step(moveTo('a', x));
  const { store } = world.frame.backing().world;
  const read = store.read.bind(store);
  let reads = 0;
  store.read = (...values) => ++reads && read(...values);
  world.rollback(2);
  world.step(moveTo('a', 1.5));
  expect(events.map(({ tick, type }) => `${tick} ${type}`)).toEqual(['3 begin', '3 begin']);
  expect(reads).toBeLessThan(100);
});

test('contact changes that were last asked for long ago are not those of the redone tick', () => {
  const world = createWorld({ history: 100, initial: [ball('a'), ball('b', 9)] });
  world.frame.contacts();
  expect(world.step(moveTo('b', 1)).contactChanges().began).toHaveLength(1);
  for (let tick = 0; tick < 80; tick++) world.step();
  world.rollback(0);
  const redone = world.step();
  world.step();
  expect(redone.contactChanges().began).toEqual([]);
});

test('an entity that a second, deeper rollback brings back is not overwritten by later adds', () => {
  const world = createWorld({ history: 4, initial: [ball('old')] });
  const adds = (count) => Array.from({ length: count }, (_, id) => add(ball(id, 9)));
  world.step(op.remove('old'));
  world.step(adds(5));
  world.rollback(1);
  world.rollback(0);
  expect(
    world
      .step(adds(8))
      .entities()
      .map(({ id }) => id),
  ).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 'old']);
});

test('adds and removes, with rollbacks of any depth, lose no entity and waste no slot', () => {
  const next = random(7);
  const upTo = (count) => Math.floor(next() * count);
  for (let run = 0; run < 100; run++) {
    const world = createWorld({ history: 30 });
    const present = [new Set()];
    for (let round = 0; round < 30; round++) {
      while (next() < 0.3) present.length = world.rollback(Math.max(0, world.frame.tick - upTo(3))).tick + 1;
      const ids = new Set(present.at(-1));
      const updates = Array.from({ length: upTo(8) }, () => {
        const id = upTo(12);
        return ids.delete(id) ? op.remove(id) : ids.add(id) && add(ball(id));
      });
      present.push(ids);
      const frame = world.step(updates);
      const held = (view) => new Set(view.entities().map(({ id }) => id));
      expect([held(frame.at(frame.tick - 1)), held(frame)]).toEqual(present.slice(-2));
    }
    expect(world.frame.backing().broadPhase.store.slotCount).toBeLessThanOrEqual(12 + 7);
  }
});
