import { collide } from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { hasShared, pitfalls, readShared, referenceCases } from '../../../support/shared.ts';
import { checkPair } from '../contact-check.ts';
import { about, body, hull, times, vec } from '../solids.ts';

describe.each([
  { source: 'pitfalls', casesOf: pitfalls },
  { source: 'reference cases', casesOf: referenceCases },
])('$source', ({ casesOf }) => {
  it.each(['auto', 'gjk', 'sat'])('collisions have the known answers, by %s', (method) => {
    const cases = casesOf('collide3');
    expect(cases.length).toBeGreaterThan(10);
    for (const { id, a, b, expect: wanted, tolerance } of cases) {
      checkPair(a, b, method, { gap: wanted.distance ?? -wanted.depth, overlap: wanted.overlap, tolerance, id });
    }
  });
});

const meshPoints = (name) =>
  readShared(`data/shapes/${name}.obj`)
    .split('\n')
    .filter((line) => line.startsWith('v '))
    .map((line) => vec(...line.trim().split(/\s+/).slice(1).map(Number)));

it.skipIf(!hasShared).each([1, 10])(
  'a robot link %i times its size tumbles through a ship alike by both methods',
  (scale) => {
    const link = hull(meshPoints('link_7_polytope').map((point) => times(point, scale)));
    const ship = hull(meshPoints('craft_racer'));
    let touching = 0;
    for (let step = 0; step <= 300; step++) {
      const a = body(ship, vec(0, 0, 0), about(vec(1, 2, 3), step / 41));
      const b = body(link, vec(step / 75 - 2, 0.1, 0.05), about(vec(-2, 1, 1), step / 7));
      const contact = collide(a, b, { method: 'gjk' });
      if (!contact) expect(collide(a, b, { method: 'sat' })).toBeUndefined();
      else for (const method of ['gjk', 'sat']) checkPair(a, b, method, { gap: -contact.depth, tolerance: 1e-12 });
      if (contact) touching++;
    }
    expect(touching).toBeGreaterThan(30);
    expect(touching).toBeLessThan(280);
  },
);
