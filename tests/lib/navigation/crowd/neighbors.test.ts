import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Crowd } from '../../../../lib/navigation/crowd/crowd.ts';
import { Neighbors } from '../../../../lib/navigation/crowd/neighbors.ts';
import { KINDS } from '../../../support/geometry.ts';

test.each(KINDS)('on %s, both searches find what a scan finds', (_, { number, point }) => {
  // Clusters of very different sizes make the guessed distances fail both ways.
  const disc = fc.tuple(
    point(8),
    fc.constantFrom(0, 0.01, 1, 1, 1, 1, 1000),
    number(0, 1),
    fc.constantFrom(1, 1, 1, 6),
  );
  const discs = fc.array(disc, { maxLength: 400, size: 'max' });
  const limit = fc.constantFrom(0, 2, 9, Infinity, Infinity);
  fc.assert(
    fc.property(discs, fc.constantFrom(0, 1, 10, 10, 300), limit, limit, (list, most, reach, range) => {
      const crowd = new Crowd(list.length);
      const { x, y, radius } = crowd;
      for (const [agent, [place, spread, size, giant]] of list.entries()) {
        [x[agent], y[agent], radius[agent]] = [place.x * spread, place.y * spread, size * giant];
      }
      const neighbors = new Neighbors(crowd, most, range);
      neighbors.reach = reach;
      const apart = (a, b) => Math.sqrt((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2);
      for (const leaf of neighbors.tree.leaves) {
        neighbors.enter(leaf);
        for (const agent of neighbors.tree.order.subarray(leaf.start, leaf.end)) {
          const distances = (others) =>
            Float64Array.from(others, (other) => apart(agent, other) - radius[other]).sort();
          const inRange = [...list.keys()].filter((other) => other !== agent && apart(agent, other) <= range);
          const expected = distances(inRange).filter((distance) => distance < Math.min(reach, range));
          for (const search of ['searchInLeaf', 'search']) {
            const found = neighbors.found.subarray(0, neighbors[search](agent));
            if (distances(found).join() !== expected.slice(0, most).join()) expect.fail(`${search} of ${agent}`);
          }
        }
      }
    }),
    { numRuns: 30 },
  );
});
