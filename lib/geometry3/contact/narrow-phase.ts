// Overlap, distance and contact of two convex bodies. The same run of GJK decides every close call, so all three agree.

import { marginFor } from '../../core/math/tolerance.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3 } from '../shapes/placed.ts';
import { expand } from './epa.ts';
import { Gjk } from './gjk.ts';
import { contactOf3 } from './manifold.ts';
import { Separation } from './minkowski-difference.ts';
import { Pair } from './pair.ts';
import { separateBySat } from './sat.ts';

// How much of a distance or depth is worth proving. More costs steps now; less has the world test the pair again
// sooner.
const FRACTION_OF_DISTANCE = 0.3;
const FRACTION_OF_DEPTH = 0.25;

const pair = new Pair();
const gjk = new Gjk();
const separation = new Separation();
const offset = new Vector();

/** Positive if and only if the bodies are apart, and in size a lower bound on their distance or depth. */
export function gapBetween3(a: Placed3, b: Placed3): number {
  const apart = offsetBetween(a, b, offset).length();
  const radii = a.prepared.boundingRadius + b.prepared.boundingRadius;
  const innerRadii = a.prepared.inscribedRadius + b.prepared.inscribedRadius;
  const margin = marginFor(apart + radii);
  if (apart - radii > margin) return apart - radii - margin;
  if (apart - innerRadii < -margin) return apart - innerRadii + margin;
  return gapOfPair(pair.set(a, b), margin);
}

/** The same by GJK alone. */
export function gapOfPair(pair: Pair, margin = pair.margin): number {
  if (!gjk.run(pair, FRACTION_OF_DISTANCE).touches(pair)) {
    return Math.max(gjk.lowerBound - pair.radius - margin, Number.MIN_VALUE);
  }
  // The last tetrahedron shows some depth for free, unless the origin is on its outside, as it is when bodies line up.
  separation.gap = gjk.size === 4 ? -gjk.depth() : gjk.distance;
  if (!(Math.abs(separation.gap) > 2 * margin) && gjk.distance <= pair.slack) {
    expand(pair, gjk, separation, FRACTION_OF_DEPTH);
  }
  return Math.min(separation.gap - pair.radius + margin, 0);
}

export function distanceBetween3(a: Placed3, b: Placed3): number {
  return gjk.run(pair.set(a, b)).touches(pair) ? 0 : gjk.distance - pair.radius;
}

/** Whether a pair touch. If so, it writes the axis of least overlap: by GJK, and by EPA if the cores meet. */
export function separatePair(pair: Pair, out: Separation): boolean {
  if (!gjk.run(pair).touches(pair)) return false;
  out.axis.copy(gjk.direction);
  out.gap = gjk.distance;
  if (gjk.distance <= pair.slack) expand(pair, gjk, out);
  return true;
}

export function contactBetween3(a: Placed3, b: Placed3): Contact<Vec3> | undefined {
  return separatePair(pair.set(a, b), separation) ? contactOf3(pair, separation) : undefined;
}

/** The contact by SAT. `prune` is false only to check and measure the pruning. */
export function contactBySat(a: Placed3, b: Placed3, prune = true): Contact<Vec3> | undefined {
  separateBySat(pair.set(a, b), separation, prune);
  const gap = separation.gap - pair.radius;
  const touching = Math.abs(gap) > pair.margin ? gap < 0 : gjk.run(pair).touches(pair);
  return touching ? contactOf3(pair, separation) : undefined;
}
