import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PackedTree2 } from '../../../lib/bvh/packed-tree2.ts';
import { PackedTree3 } from '../../../lib/bvh/packed-tree3.ts';
import { aabbsOverlap } from '../../../lib/core/aabb.ts';
import { random } from '../../support/scenes.ts';

const ascending = (slots) => slots.toSorted((a, b) => a - b);
const layerOf = (slot) => (slot % 7 === 0 ? 0 : 1 << (slot % 3 === 0 ? 31 : slot % 2));
const load = (tree, slots, boxes) => tree.load(slots, boxes, slots.map(layerOf));
const flat = (boxes) => Float64Array.from(boxes.flatMap((box) => [...box]));

describe.each([
  [2, PackedTree2],
  [3, PackedTree3],
])('with %i axes', (axes, Tree) => {
  const each = (value) => Array.from({ length: axes }, (_, axis) => value(axis));
  const boxAt = (low, size) => Float64Array.of(...low, ...each((axis) => low[axis] + size[axis]));
  const numbers = (min, max) => fc.tuple(...each(() => fc.integer({ min, max })));
  const anyBox = fc.tuple(numbers(0, axes === 2 ? 40 : 20), numbers(0, 6)).map(([low, size]) => boxAt(low, size));
  const distance = (a, b) =>
    Math.hypot(...each((axis) => Math.max(0, a[axis] - b[axes + axis], b[axis] - a[axes + axis])));

  function meetsOnTheWay(mover, shift, other) {
    const spans = each((axis) => {
      const ends = [other[axis] - mover[axes + axis], other[axes + axis] - mover[axis]];
      if (shift[axis] === 0) return ends[0] <= 0 && ends[1] >= 0 ? [0, 1] : [1, 0];
      return ascending(ends.map((end) => end / shift[axis]));
    });
    return Math.max(0, ...spans.map(([enter]) => enter)) <= Math.min(1, ...spans.map(([, leave]) => leave));
  }

  test('a tree finds what a scan does, through growing, emptying and loading', () => {
    const added = fc.array(anyBox, { maxLength: 150, size: 'max' });
    const round = fc.tuple(
      added,
      fc.nat(4),
      fc.nat(5),
      anyBox,
      numbers(-30, 30),
      fc.constantFrom(0xffffffff, -1, 1, 2 ** 31 + 2),
    );
    const property = fc.property(fc.array(round, { minLength: 8 }), (rounds) => {
      const tree = new Tree();
      const boxes = [];
      let slots = [];
      for (const [added, quartersRemoved, die, area, shift, mask] of rounds) {
        for (const slot of slots) if (die !== 0 && slot % 4 < quartersRemoved) tree.remove(slot);
        const fresh = added.map((box) => boxes.push(box) - 1);
        slots = [...slots.filter((slot) => slot % 4 >= quartersRemoved), ...fresh];
        if (die === 0) load(tree, slots, flat(slots.map((slot) => boxes[slot])));
        else for (const slot of fresh) tree.insert(slot, boxes[slot], layerOf(slot));
        tree.validate(flat(boxes), layerOf);
        expect([...Array(boxes.length + 9).keys()].filter((slot) => tree.has(slot))).toEqual(slots);

        const scanned = (test) =>
          slots.filter((slot) => test(boxes[slot]) && ((mask | 0) === -1 || mask & layerOf(slot)));
        const visited = (traverse, limit) => {
          const found = [];
          // One traversal inside another shares its stack.
          traverse((slot) => {
            found.push(slot);
            tree.cast(boxes[slot], new Float64Array(axes), -1, () => -1, 1);
            return limit;
          }, limit);
          return ascending(found);
        };
        const withMargin = area.map((bound, index) => bound + (index < axes ? -1e-9 : 1e-9));
        expect(ascending(tree.search(area, mask))).toEqual(scanned((box) => aabbsOverlap(box, 0, area, 0, axes)));
        expect(visited((...rest) => tree.nearest(area, mask, ...rest), 5.01)).toEqual(
          scanned((box) => distance(box, area) <= 5.01),
        );
        expect(visited((...rest) => tree.cast(withMargin, Float64Array.from(shift), mask, ...rest), 1)).toEqual(
          scanned((box) => meetsOnTheWay(area, shift, box)),
        );
      }
    });
    fc.assert(property, { numRuns: 20 });
  });

  test('a tree whose items wander for long stays right, and does not grow', () => {
    const next = random(1);
    const places = Array.from({ length: 1000 }, () => each(() => 100 * next()));
    const boxOf = (place) => boxAt(place, [2, 2, 2]);
    const tree = new Tree();
    load(tree, [...places.keys()], flat(places.map(boxOf)));
    const nodes = [];
    for (let round = 0; round < 160; round++) {
      for (const [slot, place] of places.entries()) {
        for (let axis = 0; axis < axes; axis++) place[axis] += 6 * next() - (axis === 0 ? 2 : 3);
        tree.remove(slot);
        tree.insert(slot, boxOf(place), layerOf(slot));
      }
      nodes.push(tree.counts.length);
    }
    tree.validate(flat(places.map(boxOf)), layerOf);
    expect(nodes[159]).toBeLessThan(1.6 * nodes[39]);
  });

  test('equal, nested and ever farther items load, and validate notices a wrong AABB', () => {
    const kinds = [
      () => boxAt([1, 1, 1].slice(-axes), [0, 0, 0]),
      (at) =>
        boxAt(
          each(() => -at),
          each(() => 2 * at),
        ),
    ];
    for (const boxOf of [
      ...kinds,
      (at) =>
        boxAt(
          each(() => 2 ** (40 - at)),
          [0, 0, 0],
        ),
    ]) {
      const boxes = Array.from({ length: 900 }, (_, at) => boxOf(at));
      const tree = new Tree();
      load(tree, [...boxes.keys()], flat(boxes));
      tree.validate(flat(boxes), layerOf);
      expect(
        tree.search(
          boxAt(
            each(() => -1e15),
            each(() => 2e15),
          ),
          -1,
        ),
      ).toHaveLength(900);
      expect(() => tree.validate(flat(boxes).fill(7, 0, 1), layerOf)).toThrow('is wrong');
    }
  });
});
