import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { angleBetween, sinCos } from '../../../../lib/core/math/trig.ts';
import { float, forAll } from '../../../support/geometry.ts';

describe('turnOf', () => {
  const counts = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -1e9, max: 1e9 }));

  it('is exactly 0 or ±1 at multiples of a quarter turn', () => {
    const turns = [
      { cos: 1, sin: 0 },
      { cos: 0, sin: 1 },
      { cos: -1, sin: 0 },
      { cos: 0, sin: -1 },
    ];
    forAll(400, [counts], (quarters) => expect(sinCos((quarters * Math.PI) / 2)).toEqual(turns.at(quarters % 4)));
  });

  it('is equal in size half-way between', () => {
    forAll(400, [counts], (quarters) => {
      const angle = ((2 * quarters + 1) * Math.PI) / 4;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((value) => Math.sign(value) * Math.SQRT1_2);
      expect(sinCos(angle)).toEqual({ cos, sin });
    });
  });

  it("is within rounding of the engine's own", () => {
    forAll(1200, [fc.oneof(float(-7, 7), float(-1e6, 1e6))], (angle) => {
      const { cos, sin } = sinCos(angle);
      const error = Math.hypot(cos - Math.cos(angle), sin - Math.sin(angle));
      expect(error).toBeLessThan(Number.EPSILON * (1 + Math.abs(angle)));
    });
  });

  it('is a unit vector for any angle', () => {
    forAll(1200, [fc.oneof(float(-7, 7), float(-1e15, 1e15))], (angle) => {
      const { cos, sin } = sinCos(angle);
      expect(Math.hypot(cos, sin)).toBeCloseTo(1, 15);
    });
  });
});

it('angleBetween turns the short way to the same direction', () => {
  forAll(400, [float(-50, 50), float(-50, 50)], (from, to) => {
    const turn = angleBetween(from, to);
    expect(Math.abs(turn)).toBeLessThanOrEqual(Math.PI);
    expect(Math.sin((from + turn - to) / 2)).toBeCloseTo(0, 12);
  });
});
