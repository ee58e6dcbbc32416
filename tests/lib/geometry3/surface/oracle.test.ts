// Meshes and heightfields against a hull for each triangle.
import { ok } from 'node:assert';
import { bounds, collide, distance, overlaps, sectorOverlaps, sweep } from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';
import { readBody3 } from '../../../../lib/geometry3/shapes/placed.ts';
import { space3 } from '../../../../lib/spaces/space3.ts';
import { runs, SEED } from '../../../support/runs.ts';
import { random } from '../../../support/scenes.ts';
import { add, body, box, capsule, dot, hull, minus, norm, shifted, sphere, vec } from '../solids.ts';
import { hullsOf, inWorld, meshOf } from './meshes.ts';

/** On whole numbers, and with quarter turns, things touch exactly all the time. */
function casesOf(whole, seed) {
  const next = random(seed + 100 * SEED);
  const number = (least, most) =>
    whole ? Math.round(least + (most - least) * next()) : least + (most - least) * next();
  const point = (size) => vec(number(-size, size), number(-size, size), number(-size, size));
  const pick = (...choices) => choices[Math.floor(next() * choices.length)];
  const rotation = () =>
    whole ? pick(undefined, { x: 1, y: 0, z: 0, w: 1 }, { x: 0, y: -1, z: 0, w: 1 }) : { ...point(1), w: next() };
  const near = (center) => [0, 1, 2].map(() => add(center, point(2)));
  const soup = () =>
    meshOf([
      [vec(0, 0, 0), vec(1, 0, 0), vec(0, 0, 1)],
      ...Array.from({ length: Math.floor(30 * next()) }, () => near(point(3))),
    ]);
  const field = () => {
    const [columns, rows] = [2 + Math.floor(5 * next()), 2 + Math.floor(5 * next())];
    return {
      type: 'heightfield',
      columns,
      rows,
      cellSize: number(1, 2),
      heights: Array.from({ length: columns * rows }, () => number(-1, 1)),
    };
  };
  const convex = () =>
    pick(
      sphere(0),
      sphere(number(0, 2)),
      box(number(1, 3), number(0, 3), number(1, 2)),
      capsule(number(1, 3), number(0, 1)),
      hull([...near(point(1)), point(1)]),
    );
  return Array.from({ length: runs(250).numRuns }, () => {
    const surface = body(pick(soup, field)(), point(pick(3, 1e5)), rotation());
    const nearby = () => inWorld(surface, add(point(3), vec(2, 0, 2), surface.shape.type === 'mesh' ? 0 : 1));
    const hulls = hullsOf(surface);
    return {
      surface,
      hulls,
      present: hulls.filter(Boolean),
      probe: body(convex(), nearby(), rotation()),
      to: nearby(),
      number,
      point,
    };
  });
}

const close = (actual, expected, tolerance = 1e-9) =>
  ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

describe.each([true, false])('on whole numbers: %s', (whole) => {
  test('overlap, distance, gap and bounds', () => {
    for (const { surface, present, probe } of casesOf(whole, 1)) {
      const least = Math.min(...present.map((each) => distance(each, probe)));
      close(distance(surface, probe), least);
      expect(overlaps(probe, surface)).toBe(least === 0);
      const gap = space3.gap(readBody3(surface, 'a'), readBody3(probe, 'b'));
      const deepest = Math.max(0, ...present.map((each) => collide(each, probe)?.depth ?? 0));
      ok(gap <= least && gap >= -deepest);
      close(bounds(surface).max.x, Math.max(...present.map((each) => bounds(each).max.x)));
    }
  });

  test('a contact lies on its triangle, and pushing by it leaves the body touching that', () => {
    let contacts = 0;
    for (const { surface, hulls, present, probe } of casesOf(whole, 2)) {
      const contact = collide(surface, probe);
      expect(contact !== undefined).toBe(overlaps(surface, probe));
      if (!contact) continue;
      contacts++;
      const { normal, depth, points, triangle } = contact;
      const pushed = shifted(probe, normal, depth);
      close(norm(normal), 1);
      close(distance(hulls[triangle], pushed), 0);
      close(collide(hulls[triangle], pushed)?.depth ?? 0, 0);
      for (const point of points)
        for (const on of [hulls[triangle], pushed]) close(distance(on, body(sphere(0), point)), 0, 1e-7);
      if (probe.shape.type === 'sphere')
        close(depth, Math.max(...present.map((each) => collide(each, probe)?.depth ?? 0)));
      const flipped = collide(probe, surface, { method: 'sat' });
      expect([flipped.depth, flipped.triangle]).toEqual([depth, triangle]);
      close(dot(flipped.normal, normal), -1);
      close(norm(minus(add(flipped.points[0], normal, depth), points[0])), 0);
    }
    expect(contacts).toBeGreaterThan(40);
  });

  test('rays and sweeps', () => {
    let hits = 0;
    for (const { surface, hulls, present, probe, to } of casesOf(whole, 3)) {
      for (const mover of [probe, { ...probe, shape: sphere(0) }]) {
        const first = Math.min(...present.map((each) => sweep(mover, to, each)?.fraction ?? Infinity));
        const hit = sweep(mover, to, surface);
        expect(hit !== undefined).toBe(first < Infinity);
        if (!hit) continue;
        hits++;
        close(hit.fraction, first, 1e-7);
        close(norm(hit.normal), 1);
        if (first === 0) continue;
        const move = minus(to, mover.position);
        for (const on of [hulls[hit.triangle], shifted(mover, move, hit.fraction)])
          close(distance(on, body(sphere(0), hit.point)), 0, 1e-5);
        ok(dot(hit.normal, move) < 1e-6);
      }
    }
    expect(hits).toBeGreaterThan(100);
  });

  test('cones and fans', () => {
    const verdicts = new Set();
    for (const [index, { surface, present, to, number, point }] of casesOf(whole, 4).entries()) {
      const radius = number(1, 4);
      const direction = { ...point(2), x: 1 };
      const cone = {
        origin: to,
        radius,
        innerRadius: index % 3 ? 0 : radius / 2,
        direction,
        angle: (number(0, 4) * Math.PI) / 2,
      };
      const sector = index % 2 ? cone : { ...cone, height: number(0, 2) };
      const verdict = present.some((each) => sectorOverlaps(sector, each));
      expect(sectorOverlaps(sector, surface)).toBe(verdict);
      verdicts.add(verdict);
    }
    expect(verdicts.size).toBe(2);
  });
});
