// What stops a straight move. The gap between two convex pieces is a convex function along it, so Newton's method
// closes in from the near side and never steps past a wall, however thin.

import { aabb2TimeOfImpact } from '../../core/aabb.ts';
import { dot } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Separation } from '../contact/sat.ts';
import type { Placed2 } from '../shapes/placed.ts';
import type { Encounter, MoverContext } from './mover-context.ts';

export interface Stop<T> {
  readonly encounter: Encounter<T>;
  /** Out of the obstacle. */
  readonly normal: Vec;
  /** How much of the move is free. */
  readonly fraction: number;
  /** The gap that is left there. */
  readonly gap: number;
}

/** Faces take a step or two. A graze of something round only halves the way left at each. */
const MAX_STEPS = 64;

interface Probe {
  readonly fraction: number;
  readonly axis: Separation;
}

function stopAt<T extends Placed2>(
  context: MoverContext<T>,
  encounter: Encounter<T>,
  from: Vec,
  move: Vec,
): Stop<T> | undefined {
  const { slack, skin, give } = context.tolerances;
  const probeAt = (fraction: number): Probe => ({
    fraction,
    axis: context.measure(encounter, from.x + fraction * move.x, from.y + fraction * move.y),
  });
  /** Goes on until the gap is down to `level`, unless the move ends or turns away first. */
  const closeIn = (start: Probe, level: number, precision: number): Probe | undefined => {
    let probe = start;
    for (let step = 0; step < MAX_STEPS && probe.axis.gap > level + precision; step++) {
      const closing = -dot(move, probe.axis);
      const fraction = probe.fraction + (probe.axis.gap - level) / closing;
      if (!(closing > 0 && fraction <= 1)) return undefined;
      probe = probeAt(fraction);
    }
    return probe;
  };

  const start = probeAt(0);
  const near = closeIn(start, skin, skin / 2);
  // A body that is inside already may stay as deep as it is.
  const deep = near && closeIn(near, Math.min(-give, start.axis.gap - skin), 2 * slack);
  if (!near || !deep) return undefined;
  // Between two sharp corners that all but touch the normal is arbitrary; a little deeper it is a face's.
  const { x, y } = encounter.fixed.radius + encounter.moving.radius > give ? near.axis : deep.axis;
  return { encounter, normal: { x: x + 0, y: y + 0 }, fraction: near.fraction, gap: near.axis.gap };
}

/** All that stops a move at once, closest first; or else the first thing that stops it; or nothing. */
export function stopsOf<T extends Placed2>(context: MoverContext<T>, from: Vec, move: Vec): Stop<T>[] {
  const start = { minX: from.x, minY: from.y, maxX: from.x, maxY: from.y };
  let stops: Stop<T>[] = [];
  let least = 1;
  for (const encounter of context.encounters) {
    if (aabb2TimeOfImpact(start, move.x, move.y, encounter.area) > least) continue;
    const stop = stopAt(context, encounter, from, move);
    if (!stop || stop.fraction > least) continue;
    if (stop.fraction < least) stops = [];
    least = stop.fraction;
    stops.push(stop);
  }
  return stops.sort((a, b) => a.gap - b.gap);
}
