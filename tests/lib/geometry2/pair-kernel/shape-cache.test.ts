import fc from 'fast-check';
import { collide, distance } from 'rx-spatial/geometry';
import { expect, test } from 'vitest';
import { ShapeCache2 } from '../../../../lib/geometry2/pair-kernel/shape-cache.ts';
import { readBody } from '../../../../lib/geometry2/shapes/placed.ts';
import {
  body,
  box,
  circle,
  float,
  forAll,
  KINDS,
  polygon,
  rescaled,
  segment,
  shifted,
} from '../../../support/geometry.ts';

const cache = new ShapeCache2();
cache.reserve(2);

/** Checks that a cached gap says no more than is true, and returns it. */
function checkedGap(a, b) {
  cache.forget(0);
  cache.forget(1);
  const gap = cache.gap(0, readBody(a, 'a'), 1, readBody(b, 'b'));
  if (gap > 0) expect(gap).toBeLessThan(distance(a, b));
  else if (gap !== undefined) expect(-gap).toBeLessThan(collide(a, b).depth);
  return gap;
}

const units = fc.constantFrom([1, 0], [1, 1e7], [1e-44, 0], [1e-25, 0], [1e12, 0]);

test.each(KINDS)('a cached gap has the true sign and no more than the true size, on %s', (_, kind) => {
  let decided = 0;
  forAll(5000, [kind.body(), kind.body(), units], (a, b, [scale, offset]) => {
    decided += +(checkedGap(rescaled(a, scale, offset), rescaled(b, scale, offset)) !== undefined);
  });
  expect(decided).toBeGreaterThan(1500);
});

test.each(KINDS)('a cached gap stays true for bodies that are a hair from touching, on %s', (_, kind) => {
  let decided = 0;
  forAll(3000, [kind.convexBody, kind.convexBody, float(-9, -4), fc.constantFrom(-1, 0, 1)], (a, b, power, side) => {
    const contact = collide(a, b);
    if (contact)
      decided += +(checkedGap(a, shifted(b, contact.normal, contact.depth + side * 10 ** power)) !== undefined);
  });
  expect(decided).toBeGreaterThan(30);
});

test.each([
  ['the end of a segment', segment(-1, 0, 1, 0)],
  ['a needle', polygon([-1, -1e-9], [1, 0], [-1, 1e-9])],
  ['two faces that are all but in line', polygon([-9, -1], [9, -1], [9, 0], [0, 1e-9], [-9, 0])],
])('a cached gap stays true for a ball or a box beyond %s', (_, shape) => {
  const others = fc.constantFrom(circle(0.5), circle(0), box(1, 1), box(1, 0));
  let decided = 0;
  forAll(500, [others, float(-5, 5), fc.constantFrom(0, 0.3, 0.7), float(0, 7)], (other, along, aside, angle) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const beyond = body(other, cos * along - sin * aside, sin * along + cos * aside, angle);
    decided += +(checkedGap(body(shape, 0, 0, angle), beyond) !== undefined);
  });
  expect(decided).toBeGreaterThan(250);
});
