import { contacts, createWorld, flowFields, interest, op, record, replay, snapshots, steer, watch } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';
import { about, sphere, Z } from '../lib/geometry3/solids.ts';
import { body, box, circle, lengthBetween, POINT, polygon, segment, toward, vec } from '../support/geometry.ts';
import { random } from '../support/scenes.ts';
import { add, ball, collect, entity, fan, idsOf, moveTo } from '../support/world.ts';

const QUARTER = Math.PI / 2;
const part = (id, to, x = 0, y = 0, more = {}) => ({
  id,
  shape: circle(0.5),
  attach: { to, position: vec(x, y) },
  ...more,
});
const worldOf = (initial, more = {}) => createWorld({ initial, onRejected: () => {}, ...more });
const fighter = (id, x, y = 0) => [ball(id, x, y), part(`${id}.arm`, id, 1), part(`${id}.hand`, `${id}.arm`, 1)];
const hitIds = (frame, cast) => frame.hits(cast).hits.map(({ entity: { id } }) => id);
const brief = (events) =>
  events.map(({ tick, type, a, b, reason = '' }) => `${tick} ${type} ${a.id} ${b.id} ${reason}`.trim());

describe('a part', () => {
  test('follows its root in the same tick, by set or by move, and counts as changed', () => {
    const world = worldOf([...fighter('a', 0), ...fighter('b', 50)]);
    const frame = world.step(op.set('a', { position: vec(5, 5), angle: QUARTER }));
    const attach = { to: 'a.arm', position: vec(1, 0), angle: 0 };
    expect(frame.get('a.hand')).toMatchObject({ position: vec(5, 7), angle: QUARTER, attach, root: 'a' });
    expect(idsOf(frame.changes().changed)).toEqual(['a', 'a.arm', 'a.hand']);
    expect(Object.keys(frame.get('a'))).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/attach|root|sweep/)]),
    );
    expect(world.step(op.move(['b'], { xs: [60], ys: [1] })).get('b.hand').position).toEqual(vec(62, 1));
  });

  test('stays the same object while only the data of its parent changes', () => {
    const world = worldOf(fighter('a', 0));
    const hand = world.frame.get('a.hand');
    expect(world.step(op.set('a', { data: 1 })).get('a.hand')).toBe(hand);
  });

  test('is detached where the updates so far have put it, and keeps its own parts', () => {
    const world = worldOf(fighter('a', 0));
    const frame = world.step([moveTo('a', 10), op.set('a.arm', { attach: null }), moveTo('a', 20)]);
    expect(frame.get('a.arm')).toEqual(expect.not.objectContaining({ root: 'a' }));
    expect(frame.get('a.hand')).toMatchObject({ position: vec(12, 0), root: 'a.arm' });
  });

  test('goes with its parent, at once', () => {
    const frame = worldOf(fighter('a', 0)).step([op.remove('a.arm'), moveTo('a.hand', 1), add(ball('a.hand', 9))]);
    expect(frame.rejected).toMatchObject([{ code: 'unknown-id', update: { id: 'a.hand' } }]);
    expect(frame.entities()).toMatchObject([{ id: 'a' }, { id: 'a.hand', position: vec(9, 0), addedAt: 1 }]);
  });

  test.each([
    [[moveTo('a.arm', 1)], 'invalid', /attached/],
    [[op.set('a.arm', { angle: 1, data: 1 })], 'invalid', /attached/],
    [[op.move(['a', 'a.arm'], { xs: [7, 7], ys: [7, 7] })], 'invalid', /"a.arm".*attached/],
    [[add(part('new', 'a', 1, 0, { position: vec(5, 5) }))], 'invalid', /attached/],
    [[add(part('new', 'nobody'))], 'unknown-id', /parent, "nobody"/],
    [[op.set('a', { attach: { to: 'a.hand' } })], 'invalid', /cycle/],
    [[op.set('a', { attach: { to: 'a' } })], 'invalid', /itself/],
    [[add(part('new', 'a', Number.NaN))], 'invalid', /attach.position.x/],
    [[op.set('a', { sweptFrom: vec(0, 0) })], 'invalid', /sweptFrom/],
  ])('is refused %j', (updates, code, reason) => {
    const frame = worldOf(fighter('a', 0)).step(updates);
    expect(frame.rejected).toEqual([{ update: updates[0], code, reason: expect.stringMatching(reason) }]);
    expect(frame.changes()).toEqual({ added: [], changed: [], removed: [] });
  });

  test('cannot be given a pose just after it was attached', () => {
    const late = moveTo('b', 9);
    const frame = worldOf([ball('a'), ball('b', 5)]).step([op.set('b', { attach: { to: 'a' } }), late]);
    expect([frame.rejected[0].update, frame.get('b').position]).toEqual([late, vec(0, 0)]);
  });

  test('may be 32 links from its root, also when two chains are joined', () => {
    const chain = (name, links) => [
      ball(`${name}0`),
      ...Array.from({ length: links }, (_, at) => part(name + (at + 1), name + at, 1)),
    ];
    const world = worldOf([...chain('a', 33), ...chain('b', 10)]);
    expect(world.frame.rejected).toMatchObject([{ update: { id: 'a33' }, reason: expect.stringMatching(/32 deep/) }]);
    expect(world.step(op.set('b0', { attach: { to: 'a22' } })).rejected).toHaveLength(1);
    expect(world.step(op.set('b0', { attach: { to: 'a21' } })).get('b10')).toMatchObject({
      root: 'a0',
      position: vec(31, 0),
    });
  });

  test('is placed from its interpolated parent between ticks, and found there', () => {
    const crowd = Array.from({ length: 50 }, (_, id) => ball(id, 100 + 3 * id));
    const world = worldOf([ball('owner'), part('shield', 'owner', 7), ...crowd]);
    const past = world.step(op.set('owner', { angle: 3 })).at(0.5);
    const expected = toward(vec(0, 0), 1.5, 7);
    expect(lengthBetween(past.get('shield').position, expected)).toBeLessThan(1e-12);
    expect(idsOf(past.inCircle(expected, 0))).toEqual(['shield']);
  });

  test('teleports with its root', () => {
    const world = worldOf([ball('a'), part('blade', 'a', 2, 0, { continuous: true }), ball('post', 20)]);
    const frame = world.step(moveTo('a', 40, 0, { teleport: true }));
    expect([frame.contacts(), frame.at(0.5).get('blade').position]).toEqual([[], vec(2, 0)]);
  });

  test('follows in 3D', () => {
    const at = (x, y, z = 0) => ({ x, y, z });
    const initial = [
      { id: 'a', shape: sphere(1), position: at(0, 0) },
      { id: 'blade', shape: sphere(0), attach: { to: 'a', position: at(4, 0) }, continuous: true },
      { id: 'fly', shape: sphere(0.01), position: at(Math.sqrt(8), Math.sqrt(8)) },
    ];
    const frame = solid.createWorld({ initial }).step(solid.op.set('a', { rotation: about(Z, QUARTER) }));
    expect(frame.get('blade').position.y).toBeCloseTo(4, 12);
    expect(frame.at(0.5).get('blade').position.x).toBeCloseTo(Math.sqrt(8), 12);
    expect(frame.contactChanges().began).toMatchObject([{ a: { id: 'blade' }, fraction: expect.closeTo(0.4984, 4) }]);
  });
});

