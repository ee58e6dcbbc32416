import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  anglesOf,
  body,
  box,
  circle,
  coreOf,
  edgesOf,
  forAll,
  KINDS,
  lengthBetween,
  signedDistance,
  toward,
  vec,
} from '../../../support/geometry.ts';
import { reachOf } from './rays.ts';
import { allRound, frameOf, WALL } from './scene.ts';

const regionOf = (walls, sector) => frameOf(walls).visibleRegion(sector, { blockedBy: WALL });
const areaOf = (ring) => edgesOf(ring).reduce((sum, [a, b]) => sum + (a.x * b.y - a.y * b.x) / 2, 0);

describe('visibleRegion', () => {
  it.each(KINDS)('holds what rays reach and nothing else, among %s', (_, kind) => {
    forAll(200, [kind.sector, fc.array(kind.body(6), { maxLength: 8 })], (near, walls) => {
      const sector = { ...near, radius: near.radius + 4 };
      const { origin, radius, innerRadius } = sector;
      const region = { corners: regionOf(walls, sector), radius: 0 };
      const cores = walls.map(coreOf);
      const { start, opening } = anglesOf(sector);
      const wrong = [];
      for (let turn = 0.0123; turn < 2 * Math.PI; turn += 0.1) {
        const reach = turn <= opening ? Math.min(radius, reachOf(cores, origin, start + turn)) : 0;
        for (const depth of [reach - 0.02, reach + 0.02, innerRadius - 0.02, innerRadius + 0.02, radius - 0.02]) {
          if (depth <= 0) continue;
          const outside = signedDistance(region, toward(origin, start + turn, depth));
          if ((depth >= innerRadius && depth <= reach ? outside : -outside) > 0.005) wrong.push({ turn, depth });
        }
      }
      expect(wrong).toEqual([]);
    });
  });

  it('is the sector itself where nothing blocks, from the origin anticlockwise', () => {
    const region = regionOf([], { origin: vec(1, 2), radius: 10, from: vec(1, 0), to: vec(0, 1) });
    expect([region[0], region[1], region.at(-1)]).toEqual([vec(1, 2), vec(11, 2), vec(1, 12)]);
    expect(areaOf(region) / (25 * Math.PI)).toBeCloseTo(1, 2);
    expect(areaOf(regionOf([], { ...allRound(0, 0, 2), innerRadius: 1 })) / (3 * Math.PI)).toBeCloseTo(1, 2);
  });

  it('is the room, without a spike at any seam', () => {
    const sides = [-1, 0, 1].flatMap((along) => [
      [along, 2],
      [along, -2],
      [2, along],
      [-2, along],
    ]);
    const region = regionOf(
      sides.map(([x, y]) => body(box(1, 1), x, y)),
      allRound(0.5, 0.5),
    );
    expect(areaOf(region)).toBeCloseTo(9, 9);
    for (const { x, y } of region) expect(Math.max(Math.abs(x), Math.abs(y))).toBeCloseTo(1.5, 9);
  });

  it('follows the near side of a round blocker', () => {
    const near = regionOf([body(circle(2), 5, 0)], { ...allRound(), angle: 0.5 }).slice(1);
    expect(near.length).toBeGreaterThan(8);
    for (const point of near) expect(lengthBetween(point, vec(5, 0))).toBeCloseTo(2, 9);
  });

  it('is empty from inside a wall', () => {
    expect([regionOf([body(box(2, 2))], allRound()), regionOf([body(circle(1))], allRound())]).toEqual([[], []]);
  });
});
