import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { avoid } from 'rx-spatial';
import { advance, agentOf, between, deepestOverlap, toward, walk } from '../../lib/navigation/crowd/simulate.ts';
import { antipodes, counterflow, crowdSettings } from '../../support/scenes.ts';
import { figure, race } from '../race.ts';

const { radius, maxSpeed, timeStep, neighborDistance } = crowdSettings;

const asAgents = (scene) => scene.map((route) => agentOf(route, crowdSettings));

/** Detour's crowd on one open floor, with obstacle avoidance alone switched on, at its default quality. */
function detourCrowd(scene) {
  const half = Math.max(...scene.map(({ goal }) => Math.max(Math.abs(goal.x), Math.abs(goal.y)))) + 50;
  const floor = [-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half];
  const { navMesh } = generateSoloNavMesh(floor, [0, 1, 2, 0, 2, 3], { cs: half / 100, ch: 1, maxEdgeLen: 0 });
  const crowd = new Crowd(navMesh, { maxAgents: scene.length, maxAgentRadius: radius });
  const OBSTACLE_AVOIDANCE = 2;
  const walkers = scene.map(({ position, goal }) => {
    const walker = crowd.addAgent(
      { x: position.x, y: 0, z: position.y },
      { radius, height: 2, maxSpeed, collisionQueryRange: neighborDistance, updateFlags: OBSTACLE_AVOIDANCE },
    );
    // Asked once and untimed, which spares Detour its path finding and every call across to WebAssembly.
    const { x, y } = toward({ position, goal });
    walker.requestMoveVelocity({ x, y: 0, z: y });
    return walker;
  });
  return {
    step: () => crowd.raw.update(timeStep, undefined),
    agents: () => walkers.map((walker) => walker.position()).map(({ x, z }) => ({ position: { x, y: z }, radius })),
    destroy() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}

function outcome(scene, agents) {
  const gains = scene.map(
    ({ position, goal }, index) => between(position, goal) - between(agents[index].position, goal),
  );
  return { progress: gains.reduce((sum, gain) => sum + gain) / gains.length, overlap: deepestOverlap(agents) };
}

function checkOverlap(overlap) {
  if (!(overlap <= 0.01 * radius + 1e-9)) throw new Error(`Agents overlap by ${overlap}`);
}

async function raceDetour() {
  const schedule = { rounds: 15, warmUp: 3, calls: 20 };
  await init();
  const scene = counterflow({ rows: 50 });
  const agents = asAgents(scene);
  const detour = detourCrowd(scene);
  // As for Detour, each agent's wish is worked out once and untimed. Moving them is timed on both sides.
  for (const agent of agents) agent.preferredVelocity = toward(agent);
  const sameWish = (agent) => agent.preferredVelocity;
  const times = race({ ours: () => advance(avoid, agents, crowdSettings, sameWish), theirs: detour.step }, schedule);
  const [ours, theirs] = [outcome(scene, agents), outcome(scene, detour.agents())];
  detour.destroy();

  const steps = (schedule.rounds + schedule.warmUp) * schedule.calls;
  checkOverlap(ours.overlap);
  if (!(ours.progress > (steps * timeStep) / 2)) throw new Error(`Agents gained only ${ours.progress}`);
  const account = ({ progress, overlap }) => `gained ${figure(progress)} and overlap by at most ${figure(overlap)}`;
  const work = `Avoidance, ${scene.length.toLocaleString('en-US')} agents in counterflow, a step`;
  return {
    rows: [{ work, ...times, peer: 'Detour crowd', target: 3 }],
    notes: [
      `after ${steps} steps, in which a lone agent would gain ${steps * timeStep}, ours have ${account(ours)}; Detour's have ${account(theirs)}.`,
    ],
  };
}

export const scenes = [
  { name: 'crowd', run: raceDetour },
  {
    name: 'crowd-25k',
    // No peer: Detour's first update of this many agents does not return.
    run() {
      const [few, many] = [50, 158].map((rows) => asAgents(counterflow({ rows })));
      const stepOf = (agents) => () => advance(avoid, agents, crowdSettings);
      const times = race({ few: stepOf(few), many: stepOf(many) }, { calls: 10 });
      checkOverlap(deepestOverlap(many));
      return {
        notes: [`a step takes ${figure(times.many)} ms for 24,964 agents, and ${figure(times.few)} ms for 2,500.`],
      };
    },
  },
  {
    name: 'crowd-circle',
    run() {
      const agents = asAgents(antipodes({ count: 250, radius: 200 }));
      const { steps, overlap } = walk(avoid, agents, crowdSettings, { limit: 5000, within: radius });
      if (steps === Infinity) throw new Error('The circle of 250 never finished');
      return { notes: [`250 agents cross a circle in ${steps} steps, and overlap by at most ${figure(overlap)}.`] };
    },
  },
];
