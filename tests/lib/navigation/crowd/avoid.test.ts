import fc from 'fast-check';
import { avoid } from 'rx-spatial/geometry';
import { describe, expect, test } from 'vitest';
import { body, circle, KINDS, POINT, segment, slowDistance, vec } from '../../../support/geometry.ts';
import { advance, agentOf, between } from './simulate.ts';

const agentsOf = ({ number, point }, maxLength) =>
  fc.array(
    fc.record({
      position: point(5),
      preferredVelocity: point(3),
      velocity: point(2),
      radius: number(0, 2).map((size) => size / 2),
      maxSpeed: number(0, 3),
    }),
    { maxLength, size: 'max' },
  );

/** Points along an agent's step. */
const along = ({ position }, velocity, timeStep) =>
  [0.25, 0.5, 0.75, 1].map((share) =>
    vec(position.x + share * timeStep * velocity.x, position.y + share * timeStep * velocity.y),
  );

describe.each(KINDS)('on %s', (_, kind) => {
  const timeSteps = fc.constantFrom(0.1, 0.5, 2);

  test('speeds are capped, and no two come to overlap, or overlap deeper', () => {
    fc.assert(
      fc.property(
        agentsOf(kind, 30),
        fc.array(kind.body(5), { maxLength: 2 }),
        timeSteps,
        (agents, obstacles, timeStep) => {
          const velocities = avoid(agents, { timeStep, obstacles, maxNeighbors: Infinity });
          const paths = agents.map((agent, index) => along(agent, velocities[index], timeStep));
          for (const [index, a] of agents.entries()) {
            expect(between(velocities[index], vec(0, 0))).toBeLessThanOrEqual(a.maxSpeed * (1 + 1e-12));
            const spare = agents.slice(0, index).flatMap((b, other) => {
              const least = Math.min(between(a.position, b.position), 0.995 * (a.radius + b.radius));
              return paths[index].map((point, at) => between(point, paths[other][at]) - least);
            });
            expect(Math.min(...spare)).toBeGreaterThan(-1e-9);
          }
        },
      ),
      { numRuns: 500 },
    );
  });

  test('no agent enters an obstacle of any shape, however it is pushed', () => {
    const obstacles = fc.array(kind.body(5), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(agentsOf(kind, 12), obstacles, timeSteps, (agents, obstacles, timeStep) => {
        const velocities = avoid(agents, { timeStep, obstacles });
        const from = ({ x, y }) => Math.min(...obstacles.map((obstacle) => slowDistance(body(POINT, x, y), obstacle)));
        for (const [index, agent] of agents.entries()) {
          const least = Math.min(from(agent.position), 0.995 * agent.radius);
          expect(Math.min(...along(agent, velocities[index], timeStep).map(from))).toBeGreaterThan(least - 1e-9);
        }
      }),
      { numRuns: 500 },
    );
  });

  test('two that are well apart take velocities that are safe for the whole horizon', () => {
    fc.assert(
      fc.property(agentsOf(kind, 2), fc.constantFrom(1, 4), (drawn, timeHorizon) => {
        fc.pre(drawn.length === 2);
        // With speed to spare, each can make its half of the change.
        const [a, b] = drawn.map((agent) => ({ ...agent, maxSpeed: 20 }));
        const radii = a.radius + b.radius;
        fc.pre(between(a.position, b.position) > 1.2 * radii);
        const [first, second] = avoid([a, b], { timeStep: 0.1, timeHorizon });
        const way = segment(0, 0, (first.x - second.x) * timeHorizon, (first.y - second.y) * timeHorizon);
        const nearest = slowDistance(body(way, a.position.x, a.position.y), body(POINT, b.position.x, b.position.y));
        expect(nearest).toBeGreaterThan(radii - 1e-9);
      }),
      { numRuns: 1000 },
    );
  });
});

const moving = (x, y, velocity) => ({
  position: vec(x, y),
  velocity,
  preferredVelocity: velocity,
  radius: 0.5,
  maxSpeed: 2,
});

