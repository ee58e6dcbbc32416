import fc from 'fast-check';
import FlatQueue from 'flatqueue';
import { distance, sectorContains, sectorOverlaps } from 'rx-spatial/3d';
import * as plane from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import { regionOf } from '../../../../lib/geometry3/sector/sectors.ts';
import { KINDS as PLANE_KINDS } from '../../../support/geometry.ts';
import { runs } from '../../../support/runs.ts';
import {
  about,
  add,
  body,
  box,
  capsule,
  cross,
  dot,
  hull,
  KINDS,
  ORIGIN,
  pointAt,
  rotate,
  shifted,
  sphere,
  times,
  unit,
  vec,
  X,
  Y,
  Z,
} from '../solids.ts';

const TURN = 2 * Math.PI;

/** Maps the unit cube onto a sector. `spans` bounds how far a point moves for a whole step along each of its axes. */
function chartOf(sector) {
  const { origin, radius, innerRadius, height } = sector;
  const away = (share) => innerRadius + share * (radius - innerRadius);
  if (height === undefined) {
    const side = cross(sector.direction, vec(7, 11, 13));
    const at = ([out, tilt, spin]) => {
      const tilted = rotate(unit(sector.direction), about(side, (tilt * sector.angle) / 2));
      return add(origin, rotate(tilted, about(sector.direction, spin * TURN)), away(out));
    };
    return {
      at,
      spans: [radius - innerRadius, (radius * sector.angle) / 2, radius * TURN * Math.min(1, sector.angle)],
    };
  }
  const up = unit(sector.up);
  const level = (way) => unit(add(way, up, -dot(way, up)));
  const from = sector.from ? level(sector.from) : rotate(level(sector.direction), about(up, -sector.angle / 2));
  const swept = sector.to && Math.atan2(dot(cross(from, level(sector.to)), up), dot(from, level(sector.to)));
  const angle = sector.angle ?? (swept < -1e-12 ? swept + TURN : Math.abs(swept));
  const at = ([out, spin, rise]) =>
    add(add(origin, rotate(from, about(up, spin * angle)), away(out)), up, (rise - 0.5) * height);
  return { at, spans: [radius - innerRadius, radius * angle, height] };
}

/** Halves the sector until a point of it is in the body or no part can be. Undefined if that takes too long. */
function slowOverlap(sector, target) {
  const { at, spans } = chartOf(sector);
  const cells = new FlatQueue();
  const visit = (center, halves) => {
    const away = distance(pointAt(at(center)), target);
    const spread = halves.reduce((sum, half, axis) => sum + half * spans[axis], 1e-9);
    if (away <= spread) cells.push({ center, halves }, away - spread / 2);
    return away === 0;
  };
  if (visit([0.5, 0.5, 0.5], [0.5, 0.5, 0.5])) return true;
  for (let step = 0; step < 600 && cells.length > 0; step++) {
    const { center, halves } = cells.pop();
    const sizes = halves.map((half, axis) => half * spans[axis]);
    const axis = sizes.indexOf(Math.max(...sizes));
    const half = halves[axis] / 2;
    if ([-half, half].some((way) => visit(center.with(axis, center[axis] + way), halves.with(axis, half)))) return true;
  }
  return cells.length === 0 ? false : undefined;
}

describe.each(KINDS)('on %s', (_, any) => {
  it.each(['cone', 'fan'])('a %s hits what a search of its whole volume does', (kind) => {
    const verdicts = { true: 0, false: 0, undefined: 0 };
    const property = fc.property(any[kind], any.body(3), (sector, target) => {
      const wanted = slowOverlap(sector, target);
      verdicts[wanted]++;
      if (wanted !== undefined) expect(sectorOverlaps(sector, target)).toBe(wanted);
    });
    fc.assert(property, runs(250));
    expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(15);
  });

  it('a sector holds its own points, its box holds them, and any body through one of them is hit', () => {
    const share = fc.constantFrom(0, 0.3, 0.5, 0.77, 1);
    const property = fc.property(any.sector, fc.tuple(share, share, share), any.rotation, (sector, shares, turn) => {
      const point = chartOf(sector).at(shares);
      expect(distance(pointAt(point), body(boxAround(regionOf(sector).box)))).toBe(0);
      const through = shifted(body(sphere(1e-12), point, turn), rotate(vec(0.7, 0, 0), turn));
      for (const shape of [box(9, 1e-12, 1e-12), box(9, 9, 1e-12), capsule(9, 1e-12), sphere(0.7 + 1e-12)]) {
        expect(sectorOverlaps(sector, { ...through, shape })).toBe(true);
      }
      expect(sectorContains(sector, through.position)).toBe(sectorOverlaps(sector, pointAt(through.position)));
    });
    fc.assert(property, runs(400));
  });

  it('a slab a hair into the sector hits, and one a hair beyond it misses', () => {
    const property = fc.property(any.sector, any.rotation, (sector, turn) => {
      // The box of the sector turned back gives the plane that just holds it.
      const back = { ...turn, w: -turn.w };
      const turned = Object.entries(sector).map(([key, value]) => [
        key,
        value.x === undefined ? value : rotate(value, back),
      ]);
      const extent = regionOf(Object.fromEntries(turned)).box[4];
      const slab = (gap) => body(box(40, 2, 40), rotate(vec(0, extent + 1 + gap, 0), turn), turn);
      expect([-1e-9, 1e-9].map((gap) => sectorOverlaps(sector, slab(gap)))).toEqual([true, false]);
    });
    fc.assert(property, runs(300));
  });
});

