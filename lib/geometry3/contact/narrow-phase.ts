// Overlap, distance and contact of two placed solids. One search decides every close call, so all three agree.

import { marginFor } from '../../core/math/tolerance.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3 } from '../shapes/placed.ts';
import { Separation } from './difference.ts';
import { expand } from './epa.ts';
import { Search } from './gjk.ts';
import { contactOf3 } from './manifold.ts';
import { Pair } from './pair.ts';
import { separateBySat } from './sat.ts';

// How much of a distance or depth is worth making certain. More costs steps now; less brings the pair back sooner.
const SHARE_OF_DISTANCE = 0.3;
const SHARE_OF_DEPTH = 0.25;

const pair = new Pair();
const search = new Search();
const separation = new Separation();
const offset = new Vector();

/** Positive if and only if the bodies are apart, and in size a lower bound on their distance or depth. */
export function gapBetween3(a: Placed3, b: Placed3): number {
  const apart = offsetBetween(a, b, offset).length();
  const reach = a.prepared.boundingRadius + b.prepared.boundingRadius;
  const innerReach = a.prepared.inscribedRadius + b.prepared.inscribedRadius;
  const margin = marginFor(apart + reach);
  if (apart - reach > margin) return apart - reach - margin;
  if (apart - innerReach < -margin) return apart - innerReach + margin;

  if (!search.run(pair.set(a, b), SHARE_OF_DISTANCE).touches(pair)) {
    return Math.max(search.atLeast - pair.radius - margin, Number.MIN_VALUE);
  }
  // The last tetrahedron shows some depth for free, unless the origin is on its outside, as it is when bodies line up.
  separation.gap = search.size === 4 ? -search.depth() : search.distance;
  if (!(Math.abs(separation.gap) > 2 * margin) && search.distance <= pair.slack) {
    expand(pair, search, separation, SHARE_OF_DEPTH);
  }
  return Math.min(separation.gap - pair.radius + margin, 0);
}

export function distanceBetween3(a: Placed3, b: Placed3): number {
  return search.run(pair.set(a, b)).touches(pair) ? 0 : search.distance - pair.radius;
}

/** The contact by GJK, and by EPA if the cores meet. */
export function contactBetween3(a: Placed3, b: Placed3): Contact<Vec3> | undefined {
  if (!search.run(pair.set(a, b)).touches(pair)) return undefined;
  separation.axis.copy(search.direction);
  separation.gap = search.distance;
  if (search.distance <= pair.slack) expand(pair, search, separation);
  return contactOf3(pair, separation);
}

/** The contact by SAT. `prune` is false only to check and measure the pruning. */
export function contactBySat(a: Placed3, b: Placed3, prune = true): Contact<Vec3> | undefined {
  separateBySat(pair.set(a, b), separation, prune);
  const gap = separation.gap - pair.radius;
  const touching = Math.abs(gap) > pair.margin ? gap < 0 : search.run(pair).touches(pair);
  return touching ? contactOf3(pair, separation) : undefined;
}