test('two on course to graze each make half of the least change that clears them', () => {
  const [first, second] = avoid([moving(0, 0, vec(1, 0)), moving(6, 0.8, vec(-1, 0))], {
    timeStep: 0.1,
    timeHorizon: 5,
  });
  const side = Math.atan2(0.8, 6) - Math.asin(1 / Math.hypot(6, 0.8));
  const expected = vec(Math.cos(side) * Math.cos(side), Math.cos(side) * Math.sin(side));
  expect(between(first, expected)).toBeLessThan(1e-12);
  expect(between(second, vec(-expected.x, -expected.y))).toBeLessThan(1e-12);
});

test('agents that march in step, however close, keep their velocity', () => {
  const velocity = vec(1, 0.5);
  const agents = [moving(0, 0, velocity), moving(1.01, 0, velocity), moving(0, 1.01, velocity)];
  for (const chosen of avoid(agents, { timeStep: 0.1 })) expect(between(chosen, velocity)).toBeLessThan(1e-12);
});

test.each([{ neighborDistance: 2.9 }, { maxNeighbors: 0 }, { timeHorizon: 0.4 }])(
  '%o hides an oncoming agent',
  (limit) => {
    const agents = [moving(0, 0, vec(1, 0)), moving(3, 0, vec(-1, 0))];
    expect(avoid(agents, { timeStep: 0.1, timeHorizon: 3, ...limit })).toEqual([vec(1, 0), vec(-1, 0)]);
    expect(avoid(agents, { timeStep: 0.1, timeHorizon: 3 })[0]).not.toEqual(vec(1, 0));
  },
);

test('obstacleTimeHorizon sets how early an agent brakes', () => {
  const obstacles = [body(circle(1), 3.5, 0)];
  const speedWith = (obstacleTimeHorizon) =>
    avoid([moving(0, 0, vec(1, 0))], { timeStep: 0.1, obstacles, obstacleTimeHorizon })[0].x;
  expect([speedWith(undefined), speedWith(4)]).toEqual([1, 0.5]);
});

test('a point never crosses a wall without thickness', () => {
  const agents = [agentOf({ position: vec(0.3, 2) }, { radius: 0, maxSpeed: 7 })];
  const wall = body(segment(-1000, 0, 1000, 0), 0, 0, 0.1);
  for (let step = 0; step < 300; step++) {
    advance(avoid, agents, { timeStep: 0.1, obstacles: [wall] }, () => vec(0, -7));
    const { x, y } = agents[0].position;
    expect(y * Math.cos(0.1) - x * Math.sin(0.1)).toBeGreaterThan(0);
  }
});

test('no agents, and 20,000 on one point, are answered', () => {
  expect(avoid([], { timeStep: 1 })).toEqual([]);
  const heap = Array(20_000).fill(moving(2, 2, vec(0, 0)));
  expect(avoid(heap, { timeStep: 0.1 }).every(({ x, y }) => Math.hypot(x, y) <= 2 + 1e-9)).toBe(true);
});

const good = moving(0, 0, vec(1, 0));

test.each([
  [undefined, { timeStep: 1 }, 'agents is missing'],
  [[good, null], { timeStep: 1 }, 'agents[1] must be an object, not null'],
  [[good, { ...good, position: vec(0, NaN) }], { timeStep: 1 }, 'agents[1].position.y must be a finite number'],
  [[{ ...good, preferredVelocity: undefined }], { timeStep: 1 }, 'agents[0].preferredVelocity is missing'],
  [[{ ...good, velocity: vec('1', 0) }], { timeStep: 1 }, 'agents[0].velocity.x must be'],
  [[{ ...good, radius: -1 }], { timeStep: 1 }, 'agents[0].radius must be zero or more'],
  [[{ ...good, maxSpeed: Infinity }], { timeStep: 1 }, 'agents[0].maxSpeed must be a finite number'],
  [[good], undefined, 'options is missing'],
  [[good], {}, 'timeStep is missing'],
  [[good], { timeStep: 0 }, 'timeStep must be positive'],
  [[good], { timeStep: 1, timeHorizon: -1 }, 'timeHorizon must be'],
  [[good], { timeStep: 1, maxNeighbors: 1.5 }, 'maxNeighbors must be a whole number'],
  [[good], { timeStep: 1, obstacles: [body(circle(-1))] }, 'obstacles[0].shape.radius must be'],
])('bad input is refused by name (%#)', (agents, options, message) => {
  expect(() => avoid(agents, options)).toThrow(message);
});
