import { createWorld, op, snapshots } from 'rx-spatial';
import { expect, test } from 'vitest';
import { add, ball, collect, moveTo } from '../support/world.ts';

test('a state shares what did not change, and earlier ones stay as they were', () => {
  const world = createWorld({ initial: [ball('still'), ball('mover'), ball('__proto__')] });
  const all = collect(world.frames$.pipe(snapshots()));
  for (const batch of [[], [moveTo('mover', 3), op.remove('__proto__'), add(ball(1))], []]) world.step(batch);
  const [first, second, third] = all;
  expect(second.state.entities.get('still')).toBe(first.state.entities.get('still'));
  expect([first.state.entities.get('mover').position.x, first.state.entities.has('__proto__')]).toEqual([0, true]);
  expect(second.patches.map((patch) => [patch.op, ...patch.path])).toEqual([
    ['remove', 'entities', '__proto__'],
    ['add', 'entities', 1],
    ['replace', 'entities', 'mover'],
  ]);
  expect(third.state).toBe(second.state);
  expect(third.patches).toEqual([]);
});

test('data may refer to itself, and is neither copied nor frozen', () => {
  const data = { friends: [] };
  data.friends.push(data);
  const world = createWorld({ initial: [ball('a', 0, 0, { data })] });
  const all = collect(world.frames$.pipe(snapshots()));
  world.step();
  world.step(moveTo('a', 1));
  expect(all[1].state.entities.get('a').data).toBe(data);
  expect(Object.isFrozen(data)).toBe(false);
});
