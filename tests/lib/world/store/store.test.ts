import { deepStrictEqual as same } from 'node:assert';
import fc from 'fast-check';
import { contacts, createWorld, op } from 'rx-spatial';
import { afterEach, expect, test, vi } from 'vitest';
import { Store } from '../../../../lib/world/store/store.ts';
import { validate } from '../../../support/finders.ts';
import { circle, forAll, vec } from '../../../support/geometry.ts';
import { random } from '../../../support/scenes.ts';
import { collect } from '../../../support/world.ts';

afterEach(() => vi.restoreAllMocks());

const shape = circle(0.6);
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

test('poses that are written in runs give the frames of poses that are written one by one', () => {
  forAll(40, [fc.nat(), fc.boolean(), fc.boolean()], (seed, turning, byMove) => {
    const next = random(seed);
    const initial = list(90, (id) => ({ id, shape, position: vec(id % 10, id / 10) }));
    const [bulk, single] = [0, 1].map(() => createWorld({ initial, history: 2 }));
    for (let tick = 1; tick < 6; tick++) {
      const before = bulk.frame.entities();
      // Some rest, some only turn, some are left out, and some come twice.
      const rows = before.flatMap(({ id, position, angle }) => {
        const chance = next();
        const pose = {
          position: chance < 0.03 ? position : vec(9 * next(), 9 * next()),
          angle: chance < 0.015 ? angle : next(),
        };
        return chance > 0.99
          ? []
          : chance > 0.98
            ? [
                { id, ...pose },
                { id: (id + 5) % 90, ...pose },
              ]
            : [{ id, ...pose }];
      });
      const sets = rows.map(({ id, position, angle }) => op.set(id, turning ? { position, angle } : { position }));
      const column = (read) => Float64Array.from(rows, read);
      const move = op.move(
        rows.map(({ id }) => id),
        {
          xs: column(({ position }) => position.x),
          ys: column(({ position }) => position.y),
          angles: turning ? column(({ angle }) => angle) : undefined,
        },
      );
      const frame = bulk.step(byMove ? move : sets);
      // A set with more than a pose is applied on its own.
      const expected = single.step(sets.map((set) => ({ ...set, layer: 1 })));
      same(
        [frame.changes(), frame.contacts(), frame.at(tick - 0.5).entities()],
        [expected.changes(), expected.contacts(), expected.at(tick - 0.5).entities()],
      );
      const changed = new Set(frame.changes().changed.map(({ id }) => id));
      for (const entity of before) {
        const writes = rows.filter(({ id }) => id === entity.id).length;
        if (writes < 2 && !changed.has(entity.id)) expect(frame.get(entity.id)).toBe(entity);
      }
    }
  });
});

test('the updates of a frame stay as they were when its arrays are used again', () => {
  const world = createWorld({ initial: [0, 1].map((id) => ({ id, shape, position: vec(0, 0) })) });
  const logged = world.step(op.move([0, 1], { xs: [1, 2], ys: [3, 4] })).updates();
  for (let tick = 0; tick < 12; tick++) world.step(op.move([1], { xs: [tick], ys: [0] }));
  expect([logged, world.frame.updates()]).toEqual([
    [{ op: 'move', ids: [0, 1], xs: [1, 2], ys: [3, 4] }],
    [{ op: 'move', ids: [1], xs: [11], ys: [0] }],
  ]);
});

test('a world that shrinks gives up its slots, and answers as if it had not', () => {
  const play = (seed) => {
    const next = random(seed);
    const place = () => vec(8 * next(), 8 * next());
    const doomed = list(1300, (id) => ({ id: `doomed ${id}`, shape, position: vec(20 + 2 * id, 0) }));
    const survivors = list(20, (id) => ({ id, shape, position: place(), continuous: id < 4 }));
    const parts = list(5, (id) => ({ id: `part ${id}`, shape, attach: { to: 19 - id, position: vec(1, 0) } }));
    const world = createWorld({
      initial: [...doomed.slice(0, 600), ...survivors, ...doomed.slice(600), ...parts],
      history: 3,
    });
    const log = collect(world.frames$.pipe(contacts()));
    world.frames$.subscribe(() => world.enqueue(op.set(10, { position: place() })));
    world.step(doomed.map(({ id }) => op.remove(id)));
    for (let round = 0; round < 24; round++) {
      const moves = list(10, (id) => op.set(id, { position: place(), angle: next() }));
      const blink = round % 2 ? op.remove('blink') : op.add('blink', { shape, position: place() });
      const frame = world.step([
        ...moves,
        op.set(18, { position: place() }),
        blink.op === 'add' ? { ...blink, op: 'put' } : blink,
      ]);
      log.push(
        frame.changes(),
        frame.at(frame.tick - 1.5).inCircle(vec(4, 4), 3),
        frame.at(frame.tick - 2).get('blink'),
      );
      validate(frame);
      if (round > 1 && next() < 0.3) log.push(world.rollback(frame.tick - 1).entities());
    }
    return { log, slots: world.frame.backing().world.store.slotCount };
  };
  for (const seed of [1, 2, 3, 4]) {
    const compacted = play(seed);
    vi.spyOn(Store.prototype, 'compact').mockReturnValue(undefined);
    const sparse = play(seed);
    vi.restoreAllMocks();
    same(compacted.log, sparse.log);
    expect([compacted.slots < 40, sparse.slots > 1300]).toEqual([true, true]);
  }
});
