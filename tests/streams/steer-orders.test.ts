import { createWorld, op, steer } from 'rx-spatial';
import { NEVER } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { deepestOverlap } from '../lib/navigation/crowd/simulate.ts';
import { AGENT, apart, gridOf, play, rectangle, roomAt, WALL } from '../support/crowd-scenes.ts';
import { body, box, circle, POINT, slowDistance, vec } from '../support/geometry.ts';

const OPEN = gridOf(30, 21, () => false);
const unit = (x, y, more) => ({ position: vec(x, y), radius: 0.5, speed: 3, ...more });
const squad = (count, x, y, more) =>
  Array.from({ length: count }, (_, id) => unit(x + 1.3 * Math.floor(id / 4), y + 1.3 * (id % 4), more));
const start = (agents, options, walls) => play({ agents, walls, options: { grid: OPEN, timeStep: 0.1, ...options } });
const rests = (count) => (event) => event.settled.length === count && event.updates.length === 0;

// A lone agent takes a path, and a dozen share a field.
describe.each([1, 12])('%i agents', (count) => {
  const nearest = (game, point) =>
    Math.min(
      ...game
        .agents()
        .slice(0, count)
        .map(({ position }) => apart(position, point)),
    );

  test('go round a cup of agents that hold, or have no speed, and never move those', () => {
    const cup = [7, 8, 9, 10, 11, 12, 13]
      .map((y) => vec(16, y))
      .concat([14, 15].flatMap((x) => [vec(x, 7), vec(x, 13)]));
    const standing = cup.map(({ x, y }, index) => unit(x, y, index % 2 ? { order: 'hold' } : { speed: 0 }));
    const game = start([...squad(count, 2, 9, { order: vec(26.5, 10.5) }), ...standing]);
    expect(game.runUntil(rests(count), 400)).toBeLessThan(Infinity);
    expect(
      game
        .agents()
        .slice(count)
        .map(({ position }) => position),
    ).toEqual(cup);
  });

  test('find the one gap that they fit in a line of agents that hold', () => {
    const line = [0.5, 2.3, 4.1, 6.4, 8.2, 10, 11.8, 13.6, 15.4, 17.2, 19, 20.5].map((y) =>
      unit(15, y, { order: 'hold' }),
    );
    const game = start([...squad(count, 2, 12, { order: vec(26.5, 14.5) }), ...line]);
    expect(game.runUntil(rests(count), 900)).toBeLessThan(Infinity);
    expect(nearest(game, vec(26.5, 14.5))).toBeLessThan(1.5);
  });

  test.each([0.8, 'radius'])('go as near as they fit to a click beside a wall, with clearance %s', (clearance) => {
    const agents = squad(count, 2, 9, { radius: 0.6 });
    const game = start(agents, { grid: gridOf(30, 21, (x) => x === 25), goals: [vec(24.9, 10.5)], clearance });
    expect(game.runUntil(rests(count), 400)).toBeLessThan(Infinity);
    expect(nearest(game, vec(24.9, 10.5))).toBeLessThan(count === 1 ? 1.05 : 2);
    expect(game.event.stranded).toEqual([]);
  });

  test.each(['cells', 'shapes'])('come to a player who leans on a rock, with walls of %s', (walls) => {
    const player = { ...body(circle(0.4), 13.55, 10.5), id: 'player', layer: 4 };
    const game = start(squad(count, 24, 9), { goals: [{ entity: 'player' }], walls }, [
      body(circle(3.1), 10, 10.5),
      player,
    ]);
    expect(game.runUntil(rests(count), 400)).toBeLessThan(Infinity);
    expect(nearest(game, player.position)).toBeLessThan(1.5);
  });

  test('are stranded by a wall, and wait or approach until it opens', () => {
    for (const unreachable of ['wait', 'approach']) {
      const game = start(squad(count, 2, 3), { goals: [vec(25.5, 15.5)], unreachable }, [rectangle(20, 0, 21, 21)]);
      game.runUntil(rests(count), 250);
      expect([game.event.stranded.length, game.event.arrived, game.event.updates]).toEqual([count, [], []]);
      if (unreachable === 'wait') expect(game.positionOf(0)).toEqual(vec(2, 3));
      else expect(nearest(game, vec(19.5, 15.5))).toBeLessThan(1);
      game.world.enqueue(op.remove('wall 0'));
      expect(game.runUntil(({ arrived }) => arrived.length > 0, 200)).toBeLessThan(Infinity);
      expect(game.event.stranded).toEqual([]);
    }
  });

  test.each([
    ['a bystander', { layer: 4 }, {}],
    ['an obstacle', { layer: WALL }, { walls: 'shapes', clearance: 'radius' }],
    ['an obstacle, with horde avoidance', { layer: WALL }, { walls: 'shapes', avoidance: 'push' }],
    ['another agent', { layer: AGENT, shape: circle(1), data: { speed: 3, order: [] } }, {}],
  ])('stop at the edge of %s, and arrive by touching it', (_name, fields, options) => {
    const target = { ...body(box(3, 2), 20.3, 10.2), angle: 0.4, id: 'target', ...fields };
    const agents = squad(count, 8, 9, { order: { entity: 'target', stopAt: 'edge' } });
    const game = start(agents, options, [target]);
    const gapOf = ({ position: { x, y } }) => slowDistance(body(POINT, x, y), game.world.frame.get('target')) - 0.5;
    game.runUntil(({ arrived }) => {
      expect(Math.min(...game.agents().slice(0, count).map(gapOf))).toBeGreaterThan(-0.01);
      expect(Math.max(0, ...arrived.map(gapOf))).toBeLessThan(0.01);
    }, 120);
    expect(game.event.arrived.length).toBeGreaterThanOrEqual(Math.min(count, 3));
    expect(apart(game.positionOf('target'), target.position)).toBeLessThan(0.3);
  });

  test('arrive at the cells of an obstacle whose edge they are to stop at', () => {
    const game = start(squad(count, 8, 9), { goals: [{ mask: WALL, stopAt: 'edge' }] }, [body(circle(2.3), 20, 10)]);
    expect(game.runUntil(({ arrived }) => arrived.length > 0, 100)).toBeLessThan(Infinity);
  });

  test('never change their velocities faster than maxAcceleration on the way round a wall', () => {
    const agents = squad(count, 2, 2).map((agent) => ({
      ...agent,
      position: vec(2 * agent.position.x - 2, 2 * agent.position.y - 2),
    }));
    const game = start(agents, { goals: [vec(25.5, 3.5)], maxAcceleration: 2 }, [rectangle(14, 0, 16, 14)]);
    const velocities = agents.map(() => vec(0, 0));
    const changes = [];
    const ticks = game.runUntil((event) => {
      for (const { id, position } of game.agents()) {
        const to = event.updates.find((update) => update.id === id)?.position ?? position;
        const velocity = vec(10 * (to.x - position.x), 10 * (to.y - position.y));
        changes.push(10 * apart(velocity, velocities[id]));
        velocities[id] = velocity;
      }
      return rests(count)(event);
    }, 900);
    expect(ticks).toBeLessThan(Infinity);
    // In a crowd, an overlap may leave no choice.
    expect(changes.filter((change) => change > 2 + 1e-9).length / changes.length).toBeLessThanOrEqual(
      count === 1 ? 0 : 0.02,
    );
  });
});

