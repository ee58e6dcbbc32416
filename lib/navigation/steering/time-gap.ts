// The speed rule of Tordeux, Chraibi and Seyfried, "Collision-Free Speed Model for Pedestrian Dynamics": a walker goes
// no faster than the gap to whoever is in its way, divided by a time. Avoidance still chooses the direction.
import type { Agents } from './agents.ts';

/** A walker stops this fraction of their summed radii short of another. A crowd that closes up entirely locks solid. */
const STANDOFF = 0.1;

/** Past one that is this fraction of their summed radii to the side, it still creeps, or a dense crowd would freeze. */
const GLANCING = 0.7;
const CREEP = 0.03;

/** The greatest speed at which an agent keeps the time gap along its heading. */
export function speedKeepingGap(agents: Agents, agent: number, timeGap: number): number {
  const { neighbors, headingX, headingY } = agents;
  const { x, y, radius, maxSpeed } = agents.crowd;
  const count = neighbors.search(agent, radius[agent] + neighbors.maxRadius + maxSpeed[agent] * timeGap);
  let least = Infinity;
  for (let rank = 0; rank < count; rank++) {
    const other = neighbors.found[rank];
    const toX = x[other] - x[agent];
    const toY = y[other] - y[agent];
    const radii = radius[agent] + radius[other];
    const ahead = toX * headingX[agent] + toY * headingY[agent];
    const aside = toX * headingY[agent] - toY * headingX[agent];
    if (ahead <= 0 || Math.abs(aside) >= radii) continue;
    // Of two that are in each other's way, only the one behind waits. Those that stand or come the other way are
    // avoided.
    const aheadOfOther = -(toX * headingX[other] + toY * headingY[other]);
    if (ahead < aheadOfOther || headingX[agent] * headingX[other] + headingY[agent] * headingY[other] <= -0.5) continue;
    if (agents.left[other] === Infinity) continue;
    const toContact = ahead - Math.sqrt(radii * radii - aside * aside);
    const gap = toContact < STANDOFF * radii ? 0 : Math.sqrt(toX * toX + toY * toY) - radii;
    least = Math.min(least, Math.max(gap / timeGap, Math.abs(aside) > GLANCING * radii ? CREEP * maxSpeed[agent] : 0));
  }
  return least;
}
