import fc from 'fast-check';
import { computeFlowField, createWorld, overlaps, wallsFromTiles } from 'rx-spatial';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  capsule,
  circle,
  coreOf,
  float,
  forAll,
  POINT,
  polygon,
  segment,
  toward,
  vec,
} from '../../support/geometry.ts';
import { readMap } from '../../support/movingai.ts';
import { hasShared } from '../../support/shared.ts';

const gridOf = (...rows) => ({
  width: rows[0].length,
  height: rows.length,
  costs: Array.from(rows.join(''), (letter) => (letter === '#' ? Infinity : 1)),
});

describe('wallsFromTiles', () => {
  it('makes four boxes of a room', () => {
    const grid = { ...gridOf('####', '#..#', '#..#', '####'), cellSize: 2, origin: vec(10, 20) };
    expect(wallsFromTiles(grid, { layer: 4 })).toEqual([
      { id: 'wall:0,0', shape: box(8, 2), position: vec(14, 21), layer: 4 },
      { id: 'wall:0,1', shape: box(2, 6), position: vec(11, 25), layer: 4 },
      { id: 'wall:3,1', shape: box(2, 6), position: vec(17, 25), layer: 4 },
      { id: 'wall:1,3', shape: box(4, 2), position: vec(14, 27), layer: 4 },
    ]);
  });

  it.each(['square', 'hex-pointy', 'hex-flat'])('covers each blocked %s cell once, and no other', (layout) => {
    const costs = fc.array(fc.constantFrom(1, 3, null, Infinity), { minLength: 35, maxLength: 35 });
    const points = fc.array(fc.tuple(float(-2, 6), float(0, 8)), { minLength: 100, maxLength: 100 });
    forAll(20, [costs, points], (costs, points) => {
      const grid = { width: 7, height: 5, cellSize: 0.7, origin: vec(-1, 2), layout, costs };
      const walls = wallsFromTiles(grid);
      const field = computeFlowField(grid, [grid.origin]);
      for (const [x, y] of points) {
        const blocked = field.cellAt(vec(x, y)) !== undefined && field.costAt(vec(x, y)) === Infinity;
        expect(walls.filter((wall) => overlaps(wall, body(POINT, x, y))).length).toBe(blocked ? 1 : 0);
      }
    });
  });

  it.each(['hex-pointy', 'hex-flat'])('gives the walls of a large %s map a few small shapes to share', (layout) => {
    // A triangle, so that its lines have every length.
    const costs = Array.from({ length: 200 * 200 }, (_, at) => (at % 200 <= at / 200 ? null : 1));
    const { frame } = createWorld({ initial: wallsFromTiles({ width: 200, height: 200, layout, costs }) });
    const shapes = [...new Set(frame.entities().map(({ shape }) => shape))];
    expect(shapes.flatMap(({ points }) => points).length).toBeLessThan(1500);
  });

  it.each(['square', 'hex-pointy', 'hex-flat'])('walls a %s grid in if asked', (layout) => {
    const grid = { width: 4, height: 3, layout };
    const { frame } = createWorld({ initial: wallsFromTiles(grid, { border: true }) });
    const field = computeFlowField(grid, [vec(1, 1)]);
    for (let turn = 0; turn < 6.3; turn += 0.1) {
      const { position } = frame.moveAndSlide(body(POINT, 1, 1), toward(vec(1, 1), turn, 50));
      expect(field.cellAt(position)).toBeDefined();
    }
  });

  it('passes on its options, and finds no walls in open ground', () => {
    const [wall] = wallsFromTiles(gridOf('.#'), { idPrefix: 'cave/', mask: 2, data: 'rock' });
    expect(wall).toMatchObject({ id: 'cave/1,0', mask: 2, data: 'rock' });
    expect(wallsFromTiles({ width: 3, height: 3 })).toEqual([]);
  });

  it('names what is wrong', () => {
    expect(() => wallsFromTiles({ width: 2, height: 2, costs: [1] })).toThrow(/grid.costs/);
    expect(() => wallsFromTiles(gridOf('#'), { layer: 0.5 })).toThrow(/layer/);
    expect(() => wallsFromTiles(gridOf('#'), { idPrefix: 1 })).toThrow(/idPrefix/);
  });
});

describe.skipIf(!hasShared)('den520d as walls', () => {
  const SHAPES = [
    circle(0.4),
    box(0.8, 0.6),
    capsule(0.5, 0.2),
    POINT,
    segment(-0.4, 0, 0.4, 0),
    polygon([-0.3, -0.3], [0, 0], [0.3, -0.3], [0, 0.4]),
  ];

  it('keeps 200 characters out of its walls, and on their side of them, for 1,000 moves each', () => {
    const grid = readMap('den520d');
    const { width, costs } = grid;
    const walls = wallsFromTiles(grid, { border: true });
    expect(walls.length).toBeLessThan(costs.filter((cost) => cost === Infinity).length / 30);
    const { frame } = createWorld({ initial: walls });
    const cellOf = ({ x, y }) => Math.floor(y) * width + Math.floor(x);
    const open = [...costs.keys()].filter((cell) => costs[cell] === 1);

    /** Whether open cells join two cells in so many steps through sides. */
    const joined = (from, to, steps) => {
      const reached = new Map([[from, 0]]);
      for (const [cell, taken] of reached) {
        if (cell === to) return true;
        for (const next of taken < steps ? [cell - 1, cell + 1, cell - width, cell + width] : []) {
          if (costs[next] === 1 && !reached.has(next)) reached.set(next, taken + 1);
        }
      }
      return false;
    };
    const isInWall = (character) => {
      const { corners, radius } = coreOf(character);
      const rim = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => (eighth * Math.PI) / 4);
      const inner = Math.max(0, radius - 1e-9);
      const at = ({ x, y }, turn) => vec(x + inner * Math.cos(turn), y + inner * Math.sin(turn));
      return corners.some((corner) => (radius ? rim : [0]).some((turn) => costs[cellOf(at(corner, turn))] !== 1));
    };

    const random = fc.sample(float(0, 1), 10_007);
    let drawn = 0;
    const draw = () => random[drawn++ % random.length];
    const faults = [];
    let slides = 0;
    for (let index = 0; index < 200; index++) {
      const cell = open[Math.floor(draw() * open.length)];
      let character = body(SHAPES[index % 6], (cell % width) + 0.5, Math.floor(cell / width) + 0.5, index >> 3);
      let heading = 0;
      for (let move = 0; move < 1000; move++) {
        heading += 2 * draw() - 1;
        const from = character.position;
        const length = 4 * draw();
        const to = vec(from.x + length * Math.cos(heading), from.y + length * Math.sin(heading));
        const { position, hits } = frame.moveAndSlide(character, to);
        character = { ...character, position };
        slides += Math.min(1, hits.length);
        const touched = hits.length > 0 && frame.overlapping(character).length > 0;
        const beyond = !joined(cellOf(from), cellOf(position), 2 + length * Math.SQRT2);
        if (touched || beyond || isInWall(character)) faults.push({ character, from, to });
      }
    }
    expect(faults.slice(0, 3)).toEqual([]);
    expect(slides).toBeGreaterThan(50_000);
  });
});
