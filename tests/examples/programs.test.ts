import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.restoreAllMocks());

async function outputOf(name) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const warn = vi.spyOn(console, 'warn');
  await import(`../../examples/${name}.ts`);
  expect(warn).not.toHaveBeenCalled();
  return log.mock.calls.map((values) => values.join(' '));
}

test('hits and contacts takes under 30 lines, and prints what its comments say', async () => {
  const source = readFileSync(new URL('../../examples/hits-and-contacts.ts', import.meta.url), 'utf8');
  const promised = source.match(/(?<=\/\/ )tick .*/g);
  expect(source.split('\n').length).toBeLessThan(30);
  expect(promised).toHaveLength(4);
  expect(await outputOf('hits-and-contacts')).toEqual(promised);
});

test('damage is summed a second and a target, and three quick hits are a combo', async () => {
  expect(await outputOf('damage-and-combos')).toEqual([
    'tick 8: combo on orc',
    'tick 10: orc took 55 in a second',
    'tick 10: bat took 25 in a second',
    'tick 20: orc took 25 in a second',
    'tick 20: bat took 25 in a second',
  ]);
});

test('the custom operator loses its target behind the wall', async () => {
  expect(await outputOf('custom-operator')).toEqual([
    'tick 1: aiming at tank',
    'tick 5: aiming at scout',
    'tick 7: aiming at tank',
    'tick 12: aiming at scout',
    'tick 14: aiming at tank',
    'tick 18: aiming at nothing',
  ]);
});

test('both forms of the fan draw the same 6,239 stars', async () => {
  const lines = await outputOf('fan-picture');
  const inside = (x, y) => x >= 20 && y >= 20 && (x - 20) ** 2 + (y - 20) ** 2 <= 100 ** 2;
  const hundred = [...Array(100).keys()];
  const picture = hundred.map((y) => hundred.map((x) => (inside(x, y) ? '*' : '-')).join(''));
  const title = expect.stringMatching(/: 6239 stars$/);
  expect(lines).toEqual([title, ...picture, title, ...picture]);
});

test('a late swing hits the runner where it was, never the lurker, and no further back than the history', async () => {
  expect(await outputOf('lag-compensation')).toEqual([
    '0 ms late, judged at tick 11: nobody',
    '225 ms late, judged at tick 6.5: runner at y = 1.75',
    '2000 ms late, judged at tick 5: runner at y = 2.5',
  ]);
});

test('each lasting swing hits each target once', async () => {
  expect(await outputOf('lasting-swing')).toEqual([
    'tick 1: first swing hits imp',
    'tick 2: first swing hits ogre',
    'tick 5: first swing hits bat',
    'tick 6: second swing hits imp',
    'tick 7: second swing hits ogre',
    'tick 10: second swing hits bat',
  ]);
});

test('the bullet stops at the fence, though its step also passes the barrel', async () => {
  expect(await outputOf('bullet')).toEqual([
    'tick 3: bullet hits fence at x = 13.90, 0.38 into the step',
    'bullets left: 0',
  ]);
});

test('the camera keeps the whole party in view, and ignores the dragon', async () => {
  const views = (await outputOf('camera')).map((line) => line.match(/-?[\d.]+/g).map(Number));
  expect(views).toHaveLength(6);
  expect(views[0]).toEqual([0, 0, 5]);
  for (const [tick, scout] of [3, 9, 15, 15, 3, 3].entries()) {
    const [x, y, reach] = views[tick];
    expect(Math.max(Math.hypot(x + 3, y), Math.hypot(x, y - 2), Math.hypot(x - scout, y))).toBeLessThan(reach - 1.98);
    expect(reach).toBeLessThan(15);
  }
});
