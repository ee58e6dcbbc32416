import fc from 'fast-check';
import { collide, distance, overlaps } from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  circle,
  coreOf,
  edgesCross,
  edgesOf,
  FLOATS,
  float,
  forAll,
  KINDS,
  POINT,
  polygon,
  signedDistance,
  slowDistance,
  toward,
  vec,
} from '../../../support/geometry.ts';
import { hasShared, readShared } from '../../../support/shared.ts';

const ringOf = (points) => body({ type: 'polygon', points });
const check = (ring) => overlaps(ring, body(POINT));
const placeNamed = (ring) => {
  try {
    check(ring);
    return undefined;
  } catch ({ message }) {
    const [, x, y] = /^a\.shape crosses itself at \((.+), (.+)\)$/.exec(message);
    return vec(Number(x), Number(y));
  }
};
const edgesThrough = (points, place) =>
  edgesOf(points).filter((corners) => signedDistance({ corners, radius: 0 }, place) < 1e-6).length;

const anyTwoEdges = (points, test) =>
  edgesOf(points).some((edge, index, edges) =>
    edges.slice(index + 2, index ? undefined : -1).some((other) => test(edge, other)),
  );
const touch = (a, b) => slowDistance(ringOf(a), ringOf(b)) < 1e-12;

describe.each(KINDS)('a ring of random %s', (_, kind) => {
  const rings = fc.array(kind.point(3), { minLength: 3, maxLength: 8, size: 'max' });

  it('is refused if it crosses itself, at a place where it does, and never if it is simple', () => {
    forAll(1000, [rings], (points) => {
      const place = placeNamed(ringOf(points));
      if (anyTwoEdges(points, edgesCross) && !anyTwoEdges(points, (a, b) => touch(a, b) && !edgesCross(a, b)))
        expect(place).toBeDefined();
      if (!anyTwoEdges(points, touch)) expect(place).toBeUndefined();
      if (place) expect(edgesThrough(points, place)).toBeGreaterThan(1);
    });
  });

  it('is exactly what it surrounds if it is accepted, however it is listed', () => {
    const probes = fc.array(fc.tuple(float(-3, 3), float(-3, 3)), { minLength: 12, maxLength: 12 });
    forAll(1000, [rings, probes], (points, probes) => {
      const relisted = [...points.slice(1), points[0], points[0], points[1]].reverse();
      const refused = placeNamed(ringOf(points)) !== undefined;
      expect(placeNamed(ringOf(relisted)) !== undefined).toBe(refused);
      for (const probe of refused ? [] : probes.map(([x, y]) => body(POINT, x, y))) {
        const wanted = slowDistance(ringOf(points), probe);
        for (const ring of [points, relisted]) expect(distance(ringOf(ring), probe)).toBeCloseTo(wanted, 11);
        const depth = collide(ringOf(points), probe)?.depth ?? -wanted;
        const toNearestEdge = -signedDistance({ corners: points, radius: 0 }, probe.position);
        // A slit has no width, so it is no way out.
        if (wanted === 0 && anyTwoEdges(points, touch)) expect(depth).toBeGreaterThan(toNearestEdge - 1e-11);
        else expect(depth).toBeCloseTo(toNearestEdge, 11);
      }
    });
  });
});