describe('a family', () => {
  test('makes no contacts within itself', () => {
    const world = worldOf([...fighter('a', 0), ball('b', 3)]);
    const events = collect(world.frames$.pipe(contacts()));
    world.step();
    world.step(op.set('b', { attach: { to: 'a', position: vec(3, 0) } }));
    world.step(op.set('a.arm', { attach: null }));
    expect(brief(events)).toEqual([
      '1 begin a.hand b',
      '2 end a.hand b filtered',
      '3 begin a a.arm',
      '3 begin a.hand b',
    ]);
  });

  test('is left out by an anchor on any member, and by exclude from there down', () => {
    const { frame } = worldOf([...fighter('a', 0), ...fighter('b', 6)]);
    const all = fan(0, 0, 20, 2 * Math.PI);
    expect(idsOf(frame.inSector(all, { anchor: 'a.arm' }))).toEqual(['b', 'b.arm', 'b.hand']);
    expect(idsOf(frame.entities({ exclude: ['a.arm', 'b'] }))).toEqual(['a']);
    expect(hitIds(frame, op.cast(0, all, { anchor: 'a', blockedBy: 1, oncePerRoot: true }))).toEqual(['b']);
    expect(hitIds(frame, op.cast(0, body(box(30, 1), 9), { oncePerRoot: true }))).toEqual(['b.hand', 'a.hand']);
  });

  test('is left out of a rewound cast as it is now and as it was then', () => {
    const world = worldOf([ball('a'), part('dropped', 'a', 2), ball('picked', 3), ball('orc', 6)]);
    const frame = world.step([op.set('dropped', { attach: null }), op.set('picked', { attach: { to: 'a' } })]);
    expect(hitIds(frame, op.cast(0, fan(0, 0, 9), { anchor: 'a', at: 0, blockedBy: 1 }))).toEqual(['orc']);
  });

  test("leaves a zone as filtered when it joins the anchor's", () => {
    const world = worldOf([...fighter('a', 0), ball('coin', 3)]);
    const events = collect(world.frames$.pipe(watch(body(circle(5)), { anchor: 'a.hand' })));
    world.step();
    world.step(op.set('coin', { attach: { to: 'a' } }));
    expect(events).toMatchObject([{ type: 'enter' }, { type: 'leave', reason: 'filtered' }]);
  });

  test('is seen by its own observer, and does not block its sight', () => {
    const shield = part('shield', 'eye', 1, 0, { shape: box(0.1, 4), layer: 5 });
    const world = worldOf([ball('eye', 0, 0, { layer: 2 }), shield, ...fighter('orc', 5)]);
    const updates = collect(
      world.frames$.pipe(interest({ observers: 2, radius: 9, blockedBy: 4, exclude: 'orc.arm' })),
    );
    world.step();
    expect(idsOf(updates[0].entered)).toEqual(['orc', 'shield']);
  });
});

