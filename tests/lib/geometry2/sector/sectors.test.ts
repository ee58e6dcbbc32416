import { sectorContains, sectorOverlaps } from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import { fanOf } from '../../../../lib/core/math/fan.ts';
import { fanBounds } from '../../../../lib/geometry2/sector/fan-overlap.ts';
import {
  anglesOf,
  body,
  box,
  circle,
  coreOf,
  forAll,
  KINDS,
  lengthBetween,
  POINT,
  segment,
  signedDistance,
  slowDistance,
  toward,
  vec,
} from '../../../support/geometry.ts';

/** How far a point is from a sector, by angles. */
function slowDistanceTo(sector, point) {
  const { origin, radius, innerRadius } = sector;
  const { start, opening } = anglesOf(sector);
  const turn = (Math.atan2(point.y - origin.y, point.x - origin.x) - start + 8 * Math.PI) % (2 * Math.PI);
  const away = lengthBetween(origin, point);
  if (turn <= opening) return Math.max(0, away - radius, innerRadius - away);
  return Math.min(...[start, start + opening].map((angle) => signedDistance(coreOf(spokeOf(sector, angle)), point)));
}

function spokeOf({ origin, radius, innerRadius }, angle) {
  return body(segment(innerRadius, 0, radius, 0), origin.x, origin.y, angle);
}

const anglesIn = (sector, count) => {
  const { start, opening } = anglesOf(sector);
  return Array.from({ length: count + 1 }, (_, index) => start + (opening * index) / count);
};

describe.each(KINDS)('a sector of %s', (_, kind) => {
  it('holds the points that angles say it does', () => {
    forAll(1600, [kind.sector, kind.point(6)], (sector, point) => {
      const inside = slowDistanceTo(sector, point) < 1e-12;
      expect([sectorContains(sector, point), sectorOverlaps(sector, body(POINT, point.x, point.y))]).toEqual([
        inside,
        inside,
      ]);
    });
  });

  it('overlaps the bodies that its dense spokes touch', () => {
    forAll(800, [kind.sector, kind.body(5)], (sector, target) => {
      const within = (count, gap) =>
        anglesIn(sector, count).some((angle) => slowDistance(spokeOf(sector, angle), target) <= gap);
      if (sectorOverlaps(sector, target)) expect(within(24, 1e-12) || within(5000, 0.005)).toBe(true);
      else expect(within(48, 1e-12)).toBe(false);
    });
  });

  it('has bounds that hold it tightly', () => {
    forAll(300, [kind.sector], (sector) => {
      const { origin, radius, innerRadius } = sector;
      const rim = anglesIn(sector, 200).flatMap((angle) => [
        toward(origin, angle, radius),
        toward(origin, angle, innerRadius),
      ]);
      const [minX, minY, maxX, maxY] = fanBounds(fanOf(sector));
      for (const spare of [({ x }) => x - minX, ({ y }) => y - minY, ({ x }) => maxX - x, ({ y }) => maxY - y]) {
        expect(Math.min(...rim.map(spare))).toBeGreaterThan(0);
        expect(Math.min(...rim.map(spare))).toBeLessThan(0.001);
      }
    });
  });
});

describe('a sector', () => {
  const fan = { origin: vec(0, 0), radius: 5, direction: vec(1, 0), angle: Math.PI / 2 };

  it('holds the points on its edges at tidy angles', () => {
    expect([vec(3, 3), vec(3, -3)].map((point) => sectorContains(fan, point))).toEqual([true, true]);
    expect([vec(0, 3), vec(0, -3)].map((point) => sectorContains({ ...fan, angle: Math.PI }, point))).toEqual([
      true,
      true,
    ]);
    expect(sectorContains(fan, vec(3, 3 + 1e-15))).toBe(false);
  });

  it('is a ray when its edges are in line', () => {
    const ray = { origin: vec(0, 0), radius: 9, from: vec(0.1, 0.2), to: vec(0.3, 0.6) };
    expect([vec(1, 2), vec(-1, -2), vec(2, 1)].map((point) => sectorContains(ray, point))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('takes directions of any length', () => {
    for (const length of [5e-324, 1e-200, 1e-29, 1e15]) {
      const points = [vec(1, 0.9), vec(1, 1.1), vec(-1, 0)];
      expect(points.map((point) => sectorContains({ ...fan, direction: vec(length, 0) }, point))).toEqual([
        true,
        false,
        false,
      ]);
    }
  });

  it('hits a body by any part, and one that swallows it, but not one in its hole', () => {
    expect([body(circle(3), 7, 0), body(box(99, 99), -20, 0)].map((each) => sectorOverlaps(fan, each))).toEqual([
      true,
      true,
    ]);
    expect(sectorOverlaps({ ...fan, innerRadius: 3 }, body(box(4, 4)))).toBe(false);
  });

  it.each([
    [{ angle: 90 }, /sector\.angle must be at most 2 pi \(radians, not degrees\)/],
    [{ angle: -1 }, /sector\.angle must be zero or more/],
    [{ direction: vec(0, 0) }, /sector\.direction must not be zero/],
    [{ radius: Number.NaN }, /sector\.radius must be a finite number/],
    [{ innerRadius: 6 }, /sector\.innerRadius must be at most the radius/],
    [{ origin: undefined }, /sector\.origin is missing/],
    [{ from: vec(1, 0), to: vec(0, 1) }, /not both/],
  ])('names what is wrong with %j', (change, message) => {
    expect(() => sectorContains({ ...fan, ...change }, vec(0, 0))).toThrow(message);
    expect(() => sectorOverlaps({ ...fan, ...change }, body(POINT))).toThrow(message);
  });
});
