// Connectivity under extra walls, by greedy best-first search (Doran and Michie, 1966) with the present distances as
// its heuristic.
import FlatQueue from 'flatqueue';
import type { Run } from '../../geometry2/grid/lattice.ts';
import { type IntegrationField, isReachable } from './integration-field.ts';

/** Marks the cells that new walls would block. A search marks the cells it sees with its own number, from 1 up. */
const CLOSED = -1;

/** Closes the inflated walls, and returns the distance below which no cell's path passes any of them. */
function close({ lattice, clearance, distances }: IntegrationField, walls: readonly Run[], marks: Int32Array): number {
  let safeBelow = Infinity;
  for (const wall of walls) {
    const [firstLine, lastLine] = clearance.linesNear(wall.line);
    for (let line = firstLine; line <= lastLine; line++) {
      const inflated = clearance.inflate(wall, line);
      if (inflated === undefined) continue;
      for (let cell = lattice.indexOf(inflated.from, line); cell <= lattice.indexOf(inflated.to, line); cell++) {
        if (marks[cell] === CLOSED || !isReachable(distances.at(cell))) continue;
        marks[cell] = CLOSED;
        // A diagonal step past the cell ends at one of its neighbours.
        for (const offset of [0, ...lattice.sides.map((side) => side.offset)]) {
          const distance = distances.at(cell + offset);
          if (isReachable(distance)) safeBelow = Math.min(safeBelow, distance);
        }
      }
    }
  }
  return safeBelow;
}

/**
 * Whether new walls would cut off any of the given cells, which are all reachable now. Each search runs downhill on the
 * old distances, so it seldom looks at more than the old path and a detour.
 */
export function seals(integration: IntegrationField, walls: readonly Run[], starts: readonly number[]): boolean {
  const { lattice, distances } = integration;
  const marks = new Int32Array(lattice.size);
  const safeBelow = close(integration, walls, marks);
  const queue = new FlatQueue<number>();

  // No corner may be cut, so whatever is connected at all is connected through sides.
  const getsThrough = (start: number, search: number): boolean => {
    if (marks[start] !== 0) return marks[start] !== CLOSED;
    marks[start] = search;
    queue.clear();
    for (let cell: number | undefined = start; cell !== undefined; cell = queue.pop()) {
      const distance = distances.at(cell);
      if (distance === 0 || distance < safeBelow) return true;
      for (const { offset } of lattice.sides) {
        const other = cell + offset;
        if (marks[other] === search || marks[other] === CLOSED || !isReachable(distances.at(other))) continue;
        // An earlier search came by here, and got through.
        if (marks[other] !== 0) return true;
        marks[other] = search;
        queue.push(other, distances.at(other));
      }
    }
    return false;
  };
  return starts.some((start, index) => !getsThrough(start, index + 1));
}
