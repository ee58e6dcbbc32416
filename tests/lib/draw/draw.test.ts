import fc from 'fast-check';
import { collide, computeFlowField, createWorld, op, overlaps, sectorContains } from 'rx-spatial';
import { drawBodies, drawContact, drawField, drawFrame, drawRegion, drawSector } from 'rx-spatial/draw';
import { describe, expect, it } from 'vitest';
import { covers, paper } from './paper.ts';

const between = (min, max) =>
  fc.oneof(
    fc.integer({ min, max }),
    fc.integer({ min: min * 997, max: max * 997 }).map((n) => n / 997),
  );
const vec = fc.record({ x: between(-3, 3), y: between(-3, 3) });
const direction = vec.filter(({ x, y }) => x !== 0 || y !== 0);
const at = (x, y) => ({ x, y });
const disc = (x, y, radius = 1) => ({ shape: { type: 'circle', radius }, position: at(x, y) });
const probes = Array.from({ length: 225 }, (_, n) => at(0.93 * (n % 15) - 6.47, 0.91 * Math.floor(n / 15) - 6.41));

/** Compares a fill with a query, except within a hair of the outline. */
function expectSameArea(fill, contains) {
  const wrong = probes.filter(({ x, y }) => {
    const near = [at(x, y), at(x + 0.01, y), at(x - 0.01, y), at(x, y + 0.01), at(x, y - 0.01)].map(contains);
    return near.every((inside) => inside === near[0]) && covers(fill, at(x, y)) !== near[0];
  });
  expect(wrong).toEqual([]);
}

describe('drawBodies', () => {
  const ell = [at(0, 0), at(4, 0), at(4, 1), at(1, 1), at(1, 3), at(0, 3)];
  const size = between(0, 5);
  const shape = fc.oneof(
    fc.record({ type: fc.constant('circle'), radius: size }),
    fc.record({ type: fc.constant('box'), width: size, height: size }),
    fc.record({ type: fc.constant('capsule'), length: size, radius: size }),
    fc.constantFrom(ell, ell.toReversed()).map((points) => ({ type: 'polygon', points })),
  );

  it('fills just what a body overlaps', () => {
    fc.assert(
      fc.property(fc.record({ shape, position: vec, angle: between(-20, 20) }), (body) => {
        const { context, fills } = paper();
        drawBodies(context, body);
        expectSameArea(fills()[0], (position) => overlaps(body, { shape: { type: 'point' }, position }));
      }),
    );
  });

  it('shows points and segments in a style that only fills', () => {
    const { context, marks } = paper();
    const segment = {
      shape: { type: 'segment', from: at(0, 0), to: at(2, 0) },
      position: at(1, 1),
      angle: Math.PI / 2,
    };
    drawBodies(context, new Set([{ shape: { type: 'point' }, position: at(5, 5) }, segment]), { fill: 'red' });
    expect(covers(marks[0], at(5.1, 5))).toBe(true);
    expect(marks[1]).toMatchObject({ kind: 'stroke', strokeStyle: 'red', rings: [[at(1, 1), at(1, 3)]] });
  });

  it.each([0.01, 1, 500])('keeps a line as wide in pixels at a zoom of %d', (scale) => {
    const { context, marks } = paper({ scale });
    drawBodies(context, disc(0, 0), { stroke: 'red', lineWidth: 3 });
    expect(marks.map(({ kind }) => kind)).toEqual(['stroke']);
    expect(marks[0].lineWidth * scale).toBeCloseTo(3);
  });

  it('names what is wrong, and leaves the context as it was', () => {
    const { context, state } = paper();
    const before = state();
    expect(() => drawBodies(context, { shape: { type: 'sphere' }, position: at(0, 0) })).toThrow(/shape.type/);
    expect(() => drawBodies(context, disc(Number.NaN, 0))).toThrow(/position.x/);
    expect(() => drawBodies(context, disc(0, 0, -1))).toThrow(/shape.radius/);
    expect(() => drawBodies(context, undefined)).toThrow(/bodies is missing/);
    expect(() => drawBodies(context.canvas, [])).toThrow(/2D context/);
    expect(state()).toEqual(before);
  });
});

describe('drawSector', () => {
  it('fills just what the sector contains', () => {
    const opening = fc.oneof(
      fc.record({
        direction,
        angle: fc.oneof(between(0, 6), fc.constantFrom(Math.PI, 2 * Math.PI, 2 * Math.PI - 1e-12)),
      }),
      fc.record({ from: direction, to: direction }),
    );
    const ring = fc.record({ origin: vec, radius: between(2, 7), innerRadius: between(0, 2) });
    fc.assert(
      fc.property(ring, opening, (radii, edges) => {
        const sector = { ...radii, ...edges };
        const { context, fills } = paper();
        drawSector(context, sector);
        expectSameArea(fills()[0], (point) => sectorContains(sector, point));
      }),
    );
  });

  it('outlines a whole disc without a spoke', () => {
    const { context, strokes } = paper();
    drawSector(context, { origin: at(0, 0), radius: 4, direction: at(1, 0), angle: 2 * Math.PI });
    const drawn = strokes()[0].rings.flat();
    expect(drawn.length).toBeGreaterThan(8);
    for (const { x, y } of drawn) expect(Math.abs(Math.hypot(x, y) / 4 - 1)).toBeLessThan(5e-6);
  });
});

