import { avoid } from 'rx-spatial/geometry';
import { describe, expect, test } from 'vitest';
import { body, box, POINT, polygon, segment, slowDistance, vec } from '../../../support/geometry.ts';
import { antipodes, crowdSettings } from '../../../support/scenes.ts';
import { hasShared } from '../../../support/shared.ts';
import { bottleneck } from './bottleneck.ts';
import { advance, agentOf, between, deepestOverlap, toward, walk } from './simulate.ts';

const options = { timeStep: 0.1, timeHorizon: 2 };
const walker = (x, y, goal?) => agentOf({ position: vec(x, y), goal });
const ring = (count, radius) => antipodes({ count, radius }).map((route) => agentOf(route));
const speedOf = ({ x, y }) => Math.hypot(x, y);
const stay = () => vec(0, 0);

describe('agents that meet head on', () => {
  test.each([
    ['two in line', () => [walker(-5, 0, vec(5, 0)), walker(5, 0, vec(-5, 0))], 300],
    ['eight on a circle', () => ring(8, 5), 600],
  ])('%s swap places, the same way each time', (_, start, limit) => {
    const [first, second] = [start(), start()];
    const { steps, overlap } = walk(avoid, first, options, { limit, within: 0.1 });
    expect(steps).toBeLessThanOrEqual(limit);
    expect(overlap).toBeLessThan(0.01);
    walk(avoid, second, options, { limit, within: 0.1 });
    expect(second).toEqual(first);
  });
});

test.each([
  [2, 50],
  [5, 200],
  [40, 400],
])('%i agents on one point part within %i steps', (count, steps) => {
  const agents = Array.from({ length: count }, () => walker(3, 3));
  advance(avoid, agents, options, stay);
  expect(agents.every(({ velocity }) => Number.isFinite(speedOf(velocity)))).toBe(true);
  expect(agents[0].velocity).not.toEqual(agents[1].velocity);
  for (let step = 1; step < steps; step++) advance(avoid, agents, options, stay);
  expect(deepestOverlap(agents)).toBeLessThan(0.01);
});

test.each([4, 0])('an agent that overlaps a wall at its end x = %i goes no deeper', (x) => {
  for (const wish of [vec(0, -1), vec(1, 0), vec(-1, -1), vec(0, 0)]) {
    const agents = [walker(x, 0.3)];
    advance(avoid, agents, { ...options, obstacles: [body(segment(0, 0, 4, 0))] }, () => wish);
    expect(agents[0].velocity.y).toBeGreaterThan(0);
    expect(speedOf(agents[0].velocity)).toBeLessThanOrEqual(1 + 1e-9);
  }
});

test('a block is as solid listed either way round', () => {
  const corners = [vec(-1, -1), vec(1, -1), vec(1, 1), vec(-1, 1)];
  const ends = [corners, corners.toReversed()].map((points) => {
    const block = body({ type: 'polygon', points });
    const agents = [walker(-4, 0.2, vec(4, 0.2))];
    for (let step = 0; step < 300; step++) {
      advance(avoid, agents, { ...options, obstacles: [block] });
      expect(slowDistance(body(POINT, agents[0].position.x, agents[0].position.y), block)).toBeGreaterThan(0.49);
    }
    return agents[0].position;
  });
  expect(ends[0].x).toBeGreaterThan(-1.51);
  expect(between(...ends)).toBeLessThan(1e-9);
});

test('six that press on a seventh keep to their speed, and one far off is left alone', () => {
  const pressing = antipodes({ count: 6, radius: 0.6 }).map(({ position }) => agentOf({ position, goal: vec(0, 0) }));
  const agents = [walker(0, 0, vec(0, 0)), ...pressing, walker(50, 0)];
  const wish = vec(0.3, 0.7);
  for (let step = 0; step < 200; step++) {
    advance(avoid, agents, options, (agent) => (agent.goal ? toward(agent) : wish));
    expect(Math.max(...agents.map(({ velocity }) => speedOf(velocity)))).toBeLessThanOrEqual(1 + 1e-9);
    expect(agents[7].velocity).toEqual(wish);
  }
});

describe('agents at rest', () => {
  test.each([1.2, 1])('nine that want to stay, %d apart, do not move', (spacing) => {
    const agents = Array.from({ length: 9 }, (_, index) =>
      walker(spacing * (index % 3), spacing * Math.floor(index / 3)),
    );
    const start = agents.map(({ position }) => position);
    for (let step = 0; step < 100; step++) advance(avoid, agents, options, stay);
    expect(agents.map(({ position }) => position)).toEqual(start);
  });

  test.each([0.1, 0, -0.1])('an immovable agent stays while another walks past at y = %d', (y) => {
    const post = agentOf({ position: vec(0, 0), goal: vec(0, 0) }, { maxSpeed: 0 });
    const { steps, overlap } = walk(avoid, [post, walker(-4, y, vec(4, y))], options, { limit: 300, within: 0.1 });
    expect(post.position).toEqual(vec(0, 0));
    expect(steps).toBeLessThan(300);
    expect(overlap).toBeLessThan(1e-9);
  });
});

