// Overlap, distance and contact of two placed shapes. All three decide by the same arithmetic, so they agree.
import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import { scratchConvex, transformConvex } from '../shapes/convex.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { concaveContact, concaveGap } from './concave.ts';
import { contactOf } from './manifold.ts';
import { Pair } from './pair.ts';
import { scratchSeparation } from './sat.ts';
import { type Separate, separate } from './separate.ts';

const pair = new Pair();
const guest = scratchConvex();
const axis = scratchSeparation();

function gapOfPair(enough: number): number {
  if (pair.host.concave) return concaveGap(pair, pair.host.concave);
  separate(pair.host, transformConvex(pair.guest, pair.guestToHost, guest), pair.slack, enough, axis);
  return axis.gap;
}

/** Positive if and only if the bodies are apart, and in size a lower bound on their distance or depth. */
export function gapBetween(a: Placed2, b: Placed2): number {
  const apart = lengthOf(b.poses[b.at] - a.poses[a.at], b.poses[b.at + 1] - a.poses[a.at + 1]);
  const radii = a.prepared.boundingRadius + b.prepared.boundingRadius;
  const margin = marginFor(apart + radii);
  if (apart - radii > margin) return apart - radii - margin;
  if (a.prepared.coreBoundingRadius + b.prepared.coreBoundingRadius === 0 && apart - radii < -margin)
    return apart - radii + margin;

  const gap = gapOfPair(pair.set(a, b).slack);
  return gap > pair.slack ? Math.max(gap - margin, Number.MIN_VALUE) : Math.min(gap + margin, 0);
}

export function distanceBetween(a: Placed2, b: Placed2): number {
  pair.set(a, b);
  const gap = gapOfPair(Infinity);
  return gap > pair.slack ? gap : 0;
}

export function contactBetween(a: Placed2, b: Placed2, method: Separate = separate): Contact | undefined {
  const { host, slack } = pair.set(a, b);
  if (host.concave) return concaveContact(pair, host.concave, method);
  method(host, transformConvex(pair.guest, pair.guestToHost, guest), slack, slack, axis);
  return axis.gap > slack ? undefined : contactOf(pair, host, guest, axis);
}
