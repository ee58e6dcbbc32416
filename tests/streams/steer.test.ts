import { computeFlowField, createWorld, op, steer } from 'rx-spatial';
import { filter, NEVER, take, throwError } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { bottleneck } from '../lib/navigation/crowd/bottleneck.ts';
import { between, deepestOverlap } from '../lib/navigation/crowd/simulate.ts';
import { body, box, circle, POINT, segment, slowDistance, vec } from '../support/geometry.ts';
import { readMap, readRoutes } from '../support/movingai.ts';
import { SEED } from '../support/runs.ts';
import { random } from '../support/scenes.ts';
import { hasShared } from '../support/shared.ts';

const AGENT = 1;
const WALL = 2;
const FLAG = 4;

const field = { grid: { width: 40, height: 20 }, goals: [vec(30.5, 10.5)] };
const defaults = { ...field, agents: AGENT, obstacles: WALL, maxSpeed: 1, timeStep: 0.1 };
const troop = (count) =>
  Array.from({ length: count }, (_, id) => vec(2 + 1.3 * Math.floor(id / 10), 4 + 1.3 * (id % 10)));

/** A world whose agents are steered. With `leave`, each is removed on arrival. */
function game(starts, options = {}, { radius = 0.5, walls = [], leave = false } = {}) {
  const world = createWorld({
    initial: [
      ...starts.map((position, id) => ({ id, shape: circle(radius), position, layer: AGENT })),
      ...walls.map((wall, index) => ({ ...wall, id: `wall-${index}`, layer: WALL })),
    ],
    onRejected: ({ reason }) => expect.fail(reason),
  });
  const state = {
    world,
    event: undefined,
    agents: () => world.frame.entities({ mask: AGENT }).map(({ id, position }) => ({ id, position, radius })),
    /** Steps until nobody is left or all rest, and returns whether that came within `limit` ticks. */
    run(limit, afterTick = () => {}) {
      for (let tick = 0; tick < limit; tick++) {
        world.step();
        afterTick();
        const { updates, settled } = state.event;
        if (updates.length === 0 && (leave ? 0 : settled.length) === state.agents().length) return true;
      }
      return false;
    },
  };
  world.frames$.pipe(steer({ ...defaults, ...options })).subscribe((event) => {
    state.event = event;
    world.enqueue(event.updates);
    if (leave) world.enqueue(event.arrived.map(({ id }) => op.remove(id)));
  });
  return state;
}

const distanceFrom = (wall, { position }) => slowDistance(body(POINT, position.x, position.y), wall);

test('an agent goes round a block that lies square across its way', () => {
  const block = body(box(2, 2));
  const grid = { width: 48, height: 32, cellSize: 0.25, origin: vec(-6, -4) };
  const { run, agents } = game([vec(-4, 0)], { grid, goals: [vec(4, 0)], clearance: 0.5 }, { walls: [block] });
  expect(run(300, () => expect(distanceFrom(block, agents()[0])).toBeGreaterThan(0.49))).toBe(true);
  expect(between(agents()[0].position, vec(4, 0))).toBeLessThan(0.36);
});

test('an agent at the goal stays, and one that is cut off waits until there is a way', () => {
  const state = game([vec(30.5, 10.5), vec(5, 10)], {}, { walls: [body(segment(20, 0, 20, 20))] });
  expect(state.run(10, () => expect(state.event.updates).toEqual([]))).toBe(false);
  expect(state.event.arrived.map(({ id }) => id)).toEqual([0]);
  expect(state.event.settled).toEqual(state.event.arrived);
  state.world.enqueue(op.remove('wall-0'));
  expect(state.run(500)).toBe(true);
});