test('two squads pass each other in a corridor one agent wide', () => {
  const grid = gridOf(30, 21, (x, y) => x >= 13 && x < 17 && y !== 10);
  const game = start([...squad(8, 8, 8, { order: vec(26, 10) }), ...squad(8, 20, 8, { order: vec(3, 10) })], { grid });
  const ticks = game.runUntil((event) => {
    expect(deepestOverlap(game.agents())).toBeLessThan(0.0051);
    return rests(16)(event);
  }, 1200);
  expect(ticks).toBeLessThan(Infinity);
});

test('idle agents make way and return, but stay where the user puts them', () => {
  const idlers = [unit(14.5, 10.5), unit(19, 10.5)];
  const grid = gridOf(30, 21, (x, y) => x >= 13 && x < 17 && y !== 10);
  const game = start([...idlers, ...squad(8, 4, 8, { order: vec(26, 10) })], { grid });
  expect(game.runUntil(rests(8), 900)).toBeLessThan(Infinity);
  for (const [id, { position }] of idlers.entries()) expect(apart(game.positionOf(id), position)).toBeLessThan(0.05);
  game.world.enqueue(op.set(0, { position: vec(3, 3) }));
  game.runUntil(() => false, 20);
  expect(game.positionOf(0)).toEqual(vec(3, 3));
});

test('an idle agent that is too wide for a door does not plug it', () => {
  const grid = gridOf(30, 21, (x, y) => x === 15 && y !== 10);
  const game = start([...squad(16, 4, 8, { order: vec(25, 10), radius: 0.32 }), unit(12, 10.5, { radius: 0.7 })], {
    grid,
  });
  expect(game.runUntil(rests(16), 900)).toBeLessThan(Infinity);
});

test('each agent of a formation gets to its own far place', () => {
  const agents = squad(12, 2, 2).map((agent) => ({
    ...agent,
    order: vec(2 * agent.position.x + 70, 2 * agent.position.y),
  }));
  const game = start(agents, { grid: gridOf(90, 21, (x, y) => x === 20 && y < 14) });
  expect(game.runUntil(rests(12), 900)).toBeLessThan(Infinity);
  expect(Math.max(...game.agents().map(({ position, order }) => apart(position, order)))).toBeLessThan(2);
});

test('idle agents that start on one point part, and come to rest', () => {
  const game = start([unit(9, 9), unit(9, 9), unit(9, 9)]);
  game.runUntil(() => false, 300);
  expect(game.event.updates).toEqual([]);
  expect(deepestOverlap(game.agents())).toBeLessThan(0.02);
});

test('agents with different goals on one spot all come to rest', () => {
  const agents = squad(24, 2, 8).map((agent, id) => ({ ...agent, order: vec(20 + id / 10, 10 + (id % 3) / 2) }));
  expect(start(agents).runUntil(rests(24), 900)).toBeLessThan(Infinity);
});

