// Whole and repaired flow fields on real maps, against Dijkstra with a binary heap.
import FlatQueue from 'flatqueue';
import { computeFlowField, createWorld, flowFields } from 'rx-spatial';
import { LENGTH_TOLERANCE, readMap, readRoutes } from '../../support/movingai.ts';
import { random } from '../../support/scenes.ts';
import { hasShared } from '../../support/shared.ts';
import { figure, median, memoryInUse, quantile, race, timeOf } from '../race.ts';

const PEER = 'heap Dijkstra';
const TOWER = { type: 'box', width: 3, height: 3 };
const WALL = 1;

/** The peer: typed arrays and flatqueue, with the grid as it is given and the same rules for steps. */
function heapDijkstra({ width, height, costs }, goal) {
  const distances = new Float64Array(width * height).fill(Infinity);
  const queue = new FlatQueue();
  const first = Math.floor(goal.y) * width + Math.floor(goal.x);
  const relax = (cell, from, length) => {
    const distance = from + length * costs[cell];
    if (distance >= distances[cell]) return;
    distances[cell] = distance;
    queue.push(cell, distance);
  };
  distances[first] = 0;
  if (costs[first] === Infinity) return distances.fill(Infinity);
  queue.push(first, 0);
  while (queue.length > 0) {
    const distance = queue.peekValue();
    const cell = queue.pop();
    if (distance > distances[cell]) continue;
    const column = cell % width;
    const left = column > 0 && costs[cell - 1] < Infinity;
    const right = column < width - 1 && costs[cell + 1] < Infinity;
    if (left) relax(cell - 1, distance, 1);
    if (right) relax(cell + 1, distance, 1);
    for (let next = cell - width; next <= cell + width; next += 2 * width) {
      if (next < 0 || next >= distances.length || costs[next] === Infinity) continue;
      relax(next, distance, 1);
      if (left) relax(next - 1, distance, Math.SQRT2);
      if (right) relax(next + 1, distance, Math.SQRT2);
    }
  }
  return distances;
}

function check(field, grid, goal) {
  const expected = heapDijkstra(grid, goal);
  const wrong = field
    .distances()
    .findIndex((got, cell) => got !== expected[cell] && !(Math.abs(got / expected[cell] - 1) < 1e-9));
  if (wrong >= 0) throw new Error(`The field differs from ${PEER} in cell ${wrong}`);
}

/** A map, and the goal of its longest published route. */
function load(name) {
  const grid = readMap(name);
  const { start, goal, length } = readRoutes(name, grid).at(-1);
  if (!(Math.abs(computeFlowField(grid, [goal]).distanceAt(start) - length) < LENGTH_TOLERANCE)) {
    throw new Error(`The field misses a published length on ${name}`);
  }
  return { name, grid, goal };
}

function wholeField({ name, grid, goal }, target, rounds = 15) {
  check(computeFlowField(grid, [goal]), grid, goal);
  const times = race(
    { ours: () => computeFlowField(grid, [goal]), theirs: () => heapDijkstra(grid, goal) },
    { rounds, warmUp: 3 },
  );
  return { work: `Whole field, ${name} (${grid.width} x ${grid.height})`, peer: PEER, target, ...times };
}

/** A world whose walls a field follows. */
function follow(grid, goals) {
  const world = createWorld();
  const followed = { world, field: undefined };
  world.frames$.pipe(flowFields({ grid, goals, obstacles: WALL })).subscribe(({ field }) => {
    followed.field = field;
  });
  world.step();
  return followed;
}

function withTower(grid, { x, y }) {
  const costs = grid.costs.slice();
  for (let row = y - 1.5; row < y + 1; row++)
    costs.fill(Infinity, row * grid.width + x - 1.5, row * grid.width + x + 1.5);
  return { ...grid, costs };
}

/** Builds and sells one tower after another, each on a random cell that has a way to the goal. Building is timed. */
function repairs({ name, grid, goal }, target, towersATurn = 200) {
  const followed = follow(grid, [goal]);
  const { world, field: bare } = followed;
  const next = random(5);
  const coordinate = (side) => 1.5 + Math.floor(next() * (side - 2));
  const [ours, theirs] = [[], []];
  for (let round = -3; round < 9; round++) {
    for (let tower = 0; tower < towersATurn; tower++) {
      let position;
      do position = { x: coordinate(grid.width), y: coordinate(grid.height) };
      while (bare.distanceAt(position) === Infinity);
      const time = timeOf(() => world.step([{ op: 'add', id: 'tower', shape: TOWER, position, layer: WALL }]));
      if (round >= 0) ours.push(time);
      if (tower === towersATurn - 1) {
        const built = withTower(grid, position);
        check(followed.field, built, goal);
        if (round >= 0) theirs.push(timeOf(() => heapDijkstra(built, goal)));
      }
      world.step([{ op: 'remove', id: 'tower' }]);
    }
    process.stderr.write('.');
  }
  const work = `New field after one 3 x 3 tower, ${name}, median`;
  const [mean, rare, worst] = [
    ours.reduce((sum, time) => sum + time) / ours.length,
    quantile(ours, 0.99),
    Math.max(...ours),
  ];
  return {
    row: { work, ours: median(ours), peer: PEER, theirs: median(theirs), target },
    note: `of ${ours.length} towers on ${name}, the mean took ${figure(mean)} ms, the 99th percentile ${figure(rare)} ms and the worst ${figure(worst)} ms`,
  };
}

