import fc from 'fast-check';
import { distance } from 'rx-spatial/3d';
import { describe, expect, it } from 'vitest';
import { unpack } from '../../../../lib/geometry3/math/vector.ts';
import { prepareShape3 } from '../../../../lib/geometry3/shapes/prepared-shape.ts';
import { runs } from '../../../support/runs.ts';
import { body, box, dot, globe, hull, KINDS, pointAt, rotate, vec, X, Y, Z } from '../solids.ts';

const steps = [-1, -0.3, 0, 1];
const lattice = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => vec(x, y, z))));
const countsOf = (shape) => {
  const { faces, edges, solid } = prepareShape3(shape).features;
  return { solid, faces: faces.length, edges: edges.length };
};

describe.each(KINDS)('on %s', (_, any) => {
  it('a hull reaches as far as its points in every direction, and its faces and edges close up', () => {
    const property = fc.property(fc.array(any.point(2), { minLength: 1, maxLength: 80, size: 'max' }), (points) => {
      const { vertices: corners, features: surface } = prepareShape3(hull(points));
      for (const way of [...surface.faces, ...globe(20)]) {
        const extent = (all) => Math.max(...all.map((point) => dot(point, way)));
        expect(extent(unpack(corners))).toBeCloseTo(extent(points), 13);
      }
      const liesOn = (corner, normal) => points.every((point) => dot(point, normal) < dot(corner, normal) + 1e-13);
      const tips = unpack(corners).filter((corner) => surface.faces.filter((face) => liesOn(corner, face)).length > 2);
      if (surface.solid) expect(tips.length - surface.edges.length + surface.faces.length).toBe(2);
    });
    fc.assert(property, runs(200));
  });

  it('repeated, inner, coplanar and collinear points leave a plain cube, square or segment', () => {
    const shuffled = fc.shuffledSubarray([...lattice, ...lattice], { minLength: 2 * lattice.length });
    const property = fc.property(shuffled, any.rotation, (points, turn) => {
      const turned = (keep) => countsOf(hull(points.filter(keep).map((point) => rotate(point, turn))));
      expect(turned(() => true)).toEqual({ solid: true, faces: 6, edges: 12 });
      expect(turned(({ z }) => z === 1)).toMatchObject({ solid: false });
      expect(turned(({ y, z }) => y === 1 && z === 1)).toMatchObject({ solid: false, edges: 1 });
    });
    fc.assert(property, runs(100));
  });
});

it('a box without thickness is flat', () => {
  expect([box(1), box(1, 1, 0), box(1, 0, 0), box(0)].map((shape) => countsOf(shape).edges)).toEqual([12, 4, 1, 0]);
});

it('a prism keeps its caps whole', () => {
  const rim = Array.from({ length: 2000 }, (_, index) => (index * Math.PI) / 1000);
  const points = rim.flatMap((angle) => [0, 1].map((z) => vec(Math.cos(angle), Math.sin(angle), z)));
  expect(countsOf(hull(points))).toEqual({ solid: true, faces: 2002, edges: 6000 });
});

it('a hull is prepared once, and again if its owner changes it', () => {
  const shape = hull([X, Y, Z].map((point) => ({ ...point })));
  expect(prepareShape3(shape)).toBe(prepareShape3(shape));
  expect(distance(body(shape), pointAt(vec(5, 0, 0)))).toBe(4);
  shape.points[0].x = 3;
  expect(distance(body(shape), pointAt(vec(5, 0, 0)))).toBe(2);
});
