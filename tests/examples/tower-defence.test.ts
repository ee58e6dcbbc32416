import { readFileSync } from 'node:fs';
import { distance, flowFields, readSessionHeader, replay, sectorHits } from 'rx-spatial';
import { firstValueFrom, toArray } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { play } from '../../examples/tower-defence/game.ts';
import { spawns } from '../../examples/tower-defence/level.ts';

const bundled = readFileSync(new URL('../../examples/sessions/tower-defence.jsonl', import.meta.url), 'utf8');
const lines = bundled.trimEnd().split(/\r?\n/);
const { meta } = readSessionHeader(lines[0]);
const replayed = (operator) => firstValueFrom(replay(lines).pipe(operator, toArray()));

test('the bundled session is small, and is what the example plays today', () => {
  const warn = vi.spyOn(console, 'warn');
  expect(bundled.length).toBeLessThan(400_000);
  expect(lines).toEqual(play().lines);
  expect(warn).not.toHaveBeenCalled();
});

test('towers are built, refused and sold, and every creep falls or reaches the keep', () => {
  const { news } = play();
  const count = (words) => news.filter((line) => line.includes(words)).length;
  expect([count('sets out'), count('is built'), count('is sold')]).toEqual([3, 4, 1]);
  expect(news).toContain('tick 60: cedar is refused at (14, 3): it would seal the maze');
  expect(count('falls')).toBeGreaterThan(10);
  expect(count('reaches the keep')).toBeGreaterThan(0);
  expect(count('falls') + count('reaches the keep')).toBe(36);
});

test('the header describes the field, which changes with each tower and always has a way', async () => {
  expect(Object.keys(meta)).toEqual(['title', 'grid', 'goals', 'obstacles', 'layers']);
  const events = await replayed(flowFields(meta));
  expect(events.map(({ tick }) => tick)).toEqual([1, 6, 36, 71, 251, 266]);
  for (const { field } of events) expect(field.distanceAt(spawns[0])).toBeLessThan(Infinity);
});

test('fans hit creeps, often several at once', async () => {
  const casts = await replayed(sectorHits());
  expect(casts.filter(({ hits }) => hits.length > 1).length).toBeGreaterThan(10);
  expect(new Set(casts.flatMap(({ hits }) => hits.map(({ entity }) => entity.layer)))).toEqual(
    new Set([meta.layers.creep]),
  );
});

test('creeps keep off rocks and towers, but for the rounding of the file', async () => {
  let nearest = Infinity;
  await replay(lines).forEach((frame) => {
    for (const { position } of frame.entities({ mask: meta.layers.creep })) {
      for (const obstacle of frame.entities({ mask: meta.obstacles })) {
        nearest = Math.min(nearest, distance({ shape: { type: 'point' }, position }, obstacle));
      }
    }
  });
  expect(nearest).toBeGreaterThan(0.34);
  expect(nearest).toBeLessThan(0.5);
});
