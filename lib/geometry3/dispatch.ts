// The queries on any two bodies. Each goes to the routine for two convex bodies, or to that for a surface and one.
import { along, reversed } from '../core/placed.ts';
import type { ShapeCastHit } from '../core/space.ts';
import type { Contact } from '../core/types/geometry2.ts';
import type { Vec3 } from '../core/types/geometry3.ts';
import { contactBetween3, distanceBetween3, gapBetween3 } from './contact/narrow-phase.ts';
import { castShape3 } from './shape-cast/shape-cast.ts';
import type { Placed3 } from './shapes/placed.ts';
import { distanceToSurface, gapToSurface } from './surface/distance.ts';
import { castAtSurface, contactWithSurface } from './surface/queries.ts';

export function gap3(a: Placed3, b: Placed3): number {
  if (!a.prepared.surface) return b.prepared.surface ? gapToSurface(b, a) : gapBetween3(a, b);
  return b.prepared.surface ? Infinity : gapToSurface(a, b);
}

export function distance3(a: Placed3, b: Placed3): number {
  if (!a.prepared.surface) return b.prepared.surface ? distanceToSurface(b, a) : distanceBetween3(a, b);
  if (b.prepared.surface) throw new TypeError('a distance needs a convex body, and both are meshes or heightfields');
  return distanceToSurface(a, b);
}

export function contact3(a: Placed3, b: Placed3): Contact<Vec3> | undefined {
  if (!a.prepared.surface) return b.prepared.surface ? contactWithSurface(b, a, false) : contactBetween3(a, b);
  return b.prepared.surface ? undefined : contactWithSurface(a, b, true);
}

export function shapeCast3(mover: Placed3, shift: ArrayLike<number>, other: Placed3): ShapeCastHit<Vec3> | undefined {
  if (!mover.prepared.surface)
    return other.prepared.surface ? castAtSurface(mover, shift, other) : castShape3(mover, shift, other);
  if (other.prepared.surface) return undefined;
  // Only continuous collision moves a surface. That is the other body's cast the opposite way, seen from the surface.
  const hit = castAtSurface(other, [-shift[0], -shift[1], -shift[2]], mover);
  if (!hit) return undefined;
  const moved = { x: shift[0], y: shift[1], z: shift[2] };
  const points = hit.points.map((point) => along(along(point, hit.normal, -hit.depth), moved, hit.fraction));
  return { ...hit, normal: reversed(hit.normal), points };
}
