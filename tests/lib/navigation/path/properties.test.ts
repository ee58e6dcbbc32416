import fc from 'fast-check';
import { computeFlowField, createWorld, findPath, flowFields, op } from 'rx-spatial';
import { describe, expect, it } from 'vitest';
import { float, forAll, lengthBetween, vec } from '../../../support/geometry.ts';
import { centersOf, grids, LAYOUTS, scaled, withClearance } from '../flow/oracle.ts';
import { costRange, edgesOf, faultsOf, gapBetween, legsOf, outlinesOf, shortestLength } from './oracle.ts';

const EVEN = fc.constantFrom(2, 2, 2, 2, Infinity);
const SPARSE = fc.constantFrom(...new Array(10).fill(1), 3, 3, 0.5, Infinity);

/** A cell, a vertex of it, and how far to go from its centre to that vertex: all the way ends on a border. */
const spots = (most) =>
  fc.noBias(
    fc.tuple(
      fc.nat(999),
      fc.nat(11),
      fc.oneof(fc.constantFrom(0, most), float(0, 0.99)),
      fc.constantFrom(0, 0, 0.5, 0.3),
    ),
  );

function pointAt(grid, [cell, vertex, outward, along]) {
  const open = grid.costs.flatMap((cost, at) => (cost < Infinity ? [at] : []));
  const at = open[cell % open.length] ?? 0;
  const center = centersOf(grid)[at];
  const edges = edgesOf(outlinesOf(grid)[at]);
  const [a, b] = edges[vertex % edges.length];
  const mix = (key) => center[key] + outward * (a[key] + along * (b[key] - a[key]) - center[key]);
  return vec(mix('x'), mix('y'));
}

