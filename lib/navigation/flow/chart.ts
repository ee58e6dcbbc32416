import type { Lattice, Step } from '../../geometry2/grid/lattice.ts';
import type { Clearance } from './clearance.ts';
import type { Pages } from './pages.ts';
import { BLOCKED, oneStepBefore } from './travel.ts';

/** All that a field knows, by the lattice's indices. */
export interface Chart {
  readonly lattice: Lattice;
  readonly clearance: Clearance;
  readonly costs: Pages;
  /** In cell sizes: BLOCKED in a blocked cell, Infinity in one that is cut off. */
  readonly distances: Pages;
}

/** Whether a cell at this distance is open and has a way to a goal. */
export function hasWay(distance: number): boolean {
  return distance !== BLOCKED && distance !== Infinity;
}

export function canTake({ distances }: Chart, cell: number, { offset, left, right }: Step): boolean {
  if (distances.at(cell + offset) === BLOCKED) return false;
  return left === 0 || (distances.at(cell + left) !== BLOCKED && distances.at(cell + right) !== BLOCKED);
}

/** The first step of a cheapest way, which is also the steepest descent. Goals and cells without a way have none. */
export function stepDown(chart: Chart, cell: number): Step | undefined {
  const { lattice, costs, distances } = chart;
  const distance = distances.at(cell);
  if (distance === 0 || !hasWay(distance)) return undefined;
  const cost = costs.at(cell);
  let best: Step | undefined;
  let lowest = distance;
  // Of equally cheap steps, the one that gets lowest: out of a very dear cell, rounding makes them all look alike.
  for (const step of lattice.steps) {
    const other = distances.at(cell + step.offset);
    if (other < lowest && oneStepBefore(other, step.length, cost) === distance && canTake(chart, cell, step)) {
      best = step;
      lowest = other;
    }
  }
  return best;
}
