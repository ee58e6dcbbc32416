import type { Vec } from '../../core/types/geometry2.ts';
import { tidyRing } from './ring.ts';

export interface Edge {
  readonly left: Vec;
  readonly right: Vec;
}

/** The area between two edges, from one x to another. */
export interface Trapezoid {
  readonly bottom: Edge;
  readonly top: Edge;
  readonly from: number;
  readonly to: number;
}

function pointAt({ left, right }: Edge, x: number): Vec {
  return x === right.x ? right : { x, y: left.y + ((x - left.x) / (right.x - left.x)) * (right.y - left.y) };
}

export function ringOfTrapezoid({ bottom, top, from, to }: Trapezoid): Vec[] {
  // Rounding must not put the top below the bottom where they all but meet.
  const side = (x: number): Vec[] => [pointAt(bottom, x), pointAt(top, x)].sort((a, b) => a.y - b.y);
  return tidyRing([...side(to), ...side(from).reverse()]);
}
