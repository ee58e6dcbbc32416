import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { contacts, createWorld, flowFields, interest, op, record, sectorHits, snapshots, watch } from 'rx-spatial';
import { filter, map, merge } from 'rxjs';
import { expect, test } from 'vitest';
import { body, circle, polygon, vec } from '../support/geometry.ts';
import { random } from '../support/scenes.ts';
import { add, ball, collect, fan, moveTo } from '../support/world.ts';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

async function collectGarbage() {
  // A WeakRef holds on to its target until the task is over.
  await new Promise((resolve) => setTimeout(resolve));
  gc();
  gc();
}

async function bytesInUse() {
  await collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function everyOperator(frames$) {
  const operators = [
    contacts(),
    sectorHits(),
    watch(body(circle(20))),
    interest({ observers: 2, radius: 10 }),
    flowFields({ grid: { width: 20, height: 20, cellSize: 5 }, goals: [vec(1, 1)], obstacles: 2 }),
    record(),
  ];
  const thinned$ = frames$.pipe(filter(({ tick }) => tick % 20 === 1));
  return merge(
    ...operators.map((each) => frames$.pipe(each)),
    thinned$.pipe(snapshots()),
    thinned$.pipe(contacts({ stay: true })),
  );
}

test('600,000 short lives with fresh ids leave memory flat', async () => {
  const A_TICK = 100;
  const next = random(1);
  const world = createWorld({ history: 10 });
  let events = 0;
  everyOperator(world.frames$).subscribe(() => events++);
  const live = (ticks) => {
    for (const end = world.frame.tick + ticks; world.frame.tick < end; ) {
      const { tick } = world.frame;
      for (let index = 0; index < A_TICK; index++) {
        const traits = { layer: index === 0 ? 3 : 1, continuous: index === 1, data: { tick } };
        world.enqueue([
          add(ball(`${tick}/${index}`, 100 * next(), 100 * next(), traits)),
          op.remove(`${tick - 2}/${index}`),
        ]);
        if (tick > 0 && index < 5) world.enqueue(moveTo(`${tick - 1}/${index}`, 100 * next(), 100 * next()));
      }
      world.step(op.cast(tick, fan(50, 50, 10), { at: tick - 5.5 }));
    }
    return bytesInUse();
  };
  const early = await live(1000);
  const late = await live(5000);
  expect(events).toBeGreaterThan(100_000);
  // Under two bytes a life.
  expect(late - early).toBeLessThan(1_000_000);
}, 300_000);

/** Adds an entity, and returns a test of whether its data is still in memory. */
function addWitness(world, id) {
  const data = new WeakRef(world.step(add(ball(id, 0, 0, { data: {}, layer: 3 }))).get(id).data);
  return async () => {
    await collectGarbage();
    return data.deref() !== undefined;
  };
}

test('a kept event, entity, view or old frame does not hold later ones', async () => {
  const start = () => {
    const world = createWorld({ initial: [ball('a'), ball('b', 1, 0, { layer: 3 })] });
    const kept = [];
    const subscription = everyOperator(world.frames$).subscribe((event) => world.frame.tick === 1 && kept.push(event));
    const frame = world.step(op.cast('swing', fan(0, 0, 5)));
    kept.push(frame, frame.get('a'), frame.at(0.5), frame.changes(), frame.contacts());
    const held = addWitness(world, 'later');
    const laterFrame = new WeakRef(world.step());
    return { kept, held, laterFrame, running: !subscription.closed };
  };
  const { kept, held, laterFrame, running } = start();
  expect([await held(), laterFrame.deref(), running]).toEqual([false, undefined, true]);
  expect(kept.length).toBeGreaterThan(10);
});

test('a removed entity is let go once the history has passed', async () => {
  const world = createWorld({ initial: [ball('a')], history: 3 });
  const subscription = everyOperator(world.frames$).subscribe();
  const held = addWitness(world, 'gone');
  world.step(op.remove('gone'));
  expect(await held()).toBe(true);
  for (let tick = 0; tick < 30; tick++) world.step();
  expect([await held(), subscription.closed]).toEqual([false, false]);
});

test('unsubscribing releases what the operators held, and dispose the rest', async () => {
  const empty = await bytesInUse();
  const shapeOf = (id) => polygon([0, 0], [2, 0], [0, 2 + id / 1e6]);
  const initial = function* () {
    for (let id = 0; id < 20_000; id++)
      yield { ...ball(id, id % 140, id / 140, { layer: id % 100 ? 1 : 3 }), shape: shapeOf(id) };
  };
  const world = createWorld({ initial: initial() });
  const idle = () => {
    for (let tick = 0; tick < 100; tick++) world.step().inCircle(vec(0, 0), 1);
    return bytesInUse();
  };
  world.frame.entities();
  const alone = await idle();
  const subscription = everyOperator(world.frames$).subscribe();
  const ticks = collect(world.frames$.pipe(map(({ tick }) => tick)));
  world.step();
  const subscribed = await bytesInUse();
  subscription.unsubscribe();
  expect((await idle()) - alone).toBeLessThan((subscribed - alone) / 10);
  world.dispose();
  expect((await bytesInUse()) - empty).toBeLessThan((alone - empty) / 10);
  expect([ticks.completed, world.frame.size]).toEqual([true, 20_000]);
});

test('a queued move is not kept alive until the tick', async () => {
  const world = createWorld({ initial: [ball('a')] });
  const move = new WeakRef(moveTo('a', 5));
  world.enqueue(move.deref());
  await collectGarbage();
  expect([move.deref(), world.step().get('a').position]).toEqual([undefined, vec(5, 0)]);
});

test('ended subscriptions to snapshots leave nothing behind', async () => {
  const world = createWorld({ initial: [ball('a')] });
  const subscribeOften = (times) => {
    for (let count = 0; count < times; count++) world.frames$.pipe(snapshots()).subscribe().unsubscribe();
    return bytesInUse();
  };
  const early = await subscribeOften(2000);
  expect((await subscribeOften(10_000)) - early).toBeLessThan(10_000 * 50);
});

test('the ids of a large move are let go once the world no longer uses them', async () => {
  const world = createWorld({ initial: [ball('a')], onRejected() {} });
  const afterMoveOf = (count) => {
    const zeros = new Float64Array(count);
    world.step(op.move([...zeros.keys()], { xs: zeros, ys: zeros }));
    for (let tick = 0; tick < 20; tick++) world.step(moveTo('a', tick));
  };
  afterMoveOf(10);
  const before = await bytesInUse();
  afterMoveOf(500_000);
  expect((await bytesInUse()) - before).toBeLessThan(1e6);
  expect(world.frame.size).toBe(1);
});