/** The first towers of a new world, in a process that has repaired nothing yet. Each stays where it is built. */
function firstRepairs({ name, grid, goal }, target, count = 400) {
  const followed = follow(grid, [goal]);
  const next = random(6);
  const coordinate = (side) => 1.5 + Math.floor(next() * (side - 2));
  let built = grid;
  const positions = [];
  while (positions.length < count) {
    const position = { x: coordinate(grid.width), y: coordinate(grid.height) };
    if (followed.field.distanceAt(position) < Infinity) positions.push(position);
  }
  const times = positions.map((position, id) =>
    timeOf(() => followed.world.step([{ op: 'add', id, shape: TOWER, position, layer: WALL }])),
  );
  for (const position of positions) built = withTower(built, position);
  check(followed.field, built, goal);
  const { theirs } = race({ theirs: () => heapDijkstra(built, goal) });
  return {
    work: `New field after each of a new world's first ${count} towers, ${name}, median`,
    ours: median(times),
    peer: PEER,
    theirs,
    target,
  };
}

/** A goal that jumps between two far cells changes every distance. */
function worstChange({ name, grid, goal }) {
  const ends = [goal, readRoutes(name, grid).at(-1).start];
  const { world } = follow(grid, [{ entity: 'goal' }]);
  const turns = { repaired: 0, fresh: 0 };
  const { repaired, fresh } = race(
    {
      repaired: () =>
        world.step([
          { op: 'put', id: 'goal', shape: { type: 'point' }, position: ends[turns.repaired++ % 2], layer: 0 },
        ]),
      fresh: () => computeFlowField(grid, [ends[turns.fresh++ % 2]]),
    },
    { calls: 2 },
  );
  return `a goal that jumps across ${name} costs ${figure(repaired)} ms, or ${figure(repaired / fresh)} fresh fields`;
}

/** A square grid of random costs, a tenth of them walls, with its goal in the middle. */
function noise(name, side, choices) {
  const next = random(7);
  const costs = Float64Array.from({ length: side * side }, () =>
    next() < 0.1 ? Infinity : choices[Math.floor(next() * choices.length)],
  );
  const middle = side >> 1;
  costs[middle * side + middle] = 1;
  return { name, grid: { width: side, height: side, costs }, goal: { x: middle, y: middle } };
}

function bytesACell({ grid, goal }, make) {
  const before = memoryInUse();
  const kept = [make(grid, [goal])];
  const bytes = memoryInUse() - before;
  kept.pop();
  return figure(bytes / grid.costs.length);
}

function onMap(name, run) {
  return () =>
    hasShared ? run(load(name)) : { notes: ['skipped: RX_SPATIAL_SHARED does not name the folder of maps'] };
}

function wholeAndRepaired(map, targets, towersATurn) {
  const whole = wholeField(map, targets.whole);
  const { row, note } = repairs(map, targets.repair, towersATurn);
  return { rows: [whole, row], notes: [note, worstChange(map)] };
}

export const scenes = [
  { name: 'flow', run: onMap('Aftershock', (map) => wholeAndRepaired(map, { whole: 2, repair: 300 })) },
  { name: 'flow-first-towers', run: onMap('Aftershock', (map) => ({ rows: [firstRepairs(map, 300)] })) },
  { name: 'flow-berlin', run: onMap('Berlin_0_1024', (map) => wholeAndRepaired(map, {}, 60)) },
  {
    name: 'flow-sizes',
    run() {
      const large = noise('costs 1, 3 and 5', 1620, [1, 3, 5]);
      const rows = [
        wholeField(noise('costs 1, 3 and 5', 512, [1, 3, 5]), 2.5, 7),
        wholeField(large, undefined, 3),
        wholeField(noise('costs 0.001, 1 and a million', 512, [1e-3, 1, 1e6]), undefined, 7),
      ];
      const [field, operator] = [computeFlowField, follow].map((make) => bytesACell(large, make));
      return {
        rows,
        notes: [`a field holds ${field} bytes a cell, and a running flowFields with its latest field ${operator}`],
      };
    },
  },
];
