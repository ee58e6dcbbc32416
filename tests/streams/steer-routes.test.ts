import { describe, expect, test } from 'vitest';
import {
  choke,
  corridorSpeed,
  doorFlow,
  gridOf,
  isThroughChoke,
  mirrored,
  play,
  rectangle,
  walkedLength,
  wallEnd,
  weidmann,
} from '../support/crowd-scenes.ts';
import { body, box, circle, POINT, slowDistance, vec } from '../support/geometry.ts';
import { SEED } from '../support/runs.ts';
import { random } from '../support/scenes.ts';

/** Whether the first of some agents gets to a goal. If not, it must have been stranded from the start. */
function getsThrough(count, from, to, radius, options, walls) {
  const agents = Array.from({ length: count }, (_, id) => ({
    position: id ? vec(from.x, 1 + 2 * id) : from,
    radius,
    speed: id ? 1e-6 : 3,
  }));
  const game = play({ agents, walls, options: { goals: [to], clearance: 'radius', timeStep: 0.1, ...options } });
  const isFirst = ({ id }) => id === 0;
  const ticks = game.runUntil(({ arrived, stranded }) => arrived.some(isFirst) || stranded.some(isFirst), 400);
  expect(ticks, `radius ${radius} is stuck at ${JSON.stringify(game.positionOf(0))}`).toBeLessThan(Infinity);
  return game.event.arrived.some(isFirst);
}

// With seven more that hardly move, the first follows a field and not a path.
describe.each([1, 8])("with clearance 'radius' and %i agents, one takes just the gaps that it fits", (count) => {
  const [from, to] = [vec(2.5, 19.5), vec(21.5, 4.5)];

  test.each([
    ['two cells', 2, (x, y) => x === 11 && y !== 9 && y !== 10],
    ['three cells', 3, (x, y) => x === 11 && Math.abs(y - 10) > 1],
    ['corners a diagonal apart', Math.SQRT2, (x, y) => (x === 10 && y < 10) || (x === 12 && y > 10)],
    ["corners a knight's move apart", Math.sqrt(5), (x, y) => (x === 10 && y < 10) || (x === 13 && y > 10)],
  ])('between %s', (_name, width, isWall) => {
    const grid = gridOf(24, 24, isWall);
    expect(getsThrough(count, from, to, width / 2.2, { grid })).toBe(true);
    expect(getsThrough(count, from, to, width / 1.98, { grid })).toBe(false);
  });

  test.each(['square', 'hex-pointy', 'hex-flat'])('between shapes that lie anyhow on a %s grid', (layout) => {
    const next = random(SEED);
    for (let round = 0; round < 6; round++) {
      const [width, angle, x, y] = [1.6 + next(), 0.8 * next() - 0.4, 11 + next(), 10 + next()];
      const side = (sign) => {
        const away = sign * (15 + width / 2);
        const shape = round % 2 ? box(0.05 + 2 * next(), 30) : { type: 'capsule', length: 29, radius: 0.5 };
        return {
          ...body(shape, x - away * Math.sin(angle), y + away * Math.cos(angle)),
          angle: angle + (round % 2 ? 0 : Math.PI / 2),
        };
      };
      const walls = [side(1), side(-1)];
      const options = { grid: { width: 27, height: 27, layout }, walls: 'shapes' };
      expect(getsThrough(count, from, to, width / 2.2, options, walls)).toBe(true);
      expect(getsThrough(count, from, to, width / 1.98, options, walls)).toBe(false);
    }
  });
});

test("with walls: 'shapes', an agent brushes a round rock, and keeps out of it", () => {
  const rock = body(circle(3.1), 10, 10.4);
  const agents = [{ position: vec(2, 10), radius: 0.3, speed: 3 }];
  const options = {
    grid: { width: 20, height: 20 },
    goals: [vec(18, 10)],
    walls: 'shapes',
    clearance: 'radius',
    timeStep: 0.05,
  };
  const game = play({ agents, options, walls: [rock] });
  let least = Infinity;
  game.runUntil(({ arrived }) => {
    least = Math.min(least, slowDistance({ shape: POINT, position: game.positionOf(0) }, rock));
    return arrived.length > 0;
  }, 200);
  expect([game.event.arrived.length, least > 0.298, least < 0.35]).toEqual([1, true, true]);
});

