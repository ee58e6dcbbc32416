import { readFileSync } from 'node:fs';
import { createWorld, op, steer } from 'rx-spatial';
import { describe, expect, test } from 'vitest';
import { battlefield, battleInput, battleOptions, command, outcomeOf, STYLES } from '../determinism/crowds.ts';
import { apart } from '../support/crowd-scenes.ts';

const TICKS = 110;
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Plays on to a tick. Returns the events by tick, to which later steps add. */
function playOn(world, options, last) {
  const events = [];
  command(world, options, (event) => (events[event.tick] = event));
  while (world.frame.tick < last) world.step(battleInput(world.frame.tick + 1));
  return events;
}

describe.each(STYLES)('a crowd with %o', (style) => {
  const options = battleOptions(style);
  const saves = [];
  let straight;
  const expected = () => {
    if (straight) return straight;
    const world = battlefield();
    straight = playOn(world, options, 0);
    for (let tick = 1; tick <= TICKS; tick++) {
      world.step(battleInput(tick));
      if (tick % 21 === 0) saves[tick] = throughJson(world.save());
    }
    return straight;
  };
  const textOf = (events) => events.map((event) => JSON.stringify(outcomeOf(event)));

  test('goes on after a rollback as if the undone ticks had never been', () => {
    const world = battlefield();
    const events = playOn(world, options, 0);
    for (let tick = 0; tick < TICKS; tick++) {
      if (tick % 7 === 0) {
        const tower = op.add('tower', { shape: { type: 'circle', radius: 2 }, position: { x: 18, y: 14 }, layer: 2 });
        world.step([
          tower,
          op.remove('mud'),
          op.set(5, { data: 2 }),
          op.add('spy', { shape: tower.shape, position: { x: 3, y: 30 } }),
        ]);
        for (let more = 0; more < tick % 11; more++) world.step();
        expect(events.at(-1).field.costAt({ x: 18, y: 14 })).toBe(Infinity);
        world.rollback(tick);
        events.length = tick + 1;
      }
      world.step(battleInput(tick + 1));
    }
    expect(textOf(events)).toEqual(textOf(expected()));
    expect(events[TICKS].save()).toEqual(expected()[TICKS].save());
    expect(events[TICKS].field.distances()).toEqual(expected()[TICKS].field.distances());
  });

  test('goes on bit for bit from a save, however late that is asked for', () => {
    expected();
    for (const tick of Object.keys(saves).map(Number)) {
      const from = throughJson(straight[tick].save());
      const last = Math.min(TICKS, tick + 25);
      const events = playOn(createWorld({ from: saves[tick] }), { ...options, from }, last);
      expect(textOf(events.slice(tick + 1))).toEqual(textOf(straight.slice(tick + 1, last + 1)));
      expect(events[last].save()).toEqual(straight[last].save());
    }
  });
});

describe('a crowd saved in version 1', () => {
  const fixture = JSON.parse(readFileSync(new URL('../fixtures/crowd-v1.json', import.meta.url), 'utf8'));
  const options = battleOptions(STYLES[0]);

  test('opens, and goes on at the velocities that it had', () => {
    const resume = (from) =>
      playOn(createWorld({ from: fixture.world }), { ...options, maxAcceleration: 1, from }, 43)[43];
    const frame = createWorld({ from: fixture.world }).step(battleInput(43));
    const strideOf = ({ updates }) =>
      updates.reduce((sum, { id, position }) => sum + apart(position, frame.get(id).position), 0);
    expect(strideOf(resume(fixture.crowd))).toBeGreaterThan(5 * strideOf(resume(undefined)));
  });

  test('opens with its keys in any order', () => {
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    expect(() => steer({ ...options, from: JSON.parse(JSON.stringify(fixture.crowd), reversed) })).not.toThrow();
  });

  test.each([
    ['text', JSON.stringify, 'from must be a saved crowd that has been through JSON.parse'],
    ["a world's save", () => fixture.world, "from must be what a steer event's save() gave"],
    ['a newer one', (saved) => ({ ...saved, version: 2 }), 'from is a crowd of version 2'],
    ['one without a state', (saved) => ({ ...saved, state: undefined }), 'cut off or edited'],
    ['an edited one', (saved) => ({ ...saved, state: { ...saved.state, serial: 3 } }), 'cut off or edited'],
  ])('%s is refused', (_name, spoil, message) => {
    expect(() => steer({ ...options, from: spoil(fixture.crowd) })).toThrow(message);
  });

  test('is refused on another grid', () => {
    const grid = { width: 10, height: 10 };
    expect(() => steer({ ...options, grid, from: fixture.crowd })).toThrow('saved on a grid of 100 x 90 square cells');
  });
});
