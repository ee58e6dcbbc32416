import { createWorld, op, steer } from 'rx-spatial';
import { expect, test } from 'vitest';
import { box, circle, vec } from '../support/geometry.ts';
import { collect, idsOf } from '../support/world.ts';

test.each([1, 40])('an agent that is put past the wall after %i ticks of being stranded has a way at once', (ticks) => {
  const world = createWorld({
    initial: [
      { id: 'wall', shape: box(1, 20), position: vec(8.5, 8), layer: 2 },
      { id: 'agent', shape: circle(0.3), position: vec(2.5, 8.5) },
    ],
  });
  const options = { grid: { width: 16, height: 16 }, goals: [vec(14.5, 8.5)], agents: 1, obstacles: 2 };
  const events = collect(
    world.frames$.pipe(steer({ ...options, maxSpeed: 2, timeStep: 0.25, unreachable: 'approach' })),
  );
  for (let tick = 0; tick < ticks; tick++) world.step(events.at(-1)?.updates);
  world.step(op.set('agent', { position: vec(11.5, 3.5) }));
  expect(events.slice(-2).map(({ stranded }) => idsOf(stranded))).toEqual([['agent'], []]);
});
