// Avoidance without looking ahead: one Jacobi pass of the contact constraint in Weiss, Litteneker, Jiang and
// Terzopoulos, "Position-Based Multi-Agent Dynamics for Real-Time Crowd Simulation". Ours also takes the drive from an
// agent that presses into another, so that a horde's weight does not crush its front.
import { sinCos } from '../../core/math/trig.ts';
import { HalfPlanes } from '../crowd/half-planes.ts';
import type { Surroundings } from '../crowd/limits.ts';
import { limitAcceleration, WallAvoidance } from '../crowd/limits.ts';
import type { Settings } from '../crowd/settings.ts';
import type { Agents } from './agents.ts';

/** The part of an overlap that each of two agents undoes in a step. More would make a packed crowd tremble. */
const STIFFNESS = 0.25;

/** An agent has no drive left when it overlaps one straight ahead by this fraction of their summed radii. */
const YIELD = 0.1;

/** Writes every agent's new velocity. */
export function pushApart(agents: Agents, settings: Settings, surroundings: Surroundings): void {
  const { crowd, neighbors, headingX, headingY } = agents;
  const { x, y, radius, maxSpeed, bias, ignoresOthers, preferredX, preferredY, newX, newY } = crowd;
  const { timeStep } = settings;
  const { found, order } = neighbors;
  const topSpeed = crowd.topSpeed();
  const blocked = new Float64Array(crowd.size);
  const nearStanding = new Map<number, number[]>();
  for (let at = 0; at < crowd.size; at++) {
    const agent = order[at];
    if (maxSpeed[agent] === 0) noteStanding(agents, agent, topSpeed * timeStep, nearStanding);
    // Each pair is met once, from its larger agent.
    const count = neighbors.search(agent, 2 * radius[agent]);
    for (let rank = 0; rank < count; rank++) {
      const other = found[rank];
      if (radius[other] > radius[agent] || (radius[other] === radius[agent] && other < agent)) continue;
      let toX = x[other] - x[agent];
      let toY = y[other] - y[agent];
      const distance = Math.sqrt(toX * toX + toY * toY);
      const radii = radius[agent] + radius[other];
      const overlap = radii - distance;
      if (overlap <= 0) continue;
      if (distance > 0) {
        toX /= distance;
        toY /= distance;
      } else ({ cos: toX, sin: toY } = sinCos(Math.PI * (bias[agent] + bias[other])));
      const push = (STIFFNESS * overlap) / timeStep;
      newX[agent] -= push * toX;
      newY[agent] -= push * toY;
      newX[other] += push * toX;
      newY[other] += push * toY;
      const depth = overlap / (YIELD * radii);
      blocked[agent] = Math.max(blocked[agent], depth * (toX * headingX[agent] + toY * headingY[agent]));
      blocked[other] = Math.max(blocked[other], -depth * (toX * headingX[other] + toY * headingY[other]));
    }
  }

  const planes = new HalfPlanes();
  const walls = new WallAvoidance(
    crowd,
    { ...settings, obstacleTimeHorizon: settings.obstacleTimeHorizon || timeStep },
    surroundings,
  );
  for (let agent = 0; agent < crowd.size; agent++) {
    const drive = ignoresOthers[agent] ? 1 : Math.max(0, 1 - blocked[agent]);
    const wantedX = drive * preferredX[agent] + (ignoresOthers[agent] ? 0 : newX[agent]);
    const wantedY = drive * preferredY[agent] + (ignoresOthers[agent] ? 0 : newY[agent]);
    newX[agent] = newY[agent] = 0;
    if (maxSpeed[agent] === 0) continue;
    planes.reset(maxSpeed[agent]);
    if (nearStanding.size > 0) for (const other of nearStanding.get(agent) ?? []) keepOff(agents, agent, other, planes);
    walls.constrain(agent, planes);
    planes.solve(wantedX, wantedY);
    const slowest = crowd.preferredSpeed[agent] === 0 ? crowd.deadZone * maxSpeed[agent] : 0;
    if (planes.x * planes.x + planes.y * planes.y <= slowest * slowest) planes.x = planes.y = 0;
    limitAcceleration(crowd, agent, planes);
    newX[agent] = planes.x + 0;
    newY[agent] = planes.y + 0;
  }
}

/** An agent that cannot be pushed is a wall to those that could reach it in this step. */
function noteStanding(
  { crowd, neighbors }: Agents,
  standing: number,
  stride: number,
  near: Map<number, number[]>,
): void {
  const count = neighbors.search(standing, crowd.radius[standing] + neighbors.maxRadius + stride);
  for (const agent of neighbors.found.subarray(0, count)) near.set(agent, [...(near.get(agent) ?? []), standing]);
}

function keepOff({ crowd, timeStep }: Agents, agent: number, other: number, planes: HalfPlanes): void {
  const toX = crowd.x[other] - crowd.x[agent];
  const toY = crowd.y[other] - crowd.y[agent];
  const distance = Math.sqrt(toX * toX + toY * toY);
  const gap = Math.max(0, distance - crowd.radius[agent] - crowd.radius[other]);
  if (distance > 0) planes.add(toX / distance, toY / distance, gap / timeStep);
}
