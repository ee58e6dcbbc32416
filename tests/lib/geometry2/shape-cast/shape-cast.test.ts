import { describe, expect, it } from 'vitest';
import { castShape } from '../../../../lib/geometry2/shape-cast/shape-cast.ts';
import { readBody } from '../../../../lib/geometry2/shapes/placed.ts';
import {
  body,
  box,
  capsule,
  circle,
  coreOf,
  forAll,
  KINDS,
  POINT,
  segment,
  shifted,
  signedDistance,
  slowDistance,
  vec,
} from '../../../support/geometry.ts';

const sweep = (mover, { x, y }, other) => castShape(readBody(mover, 'mover'), [x, y], readBody(other, 'other'));

/** Steps of the distance that is left never pass through anything. Undefined if they end without coming near. */
function shareBySteps(mover, move, other) {
  const length = Math.hypot(move.x, move.y);
  for (let share = 0; share <= 1; ) {
    const gap = slowDistance(shifted(mover, move, share), other);
    if (gap < 1e-12) return share;
    share = share < 1 ? Math.min(1, share + Math.max(gap / length, 1e-3)) : 2;
  }
  return undefined;
}

describe.each(KINDS)('a sweep among %s', (_, kind) => {
  const scene = [kind.body(5), kind.point(9), kind.body(3)];

  it('touches no later than small steps do, and truly touches', () => {
    forAll(1200, scene, (mover, move, other) => {
      const impact = sweep(mover, move, other);
      expect(impact?.fraction ?? 2).toBeLessThanOrEqual((shareBySteps(mover, move, other) ?? 2) + 1e-9);
      expect(impact?.fraction === 0).toBe(slowDistance(mover, other) < 1e-12);
      if (!impact?.fraction) return;
      const { fraction, normal, points, depth } = impact;
      const arrived = shifted(mover, move, fraction);
      expect(slowDistance(shifted(mover, move, fraction - 1e-5), other)).toBeGreaterThan(0);
      expect([depth, Math.hypot(normal.x, normal.y)]).toEqual([0, expect.closeTo(1, 12)]);
      expect(normal.x * move.x + normal.y * move.y).toBeGreaterThan(-1e-9);
      for (const point of points) {
        for (const each of [arrived, other]) expect(signedDistance(coreOf(each), point)).toBeCloseTo(0, 9);
      }
    });
  });

  it('has a normal that separates convex bodies', () => {
    forAll(800, [kind.convexBody, kind.point(9), kind.convexBody], (mover, move, other) => {
      const impact = sweep(mover, move, other);
      if (!impact?.fraction) return;
      const backedOff = shifted(shifted(mover, move, impact.fraction), impact.normal, -0.01);
      expect(slowDistance(backedOff, other)).toBeCloseTo(0.01, 9);
    });
  });

  it('is the same seen from the other body', () => {
    forAll(400, scene, (mover, move, other) => {
      expect(sweep(other, vec(-move.x, -move.y), mover)?.fraction).toBe(sweep(mover, move, other)?.fraction);
    });
  });

  it('finds a wall that it is aimed at, however thin and far', () => {
    forAll(400, [kind.body(), kind.body(), kind.point(9)], (mover, other, way) => {
      const [from, to] = [mover, other].map((each) => coreOf(each).corners[0]);
      const touching = shifted(mover, vec(to.x - from.x, to.y - from.y));
      const impact = sweep(shifted(touching, way, -1024), vec(way.x * 2048, way.y * 2048), other);
      expect(impact?.fraction).toBeLessThanOrEqual(0.5 + 1e-9);
    });
  });
});

describe('a sweep', () => {
  const wall = body(box(0.2, 4));

  it('stops a bullet at a thin wall', () => {
    expect(sweep(body(circle(0.1), -5, 0), vec(10, 0), wall)).toEqual({
      fraction: expect.closeTo(0.48, 14),
      normal: vec(1, 0),
      depth: 0,
      points: [vec(expect.closeTo(-0.1, 14), 0)],
    });
  });

  it.each([
    [POINT, 0],
    [circle(1), 1],
    [box(2, 2), 1],
    [capsule(2, 1), 1],
    [segment(0, -1, 0, 1), 1],
  ])('counts a graze by %j, and not a near miss', (shape, below) => {
    for (const other of [wall, body(circle(2)), body(POINT, 0, 2), body(segment(-1, 2, 1, 2))]) {
      expect(sweep(body(shape, -5, 2 + below), vec(10, 0), other)?.fraction).toBeLessThanOrEqual(0.5);
      expect(sweep(body(shape, -5, 2 + below + 1e-11), vec(10, 0), other)).toBeUndefined();
    }
  });

  it('of zero length is a test of overlap', () => {
    expect(sweep(body(circle(1), -2, 0), vec(0, 0), wall)).toBeUndefined();
    expect(sweep(body(circle(1), -1, 0), vec(0, 0), wall)).toMatchObject({
      fraction: 0,
      depth: expect.closeTo(0.1, 14),
    });
  });

  it('that starts in contact touches at 0, whichever way it goes', () => {
    for (const move of [vec(1, 0), vec(-1, 0), vec(0, 1)]) {
      expect(sweep(body(box(2, 2), -2, 0), move, body(box(2, 2)))).toMatchObject({
        fraction: 0,
        normal: vec(1, 0),
        depth: 0,
      });
    }
  });

  it('that ends in contact touches at 1', () => {
    expect(sweep(body(circle(1), -6, -8), vec(3, 4), body(circle(4))).fraction).toBeCloseTo(1, 14);
  });
});
