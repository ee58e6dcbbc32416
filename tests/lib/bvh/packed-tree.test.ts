import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { DistanceFrom, ShareUntilMeeting } from '../../../lib/bvh/costs.ts';
import { PackedTree } from '../../../lib/bvh/packed-tree.ts';
import { aabb2Distance, aabb2sOverlap, aabb2TimeOfImpact } from '../../../lib/core/aabb.ts';
import { random } from '../../support/scenes.ts';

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

test('a tree finds what a scan does, through growing, emptying and loading', () => {
  const round = fc.tuple(fc.array(rect, { maxLength: 150, size: 'max' }), fc.nat(4), fc.nat(5), rect, shift, shift);
  const property = fc.property(fc.array(round, { minLength: 8 }), (rounds) => {
    const tree = new PackedTree();
    let items = [];
    let slot = 0;
    for (const [added, quartersRemoved, die, area, x, y] of rounds) {
      for (const item of items) if (die !== 0 && item.slot % 4 < quartersRemoved) tree.remove(item.slot);
      const fresh = added.map((bounds) => ({ ...bounds, slot: slot++ }));
      items = [...items.filter((item) => item.slot % 4 >= quartersRemoved), ...fresh];
      if (die === 0) tree.load(items);
      else for (const item of fresh) tree.insert(item.slot, item);
      expect(tree.size).toBe(items.length);
      expect([...Array(slot + 9).keys()].filter((each) => tree.has(each))).toEqual(items.map((item) => item.slot));

      const scanned = (test) => items.filter(test).map((item) => item.slot);
      const walked = (costs, limit) => {
        const slots = [];
        // A search inside a walk shares its stack.
        tree.walk(costs, (each) => slots.push(each) && tree.search(area) && limit, limit);
        return ascending(slots);
      };
      expect(ascending(tree.search(area))).toEqual(scanned((item) => aabb2sOverlap(item, area)));
      expect(walked(new DistanceFrom(area, 1), 5)).toEqual(scanned((item) => aabb2Distance(item, area) <= 5));
      expect(walked(new ShareUntilMeeting().set(withMargin(area), x, y), 1)).toEqual(
        scanned((item) => aabb2TimeOfImpact(area, x, y, item) <= 1),
      );
    }
  });
  fc.assert(property, { numRuns: 40 });
});

test('a tree whose items wander for long stays right, and does not grow', () => {
  const next = random(1);
  const items = Array.from({ length: 2000 }, (_, slot) => ({ slot, x: 100 * next(), y: 100 * next() }));
  const rectOf = ({ slot, x, y }) => ({ slot, minX: x, minY: y, maxX: x + 2, maxY: y + 2 });
  const tree = new PackedTree(items.map(rectOf));
  const pages = [];
  for (let round = 0; round < 200; round++) {
    for (const item of items) {
      item.x += 6 * next() - 2;
      item.y += 6 * next() - 3;
      tree.remove(item.slot);
      tree.insert(item.slot, rectOf(item));
    }
    const area = rectOf(items[round]);
    expect(ascending(tree.search(area))).toEqual(
      [...items.keys()].filter((at) => aabb2sOverlap(rectOf(items[at]), area)),
    );
    pages.push(tree.counts.length);
  }
  expect(pages[199]).toBeLessThan(1.6 * pages[49]);
});

test('a tree shrinks from where its items were removed', () => {
  const rectOf = (slot) => ({ slot, minX: slot, minY: 0, maxX: slot + 0.5, maxY: 1 });
  const tree = new PackedTree(Array.from({ length: 2000 }, (_, slot) => rectOf(slot)));
  for (let slot = 0; slot < 1999; slot++) tree.remove(slot);
  const fromVacated = new DistanceFrom(rectOf(1998), 1);
  const openPage = vi.spyOn(fromVacated, 'sift');
  tree.walk(fromVacated, () => 0, 0);
  expect(openPage).toHaveBeenCalledOnce();
});
