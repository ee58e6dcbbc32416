import fc from 'fast-check';
import { contacts, createWorld, op, overlaps } from 'rx-spatial';
import { describe, expect, test, vi } from 'vitest';
import { space2 } from '../../../lib/spaces/space2.ts';
import { body, box, circle, KINDS, POINT, polygon, shifted, slowDistance, vec } from '../../support/geometry.ts';
import { swarm } from '../../support/scenes.ts';
import { add, ball, collect, entity, fan, idsOf, moveTo } from '../../support/world.ts';

const lattice = (side) =>
  Array.from({ length: side * side }, (_, id) => entity(id, circle(0.25), id % side, Math.floor(id / side)));
const everywhere = body(box(1000, 1000));

describe('the index', () => {
  test('finds a moved entity only at its new place', () => {
    const initial = lattice(10);
    const world = createWorld({ initial });
    expect(world.frame.overlapping(everywhere)).toHaveLength(100);
    const frame = world.step(op.set(0, { position: Object.assign(initial[0].position, vec(50, 50)) }));
    expect([frame.inCircle(vec(0, 0), 0.5), idsOf(frame.inCircle(vec(50, 50), 0.5))]).toEqual([[], [0]]);
    expect(frame.overlapping(everywhere)).toHaveLength(100);
    expect(world.step(op.remove(0)).overlapping(everywhere)).toHaveLength(99);
  });

  test('bounds a shape about its position, wherever the shape lies', () => {
    const square = entity('square', polygon([10, -1], [12, -1], [12, 1], [10, 1]));
    const { frame } = createWorld({ initial: [square, entity('disc', circle(3), 7, 0)] });
    expect(idsOf(frame.inSector(fan(20, 0, 8.5, 1, vec(-1, 0))))).toEqual(['square']);
    expect(idsOf(frame.inSector(fan(0, 0, 5)))).toEqual(['disc']);
  });

  test('agrees with a scan while 200 entities come, move and go', () => {
    const { bodies, step } = swarm({ count: 200, speed: 0.5 });
    const world = createWorld({ initial: bodies.map(({ id, shape, x, y }) => entity(id, shape, x, y)) });
    for (let tick = 0; tick < 100; tick++) {
      const frame = world.step(step().map(({ id, x, y, angle }) => moveTo(id, x, y, { angle })));
      const probe = body(box(15, 6), 20, 20, tick);
      expect(frame.overlapping(probe)).toEqual(frame.entities({ where: (each) => overlaps(probe, each) }));
    }
    expect(world.step(bodies.map(({ id }) => op.remove(id))).overlapping(everywhere)).toEqual([]);
    expect(world.step(add(ball('last'))).overlapping(everywhere)).toHaveLength(1);
  });

  test('holds 20,000 points in one place', () => {
    const { frame } = createWorld({ initial: Array.from({ length: 20_000 }, (_, id) => entity(id, POINT, 2, 2)) });
    expect(frame.inCircle(vec(2, 2), 1)).toHaveLength(20_000);
  });
});

describe('work follows change', () => {
  const callsTo = (name, work) => {
    const spy = vi.spyOn(space2, name);
    work();
    const { length } = spy.mock.calls;
    spy.mockRestore();
    return length;
  };

  test('a long diagonal ray tests only what lies near it', () => {
    const { frame } = createWorld({ initial: lattice(100) });
    expect(callsTo('shapeCast', () => expect(frame.raycastAll(vec(-1, -1), vec(100, 100))).toHaveLength(100))).toBe(
      100,
    );
    expect(callsTo('shapeCast', () => frame.raycast(vec(-1, -1), vec(100, 100)))).toBe(1);
    expect(callsTo('distance', () => frame.nearest(vec(50.1, 50.2), 3))).toBeLessThan(10);
  });

  test('one mover among 10,000 costs a few tests, however many subscribe', () => {
    const world = createWorld({ initial: lattice(100) });
    for (let subscriber = 0; subscriber < 10; subscriber++) collect(world.frames$.pipe(contacts()));
    world.step();
    for (const [index, name] of ['bounds', 'gap', 'entity'].entries()) {
      const calls = callsTo(name, () => world.step(moveTo(5050, 50.6 + index, 50)));
      // None at all would mean that the work has gone where the spy cannot see it.
      expect(calls, name).toBeGreaterThan(0);
      expect(calls, name).toBeLessThan(15);
    }
  });

  test('with nobody asking, nothing is indexed, tested or built', () => {
    const world = createWorld({ initial: lattice(10) });
    for (const [x, name] of ['bounds', 'gap', 'entity'].entries())
      expect(callsTo(name, () => world.step(moveTo(3, x)))).toBe(0);
  });
});

