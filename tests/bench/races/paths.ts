// Single paths on real maps, against the A* of PathFinding.js and navcat's navigation mesh.
import { DEFAULT_QUERY_FILTER, findPath as findMeshPath } from 'navcat';
import { generateSoloNavMesh } from 'navcat/blocks';
import PF from 'pathfinding';
import { computeFlowField, findPath } from 'rx-spatial';
import { excessLengths, LENGTH_TOLERANCE, readMap, readRoutes } from '../../support/movingai.ts';
import { random } from '../../support/scenes.ts';
import { hasShared } from '../../support/shared.ts';
import { figure, memoryInUse, offTheClock, race, timeOf } from '../race.ts';

const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;
const spread = (routes, count) => routes.filter((_, at) => at % Math.ceil(routes.length / count) === 0);

/** A path must keep out of walls, and be about as short as the published one of eight directions, or shorter. */
function check(map, { start, goal, length }) {
  const { points, length: found } = findPath(map, start, goal);
  if (!(found < 1.01 * length + LENGTH_TOLERANCE)) throw new Error(`A path of ${found} is longer than ${length}`);
  const isWall = (x, y) =>
    [-1e-9, 1e-9].every((dx) => [-1e-9, 1e-9].every((dy) => map.costAt({ x: x + dx, y: y + dy }) === Infinity));
  for (const [at, b] of points.slice(1).entries()) {
    const a = points[at];
    for (let t = 0.001; t < 1; t += 0.002) {
      if (isWall(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))) throw new Error('A path enters a wall');
    }
  }
}

/** Its nodes hold the state of a search. Those that it touched are reset off the clock. */
function pathfindingJs({ width, height, costs }) {
  const grid = new PF.Grid(width, height);
  for (const [cell, cost] of costs.entries())
    grid.setWalkableAt(cell % width, Math.floor(cell / width), cost < Infinity);
  const finder = new PF.AStarFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  let touched;
  const reset = offTheClock({
    step() {
      for (const node of touched) {
        node.opened = node.closed = false;
        node.parent = node.h = undefined;
        for (const next of grid.getNeighbors(node, PF.DiagonalMovement.Always)) {
          if (next.opened) touched.add(next);
        }
      }
    },
  });
  return ({ start, goal }) => {
    const path = finder.findPath(start.x | 0, start.y | 0, goal.x | 0, goal.y | 0, grid);
    touched = new Set([grid.getNodeAt(start.x | 0, start.y | 0)]);
    reset.step();
    return PF.Util.pathLength(path);
  };
}

/** The open cells as a floor, a strip for each run of them, at two voxels to a cell. */
function navcat({ width, costs }) {
  const [positions, indices] = [[], []];
  for (let cell = costs.indexOf(1); cell >= 0; cell = costs.indexOf(1, cell)) {
    const [x, z, first] = [cell % width, Math.floor(cell / width), positions.length / 3];
    while (costs[cell] === 1 && cell < (z + 1) * width) cell++;
    const end = cell - z * width;
    positions.push(x, 0, z, x, 0, z + 1, end, 0, z + 1, end, 0, z);
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }
  const { navMesh } = generateSoloNavMesh(
    { positions, indices },
    {
      cellSize: 0.5,
      cellHeight: 0.5,
      walkableRadiusWorld: 0,
      walkableRadiusVoxels: 0,
      walkableClimbWorld: 0.5,
      walkableClimbVoxels: 1,
      walkableHeightWorld: 2,
      walkableHeightVoxels: 4,
      walkableSlopeAngleDegrees: 45,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 20,
      maxSimplificationError: 1.3,
      maxEdgeLength: 24,
      maxVerticesPerPoly: 6,
      detailSampleDistance: 3,
      detailSampleMaxError: 0.5,
    },
  );
  return ({ start, goal }) => {
    const { path } = findMeshPath(
      navMesh,
      [start.x, 0, start.y],
      [goal.x, 0, goal.y],
      [1.5, 2, 1.5],
      DEFAULT_QUERY_FILTER,
    );
    return PF.Util.pathLength(path.map(({ position }) => [position[0], position[2]]));
  };
}

