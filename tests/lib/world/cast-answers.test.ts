import fc from 'fast-check';
import { createWorld, op } from 'rx-spatial';
import { expect, test } from 'vitest';

const allRound = (x) => ({ origin: { x, y: 0 }, direction: { x: 1, y: 0 }, angle: 2 * Math.PI, radius: 100 });
const dotAt = (id, x, y) => ({ id, shape: { type: 'point' }, position: { x, y } });

test('hits are nearest first and then by id, whether they are few or many, tied or not', () => {
  const coordinate = fc.oneof(fc.integer({ min: -4, max: 4 }), fc.double({ min: -50, max: 50, noNaN: true }));
  const places = fc.array(fc.tuple(coordinate, coordinate), { maxLength: 70, size: 'max' });
  fc.assert(
    fc.property(places, (list) => {
      const initial = list.map(([x, y], index) => dotAt(list.length - index, x, y));
      const expected = initial
        .map(({ id, position: { x, y } }) => [Math.sqrt(x * x + y * y), id])
        .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      const { hits } = createWorld({ initial }).frame.hits(op.cast(0, allRound(0)));
      expect(hits.map(({ distance, entity }) => [distance, entity.id])).toEqual(expected);
    }),
  );
});

test("a frame's own casts are answered once, in whatever order they are asked about", () => {
  const world = createWorld({ initial: [dotAt('orc', 10, 0)] });
  const frame = world.step([0, 1, 2, 3].map((x) => op.cast('shout', allRound(x))));
  const answers = [2, 3, 0, 0, 1, 3, 2].map((index) => frame.hits(frame.casts[index]));
  expect(answers.map(({ hits }) => hits[0].distance)).toEqual([8, 7, 10, 10, 9, 7, 8]);
  expect(new Set(answers).size).toBe(4);
});

test('an answer stays with its cast if the caller reorders the casts', () => {
  const frame = createWorld({ initial: [dotAt('orc', 10, 0)] }).step([0, 4].map((x) => op.cast(x, allRound(x))));
  const distances = () => frame.casts.map((cast) => frame.hits(cast).hits[0].distance);
  expect(distances()).toEqual([10, 6]);
  frame.casts.reverse();
  expect(distances()).toEqual([6, 10]);
});

test('any other cast is checked and answered afresh, in a frame without casts too', () => {
  const { frame } = createWorld({ initial: [dotAt('orc', 10, 0)] });
  const cast = op.cast('shout', allRound(0));
  expect(frame.hits(cast).hits[0].distance).toBe(10);
  cast.sector = allRound(4);
  expect(frame.hits(cast).hits[0].distance).toBe(6);
  expect(() => frame.hits(undefined)).toThrow('cast is missing');
});
