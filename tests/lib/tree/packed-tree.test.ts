import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DistanceFrom, ShareUntilMeeting } from '../../../lib/tree/costs.ts';
import { PackedTree } from '../../../lib/tree/packed-tree.ts';
import { distanceBetweenRects, rectsMeet, shareUntilRectsMeet } from '../../../lib/tree/rect-tree.ts';

const rect = fc.tuple(fc.nat(40), fc.nat(40), fc.nat(6), fc.nat(6)).map(([minX, minY, width, height]) => ({
  minX,
  minY,
  maxX: minX + width,
  maxY: minY + height,
}));
const shift = fc.integer({ min: -30, max: 30 });
const withMargin = ({ minX, minY, maxX, maxY }) => ({
  minX: minX - 1e-9,
  minY: minY - 1e-9,
  maxX: maxX + 1e-9,
  maxY: maxY + 1e-9,
});
const ascending = (slots) => slots.toSorted((a, b) => a - b);

test('the mirror follows rbush through growing, emptying and loading', () => {
  const round = fc.tuple(fc.array(rect, { maxLength: 150, size: 'max' }), fc.nat(4), fc.nat(5), rect, shift, shift);
  const property = fc.property(fc.array(round, { minLength: 8 }), (rounds) => {
    const tree = new PackedTree();
    let items = [];
    let slot = 0;
    for (const [added, quartersRemoved, die, area, x, y] of rounds) {
      tree.removeAll(items.filter((item) => item.slot % 4 < quartersRemoved));
      const fresh = added.map((bounds) => ({ ...bounds, slot: slot++ }));
      items = [...items.filter((item) => item.slot % 4 >= quartersRemoved), ...fresh];
      if (die === 0) tree.load(items);
      else for (const item of fresh) tree.insert(item);

      const scanned = (test) => items.filter(test).map((item) => item.slot);
      const walked = (costs, limit) => {
        const slots = [];
        // A search inside a walk shares its stack.
        tree.walk(costs, (each) => slots.push(each) && tree.search(area) && limit, limit);
        return ascending(slots);
      };
      expect(ascending(tree.search(area))).toEqual(scanned((item) => rectsMeet(item, area)));
      expect(walked(new DistanceFrom(area, 1), 5)).toEqual(scanned((item) => distanceBetweenRects(item, area) <= 5));
      expect(walked(new ShareUntilMeeting().set(withMargin(area), x, y), 1)).toEqual(
        scanned((item) => shareUntilRectsMeet(area, x, y, item) <= 1),
      );
    }
  });
  fc.assert(property, { numRuns: 40 });
});
