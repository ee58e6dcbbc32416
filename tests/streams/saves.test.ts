import fc from 'fast-check';
import { createWorld, op, record, replay } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { map, of } from 'rxjs';
import { expect, test } from 'vitest';
import { polygon } from '../support/geometry.ts';
import { add, ball, collect, entity, fan, moveTo } from '../support/world.ts';

const viaText = (save) => JSON.parse(JSON.stringify(save));
const wedge = polygon([0, 0], [2, 0], [0, 1]);

function played() {
  const world = createWorld({
    initial: [ball('a', 0, 0, { data: { hp: 9 } }), entity('w', wedge, 4)],
    history: 3,
    onRejected() {},
  });
  for (let x = 1; x <= 9; x++) {
    world.step([
      moveTo('a', x, 0, { teleport: x === 8 }),
      add(entity(x, wedge, x, 1)),
      op.remove(x - 3),
      op.cast(x, fan(0, 0, 20), { at: x - 1.5 }),
    ]);
  }
  return world;
}

const outline = (frame) => [
  [frame.tick, frame.history, frame.size, frame.updates(), frame.changes(), frame.contactChanges()],
  frame.casts.map((cast) => frame.hits(cast)),
  [0, 0.5, 1.5, 3].map((ago) => frame.at(frame.tick - ago).entities()),
];

test('a world from a save is as the saved one was, as far back as that could roll back', () => {
  const world = played();
  const save = world.save();
  expect(viaText(save)).toStrictEqual(save);
  const restored = createWorld({ from: viaText(save) });
  expect(restored.save()).toEqual(save);
  expect(save.hash).toBe(JSON.parse(collect(of(world.frame).pipe(record()))[0]).hash);
  for (const tick of [9, 8, 6]) expect(outline(restored.rollback(tick))).toEqual(outline(world.rollback(tick)));
  expect(() => createWorld({ from: world.save() }).rollback(5)).toThrow(/from 6 to 6/);
});

test('a save shares nothing with its world, and the order of its keys does not matter', () => {
  const world = played();
  const sortKeys = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const from = JSON.parse(JSON.stringify(world.save(), sortKeys));
  world.save().entities.find(({ id }) => id === 'a').data.hp = 0;
  expect(outline(createWorld({ from }).frame)).toEqual(outline(world.frame));
});

test('the queue is saved, an edit as its result, and saving disturbs nothing', () => {
  const world = played();
  const hurt = op.edit('a', (data) => data.hp--);
  world.enqueue([hurt, op.set('a', { data: { hp: 5 } }), hurt, op.edit('w', () => {}), moveTo('a', Number.NaN)]);
  world.enqueue([op.move(['a'], { xs: Float32Array.of(0.1), ys: [2] }), op.cast('c', fan(0, 0, 9), { at: -Infinity })]);
  const restored = createWorld({ from: viaText(world.save()) });
  expect(outline(restored.step())).toEqual(outline(world.step()));
  expect(restored.frame.get('a').data).toEqual({ hp: 4 });

  world.enqueue(op.edit('a', () => world.enqueue(hurt)));
  world.save();
  expect([world.step(), world.step()].map((frame) => frame.get('a').data.hp)).toEqual([4, 3]);
});

test('data that is given again unchanged is no change after a save either', () => {
  const [idle, busy] = [{ state: 'idle' }, { state: 'busy' }];
  const world = createWorld({ initial: [ball('a', 0, 0, { data: idle })] });
  world.frames$.subscribe(({ tick }) => tick === 2 && world.enqueue(op.set('a', { data: busy })));
  world.step(op.set('a', { data: idle }));
  world.enqueue(op.edit('a', () => {}));
  const restored = createWorld({ from: world.save() });
  expect([restored.frame.changes().changed, restored.step().changes().changed]).toEqual([[], []]);

  // The reaction's data is needed after a rollback, though the tick as a whole changed nothing.
  world.step();
  world.step(op.set('a', { data: idle }));
  const later = createWorld({ from: world.save() });
  later.rollback(2);
  expect(later.step().get('a').data).toEqual(busy);
});

test('a save can be opened with another history', () => {
  const from = played().save();
  const [short, long] = [0, 20].map((history) => createWorld({ from, history }));
  expect(() => short.frame.at(8)).toThrow(/from 9 to 9/);
  expect(long.rollback(6).at(3).get('a').position.x).toBe(3);
});

test('a 3D world is saved too', () => {
  const rotation = { x: 0.1, y: 0.2, z: 0.3, w: 0.9 };
  const world = solid.createWorld({
    initial: [{ id: 1, shape: { type: 'sphere', radius: 1 }, position: { x: 0, y: 0, z: 1 } }],
  });
  world.step(solid.op.set(1, { rotation }));
  expect(
    solid
      .createWorld({ from: viaText(world.save()) })
      .frame.at(0.5)
      .entities(),
  ).toEqual(world.frame.at(0.5).entities());
});

test.each([
  ['text', (save) => ({ from: JSON.stringify(save) }), /JSON\.parse/],
  ['something else', () => ({ from: { entities: [] } }), /what world\.save\(\) gave/],
  ['a save within another object', (save) => ({ from: { world: save } }), /from\.format is missing/],
  ['null', () => ({ from: null }), /what world\.save\(\) gave/],
  ['a newer save', (save) => ({ from: { ...save, version: 2 } }), /version 2.*upgrade/],
  ['a 3D save', () => ({ from: solid.createWorld().save() }), /3D.*rx-spatial\/3d/],
  ['a cut-off save', (save) => ({ from: { ...save, past: save.past.slice(0, -1) } }), /edited or cut off/],
  ['a save without its check', (save) => ({ from: { ...save, check: undefined } }), /edited or cut off/],
  ['a save with initial', (from) => ({ from, initial: [] }), /initial or tick/],
])('%s gets a clear error', (_name, optionsOf, message) => {
  expect(() => createWorld(optionsOf(played().save()))).toThrow(message);
});

test('any edit to a save is noticed', () => {
  const text = JSON.stringify(played().save());
  let values = 0;
  JSON.parse(text, () => values++);
  const property = fc.property(fc.noBias(fc.nat(values - 1)), fc.jsonValue(), (place, value) => {
    let count = 0;
    const from = JSON.parse(text, (_key, given) => (count++ === place ? value : given));
    fc.pre(JSON.stringify(from) !== text);
    expect(() => createWorld({ from })).toThrow(/save/);
  });
  fc.assert(property, { numRuns: 300 });
});

test('save fails on data that JSON cannot hold, in a recipe, and after dispose', () => {
  const world = played();
  expect(world.step(op.edit('a', () => world.save())).rejected[0].reason).toMatch(/save was called from a recipe/);
  world.enqueue(op.set('a', { data: { seen: new Set() } }));
  expect(() => world.save()).toThrow(/cannot be saved: data\.seen of "a" is an instance of Set/);
  world.dispose();
  expect(() => world.save()).toThrow(/disposed/);
});

test('a recording that begins mid-match gives a rewound cast its live verdict', () => {
  const world = played();
  const [live, lines] = [map(outline), record()].map((operator) => collect(world.frames$.pipe(operator)));
  world.step([moveTo('a', 50), op.cast('late', fan(6.5, 0, 0.1), { at: 7 })]);
  expect(live[0][1][0].hits.map(({ entity: { id } }) => id)).toContain('a');
  expect([...collect(replay(lines).pipe(map(outline)))]).toEqual([...live]);
});
