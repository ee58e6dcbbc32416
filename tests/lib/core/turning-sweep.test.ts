import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { atRest, readPlaced } from '../../../lib/core/placed.ts';
import { Trajectory } from '../../../lib/core/trajectory.ts';
import { TurningSweep } from '../../../lib/core/turning-sweep.ts';
import { space2 } from '../../../lib/spaces/space2.ts';
import { space3 } from '../../../lib/spaces/space3.ts';
import { body, box, circle, forAll, KINDS, POINT, segment, toward, vec } from '../../support/geometry.ts';
import * as solids from '../geometry3/solids.ts';

/** `links` are pairs of bodies, the mover's own first. Only the first shape counts. */
function moverOf(space, links) {
  const trajectory = new Trajectory(space);
  for (const [from, to = from] of links) {
    const link = trajectory.addLink();
    Object.assign(link.from, readPlaced(space, from, 'from'));
    Object.assign(link.to, readPlaced(space, to, 'to'));
  }
  const prepared = space.prepare(links[0][0].shape);
  return { prepared, trajectory: trajectory.measure(prepared.coreBoundingRadius) };
}

/** The hit, and how many steps it took. */
function sweepOf(space, a, b) {
  let steps = 0;
  const separatingAxis = (...values) => ++steps && space.separations.separatingAxis(...values);
  const counting = { ...space, separations: { ...space.separations, separatingAxis } };
  return { ...new TurningSweep(counting).firstHit(moverOf(space, a), moverOf(space, b)), steps };
}

const SUBSTEPS = 150;

describe.each([
  ...KINDS.map(([name, kind]) => [`2D ${name}`, space2, kind.body(3), kind.body(6), 500]),
  ...solids.KINDS.map(([name, kind]) => [`3D ${name}`, space3, kind.body(2), kind.body(4), 200]),
])('in %s', (_name, space, near, far, count) => {
  const link = (poses) => fc.oneof(fc.tuple(poses, poses), fc.tuple(poses));
  const chain = fc.tuple(fc.array(link(near), { maxLength: 2 }), link(far)).map(([parts, root]) => [...parts, root]);

  test('no substep touches before the hit, and the bodies touch at it', () => {
    forAll(count, [chain, chain], (first, second) => {
      const movers = [first, second].map((links) => moverOf(space, links));
      const at = (time) => movers.map(({ prepared, trajectory }) => trajectory.place(atRest(space, prepared), time));
      const hit = new TurningSweep(space).firstHit(...movers);
      const times = Array.from({ length: SUBSTEPS + 1 }, (_, step) => step / SUBSTEPS);
      const touch = times.find((time) => space.gap(...at(time)) <= 0);
      if (touch !== undefined) expect(hit?.fraction).toBeLessThanOrEqual(touch);
      if (!hit) return;
      expect(space.distance(...at(hit.fraction))).toBeLessThan(1e-10);
      if (hit.fraction === 0) return;
      for (const each of at(hit.fraction)) {
        const point = readPlaced(space, { shape: space.ball(0).shape, position: hit.points[0] }, 'point');
        expect(space.distance(point, each)).toBeLessThan(1e-6);
      }
    });
  });
});

describe('a blade without width', () => {
  const blade = segment(0, 0, 1, 0);
  const swing = (from, to, shape = blade) => [[body(shape, 0, 0, from), body(shape, 0, 0, to)]];
  const standing = (shape, { x, y }) => [[body(shape, x, y)]];

  test.each([1, 0.5, 1e-3, 1e-6])('hits a point %d along it, when it gets there', (radius) => {
    const { fraction, normal, steps } = sweepOf(space2, swing(0, 3), standing(POINT, toward(vec(0, 0), 2, radius)));
    expect(fraction).toBeCloseTo(2 / 3, 5);
    if (radius < 1) expect(normal.x).toBeCloseTo(-Math.sin(2), 5);
    expect(steps).toBeLessThan(radius < 1e-3 ? 5000 : 200);
  });

  test.each([
    [0, true],
    [1e-11, false],
    [1e-6, false],
  ])('with a wall %d beyond its tip, hits: %s, in few steps', (gap, hits) => {
    const { fraction, steps } = sweepOf(space2, swing(-1, 1), standing(box(2, 100), vec(2 + gap, 0)));
    expect(fraction).toEqual(hits ? expect.closeTo(0.5, 5) : undefined);
    expect(steps).toBeLessThan(100);
  });

  test('circles a post that it all but touches, in a bounded number of steps', () => {
    const { fraction, steps } = sweepOf(
      space2,
      swing(0, 3, segment(1, 0, 2, 0)),
      standing(circle(1 - 1e-11), vec(0, 0)),
    );
    expect(fraction).toBeUndefined();
    expect(steps).toBeLessThan(5000);
  });

  test('crosses a wire in 3D', () => {
    const { about, capsule, Y, Z } = solids;
    const spin = [0, 2].map((angle) => solids.body(capsule(2, 0), solids.ORIGIN, about(Z, angle)));
    const wire = solids.body(capsule(2, 0), solids.vec(0, 0.5, 0.3), about(Y, 1.5));
    const where = Math.atan2(0.5, 0.3 / Math.tan(1.5));
    expect(sweepOf(space3, [spin], [[wire]]).fraction).toBeCloseTo(where / 2, 9);
  });
});
