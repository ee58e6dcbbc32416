import { computeFlowField, findPath } from 'rx-spatial/geometry';
import { expect, test, vi } from 'vitest';
import { GridSearch } from '../../../../lib/navigation/path/grid-search.ts';
import { SubgoalScanner } from '../../../../lib/navigation/path/subgoal-scanner.ts';
import { vec } from '../../../support/geometry.ts';

/** A map from rows of text: `#` is a wall, and a digit a cost. */
function mapOf(text, options = {}, geometry = {}) {
  const rows = text.split(' ');
  const costs = [...rows.join('')].map((letter) => (letter === '#' ? null : Number(letter) || 1));
  return computeFlowField({ width: rows[0].length, height: rows.length, costs, ...geometry }, [], options);
}

const pairsOf = (path) => path.points.map(({ x, y }) => [x, y]);

test('a path bends exactly at the corners of a wall', () => {
  const path = findPath(mapOf('..#.. ..#.. .....'), vec(0.5, 0.5), vec(4.5, 0.5));
  expect(pairsOf(path)).toEqual([
    [0.5, 0.5],
    [2, 2],
    [3, 2],
    [4.5, 0.5],
  ]);
  expect([path.length, path.cost]).toEqual(
    [1 + 3 * Math.SQRT2, 1 + 3 * Math.SQRT2].map((each) => expect.closeTo(each, 12)),
  );
});

test('a path to its own start has no length', () => {
  expect(findPath(mapOf('.2'), vec(1.5, 0.5), vec(1.5, 0.5))).toEqual({
    points: [vec(1.5, 0.5), vec(1.5, 0.5)],
    length: 0,
    cost: 0,
  });
});

test('a path grazes a corner and runs along a wall without a bend', () => {
  expect(pairsOf(findPath(mapOf('.# ..'), vec(0.5, 0.5), vec(1.5, 1.5)))).toHaveLength(2);
  expect(pairsOf(findPath(mapOf('.... .##.'), vec(0, 1), vec(4, 1)))).toHaveLength(2);
});

test('no path runs between walls that touch, or between a wall and the edge of the grid', () => {
  expect(findPath(mapOf('.# #.'), vec(0.5, 0.5), vec(1.5, 1.5))).toBeUndefined();
  expect(findPath(mapOf('.#. .#.'), vec(0.5, 1), vec(2.5, 1))).toBeUndefined();
  expect(findPath(mapOf('.#. .#.'), vec(0.5, 0), vec(2.5, 0))).toBeUndefined();
});

test('a path goes round a swamp along its border, and through it if that is cheaper', () => {
  const round = findPath(mapOf('..... .999. .999.'), vec(0.5, 1.5), vec(4.5, 1.5));
  expect(pairsOf(round)).toEqual([
    [0.5, 1.5],
    [1, 1],
    [4, 1],
    [4.5, 1.5],
  ]);
  expect(round.cost).toBeCloseTo(3 + Math.SQRT2, 9);
  const through = findPath(mapOf('..... ..2.. ..2.. ..2.. ..2..', {}, { cellSize: 2 }), vec(1, 9), vec(9, 9));
  expect(through).toEqual({ points: [vec(1, 9), vec(9, 9)], length: 8, cost: 10 });
});

test('a wide unit takes the wide gap, and keeps its distance at the corners', () => {
  const rows = `...#... ....... ...#... ...#... ${'....... '.repeat(3)}...#...`;
  expect(findPath(mapOf(rows), vec(0.5, 1.5), vec(6.5, 1.5)).length).toBe(6);
  const wide = findPath(mapOf(rows, { clearance: 0.8 }), vec(0.5, 1.5), vec(6.5, 1.5));
  expect(Math.max(...wide.points.map(({ y }) => y))).toBe(5.5);
  const slim = findPath(mapOf('..#.. ..#.. .....', { clearance: 0.25 }), vec(0.5, 0.5), vec(4.5, 0.5));
  expect(pairsOf(slim).slice(1, -1)).toEqual([
    [1.75, 2.25],
    [3.25, 2.25],
  ]);
});

test('a unit that stands too near a wall gets a path, and one inside it gets none', () => {
  const map = mapOf('#..... #..... #.....', { clearance: 0.8 });
  expect(pairsOf(findPath(map, vec(1.2, 1.5), vec(5.5, 1.5)))).toEqual([
    [1.2, 1.5],
    [5.5, 1.5],
  ]);
  expect(findPath(map, vec(0.5, 1.5), vec(5.5, 1.5), { nearest: true })).toBeUndefined();
  expect(findPath(map, vec(5.5, 1.2), vec(1.2, 1.2))).toBeUndefined();
  expect(findPath(map, vec(5.5, 1.2), vec(1.2, 1.2), { nearest: true }).points.at(-1)).toEqual(
    vec(2.5, expect.closeTo(1.2, 9)),
  );
});

test.each(['square', 'hex-pointy'])('a goal that is cut off costs no search on %s cells', (layout) => {
  const searches = [vi.spyOn(GridSearch.prototype, 'search'), vi.spyOn(SubgoalScanner.prototype, 'scan')];
  const map = mapOf('.2..#. .#..#. ....#.', {}, { layout });
  const [from, near, cutOff] = [0, 3, 5].map((column) => map.centerOf({ column, row: 1 }));
  const count = () => searches.reduce((sum, { mock }) => sum + mock.calls.length, 0);
  expect(findPath(map, from, cutOff)).toBeUndefined();
  expect(count()).toBe(0);
  findPath(map, from, near);
  expect(count()).toBeGreaterThan(0);
  vi.restoreAllMocks();
});

test('bad arguments are named', () => {
  const map = mapOf('..');
  expect(() => findPath({ width: 2, height: 1 }, vec(0, 0), vec(1, 0))).toThrow('field must be a flow field');
  expect(() => findPath(map, vec(Number.NaN, 0), vec(1, 0))).toThrow('from.x');
  expect(() => findPath(map, vec(0, 0))).toThrow('to is missing');
  expect(() => findPath(map, vec(0, 0), vec(1, 0), { nearest: 1 })).toThrow('nearest must be true or false');
});