test('a settled agent takes a new order, however near', () => {
  const game = start([unit(3, 3.5, { order: vec(8.5, 3.5) })]);
  game.runUntil(rests(1), 100);
  game.world.enqueue(op.set(0, { data: unit(0, 0, { order: vec(9.5, 3.5) }) }));
  game.runUntil(() => false, 20);
  expect(Math.floor(game.positionOf(0).x)).toBe(9);
});

test('agents whose goals are equal by value, and whose sizes are alike, share a field', () => {
  const to = () => [vec(20, 5), { mask: 4 }];
  const agents = [
    unit(2, 2, { order: to() }),
    unit(2, 4, { order: to().reverse(), radius: 0.4 }),
    unit(2, 8, { order: to(), radius: 1.2 }),
    unit(2, 12),
    unit(2, 14, { order: 'hold' }),
    unit(2, 16, { order: [] }),
  ];
  const game = start(agents, { clearance: 'radius', goals: [vec(9, 9)] });
  game.world.step();
  const { field, fieldOf } = game.event;
  expect(fieldOf(0)).toBe(fieldOf(1));
  expect([fieldOf(0).distanceAt(vec(20, 5)), field.distanceAt(vec(9, 9))]).toEqual([0, 0]);
  expect(fieldOf(2).clearance).toBeGreaterThanOrEqual(1.2);
  expect(fieldOf(3)).toBe(field);
  expect([4, 5, 'nobody'].map(fieldOf)).toEqual([undefined, undefined, undefined]);
  game.world.step();
  expect(game.event.fieldOf(0)).toBe(fieldOf(0));
});

test("an event's field is that of its own tick, however late it is read", () => {
  const game = start([unit(2, 2)], { goals: [vec(25, 10)] });
  const events = [[], op.add('tower', { ...rectangle(9, 9, 11, 11), layer: WALL }), op.remove('tower')].map(
    (updates) => {
      game.world.step(updates);
      return game.event;
    },
  );
  expect([1, 2, 0].map((at) => events[at].field.costAt(vec(10, 10)))).toEqual([Infinity, 1, 1]);
});

test('a horde that is pushed apart keeps out of walls, is not crushed, and comes to rest', () => {
  const grid = gridOf(30, 21, (x, y) => x === 18 && Math.abs(y - 10) > 1);
  const agents = [4, 9.5].flatMap((y) => squad(36, 2, y));
  const game = start(agents, { grid, goals: [vec(25.5, 10.5)], avoidance: 'push', timeStep: 0.05 });
  const ticks = game.runUntil((event) => {
    if (event.tick % 5 === 0) {
      expect(Math.min(...game.agents().map(({ position }) => roomAt(grid, position, 1)))).toBeGreaterThan(0.49);
      expect(deepestOverlap(game.agents())).toBeLessThan(0.35);
    }
    return rests(72)(event);
  }, 1500);
  expect(ticks).toBeLessThan(Infinity);
});

test('a walker keeps its time gap behind a slower one', () => {
  const grid = gridOf(60, 1, () => false);
  const game = start([unit(9, 0.5, { speed: 1 }), unit(2, 0.5)], { grid, goals: [vec(59, 0.5)], timeGap: 2 });
  game.runUntil(() => false, 200);
  expect(game.positionOf(0).x - game.positionOf(1).x - 1).toBeCloseTo(2, 1);
});

test.each([
  [{ clearance: 'wide' }, "clearance must be a number or 'radius'"],
  [{ walls: 'true' }, "walls must be one of 'cells', 'shapes'"],
  [{ unreachable: 1 }, 'unreachable must be one of'],
  [{ avoidance: 'rvo' }, 'avoidance must be one of'],
  [{ orders: [] }, 'orders must be a function'],
  [{ timeGap: -1 }, 'timeGap must be zero or more'],
  [{ maxAcceleration: 0 }, 'maxAcceleration must be a positive number'],
  [{ goals: [{ entity: 1, stopAt: 'centre' }] }, "goals[0].stopAt must be one of 'edge'"],
])('%o is refused at once', (fault, message) => {
  expect(() => NEVER.pipe(steer({ grid: OPEN, agents: 1, maxSpeed: 1, timeStep: 1, ...fault }))).toThrow(message);
});

test.each([
  ['stop', `orders(entity "ant") must be 'hold', a goal, an array of goals or undefined, not "stop"`],
  [[vec(1, 1), vec(NaN, 1)], 'orders(entity "ant")[1].x must be a finite number, not NaN'],
])('the order %o is an error that names its agent', (order, message) => {
  const world = createWorld({ initial: [{ id: 'ant', ...body(circle(0.5), 2, 2) }] });
  const errors = [];
  const steering = steer({ grid: OPEN, agents: 1, maxSpeed: 1, timeStep: 1, orders: () => order });
  world.frames$.pipe(steering).subscribe({ error: (error) => errors.push(error.message) });
  world.step();
  expect(errors).toEqual([message]);
});
