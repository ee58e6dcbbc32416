// A body that has been crushed may be buried in what pushed it, and its shortest exit may then lead through the wall
// that it was pressed against. No state says that it was crushed, so its position does: it rests a skin from that wall.

import { plus } from '../../core/math/vec3.ts';
import type { Id } from '../../core/types/entities.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { MoverContext } from '../../world/mover/mover-context.ts';
import type { PiecePair } from '../../world/mover/piece-pair.ts';

function touchingAt(context: MoverContext, at: Vec3): PiecePair[] {
  const { slop } = context.tolerances;
  return context.pairs.filter((pair) => pair.mayReach(at, at, slop) && Math.abs(pair.measure(at)) <= slop);
}

/** Whether an earlier move left the body here. A body that was placed on a grid touches with no skin between. */
export function isAtRest(context: MoverContext, at: Vec3, standingOn: Id | undefined): boolean {
  const least = 2 * context.tolerances.slack;
  return touchingAt(context, at).some((pair) => pair.measure(at) > least || pair.obstacle.attributes.id === standingOn);
}

/** Where a crushed body ends: after its move if it is then free or still against something, and else before it. */
export function crushedEnd(context: MoverContext, start: Vec3, end: Vec3): Vec3 {
  if (!context.deepestOverlap(end)) return end;
  for (const at of [end, start]) {
    const [pair] = touchingAt(context, at);
    if (pair)
      return isAtRest(context, at, undefined)
        ? at
        : plus(at, pair.normal(), context.tolerances.skin - pair.measure(at));
  }
  return end;
}
