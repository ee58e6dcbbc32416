import fc from 'fast-check';
import { sectorOverlaps } from 'rx-spatial';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  capsule,
  circle,
  coreOf,
  FLOATS,
  forAll,
  KINDS,
  lengthBetween,
  POINT,
  polygon,
  rescaled,
  segment,
  signedDistance,
  toward,
  vec,
} from '../../../support/geometry.ts';
import { anglesToTry, entryOf, grown, reachOf } from './rays.ts';
import { allRound, frameOf, TARGET, WALL } from './scene.ts';

const sees = (walls, target, sector = allRound(), cover = 'any') =>
  frameOf(walls, [target]).inSector(sector, { mask: TARGET, blockedBy: WALL, cover }).length === 1;

const tile = (x, y) => body(box(1, 1), x, y);

describe.each(KINDS)('cover among %s', (_, kind) => {
  const walls = fc.array(kind.body(6), { minLength: 1, maxLength: 6 });
  const sector = kind.sector.map((near) => ({ ...near, radius: near.radius + 4 }));

  it('agrees with dense rays on any part of a target', () => {
    forAll(400, [sector, walls, kind.body(5)], (sector, walls, target) => {
      fc.pre(sectorOverlaps(sector, target));
      const { origin, radius, innerRadius } = sector;
      const cores = [target, ...walls].map(coreOf);
      const seenByRays = (aim, blockers, count, margin) =>
        anglesToTry(sector, cores, count).some((angle) => {
          const depth = entryOf(aim, origin, angle, innerRadius);
          return depth <= radius && depth + margin < reachOf(blockers, origin, angle);
        });
      // Each answer gets the benefit of a small doubt.
      const [aim, ...blockers] = cores;
      if (sees(walls, target, sector)) {
        const seen = (count) => seenByRays(grown(aim, 0.005), blockers, count, 0);
        const touchesOrigin = innerRadius === 0 && signedDistance(aim, origin) < 1e-12;
        expect(touchesOrigin || seen(100) || seen(20_000)).toBe(true);
      } else {
        const thicker = blockers.map((core) => grown(core, 1e-9));
        expect(seenByRays(aim, thicker, 500, 1e-4)).toBe(false);
      }
    });
  });

  it('agrees with one ray on the centre of a target', () => {
    forAll(1000, [sector, walls, kind.body(5)], (sector, walls, target) => {
      fc.pre(sectorOverlaps(sector, target));
      const { origin } = sector;
      const { x, y } = target.position;
      // From the rim of something round, a ray with a head start cannot tell a graze.
      fc.pre(walls.map(coreOf).every((core) => core.radius === 0 || Math.abs(signedDistance(core, origin)) > 1e-9));
      const blockers = walls.map((wall) => grown(coreOf(wall), 1e-12));
      const reach = reachOf(blockers, origin, Math.atan2(y - origin.y, x - origin.x));
      expect(sees(walls, target, sector, 'center')).toBe(reach > lengthBetween(origin, target.position) - 1e-5);
    });
  });

  it('answers alike in pixels, in kilometres and far from the origin', () => {
    const units = fc.constantFrom([37, 0], [0.001, 0], [0.1, 1e5]);
    forAll(400, [sector, walls, kind.body(5), units], (sector, walls, target, [scale, offset]) => {
      const convert = (each) => rescaled(each, scale, offset);
      const { origin, radius, innerRadius } = sector;
      const converted = { ...sector, origin: convert(body(POINT, origin.x, origin.y)).position };
      Object.assign(converted, { radius: radius * scale, innerRadius: innerRadius * scale });
      // Rounding turns a touch on an arc into a true chord.
      const trimmed = { ...sector, radius: radius - 1e-6, innerRadius: innerRadius && innerRadius + 1e-6 };
      fc.pre(sectorOverlaps(trimmed, target) && sectorOverlaps(converted, convert(target)));
      expect(sees(walls.map(convert), convert(target), converted)).toBe(sees(walls, target, sector));
    });
  });
});

