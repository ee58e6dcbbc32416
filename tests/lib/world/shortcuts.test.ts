// Long histories, three ways: live, with every shortcut; a tick late, where the world uses none; and by brute force.
import { deepStrictEqual as same } from 'node:assert';
import fc from 'fast-check';
import { contacts, createWorld, interest, op, overlaps } from 'rx-spatial';
import { map, pairwise } from 'rxjs';
import { expect, test } from 'vitest';
import { body, circle, KINDS, vec } from '../../support/geometry.ts';
import { random } from '../../support/scenes.ts';
import { collect, idsOf } from '../../support/world.ts';

const SIDE = 30;

/** Each makes the function that moves a pose by one tick. */
const HABITS = {
  resting: () => () => false,
  creeping(next) {
    const [x, y] = [next() - 0.5, next() - 0.5].map((speed) => speed / 8);
    return (pose) => Object.assign(pose, { x: pose.x + x, y: pose.y + y });
  },
  spinning(next) {
    const spin = (next() - 0.5) / 2;
    return (pose) => Object.assign(pose, { angle: pose.angle + spin });
  },
  wandering: (next) => (pose) => Object.assign(pose, { x: pose.x + next() - 0.5, y: pose.y + next() - 0.5 }),
  marching: (next) => {
    const stride = next() < 0.5 ? 0.25 : 1;
    return (pose) => Object.assign(pose, { x: (pose.x + stride) % SIDE });
  },
  jumping: (next) => (pose) =>
    next() < 0.1 && Object.assign(pose, { x: Math.floor(next() * SIDE), y: Math.floor(next() * SIDE) }),
  /** Trembles by a few roundings, which decides a pair that started out just touching. */
  grazing: (next) => (pose) =>
    Object.assign(pose, { x: pose.x + (next() - 0.5) * 1e-13, y: pose.y + (next() - 0.5) * 1e-13 }),
};

function history(kind) {
  const place = kind.number(0, SIDE);
  const habit = fc.constantFrom(...Object.keys(HABITS));
  const actor = fc.record({ shape: kind.shape, x: place, y: place, angle: kind.angle, habit });
  return fc.record({
    actors: fc.array(actor, { minLength: 60, maxLength: 80 }),
    // With few movers the pair cache follows their lists; with many it scans.
    moving: fc.constantFrom(8, 80),
    // The index moves bodies one by one, unless most of them leave their boxes at once: then it is loaded afresh.
    stampedes: fc.boolean(),
    offset: fc.constantFrom(0, 0, 1e7),
    seed: fc.nat(),
  });
}

function play({ actors, moving, stampedes, offset, seed }, ticks, onWorld, onFrame) {
  const next = random(seed);
  const poses = actors.map(({ x, y, angle }) => ({ x, y, angle }));
  const habits = actors.slice(0, moving).map(({ habit }) => HABITS[habit](next));
  const poseOf = (id) => ({ position: vec(poses[id].x + offset, poses[id].y - offset), angle: poses[id].angle });
  const initial = actors.map(({ shape }, id) => ({ id, shape, ...poseOf(id), layer: id % 10 === 0 ? 3 : 1 }));
  const world = createWorld({ initial, history: 12 });
  const result = onWorld(world);
  for (let tick = 0; tick < ticks; tick++) {
    const stampede = stampedes && tick % 25 === 20;
    if (stampede) for (const pose of poses) pose.y += 7;
    const moved = [...poses.keys()].filter((id) => habits[id]?.(poses[id]) || stampede);
    onFrame(world.step(moved.map((id) => op.set(id, poseOf(id)))), result);
  }
  return result;
}

test.each(KINDS)('contacts are the same with and without the shortcuts, on %s', (_name, kind) => {
  const TICKS = 150;
  let events = 0;
  const property = fc.property(history(kind), (given) => {
    const checkNowAndThen = (frame) => {
      if (frame.tick % 30 !== 0) return;
      const all = frame.entities();
      const touching = all.flatMap((a) => all.flatMap((b) => (a.id < b.id && overlaps(a, b) ? [[a, b]] : [])));
      same(
        frame.contacts().map(({ a, b }) => [a, b]),
        touching,
      );
    };
    const live = play(given, TICKS, ({ frames$ }) => collect(frames$.pipe(contacts())), checkNowAndThen);
    const late = (world) =>
      collect(
        world.frames$.pipe(
          pairwise(),
          map(([earlier]) => earlier),
          contacts(),
        ),
      );
    same(
      live,
      play(given, TICKS + 1, late, () => {}),
    );
    events += live.length;
  });
  fc.assert(property, { numRuns: 16, endOnFailure: true });
  expect(events).toBeGreaterThan(2000);
});

test.each(KINDS)('rewound queries and interest equal kept copies of the world, on %s', (_name, kind) => {
  const property = fc.property(history(kind), (given) => {
    const copies = [];
    const seen = new Map();
    const subscribe = ({ frames$ }) => collect(frames$.pipe(interest({ observers: 2, radius: 5, leaveRadius: 6 })));
    play(given, 60, subscribe, (frame, updates) => {
      copies[frame.tick] = frame.entities();
      const then = Math.max(1, frame.tick - (frame.tick % 13));
      const probe = { ...copies[then][frame.tick % 8], shape: circle(2) };
      same(
        frame.at(then).overlapping(probe),
        copies[then].filter((each) => overlaps(probe, each)),
      );
      const between = frame.at(Math.min(then + 0.5, frame.tick));
      same(between.overlapping(probe), between.entities({ where: (each) => overlaps(probe, each) }));

      for (const observer of frame.entities({ mask: 2 })) {
        const had = seen.get(observer.id) ?? [];
        const range = ({ id }) => body(circle(had.includes(id) ? 6 : 5), observer.position.x, observer.position.y);
        const has = idsOf(copies[frame.tick].filter((each) => each !== observer && overlaps(range(each), each)));
        const { entered = [], left = [] } = updates.find((update) => update.observer === observer) ?? {};
        same(
          [idsOf(entered), idsOf(left)],
          [has.filter((id) => !had.includes(id)), had.filter((id) => !has.includes(id))],
        );
        seen.set(observer.id, has);
      }
      updates.length = 0;
    });
  });
  fc.assert(property, { numRuns: 12, endOnFailure: true });
});