describe.each(['square', 'hex-pointy', 'hex-flat'])('on a %s grid', (layout) => {
  const grid = { width: 44, height: 24, layout };

  test('a crowd comes to rest round a point, packed but apart', () => {
    const { run, agents } = game(troop(60), { grid });
    expect(run(1000, () => expect(deepestOverlap(agents())).toBeLessThan(0.01))).toBe(true);
    expect(Math.max(...agents().map(({ position }) => between(position, field.goals[0])))).toBeLessThan(10);
  });

  test('a crowd files through a gap, and keeps out of the walls and on the grid', () => {
    const walls = [body(box(2, 18), 15, 0), body(box(2, 18), 15, 21)];
    const state = game(troop(30), { grid }, { radius: 0.35, walls, leave: true });
    const onOpenGround = ({ position }) => state.event.field.costAt(position) < Infinity;
    const clear = (agent) => onOpenGround(agent) && walls.every((wall) => distanceFrom(wall, agent) > 0.345);
    expect(state.run(2000, () => expect(state.agents().every(clear)).toBe(true))).toBe(true);
  });
});

test('agents as wide as a door get through it', () => {
  const walls = [body(box(3, 10), 15.5, 5), body(box(3, 9), 15.5, 15.5)];
  expect(game(troop(20), {}, { walls, leave: true }).run(2500)).toBe(true);
});

test('most of a crowd gets into a region that has room for it', () => {
  const state = game(troop(60), { goals: [body(box(12, 12), 30, 10)] });
  expect(state.run(1000)).toBe(true);
  expect(state.event.arrived.length).toBeGreaterThan(45);
});

test('a resting crowd follows when its goal moves, and moves up when those at the goal leave', () => {
  const state = game(troop(20), { goals: [{ entity: 'flag' }] });
  const { world, run, agents } = state;
  world.enqueue(op.add('flag', { shape: POINT, position: vec(12.5, 10.5), layer: FLAG }));
  expect(run(600)).toBe(true);
  world.enqueue(op.set('flag', { position: vec(32.5, 10.5) }));
  expect(run(800)).toBe(true);
  expect(agents().every(({ position }) => position.x > 25)).toBe(true);
  const inner = world.frame.inCircle(vec(32.5, 10.5), 3, { mask: AGENT });
  world.enqueue(inner.map(({ id }) => op.remove(id)));
  let arrivals = 0;
  expect(run(600, () => (arrivals += state.event.arrived.length))).toBe(true);
  expect(arrivals).toBeGreaterThan(0);
});

test('a fast agent does not step over a small goal', () => {
  const state = game([vec(2.2, 3.7)], { maxSpeed: 70 });
  expect(state.run(12)).toBe(true);
  expect(state.event.arrived).toHaveLength(1);
});

test('an agent walks out from under a tower, and not through the wall beside it', () => {
  const costs = Array.from({ length: 800 }, (_, cell) => (cell % 40 === 20 && cell < 600 ? Infinity : 1));
  const state = game([vec(19.4, 5.5)], { grid: { ...field.grid, costs } }, { walls: [body(box(5, 7), 17.5, 5.5)] });
  const inWall = ({ position: { x, y } }) => Math.floor(x) === 20 && y < 15;
  expect(state.run(600, () => expect(state.agents().some(inWall)).toBe(false))).toBe(true);
});

test('an agent that starts on the very corner where two walls meet does not slip between them', () => {
  const grid = { width: 3, height: 3, costs: [1, null, 1, null, 1, 1, 1, 1, 1] };
  const state = game([vec(1, 1)], { grid, goals: [vec(0.5, 0.5)] }, { radius: 0.3 });
  state.run(40);
  expect(state.event.field.cellAt(state.agents()[0].position)).toEqual({ column: 1, row: 1 });
});

