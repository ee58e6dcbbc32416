// What crosses the edge of a stream: frames of other worlds, batches that wait, and drafts.
import { produce } from 'immer';
import { contacts, createWorld, op, perFrame, record, snapshots, spatialWorld } from 'rx-spatial';
import { map, of, Subject, startWith } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { vec } from '../support/geometry.ts';
import { add, ball, collect, fan, moveTo } from '../support/world.ts';

describe('a frame of another world is a gap, even if its tick follows on', () => {
  const switched = (operator) => {
    const [first, second] = [
      createWorld({ initial: [ball('a'), ball('b', 1)] }),
      createWorld({ initial: [ball('c')], tick: 1 }),
    ];
    return collect(of(first.step(), second.step()).pipe(operator));
  };

  test('to perFrame', () => {
    expect([...switched(perFrame(() => (_frame, arrival) => [arrival]))]).toEqual(['first', 'gap']);
  });
  test('to contacts', () => {
    expect(switched(contacts()).map(({ type }) => type)).toEqual(['begin', 'end']);
  });
  test('to snapshots', () => {
    expect([...switched(snapshots())[1].state.entities.keys()]).toEqual(['c']);
  });
  test('to record', () => {
    expect(switched(record()).error.message).toMatch(/tick 2 of another world/);
  });
});

test('perFrame refuses what is no function', () => {
  expect(() => perFrame()).toThrow(/start is missing/);
  expect(collect(of(createWorld().frame).pipe(perFrame(() => []))).error.message).toMatch(/what start returns/);
});

test('a subscription made in onRejected goes on from world.frame', () => {
  let ticks;
  const world = createWorld({
    onRejected: () =>
      (ticks ??= collect(
        world.frames$.pipe(
          startWith(world.frame),
          map(({ tick }) => tick),
        ),
      )),
  });
  world.step(moveTo('nobody', 0));
  world.step();
  expect([...ticks]).toEqual([1, 2]);
});

describe('spatialWorld', () => {
  test('copies a batch that has to wait, and rejects a bad one as the very object', () => {
    const [batches, scratch, seen, rejected] = [new Subject(), vec(0, 0), [], []];
    const bad = moveTo('nobody', 1);
    const send = (x) => batches.next([op.set('a', { position: Object.assign(scratch, { x }) }), bad]);
    batches
      .pipe(spatialWorld({ initial: [ball('a')], onRejected: ({ update }) => rejected.push(update) }))
      .subscribe((frame) => {
        seen.push(frame.get('a').position.x);
        if (frame.tick === 1) for (const x of [2, 3]) send(x);
        if (frame.tick === 2) send(4);
        scratch.x = 99;
      });
    send(1);
    send(5);
    expect(seen).toEqual([1, 2, 3, 4, 5]);
    expect(rejected.map((update) => update === bad)).toEqual(Array(5).fill(true));
  });

  test('copies its initial entities and its save when it is called', () => {
    const [initial, from] = [[ball('a', 1)], createWorld({ initial: [ball('a', 1)] }).save()];
    const operators = [spatialWorld({ initial }), spatialWorld({ from })];
    initial[0].position.x = from.entities[0].position.x = 99;
    for (const operator of [...operators, ...operators]) {
      expect(collect(of([]).pipe(operator))[0].get('a').position.x).toBe(1);
    }
  });

  test('works through a long backlog, in order', () => {
    const batches = new Subject();
    let inOrder = 0;
    batches.pipe(spatialWorld()).subscribe(({ tick, casts }) => {
      if (tick === 1) for (let id = 2; id <= 20_000; id++) batches.next(op.cast(id, fan(0, 0, 1)));
      else if (casts[0].id === tick) inOrder++;
    });
    batches.next([]);
    expect(inOrder).toBe(19_999);
  });
});

describe('a draft in data', () => {
  const orc = () => ball('orc', 0, 0, { data: { bag: { gold: 3 } } });
  const loot = (data) => add(ball('loot', 9, 0, { data }));
  const padding = Array.from({ length: 200 }, (_, index) => ({ index }));

  test.each([
    ['itself', (bag) => bag, (data) => data],
    ['nested', (bag) => ({ items: [bag] }), (data) => data.items[0]],
    ['in a Map', (bag) => new Map([[1, bag]]), (data) => data.get(1)],
    ['far down', (bag) => [...padding, { bag }], (data) => data.at(-1).bag],
  ])('is copied as it stands when it is sent from a recipe: %s', (_name, wrap, unwrap) => {
    const [world, other] = [createWorld({ initial: [orc()] }), createWorld()];
    world.step(
      op.edit('orc', ({ bag }) => {
        bag.gold = 4;
        for (const each of [world, other])
          each.enqueue([loot(wrap(bag)), op.cast(1, fan(0, 0, 1), { data: wrap(bag) })]);
        bag.gold = 0;
      }),
    );
    for (const frame of [world.step(), other.step()]) {
      expect([frame.get('loot'), frame.casts[0]].map(({ data }) => unwrap(data))).toEqual([{ gold: 4 }, { gold: 4 }]);
    }
  });

  test("is copied from the user's own immer, and from a recipe that edits another world", () => {
    const [world, other] = [createWorld({ initial: [orc()] }), createWorld({ initial: [orc()] })];
    produce({ gold: 1 }, (draft) => world.enqueue(loot(draft)));
    world.step(op.edit('orc', ({ bag }) => other.step(op.edit('orc', (data) => (data.stolen = bag)))));
    expect([world.frame.get('loot').data, other.frame.get('orc').data.stolen]).toEqual([{ gold: 1 }, { gold: 3 }]);
  });

  test('is rejected once its recipe has ended', () => {
    const world = createWorld({ initial: [orc()], onRejected() {} });
    let escaped;
    world.step(op.edit('orc', ({ bag }) => (escaped = bag)));
    const { rejected } = world.step([loot(escaped), loot({ items: [escaped] })]);
    expect(rejected.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringMatching(/"loot".*draft/)));
  });

  test('does no harm as the update itself', () => {
    const initial = [ball('orc', 0, 0, { data: { orders: [moveTo('orc', 5), moveTo('nobody', 5)] } })];
    const world = createWorld({ initial, onRejected() {} });
    let escaped;
    world.step(
      op.edit('orc', ({ orders }) => {
        world.enqueue(orders);
        [escaped] = orders;
      }),
    );
    const frame = world.step([escaped]);
    expect([frame.get('orc').position.x, frame.rejected.map(({ code }) => code)]).toEqual([
      5,
      ['unknown-id', 'invalid'],
    ]);
  });

  test('is not looked for at the cost of copying, or of walking large data', () => {
    const world = createWorld({ initial: [orc()] });
    let reads = 0;
    const data = padding.map(() => Object.defineProperty({}, 'read', { enumerable: true, get: () => reads++ }));
    const cycle = {};
    cycle.self = cycle;
    world.step(op.edit('orc', () => world.enqueue(add(ball('ring', 0, 0, { data: cycle })))));
    const frame = world.step(loot(data));
    expect([frame.get('loot').data === data, frame.get('ring').data === cycle, reads]).toEqual([true, true, 0]);
  });
});
