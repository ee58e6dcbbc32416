import { collide, distance, enclosingCircle, overlaps, sectorContains, sectorOverlaps } from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import { shifted } from '../../../support/geometry.ts';
import { pitfalls, referenceCases } from '../../../support/shared.ts';

function checkCollision({ id, a, b, expect: wanted, tolerance }, method) {
  const near = (actual, value) => expect(Math.abs(actual - value), id).toBeLessThanOrEqual(tolerance);
  const contact = collide(a, b, { method });
  expect([overlaps(a, b), overlaps(b, a), contact !== undefined], id).toEqual(Array(3).fill(wanted.overlap));
  near(distance(a, b), wanted.distance ?? 0);
  if (!contact) return;
  expect(Math.hypot(contact.normal.x, contact.normal.y), id).toBeCloseTo(1, 12);
  if (wanted.depth === undefined) return;
  near(contact.depth, wanted.depth);
  const pushed = shifted(b, contact.normal, contact.depth);
  near(distance(a, pushed), 0);
  near(collide(a, pushed, { method })?.depth ?? 0, 0);
  for (const position of contact.points) {
    for (const touched of [a, pushed]) near(distance(touched, { shape: { type: 'point' }, position }), 0);
  }
}

describe.each([
  { source: 'pitfalls', read: pitfalls },
  { source: 'reference cases', read: referenceCases },
])('$source', ({ read }) => {
  const casesOf = (kind) => {
    const cases = read(kind);
    expect(cases).not.toEqual([]);
    return cases;
  };

  it.each(['auto', 'gjk', 'sat'])('collisions have the known answers, by %s', (method) => {
    for (const example of casesOf('collide2')) checkCollision(example, method);
  });

  it('sectors have the known answers', () => {
    for (const { id, sector, body, expect: wanted } of casesOf('sector')) {
      expect(sectorOverlaps(sector, body), id).toBe(wanted.hit);
      if (body.shape.type === 'point') expect(sectorContains(sector, body.position), id).toBe(wanted.hit);
    }
  });

  it('enclosing circles have the known answers', () => {
    for (const { id, points, expect: wanted, tolerance } of casesOf('enclose')) {
      const { center, radius } = enclosingCircle(points);
      expect(Math.abs(radius - wanted.radius), id).toBeLessThanOrEqual(tolerance);
      expect(Math.hypot(center.x - wanted.center.x, center.y - wanted.center.y), id).toBeLessThanOrEqual(tolerance);
    }
  });
});
