import { createWorld, op, record, replay, snapshots } from 'rx-spatial';
import { describe, expect, test, vi } from 'vitest';
import { circle, polygon, vec } from '../../support/geometry.ts';
import { add, ball, collect, fan, idsOf, moveTo } from '../../support/world.ts';

const quiet = { onRejected: () => {} };

describe('a bad update hurts nothing', () => {
  const fail = (data) => {
    data.hp = 0;
    throw new Error('out of mana');
  };

  test.each([
    [add(ball('x', Number.NaN)), 'invalid', /"x".*position\.x.*NaN/],
    [add({ ...ball('x'), position: { y: 1 } }), 'invalid', /"x".*position\.x is missing/],
    [add(ball('x', Infinity)), 'invalid', /"x".*position\.x.*Infinity/],
    [add(ball('x', 1e16)), 'invalid', /"x".*position\.x must be within/],
    [add({ ...ball('x'), shape: circle(-1) }), 'invalid', /"x".*shape\.radius/],
    [add({ ...ball('x'), shape: polygon([0, 0], [2, 2], [2, 0], [0, 2]) }), 'invalid', /"x".*cross/],
    [add({ id: 'x', position: vec(0, 0) }), 'invalid', /"x".*shape is missing/],
    [add({ id: 'x', shape: circle(1) }), 'invalid', /"x".*position is missing/],
    [add(ball(Number.NaN)), 'invalid', /id must be/],
    [add(ball('a', 5)), 'duplicate-id', /"a"/],
    [moveTo('x', 1), 'unknown-id', /"x"/],
    [moveTo('a', 5, 0, { angle: '1' }), 'invalid', /"a".*angle/],
    [moveTo('a', 5, 0, { layer: 2 ** 32 }), 'invalid', /"a".*layer/],
    [{ op: 'set', id: 'a', x: 5 }, 'invalid', /"a".*"x" is no field/],
    [op.edit('a', fail), 'recipe-failed', /"a".*out of mana/],
    [op.edit('a', async () => {}), 'recipe-failed', /"a".*async/],
    [op.edit('b', () => {}), 'recipe-failed', /"b".*data must be/],
    [op.edit('a'), 'invalid', /"a".*recipe/],
    [op.cast('c', fan(0, 0, 1, 90)), 'invalid', /"c".*degrees/],
    [op.cast('c', fan(0, 0, 1), { anchor: 'x' }), 'unknown-id', /"c".*anchor.*"x"/],
    [op.cast('c', fan(0, 0, 1), { where: () => true }), 'invalid', /"c".*where/],
    [op.move(['a', 'b'], { xs: [5, Number.NaN], ys: [0, 0] }), 'invalid', /row 1.*"b".*xs/],
    [op.move(['a', 'b'], { xs: [5], ys: [0, 0] }), 'invalid', /xs\.length/],
    [op.move(['a', 'x'], { xs: [5, 5], ys: [0, 0] }), 'unknown-id', /"x".*row 1/],
    [{ op: 'jump', id: 'a' }, 'invalid', /"a".*op must be one of/],
    [null, 'invalid', /must be an object/],
  ])('%#: %j', (update, code, reason) => {
    const onRejected = vi.fn();
    const world = createWorld({ initial: [ball('a', 0, 0, { data: { hp: 1 } }), ball('b')], onRejected });
    const before = world.frame.entities();
    const frame = world.step([update, add(ball('z'))]);
    expect(frame.rejected).toEqual([{ update, code, reason: expect.stringMatching(reason) }]);
    expect(frame.rejected[0].update).toBe(update);
    expect(onRejected.mock.calls).toEqual([frame.rejected]);
    expect(frame.inCircle(vec(0, 0), 99)).toEqual([...before, frame.get('z')]);
    expect([idsOf(frame.updates()), frame.casts]).toEqual([['z'], []]);
  });

  test('the default warns once a code', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const world = createWorld({ initial: [ball('a'), ball('a')] });
    world.step([moveTo('x', 1), moveTo('y', 1), add(ball('a'))]);
    expect(warn.mock.calls.map((call) => call.at(-1).match(/'(.*)'/)[1])).toEqual(['duplicate-id', 'unknown-id']);
    warn.mockRestore();
  });

  test.each([
    ['earlier in its tick', (world, move) => world.step([op.remove('a'), move])],
    [
      'later in the tick whose recipe sent it',
      (world, move) => {
        world.step([op.edit('b', () => world.enqueue(move)), op.remove('a')]);
        return world.step();
      },
    ],
  ])('a move of an entity that was removed %s is rejected', (_, play) => {
    const world = createWorld({ initial: [ball('a'), ball('b', 0, 0, { data: {} })], ...quiet });
    const move = moveTo('a', 5);
    const { rejected } = play(world, move);
    expect(rejected).toMatchObject([{ code: 'unknown-id' }]);
    expect(rejected[0].update).toBe(move);
  });

  test('a move after a remove and an add goes to the new entity', () => {
    const world = createWorld({ initial: [ball('a')] });
    expect(world.step([op.remove('a'), add(ball('a', 1)), moveTo('a', 5)]).entities()).toMatchObject([ball('a', 5)]);
  });

  test('removing an unknown id does nothing', () => {
    expect(createWorld().step(op.remove('x')).rejected).toEqual([]);
  });
});

