// rbush does not document its nodes. These fail if a new version lays them out differently.
import RBush from 'rbush';
import { expect, test } from 'vitest';
import { bestFirst, foldPacked, splitInTwo } from '../../../lib/bvh/rbush-nodes.ts';

const row = (length) => Array.from({ length }, (_, x) => ({ minX: x, minY: 0, maxX: x + 0.5, maxY: 1 }));
const places = (items) => items.map(({ minX }) => minX).sort((a, b) => a - b);

test.each([0, 1, 9, 10, 1000])('a bulk load of %i items folds to all of them, at most nine to a node', (count) => {
  const atMostNine = (children) => {
    expect(children.length).toBeLessThanOrEqual(9);
    return children.flat();
  };
  expect(places(foldPacked(row(count), atMostNine, atMostNine))).toEqual(places(row(count)));
});

test('a node that overflows is divided at its gap', () => {
  const items = row(20).filter(({ minX }) => minX < 6 || minX > 12);
  expect(splitInTwo(items.toReversed()).map(places)).toEqual([places(items.slice(0, 6)), places(items.slice(6))]);
});

test('a best-first search goes by the bounds of the nodes, and opens few', () => {
  const visited = [];
  let costed = 0;
  const costOf = ({ minX, maxX }) => {
    costed++;
    return Math.max(0, minX - 500.1, 500.1 - maxX);
  };
  bestFirst(new RBush().load(row(1000)), costOf, ({ minX }) => visited.push(minX) && 1, Infinity);
  expect(visited).toEqual([500, 499, 501]);
  expect(costed).toBeLessThan(200);
});
