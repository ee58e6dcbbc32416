import fc from 'fast-check';
import { replay } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, it } from 'vitest';
import { readMeta } from '../../../examples/viewer/replay/meta.ts';
import { loadTape, Playhead } from '../../../examples/viewer/replay/tape.ts';
import { longSession, recorded } from './sessions.ts';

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
