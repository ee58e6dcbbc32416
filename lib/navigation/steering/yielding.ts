// Crowds that meet in a narrow place lock, because those in front cannot give way while those behind press on. So
// orders are ranked, and an agent that is held up by one of lower rank makes it back off, and that one the next behind
// it. This is the priority inheritance of Okumura, Machida, Defago and Tamura, "Priority Inheritance with
// Backtracking".
import { lengthOf } from '../../core/math/vec.ts';
import { biasOf } from '../crowd/crowd.ts';
import { type Agents, BURIED, IDLE } from './agents.ts';
import type { RouteMap } from './routes/route-map.ts';

/** An agent is held up while its average velocity along its heading is below this fraction of its top speed. */
const HELD_UP = 0.4;

/**
 * One that has fewer radii than this to go pushes nobody, so that a crowd whose goals lie close together can settle.
 */
const NEARLY_THERE = 12;

/** One is in another's way if the gap between them is below this fraction of their summed radii. */
const CLOSE = 1;

/** The cosine of the widest angle, from the way that an agent is going, at which it presses on another. */
const AHEAD = 0.3;

/** The fraction of its top speed at which an agent backs off. */
const RETREAT = 0.6;

/** How much of a step to the side the first of them adds to each step back. */
const ASIDE = 1;

/**
 * One that a stream carries backward at this fraction of its top speed turns across it, by an angle of this tangent.
 */
const SWEPT = 0.15;
const CROSSING = 3;

/** One that is carried back faster than it would retreat outranks the stream, which then parts round it. */
const CARRIED_OFF = 0.65;

/** It turns the way that avoidance veers, unless it is already drifting the other way. */
function crossStream(agents: Agents, agent: number): void {
  const [x, y] = [agents.headingX[agent], agents.headingY[agent]];
  const turn = x * agents.memory.flowY[agent] - y * agents.memory.flowX[agent] < -SWEPT ? -CROSSING : CROSSING;
  agents.head(agent, x - turn * y, y + turn * x);
}

/**
 * An idle agent plugs a gap if walkers press it against a wall while they could go the first many radii. It backs out
 * by the second.
 */
const PLUGGED = 8;
const ESCAPE = 6;

/** Sets the heading of an idle agent that is getting out of a gap, back and to one side, and tells whether it is. */
function escapes(agents: Agents, agent: number, map: RouteMap): boolean {
  const { headingX, headingY, memory } = agents;
  const { x, y, radius } = agents.crowd;
  const { escapeX, escapeY } = memory;
  const left = lengthOf(escapeX[agent], escapeY[agent]);
  if (left > 0) {
    agents.head(agent, escapeX[agent], escapeY[agent]);
    agents.left[agent] = agents.stride[agent] = Infinity;
    const used = agents.paceOf(agent) * Math.max(0.25, lengthOf(memory.flowX[agent], memory.flowY[agent]));
    escapeX[agent] *= Math.max(0, 1 - used / left);
    escapeY[agent] *= Math.max(0, 1 - used / left);
    return true;
  }
  // Idle agents are many, and this is rare.
  if (agents.step % 8 !== 0) return false;
  const position = agents.positionOf(agent);
  if (map.wallsFor(radius[agent], 'all').isClear(position, position, 1.1 * radius[agent])) return false;
  const { neighbors } = agents;
  const count = neighbors.search(agent, 1.25 * (radius[agent] + neighbors.maxRadius));
  for (const other of neighbors.found.subarray(0, count)) {
    if (!agents.orders[other] || memory.drive[other] < 1 || memory.stalled[other] < PLUGGED) continue;
    const [inX, inY] = [headingX[other], headingY[other]];
    if ((x[agent] - x[other]) * inX + (y[agent] - y[other]) * inY <= radius[other]) continue;
    const side = biasOf(agents.step + agent) > 0 ? 1 : -1;
    escapeX[agent] = ESCAPE * Math.SQRT1_2 * (-inX - side * inY);
    escapeY[agent] = ESCAPE * Math.SQRT1_2 * (-inY + side * inX);
  }
  return false;
}

/** Turns the headings of the agents that must back off. */
export function giveWay(agents: Agents, map: RouteMap): void {
  const { orders, headingX, headingY, crowd } = agents;
  const { x, y, radius, maxSpeed } = crowd;
  const { flowX, flowY, drive } = agents.memory;
  const first = orders.find(Boolean);
  if (!first || orders.every((order) => order === first)) return;
  // The order of the agent with the lowest id ranks highest.
  const ranks = new Int32Array(agents.size).fill(agents.size);
  const firstRows = new Map<unknown, number>();
  const pushers: number[] = [];
  const carriedOff: number[] = [];
  for (let agent = 0; agent < agents.size; agent++) {
    const order = orders[agent];
    if (agents.status[agent] & IDLE && escapes(agents, agent, map)) {
      ranks[agent] = -1;
      pushers.push(agent);
    }
    if (!order) continue;
    if (order !== orders[agent - 1] && !firstRows.has(order)) firstRows.set(order, agent);
    ranks[agent] = order === orders[agent - 1] ? ranks[agent - 1] : (firstRows.get(order) as number);
    const progress = flowX[agent] * headingX[agent] + flowY[agent] * headingY[agent];
    if (drive[agent] < 1 || progress >= HELD_UP || agents.left[agent] === Infinity) continue;
    if (agents.left[agent] < NEARLY_THERE * radius[agent]) continue;
    pushers.push(agent);
    if (progress < -CARRIED_OFF) carriedOff.push(agent);
    else if (progress < -SWEPT) crossStream(agents, agent);
  }

  for (const agent of carriedOff) ranks[agent] = -1;

  const { neighbors } = agents;
  const yields = new Uint8Array(agents.size);
  for (const pusher of pushers.sort((a, b) => ranks[a] - ranks[b])) {
    if (yields[pusher]) continue;
    // The list grows as the push is passed on.
    const chain = [pusher];
    for (const agent of chain) {
      const count = neighbors.search(agent, (1 + CLOSE) * (radius[agent] + neighbors.maxRadius));
      for (let at = 0; at < count; at++) {
        const other = neighbors.found[at];
        if (yields[other] || ranks[other] <= ranks[pusher] || maxSpeed[other] === 0) continue;
        if (drive[other] < 1 || agents.status[other] & BURIED) continue;
        const toX = x[other] - x[agent];
        const toY = y[other] - y[agent];
        const distance = lengthOf(toX, toY);
        if (distance > (1 + CLOSE) * (radius[agent] + radius[other])) continue;
        if (toX * headingX[agent] + toY * headingY[agent] <= AHEAD * distance) continue;
        // One that is already going away needs no push.
        if (toX * headingX[other] + toY * headingY[other] > 0) continue;
        if (agent === pusher && headingX[agent] * headingX[other] + headingY[agent] * headingY[other] >= 0) continue;
        yields[other] = 1;
        // It steps aside as well as back, or it would be driven along for ever.
        const side = agent !== pusher ? 0 : toY * headingX[agent] > toX * headingY[agent] ? ASIDE : -ASIDE;
        agents.head(other, toX - side * distance * headingY[agent], toY + side * distance * headingX[agent]);
        agents.left[other] = Infinity;
        agents.stride[other] = RETREAT * maxSpeed[other] * agents.timeStep;
        chain.push(other);
      }
    }
  }
}
