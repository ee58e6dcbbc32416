import fc from 'fast-check';
import { distance, sectorContains } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, it } from 'vitest';
import { flatBody, flatPoint, flatSector } from '../../../examples/viewer/replay/from-above.ts';

const whole = fc.integer({ min: -2, max: 2 });
const size = fc.integer({ min: 0, max: 3 });
const vec = fc.record({ x: whole, y: whole, z: whole });
const direction = vec.filter(({ x, y, z }) => x || y || z);
const up = fc.constantFrom('y', 'z');
const gapTo = (body, position) => distance(body, { shape: { type: 'point' }, position });

it('shows a solid where an upright line meets it', () => {
  const shape = fc.oneof(
    fc.record({ type: fc.constant('sphere'), radius: size }),
    fc.record({ type: fc.constant('box'), width: size, height: size, depth: size }),
    fc.record({ type: fc.constant('capsule'), length: size, radius: size }),
    fc.record({ type: fc.constant('hull'), points: fc.array(vec, { minLength: 1, maxLength: 7 }) }),
  );
  const rotation = fc.tuple(direction, whole).map(([axis, w]) => ({ ...axis, w }));
  fc.assert(
    fc.property(fc.record({ shape, position: vec, rotation }), vec, up, (body, probe, axis) => {
      const entity = solid.createWorld({ initial: [{ id: 1, ...body }] }).frame.get(1);
      const rod = { type: 'hull', points: [-20, 20].map((end) => ({ x: 0, y: 0, z: 0, [axis]: end })) };
      const expected = solid.distance(body, { shape: rod, position: probe });
      expect(gapTo(flatBody(entity, axis), flatPoint(probe, axis))).toBeCloseTo(expected, 6);
    }),
    { numRuns: 300 },
  );
});

it('shows every point of a cone or a fan, and of a level fan no other', () => {
  const angle = fc.integer({ min: 1, max: 62 }).map((tenths) => tenths / 10);
  const height = fc.constant(2);
  const opening = fc.oneof(
    fc.record({ direction, angle }),
    fc.record({ direction, angle, height, up: direction }),
    ...[
      { x: 0, y: 1, z: 0 },
      { x: 0, y: 0, z: -2 },
    ].map((axis) => fc.record({ from: direction, to: direction, height, up: fc.constant(axis) })),
  );
  const probes = fc.sample(vec, 60).map(({ x, y, z }) => ({ x: x + 0.013, y: y + 0.037, z: z + 0.071 }));
  const across = (a, b) => a.x * b.y !== a.y * b.x || a.y * b.z !== a.z * b.y || a.x * b.z !== a.z * b.x;
  fc.assert(
    fc.property(opening, up, (fields, axis) => {
      fc.pre(
        !fields.up || [fields.direction, fields.from, fields.to].every((edge) => !edge || across(edge, fields.up)),
      );
      const sector = { origin: { x: 0, y: 0, z: 0 }, radius: 3, ...fields };
      const flat = flatSector(sector, axis);
      for (const probe of probes) {
        const point = flatPoint(probe, axis);
        if (!('shape' in flat))
          expect(sectorContains(flat, point)).toBe(solid.sectorContains(sector, { ...probe, [axis]: 0 }));
        else if (solid.sectorContains(sector, probe)) expect(gapTo(flat, point)).toBeLessThan(0.03);
      }
    }),
  );
});

it('shows a tilted fan whose edges are one as a ray, not as a disc', () => {
  const [origin, edge] = [
    { x: 0, y: 0, z: 0 },
    { x: -2, y: -2, z: 3 },
  ];
  const ray = { origin, radius: 1, height: 0, from: edge, to: edge, up: { x: -2, y: -1, z: 2 } };
  const { points } = flatSector(ray, 'y').shape;
  const ends = points.filter(({ x, y }) => Math.hypot(x, y) > 1e-9);
  for (const end of ends) expect(end).toEqual({ x: expect.closeTo(ends[0].x), y: expect.closeTo(ends[0].y) });
  expect(ends).not.toEqual([]);
});
