import { expect, test } from 'vitest';
import { digest } from './game.ts';
import { PINNED } from './pinned.ts';

test('a long game that uses every feature gives the pinned hash', () => {
  expect(digest()).toBe(PINNED);
});
