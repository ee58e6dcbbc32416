import { collide, distance, overlaps } from 'rx-spatial/3d';
import { expect } from 'vitest';
import { gapAlong, norm, pointAt, shifted } from './solids.ts';

/** Checks all that is promised of a pair whose distance, or minus whose depth, is `gap`. */
export function checkPair(a, b, method, { gap, tolerance, overlap = overlaps(a, b), id = undefined }) {
  const near = (actual, value) => expect(Math.abs(actual - value), id).toBeLessThanOrEqual(tolerance);
  const contact = collide(a, b, { method });
  const verdicts = [overlaps(a, b), overlaps(b, a), distance(a, b) === 0, !!contact, !!collide(b, a, { method })];
  expect(verdicts, id).toEqual(Array(5).fill(overlap));
  near(distance(a, b) - (contact?.depth ?? 0), gap);
  if (!contact) return;
  expect(Math.abs(norm(contact.normal) - 1), id).toBeLessThan(1e-14);
  const pushed = shifted(b, contact.normal, contact.depth);
  near(gapAlong(a, pushed)(contact.normal), 0);
  expect(contact.points.length, id).toBeGreaterThan(0);
  for (const point of contact.points) {
    for (const touched of [a, pushed]) near(distance(touched, pointAt(point)), 0);
  }
}
