// Where the ways to some goals end: in the goals' own cells or, if an agent cannot stand in those, as near as it can.
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { cellsOf, type Goals, type Target } from '../goals.ts';
import type { Graph } from './graph.ts';
import type { RouteMap } from './route-map.ts';
import type { Seeds } from './search.ts';

/** A stand-in starts at this many times its distance from the goal, so that agents go on to the nearest one. */
const STAND_IN_WEIGHT = 3;

/** In cells: how far from a goal's surface a line of sight to it ends. */
const SURFACE = 1 / 256;

export interface GoalSeeds extends Seeds {
  /** Whether some goal is open ground on which the agent cannot stand. */
  readonly cramped: boolean;
}

/**
 * Whether no wall's true shape lies between a point and a goal. A goal that is an obstacle hides itself, but for its
 * edge.
 */
function sees(map: RouteMap, from: Vec, target: Target): boolean {
  const { x, y, distance } = target.approachFrom(from.x, from.y);
  const { shape, edge } = target.goal;
  const { walls, radius } = map.probe.fit;
  const short = SURFACE * map.terrain.lattice.grid.cellSize;
  const length = distance + (shape && !edge ? short : -short);
  return length <= 0 || walls.isClear(from, { x: from.x + x * length, y: from.y + y * length }, radius / 2);
}

export function seedsOf(map: RouteMap, graph: Graph, goals: Goals): GoalSeeds {
  const { terrain } = map;
  const { lattice } = terrain;
  const { cellSize } = lattice.grid;
  const seeds = { cells: [] as number[], costs: [] as number[], indirect: false, cramped: false };
  for (const target of goals.targets) {
    const { position, shape, edge } = target.goal;
    const isEnd = (cell: number): boolean =>
      graph.isOpen(cell) && (!terrain.isCovered(cell) || sees(map, graph.nodeOf(cell), target));
    const own = cellsOf(target.runs, lattice).filter(isEnd);
    for (const cell of own) {
      seeds.cells.push(cell);
      seeds.costs.push(0);
    }
    const isBuried = (): boolean => terrain.isSolid(position.x, position.y, lattice.locate(position), true);
    if (own.length > 0 || (!shape && isBuried())) continue;

    const near = target.runsWithin(Math.max(graph.fit.radius, terrain.clearance) * Math.SQRT2 + 1.5 * cellSize);
    const standIns = cellsOf(near, lattice).filter(
      (cell) => graph.isOpen(cell) && sees(map, graph.nodeOf(cell), target),
    );
    if (target.runs.length === 0 || (standIns.length === 0 && !edge && isBuried())) continue;
    const gaps = standIns
      .map((cell) => graph.nodeOf(cell))
      .map(({ x, y }) => target.approachFrom(x, y).distance / cellSize);
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    for (const [index, cell] of standIns.entries()) {
      seeds.cells.push(cell);
      seeds.costs.push(STAND_IN_WEIGHT * (gaps[index] - least) * terrain.groundCosts[cell]);
    }
    seeds.indirect = seeds.cramped = true;
  }
  return seeds;
}

/** The cell of a connected component that is nearest to any goal. It looks in squares that double round each. */
export function nearestSeed(graph: Graph, component: number, goals: Goals): Seeds {
  const { lattice } = graph.terrain;
  const { cellSize } = lattice.grid;
  let [best, least] = [-1, Infinity];
  for (const target of goals.targets) {
    const { position } = target.goal;
    const { x, y } = lattice.toLocal(position);
    // Until the square holds every cell that could be nearer than the best, or the whole grid.
    for (let half = 4, done = false; !done; half *= 2) {
      const [firstLine, lastLine] = [Math.ceil((y - half) / lattice.pitch), (y + half) / lattice.pitch];
      for (let line = Math.max(0, firstLine); line <= Math.min(lattice.lines - 1, lastLine); line++) {
        for (let place = Math.max(0, Math.ceil(x - half)); place <= Math.min(lattice.places - 1, x + half); place++) {
          const cell = lattice.indexOf(place, line);
          if (graph.knownComponentOf(cell) !== component) continue;
          if ((lengthOf(place - x, line * lattice.pitch - y) - 2) * cellSize - target.reach > least) continue;
          const node = graph.nodeOf(cell);
          const { distance } = target.approachFrom(node.x, node.y);
          if (distance < least) [best, least] = [cell, distance];
        }
      }
      done =
        (half - 2) * cellSize - target.reach >= least ||
        half > Math.abs(x) + Math.abs(y) + lattice.places + lattice.lines;
    }
  }
  return { cells: [best], costs: [0], indirect: true };
}
