import { computeFlowField, findPath } from 'rx-spatial';
import { expect, it } from 'vitest';
import { excessLengths } from '../../../support/movingai.ts';
import { hasShared } from '../../../support/shared.ts';

it.skipIf(!hasShared)('finds paths on real maps within 1% of the shortest on average, and 4% at worst', () => {
  const excesses = excessLengths((grid) => {
    const map = computeFlowField(grid, []);
    return (from, to) => findPath(map, from, to).length;
  });
  expect(excesses).toHaveLength(120);
  expect(Math.min(...excesses)).toBeGreaterThan(-1e-6);
  expect(Math.max(...excesses)).toBeLessThan(0.04);
  expect(excesses.reduce((sum, each) => sum + each) / excesses.length).toBeLessThan(0.01);
});