test.each([
  ['metres', 0.5, 1, 10, 0.1],
  ['pixels', 16, 100, 600, 0.1],
  ['pixels, at 60 Hz', 16, 100, 600, 1 / 60],
  ['kilometres', 0.0005, 0.001, 0.01, 0.1],
])('two that never give their velocities avoid each other in %s', (_, radius, maxSpeed, apart, timeStep) => {
  const agents = antipodes({ count: 2, radius: apart / 2 }).map((route) => agentOf(route, { radius, maxSpeed }));
  const forgetful = (list, settings) =>
    avoid(
      list.map(({ position, preferredVelocity }) => ({ position, preferredVelocity, radius, maxSpeed })),
      settings,
    );
  const limit = (3 * apart) / maxSpeed / timeStep;
  const prefer = (agent) => toward(agent, maxSpeed);
  const { steps, overlap } = walk(forgetful, agents, { timeStep }, { limit, within: radius, prefer });
  expect(steps).toBeLessThan(limit);
  expect(overlap).toBeLessThan(radius / 50);
});

describe('circles', () => {
  test('250 cross a circle within 3,087 steps, and barely overlap', () => {
    const agents = antipodes({ count: 250, radius: 200 }).map((route) => agentOf(route, crowdSettings));
    const { steps, overlap } = walk(avoid, agents, crowdSettings, { limit: 3087, within: 0.1 });
    expect(steps).toBeLessThanOrEqual(3087);
    expect(overlap).toBeLessThan(0.0151);
  });

  test.each([
    ['tight', (count) => Math.max(10, 0.8 * count)],
    ['wide', () => 50],
  ])('%s circles of every size from 2 to 60 finish', (_, radiusFor) => {
    for (let count = 2; count <= 60; count++) {
      const agents = antipodes({ count, radius: radiusFor(count) }).map((route) => agentOf(route, crowdSettings));
      const { steps, overlap } = walk(avoid, agents, crowdSettings, { limit: 2000, within: 0.1 });
      expect(steps, `${count} agents`).toBeLessThan(2000);
      expect(overlap, `${count} agents`).toBeLessThan(0.0151);
    }
  });
});

describe('walls', () => {
  test('an agent slides along a row of tiles without swerving at the joints', () => {
    const obstacles = Array.from({ length: 12 }, (_, tile) => body(box(1, 1), tile, -0.5));
    const agents = [walker(0, 0.5)];
    for (let step = 0; step < 100; step++) {
      advance(avoid, agents, { ...options, obstacles }, () => vec(0.8, -0.6));
      expect(between(agents[0].velocity, vec(0.8, 0))).toBeLessThan(1e-9);
    }
  });

  test.each([
    [1, true],
    [0.98, false],
  ])('a gap %d wide lets an agent 1 wide through: %s', (width, passes) => {
    const obstacles = [-1, 1].map((side) => body(box(2, 4), 0, side * (2 + width / 2)));
    const { steps } = walk(avoid, [walker(-4, 0.3, vec(4, 0))], { ...options, obstacles }, { limit: 150, within: 0.1 });
    expect(steps < Infinity).toBe(passes);
  });

  test.each([
    ['box', box(4, 4)],
    ['circle', { type: 'circle', radius: 2 }],
    ['concave polygon', polygon([-2, -2], [2, -2], [2, 2], [0, 1], [-2, 2])],
  ])('an agent buried in a %s comes out', (_, shape) => {
    for (const start of [vec(0, 0), vec(0.5, -1), vec(2, 0)]) {
      const agents = [walker(start.x, start.y)];
      for (let step = 0; step < 40; step++) advance(avoid, agents, { ...options, obstacles: [body(shape)] }, stay);
      const { x, y } = agents[0].position;
      expect(slowDistance(body(POINT, x, y), body(shape))).toBeGreaterThan(0.49);
    }
  });
});

test.skipIf(!hasShared)('75 recorded people all get through their bottleneck', () => {
  const { people, walls, exitY } = bottleneck();
  const agents = people.map((position) => agentOf({ position }, { radius: 0.15, maxSpeed: 1.2 }));
  const prefer = ({ position: { x, y } }) => {
    const aim = y > 0 || (y > -0.5 && Math.abs(x) > 0.25) ? vec(-x, -0.15 - y) : vec(0, -1);
    return vec((1.2 * aim.x) / speedOf(aim), (1.2 * aim.y) / speedOf(aim));
  };
  let steps = 0;
  for (; steps < 3000 && agents.some(({ position }) => position.y > exitY); steps++) {
    advance(avoid, agents, { timeStep: 0.04, obstacles: walls }, prefer);
    const inside = agents.filter(({ position: { y } }) => y > exitY && y < -0.15);
    expect(inside.every(({ position: { x } }) => Math.abs(x) < 0.101)).toBe(true);
  }
  expect(agents).toHaveLength(75);
  expect(steps).toBeLessThan(3000);
});
