// From headings to velocities, and from velocities to what is remembered.
import type { HalfPlanes } from '../crowd/half-planes.ts';
import { chooseVelocities } from '../crowd/orca.ts';
import type { Walls } from '../crowd/wall-constraints.ts';
import { type Agents, ARRIVED } from './agents.ts';
import type { SteeringOptions } from './options.ts';
import { pushApart } from './push.ts';
import { speedKeepingGap } from './time-gap.ts';

/** Enough that a crowd comes to true rest. */
const DEAD_ZONE = 0.01;

/** An agent's average velocity is taken over the time in which it could walk this many radii. */
const AVERAGE_OVER = 3;

/** It gets nowhere while that average is below this fraction of its top speed. */
const STALLED = 0.1;

/** An agent brakes within a radius of the goal, and never steps over it. */
function prefer(agents: Agents, agent: number, { timeGap, maxAcceleration }: SteeringOptions): void {
  const { crowd, timeStep } = agents;
  const maxSpeed = crowd.maxSpeed[agent];
  const left = agents.left[agent];
  if (agents.edgeGap[agent] < -0.02 * crowd.radius[agent]) {
    // The goal that it is to stay outside of has come too near.
    const speed = agents.edgeGap[agent] / timeStep;
    crowd.prefer(agent, agents.edgeX[agent] * speed, agents.edgeY[agent] * speed);
    return;
  }
  if (agents.status[agent] & ARRIVED || maxSpeed === 0) return;
  const braking = Math.max(crowd.radius[agent], maxSpeed * timeStep);
  let speed = agents.memory.drive[agent] * maxSpeed * (left < braking ? left / braking : 1);
  speed = Math.min(speed, agents.stride[agent] / timeStep);
  if (maxAcceleration < Infinity)
    speed = Math.min(
      speed,
      Math.sqrt(maxAcceleration * Math.min(left, agents.edgeGap[agent] > 0 ? agents.edgeGap[agent] : left)),
    );
  if (timeGap > 0 && speed > 0 && !crowd.ignoresOthers[agent])
    speed = Math.min(speed, speedKeepingGap(agents, agent, timeGap));
  crowd.prefer(agent, agents.headingX[agent] * speed, agents.headingY[agent] * speed);
}

/** Whether all go to the same goals, are of like size, and look as little ahead as they may. */
function isOneStream(agents: Agents, { settings }: SteeringOptions): boolean {
  const { orders, crowd } = agents;
  if (settings.timeHorizon > 0 || settings.inertia > 0 || orders.some((order) => order && order !== orders[0]))
    return false;
  const { maxRadius } = agents.neighbors;
  return orders[0] !== undefined && crowd.radius.every((radius) => 3 * radius >= maxRadius);
}

/** Chooses each agent's velocity, and remembers it with the position that it leads to. */
export function move(agents: Agents, options: SteeringOptions, walls: Walls): void {
  const { crowd, timeStep, edgeX, edgeY, edgeGap } = agents;
  crowd.deadZone = DEAD_ZONE;
  crowd.streams = true;
  if (!options.pushes && isOneStream(agents, options)) crowd.oneStream = agents.neighbors;
  crowd.maxChange = options.maxAcceleration * timeStep;
  for (let agent = 0; agent < agents.size; agent++) prefer(agents, agent, options);
  const restrict = (agent: number, planes: HalfPlanes): void => {
    if (edgeX[agent] !== 0 || edgeY[agent] !== 0)
      planes.add(edgeX[agent], edgeY[agent], Math.max(0, edgeGap[agent]) / timeStep);
  };
  if (options.pushes) pushApart(agents, options.settings, { walls, restrict });
  else chooseVelocities(crowd, options.settings, { walls, restrict });

  const { velocityX, velocityY, flowX, flowY, stalled, endX, endY } = agents.memory;
  const { x, y, newX, newY, maxSpeed } = crowd;
  velocityX.set(newX);
  velocityY.set(newY);
  for (let agent = 0; agent < agents.size; agent++) {
    endX[agent] = x[agent] + newX[agent] * timeStep;
    endY[agent] = y[agent] + newY[agent] * timeStep;
    const pace = agents.paceOf(agent);
    const weight = pace / (pace + AVERAGE_OVER);
    const scale = maxSpeed[agent] > 0 ? 1 / maxSpeed[agent] : 0;
    flowX[agent] += weight * (newX[agent] * scale - flowX[agent]);
    flowY[agent] += weight * (newY[agent] * scale - flowY[agent]);
    const flow = flowX[agent] * flowX[agent] + flowY[agent] * flowY[agent];
    // One that is still gathering speed is not held up.
    const gathering =
      crowd.maxChange < Infinity &&
      newX[agent] * agents.headingX[agent] + newY[agent] * agents.headingY[agent] > crowd.maxChange / 2;
    if (flow > STALLED * STALLED || gathering) stalled[agent] = 0;
    else if (crowd.preferredSpeed[agent] > 0) stalled[agent] += pace;
    // Numbers that dwindle for ever end up denormal, and slow.
    if (flow < 1e-12) flowX[agent] = flowY[agent] = 0;
  }
}
