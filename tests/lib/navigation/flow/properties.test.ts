import fc from 'fast-check';
import { computeFlowField } from 'rx-spatial/geometry';
import { describe, expect, test } from 'vitest';
import { body, FLOATS, float, KINDS, POINT, slowDistance, vec } from '../../../support/geometry.ts';
import { runs } from '../../../support/runs.ts';
import {
  cellsOf,
  centersOf,
  disagreements,
  grids,
  LAYOUTS,
  reachedBy,
  scaled,
  slowDistances,
  walk,
  withClearance,
} from './oracle.ts';

const COSTS = Object.entries({
  'small whole costs': undefined,
  'one cost': fc.constantFrom(1, 1, 1, 1, 1, 1, Infinity),
  'fractional costs': fc.oneof(float(0.5, 2), float(0.1, 40), fc.constantFrom(1, Infinity)),
  'very uneven costs': fc.constantFrom(1e-3, 1e-3, 1, 1e6, 1e6, Infinity),
  'costs at both limits': fc.constantFrom(1e-15, 1e-15, 1e-15, 1e15, Infinity),
});

const picks = fc.array(fc.noBias(fc.nat()), { minLength: 1, maxLength: 2 });
const cellsIn = (grid, numbers) => numbers.map((number) => number % grid.costs.length);
const pointsIn = (grid, numbers) => cellsIn(grid, numbers).map((cell) => centersOf(grid)[cell]);
const check = (count, ...parts) => fc.assert(fc.property(...parts), runs(count));