describe('rays and sweeps', () => {
  const { frame } = createWorld({ initial: [entity('crate', box(2, 2))] });

  test.each([
    ['head on', vec(-3, 0), vec(1, 0), { fraction: 0.5, point: vec(-1, 0), normal: vec(-1, 0) }],
    ['ending on the outline', vec(0, 3), vec(0, 1), { fraction: 1, point: vec(0, 1), normal: vec(0, 1) }],
    ['grazing a side', vec(-3, 1), vec(5, 1), { fraction: 0.25, point: vec(-1, 1) }],
    ['from inside', vec(0.5, 0), vec(9, 9), { fraction: 0, point: vec(0.5, 0), normal: vec(1, 0) }],
    ['away from a touch', vec(-1, 0), vec(-9, 0), { fraction: 0, point: vec(-1, 0), normal: vec(-1, 0) }],
    ['of no length, inside', vec(0, 0.5), vec(0, 0.5), { fraction: 0, point: vec(0, 0.5) }],
  ])('a ray %s', (_name, from, to, hit) => expect(frame.raycast(from, to)).toMatchObject(hit));

  test('a ray of no length outside, or one that falls short, hits nothing', () => {
    expect([frame.raycast(vec(2, 0), vec(2, 0)), frame.raycastAll(vec(3, 0), vec(1.01, 0))]).toEqual([undefined, []]);
  });

  test.each(KINDS)('a sweep stops where small steps first touch, on %s', (_name, kind) => {
    const property = fc.property(kind.body(6), kind.point(6), kind.body(3), (mover, to, other) => {
      const [hit] = createWorld({ initial: [{ id: 0, ...other }] }).frame.sweep(mover, to);
      const way = vec(to.x - mover.position.x, to.y - mover.position.y);
      for (let step = 0; step <= 50 && step / 50 < (hit?.fraction ?? 2) - 1e-6; step++) {
        expect(slowDistance(shifted(mover, way, step / 50), other)).toBeGreaterThan(0);
      }
      if (!hit) return;
      expect(slowDistance(shifted(mover, way, hit.fraction), other)).toBeLessThan(1e-9);
      if (hit.fraction > 0) expect(slowDistance(body(POINT, hit.point.x, hit.point.y), other)).toBeLessThan(1e-9);
    });
    fc.assert(property, { numRuns: 300 });
  });
});

test('an entity that slides is no obstacle to itself', () => {
  const { frame } = createWorld({ initial: [ball('hero')] });
  expect(frame.moveAndSlide(frame.get('hero'), vec(0.5, 0))).toEqual({ position: vec(0.5, 0), hits: [] });
});

describe('the past', () => {
  const world = createWorld({
    initial: [ball('runner', 0, 0, { angle: 3 }), ball('mage'), ball('ghost', 9)],
    history: 2,
  });
  world.step();
  world.step([moveTo('runner', 8, 0, { angle: -3 }), moveTo('mage', 8, 0, { teleport: true }), op.remove('ghost')]);
  const frame = world.step([
    op.cast('lagged', fan(8, 0, 3), { at: -Infinity }),
    op.cast('early', fan(8, 0, 3), { at: 50 }),
  ]);

  test('interpolates positions, turns the short way, keeps the removed, and does not interpolate a teleport', () => {
    expect(frame.at(1.5).entities()).toMatchObject([
      { id: 'ghost' },
      { id: 'mage', position: vec(0, 0) },
      { id: 'runner', position: vec(4, 0), angle: expect.closeTo(Math.PI, 12) },
    ]);
  });

  test('is refused outside the window, where a cast is clamped', () => {
    for (const tick of [0.5, 3.5]) expect(() => frame.at(tick)).toThrow(/from 1 to 3.*history/);
    const answers = frame.casts.map((cast) => frame.hits(cast));
    expect(answers.map(({ at, hits }) => [at, hits.map((hit) => hit.entity.id)])).toEqual([
      [1, ['ghost']],
      [3, ['mage', 'runner']],
    ]);
  });
});

test.each([
  [(frame) => frame.inCircle(vec(Number.NaN, 0), 1), /center\.x/],
  [(frame) => frame.inCircle(vec(0, 0), -1), /radius/],
  [(frame) => frame.overlapping({ shape: POINT }), /position is missing/],
  [(frame) => frame.raycast(vec(0, 0)), /to is missing/],
  [(frame) => frame.nearest(vec(0, 0), 1.5), /count/],
  [(frame) => frame.entities({ mask: 'walls' }), /mask/],
  [(frame) => frame.entities({ layer: 2 }), /its mask picks/],
  [(frame) => frame.inCircle(vec(0, 0), 1, { blockedBy: 2 }), /do not apply/],
  [(frame) => frame.entities((each) => each), /filter must be an object/],
  [(frame) => frame.inSector(fan(0, 0, 1), { cover: 'all' }), /cover/],
])('a bad question throws: %s', (ask, message) => expect(() => ask(createWorld().frame)).toThrow(message));

test('an entity that has grown since is as small as it was in the past', () => {
  const world = createWorld({ initial: [ball('balloon', 5)], history: 3 });
  world.step(moveTo('balloon', 100, 0, { teleport: true }));
  world.step(op.set('balloon', { shape: circle(10) }));
  const frame = world.step(moveTo('balloon', 0, 0, { teleport: true }));
  expect([frame.at(0).inSector(fan(0, 0, 1)), frame.at(0).inCircle(vec(0, 0), 1)]).toEqual([[], []]);
});

test.each([
  ['nearest', (frame, filter) => frame.nearest(vec(0, 0), 9, filter)],
  ['raycastAll', (frame, filter) => frame.raycastAll(vec(0, 0), vec(9, 0), filter)],
  ['sweep', (frame, filter) => frame.sweep(body(circle(1)), vec(9, 0), filter)],
])('%s throws if its where steps the world, rather than answer wrongly', (_, ask) => {
  const world = createWorld({ initial: lattice(5), history: 50 });
  expect(() => ask(world.frame, { where: () => world.step() })).toThrow(/step was called during a query/);
  expect(ask(world.frame, {}).length).toBeGreaterThan(4);
});

test('a long exclude is not searched for each entity, and is read anew by each query', () => {
  const { frame } = createWorld({ initial: lattice(20) });
  const exclude = Array.from({ length: 398 }, (_, index) => index + 1);
  const searches = vi.spyOn(Array.prototype, 'includes');
  const found = frame.entities({ exclude });
  const count = searches.mock.calls.length;
  searches.mockRestore();
  expect([idsOf(found), count]).toEqual([[0, 399], 0]);
  exclude[0] = 0;
  expect(idsOf(frame.entities({ exclude }))).toEqual([1, 399]);
});