test.each([1, 8])('%i walkers keep their headings in a slanted corridor', (count) => {
  const angle = Math.PI / 18;
  const turned = (x, y) => vec(x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle));
  const walls = [1.1, -1.1].map((y) => ({ shape: box(30, 0.2), position: turned(10, y), angle }));
  const agents = Array.from({ length: count }, (_, id) => ({ position: turned(id, 0), radius: 0.2, speed: 1.33 }));
  const grid = { origin: vec(-2, -2), cellSize: 0.1, width: 240, height: 80 };
  const game = play({
    agents,
    walls,
    options: { grid, goals: [turned(20, 0)], clearance: 0.2, walls: 'shapes', timeStep: 0.05 },
  });
  game.runUntil(({ updates: [{ position }] }) => {
    const { x, y } = game.positionOf(0);
    expect(Math.abs(Math.atan2(position.y - y, position.x - x) - angle)).toBeLessThan(0.08);
  }, 150);
});

test('a lone agent walks within 1% of the shortest way round a wall', () => {
  const grid = gridOf(60, 40, (x, y) => x === 30 && y < 30);
  const shortest = Math.hypot(27.5, 22.5) + 1 + Math.hypot(20.5, 26.5);
  expect(walkedLength(grid, vec(2.5, 7.5), vec(51.5, 3.5)) / shortest).toBeLessThan(1.01);
});

test.each([1, 8])('%i agents go round dear ground', (count) => {
  const agents = Array.from({ length: count }, (_, id) => ({ position: vec(2 + id, 8), radius: 0.3, speed: 3 }));
  const options = {
    grid: { width: 40, height: 20 },
    goals: [vec(37, 8)],
    costs: [{ mask: 4, cost: 9 }],
    timeStep: 0.1,
  };
  const game = play({ agents, options, walls: [{ ...rectangle(15, 0, 25, 14), layer: 4 }] }, { leave: true });
  const isDeepIn = ({ position: { x, y } }) => x > 15.5 && x < 24.5 && y < 13.5;
  const ticks = game.runUntil(() => {
    expect(game.agents().filter(isDeepIn)).toEqual([]);
    return game.agents().length === 0;
  }, 300);
  expect(ticks).toBeLessThan(Infinity);
});

test('an army rounds the end of a wall as fast as its mirror image', () => {
  const [one, other] = [wallEnd({ count: 120 }), mirrored(wallEnd({ count: 120 }))].map((scene) => {
    const game = play(scene, { leave: true });
    return game.runUntil(() => game.world.frame.size === 0, 1000);
  });
  expect(Math.max(one / other, other / one)).toBeLessThan(1.15);
});

test('a crowd also takes a farther gap when the nearest is jammed', () => {
  const { agents, options } = choke({ count: 120, gap: 2 });
  const grid = gridOf(140, 70, (x, y) => x >= 68 && x < 72 && ![34, 35, 48, 49].includes(y));
  const game = play({ agents, options: { ...options, grid, timeStep: 0.1 } });
  const farther = new Set();
  game.runUntil(() => {
    for (const { id, position } of game.agents()) if (Math.abs(position.x - 70) < 1 && position.y > 40) farther.add(id);
    return game.agents().every((agent) => isThroughChoke(agent, agent.position));
  }, 500);
  expect(farther.size).toBeGreaterThan(20);
});

test('with a time gap, people pass a door and walk a corridor at measured rates', () => {
  const flow = doorFlow({ count: 60, timeStep: 0.1, offset: 0.03 });
  expect([flow > 1.2, flow < 2]).toEqual([true, true]);
  const speed = corridorSpeed({ density: 2, length: 10, timeGap: 0.6, ticks: 100 });
  expect(Math.abs(speed - weidmann(2))).toBeLessThan(0.15);
});