describe.each(LAYOUTS)('on a grid of %o', (layout) => {
  test.each(COSTS)('distances and paths are those of a plain Dijkstra, with %s', (_, cost) => {
    check(25, scaled(grids(layout, cost)), picks, (grid, goals) => {
      const field = computeFlowField(grid, pointsIn(grid, goals));
      const expected = slowDistances(grid, cellsIn(grid, goals));
      expect(disagreements(field.distances(), expected)).toEqual([]);
      const paid = centersOf(grid).map((center, cell) => {
        const path = field.pathFrom(center);
        if (path.length === 0 || grid.costs[cell] === Infinity) return Infinity;
        const price = ({ x, y }, at) => Math.hypot(x - path[at].x, y - path[at].y) * field.costAt(path[at]);
        return path.slice(1).reduce((sum, point, at) => sum + price(point, at), 0);
      });
      expect(disagreements(paid, expected)).toEqual([]);
    });
  });

  test.each(COSTS)('a walker arrives from anywhere without entering a wall, with %s', (_, cost) => {
    const offset = fc.oneof(float(-0.58, 0.58), fc.constantFrom(-0.5, 0, 0.25));
    check(30, grids(layout, cost), picks, offset, offset, fc.boolean(), (grid, goals, dx, dy, smooth) => {
      const field = computeFlowField(grid, pointsIn(grid, goals), { smooth });
      const starts = centersOf(grid).map(({ x, y }) => vec(x + dx, y + dy));
      const walks = starts.filter((start) => field.distanceAt(start) < Infinity).map((start) => walk(field, start));
      expect(walks.filter(({ arrived, wallSteps }) => !arrived || wallSteps > 0)).toEqual([]);
    });
  });

  test('a walker in a wall comes out, and one that is only too near a wall never enters it', () => {
    const cost = fc.constantFrom(...Array(12).fill(1), Infinity);
    check(40, grids(layout, cost, 24), picks, float(0, 1.5), (grid, goals, clearance) => {
      const field = computeFlowField(grid, pointsIn(grid, goals), { clearance });
      for (const start of centersOf(grid).filter((center) => field.distanceAt(center) === Infinity)) {
        const path = field.pathFrom(start);
        const inWall = path.map((point) => field.costAt(point) === Infinity);
        const { arrived, position } = walk(field, start);
        const isOut = field.costAt(position) < Infinity;
        if (!isOut && field.distances().some(Number.isFinite)) expect.fail(`stuck from (${start.x}, ${start.y})`);
        const rests = Math.hypot(field.directionAt(position).x, field.directionAt(position).y) === 0;
        if (!rests || arrived !== path.length > 0 || inWall.some((wall, at) => wall && inWall[at - 1] === false)) {
          expect.fail(`from (${start.x}, ${start.y})`);
        }
      }
    });
  });

  test('a point is in the cell whose outline holds it', () => {
    check(200, scaled(grids(layout, undefined, 4)), float(-1, 5), float(-1, 5), (grid, x, y) => {
      const point = vec(grid.origin.x + (x + 1e-5) * grid.cellSize, grid.origin.y + (y + 1e-5) * grid.cellSize);
      const index = cellsOf(grid).findIndex((cell) => slowDistance(cell, body(POINT, point.x, point.y)) === 0);
      const cell = index < 0 ? undefined : { column: index % grid.width, row: Math.floor(index / grid.width) };
      const field = computeFlowField(grid, []);
      expect(field.cellAt(point)).toEqual(cell);
      if (cell === undefined) return;
      expect(field.centerOf(cell).x).toBeCloseTo(centersOf(grid)[index].x, 10);
      expect(field.centerOf(cell).y).toBeCloseTo(centersOf(grid)[index].y, 10);
    });
  });

  test.each(KINDS)('a zone of %s raises the cost of the cells whose inside it reaches', (_, kind) => {
    const grid = { ...layout, width: 9, height: 8, origin: vec(-4, -4) };
    const inWidth = (zone) => cellsOf(grid, 1 + 1e-7).map((cell) => slowDistance(cell, zone) < 1e-12);
    check(150, kind.body(), fc.oneof(fc.constant(0), kind.number(0, 2)), (zone, range) => {
      const costs = computeFlowField(grid, [], { costs: [{ ...zone, cost: 2, range }] }).costs();
      const raised = [...costs].map((cost) => cost === 2);
      const reached = reachedBy(grid, zone, range);
      const { type, radius = 0, width = 0, height = 0, points = [] } = zone.shape;
      const corners = new Set(points.map(({ x, y }) => `${x} ${y}`)).size;
      if (range + radius + width * height > 0 || (type === 'polygon' && corners > 2)) expect(raised).toEqual(reached);
      else {
        // Without area it may also take the cells on whose borders it lies.
        const touched = inWidth(zone);
        expect(raised.filter((yes, cell) => (yes ? !touched[cell] : reached[cell]))).toEqual([]);
      }
    });
  });

  test('clearance blocks the cells whose centres are too near a wall', () => {
    const cost = fc.constantFrom(...Array(25).fill(1), Infinity);
    const radius = fc.oneof(float(0, 4), fc.constantFrom(0.5, Math.SQRT1_2, 1, 1.5, 2, 2.5, 1e9));
    check(60, scaled(grids(layout, cost)), radius, (grid, cells) => {
      const clearance = cells * grid.cellSize;
      const field = computeFlowField(grid, centersOf(grid), { clearance });
      expect([...field.distances()]).toEqual(withClearance(grid, clearance).map((cost) => (cost === 1 ? 0 : cost)));
      expect([...field.costs()]).toEqual(grid.costs);
    });
  });

  test('wouldSeal foretells what placing the obstacles does', () => {
    const cost = fc.constantFrom(...Array(14).fill(1), 9, 9, Infinity);
    const placed = grids(layout, cost, 14).map((grid) => ({ ...grid, origin: vec(-6, -6) }));
    const bodies = fc.array(FLOATS.body(6), { minLength: 1, maxLength: 3 });
    check(250, placed, picks, picks, bodies, fc.constantFrom(0, 0, 0.6, 1), (grid, to, from, obstacles, clearance) => {
      const goals = pointsIn(grid, to);
      const before = computeFlowField(grid, goals, { clearance });
      const after = computeFlowField(grid, goals, { clearance, obstacles });
      const spawns = pointsIn(grid, from).filter((spawn) => before.distanceAt(spawn) < Infinity);
      expect(before.wouldSeal(obstacles, spawns)).toBe(spawns.some((spawn) => after.distanceAt(spawn) === Infinity));
    });
  });
});
