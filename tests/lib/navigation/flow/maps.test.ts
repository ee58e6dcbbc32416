import { computeFlowField } from 'rx-spatial/geometry';
import { describe, expect, test } from 'vitest';
import { LENGTH_TOLERANCE, MAPS, readMap, readRoutes } from '../../../support/movingai.ts';
import { hasShared } from '../../../support/shared.ts';
import { walk } from './oracle.ts';

/** ROUTES=all checks every published route, which takes some minutes. */
const SAMPLE = process.env.ROUTES === 'all' ? Infinity : 8;

describe.skipIf(!hasShared).each(MAPS)('the map %s', (name) => {
  test('has the published lengths, and walkers arrive without entering a wall', { timeout: 3_600_000 }, () => {
    const grid = readMap(name);
    const routes = readRoutes(name, grid).reverse();
    expect(routes).not.toEqual([]);
    const spacing = Math.max(1, Math.floor(routes.length / SAMPLE));
    for (let index = 0; index < routes.length; index += spacing) {
      const { start, goal, length } = routes[index];
      const field = computeFlowField(grid, [goal], { smooth: (index / spacing) % 2 === 1 });
      expect(Math.abs(field.distanceAt(start) - length)).toBeLessThan(LENGTH_TOLERANCE);
      const walked = walk(field, start);
      expect(walked).toMatchObject({ arrived: true, wallSteps: 0 });
      expect(walked.length).toBeLessThan(1.1 * length + 2);
    }
  });
});
