import { expect, test } from 'vitest';
import { digest } from './games.ts';
import { PINNED } from './pinned.ts';

test.each(Object.keys(PINNED))('the %s game gives its pinned hash', async (name) => {
  expect(await digest(name)).toBe(PINNED[name]);
});