test('agents that start on the borders of cells never get into a wall', () => {
  const next = random(SEED);
  const coordinate = () => Math.floor(12 * next()) / 2;
  for (let scene = 0; scene < 1000; scene++) {
    const costs = Array.from({ length: 36 }, () => (next() < 0.25 ? null : 1));
    const grid = { width: 6, height: 6, costs, layout: ['square', 'hex-pointy', 'square', 'hex-flat'][scene % 4] };
    const [goal, ...starts] = Array.from({ length: 6 }, () => vec(coordinate(), coordinate()));
    const state = game(starts, { grid, goals: [goal], timeStep: 0.5 }, { radius: (scene % 3) / 2 });
    const isOpen = (point) => state.event.field.costAt(point) < Infinity;
    const entersWall = ({ id, position }) => isOpen(state.world.frame.get(id).position) && !isOpen(position);
    state.run(3, () => expect(state.event.updates.filter(entersWall)).toEqual([]));
  }
});

test('agents that shuffle for room never overlap more, though some ignore small nudges', () => {
  const next = random(SEED);
  for (let round = 0; round < 150; round++) {
    const initial = Array.from({ length: 6 }, (_, id) => ({ id, ...body(circle(1), 18 + 5 * next(), 8 + 5 * next()) }));
    const world = createWorld({ initial });
    const steering = steer({ ...defaults, goals: [{ mask: FLAG }], maxSpeed: 20, timeStep: 1 });
    world.frames$.pipe(steering).subscribe(({ updates }) => world.enqueue(updates));
    let before = world.step().entities();
    for (let tick = 0; tick < 6; tick++) {
      const after = world.step().entities();
      for (const { id: a } of after) {
        for (let b = 0; b < a; b++) {
          const apart = (entities) => between(entities[a].position, entities[b].position);
          expect(apart(after)).toBeGreaterThan(Math.min(apart(before), 1.99) - 1e-9);
        }
      }
      before = after;
    }
  }
});

test('speed and radius may differ from entity to entity, and speed 0 is immovable', () => {
  const options = { maxSpeed: ({ id }) => id * 2, radius: ({ id }) => (id === 0 ? 2 : 0.5) };
  const state = game([vec(20, 10.5), vec(5, 10.5)], options);
  state.world.step();
  expect(state.event.updates.map(({ id }) => id)).toEqual([1]);
  expect(between(state.event.updates[0].position, vec(5, 10.5))).toBeCloseTo(0.2, 12);
  state.run(200, () => expect(between(state.agents()[1].position, vec(20, 10.5))).toBeGreaterThan(2.48));
  expect(state.event.arrived.map(({ id }) => id)).toEqual([1]);
});

test('each subscription has its own state, and survives gaps between frames', () => {
  const { world } = game(troop(12));
  const operator = steer(defaults);
  const [first, second, thinned] = [[], [], []];
  for (const events of [first, second]) world.frames$.pipe(operator, take(20)).subscribe((event) => events.push(event));
  const everyFifth = filter(({ tick }) => tick % 5 === 0);
  world.frames$.pipe(everyFifth, operator).subscribe((event) => thinned.push(event));
  for (let tick = 1; tick <= 30; tick++) {
    world.step(tick === 12 ? op.add('tower', { ...body(box(2, 2), 20, 10), layer: WALL }) : []);
  }
  expect(first).toHaveLength(20);
  expect(second.map(({ updates }) => updates)).toEqual(first.map(({ updates }) => updates));
  expect(new Set(first.map((event) => event.field)).size).toBe(2);
  expect(thinned.map((event) => event.field.costAt(vec(20, 10)))).toEqual([1, 1, ...Array(4).fill(Infinity)]);
});

test('errors of the source and of a speed function reach the subscriber', () => {
  const errors = [];
  const observer = { error: ({ message }) => errors.push(message) };
  throwError(() => new Error('source'))
    .pipe(steer(defaults))
    .subscribe(observer);
  const { world } = game(troop(1));
  world.frames$.pipe(steer({ ...defaults, maxSpeed: () => NaN })).subscribe(observer);
  world.step();
  expect(errors).toEqual(['source', 'maxSpeed of entity 0 must be a finite number, not NaN']);
});

