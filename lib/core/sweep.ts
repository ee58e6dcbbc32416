import { centroidOf, readMover, readPlaced, reversed, withTriangle } from './placed.ts';
import type { Space } from './space.ts';
import type { Dimension, VecIn } from './types/dimensions.ts';
import type { SweepHit } from './types/geometry2.ts';

/** `sweep`, given the space: a shape cast of one body against another. */
export function sweepIn<N extends Dimension>(
  space: Space<N>,
  body: unknown,
  to: unknown,
  other: unknown,
): SweepHit<VecIn<N>> | undefined {
  const mover = readMover(space, body, 'body');
  const shift = new Float64Array(space.dimension);
  space.readPosition(to, 'to', shift, 0);
  for (let axis = 0; axis < shift.length; axis++) shift[axis] -= mover.poses[axis];
  const hit = space.shapeCast(mover as never, shift, readPlaced(space, other, 'other') as never);
  return (
    hit && withTriangle({ fraction: hit.fraction, point: centroidOf(hit.points), normal: reversed(hit.normal) }, hit)
  );
}
