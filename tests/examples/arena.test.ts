import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { recordFight } from '../../examples/arena/fight.ts';

test('the bundled session is small, and is what `npm run arena` writes today', () => {
  const warn = vi.spyOn(console, 'warn');
  const bundled = readFileSync(new URL('../../examples/sessions/arena.jsonl', import.meta.url), 'utf8');
  expect(bundled.length).toBeLessThan(400_000);
  expect(bundled.trimEnd().split(/\r?\n/)).toEqual(recordFight());
  expect(warn).not.toHaveBeenCalled();
});
