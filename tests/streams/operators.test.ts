// What every operator owes to any source.
import {
  contacts,
  flowFields,
  interest,
  op,
  record,
  replay,
  sectorHits,
  snapshots,
  spatialWorld,
  steer,
  watch,
} from 'rx-spatial';
import { EMPTY, map, of, range, take, throwError } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { body, circle, vec } from '../support/geometry.ts';
import { add, ball, collect, fan } from '../support/world.ts';

const ground = { grid: { width: 9, height: 1 }, goals: [vec(8.5, 0.5)] };

describe.each([
  ['sectorHits', sectorHits()],
  ['contacts', contacts({ stay: true })],
  ['snapshots', snapshots()],
  ['watch', watch(body(circle(9)))],
  ['interest', interest({ observers: 1, radius: 9 })],
  ['record', record()],
  ['flowFields', flowFields({ ...ground, obstacles: 1 })],
  ['steer', steer({ ...ground, agents: 1, maxSpeed: 1, timeStep: 1 })],
])('%s', (_name, operator) => {
  test('passes on completion and errors', () => {
    const boom = new Error('boom');
    expect(collect(EMPTY.pipe(operator)).completed).toBe(true);
    expect(collect(throwError(() => boom).pipe(operator)).error).toBe(boom);
  });

  test('stops an endless source when its subscriber has enough', () => {
    const batches = range(0, Infinity).pipe(map((id) => [add(ball(id, id)), op.cast(id, fan(0, 0, 1))]));
    expect(collect(batches.pipe(spatialWorld(), operator, take(3)))).toHaveLength(3);
  });
});

test.each([
  [/anchor/, () => interest({ observers: 1, radius: 5, anchor: 'hero' })],
  [/cover/, () => interest({ observers: 1, radius: 5, cover: 'some' })],
  [/where/, () => interest({ observers: 1, radius: 5, where: 1 })],
  [/exclude/, () => watch(body(circle(9)), { exclude: [null] })],
  [/between/, () => contacts({ between: [1] })],
  [/goals/, () => flowFields({ ...ground, goals: [{ entity: null }] })],
  [/timeStep/, () => steer({ ...ground, agents: 1, maxSpeed: 1, timeStep: -1 })],
  [/history/, () => spatialWorld({ history: -1 })],
  [/meta/, () => record({ meta: 1n })],
  [/lines/, () => replay(42)],
])('a bad %s is refused by the call that is given it', (message, call) => {
  expect(call).toThrow(message);
});

test('an interest radius at the limit is not refused later', () => {
  const updates = collect(
    of([add(ball('a')), add(ball('b', 1e15))]).pipe(spatialWorld(), interest({ observers: 1, radius: 1e15 })),
  );
  expect(updates.map(({ entered }) => entered.length)).toEqual([1, 1]);
});
