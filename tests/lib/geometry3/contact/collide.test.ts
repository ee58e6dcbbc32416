import fc from 'fast-check';
import { collide, distance, overlaps } from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { contactBySat, gapBetween3 } from '../../../../lib/geometry3/contact/narrow-phase.ts';
import { readBody3 } from '../../../../lib/geometry3/shapes/placed.ts';
import { float } from '../../../support/geometry.ts';
import { runs } from '../../../support/runs.ts';
import { checkPair } from '../contact-check.ts';
import {
  about,
  add,
  body,
  box,
  capsule,
  cross,
  gapAlong,
  globe,
  hull,
  KINDS,
  minus,
  norm,
  ORIGIN,
  rotate,
  shifted,
  slowGap,
  sphere,
  times,
  vec,
  X,
  Y,
  Z,
} from '../solids.ts';

const METHODS = ['gjk', 'sat'];
const gapOf = (a, b) => gapBetween3(readBody3(a, 'a'), readBody3(b, 'b'));
const signedGap = (a, b) => distance(a, b) - (collide(a, b)?.depth ?? 0);
const sorted = (points) => points.map(({ x, y, z }) => [x, y, z].map((part) => Number(part.toFixed(9)) + 0)).sort();

describe.each(KINDS)('on %s', (_, any) => {
  it('both methods give the distance or depth that brute force does', () => {
    const property = fc.property(any.body(), any.body(), (a, b) => {
      const gap = slowGap(a, b);
      for (const method of METHODS) checkPair(a, b, method, { gap, tolerance: 1e-11, overlap: gap < 1e-13 });
    });
    fc.assert(property, runs(500));
  });

  it('SAT equals GJK on pairs that are a hair from touching', () => {
    const hair = fc.constantFrom(0, 1e-15, 1e-14, 3e-14, 1e-13, 1e-11, 1e-8, -1e-14, -1e-13, -1e-11, -1e-8);
    const property = fc.property(any.body(1), any.body(1), hair, (a, b, gap) => {
      const contact = collide(a, b);
      if (!contact) return;
      const moved = shifted(b, contact.normal, contact.depth + gap);
      const actual = signedGap(a, moved);
      if (gap >= 0) expect(Math.abs(actual - gap)).toBeLessThan(1e-13);
      for (const method of METHODS) checkPair(a, moved, method, { gap: actual, tolerance: 1e-10 });
    });
    fc.assert(property, runs(600));
  });

  it('SAT equals GJK on bodies that almost line up', () => {
    const property = fc.property(any.body(1), any.body(1), any.rotation, float(3, 17), (a, b, nudge, digits) => {
      const by = 10 ** -digits;
      const nudged = { ...b, rotation: { ...add(a.rotation, nudge, by), w: a.rotation.w + nudge.w * by } };
      for (const other of [nudged, { ...nudged, shape: a.shape }]) {
        for (const method of METHODS) checkPair(a, other, method, { gap: signedGap(a, other), tolerance: 1e-10 });
      }
    });
    fc.assert(property, runs(400));
  });

  it('SAT equals GJK on wafers and needles, down to the thickness of rounding', () => {
    const thinness = fc.oneof(fc.constant(0), float(0, 17)).map((digits) => 10 ** -digits);
    const points = fc.array(any.point(2), { minLength: 4, maxLength: 12 });
    const sliver = fc
      .tuple(points, thinness, thinness, any.point(1), any.rotation)
      .map(([all, wide, thick, { x, y, z }, turn]) =>
        hull(all.map((point) => rotate(vec(point.x + x, (point.y + y) * wide, (point.z + z) * thick), turn))),
      );
    const property = fc.property(sliver, fc.oneof(sliver, any.shape), any.rotation, (first, second, turn) => {
      const a = body(first, ORIGIN, turn);
      for (const b of [body(second), body(second, ORIGIN, turn), body(first, rotate(first.points[0], turn), turn)]) {
        for (const method of METHODS) checkPair(a, b, method, { gap: signedGap(a, b), tolerance: 1e-10 });
      }
    });
    fc.assert(property, runs(200));
  });

  it('pruned SAT equals SAT on all edge pairs, and GJK', () => {
    const lump = fc.record({
      shape: fc.array(any.point(2), { minLength: 4, maxLength: 30, size: 'max' }).map(hull),
      position: any.point(2),
      rotation: any.rotation,
    });
    const property = fc.property(lump, fc.oneof(lump, any.body()), (a, b) => {
      const depths = [true, false].map((prune) => contactBySat(readBody3(a, 'a'), readBody3(b, 'b'), prune)?.depth);
      for (const depth of depths) expect(depth ?? -1).toBeCloseTo(collide(a, b, { method: 'gjk' })?.depth ?? -1, 12);
    });
    fc.assert(property, runs(300));
  });

  it("the world's gap has the verdict's sign, and is never more than the distance or depth", () => {
    const property = fc.property(any.body(), any.body(), (a, b) => {
      const [gap, truth] = [gapOf(a, b), signedGap(a, b)];
      expect(gap).toBe(gapOf(b, a));
      expect(gap > 0).toBe(truth > 0);
      expect(Math.abs(gap)).toBeLessThanOrEqual(Math.abs(truth));
      if (truth < -1e-6) expect(gap).toBeLessThan(0);
    });
    fc.assert(property, runs(1500));
  });

  it('no answer depends on what was asked before', () => {
    const property = fc.property(any.body(1), any.body(1), any.body(1), (a, b, c) => {
      const ask = () => [gapOf(a, b), distance(a, b), ...METHODS.map((method) => collide(a, b, { method }))];
      const before = ask();
      collide(c, a);
      collide(b, c, { method: 'sat' });
      expect(ask()).toEqual(before);
    });
    fc.assert(property, runs(200));
  });
});