test.each([
  [{ agents: undefined }, 'agents is missing'],
  [{ agents: AGENT | WALL }, 'agents and obstacles must not share a layer'],
  [{ maxSpeed: undefined }, 'maxSpeed is missing'],
  [{ radius: -1 }, 'radius must be zero or more'],
  [{ timeStep: 0 }, 'timeStep must be positive'],
  [{ grid: undefined }, 'grid is missing'],
])('%o is refused at once', (fault, message) => {
  expect(() => NEVER.pipe(steer({ ...defaults, ...fault }))).toThrow(message);
});

describe.skipIf(!hasShared)('real input', () => {
  test('75 recorded people all get through their bottleneck', () => {
    const { people, walls } = bottleneck();
    const grid = { width: 120, height: 200, cellSize: 0.05, origin: vec(-3, -3) };
    const options = { grid, goals: [body(box(6, 1), 0, -2.5)], clearance: 0.15, maxSpeed: 1.2, timeStep: 0.04 };
    const { run, agents } = game(people, options, { radius: 0.15, walls, leave: true });
    const astray = ({ position: { x, y } }) => y > -1.1 && y < -0.15 && Math.abs(x) > 0.101;
    expect(run(2000, () => expect(agents().some(astray)).toBe(false))).toBe(true);
  });

  test('2,000 agents cross Aftershock while towers come and go', { timeout: 300_000 }, () => {
    const grid = readMap('Aftershock');
    const { goal, length } = readRoutes('Aftershock', grid).at(-1);
    const next = random(SEED);
    const centerOf = (cell) => vec((cell % grid.width) + 0.5, Math.floor(cell / grid.width) + 0.5);
    // They start all over the far half of the map.
    const toGoal = computeFlowField(grid, [goal]).distances();
    const far = [...toGoal.keys()].filter((cell) => toGoal[cell] > length / 2 && toGoal[cell] < Infinity);
    const starts = Array.from({ length: 2000 }, (_, id) => centerOf(far[Math.floor((id * far.length) / 2000)]));

    const options = { grid, goals: [body(circle(6), goal.x, goal.y)], maxSpeed: 4, timeStep: 0.25 };
    const state = game(starts, options, { radius: 0.2, leave: true });
    const { world } = state;
    const towers = [];
    let buried = 0;
    const finished = state.run(4000, () => {
      const { frame } = world;
      const agents = frame.entities({ mask: AGENT });
      const inWall = ({ position: { x, y } }) => grid.costs[Math.floor(y) * grid.width + Math.floor(x)] !== 1;
      expect(agents.filter(inWall)).toEqual([]);
      // Those that a tower lands on are given time to walk out. Nobody else may get in.
      for (const tower of towers) {
        const inside = frame.overlapping({ ...tower.body, shape: box(2.99, 2.99) }, { mask: AGENT });
        const ids = inside.filter((agent) => distanceFrom(tower.body, agent) === 0).map(({ id }) => id);
        if (tower.ids) expect(ids.filter((id) => frame.tick > tower.id + 12 || !tower.ids.includes(id))).toEqual([]);
        else buried += ids.length;
        tower.ids = ids;
      }
      if (frame.tick % 10 !== 0 || agents.length === 0) return;
      const ahead = state.event.field.pathFrom(agents[Math.floor(next() * agents.length)].position)[12];
      if (towers.length >= 12 || !ahead) world.enqueue(towers.splice(0, 1).map(({ id }) => op.remove(`tower-${id}`)));
      if (!ahead || towers.some((tower) => between(tower.body.position, ahead) < 6)) return;
      towers.push({ id: frame.tick, body: body(box(3, 3), ahead.x, ahead.y) });
      world.enqueue(op.add(`tower-${frame.tick}`, { ...towers.at(-1).body, layer: WALL }));
    });
    expect(finished).toBe(true);
    expect(buried).toBeGreaterThan(10);
  });
});
