import fc from 'fast-check';
import { collide, distance, overlaps } from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { castShape3 } from '../../../../lib/geometry3/shape-cast/shape-cast.ts';
import { readBody3 } from '../../../../lib/geometry3/shapes/placed.ts';
import { runs } from '../../../support/runs.ts';
import {
  body,
  box,
  capsule,
  cross,
  dot,
  gapAlong,
  hull,
  KINDS,
  norm,
  pointAt,
  shifted,
  sphere,
  times,
  vec,
  X,
  Y,
  Z,
} from '../solids.ts';

const sweep = (mover, { x, y, z }, other) => castShape3(readBody3(mover, 'a'), [x, y, z], readBody3(other, 'b'));

/** The least value of a convex function on [0, end], by thirds. */
function least(valueAt, end) {
  let [low, high] = [0, end];
  for (let step = 0; step < 70; step++) {
    const third = (high - low) / 3;
    if (valueAt(low + third) < valueAt(high - third)) high -= third;
    else low += third;
  }
  return valueAt(low);
}

describe.each(KINDS)('on %s', (_, any) => {
  it('a sweep stops at the first touch, and misses only what it never touches', () => {
    const property = fc.property(any.body(4), any.point(2), any.body(1), (mover, aim, other) => {
      const shift = vec(aim.x - 2 * mover.position.x, aim.y - 2 * mover.position.y, aim.z - 2 * mover.position.z);
      const distanceAt = (share) => distance(shifted(mover, shift, share), other);
      const impact = sweep(mover, shift, other);
      if (overlaps(mover, other)) return void expect(impact).toEqual({ fraction: 0, ...collide(mover, other) });
      if (!impact) return void expect(least(distanceAt, 1)).toBeGreaterThan(1e-9);
      const stopped = shifted(mover, shift, impact.fraction);
      expect(distanceAt(impact.fraction - 1e-5)).toBeGreaterThan(0);
      expect(norm(impact.normal)).toBeCloseTo(1, 13);
      expect(dot(impact.normal, shift)).toBeGreaterThan(-1e-9);
      expect(gapAlong(stopped, other)(impact.normal)).toBeCloseTo(0, 10);
      for (const point of impact.points) {
        for (const touched of [stopped, other]) expect(distance(touched, pointAt(point))).toBeLessThan(1e-10);
      }
    });
    fc.assert(property, runs(800));
  });

  it('a sweep along the plane between two bodies hits if they graze, and not from a hair away', () => {
    const property = fc.property(any.body(1), any.body(1), any.point(3), (mover, other, way) => {
      const contact = collide(other, mover);
      const along = contact && cross(contact.normal, way);
      if (!along || norm(along) < 0.5) return;
      const passing = (gap) => shifted(shifted(mover, contact.normal, contact.depth + gap), along, -20);
      expect(sweep(passing(1e-11), times(along, 40), other)).toBeUndefined();
      expect(sweep(passing(0), times(along, 40), other).fraction).toBeLessThan(0.5 + 1e-9);
    });
    fc.assert(property, runs(500));
  });
});

it.each([
  ['a bullet at a thin wall', body(sphere(0.1), vec(-5, 0, 0)), body(box(0.2, 4, 4)), 0.48, X],
  ['a ray that grazes a sphere', pointAt(vec(-5, 1, 0)), body(sphere(1)), 0.5, vec(0, -1, 0)],
  ['a ball that grazes an edge', body(sphere(1), vec(-5, 1, 0)), body(box(0, 0, 4)), 0.5, vec(0, -1, 0)],
  ['a ray along the side of a capsule', pointAt(vec(-5, 0, 1)), body(capsule(2, 1)), 0.4, vec(0, 0, -1)],
  ['a ray along the top of a box', pointAt(vec(-5, 1, 0)), body(box(2)), 0.4, X],
  ['a ray in the plane of a triangle', pointAt(vec(-5, 0.5, 0)), body(hull([vec(0, -1, 0), Y, X])), 0.5, X],
  ['a box that ends just touching', body(box(2), vec(-12, 1, 1)), body(box(2)), 1, X],
])('the first touch of %s has its exact fraction and normal', (_, mover, other, fraction, normal) => {
  const impact = sweep(mover, vec(10, 0, 0), other);
  expect(impact.fraction).toBeCloseTo(fraction, 13);
  expect(dot(impact.normal, normal)).toBeCloseTo(1, 13);
});

it('a ray into a corner takes the face that it meets most squarely', () => {
  expect(sweep(pointAt(vec(-2, -3, -4)), vec(2, 4, 6), body(box(2))).normal).toEqual(Z);
});

it('a very long ray is as exact as a short one', () => {
  expect(sweep(pointAt(vec(-5, 1.001, 0)), vec(1e15, 0, 0), body(sphere(1)))).toBeUndefined();
  expect(sweep(pointAt(vec(-5, 0, 0)), vec(1e15, 0, 0), body(box(2))).points).toEqual([vec(-1, 0, 0)]);
});
