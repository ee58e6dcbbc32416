// Sessions as bytes, at a pace, and with shared shapes.
import { createWorld, op, record, replay } from 'rx-spatial';
import { from, map, of, Subject, startWith, throwError } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { polygon } from '../support/geometry.ts';
import { add, ball, collect, entity, moveTo } from '../support/world.ts';

const settled = () => new Promise((resolve) => setTimeout(resolve));
const recording = (world) => collect(world.frames$.pipe(startWith(world.frame), record()));
const ticksOf = (...values) => collect(replay(...values).pipe(map(({ tick }) => tick)));

function session() {
  const world = createWorld({ initial: [ball('é𝄞')], history: 2 });
  const lines = recording(world);
  for (const x of [1, 2, 3]) world.step(moveTo('é𝄞', x));
  world.rollback(1);
  for (const x of [4, 5, 6, 7]) world.step(moveTo('é𝄞', x));
  return [...lines];
}

const lines = session();
const TICKS = [0, 1, 2, 3, 2, 3, 4, 5];

test.each([1, 2, 7, 10_000])('bytes may come in chunks of %i, with a byte order mark and CRLF', (size) => {
  const bytes = new TextEncoder().encode(`\ufeff${[...lines, '{"tick":6'].join('\r\n')}`);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  for (const ticks of [ticksOf(chunks), ticksOf(bytes)]) {
    expect([[...ticks], ticks.error.code, ticks.error.line]).toEqual([TICKS, 'torn', 9]);
  }
});

describe('a paced replay', () => {
  function start() {
    const source = { read: 0, closed: false };
    async function* counted() {
      try {
        for (const line of lines) yield ++source.read && line;
      } finally {
        source.closed = true;
      }
    }
    const pace = new Subject();
    const ticks = [];
    const subscription = replay(counted(), { pace }).subscribe(({ tick }) => ticks.push(tick));
    return { source, pace, ticks, subscription };
  }

  test('reads one line ahead, and plays redone ticks with the next new one', async () => {
    const { source, pace, ticks, subscription } = start();
    for (const count of [1, 2, 3, 4, 7, 8]) {
      pace.next();
      await settled();
      expect([ticks, source.read]).toEqual([TICKS.slice(0, count), Math.min(count + 1, 8)]);
    }
    expect([subscription.closed, pace.observed]).toEqual([true, false]);
  });

  test.each([
    ['its subscriber leaves', ({ subscription }) => subscription.unsubscribe()],
    ['its pace ends', ({ pace }) => pace.complete()],
  ])('closes its source when %s', async (_name, stop) => {
    const run = start();
    run.pace.next();
    await settled();
    stop(run);
    await settled();
    expect([run.ticks, run.source.closed, run.subscription.closed]).toEqual([[0], true, true]);
  });

  test('passes on errors, and refuses what cannot wait', async () => {
    const boom = new Error('boom');
    const [failed, torn] = [
      ticksOf(lines, { pace: throwError(() => boom) }),
      ticksOf(`${lines[0]}\n{"ti`, { pace: of(1, 2, 3) }),
    ];
    await settled();
    expect([failed.error, [...torn], torn.error.code]).toEqual([boom, [0], 'torn']);
    expect(() => replay(from(lines), { pace: of(1) })).toThrow(/iterable/);
    expect(() => replay(lines, { pace: 33 })).toThrow(/pace must be an Observable/);
  });
});

describe('a shape that entities share', () => {
  const star = () => polygon([0, 0], [4, 1], [7.25, 0], [4, 3]);
  const written = (text) => text.join('').split('7.25').length - 1;
  const shapesIn = (text) =>
    new Set(
      collect(replay(text))
        .at(-1)
        .entities()
        .map(({ shape }) => shape),
    ).size;

  test('is written and prepared once, however many ticks use it', () => {
    const shape = star();
    const world = createWorld({ initial: [0, 1, 2].map((id) => entity(id, shape)), history: 2 });
    const text = recording(world);
    for (let id = 3; id < 30; id++) {
      world.step([op.remove(id - 3), add(entity(id, shape))]);
      if (id % 4 === 0) world.step([op.set(id, { shape: polygon([0, 0], [1, 0], [0, 1]) }), add(entity('x', shape))]);
      if (id % 4 === 0) world.rollback(world.frame.tick - 1);
    }
    expect([written(text), shapesIn(text), written([JSON.stringify(world.save())])]).toEqual([1, 1, 1]);
  });

  test('may be equal objects, also in format 1', () => {
    const entities = [0, 1, 2].map((id) => entity(id, star()));
    const text = recording(createWorld({ initial: entities }));
    const old = [JSON.stringify({ format: 'rx-spatial-session', version: 1, entities })];
    expect([written(text), shapesIn(text), shapesIn(old)]).toEqual([1, 1, 1]);
  });

  test('lets the lines of a session follow any header of the right frame', () => {
    const shape = star();
    const world = createWorld({ initial: [entity(0, shape)] });
    const text = recording(world);
    world.step(add(entity(1, shape)));
    const [header] = recording(world);
    world.step(add(entity(2, shape)));
    expect([...ticksOf([header, text[2]])]).toEqual([1, 2]);
  });
});