describe("the caller's objects stay the caller's", () => {
  test('they are copied on entry, and never frozen', () => {
    const world = createWorld();
    const states = collect(world.frames$.pipe(snapshots()));
    const [position, shape, data] = [vec(1, 2), polygon([0, 0], [1, 0], [0, 1]), { bag: { coins: 1 }, hp: 1 }];
    world.enqueue(op.add('a', { shape, position, data }));
    position.x = 9;
    shape.points[1].x = 50;
    const frame = world.step(op.edit('a', (draft) => draft.hp--));
    expect([position, shape, data, data.bag].some(Object.isFrozen)).toBe(false);
    expect(states[0].state.entities.get('a')).toMatchObject({ position: vec(1, 2), data: { hp: 0 } });
    expect([data.hp, frame.inCircle(vec(9, 2), 1), idsOf(frame.inCircle(vec(1, 2), 0))]).toEqual([1, [], ['a']]);
  });

  test('a move that repeats its ids finds them again after removals, adds and rollbacks', () => {
    const world = createWorld({ initial: [ball('a'), ball('b'), ball('c')], history: 8, onRejected() {} });
    const move = (x, ids = ['b', 'a']) => op.move(ids, { xs: [x, x + 1], ys: [0, 0] });
    const xsOf = (frame) => Object.fromEntries(frame.entities().map(({ id, position }) => [id, position.x]));
    const { tick } = world.step(move(1));
    expect(world.step([op.remove('a'), move(3)]).rejected).toMatchObject([{ code: 'unknown-id' }]);
    world.step([add(ball('d')), add(ball('a'))]);
    expect(xsOf(world.step(move(5)))).toEqual({ a: 6, b: 5, c: 0, d: 0 });
    world.rollback(tick);
    const repeated = world.step(move(7));
    expect(xsOf(repeated)).toEqual({ a: 8, b: 7, c: 0 });
    expect(xsOf(world.step(move(9, ['b', 'c'])))).toEqual({ a: 8, b: 9, c: 10 });
    expect(repeated.updates()).toEqual([move(7)]);
  });

  test('a move that a subscriber queued keeps its poses through rollbacks', () => {
    const world = createWorld({ initial: [ball('a'), ball('b')], history: 4 });
    const move = (id, x) => op.move([id], { xs: [x], ys: [0] });
    world.frames$.subscribe(({ tick }) => tick === 1 && world.enqueue(move('a', 5)));
    world.step();
    for (const x of [1, 2, 3]) {
      expect(world.step([move('b', 9), move('b', x)]).entities()).toMatchObject([ball('a', 5), ball('b', x)]);
      world.rollback(1);
    }
  });

  test('the arrays of a move may be reused at once', () => {
    const world = createWorld({ initial: [ball(0), ball(1)] });
    const [ids, xs] = [Uint32Array.of(1, 0), Float32Array.of(3, 4)];
    world.enqueue(op.move(ids, { xs, ys: xs, angles: xs }));
    for (const column of [ids, xs]) column.fill(7);
    expect(world.step().updates()).toEqual([{ op: 'move', ids: [1, 0], xs: [3, 4], ys: [3, 4], angles: [3, 4] }]);
    expect(world.frame.get(0)).toMatchObject({ position: vec(4, 4), angle: 4 });
  });

  test('anything with x and y is a vector, and -0 enters as 0', () => {
    class Mirror {
      get x() {
        return -0;
      }
      y = 2;
    }
    const frame = createWorld().step(op.add(-0, { shape: circle(1), position: new Mirror(), angle: -0 }));
    expect(frame.entities()).toMatchObject([{ id: 0, position: vec(0, 2), angle: 0 }]);
  });
});

test('two edits in one tick both count, in the replay too', () => {
  const world = createWorld({ initial: [ball('a', 0, 0, { data: { hp: 100 } })] });
  const lines = collect(world.frames$.pipe(record()));
  const hit = op.edit('a', (data) => (data.hp -= 30));
  const [before, after] = [world.step(), world.step([hit, hit])];
  expect([before, after, collect(replay(lines))[1]].map((frame) => frame.get('a').data.hp)).toEqual([100, 40, 40]);
  expect(after.updates()).toEqual([70, 40].map((hp) => op.set('a', { data: { hp } })));
});

test('an edit reaches into a Map without changing the earlier one', () => {
  const data = { items: new Map([['key', 1]]) };
  const world = createWorld({ initial: [ball('a', 0, 0, { data })] });
  const frame = world.step(op.edit('a', (draft) => draft.items.set('key', 2)));
  expect([data.items.get('key'), frame.get('a').data.items.get('key')]).toEqual([1, 2]);
});

test('put adds what is absent, and sets only the given fields of what is there', () => {
  const world = createWorld(quiet);
  world.step(op.put('a', { shape: circle(1), position: vec(0, 0), layer: 1 << 31, mask: ~1 }));
  expect(world.step(op.put('a', { shape: circle(1), position: vec(3, 0) })).get('a')).toEqual({
    ...ball('a', 3),
    layer: 0x80000000,
    mask: 0xfffffffe,
    data: undefined,
    continuous: false,
    addedAt: 1,
  });
});

test('a key named __proto__ gives an update no fields', () => {
  const fields = JSON.parse('{ "position": { "x": 1, "y": 0 }, "__proto__": { "layer": 8 } }');
  expect(
    createWorld({ initial: [ball('a')] })
      .step(op.set('a', fields))
      .get('a').layer,
  ).toBe(1);
});
