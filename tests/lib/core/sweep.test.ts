// The helpers that a custom operator needs, in both dimensions.
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';
import { body, circle, coreOf, forAll, KINDS, vec } from '../../support/geometry.ts';
import { cornersOf, ORIGIN, KINDS as SOLID_KINDS, sphere } from '../geometry3/solids.ts';

describe.each([
  ...KINDS.map(([name, kind]) => [`2D ${name}`, flat, kind, (each) => coreOf(each).corners]),
  ...SOLID_KINDS.map(([name, kind]) => [`3D ${name}`, solid, kind, cornersOf]),
])('%s', (_name, api, kind, verticesOf) => {
  test('bounds reach exactly as far as the body does', () => {
    forAll(300, [kind.body()], (each) => {
      const { min, max } = api.bounds(each);
      for (const axis of Object.keys(each.position)) {
        const values = verticesOf(each).map((vertex) => vertex[axis]);
        expect(min[axis]).toBeCloseTo(Math.min(...values) - (each.shape.radius ?? 0), 11);
        expect(max[axis]).toBeCloseTo(Math.max(...values) + (each.shape.radius ?? 0), 11);
      }
    });
  });

  test('sweep gives the hit that a world gives', () => {
    forAll(300, [kind.body(6), kind.point(6), kind.body()], (mover, to, other) => {
      const { frame } = api.createWorld({ initial: [{ id: 1, ...other }] });
      const [expected] = frame.sweep(mover, to).map(({ entity: _, ...hit }) => hit);
      expect(api.sweep(mover, to, other)).toEqual(expected);
    });
  });
});

test('inSphere finds what has any part in the ball, in the past too', () => {
  const world = solid.createWorld({
    initial: [3, 3.1].map((z) => ({ id: z, shape: sphere(1), position: { ...ORIGIN, z } })),
  });
  const frame = world.step(solid.op.remove(3));
  expect(frame.inSphere(ORIGIN, 2)).toEqual([]);
  expect(frame.at(0).inSphere(ORIGIN, 2)).toMatchObject([{ id: 3 }]);
});

test('sinCos is exact at quarter turns', () => {
  expect(flat.sinCos(-Math.PI)).toEqual({ cos: -1, sin: 0 });
});

test('bad input is named', () => {
  expect(() => flat.sinCos(Number.NaN)).toThrow('angle must be a finite number');
  expect(() => flat.bounds({ shape: circle(1) })).toThrow('body.position is missing');
  expect(() => flat.sweep(body(circle(1)), vec(1), body(circle(1)))).toThrow('to.y is missing');
  expect(() => flat.sweep(body(circle(1)), vec(1, 1))).toThrow('other is missing');
});
