// What the product costs on its own: no peer does the same work.
import { record, snapshots } from 'rx-spatial';
import { swarm } from '../../support/scenes.ts';
import { inColumns, rxSpatial } from '../planar.ts';
import { figure, median, memoryInUse, offTheClock, quantile, race, timeOf } from '../race.ts';

const crowd = (moving) => offTheClock(swarm({ count: 10_000, moving }));

/** As `connect` does with a stream of single updates. */
function enqueueEach(bodies, world) {
  for (const { id, x, y, angle } of bodies) world.enqueue({ op: 'set', id, position: { x, y }, angle });
}

function steady(options) {
  const scene = crowd();
  const before = memoryInUse();
  const { tick } = rxSpatial(scene, options);
  for (let step = 0; step < 100; step++) tick();
  const bytes = (memoryInUse() - before) / scene.bodies.length;
  const times = Array.from({ length: 1500 }, () => timeOf(tick));
  const [middle, slow] = [median(times), quantile(times, 0.99)];
  return {
    notes: [
      `over 1,500 ticks of 10,000 moving bodies, the median is ${figure(middle)} ms and the 99th percentile ${figure(slow)} ms: ` +
        `${figure(slow / middle)}x, for a target of 2.5x at most. The world holds ${figure(bytes)} bytes an entity, for a target of 1,000.`,
    ],
  };
}

function scaling() {
  const sizes = [1000, 10_000, 100_000];
  const turnOf = (count) => {
    const { tick } = rxSpatial(offTheClock(swarm({ count })), { updatesOf: inColumns() });
    return () => {
      for (let step = 0; step < 1_000_000 / count; step++) tick();
    };
  };
  // A turn moves a million bodies, so its milliseconds are nanoseconds a body.
  const times = race(Object.fromEntries(sizes.map((count) => [count, turnOf(count)])), { warmUp: 5 });
  const figures = sizes.map(
    (count) => `${figure((times[count] * count) / 1e6)} ms for ${figure(count)} (${figure(times[count])} ns a body)`,
  );
  return { notes: [`a tick of bodies moved by one move, with contacts, takes ${figures.join(', ')}.`] };
}

/** A swarm alone, and among 20 zigzag walls that each cross half of it. */
function amongWalls() {
  const zigzag = Array.from({ length: 16 }, (_, step) => ({ x: 10 * step, y: 6 * (step % 2) }));
  const shape = { type: 'polygon', points: [...zigzag, ...zigzag.map(({ x, y }) => ({ x, y: y + 1 })).reverse()] };
  const [alone, walled] = [0, 1].map(() => rxSpatial(crowd(), { updatesOf: inColumns() }));
  for (let wall = 0; wall < 20; wall++) {
    walled.world.enqueue({ op: 'add', id: `wall ${wall}`, shape, position: { x: 150 * (wall % 2), y: 15 * wall } });
  }
  const times = race({ alone: alone.tick, walled: walled.tick }, { calls: 60 });
  const work = 'Contacts, 10,000 moving among 20 long concave walls';
  return { rows: [{ work, ours: times.walled, peer: 'itself without the walls', theirs: times.alone }] };
}

/** A server with many rooms, each busy enough to start a kernel of its own. */
function manyWorlds() {
  const scenes = Array.from({ length: 500 }, (_, seed) => offTheClock(swarm({ count: 200, seed })));
  const before = memoryInUse();
  const rooms = scenes.map((scene) => rxSpatial(scene, { updatesOf: inColumns() }));
  const tickAll = () => {
    for (const { tick } of rooms) tick();
  };
  const { all } = race({ all: tickAll }, { calls: 3 });
  const held = memoryInUse() - before;
  for (const { world } of rooms) world.dispose();
  const [running, disposed] = [held, memoryInUse() - before].map((bytes) => figure(bytes / rooms.length / 1000));
  return {
    notes: [
      `500 worlds of 200 moving bodies take ${figure(all)} ms a tick in all. Each holds ${running} kB, and ${disposed} kB once disposed.`,
    ],
  };
}

function subscribers() {
  const contenders = [0, 1, 10].map((count) => [
    count,
    rxSpatial(crowd(), { subscribers: count, updatesOf: inColumns() }).tick,
  ]);
  const [none, one, ten] = Object.values(race(Object.fromEntries(contenders), { calls: 40 })).map(figure);
  return {
    notes: [
      `a tick of 10,000 moving bodies takes ${none} ms with no subscriber, ${one} ms with one to \`contacts()\` and ${ten} ms with ten.`,
    ],
  };
}

function keeping() {
  const notes = [100, 10_000].map((moving) => {
    const contenders = Object.entries({ bare: [], record: [record()], snapshots: [snapshots()] }).map(
      ([name, operators]) => {
        const { world, tick } = rxSpatial(crowd(moving), { subscribers: 0 });
        world.frames$.pipe(...operators).subscribe();
        return [name, tick];
      },
    );
    const times = race(Object.fromEntries(contenders), { calls: moving > 100 ? 5 : 50 });
    const extra = (name) => figure(times[name] - times.bare);
    return `with ${figure(moving)} of 10,000 moving, \`record()\` adds ${extra('record')} ms a tick and \`snapshots()\` ${extra('snapshots')} ms.`;
  });
  return { notes };
}

export const scenes = [
  { name: 'steady', run: () => steady({ updatesOf: inColumns() }) },
  { name: 'steady-set', run: () => steady({}) },
  { name: 'steady-queued', run: () => steady({ updatesOf: enqueueEach }) },
  { name: 'scaling', run: scaling },
  { name: 'concave-walls', run: amongWalls },
  { name: 'many-worlds', run: manyWorlds },
  { name: 'subscribers', run: subscribers },
  { name: 'keeping', run: keeping },
];