describe('a polygon', () => {
  it.each([
    ['a bow tie', polygon([0, 0], [2, 2], [2, 0], [0, 2]), vec(1, 1)],
    ['a bow tie knotted at a corner', polygon([0, 0], [1, 1], [2, 2], [2, 0], [1, 1], [0, 2]), vec(1, 1)],
    ['a corner on an edge that it passes through', polygon([0, 0], [4, 0], [4, 2], [2, 0], [1, -2]), vec(2, 0)],
    ['two edges that cross at a third corner', polygon([1, 0], [2, 1], [0, 1], [0, 0], [1, 1], [1, 2]), vec(1, 1)],
    ['a knot beside a spike', polygon([2, 2], [0, 2], [2, 4], [0, 2], [2, 1], [2, 4], [3, 1]), vec(2, 2)],
    [
      'a change of sides along an edge',
      polygon([0, 0], [-3, 0], [0, 0], [4, 0], [4, 1], [6, 0], [2, 0], [0, 3]),
      vec(4, 0),
    ],
  ])('is refused as %s, with the place named', (_, shape, place) => {
    expect(placeNamed(body(shape))).toEqual(place);
  });

  it('is refused as a five-pointed star, or when it goes round twice', () => {
    const star = [0, 1, 2, 3, 4].map((index) => toward(vec(0, 0), index * 0.8 * Math.PI, 1));
    const { points } = polygon([0, 0], [1, 0], [0, 1]);
    for (const ring of [star, [...points, ...points]]) expect(() => check(ringOf(ring))).toThrow(/crosses itself/);
  });

  it('may touch itself, as a keyhole does', () => {
    const keyhole = body(polygon([0, 0], [6, 0], [6, 6], [0, 6], [0, 0], [2, 2], [2, 4], [4, 4], [4, 2], [2, 2]));
    expect([1, 3, 5].map((x) => distance(keyhole, body(POINT, x, 3)))).toEqual([0, 1, 0]);
  });

  it.each([
    ['a slit', polygon([0, 0], [0, 1], [3, 3], [3, 2], [0, 0], [1, 1])],
    ['a spike', polygon([2, 3], [1, 3], [1, 2], [1, 3], [0, 3], [1, 0])],
    ['a corner on one of its edges', polygon([1, 1], [2, 2], [0, 0], [3, 0], [3, 3], [2, 3])],
    ['a spike that rounding has left open', polygon([0.2, 0.9], [0, 0.1], [0.4, 0.5], [0.1, 0.5])],
    ['no area', polygon([3, 2], [3, 1], [1, 0], [3, 1], [3, 0])],
  ])('may have %s', (_, shape) => {
    forAll(200, [float(-1, 4), float(-1, 4)], (x, y) => {
      expect(distance(body(shape), body(POINT, x, y))).toBeCloseTo(slowDistance(body(shape), body(POINT, x, y)), 12);
    });
  });

  it('is not cut where an edge runs back along itself', () => {
    const triangle = body(polygon([0, 0], [4, 0], [2, 2], [4, 0], [0, 4]));
    expect(collide(triangle, body(box(1, 0.5), 2, 1.625)).depth).toBeCloseTo(1.125 * Math.SQRT1_2, 12);
  });

  it('pushes a ball that lies over a seam out through the nearest side', () => {
    const corner = body(polygon([0, 0], [9, 0], [9, 3], [3, 3], [3, 9], [0, 9]));
    expect(collide(corner, body(circle(0.25), 1, 1.1))).toMatchObject({ normal: vec(-1, 0), depth: 1.25 });
  });

  it.each([
    [10_000, 0],
    [10_000, 1],
    [100_000, 0],
  ])('may have %d points, with waves %d high', (count, wave) => {
    const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
    const ring = ringOf(angles.map((angle) => toward(vec(0, 0), angle, 100 + wave * Math.cos(50 * angle))));
    expect(distance(ring, body(circle(1), 110, 0))).toBeCloseTo(9 - wave, 9);
    expect(collide(ring, body(circle(1))).depth).toBeCloseTo(101 - wave, 2);
    expect(distance(ring, { ...ring, position: vec(210, 0) })).toBeCloseTo(10 - 2 * wave, 9);
  });

  it('holds all its corners, on tenths too, where lines all but coincide', () => {
    const tenth = fc.nat(6).map((count) => count / 10);
    forAll(4000, [fc.array(fc.tuple(tenth, tenth), { minLength: 4, maxLength: 6 })], (pairs) => {
      const ring = body(polygon(...pairs));
      if (placeNamed(ring)) return;
      for (const [x, y] of pairs) expect(distance(ring, body(POINT, x, y))).toBe(0);
    });
  });

  it('may not have more', () => {
    expect(() => check(ringOf(Array(100_001).fill(vec(0, 0))))).toThrow(/1 to 100000 points, not 100001/);
  });
});

describe.skipIf(!hasShared)('real outlines', () => {
  it.each(['bird', 'nazca_monkey'])('%s works as a concave body', (name) => {
    const lines = readShared(`data/shapes/${name}.dat`).trim().split(/\r?\n/);
    const points = lines.map((line) => vec(...line.trim().split(/\s+/).map(Number)));
    const outline = { ...ringOf(points), angle: 0.3 };
    const core = coreOf(outline);
    const size = Math.max(...points.map(({ x }) => x)) - Math.min(...points.map(({ x }) => x));
    const probes = fc.tuple(
      fc.constantFrom(...core.corners),
      FLOATS.angle,
      float(0, size / 20),
      float(0, size / 50),
      fc.boolean(),
    );
    forAll(150, [probes], ([corner, angle, away, radius, round]) => {
      const { x, y } = toward(corner, angle, away);
      const probe = body(round ? circle(radius) : box(radius, 2 * radius), x, y, angle);
      const wanted = slowDistance(outline, probe);
      expect(distance(outline, probe) / size).toBeCloseTo(wanted / size, 12);
      const contact = collide(outline, probe);
      expect([overlaps(outline, probe), contact !== undefined]).toEqual([wanted === 0, wanted === 0]);
      for (const point of contact?.points ?? []) expect(signedDistance(core, point) / size).toBeCloseTo(0, 10);
    });
    const twin = body(outline.shape, 1.2 * size, 0, 0.3);
    expect(distance(outline, twin)).toBeCloseTo(slowDistance(outline, twin), 9);
  });

  it('the outer ring of water is refused, at a place where it crosses itself', () => {
    const { points } = polygon(...JSON.parse(readShared('data/shapes/water.json'))[0]);
    expect(edgesThrough(points, placeNamed(ringOf(points)))).toBeGreaterThan(1);
  });
});
