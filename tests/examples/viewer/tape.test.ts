import fc from 'fast-check';
import { createWorld, op, record, replay } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, it } from 'vitest';
import { readMeta } from '../../../examples/viewer/replay/meta.ts';
import { loadTape, Playhead } from '../../../examples/viewer/replay/tape.ts';
import { disc, fanAt, longSession, recorded } from './sessions.ts';

const picture = (frame) => JSON.stringify([frame.tick, frame.entities(), frame.contacts()]);

const tumbling = recorded(
  600,
  (tick) =>
    [0, 1, 2].map((id) =>
      solid.op.put(id, {
        shape: { type: 'box', width: 1, height: 2, depth: 3 },
        position: { x: id * Math.sin(tick / 9), y: 0.1 * id, z: 0 },
        rotation: { x: id, y: Math.sin(tick), z: 0.3, w: 1 },
      }),
    ),
  { world: solid.spatialWorld },
);

it.each([
  ['2D', longSession(1100, 12), replay],
  ['3D', tumbling, solid.replay],
])('gives at any tick, in any order, the frame of a straight replay, in %s', async (_, lines, straight) => {
  const expected = [];
  straight(lines).subscribe((frame) => (expected[frame.tick] = picture(frame)));
  const tape = await loadTape(`\uFEFF\r\n${lines.join('\r\n\r\n')}`);
  expect(tape).toMatchObject({ first: 1, last: lines.length, fault: undefined });
  expect(tape.keyframes.length).toBeGreaterThan(5);
  const playhead = new Playhead(tape);
  const atKeyframes = tape.keyframes.toReversed().flatMap(({ tick }) => [Math.min(tick + 1, tape.last), tick]);
  for (const tick of [...atKeyframes, ...fc.sample(fc.integer({ min: 1, max: tape.last }), 80)]) {
    expect(picture(playhead.seek(tick))).toBe(expected[tick]);
  }
});

it.each([0, 20])('plays the timeline that survived its rollbacks, recorded from tick %d', async (from) => {
  const movers = Array.from({ length: 12 }, (_, id) => id);
  /** A wrong guess puts everything elsewhere, and adds and removes other things. */
  const updatesAt = (tick, guess) => [
    ...movers.map((id) => op.put(id, disc(id, 4 * Math.sin(id + tick / 5), guess + 4 * Math.cos(id * id + tick / 7)))),
    (tick + guess) % 6 < 3 ? op.put('spark', disc('spark', 1, 1)) : op.remove('spark'),
    guess ? op.put('phantom', disc('phantom', 0, 0)) : op.cast('c', fanAt(0, 0, 3), { at: tick - 2 }),
  ];
  async function tapeOf(first, play) {
    const world = createWorld({ history: 6 });
    const lines = [];
    while (world.frame.tick < first) world.step(updatesAt(world.frame.tick + 1, 0));
    world.frames$.pipe(record()).subscribe((line) => lines.push(line));
    play(world, (guess) => world.step(updatesAt(world.frame.tick + 1, guess)));
    return loadTape(lines.join('\n'));
  }
  const rolled = await tapeOf(from, (world, step) => {
    step(1);
    // Back to before the recording's first frame, where there is such a tick.
    world.rollback(Math.max(from - 2, 0));
    while (world.frame.tick < 90) {
      step(0);
      const { tick } = world.frame;
      for (let ahead = 0; ahead < tick % 4; ahead++) step(2);
      world.rollback(tick);
    }
    step(0);
  });
  const straight = await tapeOf(Math.max(from - 2, 0), (world, step) => {
    while (world.frame.tick <= 90) step(0);
  });
  expect(rolled).toMatchObject({ first: straight.first, last: 91, fault: undefined });
  expect(rolled.keyframes.length).toBeGreaterThan(2);
  expect(rolled.rollbacks).toBeGreaterThan(50);
  expect(JSON.stringify(rolled.events.all)).toBe(JSON.stringify(straight.events.all));
  expect(rolled.events.lives.search('phantom', 1)).toEqual([]);
  expect(rolled.events.lives.under('spark')).toEqual(straight.events.lives.under('spark'));
  const playheads = [rolled, straight].map((tape) => new Playhead(tape));
  for (let tick = 91; tick >= rolled.first; tick -= 9) {
    expect(picture(playheads[0].seek(tick))).toBe(picture(playheads[1].seek(tick)));
  }
});

it('keeps keyframes smaller than the session, however large the world', async () => {
  const text = longSession(200, 400).join('\n');
  const { keyframes } = await loadTape(text);
  expect(keyframes.length).toBeGreaterThan(2);
  expect(keyframes.reduce((sum, { line }) => sum + line.length, 0)).toBeLessThan(0.6 * text.length);
});

it('seeks in a typed session whose data cannot be written again', async () => {
  const header =
    '{"format":"rx-spatial-session","version":1,"entities":[{"id":1,"shape":{"type":"point"},"position":{"x":0,"y":0},"data":1e999}]}';
  const ticks = Array.from({ length: 900 }, (_, n) => `{"tick":${n + 1},"updates":[]}`);
  const tape = await loadTape([header, ...ticks].join('\n'));
  expect(new Playhead(tape).seek(800).get(1).data).toBe(Infinity);
});

it('stops loading when it is told to', async () => {
  const leaving = new AbortController();
  const empty = Array.from({ length: 300_000 }, (_, n) => `{"tick":${n + 1},"updates":[]}`);
  const text = ['{"format":"rx-spatial-session","version":1}', ...empty].join('\n');
  await expect(loadTape(text, leaving.signal, () => leaving.abort())).rejects.toThrow(/abort/);
});

it('takes what it can use from any meta', () => {
  const keys = ['title', 'grid', 'goals', 'obstacles', 'costs', 'clearance', 'layers', 'ticksPerSecond'];
  const fields = fc.dictionary(
    fc.constantFrom(...keys),
    fc.oneof(fc.jsonValue(), fc.constant({ width: 3, height: 2 })),
  );
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fields), (meta) => {
      const { title = '', ticksPerSecond, layers, field, fault } = readMeta({ meta, dimension: 2 });
      expect(title).toBeTypeOf('string');
      expect(ticksPerSecond).toBeGreaterThan(0);
      expect(layers.every(([, bits]) => Number.isInteger(bits))).toBe(true);
      expect(field !== undefined || fault !== undefined).toBe(meta?.grid !== undefined);
    }),
  );
});