describe.each(METHODS)('by %s', (method) => {
  it('parts two solids that only an edge axis separates', () => {
    const a = body(box(2), ORIGIN, about(Z, Math.PI / 4));
    const b = body(box(2), vec(3, 0, 0), about(Y, Math.PI / 4));
    const faceAxes = [a, b].flatMap(({ rotation }) => [X, Y, Z].map((axis) => rotate(axis, rotation)));
    for (const axis of faceAxes) for (const side of [1, -1]) expect(gapAlong(a, b)(times(axis, side))).toBeLessThan(0);
    expect(collide(a, b, { method })).toBeUndefined();
    const { normal, depth, points } = collide(a, shifted(b, X, -0.5), { method });
    expect(norm(minus(normal, X))).toBeLessThan(1e-15);
    expect(depth).toBeCloseTo(2 * Math.SQRT2 - 2.5, 14);
    expect(sorted(points)).toEqual(sorted([vec(Math.SQRT2, 0, 0)]));
  });

  it('gives the patch where faces meet', () => {
    const { normal, depth, points } = collide(body(box(2)), body(box(2), vec(0.5, 1.75, 1)), { method });
    expect({ normal, depth }).toEqual({ normal: Y, depth: 0.25 });
    expect(sorted(points)).toEqual(sorted([vec(-0.5, 1, 0), vec(1, 1, 0), vec(1, 1, 1), vec(-0.5, 1, 1)]));
  });

  it('keeps every corner of a patch however the pair is turned', () => {
    const [, { rotation }] = KINDS[1];
    const tops = [
      [box(0.01), vec(0.3, 1.004, 0.2), 4],
      [capsule(1, 0.5), vec(0.8, 1.4, 0), 2],
      [sphere(0.5), vec(0.3, 1.4, 0), 1],
      [hull([X, Z, times(X, -1), times(Z, -1), Y].map((point) => times(point, 1.5))), vec(0, 0.9, 0), 8],
    ];
    const property = fc.property(rotation, fc.constantFrom(...tops), (turn, [shape, position, count]) => {
      const contact = collide(body(box(2), ORIGIN, turn), body(shape, rotate(position, turn), turn), { method });
      expect(contact.points).toHaveLength(count);
    });
    fc.assert(property, runs(300));
  });

  it('takes a quaternion of any length', () => {
    for (const size of [1e-320, 1e-200, Math.SQRT1_2, 3, 1e15]) {
      const post = body(box(4, 2, 2), ORIGIN, { x: 0, y: 0, z: size, w: size });
      expect(collide(post, body(sphere(1), vec(0, 3, 0)), { method })).toEqual({
        normal: Y,
        depth: 0,
        points: [vec(0, 2, 0)],
      });
    }
  });

  it('gives a unit normal for sizes near zero and near the limit', () => {
    const size = fc.constantFrom(0, 5e-324, 1e-200, 1e-61, 1e-59, 1e-17, 1, 1e15);
    const point = fc.tuple(size, size, size).map((parts) => vec(...parts));
    const shape = fc.oneof(
      point.map(({ x, y, z }) => box(x, y, z)),
      point.map(({ x, y }) => capsule(x, y)),
      fc.array(point, { minLength: 1 }).map(hull),
    );
    const solid = fc
      .tuple(shape, point, point)
      .map(([form, position, turn]) => body(form, position, { ...turn, w: 1 }));
    const property = fc.property(solid, solid, (a, b) => {
      const contact = collide(a, b, { method });
      expect(contact !== undefined).toBe(overlaps(a, b));
      if (!contact) return;
      expect(norm(contact.normal)).toBeCloseTo(1, 12);
      expect([contact.depth, ...contact.points.map(norm)].every(Number.isFinite)).toBe(true);
    });
    fc.assert(property, runs(1000));
  });
});

