import fc from 'fast-check';
import { latticeInSector, pointsInSector, sectorContains } from 'rx-spatial/geometry';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { anglesOf, FLOATS, float, forAll, KINDS, toward, vec } from '../../../support/geometry.ts';

const quarter = { origin: vec(20, 20), radius: 100, from: vec(1, 0), to: vec(0, 1) };

const forbidden = {
  Module: class {
    constructor() {
      throw new Error('WebAssembly is forbidden here');
    }
  },
};

describe.each([
  ['with WebAssembly', WebAssembly, 1],
  ['without WebAssembly', undefined, 0],
  ['where WebAssembly is forbidden', forbidden, 0],
])('pointsInSector %s', (_, engine, kernels) => {
  let select;
  const instances = [];
  beforeAll(async () => {
    vi.resetModules();
    const Instance = new Proxy(WebAssembly.Instance, {
      construct: (Real, [module]) => instances[instances.push(new Real(module)) - 1],
    });
    select = (await import('../../../../lib/geometry2/sector/points.ts')).pointsInSector;
    vi.stubGlobal('WebAssembly', engine && { Module: engine.Module, Instance });
  });
  afterAll(() => vi.unstubAllGlobals());

  const check = (sector, points) => {
    const [xs, ys] = ['x', 'y'].map((axis) => Float64Array.from(points, (point) => point[axis]));
    const found = select(sector, xs, ys);
    const out = new Uint32Array(points.length).fill(7);
    const reused = select(sector, xs, ys, out);
    expect([reused.join(), reused.buffer === out.buffer]).toEqual([found.join(), true]);
    expect(found).toBeInstanceOf(Uint32Array);
    expect(found.join()).toBe([...points.keys()].filter((index) => sectorContains(sector, points[index])).join());
  };

  it.each(KINDS)('equals sectorContains on %s, and within rounding of every edge', (_, kind) => {
    forAll(100, [kind.sector, fc.array(kind.point(6), { maxLength: 60, size: 'max' })], (sector, points) => {
      const { origin, radius, innerRadius } = sector;
      const { start, opening } = anglesOf(sector);
      const onEdges = [0, 0.3, 0.7, 1].flatMap((turn) =>
        [0, innerRadius, radius / 3, radius, -radius].map((away) => toward(origin, start + turn * opening, away)),
      );
      check(sector, [...points, ...onEdges]);
    });
    expect(instances).toHaveLength(kernels);
  });

  it.each([0, 1, 2, 3, 7, 8, 9, 1023, 1024, 1025, 4099, 131_072, 131_075])('takes %d points', (length) => {
    check(
      quarter,
      Array.from({ length }, (_, index) => vec((index * 37) % 130, (index * 11) % 127)),
    );
    check(quarter, Array(length).fill(vec(21, 21)));
  });

  it('equals sectorContains just to either side of the outline, at any size and distance', () => {
    const units = fc.tuple(fc.constantFrom(1e-40, 1e-9, 0.37, 1, 4e3, 1e7), fc.constantFrom(0, 100, 5e7, 1e8));
    const jitters = fc.sample(float(-4e-4, 4e-4), 400);
    forAll(60, [FLOATS.sector, units], (near, [scale, offset]) => {
      const [radius, innerRadius] = [near.radius * scale, near.innerRadius * scale];
      const sector = { ...near, radius, innerRadius, origin: vec(offset * scale * 0.9, near.origin.y * scale) };
      const { start, opening } = anglesOf(sector);
      const points = jitters.flatMap((jitter, index) => {
        const share = index / jitters.length;
        const [angle, away] = [
          [start + share * opening, radius * (1 + jitter)],
          [start + share * opening, innerRadius + radius * jitter],
          [start + jitter, share * radius],
          [start + opening + jitter, share * radius],
        ][index % 4];
        // With seven that are plainly outside, so that no neighbour's doubt covers for this one.
        return [
          toward(sector.origin, angle, away),
          vec(-1e15, -1e15),
          vec(1e15, 0),
          ...[2, 3, 4, 5, 6].map((radii) => toward(sector.origin, index, radii * radius)),
        ];
      });
      check(sector, points);
    });
  });

  it('reads views from where they start in their buffer', () => {
    const both = Float64Array.from({ length: 6000 }, (_, index) => (index * 37) % 130);
    const [xs, ys] = [both.subarray(1, 2501), both.subarray(3003, 5503)];
    expect(select(quarter, xs, ys)).toEqual(select(quarter, xs.slice(), ys.slice()));
  });

  it('leaves out what is not finite, and keeps an earlier answer as it was', () => {
    const xs = Float64Array.of(Number.NaN, 21, Infinity, 21, 22);
    const ys = Float64Array.of(21, Number.NaN, 21, -Infinity, 22);
    const first = select({ origin: vec(20, 20), radius: 9, direction: vec(1, 0), angle: 2 * Math.PI }, xs, ys);
    expect([...select(quarter, xs.subarray(4), ys.subarray(4))]).toEqual([0]);
    expect([...first]).toEqual([4]);
  });
});

it('pointsInSector names what is wrong', () => {
  const two = new Float64Array(2);
  expect(() => pointsInSector(quarter, [1, 2], two)).toThrow(/xs must be a Float64Array/);
  expect(() => pointsInSector(quarter, two, new Float32Array(2))).toThrow(/ys must be a Float64Array/);
  expect(() => pointsInSector(quarter, two, new Float64Array(3))).toThrow(/ys.length must be that of xs, 2, not 3/);
  expect(() => pointsInSector(quarter, two, two, [0, 0])).toThrow(/out must be a Uint32Array/);
  expect(() => pointsInSector(quarter, two, two, new Uint32Array(1))).toThrow(/at least that of xs, 2, not 1/);
});

describe('latticeInSector', () => {
  it.each(KINDS)('equals sectorContains at every point, for %s', (_, kind) => {
    const side = fc.integer({ min: 0, max: 24 });
    forAll(200, [kind.sector, side, side, side], (near, width, height, shift) => {
      const sector = { ...near, origin: vec(near.origin.x + shift, near.origin.y + 4), radius: near.radius * 3 };
      const wanted = Array.from(
        { length: width * height },
        (_, at) => +sectorContains(sector, vec(at % width, Math.floor(at / width))),
      );
      const used = new Uint8Array(width * height).fill(7);
      expect(latticeInSector(sector, width, height).join('')).toBe(wanted.join(''));
      expect(latticeInSector(sector, width, height, used)).toBe(used);
      expect(used.join('')).toBe(wanted.join(''));
    });
  });

  it('draws the classic picture from either form', () => {
    const facing = { origin: vec(20, 20), radius: 100, direction: vec(1, 1), angle: Math.PI / 2 };
    const picture = latticeInSector(quarter, 100, 100);
    expect(picture.reduce((sum, star) => sum + star, 0)).toBe(6239);
    expect(latticeInSector(facing, 100, 100)).toEqual(picture);
  });

  it('names what is wrong', () => {
    expect(() => latticeInSector(quarter, 1.5, 2)).toThrow(/width must be a whole number/);
    expect(() => latticeInSector(quarter, 1e6, 1e6)).toThrow(/width \* height must be at most/);
    expect(() => latticeInSector(quarter, 2, 2, new Uint8Array(5))).toThrow(/out.length must be width \* height, 4/);
    expect(() => latticeInSector(quarter, 1, 1, [0])).toThrow(/out must be a Uint8Array/);
  });
});
