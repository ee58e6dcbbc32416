// Reads an agent's heading from a search, by bilinear interpolation between the headings of the cells round it.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { type Agents, CLOSING, INDIRECT } from '../agents.ts';
import { TIGHT } from './graph.ts';
import type { Way } from './router.ts';
import type { Search } from './search.ts';

/** Headings whose cosine is below this lie on two sides of a ridge, and their mean would lead along it. */
const AGREEMENT = 0.3;

/** In cells: an agent this near to the end of a way that stops short of its goal goes straight on. */
export const LAST_STRETCH = 1.5;

/** How many nodes ahead an agent looks where the way is tight. */
const LOOK_AHEAD = 4;

/**
 * The node to head for. Those that are off their centres can coincide, or lie back the way that an agent came, so it
 * skips to a later one if it can walk there straight, or is already as near to it as the one before is.
 */
function nodeAhead(search: Search, first: number, position: Vec, radius: number): Vec {
  const { graph, headings } = search;
  const { compass, fit } = graph;
  const slack = compass.lattice.grid.cellSize / 4;
  let aim = graph.nodeOf(first);
  for (
    let [cell, last, count] = [first, aim, 1];
    count < LOOK_AHEAD && fit.radius > 0 && !search.isEnd(cell);
    count++
  ) {
    cell += compass.offsets[compass.stepOf(headings[cell])];
    const node = graph.nodeOf(cell);
    const passed =
      last === aim &&
      lengthOf(node.x - position.x, node.y - position.y) < lengthOf(node.x - last.x, node.y - last.y) + slack;
    if (fit.walls.isClear(position, node, (passed ? 0 : 0.95 * radius) + 0.01 * fit.radius)) aim = node;
    last = node;
  }
  return aim;
}

/** Sets the heading of an agent in a settled cell. */
export function followField(agents: Agents, agent: number, search: Search, cell: number): void {
  const { graph, headings } = search;
  const { compass } = graph;
  const { lattice } = compass;
  const { cellSize, origin } = lattice.grid;
  const x = agents.crowd.x[agent];
  const y = agents.crowd.y[agent];
  const cellsLeft = search.costs[cell] / search.paceAt(cell);
  agents.left[agent] = cellsLeft * cellSize;
  if (search.seeds.indirect) agents.status[agent] |= INDIRECT;
  if (search.isEnd(cell) || (search.seeds.indirect && cellsLeft < LAST_STRETCH)) {
    agents.status[agent] |= CLOSING;
    return;
  }
  const links = graph.linksOf(cell);
  const next = cell + compass.offsets[compass.stepOf(headings[cell])];
  if ((links | graph.linksOf(next)) & TIGHT || (lattice.hex && !compass.smooth)) {
    const node = nodeAhead(search, next, { x, y }, agents.crowd.radius[agent]);
    agents.head(agent, node.x - x, node.y - y);
    return;
  }
  const ownX = compass.x[headings[cell]];
  const ownY = compass.y[headings[cell]];
  if (lattice.hex || !compass.smooth) {
    agents.head(agent, ownX, ownY);
    return;
  }

  // The steps of a square's compass start at +x and turn toward +y.
  const cellsX = (x - origin.x) / cellSize;
  const cellsY = (y - origin.y) / cellSize;
  const offX = cellsX - Math.floor(cellsX) - 0.5;
  const offY = cellsY - Math.floor(cellsY) - 0.5;
  const farX = Math.abs(offX);
  const farY = Math.abs(offY);
  let sumX = (1 - farX) * (1 - farY) * ownX;
  let sumY = (1 - farX) * (1 - farY) * ownY;
  for (let corner = 0; corner < 3; corner++) {
    const diagonal = offY > 0 ? (offX > 0 ? 1 : 3) : offX > 0 ? 7 : 5;
    const step = corner === 0 ? (offX > 0 ? 0 : 4) : corner === 1 ? (offY > 0 ? 2 : 6) : diagonal;
    const other = cell + compass.offsets[step];
    if ((links & (1 << step)) === 0 || !search.reaches(other) || search.isEnd(other)) continue;
    const otherX = compass.x[headings[other]];
    const otherY = compass.y[headings[other]];
    if (otherX * ownX + otherY * ownY < AGREEMENT) continue;
    const weight = (corner === 1 ? 1 - farX : farX) * (corner === 0 ? 1 - farY : farY);
    sumX += weight * otherX;
    sumY += weight * otherY;
  }
  agents.head(agent, sumX, sumY);
}

/** The same for an agent that may first have to get to its entry, as when a crowd has pressed it against a wall. */
export function joinField(agents: Agents, agent: number, { search, entry }: Way): void {
  const { graph } = search;
  followField(agents, agent, search, entry.cell);
  if (entry.cell === agents.cells[agent]) return;
  const { x, y } = agents.positionOf(agent);
  const node = graph.nodeOf(entry.cell);
  const toward = entry.via === undefined ? node : graph.terrain.centerOf(entry.via);
  agents.head(agent, toward.x - x, toward.y - y);
  agents.left[agent] += lengthOf(node.x - x, node.y - y);
  if (!search.seeds.indirect) agents.status[agent] &= ~CLOSING;
}