function racePaths(work, map, routes, peer, theirs, target, calls = 1) {
  for (const route of routes) check(map, route);
  const ours = ({ start, goal }) => findPath(map, start, goal).length;
  const times = race({ ours: () => routes.map(ours), theirs: () => routes.map(theirs) }, { rounds: 7, calls });
  const longer = meanOf(routes.map((route) => theirs(route) / ours(route))) - 1;
  return {
    row: { work, peer, target, ours: times.ours / routes.length, theirs: times.theirs / routes.length },
    note: `${work}: the paths of ${peer} are ${figure(100 * Math.abs(longer))}% ${longer < 0 ? 'shorter' : 'longer'}`,
  };
}

const gather = (results, ...notes) => ({
  rows: results.map(({ row }) => row),
  notes: [...results.map(({ note }) => note), ...notes],
});

function onDen520d() {
  const grid = readMap('den520d');
  const [map, routes, aStar] = [computeFlowField(grid, []), readRoutes('den520d', grid), pathfindingJs(grid)];
  const short = routes.filter(({ length }) => length > 0 && length < 40);
  const long = spread(
    routes.filter(({ length }) => length > 200),
    60,
  );
  const excesses = excessLengths((each) => {
    const prepared = computeFlowField(each, []);
    return (from, to) => findPath(prepared, from, to).length;
  });
  const [mean, worst] = [meanOf(excesses), Math.max(...excesses)];
  if (!(mean < 0.01 && worst < 0.04)) throw new Error(`Paths are ${mean} too long on average, and ${worst} at worst`);
  return gather(
    [
      racePaths('A path of over 200 cells, den520d', map, long, 'PathFinding.js', aStar, 20),
      racePaths('A path of under 40 cells, den520d', map, short, 'PathFinding.js', aStar, 3, 10),
    ],
    `${excesses.length} paths on six maps are ${figure(100 * mean)}% over the shortest on average, and ${figure(100 * worst)}% at worst`,
  );
}

function onBrc202d() {
  const grid = readMap('brc202d');
  const routes = spread(
    readRoutes('brc202d', grid).filter(({ length }) => length > 500),
    60,
  );
  let search;
  const bake = timeOf(() => {
    search = navcat(grid);
  });
  const map = computeFlowField(grid, []);
  const first = timeOf(() => findPath(map, routes.at(-1).start, routes.at(-1).goal));
  return gather(
    [racePaths('A path of over 500 cells, brc202d', map, routes, 'navcat', search, 1)],
    `navcat bakes its mesh in ${figure(bake)} ms; the first search of ours, which indexes the map, takes ${figure(first)} ms`,
  );
}

/** What a thousand orders cost, between random open cells or to a goal that is walled in. */
function worstCases() {
  const berlin = readMap('Berlin_0_1024');
  const den = readMap('den520d');
  const next = random(11);
  const grids = [
    ['Berlin_0_1024', berlin, 1000],
    [
      'den520d with costs 1, 3 and 5',
      { ...den, costs: den.costs.map((cost) => cost * (1 + 2 * Math.floor(3 * next()))) },
      200,
    ],
    ['den520d as hexes', { ...den, layout: 'hex-pointy' }, 200],
  ];
  const notes = grids.map(([name, grid, count]) => {
    const map = computeFlowField(grid, []);
    const openCell = () => {
      const cell = Math.floor(next() * grid.costs.length);
      return grid.costs[cell] < Infinity
        ? map.centerOf({ column: cell % grid.width, row: Math.floor(cell / grid.width) })
        : openCell();
    };
    const orders = Array.from({ length: count }, () => [openCell(), openCell()]);
    const before = memoryInUse();
    const cutOff = [];
    const time = timeOf(() => {
      for (const order of orders) if (findPath(map, ...order) === undefined) cutOff.push(order);
    });
    const bytes = (memoryInUse() - before) / grid.costs.length;
    const refusal = timeOf(() => cutOff.map((order) => findPath(map, ...order))) / cutOff.length;
    const unreachable = cutOff.length === 0 ? '' : `; a goal that is cut off takes ${figure(refusal)} ms`;
    return `${count} random orders on ${name} take ${figure(time / count)} ms each and leave ${figure(bytes)} bytes a cell${unreachable}`;
  });
  return { notes };
}

const withMaps = (run) => () =>
  hasShared ? run() : { notes: ['skipped: RX_SPATIAL_SHARED does not name the folder of maps'] };

export const scenes = [
  { name: 'paths', run: withMaps(onDen520d) },
  { name: 'paths-navmesh', run: withMaps(onBrc202d) },
  { name: 'paths-orders', run: withMaps(worstCases) },
];
