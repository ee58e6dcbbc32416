// An agent without a goal has a home: where it stood when it began to idle. It makes way for others, and then returns.
import { lengthOf } from '../../core/math/vec.ts';
import { type Agents, BURIED, IDLE } from './agents.ts';
import { Goals } from './goals.ts';
import type { RouteMap } from './routes/route-map.ts';
import type { Traveller } from './routes/single-paths.ts';

/** In its radii: it is at home within the first, and waits while the outline of a walker is within the second. */
const AT_HOME = 0.05;
const TRAFFIC = 3;

/** A walker passes if it averages this fraction of its top speed. */
const PASSING = 0.05;

/** What an agent's own motion counts for in choosing a side, against where the walkers are. */
const COMMITMENT = 8;

/**
 * One that gets no nearer while it could walk this many radii, and as many again for each radius that is left, finds
 * its home taken, and makes a new one where it is.
 */
const PATIENCE = 16;

/** Sets the headings of idle agents that can walk straight home, and returns those that need a path. */
export function idle(agents: Agents, map: RouteMap): Traveller[] {
  const { crowd, status, paths } = agents;
  const { homeX, homeY, crowdedOut, goals, stalled, endX, endY, velocityX, velocityY } = agents.memory;
  const returning: Traveller[] = [];
  for (let agent = 0; agent < agents.size; agent++) {
    if ((status[agent] & IDLE) === 0) continue;
    const position = agents.positionOf(agent);
    const radius = crowd.radius[agent];
    const away = lengthOf(homeX[agent] - position.x, homeY[agent] - position.y);
    // It is where its last step ended, or where that began if the update was not applied, unless the user has moved it.
    const step = lengthOf(velocityX[agent], velocityY[agent]) * agents.timeStep;
    const moved = lengthOf(endX[agent] - position.x, endY[agent] - position.y) > step + AT_HOME * radius;
    const begins = goals[agent] !== 0;
    if (
      begins ||
      moved ||
      status[agent] & BURIED ||
      stalled[agent] * radius > PATIENCE * (radius + away) ||
      crowdedOut[agent] > 2 * PATIENCE
    ) {
      homeX[agent] = position.x;
      homeY[agent] = position.y;
      goals[agent] = stalled[agent] = 0;
      // Its home moves with it until it has come to rest.
      if (step === 0 || begins || waitsForTraffic(agents, agent, 0)) crowdedOut[agent] = 0;
      paths[agent] = undefined;
      continue;
    }
    const atHome = away <= AT_HOME * radius;
    if (atHome || waitsForTraffic(agents, agent, away)) {
      stalled[agent] = 0;
      crowdedOut[agent] = atHome ? Math.max(0, crowdedOut[agent] - agents.paceOf(agent) / 8) : 0;
      continue;
    }
    if (away < TRAFFIC * radius && isHomeTaken(agents, agent)) crowdedOut[agent] += agents.paceOf(agent);
    const home = { x: homeX[agent], y: homeY[agent] };
    const { lattice } = map.terrain;
    if (
      away < lattice.grid.cellSize ||
      map.wallsFor(radius, 'all').isClear(position, home, 0.9 * radius + map.probe.fit.radius)
    ) {
      agents.left[agent] = agents.head(agent, home.x - position.x, home.y - position.y);
      paths[agent] = undefined;
    } else returning.push({ agent, goals: new Goals([{ position: home, range: 0, edge: false }], lattice) });
  }
  return returning;
}

/**
 * Whether walkers are passing. If they have carried the agent off, it heads across their stream, to the emptier side.
 */
function waitsForTraffic(agents: Agents, agent: number, away: number): boolean {
  const { neighbors, orders } = agents;
  const { x, y, radius } = agents.crowd;
  const { flowX, flowY, drive } = agents.memory;
  const reach = TRAFFIC * radius[agent];
  const count = neighbors.search(agent, reach + neighbors.maxRadius);
  let [walkers, alongX, alongY, fromX, fromY] = [0, 0, 0, 0, 0];
  for (let rank = 0; rank < count; rank++) {
    const other = neighbors.found[rank];
    if (!orders[other] || drive[other] === 0) continue;
    // One that is held up counts too, until it seems to be there for good.
    const { stalled } = agents.memory;
    const waits = stalled[other] > 0 && stalled[other] < 4 * PATIENCE;
    if (!waits && lengthOf(flowX[other], flowY[other]) < PASSING) continue;
    if (lengthOf(x[other] - x[agent], y[other] - y[agent]) - radius[other] >= reach) continue;
    walkers++;
    alongX += flowX[other];
    alongY += flowY[other];
    fromX += x[agent] - x[other];
    fromY += y[agent] - y[other];
  }
  if (walkers > 0 && away > reach) {
    // Once it moves to one side it keeps to that, so that it does not dither in mid-stream.
    const drift = COMMITMENT * reach;
    const side = alongX * (fromY + drift * flowY[agent]) > alongY * (fromX + drift * flowX[agent]) ? 1 : -1;
    agents.head(agent, -side * alongY, side * alongX);
  }
  return walkers > 0;
}

/** Whether another has stopped on or just beside an agent's home, or has its own home there. */
function isHomeTaken(agents: Agents, agent: number): boolean {
  const { neighbors, status } = agents;
  const { x, y, radius } = agents.crowd;
  const { homeX, homeY, drive, stalled } = agents.memory;
  const count = neighbors.search(agent, (TRAFFIC + 2) * radius[agent] + neighbors.maxRadius);
  return neighbors.found.subarray(0, count).some((other) => {
    if (agents.orders[other] && drive[other] > 0 && stalled[other] < 4 * PATIENCE) return false;
    const [atX, atY] = status[other] & IDLE ? [homeX[other], homeY[other]] : [x[other], y[other]];
    return lengthOf(atX - homeX[agent], atY - homeY[agent]) < 1.2 * (radius[agent] + radius[other]);
  });
}
