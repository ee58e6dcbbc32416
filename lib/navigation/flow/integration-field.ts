// The integration field of Emerson, "Crowd Pathfinding and Steering Using Flow Field Tiles" (Game AI Pro, 2013). His
// flow field is a third array; here a direction is derived from the distances when it is asked for.
import type { Lattice, Step } from '../../geometry2/grid/lattice.ts';
import type { Clearance } from './clearance.ts';
import type { PersistentArray } from './persistent-array.ts';
import { BLOCKED, distanceVia } from './step-cost.ts';

/** The cost of each cell and its distance from the nearest goal, by the lattice's indices. */
export interface IntegrationField {
  readonly lattice: Lattice;
  readonly clearance: Clearance;
  readonly costs: PersistentArray;
  /** In cell sizes: BLOCKED in a blocked cell, Infinity in one that is cut off. */
  readonly distances: PersistentArray;
}

/** Whether a cell at this distance is open and is connected to a goal. */
export function isReachable(distance: number): boolean {
  return distance !== BLOCKED && distance !== Infinity;
}

/** Whether a step ends in an open cell and cuts no blocked corner. */
export function canStep({ distances }: IntegrationField, cell: number, { offset, left, right }: Step): boolean {
  if (distances.at(cell + offset) === BLOCKED) return false;
  return left === 0 || (distances.at(cell + left) !== BLOCKED && distances.at(cell + right) !== BLOCKED);
}

/** The first step of a cheapest path, which is also the steepest descent. Goals and unreachable cells have none. */
export function descentStep(integration: IntegrationField, cell: number): Step | undefined {
  const { lattice, costs, distances } = integration;
  const distance = distances.at(cell);
  if (distance === 0 || !isReachable(distance)) return undefined;
  const cost = costs.at(cell);
  let best: Step | undefined;
  let lowest = distance;
  // Ties go to the neighbour nearest a goal: out of a very costly cell, rounding makes all steps cost the same.
  for (const step of lattice.steps) {
    const other = distances.at(cell + step.offset);
    if (other < lowest && distanceVia(other, step.length, cost) === distance && canStep(integration, cell, step)) {
      best = step;
      lowest = other;
    }
  }
  return best;
}
