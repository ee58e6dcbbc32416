// The outcomes and costs of `steer`. Outcomes are in ticks and metres, so they are the same on every machine.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { op } from 'rx-spatial';
import { deepestOverlap } from '../../lib/navigation/crowd/simulate.ts';
import {
  apart,
  armies,
  choke,
  corridorSpeed,
  doorFlow,
  horde,
  isThroughChoke,
  mirrored,
  play,
  roomAt,
  walkedLength,
  weidmann,
} from '../../support/crowd-scenes.ts';
import { readMap, readRoutes } from '../../support/movingai.ts';
import { hasShared, sharedCases } from '../../support/shared.ts';
import { figure, median, memoryInUse, quantile, race, timeOf } from '../race.ts';

const NO_MAPS = { notes: ['skipped: it needs the public maps.'] };

function check(holds, complaint) {
  if (!holds) throw new Error(complaint);
}

/** The promises on walls and, for `'orca'`, on overlap. */
function checkPromises(game) {
  const agents = game.agents();
  const { grid, avoidance } = game.options;
  check(
    agents.every(({ position, radius }) => roomAt(grid, position, radius) > 0.99 * radius),
    'An agent is in a wall',
  );
  const widest = Math.max(...agents.map(({ radius }) => radius));
  check(avoidance === 'push' || deepestOverlap(agents) <= 0.0101 * widest, 'Agents overlap');
}

/** A scene for each of some seeds, every second one mirrored. */
function variants(name, make, run) {
  return [1, 2, 3, 4].map((seed) => ({
    name: `${name}-${seed}`,
    run: () => run(() => (seed % 2 ? make(seed) : mirrored(make(seed)))),
  }));
}

function crossing(make) {
  if (!hasShared) return NO_MAPS;
  const scene = make();
  const game = play(scene);
  const settled = game.runUntil(({ tick, settled }) => {
    if (tick % 100 === 0) checkPromises(game);
    return settled.length === 900;
  }, 5000);
  const still = settled + game.runUntil(({ updates }) => updates.length === 0, 1500);
  check(still < Infinity, 'The armies never came to rest');
  const astray = Math.max(
    ...game
      .agents()
      .slice(900)
      .map(({ id, position }) => apart(position, scene.agents[id].position)),
  );
  return {
    notes: [
      `all 900 settle by tick ${settled} (target 2,400), and nobody moves after ${still}; the idle are within ${figure(astray)} of their places.`,
    ],
  };
}

function passing(target) {
  return (make) => {
    const game = play(make());
    const ticks = game.runUntil(({ tick }) => {
      if (tick % 100 === 0) checkPromises(game);
      return tick % 10 === 0 && game.agents().every((agent) => isThroughChoke(agent, agent.position));
    }, 20_000);
    check(ticks < Infinity, 'The jam never cleared');
    return { notes: [`all ${game.agents().length} are through by tick ${ticks}${target}.`] };
  };
}

/** Returns a function that plays a tick of a horde's chase. */
function chase(scene, avoidance) {
  const game = play({ ...scene, options: { ...scene.options, avoidance } });
  const { world } = game;
  world.enqueue(op.add('player', { shape: { type: 'circle', radius: 0.4 }, position: scene.playerAt(0), layer: 4 }));
  return { game, step: () => world.step(op.set('player', { position: scene.playerAt(world.frame.tick / 60) })) };
}

/** Detour's crowd on the same rocks. Each agent is given the player's place again five times a second. */
function detourChase({ options: { grid }, agents, playerAt }) {
  const [positions, indices] = [[], []];
  for (const [cell, cost] of grid.costs.entries()) {
    if (cost === Infinity) continue;
    const [x, z, first] = [cell % grid.width, Math.floor(cell / grid.width), positions.length / 3];
    positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  }
  const { navMesh } = generateSoloNavMesh(positions, indices, { cs: 0.25, ch: 0.2, walkableRadius: 1 });
  const crowd = new Crowd(navMesh, { maxAgents: agents.length, maxAgentRadius: 0.4 });
  const walkers = agents.map(({ position: { x, y }, radius, speed }) =>
    crowd.addAgent({ x, y: 0, z: y }, { radius, height: 2, maxSpeed: speed, collisionQueryRange: 2.5 }),
  );
  const lost = walkers.filter((walker) => walker.state() === 0).length;
  check(lost < agents.length / 100, `${lost} of Detour's agents are off its mesh`);
  let tick = 0;
  return () => {
    const { x, y } = playerAt(tick / 60);
    if (tick % 12 === 0) {
      const { nearestRef, nearestPoint } = crowd.navMeshQuery.findNearestPoly({ x, y: 0, z: y });
      const target = [nearestPoint.x, nearestPoint.y, nearestPoint.z];
      for (const { agentIndex } of walkers) crowd.raw.requestMoveTarget(agentIndex, nearestRef, target);
    }
    tick++;
    crowd.raw.update(1 / 60, undefined);
  };
}