describe.each(LAYOUTS)('paths on $layout cells (diagonals: $diagonals)', (layout) => {
  it('exist exactly where a field finds a way, stay out of walls, and cost what they say', () => {
    forAll(60, [scaled(grids(layout, undefined, 8)), spots(0.99), spots(0.99)], (grid, start, end) => {
      const [from, to] = [pointAt(grid, start), pointAt(grid, end)];
      const field = computeFlowField(grid, [to]);
      const path = findPath(field, from, to);
      expect(path !== undefined).toBe(field.distanceAt(from) < Infinity);
      expect(findPath(computeFlowField(grid, []), from, to)).toEqual(path);
      if (path === undefined) return;
      expect([path.points[0], path.points.at(-1)]).toEqual([from, to]);
      expect(faultsOf(grid, path.points)).toEqual([]);
      const slack = 1e-3 * grid.cellSize;
      const [least, most] = costRange(grid, path.points);
      expect(path.cost).toBeGreaterThan(least - slack);
      expect(path.cost).toBeLessThan(most + slack);
      expect(path.cost).toBeGreaterThan(path.length - slack);
      const steps = costRange(grid, [from, ...field.pathFrom(from), to])[1];
      // The field prices a step by the cell that it leaves, so its way is one of those that the search could take.
      expect(path.cost).toBeLessThan(steps + slack + 5 * Math.SQRT2 * grid.cellSize);
    });
  });

  it('stay out of walls between ends that lie on borders', () => {
    forAll(60, [scaled(grids(layout, undefined, 6)), spots(1), spots(1)], (grid, start, end) => {
      const path = findPath(computeFlowField(grid, []), pointAt(grid, start), pointAt(grid, end), { nearest: true });
      expect(path !== undefined).toBe(grid.costs.some((cost) => cost < Infinity));
      if (path) expect(faultsOf(grid, path.points)).toEqual([]);
    });
  });

  it('bend only at the vertices of walls on even ground, and are nearly the shortest', () => {
    let [ours, best] = [0, 0];
    forAll(25, [grids(layout, EVEN, 8), spots(0.99), spots(0.99)], (grid, start, end) => {
      const [from, to] = [pointAt(grid, start), pointAt(grid, end)];
      const path = findPath(computeFlowField(grid, []), from, to);
      if (path === undefined) return;
      const shortest = shortestLength(grid, from, to);
      expect(path.length).toBeGreaterThan(shortest - 1e-4);
      expect(path.cost).toBe(2 * path.length);
      const vertices = outlinesOf(grid).flat();
      for (const corner of path.points.slice(1, -1)) {
        expect(Math.min(...vertices.map((vertex) => lengthBetween(vertex, corner)))).toBeLessThan(1e-12);
      }
      ours += path.length;
      best += shortest;
    });
    expect(ours / best).toBeLessThan(1.005);
  });

  it('end at the nearest point that can be reached, if asked', () => {
    forAll(
      40,
      [grids(layout, fc.constantFrom(1, 3, Infinity), 7), spots(0.99), float(-3, 10), float(-3, 10)],
      (grid, start, x, y) => {
        const [from, to] = [pointAt(grid, start), vec(x, y)];
        const field = computeFlowField(grid, [from]);
        if (field.distanceAt(from) === Infinity) return;
        const { points } = findPath(field, from, to, { nearest: true });
        const distances = field.distances();
        const edges = outlinesOf(grid).flatMap((outline, cell) => (distances[cell] < Infinity ? edgesOf(outline) : []));
        const least =
          field.distanceAt(to) < Infinity ? 0 : Math.min(...edges.map((edge) => gapBetween([to, to], edge)));
        expect(lengthBetween(points.at(-1), to)).toBeCloseTo(least, 8);
        if (least > 1e-6) expect(field.distanceAt(points.at(-1))).toBeLessThan(Infinity);
        expect(faultsOf(grid, points)).toEqual([]);
      },
    );
  });

  it('keep their clearance from walls', () => {
    const clearances = fc.constantFrom(0.1, 0.25, 0.4, 0.5, 0.8, 1.3);
    forAll(40, [grids(layout, SPARSE, 10), clearances, spots(0.99), spots(0.99)], (grid, clearance, start, end) => {
      const inflated = { ...grid, costs: withClearance(grid, clearance) };
      const [from, to] = [start, end].map(([cell]) => pointAt(inflated, [cell, 0, 0, 0]));
      const field = computeFlowField(grid, [to], { clearance });
      if (field.distanceAt(to) === Infinity) return;
      const path = findPath(field, from, to);
      expect(path !== undefined).toBe(field.distanceAt(from) < Infinity);
      if (path === undefined) return;
      const edges = outlinesOf(grid).flatMap((outline, cell) =>
        grid.costs[cell] === Infinity ? edgesOf(outline) : [],
      );
      const gap = Math.min(...legsOf(path.points).flatMap((leg) => edges.map((edge) => gapBetween(leg, edge))));
      const promised = layout.layout === 'square' ? clearance : Math.max(Math.min(clearance, 0.25), clearance - 0.33);
      expect(gap).toBeGreaterThan(promised - 1e-8);
      // From anywhere on open ground, even too near a wall, a path enters none.
      const pressed = findPath(field, pointAt(grid, start), pointAt(grid, end), { nearest: true });
      if (pressed) expect(faultsOf(grid, pressed.points)).toEqual([]);
    });
  });

  it('are those of a fresh map while obstacles come and go, on old fields too', () => {
    const moves = fc.array(fc.tuple(fc.nat(2), float(0, 12), float(0, 12)), { minLength: 8, maxLength: 8 });
    forAll(
      15,
      [grids(layout, SPARSE, 14), fc.constantFrom(0, 0.8), moves, spots(0.99), spots(0.99)],
      (grid, clearance, moves, start, end) => {
        const [from, to] = [pointAt(grid, start), pointAt(grid, end)];
        const world = createWorld();
        const seen = [];
        world.frames$
          .pipe(flowFields({ grid, obstacles: 1, costs: [{ mask: 2, cost: 4 }], clearance }))
          .subscribe(({ field }) => {
            const obstacles = world.frame.entities({ mask: 1 });
            const costs = world.frame.entities({ mask: 2 }).map((zone) => ({ ...zone, cost: 4 }));
            const fresh = computeFlowField(grid, [], { obstacles, costs, clearance });
            seen.push([field, findPath(fresh, from, to, { nearest: true })]);
            for (const [each, path] of [seen[0], seen.at(-1)])
              found.push([findPath(each, from, to, { nearest: true }), path]);
          });
        const found = [];
        for (const [id, x, y] of moves) {
          world.step([
            op.put(id, { shape: { type: 'circle', radius: 0.9 }, position: vec(x, y), layer: id === 0 ? 2 : 1 }),
          ]);
        }
        expect(found.length).toBeGreaterThan(0);
        for (const [path, expected] of found) expect(path).toEqual(expected);
      },
    );
  });
});