const boxAround = (bounds) =>
  hull([0, 3].flatMap((x) => [1, 4].flatMap((y) => [2, 5].map((z) => vec(bounds[x], bounds[y], bounds[z])))));

describe.each(PLANE_KINDS)('on %s', (_, any) => {
  it('a fan with z up hits what the 2D sector hits', () => {
    const lift = ({ x, y }, z = 0) => vec(x, y, z);
    const solidOf = (shape) => {
      if (shape.type === 'capsule') return shape;
      if (shape.type === 'box') return box(shape.width, shape.height, 3);
      if (shape.type === 'point' || shape.type === 'circle') return sphere(shape.radius ?? 0);
      return hull((shape.points ?? [shape.from, shape.to]).flatMap((point) => [lift(point, -2), lift(point, 2)]));
    };
    const property = fc.property(any.sector, any.convexBody, (sector, flat) => {
      const raised = Object.entries(sector).map(([key, value]) => [key, value.x === undefined ? value : lift(value)]);
      const solid = body(solidOf(flat.shape), lift(flat.position), about(Z, flat.angle));
      expect(sectorOverlaps({ ...Object.fromEntries(raised), up: Z, height: 1 }, solid)).toBe(
        plane.sectorOverlaps(sector, flat),
      );
    });
    fc.assert(property, runs(2000));
  });
});

const CONE = { origin: ORIGIN, direction: X, angle: Math.PI / 2, radius: 5 };
const UPRIGHT = about(Z, Math.PI / 2);

it.each([
  ['an edge across the rim', CONE, body(box(0, 0, 9), vec(5 * Math.SQRT1_2, 5 * Math.SQRT1_2, 0)), Y],
  ['a capsule across the side', CONE, body(capsule(9, Math.SQRT2), vec(1, 3, 0), about(Y, Math.PI / 2)), Y],
  ['a face on the round end', CONE, body(box(2, 20, 20), vec(6, 1, 2)), X],
  ['a face on the apex', CONE, body(box(2), vec(-1, 0.5, 0)), times(X, -1)],
  [
    'a capsule on the axis behind a wide cone',
    { ...CONE, angle: 1.5 * Math.PI },
    body(capsule(2, Math.SQRT2), vec(-3, 0, 0)),
    times(X, -1),
  ],
  [
    'a box in the hollow',
    { ...CONE, angle: Math.PI, innerRadius: 3 },
    body(box(2, 2, 1), vec(1, 1, 0.5)),
    times(X, -1),
  ],
  ['a capsule standing on a fan', { ...CONE, height: 2 }, body(capsule(2, 1), vec(3, 3, 0), UPRIGHT), Y],
  [
    'a capsule lying across the arc',
    { ...CONE, height: 2 },
    body(capsule(30, 5), vec(8, 5, 1), about(Y, Math.PI / 2)),
    Y,
  ],
])('%s touches, and misses from a hair farther', (_, sector, target, away) => {
  expect([0, 1e-11].map((gap) => sectorOverlaps(sector, shifted(target, away, gap)))).toEqual([true, false]);
});

it('a capsule that all but fills the hollow of a fan misses it', () => {
  const ring = { ...CONE, angle: TURN, innerRadius: 1, height: 2 };
  expect([1, 1 - 1e-12].map((radius) => sectorOverlaps(ring, body(capsule(9, radius), ORIGIN, UPRIGHT)))).toEqual([
    true,
    false,
  ]);
});

it('a fan is level whichever way it is aimed, and y is up unless told otherwise', () => {
  const fan = { ...CONE, direction: vec(1, 9, 0), height: 2 };
  expect([vec(3, 1, 3), vec(3, 1.1, 0), vec(5, -1, 0)].map((point) => sectorContains(fan, point))).toEqual([
    true,
    false,
    true,
  ]);
  expect(sectorContains({ ...CONE, height: 2, up: Z }, vec(3, 3, 1))).toBe(true);
});

it('a vast sector is as exact as a small one', () => {
  for (const sector of [
    { ...CONE, radius: 1e15 },
    { ...CONE, radius: 1e15, height: 1e15 },
  ]) {
    expect([0, 1e-9].map((gap) => sectorOverlaps(sector, body(box(2), vec(-1 - gap, 0.5, 0.5))))).toEqual([
      true,
      false,
    ]);
  }
});

it.each([
  [{ angle: 90 }, /sector\.angle must be at most 2 pi/],
  [{ direction: ORIGIN }, /sector\.direction must not be zero/],
  [{ direction: undefined }, /sector\.direction is missing/],
  [{ origin: { x: 0, y: 0 } }, /sector\.origin\.z is missing/],
  [{ innerRadius: 6 }, /sector\.innerRadius must be at most the radius/],
  [{ up: Z }, /sector\.height is missing/],
  [{ direction: undefined, angle: undefined, from: X, to: Z }, /sector\.height is missing/],
  [{ height: 1, direction: Y }, /sector\.direction must not be along up/],
])('names what is wrong with a sector: %#', (fields, message) => {
  expect(() => sectorContains({ ...CONE, ...fields }, ORIGIN)).toThrow(message);
});
