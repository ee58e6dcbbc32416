import fc from 'fast-check';
import { collide, computeFlowField, createWorld, distance, overlaps, record, replay, sectorOverlaps } from 'rx-spatial';
import { drawBodies } from 'rx-spatial/draw';
import { describe, expect, it } from 'vitest';
import { body, box, circle, forAll, KINDS, POINT, polygon, shifted, toward, vec } from '../../../support/geometry.ts';
import { covers, paper } from '../../draw/paper.ts';

const ring = (...pairs) => polygon(...pairs).points;
const square = (x, y, side) => ring([x, y], [x + side, y], [x + side, y + side], [x, y + side]);
const holed = (points, ...holes) => ({ type: 'polygon', points, holes });
const frameOf = (bodies) => createWorld({ initial: bodies.map((each, id) => ({ ...each, id })) }).frame;
const room = body(holed(square(0, 0, 40), square(5, 5, 30)));

/** A board of 4 by 4 cells, with some inner cells cut out, and the same as separate tiles. Holes may meet at a vertex. */
const boards = fc.tuple(fc.constantFrom([5], [6, 9], [5, 10], [10]), fc.boolean()).map(([cut, clockwise]) => {
  const cornerOf = (cell) => [2 * (cell % 4) - 4, 2 * (cell >> 2) - 4];
  const holes = cut.map((cell) => square(...cornerOf(cell), 2)).map((hole) => (clockwise ? hole.reverse() : hole));
  const kept = [...Array(16).keys()].filter((cell) => !cut.includes(cell));
  return {
    whole: body(holed(square(-4, -4, 8), ...holes)),
    tiles: kept.map((cell) => body({ type: 'polygon', points: square(...cornerOf(cell), 2) })),
  };
});

describe.each(KINDS)('a polygon with holes, among %s,', (_, kind) => {
  const small = fc.oneof(
    kind.body(),
    fc.record({ shape: fc.constantFrom(POINT, circle(0.5)), position: kind.point(2) }),
  );

  it('is as near as its tiles are, and pushes out through a real side', () => {
    forAll(400, [boards, small], ({ whole, tiles }, other) => {
      const wanted = Math.min(...tiles.map((tile) => distance(tile, other)));
      expect(distance(whole, other)).toBeCloseTo(wanted, 12);
      const contact = collide(whole, other);
      expect([overlaps(whole, other), contact !== undefined]).toEqual([wanted === 0, wanted === 0]);
      for (const { x, y } of contact?.points ?? []) {
        const outside = shifted(body(POINT, x, y), contact.normal, 1e-6);
        expect(distance(whole, body(POINT, x, y))).toBeCloseTo(0, 9);
        expect(collide(whole, outside)?.depth ?? 0).toBeLessThan(1e-9);
      }
    });
  });

  it('stops a sweep where its tiles do', () => {
    forAll(300, [boards, small, kind.point(6)], ({ whole, tiles }, mover, to) => {
      const first = (bodies) => frameOf(bodies).sweep(mover, to)[0]?.fraction ?? 2;
      expect(first([whole])).toBeCloseTo(first(tiles), 7);
    });
  });

  it('is in the sectors that its tiles are in, and hides what they hide', () => {
    forAll(300, [boards, kind.sector, small], ({ whole, tiles }, wide, target) => {
      const sector = { ...wide, radius: wide.radius / 2, innerRadius: wide.innerRadius / 2 };
      expect(sectorOverlaps(sector, whole)).toBe(tiles.some((tile) => sectorOverlaps(sector, tile)));
      const seen = (targets, blockers) =>
        frameOf([...targets, ...blockers.map((each) => ({ ...each, layer: 2 }))]).inSector(sector, {
          mask: 1,
          blockedBy: 2,
        }).length > 0;
      if (overlaps(whole, body(POINT, sector.origin.x, sector.origin.y))) return;
      expect(seen([target], [whole])).toBe(seen([target], tiles));
      expect(seen([whole], [target])).toBe(seen(tiles, [target]));
    });
  });
});

