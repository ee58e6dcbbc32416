import { computeFlowField } from 'rx-spatial/geometry';
import { describe, expect, test } from 'vitest';
import { body, box, circle, POINT, polygon, segment, vec } from '../../../support/geometry.ts';
import { centersOf, walk } from './oracle.ts';

const ZERO = vec(0, 0);
const at = (column, row) => vec(column + 0.5, row + 0.5);

/** A grid from rows of text: # is a wall, a digit a cost, and a dot 1. */
const drawn = (rows, rest = {}) => ({
  width: rows[0].length,
  height: rows.length,
  costs: [...rows.join('')].map((letter) => (letter === '#' ? Infinity : Number(letter) || 1)),
  ...rest,
});

/** The cells that a body blocks, as "column,row". */
function blockedBy(obstacle, rest = {}) {
  const costs = computeFlowField({ width: 8, height: 8, ...rest }, [], { obstacles: [obstacle] }).costs();
  return [...costs.keys()].filter((cell) => costs[cell] === Infinity).map((cell) => `${cell % 8},${cell >> 3}`);
}

describe('distances and directions', () => {
  test('a diagonal never cuts a corner', () => {
    const field = computeFlowField(drawn(['.#', '..']), [at(1, 1)]);
    expect(field.directionAt(at(0, 0))).toEqual(vec(0, 1));
    expect(field.distanceAt(at(0, 0))).toBe(2);
    expect(computeFlowField(drawn(['.#', '#.']), [at(1, 1)]).distanceAt(at(0, 0))).toBe(Infinity);
  });

  test('a diagonal costs the root of two', () => {
    const field = computeFlowField({ width: 5, height: 5 }, [at(0, 0)]);
    expect(field.distanceAt(at(4, 0))).toBe(4);
    expect(field.distanceAt(at(4, 2))).toBeCloseTo(2 + 2 * Math.SQRT2, 9);
    expect(field.distanceAt(at(4, 4))).toBeCloseTo(4 * Math.SQRT2, 9);
    expect(field.directionAt(at(4, 0))).toEqual(vec(-1, 0));
  });

  test.each([false, true])('a ridge picks a side, with smooth %s', (smooth) => {
    const field = computeFlowField(drawn(['.....', '..#..', '.....']), [at(4, 1)], { smooth });
    expect(field.distanceAt(at(1, 1))).toBeCloseTo(3 + Math.SQRT2, 9);
    expect(field.distanceAt(at(1, 0))).toBe(field.distanceAt(at(1, 2)));
    expect(field.directionAt(at(1, 1))).toEqual(vec(0, 1));
    expect(walk(field, at(0, 1))).toMatchObject({ arrived: true, wallSteps: 0 });
  });

  test('smooth directions point nearer the goal than steps do, and turn gradually', () => {
    const [stepped, smooth] = [false, true].map((on) =>
      computeFlowField({ width: 41, height: 41 }, [at(20, 20)], { smooth: on }),
    );
    const ring = Array.from({ length: 720 }, (_, index) => (index * Math.PI) / 360);
    const errors = (field) =>
      ring.map((angle) => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const { x, y } = field.directionAt(vec(20.5 - 15 * cos, 20.5 - 15 * sin));
        return Math.asin(cos * y - sin * x);
      });
    const worst = (list) => Math.max(...list.map(Math.abs));
    const jumps = (list) => list.slice(1).map((error, index) => error - list[index]);
    expect(worst(errors(smooth))).toBeLessThan(0.6 * worst(errors(stepped)));
    expect(worst(jumps(errors(smooth)))).toBeLessThan(0.4 * worst(jumps(errors(stepped))));
  });

  test('a cell that is cut off differs from a goal', () => {
    const field = computeFlowField(drawn(['..#..']), [at(4, 0)]);
    expect([...field.distances()]).toEqual([Infinity, Infinity, Infinity, 1, 0]);
    expect([...field.directions()]).toEqual([0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
    expect(field.directionAt(at(1, 0))).toEqual(ZERO);
    expect(field.pathFrom(at(1, 0))).toEqual([]);
  });

  test('a goal in a wall or outside cannot be reached, and a dear one can', () => {
    const walled = computeFlowField(drawn(['...', '.#.', '...']), [at(1, 1), at(3, 1)]);
    expect([...walled.distances()]).toEqual(Array(9).fill(Infinity));
    expect(computeFlowField(drawn(['...', '.9.', '...']), [at(1, 1)]).distanceAt(at(0, 1))).toBe(1);
  });

  test.each([false, true])('a walker stays at the goal, with smooth %s', (smooth) => {
    const field = computeFlowField({ width: 3, height: 3 }, [at(1, 1)], { smooth });
    expect(field.distanceAt(vec(1.1, 1.9))).toBe(0);
    expect(field.directionAt(vec(1.1, 1.9))).toEqual(ZERO);
    expect(field.pathFrom(vec(1.1, 1.9))).toEqual([at(1, 1)]);
  });

  test.each([false, true])('a dear cell is gone round, even in plain sight, with smooth %s', (smooth) => {
    const fieldOf = (row) => computeFlowField(drawn([row, '...'], { diagonals: false }), [at(2, 0)], { smooth });
    expect(fieldOf('.2.').distanceAt(at(0, 0))).toBe(3);
    expect(fieldOf('.9.').distanceAt(at(0, 0))).toBe(4);
    expect(fieldOf('.9.').directionAt(at(0, 0))).toEqual(vec(0, 1));
    expect(fieldOf('.9.').pathFrom(at(0, 0))).toEqual([at(0, 0), at(0, 1), at(1, 1), at(2, 1), at(2, 0)]);
  });

  test('a grid can be used again, and changed afterwards', () => {
    const grid = drawn(['....', '....', '....', '....'], { origin: vec(0, 0) });
    const copy = structuredClone(grid);
    const [first, , third] = [at(0, 0), at(3, 3), at(0, 0)].map((goal) =>
      computeFlowField(grid, [goal], { obstacles: [body(POINT, 2.5, 1.5)] }),
    );
    expect(grid).toEqual(copy);
    grid.costs.fill(7);
    grid.origin.x = 50;
    expect(first.distances()).toEqual(third.distances());
    expect([first.costAt(at(0, 0)), first.distanceAt(at(3, 0))]).toEqual([1, 3]);
  });

  test('rows do not wrap', () => {
    const field = computeFlowField({ width: 4, height: 2, diagonals: false }, [at(0, 1)]);
    expect([field.distanceAt(at(3, 0)), field.distanceAt(at(4, 0))]).toEqual([4, Infinity]);
    expect([field.directionAt(at(4, 0)), field.pathFrom(at(4, 0))]).toEqual([ZERO, []]);
  });

  test('a region is a goal all over', () => {
    const field = computeFlowField({ width: 5, height: 2 }, [body(box(2, 2), 4, 1)]);
    expect([...field.distances()]).toEqual([3, 2, 1, 0, 0, 3, 2, 1, 0, 0]);
  });

  test('null is a wall, as JSON writes Infinity', () => {
    const grid = JSON.parse(JSON.stringify(drawn(['.#.'])));
    expect([...computeFlowField(grid, [at(0, 0)]).costs()]).toEqual([1, Infinity, 1]);
  });

  test('even ground gives the same bits whether or not a dear cell lies out of the way', () => {
    const costs = Array.from({ length: 60 * 50 }, (_, cell) => ((cell * cell) % 11 === 3 ? Infinity : 0.1));
    const distancesWith = (corner) =>
      computeFlowField({ width: 60, height: 50, costs: costs.with(0, corner).with(1, Infinity).with(60, Infinity) }, [
        at(30, 30),
        at(50, 3),
      ]).distances();
    expect(distancesWith(0.1).filter(Number.isFinite).length).toBeGreaterThan(2000);
    expect(distancesWith(0.1)).toEqual(distancesWith(7));
  });

  test('a long corridor of very uneven costs adds up', () => {
    const costs = Array.from({ length: 100_000 }, (_, cell) => (cell % 2 ? 1e6 : 1e-3));
    const field = computeFlowField({ width: 1, height: costs.length, costs }, [at(0, 0)]);
    expect(field.distanceAt(at(0, 99_998)) / (49_999 * (1e6 + 1e-3))).toBeCloseTo(1, 10);
    expect(field.pathFrom(at(0, 99_998))).toHaveLength(99_999);
  });
});

describe('cells', () => {
  test('a border belongs to the greater cell', () => {
    const columnOf = (x, origin) =>
      computeFlowField({ width: 8, height: 8, cellSize: 2, origin }, []).cellAt(vec(x, 1))?.column;
    expect([3.9, 4, -0.5, 16].map((x) => columnOf(x, ZERO))).toEqual([1, 2, undefined, undefined]);
    expect(columnOf(-0.5, vec(-10, -10))).toBe(4);
  });

  test('the neighbours of a hex depend on its row', () => {
    const grid = { width: 5, height: 5, layout: 'hex-pointy' };
    const neighbours = (column, row) => {
      const field = computeFlowField(grid, [centersOf(grid)[5 * row + column]]);
      const near = centersOf(grid).filter((center) => field.distanceAt(center) === 1);
      return near.map((center) => Object.values(field.cellAt(center)).join(''));
    };
    expect(neighbours(2, 2)).toEqual(['11', '21', '12', '32', '13', '23']);
    expect(neighbours(2, 1)).toEqual(['20', '30', '11', '31', '22', '32']);
  });

  test('a point near the tip of a hex is in that hex', () => {
    const field = computeFlowField({ width: 3, height: 3, layout: 'hex-pointy', cellSize: Math.sqrt(3) }, []);
    expect(field.cellAt(vec(0, 0.9))).toEqual({ column: 0, row: 0 });
    expect(field.cellAt(vec(0.8, 0.7))).toEqual({ column: 0, row: 1 });
  });

  test.each(['square', 'hex-pointy', 'hex-flat'])('the arrays of a %s grid agree with the queries', (layout) => {
    const grid = drawn(['..3.', '.5..', '....'], { layout, cellSize: 0.3 });
    const centers = centersOf(grid);
    const field = computeFlowField(grid, [centers[3]], { smooth: true });
    expect([...field.distances()]).toEqual(centers.map((center) => field.distanceAt(center)));
    expect([...field.costs()]).toEqual(centers.map((center) => field.costAt(center)));
    const directions = centers.flatMap((center) => Object.values(field.directionAt(center)));
    expect([...field.directions()]).toEqual(directions.map((value) => expect.closeTo(value, 9)));
  });
});

describe('obstacles', () => {
  test('a fence on a border blocks both sides, and nothing past its ends', () => {
    const fence = body(segment(2, 0, 2, 2));
    const field = computeFlowField({ width: 4, height: 2 }, [at(3, 0)], { obstacles: [fence] });
    expect(field.distanceAt(at(0, 0))).toBe(Infinity);
    expect(blockedBy(body(segment(2, 1, 2, 3)))).toEqual(['1,1', '2,1', '1,2', '2,2']);
    expect(blockedBy(body(box(2, 0), 2, 2, Math.PI / 2))).toEqual(['1,1', '2,1', '1,2', '2,2']);
    expect(blockedBy(body(box(1, 1e-12), 0.5, 1))).toEqual(['0,0', '0,1']);
    expect(blockedBy(body(POINT, 1, 0.5))).toEqual(['0,0', '1,0']);
    expect(blockedBy(body(circle(0), 1, 1))).toEqual(['0,0', '1,0', '0,1', '1,1']);
  });

  test('a fence along the side of a hex blocks the two that share it', () => {
    const half = 0.5 / Math.sqrt(3);
    expect(blockedBy(body(segment(0.5, -half, 0.5, half)), { layout: 'hex-pointy' })).toEqual(['0,0', '1,0']);
    expect(blockedBy(body(segment(0.5, half, 0, 2 * half)), { layout: 'hex-pointy' })).toEqual(['0,0', '0,1']);
    expect(blockedBy(body(segment(-half, 0.5, half, 0.5)), { layout: 'hex-flat' })).toEqual(['0,0', '0,1']);
  });

  test('touching a cell does not block it', () => {
    expect(blockedBy(body(segment(0.5, 0.5, 2, 0.5)))).toEqual(['0,0', '1,0']);
    expect(blockedBy(body(segment(0, 0, 3, 3)))).toEqual(['0,0', '1,1', '2,2']);
    expect(blockedBy(body(circle(0.5), 2.5, 2.5))).toEqual(['2,2']);
    expect(blockedBy(body(polygon([0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]), 1, 1))).toEqual([
      '1,1',
      '2,1',
      '1,2',
    ]);
  });

  test.each([0.1, 0.7, 1 / 3, 1e-6, 1234.567])('a tower of one cell blocks one cell of size %d', (cellSize) => {
    for (const far of [0, 1e8 * cellSize]) {
      for (let cell = 0; cell < 8; cell++) {
        const center = far + (cell + 0.5) * cellSize;
        const tower = body(box(cellSize, cellSize), center, center);
        expect(blockedBy(tower, { cellSize, origin: vec(far, far) })).toEqual([`${cell},${cell}`]);
      }
    }
  });

  test('a body far larger than the grid, or far from it, takes no time', () => {
    expect(blockedBy(body(circle(1e14)))).toHaveLength(64);
    expect(blockedBy(body(box(1e15, 2), 0, 1))).toHaveLength(16);
    expect(blockedBy(body(circle(5), 1e15, -1e15))).toEqual([]);
  });

  test('clearance closes a gap that is too narrow', () => {
    const grid = drawn(['.......', '.......', '.......', '###.###', '.......', '.......', '.......']);
    const across = (clearance) => computeFlowField(grid, [at(3, 6)], { clearance }).distanceAt(at(3, 0));
    expect([0.4, 0.5, 0.8].map(across)).toEqual([6, 6, Infinity]);
  });
});

describe('the way out', () => {
  test('a buried walker leaves on the side of the goal, and arrives', () => {
    const field = computeFlowField({ width: 7, height: 7 }, [at(6, 3)], { obstacles: [body(box(3, 3), 2.5, 3.5)] });
    expect(field.distanceAt(at(2, 3))).toBe(Infinity);
    expect(field.directionAt(at(2, 3))).toEqual(vec(1, 0));
    expect(walk(field, at(2, 3)).arrived).toBe(true);
  });

  test('it prefers a side that has a way, unless that is much farther', () => {
    const thin = computeFlowField(drawn(['.###.']), [at(4, 0)]);
    const thick = computeFlowField(drawn([`.${'#'.repeat(20)}.`]), [at(21, 0)]);
    expect([thin, thick].map((field) => field.directionAt(at(1, 0)).x)).toEqual([1, -1]);
  });

  test('it is the shortest from deep in a large rock', () => {
    const field = computeFlowField({ width: 300, height: 300 }, [at(0, 0)], {
      obstacles: [body(box(298, 298), 150, 150)],
    });
    for (let column = 1; column < 299; column += 3) {
      const inRock = field.pathFrom(at(column, 140)).filter((point) => field.costAt(point) === Infinity);
      expect(inRock).toHaveLength(Math.min(column, 299 - column, 140));
    }
  });

  test('there is none in a grid of walls', () => {
    expect(computeFlowField(drawn(['##', '##']), [at(0, 0)]).directionAt(at(1, 1))).toEqual(ZERO);
  });
});

describe('wouldSeal', () => {
  const field = computeFlowField(drawn(['..#..#.', '.....#.', '..#..#.']), [at(4, 1)]);
  const tower = (column, row) => body(box(1, 1), column + 0.5, row + 0.5);

  test('refuses the last gap, the spawn and the goal, and changes nothing', () => {
    const before = field.distances();
    const towers = [tower(2, 1), tower(0, 1), tower(4, 1), tower(1, 0)];
    expect(towers.map((each) => field.wouldSeal(each, [at(0, 1)]))).toEqual([true, true, true, false]);
    expect(field.distances()).toEqual(before);
  });

  test('does not blame the tower for a spawn that has no way now', () => {
    expect(field.wouldSeal(tower(2, 1), [at(6, 1), at(-4, 0), at(3, 0)])).toBe(false);
  });

  test('judges a spawn in a wall from where it comes out', () => {
    const walled = computeFlowField(drawn(['#....']), [at(4, 0)]);
    expect(walled.wouldSeal(tower(2, 0), [at(0, 0)])).toBe(true);
  });
});

test.each([
  [{ width: 0, height: 2 }, [], {}, 'grid.width must be a whole number above 0, not 0'],
  [{ width: 2, height: 2.5 }, [], {}, 'grid.height must be a whole number above 0, not 2.5'],
  [{ width: 4097, height: 4096 }, [], {}, 'grid must have at most 16777216 cells, not 4097 x 4096'],
  [{ width: 1e9, height: 1e9 }, [], {}, 'grid must have at most 16777216 cells'],
  [{ width: 2, height: 1, cellSize: 0 }, [], {}, 'grid.cellSize must be a positive number'],
  [{ width: 2, height: 1, layout: 'hex' }, [], {}, 'grid.layout must be one of'],
  [{ width: 2, height: 1, costs: [1] }, [], {}, 'grid.costs must hold 2 x 1 costs, row by row, not 1'],
  [{ width: 2, height: 1, costs: '11' }, [], {}, 'grid.costs must be an array'],
  [{ width: 2, height: 1, costs: [1, 0] }, [], {}, /grid.costs\[1\] must be a positive number.*not 0/],
  [{ width: 2, height: 1, costs: [NaN, 1] }, [], {}, /grid.costs\[0\] .*not NaN/],
  [{ width: 2, height: 1, costs: Array(2) }, [], {}, 'grid.costs[0] is missing'],
  [{ width: 2, height: 1 }, ZERO, {}, 'goals must be an array'],
  [{ width: 2, height: 1 }, [vec(0, NaN)], {}, 'goals[0].y must be a finite number'],
  [{ width: 2, height: 1 }, [], { clearance: -1 }, 'clearance must be zero or more'],
  [{ width: 2, height: 1 }, [], { obstacles: 1 }, 'obstacles must be an array'],
  [{ width: 2, height: 1 }, [], { obstacles: [body(circle(-1))] }, 'obstacles[0].shape.radius'],
  [{ width: 2, height: 1 }, [], { costs: [body(POINT)] }, 'costs[0].cost is missing'],
])('bad arguments are refused by name: %j %j %j', (grid, goals, options, message) => {
  expect(() => computeFlowField(grid, goals, options)).toThrow(message);
});

test('bad queries are refused by name', () => {
  const field = computeFlowField({ width: 2, height: 1 }, []);
  expect(() => field.directionAt(vec(NaN, 0))).toThrow('point.x');
  expect(() => field.centerOf({ column: 2, row: 0 })).toThrow('cell (2, 0) is outside the grid of 2 x 1');
  expect(() => field.wouldSeal(body(POINT), [{}])).toThrow('spawns[0].x');
});

test('a smooth walker does not swing between two goals that meet at a corner', () => {
  const field = computeFlowField({ width: 3, height: 3 }, [at(2, 1), at(1, 0)], { smooth: true });
  expect(walk(field, vec(2.5, 0.508)).arrived).toBe(true);
});

test('wouldSeal and the field agree on a clearance that is within rounding of half a cell', () => {
  const [grid, goals, spawn] = [{ width: 5, height: 3 }, [vec(4.5, 1.5)], vec(1.5, 1.5)];
  const tower = body(box(1, 1), 2.5, 1.5);
  for (const clearance of [0.5, 0.500000001, 0.500000002]) {
    const built = computeFlowField(grid, goals, { clearance, obstacles: [tower] });
    const sealed = built.distanceAt(spawn) === Infinity;
    expect(computeFlowField(grid, goals, { clearance }).wouldSeal(tower, [spawn])).toBe(sealed);
  }
});
