import type { Local } from '../../geometry2/grid/lattice.ts';

/**
 * In cell sizes. A search keeps this far from walls, so that it finds no way along the seam between two of them, or
 * through a corner that they share. The finished path is moved back onto the walls' own vertices.
 */
export const SKIN = 1 / 0x100_0000;

/** A point of a path during a search. */
export interface Waypoint extends Local {
  /** Where it lies in the finished path. */
  readonly exact: Local;
  /** At a wall's vertex, the direction out from that wall's centre. */
  readonly outward: Local | undefined;
}

export function waypointAt(point: Local, exact = point): Waypoint {
  return { x: point.x, y: point.y, exact, outward: undefined };
}

/** The vertex of a cell that has grown by `margin`, and by `exactMargin` in the finished path. */
export function vertexOf(x: number, y: number, outward: Local, margin: number, exactMargin: number): Waypoint {
  const [scale, exactScale] = [1 + 2 * margin, 1 + 2 * exactMargin];
  const exact = { x: x + outward.x * exactScale, y: y + outward.y * exactScale };
  return { x: x + outward.x * scale, y: y + outward.y * scale, exact, outward };
}