describe('holes', () => {
  it('hold a body that stands at the position of the polygon', () => {
    const world = createWorld({
      initial: [
        { id: 'ring', ...body(holed(square(-9, -9, 18), square(-5, -5, 10))) },
        { id: 'ball', ...body(circle(1)) },
      ],
    });
    expect(world.frame.contacts()).toEqual([]);
    expect(world.frame.inCircle(vec(0, 0), 2).map(({ id }) => id)).toEqual(['ball']);
    expect(world.frame.moveAndSlide(world.frame.get('ball'), vec(50, 0)).position.x).toBeCloseTo(4, 9);
  });

  it('may touch the outline at a point, and have no area', () => {
    const shape = holed(square(0, 0, 8), ring([0, 4], [4, 2], [4, 6]), ring([6, 6], [7, 7]));
    expect([3, 5].map((x) => distance(body(shape), body(POINT, x, 4)))).toEqual([1, 0]);
  });

  it('are open ground in a flow field, and empty in a drawing', () => {
    const field = computeFlowField({ width: 40, height: 40 }, [vec(20.5, 20.5)], { obstacles: [room] });
    expect([10.5, 2.5].map((x) => field.distanceAt(vec(x, 20.5)))).toEqual([10, Infinity]);
    for (const hole of [square(5, 5, 30), square(5, 5, 30).reverse()]) {
      const { context, fills } = paper();
      drawBodies(context, body(holed(square(0, 0, 40), hole)));
      expect([2, 20].map((x) => covers(fills()[0], vec(x, 20)))).toEqual([true, false]);
    }
  });

  it('are recorded and replayed', () => {
    const world = createWorld();
    const lines = [];
    world.frames$.pipe(record()).subscribe((line) => lines.push(line));
    world.step([{ op: 'add', id: 1, ...room }]);
    world.step([{ op: 'add', id: 2, ...body({ type: 'polygon', points: room.shape.points }) }]);
    world.dispose();
    let shapes;
    replay(lines).subscribe((frame) => {
      shapes = frame.entities().map(({ shape }) => shape);
    });
    expect(shapes).toStrictEqual([room.shape, { type: 'polygon', points: room.shape.points }]);
  });

  it('are seen to change', () => {
    const shape = holed(square(0, 0, 9));
    const isSolid = () => overlaps(body(shape), body(POINT, 4, 4));
    expect(isSolid()).toBe(true);
    shape.holes.push(square(3, 3, 2));
    expect(isSolid()).toBe(false);
    shape.holes = undefined;
    expect(isSolid()).toBe(true);
  });

  it.each([
    [[square(20, 20, 2)], /a\.shape\.holes must lie inside the outline.*\(20, 20\)/],
    [[square(8, 4, 2)], /a\.shape\.holes must lie inside the outline.*\(9, 4\)/],
    [[square(1, 1, 6), square(2, 2, 1)], /a\.shape\.holes must .*\(2, 2\)/],
    [square(1, 1, 1), /a\.shape\.holes\[0\] must be an array/],
    [[[vec(1, Number.NaN)]], /a\.shape\.holes\[0\]\[0\]\.y/],
    [Array(3).fill(Array(40_000).fill(vec(1, 1))), /at most 100000 points/],
  ])('are refused with the cause, case %#', (holes, message) => {
    expect(() => overlaps(body(holed(square(0, 0, 9), ...holes)), body(POINT))).toThrow(message);
  });
});

describe('the slit of a keyhole', () => {
  const keyhole = body(
    polygon([0, 0], [40, 0], [40, 40], [0, 40], [0, 20], [5, 20], [5, 35], [35, 35], [35, 5], [5, 5], [5, 20], [0, 20]),
  );

  it('is no surface for a contact', () => {
    expect(collide(keyhole, body(circle(1), 3.5, 20.2))).toMatchObject({ normal: vec(1, 0), depth: 2.5 });
    expect(collide(keyhole, body(box(2, 2), 0, 20)).points).toEqual([vec(0, 21), vec(0, 19)]);
    const [, floats] = KINDS[1];
    forAll(300, [floats.convexBody], (near) => {
      const other = shifted(near, vec(2.5, 20));
      expect(collide(keyhole, other)?.depth ?? -1).toBeCloseTo(collide(room, other)?.depth ?? -1, 9);
    });
  });

  it('is no surface for a ray', () => {
    for (const y of [-40, 0, 20, 30, 90]) {
      expect(frameOf([keyhole]).raycast(vec(-5, y), vec(5, 40 - y)).normal).toEqual(vec(-1, 0));
    }
  });
});

describe('two concave polygons of many vertices', () => {
  const blob = (length, radius) => ({
    type: 'polygon',
    points: Array.from({ length }, (_, index) => {
      const angle = (2 * Math.PI * index) / length;
      return toward(vec(0, 0), angle, radius * (1 + 0.001 * Math.cos(100 * angle)));
    }),
  });
  const [large, small] = [body(blob(3000, 100)), body(blob(1200, 50))];

  it('are pushed apart along the line of their centres, by about their overlap', () => {
    for (const [a, b, sign] of [
      [large, shifted(small, vec(0, 130)), 1],
      [shifted(small, vec(0, 130)), large, -1],
    ]) {
      const { normal, depth } = collide(a, b);
      expect(normal.y).toBeCloseTo(sign, 3);
      expect(depth).toBeCloseTo(20.1, 0);
    }
  });

  it('overlap when one holds the other, and have a distance when apart', () => {
    expect(collide(large, small).depth).toBeGreaterThan(140);
    expect(overlaps(body(blob(3000, 10)), small)).toBe(true);
    expect(collide(large, shifted(small, vec(160, 0)))).toBeUndefined();
    expect(distance(large, shifted(small, vec(160, 0)))).toBeCloseTo(9.85, 9);
  });
});

describe('a range that stands for no limit', () => {
  it.each([1e9, 1e12, 1e15])('of %d blurs no ray, sector or cover', (range) => {
    for (const shape of [circle(0.5), box(1, 1)]) {
      const frame = frameOf([body(shape, 10, 0), body(shape, 5, 0.6)]);
      expect(frame.raycastAll(vec(0, 0), vec(range, 0)).map(({ point }) => point.x)).toEqual([expect.closeTo(9.5, 9)]);
      const ray = { origin: vec(0, 0), radius: range, direction: vec(1, 0), angle: 0 };
      expect(frame.inSector(ray).map(({ id }) => id)).toEqual([0]);
      expect(frame.inSector({ ...ray, angle: 0.5 }, { blockedBy: 1 }).map(({ id }) => id)).toEqual([0, 1]);
    }
  });
});
