// What the product costs on its own: no peer does the same work.
import { record, snapshots } from 'rx-spatial';
import { swarm } from '../../support/scenes.ts';
import { rxSpatial } from '../planar.ts';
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
        `${figure(slow / middle)}x, for a target of 3x at most. The world holds ${figure(bytes)} bytes an entity.`,
    ],
  };
}

function scaling() {
  const sizes = [1000, 10_000, 100_000];
  const turnOf = (count) => {
    const { tick } = rxSpatial(offTheClock(swarm({ count })));
    return () => {
      for (let step = 0; step < 1_000_000 / count; step++) tick();
    };
  };
  // A turn moves a million bodies, so its milliseconds are nanoseconds a body.
  const times = race(Object.fromEntries(sizes.map((count) => [count, turnOf(count)])), { warmUp: 5 });
  const figures = sizes.map(
    (count) => `${figure((times[count] * count) / 1e6)} ms for ${figure(count)} (${figure(times[count])} ns a body)`,
  );
  return { notes: [`a tick of moving bodies with contacts takes ${figures.join(', ')}.`] };
}

function subscribers() {
  const [ids, xs, ys, angles] = Array.from({ length: 4 }, () => new Float64Array(10_000));
  const asColumns = (bodies) => {
    for (const { id, x, y, angle } of bodies) {
      ids[id] = id;
      xs[id] = x;
      ys[id] = y;
      angles[id] = angle;
    }
    return { op: 'move', ids, xs, ys, angles };
  };
  const options = { none: { subscribers: 0 }, one: {}, ten: { subscribers: 10 }, bulk: { updatesOf: asColumns } };
  const contenders = Object.entries(options).map(([name, each]) => [name, rxSpatial(crowd(), each).tick]);
  const { none, one, ten, bulk } = race(Object.fromEntries(contenders), { calls: 40 });
  return {
    notes: [
      `a tick of 10,000 moving bodies takes ${figure(none)} ms with no subscriber, ${figure(one)} ms with one to ` +
        `\`contacts()\` and ${figure(ten)} ms with ten. With one, and a single \`move\` update, it takes ${figure(bulk)} ms.`,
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
  { name: 'steady', run: () => steady({}) },
  { name: 'steady-queued', run: () => steady({ updatesOf: enqueueEach }) },
  { name: 'scaling', run: scaling },
  { name: 'subscribers', run: subscribers },
  { name: 'keeping', run: keeping },
];
