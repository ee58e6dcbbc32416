import fc from 'fast-check';
import { expect, test } from 'vitest';
import { castCircleOrShape } from '../../../../lib/geometry2/shape-cast/circle-cast.ts';
import { castShape } from '../../../../lib/geometry2/shape-cast/shape-cast.ts';
import { readBody } from '../../../../lib/geometry2/shapes/placed.ts';
import { body, circle, KINDS } from '../../../support/geometry.ts';

const numbersOf = ({ fraction, normal, points }) => [
  fraction,
  normal.x,
  normal.y,
  ...points.flatMap(({ x, y }) => [x, y]),
];

test.each(KINDS)('the quick sweep of a ball equals the general one, on %s', (_name, kind) => {
  let hits = 0;
  const radius = fc.oneof(fc.constant(0), kind.number(0, 2));
  const property = fc.property(radius, kind.point(8), kind.point(5), kind.convexBody, (size, from, to, target) => {
    const question = [
      readBody(body(circle(size), from.x, from.y), 'a'),
      [to.x - from.x, to.y - from.y],
      readBody(target, 'b'),
    ];
    const [quick, general] = [castCircleOrShape(...question), castShape(...question)];
    if (!quick || !general) return quick === general;
    hits++;
    const expected = numbersOf(general);
    return (
      quick.points.length === general.points.length &&
      numbersOf(quick).every((value, index) => Math.abs(value - expected[index]) < 1e-9)
    );
  });
  fc.assert(property, { numRuns: 20_000 });
  expect(hits).toBeGreaterThan(3000);
});