describe('sweeps', () => {
  const victims = (world, batches) => {
    const events = collect(world.frames$.pipe(contacts()));
    for (const batch of [[], ...batches]) world.step(batch);
    return events.filter(({ type }) => type === 'begin');
  };
  const next = random(1);
  const targets = (count, from, to) =>
    Array.from({ length: count }, (_, id) => ({
      id,
      shape: POINT,
      position: toward(vec(0, 0), Math.PI * next(), from + (to - from) * next()),
      mask: 2,
    }));
  const turns = [1, 2, 3, 4].map((step) => (step * Math.PI) / 4);
  const blade = { shape: segment(1, 0, 3, 0), layer: 2, continuous: true };

  test.each([
    [
      'a part whose root turns',
      [ball('hero', 0, 0, { mask: 0 }), part('sword', 'hero', 0, 0, blade)],
      (angle) => op.set('hero', { angle }),
    ],
    [
      'a part that turns',
      [ball('hero', 0, 0, { mask: 0 }), part('sword', 'hero', 0, 0, blade)],
      (angle) => op.set('sword', { attach: { to: 'hero', angle } }),
    ],
    [
      'a body with sweepTurns',
      [ball('sword', 0, 0, { ...blade, sweepTurns: true })],
      (angle) => op.set('sword', { angle }),
    ],
  ])('%s hits every point in its arc, when it gets there, and no other', (_name, sword, turn) => {
    const inArc = targets(200, 1, 3);
    const beyond = targets(50, 3.000001, 3.1).map((each) => ({ ...each, id: `beyond ${each.id}` }));
    const begins = victims(worldOf([...sword, ...inArc, ...beyond]), turns.map(turn));
    expect(begins.map(({ a }) => a.id).sort((p, q) => p - q)).toEqual(idsOf(inArc));
    for (const { tick, fraction, a } of begins) {
      expect(((tick - 2 + fraction) * Math.PI) / 4).toBeCloseTo(Math.atan2(a.position.y, a.position.x), 9);
    }
  });

  test('a blade swings within the notch of a concave wall, and hits its side', () => {
    const notched = entity(
      'wall',
      polygon([-9, 0], [-3.5, 0], [-3.5, 3.5], [3.5, 3.5], [3.5, -2], [-9, -2], [-9, -9], [9, -9], [9, 9], [-9, 9]),
    );
    const world = worldOf([notched, ball('sword', 0, 0, { ...blade, sweepTurns: true })]);
    const begins = victims(
      world,
      [3, 0.1, -2.9].map((angle) => op.set('sword', { angle })),
    );
    expect(begins).toMatchObject([
      { tick: 4, fraction: expect.closeTo((0.1 + Math.asin(2 / 3)) / 3, 9), normal: { y: -1 } },
    ]);
  });

  test('a bullet meets a shield where its arc has taken it', () => {
    const bullet = entity('bullet', POINT, 0, 9, { continuous: true });
    const world = worldOf([entity('owner', POINT, 0, 0, { mask: 0 }), part('shield', 'owner', 7), bullet]);
    const begins = victims(world, [[op.set('owner', { angle: 3.1 }), moveTo('bullet', 0, 5)]]);
    expect(brief(begins)).toEqual(['2 begin bullet shield']);
  });

  test('a bullet is swept from the muzzle, with its parts, against walls and other bullets, once', () => {
    const fired = (id, from, to) => add({ id, shape: POINT, position: to, sweptFrom: from, continuous: true });
    const world = worldOf([entity('wall', box(0.5, 1), 5.25), entity('post', box(1, 1), 8.5, 3)]);
    const volley = [
      fired('a', vec(0, 0), vec(10, 0)),
      add(part('fin', 'a', 0, 3, { shape: POINT })),
      fired('b', vec(2, -2), vec(2, 8)),
    ];
    const begins = victims(world, [volley, []]);
    expect(begins.map(({ a, b, fraction }) => [a.id, b.id, fraction])).toEqual([
      ['a', 'b', expect.closeTo(0.2, 12)],
      ['a', 'wall', 0.5],
      ['fin', 'post', 0.8],
    ]);
  });
});