async function raceHordes() {
  await init();
  const scene = horde();
  const [orca, push] = [chase(scene, 'orca'), chase(scene, 'push')];
  const times = race(
    { orca: orca.step, push: push.step, theirs: detourChase(scene) },
    { rounds: 7, warmUp: 3, calls: 24 },
  );
  for (const { game } of [orca, push]) checkPromises(game);
  const row = (work, ours, target) => ({ work, ours, theirs: times.theirs, peer: 'Detour crowd', target });
  return {
    rows: [
      row('A horde of 5,000 in chase, a tick', times.orca, 2),
      row("The same with avoidance: 'push'", times.push, 5),
    ],
  };
}

function evenTicks() {
  const scene = horde({ side: 512 });
  const notes = ['orca', 'push'].map((avoidance) => {
    const { game, step } = chase(scene, avoidance);
    const times = Array.from({ length: 460 }, () => timeOf(step)).slice(60);
    checkPromises(game);
    return `with '${avoidance}' the median tick takes ${figure(median(times))} ms, and the 99th percentile ${figure(quantile(times, 0.99) / median(times))} times that (target 1.5).`;
  });
  return { notes };
}

function pedestrians() {
  const flows = [0.02, 0.05, 0.1].flatMap((timeStep, at) =>
    [0, 0.03, 0.125].map((offset) => doorFlow({ timeStep, offset, seed: 1 + at })),
  );
  const errors = [1, 2, 3, 4].map((density) => corridorSpeed({ density, timeGap: 0.6 }) - weidmann(density));
  return {
    notes: [
      `a door passes ${figure(Math.min(...flows))} to ${figure(Math.max(...flows))} people a metre and second (target 1.2 to 2).`,
      `from 1 to 4 people a square metre, speeds differ from Weidmann's by ${errors.map(figure).join(', ')} m/s (target 0.15).`,
    ],
  };
}

function loneAgent() {
  if (!hasShared) return NO_MAPS;
  const grids = {};
  const excess = sharedCases('shortest-paths').map(({ map, from, to, length }) => {
    grids[map] ??= readMap(map.replace('.map', ''));
    return 100 * (walkedLength(grids[map], from, to) / length - 1);
  });
  check(Math.max(...excess) < Infinity, 'An agent never arrived');
  const mean = excess.reduce((sum, each) => sum + each) / excess.length;
  return {
    notes: [
      `an agent of radius 0.1 walks ${figure(mean)}% too far on average (target 1), and ${figure(Math.max(...excess))}% at worst (target 4).`,
    ],
  };
}

function manyOrders() {
  if (!hasShared) return NO_MAPS;
  const grid = readMap('Berlin_0_1024');
  const routes = readRoutes('Berlin_0_1024', grid);
  const agents = Array.from({ length: 1000 }, (_, id) => routes[Math.floor((id * routes.length) / 1000)]).map(
    ({ start, goal }) => ({ position: start, order: goal, radius: 0.4, speed: 4 }),
  );
  const game = play({ agents, options: { grid, clearance: 'radius', timeStep: 0.05 } });
  const before = memoryInUse();
  const times = [];
  do times.push(timeOf(() => game.world.step()));
  while (game.event.updates.length + game.event.settled.length < 1000 && times.length < 300);
  const memory = figure((memoryInUse() - before) / 1e6);
  return {
    notes: [
      `1,000 different orders across Berlin are under way after ${times.length} ticks of ${figure(median(times))} ms, ${figure(Math.max(...times))} at most, in ${memory} MB.`,
    ],
  };
}

export const scenes = [
  ...variants('steer-armies', (seed) => armies({ seed }), crossing),
  ...variants('steer-choke', (seed) => choke({ seed }), passing(' (target 2,400)')),
  ...variants(
    'steer-opposed',
    (seed) => choke({ seed, count: 400, gap: seed > 2 ? 2 : 4, opposed: true }),
    passing(''),
  ),
  { name: 'steer-horde', run: raceHordes },
  { name: 'steer-horde-512', run: evenTicks },
  { name: 'steer-pedestrians', run: pedestrians },
  { name: 'steer-lone', run: loneAgent },
  { name: 'steer-orders', run: manyOrders },
];
