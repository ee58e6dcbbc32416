import fc from 'fast-check';
import { sectorOverlaps } from 'rx-spatial';
import { describe, expect, test } from 'vitest';
import { readBody } from '../../../../lib/geometry2/shapes/placed.ts';
import { sightFrom } from '../../../../lib/geometry2/sight/cover.ts';
import { sightWithShadows } from '../../../../lib/geometry2/sight/shadow-test.ts';
import { body, box, forAll, KINDS, rescaled } from '../../../support/geometry.ts';
import { allRound } from './scene.ts';

describe.each(KINDS)('the shadow test among %s', (_, kind) => {
  const tile = kind.point(6).map(({ x, y }) => body(box(1, 1), Math.round(x) + 0.5, Math.round(y) + 0.5));
  const small = kind.body(48).map((each) => rescaled(each, 0.25));
  const many = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength, size: 'max' });
  const walls = fc.oneof(many(tile, 40), many(kind.body(12), 8), many(small, 30));
  const sector = fc.oneof(
    kind.point(3).map(({ x, y }) => allRound(x, y, 10)),
    kind.sector.map((near) => ({ ...near, radius: near.radius + 6 })),
  );

  test.each(['any', 'center'])('gives the answers of the exact test, for cover %s', (cover) => {
    forAll(150, [sector, walls, many(fc.oneof(small, small, kind.body(10)), 30)], (sector, walls, others) => {
      const bodies = [...walls, ...others];
      const placed = bodies.map((each) => readBody(each, 'body'));
      const targets = placed.filter((_body, index) => sectorOverlaps(sector, bodies[index]));
      const [quick, exact] = [sightWithShadows, sightFrom].map((sight) =>
        targets.map(sight(sector, placed.slice(0, walls.length), cover)),
      );
      expect(quick).toEqual(exact);
    });
  });
});
