// A goal has room for few. Those who reach it stop, and whoever runs into them slows down and stops too, and so on
// outward. An agent stays at rest only while such a chain links it to the goal, so a queue moves up when its head
// leaves. The idea is the "transitive bumping" of Pottinger, "Coordinated Unit Movement".
import { lengthOf } from '../../core/math/vec.ts';
import { type Agents, BURIED } from './agents.ts';
import type { RouteMap } from './routes/route-map.ts';

/** An agent that is up against resting ones stops in the time that it would need to walk this many radii. */
const PATIENCE = 12;

/** The same for one that looks for a free place at a goal's edge. */
const CIRCLING_PATIENCE = 60;

/** Drive comes back at this fraction of the rate at which it is lost. */
const RECOVERY = 0.25;

/** Below this drive an agent holds up those behind it, so that a long queue does not stop one by one. */
const SLOWING = 0.7;

/** From an agent's centre, in its radii: how near an outline must be to hold it up, and to keep it at rest. */
const HOLDS_UP = 2;
const KEEPS_AT_REST = 4;

/**
 * Those that rest at another goal stop an agent only once it has got nowhere for this many radii, this near to its own.
 */
const STRANGERS_PATIENCE = 8;
const STRANGERS_REACH = 32;

/**
 * Turns an agent that is to touch a goal along its edge, if one that rests is in the way. Returns whether it is near
 * that edge.
 */
function circle(agents: Agents, agent: number, resting: number): boolean {
  const { x, y, radius } = agents.crowd;
  const [inX, inY] = [agents.edgeX[agent], agents.edgeY[agent]];
  if (inX === 0 && inY === 0) return false;
  const [toX, toY] = [x[resting] - x[agent], y[resting] - y[agent]];
  const aside = inX * toY - inY * toX;
  if (toX * inX + toY * inY > 0 && Math.abs(aside) < radius[agent] + radius[resting]) {
    // It keeps going the way that it has begun to.
    const turning = inX * agents.memory.flowY[agent] - inY * agents.memory.flowX[agent];
    const side = 8 * turning * radius[agent] > aside ? 2 : -2;
    agents.head(agent, inX - side * inY, inY + side * inX);
    agents.stride[agent] = Infinity;
  }
  return true;
}

/** Updates the `drive` of each agent that has goals. */
export function settle(agents: Agents, map: RouteMap): void {
  const { size, orders, status, left, cells } = agents;
  const { x, y, radius } = agents.crowd;
  const { drive, anchored, stalled } = agents.memory;
  const resting: number[] = [];
  const reached = new Uint8Array(size);
  for (let agent = 0; agent < size; agent++) {
    if (!orders[agent] || !anchored[agent]) continue;
    drive[agent] = 0;
    reached[agent] = 1;
    resting.push(agent);
  }

  // The list grows as the chain is followed.
  for (const agent of resting) {
    const { neighbors } = agents;
    const count = neighbors.search(agent, radius[agent] + KEEPS_AT_REST * neighbors.maxRadius);
    for (let rank = 0; rank < count; rank++) {
      const other = neighbors.found[rank];
      if (reached[other] || !orders[other] || status[other] & BURIED) continue;
      if (left[other] === Infinity && agents.crowd.maxSpeed[other] > 0) continue;
      const apart = lengthOf(x[other] - x[agent], y[other] - y[agent]);
      if (apart - radius[agent] > radius[other] * (drive[other] > 0 ? HOLDS_UP : KEEPS_AT_REST)) continue;
      // One that all but touches its goal goes on trying for a while.
      const gap = agents.edgeGap[other];
      if (gap > 0 && gap < radius[other] && stalled[other] < STRANGERS_PATIENCE) continue;
      if (orders[other] !== orders[agent]) {
        if (
          left[other] > STRANGERS_REACH * radius[other] ||
          (drive[other] === 1 && stalled[other] < STRANGERS_PATIENCE)
        )
          continue;
      }
      if (!map.terrain.cellWalls.isFarFrom(cells[agent], apart)) {
        if (!map.sees(agents.positionOf(agent), agents.positionOf(other))) continue;
      }
      reached[other] = 1;
      if (drive[other] < SLOWING) resting.push(other);
      const circles = drive[other] > 0 && circle(agents, other, agent);
      drive[other] = Math.max(0, drive[other] - agents.paceOf(other) / (circles ? CIRCLING_PATIENCE : PATIENCE));
    }
  }

  for (let agent = 0; agent < size; agent++) {
    if (reached[agent] || drive[agent] === 1) continue;
    // Drive comes back slowly to one that jostling has parted from the others, and at once to one left behind.
    drive[agent] = drive[agent] === 0 ? 1 : Math.min(1, drive[agent] + (RECOVERY * agents.paceOf(agent)) / PATIENCE);
  }
}
