import { createWorld, op, steer } from 'rx-spatial';
import { expect, test } from 'vitest';
import { box, circle, vec } from '../support/geometry.ts';
import { add, entity } from '../support/world.ts';

const [AGENT, WALL, TICKS] = [1, 2, 30];
// A grid this large makes routes take up a new wall some ticks late, which is state too.
const OPTIONS = {
  grid: { width: 100, height: 100 },
  goals: [vec(20.5, 5.5)],
  agents: AGENT,
  obstacles: WALL,
  maxSpeed: 4,
  timeStep: 0.1,
};

const wall = (id, x) => add(entity(id, box(1, 6), x, 5, { layer: WALL }));
const inputAt = (tick) => ({ 8: wall('gate', 9.5), 9: wall('second', 12.5), 17: op.remove('gate') })[tick] ?? [];

function start(from, crowd) {
  const initial = Array.from({ length: 30 }, (_, id) => entity(id, circle(0.35), 1 + (id % 5), 2 + Math.floor(id / 5)));
  const run = { world: createWorld(from ? { from } : { initial, history: 4 }) };
  run.world.frames$.pipe(steer({ ...OPTIONS, from: crowd })).subscribe((event) => {
    run.world.enqueue(event.updates);
    run.latest = event;
  });
  return run;
}

function playTo({ world }, tick) {
  while (world.frame.tick < tick) world.step(inputAt(world.frame.tick + 1));
  return world.frame.entities();
}

const straight = playTo(start(), TICKS);

test('a crowd goes on bit for bit after rollbacks', () => {
  const run = start();
  for (let tick = 0; tick < TICKS; tick += 3) {
    playTo(run, tick);
    for (const wrong of [wall('wrong', 7.5), op.remove(tick), [], []]) run.world.step(wrong);
    run.world.rollback(tick);
  }
  expect(playTo(run, TICKS)).toEqual(straight);
  expect(straight[4].position.x).toBeGreaterThan(9);
});

test.each([1, 9, 18])('a crowd goes on bit for bit from a save at tick %i', (tick) => {
  const run = start();
  playTo(run, tick);
  const saves = JSON.parse(JSON.stringify([run.world.save(), run.latest.save()]));
  expect(playTo(start(...saves), TICKS)).toEqual(straight);
});
