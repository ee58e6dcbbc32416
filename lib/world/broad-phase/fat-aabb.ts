// How a moving body's AABB is enlarged into its fat AABB. A longer one lasts more ticks, but overlaps more neighbours.

import type { Aabb } from '../../core/aabb.ts';
import type { Placed, Space } from '../../core/space.ts';
import { motionOf, shiftOf } from '../store/motion-bound.ts';

/** How far ahead a fat AABB reaches, in distances between neighbouring bodies. */
const SPACINGS_AHEAD = 1.5;

/** The most ticks ahead that it reaches, on average. */
const LONGEST_LIFE = 80;

/**
 * The margin on all sides, for a body that swerves or turns: this many ticks of motion, up to a fraction of its size.
 */
const SWERVE_TICKS = 6;
const SWERVE_FRACTION = 0.15;

/** A number from 0 to 1 that looks random. */
function scatter(seed: number): number {
  return (Math.imul(seed, 0x9e3779b1) >>> 0) / 0x100000000;
}

/** The ticks that a fat AABB should last. They are spread out, so that no tick has many to renew. */
function lifeFor(ticksAhead: number, seed: number): number {
  return ticksAhead < 1 ? 0 : Math.max(2, Math.min(ticksAhead, LONGEST_LIFE) * (0.5 + scatter(seed)));
}

/** Enlarges a body's AABB along the move that it made from `earlier`. */
export function fatten(space: Space, box: Aabb, body: Placed, earlier: Placed, spacing: number, seed: number): void {
  const motion = motionOf(space, body, earlier.poses, earlier.at);
  if (motion === 0) return;
  const axes = space.dimension;
  const shift = shiftOf(axes, body.poses, body.at, earlier.poses, earlier.at);
  const size = Math.max(spacing, body.prepared.boundingRadius);
  const life = lifeFor((SPACINGS_AHEAD * size) / shift, seed);
  const margin =
    life === 0
      ? 0
      : Math.min(SWERVE_TICKS * motion, SWERVE_FRACTION * Math.max(body.prepared.boundingRadius, spacing / 4));
  for (let axis = 0; axis < axes; axis++) {
    const ahead = life * (body.poses[body.at + axis] - earlier.poses[earlier.at + axis]);
    box[axis] += Math.min(ahead, 0) - margin;
    box[axes + axis] += Math.max(ahead, 0) + margin;
  }
}