describe('parts are carried by', () => {
  const script = [
    [add(part('a.ring', 'a.hand', 0.3, 0.1, { continuous: true })), op.set('a', { angle: 1 })],
    [op.set('b', { attach: { to: 'a.hand', angle: 0.3 } }), op.set('a', { position: vec(1, 2), sweepTurns: true })],
    [op.set('a.arm', { attach: null }), op.cast(0, fan(0, 0, 9), { oncePerRoot: true })],
    [op.remove('b'), op.set('a.arm', { angle: 2 }), add({ ...ball('shot', 9, 2), sweptFrom: vec(-9, 2) })],
    [op.set('a.arm', { attach: { to: 'a' } })],
    [moveTo('a', 4)],
  ];
  const start = () => worldOf([...fighter('a', 0), ...fighter('b', 6)].reverse(), { history: 6 });
  const stateOf = (frame) => [
    frame.entities(),
    frame.at(frame.tick - 0.5).entities(),
    frame.contactChanges(),
    frame.casts.map((cast) => frame.hits(cast)),
  ];
  const played = (world, batches) => batches.map((batch) => stateOf(world.step(batch)));
  const expected = () => played(start(), script);

  test('a session, from any tick', () => {
    for (const skipped of [0, 1, 2, 3]) {
      const world = start();
      played(world, script.slice(0, skipped));
      const lines = collect(world.frames$.pipe(record()));
      played(world, script.slice(skipped));
      const states = [];
      replay(lines).subscribe((frame) => frame.tick > skipped + 1 && states.push(stateOf(frame)));
      expect(states).toEqual(expected().slice(skipped + 1));
    }
  });

  test('a rollback and a save, at any tick', () => {
    for (let tick = 0; tick < script.length; tick++) {
      const world = start();
      played(world, script.slice(0, tick));
      const loaded = createWorld({ from: JSON.parse(JSON.stringify(world.save())) });
      played(world, [op.set('a.hand', { attach: { to: 'a' } }), op.remove('a'), fighter('c', 0).map(add)]);
      world.rollback(tick);
      for (const each of [world, loaded]) expect(played(each, script.slice(tick))).toEqual(expected().slice(tick));
    }
  });

  test("a frame's updates and entities, and snapshots", () => {
    const [world, copy] = [start(), start()];
    const states = collect(world.frames$.pipe(snapshots()));
    for (const batch of script) {
      const frame = world.step(batch);
      expect(frame.rejected).toEqual([]);
      for (const update of frame.updates()) if (update.op === 'add') expect(update.position).toBeDefined();
      expect(copy.step(frame.updates()).entities()).toEqual(frame.entities());
      expect(new Set(states.at(-1).state.entities.values())).toEqual(new Set(frame.entities()));
      const twin = worldOf(frame.entities()).frame;
      expect(twin.entities()).toEqual(frame.entities().map((each) => ({ ...each, addedAt: 0 })));
    }
  });

  test('flow fields as obstacles, and crowds as passengers', () => {
    const ground = { grid: { width: 9, height: 1 }, goals: [vec(8.5, 0.5)], obstacles: 2 };
    const gate = part('gate', 'hinge', 0, -5, { shape: box(0.5, 0.5), layer: 2 });
    const walker = entity('walker', circle(0.2), 0.5, 0.5);
    const world = worldOf([entity('hinge', POINT, 4.5, 5.5, { layer: 4 }), gate, walker, part('hat', 'walker')]);
    const fields = collect(world.frames$.pipe(flowFields(ground)));
    const steps = collect(world.frames$.pipe(steer({ ...ground, agents: 1, maxSpeed: 1, timeStep: 0.5 })));
    world.step();
    world.step(op.set('hinge', { angle: Math.PI }));
    expect(fields.map(({ field }) => field.distanceAt(vec(0.5, 0.5)))).toEqual([Infinity, 8]);
    expect(idsOf(steps[1].updates)).toEqual(['walker']);
  });
});