describe('cover', () => {
  const ball = body(circle(1), 10, 0);

  it('hides behind two walls what neither hides alone', () => {
    const walls = [body(box(1, 2), 4, 1), body(circle(1), 6, -0.9)];
    expect([sees([walls[0]], ball), sees([walls[1]], ball), sees(walls, ball)]).toEqual([true, true, false]);
  });

  it('sees through a slit far too narrow to sample', () => {
    const walls = [body(segment(0, 0.1, 0, 5), 5, 0), body(segment(0, -5, 0, 0.1 - 1e-9), 5, 0)];
    expect([sees(walls, ball), sees(walls, ball, allRound(), 'center')]).toEqual([true, false]);
  });

  it.each(['any', 'center'])('lets no sight through a seam, by %s', (cover) => {
    expect(sees([tile(5, 0.5), tile(5, -0.5)], body(POINT, 10, 0), allRound(), cover)).toBe(false);
    for (const target of [body(POINT, 5, 5), body(circle(0.3), 5, 5), tile(3, 3)]) {
      expect(sees([tile(2, 3), tile(3, 2)], target, allRound(), cover)).toBe(false);
    }
    expect(sees([body(circle(1), 5, 1), body(circle(1), 5, -1)], ball, allRound(), cover)).toBe(false);
  });

  it('lets no sight out of a turned room of tiles, wherever it stands', () => {
    forAll(50, [FLOATS.angle, fc.constantFrom(0, 1e3, 1e7)], (angle, offset) => {
      const at = (x, y) => toward(toward(vec(offset, offset), angle, x / 10), angle + Math.PI / 2, y / 10);
      const sides = [-1, 0, 1].flatMap((along) => [at(along, 2), at(along, -2), at(2, along), at(-2, along)]);
      const walls = sides.map(({ x, y }) => body(box(0.1, 0.1), x, y, angle));
      const sector = { ...allRound(offset, offset, 2), innerRadius: 1 };
      expect(sees(walls, body(circle(5), offset, offset), sector)).toBe(false);
    });
  });

  it('stops a ray that grazes', () => {
    for (const wall of [tile(5, 0.5), body(circle(1), 5, 1), body(POINT, 5, 0), body(segment(4, 0, 6, 0))]) {
      expect([sees([wall], body(POINT, 10, 0)), sees([wall], body(POINT, 10, -1e-9))]).toEqual([false, true]);
    }
  });

  it('counts only the part of a target inside the sector', () => {
    const wall = body(segment(2, -0.5, 2, 0.5));
    const long = body(box(1, 10), 6, 0);
    const fan = { ...allRound(), angle: 0.4 };
    expect([sees([wall], long, fan), sees([wall], long, { ...fan, angle: 0.6 })]).toEqual([false, true]);
    expect([sees([wall], long, allRound(0, 0, 5.6)), sees([wall], long, allRound(0, 0, 5.7))]).toEqual([false, true]);
  });

  it('is blocked inside the inner radius too', () => {
    expect(sees([tile(1, 0)], ball, { ...allRound(), innerRadius: 5 })).toBe(false);
  });

  it('is blocked on the way to a centre that is outside the sector', () => {
    const [long, fan] = [body(box(1, 40), 5, 19), { ...allRound(0, 0, 6), angle: 0.2 }];
    expect([sees([], long, fan, 'center'), sees([tile(2.5, 9.5)], long, fan, 'center')]).toEqual([true, false]);
  });

  it('sees a target that leans on a wall or sticks out of it, but not one that is sunk in it or behind it', () => {
    const [thick, thin] = [body(box(4, 20), 7, 0), body(segment(5, -10, 5, 10))];
    for (const wall of [thick, thin]) {
      const seen = (shape, x) => sees([wall], body(shape, x, 0));
      expect([seen(circle(1), 4), seen(circle(1), 5.9), seen(POINT, 5)]).toEqual([true, true, true]);
      expect([seen(circle(1), 6), seen(box(2, 2), 6), seen(POINT, 5.001)]).toEqual([false, false, false]);
    }
  });

  it('sees away from a wall that the origin stands against, and not into it', () => {
    const corner = polygon([0, 0], [0, 3], [-1, 3], [-1, -1], [3, -1], [3, 0]);
    const walls = [tile(-0.5, 0), tile(-0.5, -0.5), body(circle(2), -2, 0), body(capsule(4, 1), -1, 0, Math.PI / 2)];
    for (const wall of [...walls, body(corner)]) {
      expect([sees([wall], body(POINT, 0.01, 5)), sees([wall], body(POINT, -5, -1))]).toEqual([true, false]);
    }
  });

  it('sees from inside a wall only what touches the origin', () => {
    for (const wall of [tile(0, 0), body(circle(1)), body(capsule(2, 1), 0.5, 0.5)]) {
      expect([sees([wall], ball), sees([wall], body(circle(0.1)))]).toEqual([false, true]);
    }
  });

  it('sees the near walls themselves, and not those behind them', () => {
    const frame = frameOf([tile(3, -1), tile(3, 0), tile(3, 1), tile(4, 0)]);
    expect(frame.inSector(allRound(), { blockedBy: WALL }).map(({ id }) => id)).toEqual(['wall 0', 'wall 1', 'wall 2']);
  });

  it('copes with outlines of thousands of corners', () => {
    const cog = (radius) => ({
      type: 'polygon',
      points: Array.from({ length: 4000 }, (_, index) =>
        toward(vec(0, 0), (index * Math.PI) / 2000, radius + (index % 2) / 100),
      ),
    });
    expect([0, 3].map((y) => sees([body(cog(2), 5, 0)], body(cog(2), 12, y * 2)))).toEqual([false, true]);
  });
});