it('draws a region, and nothing for an empty one', () => {
  const { context, fills } = paper();
  drawRegion(context, [at(0, 0), at(4, 0), at(0, 4)]);
  drawRegion(context, []);
  expect(fills().map((fill) => [covers(fill, at(1, 1)), covers(fill, at(3, 3))])).toEqual([
    [true, false],
    [false, false],
  ]);
});

it("draws a contact as an arrow from b's outline to a's", () => {
  const { context, strokes } = paper();
  drawContact(context, collide(disc(0, 0, 3), disc(3, 0, 2)));
  expect(strokes()[0].rings[0]).toEqual([at(1, 0), at(3, 0)]);
});

describe('drawField', () => {
  const costs = [1, 1, 1, 1, 1, null, 1, 1, 1, 1, 1, 1];
  const fieldOn = (layout) =>
    computeFlowField({ width: 4, height: 3, cellSize: 2, origin: at(-3, -2), costs, layout }, [at(-2.9, -1.9)]);

  it.each(['square', 'hex-pointy', 'hex-flat'])('paints each %s cell where the field has it', (layout) => {
    const field = fieldOn(layout);
    const { context, fills, strokes } = paper();
    drawField(context, field, { fill: 'teal', stroke: 'white', wall: 'grey', lineWidth: 1e-6 });
    for (const probe of probes) {
      const expected = !field.cellAt(probe) ? [] : field.costAt(probe) === Infinity ? ['grey'] : ['teal'];
      expect(
        fills()
          .filter((fill) => covers(fill, probe))
          .map((fill) => fill.fillStyle),
      ).toEqual(expected);
    }
    expect(strokes()).toHaveLength(10);
    for (const [tail, tip] of strokes().map(({ rings }) => rings[0])) {
      const way = field.directionAt(field.centerOf(field.cellAt(tail)));
      expect(((tip.x - tail.x) * way.x + (tip.y - tail.y) * way.y) / 0.8).toBeCloseTo(1);
    }
  });

  it('leaves out arrows too small to read, and cells off the canvas', () => {
    const [far, away] = [paper({ scale: 2 }), paper({ shift: -500 })];
    for (const { context } of [far, away]) drawField(context, fieldOn('square'));
    expect([far.fills().length, far.strokes().length, away.marks.length]).toEqual([12, 0, 0]);
  });
});

it("draws a frame's entities, its casts at their anchors, and its contacts", () => {
  const world = createWorld({
    initial: [
      { id: 'a', ...disc(5, 0) },
      { id: 'b', ...disc(5, 1.5) },
    ],
  });
  const frame = world.step(
    op.cast('swing', { origin: at(0, 0), radius: 4, direction: at(1, 0), angle: 1 }, { anchor: 'a' }),
  );
  const { context, fills } = paper();
  drawFrame(context, frame);
  const spots = [at(5, -0.5), at(5, 2), at(8, 0.1), at(5, 0.51)];
  expect(fills().map((fill, index) => covers(fill, spots[index]))).toEqual([true, true, true, true]);
  expect(() => drawFrame(context, world)).toThrow(/frame of a 2D world/);
});

it('strokes nothing at a line width of 0, which a canvas would ignore', () => {
  const { context, strokes } = paper();
  const segment = { shape: { type: 'segment', from: at(0, 0), to: at(1, 0) }, position: at(0, 0) };
  drawBodies(context, [segment, disc(0, 0)], { lineWidth: 0 });
  drawContact(context, collide(disc(0, 0), disc(1, 0)), { lineWidth: 0 });
  expect(strokes()).toEqual([]);
});

it('draws a part with a line to its parent, and the body of a cast in place of its sector', () => {
  const hat = { id: 'hat', shape: disc(0, 0).shape, attach: { to: 'a', position: at(0, 3) } };
  const slam = { shape: { type: 'box', width: 4, height: 1 }, position: at(3, 0) };
  const frame = createWorld({ initial: [{ id: 'a', ...disc(5, 0) }, hat] }).step(
    op.cast('slam', slam, { anchor: 'a' }),
  );
  const { context, fills, strokes } = paper();
  drawFrame(context, frame);
  expect([at(9.9, 0.4), at(8, 1)].map((spot) => covers(fills()[2], spot))).toEqual([true, false]);
  expect(strokes().map(({ rings }) => rings)).toContainEqual([[at(5, 0), at(5, 3)]]);
});