it('gives the whole patch where the caps of finely cut cylinders meet', () => {
  const rim = Array.from({ length: 2000 }, (_, index) => (index * Math.PI) / 1000);
  const can = hull(rim.flatMap((angle) => [0, 1].map((z) => vec(Math.cos(angle), Math.sin(angle), z))));
  const { points } = collide(body(can), body(can, vec(1, 0, 0.9)));
  const area = points.reduce((sum, point, index) => sum + cross(points.at(index - 1), point).z / 2, 0);
  expect(Math.abs(area)).toBeCloseTo((2 * Math.PI) / 3 - Math.sqrt(0.75), 4);
});

it('finds the depth of large round hulls, which SAT refuses', () => {
  const ball = hull(globe(20_000));
  const [a, b] = [body(ball), body(ball, vec(0.5, 0.5, 0.5), about(X, 1))];
  expect(collide(a, b).depth).toBeCloseTo(2 - Math.sqrt(0.75), 2);
  expect(() => collide(a, b, { method: 'sat' })).toThrow(/too large for the method 'sat'/);
});

it.each([
  [{ shape: { type: 'circle', radius: 1 } }, /b\.shape\.type must be one of 'sphere'/],
  [{ shape: { type: 'box', width: 1, height: 1 } }, /b\.shape\.depth is missing/],
  [{ shape: sphere(-1) }, /b\.shape\.radius must be zero or more/],
  [{ shape: hull([]) }, /b\.shape\.points must hold 1 to/],
  [{ shape: hull(Array(100_001)) }, /b\.shape\.points must hold 1 to/],
  [{ shape: hull([X, { x: 1, y: 2 }]) }, /b\.shape\.points\[1\]\.z is missing/],
  [{ position: { x: 1, y: 2 } }, /b\.position\.z is missing/],
  [{ position: vec(0, Number.NaN, 0) }, /b\.position\.y must be a finite number/],
  [{ rotation: X }, /b\.rotation\.w is missing/],
  [{ rotation: { ...ORIGIN, w: 0 } }, /b\.rotation must not be zero/],
  [{ angle: 1 }, /b\.angle is for 2D/],
])('names what is wrong with a body: %#', (fields, message) => {
  expect(() => overlaps(body(sphere(1)), { ...body(sphere(1)), ...fields })).toThrow(message);
});
