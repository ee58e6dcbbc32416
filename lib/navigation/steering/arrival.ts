// The last stretch to a goal, which an agent walks straight, and what counts as having arrived.
import { lengthOf } from '../../core/math/vec.ts';
import type { Id } from '../../core/types/entities.ts';
import { type Agents, ARRIVED, BURIED, CLOSING, INDIRECT, STRANDED } from './agents.ts';
import type { Approach, Goals } from './goals.ts';
import { rowOf, STOPPED_SHORT } from './memory.ts';
import type { RouteMap } from './routes/route-map.ts';

/** In an agent's radii: it aims to overlap a goal's edge by the first, and touches within the second. */
const EDGE_OVERLAP = 0.001;
const EDGE_TOUCH = 0.01;

/**
 * One that heads straight for its goal, and gets nowhere while it could walk this many radii, is as near as it fits.
 */
const GIVE_UP = 1;

/** With more goals than this, an agent looks for the nearest only when its way has nearly ended. */
const FEW_GOALS = 4;

/** Sets the status of each agent with goals, and the headings of those that are near one. */
export function arrive(agents: Agents, ids: readonly Id[], map: RouteMap, lags: ReadonlyMap<Goals, number>): void {
  const { crowd, memory, status, left } = agents;
  const { cellSize } = map.terrain.lattice.grid;
  let known: Goals | undefined;
  let lag = 0;
  for (let agent = 0; agent < agents.size; agent++) {
    const goals = agents.orders[agent]?.goals;
    if (!goals) continue;
    if (goals !== known) lag = lags.get(goals) ?? 0;
    known = goals;
    if (memory.goals[agent] !== goals.hash) memory.anchored[agent] = memory.stalled[agent] = 0;
    memory.goals[agent] = goals.hash;
    if (status[agent] & BURIED) continue;
    if (goals.holds(agents.cells[agent])) status[agent] = ARRIVED;

    const x = crowd.x[agent];
    const y = crowd.y[agent];
    const near = crowd.radius[agent] + 2 * cellSize + lag + crowd.maxSpeed[agent] * agents.timeStep;
    const looks =
      (goals.hasEdge || lag > 0) &&
      (goals.targets.length <= FEW_GOALS || !(left[agent] > 8 * near) || crowd.maxSpeed[agent] === 0);
    const closing = (status[agent] & CLOSING) !== 0;
    const approach = closing || looks ? goals.nearest(x, y, closing ? Infinity : near) : undefined;
    if (approach && status[agent] !== ARRIVED) closeIn(agents, agent, approach, ids, map, lag);

    const done = status[agent] & ARRIVED || (status[agent] & CLOSING && memory.stalled[agent] > GIVE_UP && lag === 0);
    if (done && (!memory.anchored[agent] || status[agent] & ARRIVED)) {
      memory.anchored[agent] = status[agent] & ARRIVED ? 1 : STOPPED_SHORT;
      memory.homeX[agent] = x;
      memory.homeY[agent] = y;
    } else if (memory.anchored[agent]) {
      const jostled = lengthOf(x - memory.homeX[agent], y - memory.homeY[agent]);
      // One that is to touch its goal goes back to it, unless it never got there.
      const leeway = goals.hasEdge && memory.anchored[agent] !== STOPPED_SHORT ? 0 : 2 * crowd.radius[agent] + cellSize;
      const wayOpened = memory.anchored[agent] === STOPPED_SHORT && (status[agent] & (CLOSING | INDIRECT)) === 0;
      if (jostled >= leeway || left[agent] > 4 * near || wayOpened) memory.anchored[agent] = memory.stalled[agent] = 0;
    }
  }
}

function closeIn(
  agents: Agents,
  agent: number,
  approach: Approach,
  ids: readonly Id[],
  map: RouteMap,
  lag: number,
): void {
  const { crowd, status } = agents;
  const { x, y, distance, target } = approach;
  const { edge, id } = target.goal;
  const radius = crowd.radius[agent];
  const { cellSize } = map.terrain.lattice.grid;
  const gap = edge ? distance - radius : distance;
  const position = agents.positionOf(agent);
  const canWalk = (length: number, width: number): boolean =>
    map.wallsFor(radius, 'walls').isClear(position, { x: position.x + x * length, y: position.y + y * length }, width);
  if (edge) {
    agents.edgeX[agent] = x;
    agents.edgeY[agent] = y;
    agents.edgeGap[agent] = gap + EDGE_OVERLAP * radius;
    if (id !== undefined) crowd.target[agent] = rowOf(ids, id);
    const touch = EDGE_TOUCH * (radius || cellSize);
    // With walls of cells, an obstacle is touched where its cells are.
    const touchesCells = (): boolean => {
      const beyond = { x: position.x + x * (distance + touch), y: position.y + y * (distance + touch) };
      return map.terrain.isCovered(map.terrain.lattice.locate(beyond)) && !canWalk(2 * touch, radius + touch);
    };
    if (gap <= touch || (!map.terrain.byShape && status[agent] & CLOSING && gap < 1.5 * cellSize && touchesCells())) {
      status[agent] = ARRIVED;
      return;
    }
  }
  if ((status[agent] & CLOSING) === 0) {
    if (
      status[agent] & STRANDED ||
      !(edge || lag > 0) ||
      !canWalk(Math.max(0, gap), 0.9 * radius + map.probe.fit.radius)
    )
      return;
    if (edge) status[agent] |= CLOSING;
  }
  agents.head(agent, x, y);
  // A goal's cells reach beyond its shape, so an agent is never asked to creep up to that.
  agents.left[agent] = Math.max(0, gap) + radius;
  agents.stride[agent] = Math.max(0, edge ? agents.edgeGap[agent] : gap);
}
