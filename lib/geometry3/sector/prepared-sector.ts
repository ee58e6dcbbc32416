// What cones and upright fans have in common. Each is a 2D fan, revolved about or extruded along the z axis of its own
// coordinates.

import { type Fan, facesToward } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';
import type { Target } from './target.ts';

/** A sector prepared for tests. Points and directions are in its own coordinates. */
export interface PreparedSector {
  readonly toWorld: Transform;
  /** 0 for a point inside. */
  distanceTo(point: Vector): number;
  /** How far it extends along a unit vector. */
  extentAlong(direction: Vector): number;
  /** The exact test, for a body with no vertex in the sector. */
  meets(target: Target): boolean;
}

/** The greatest dot product of (x, y) with a point of the fan. */
export function extentOfFan(fan: Fan, x: number, y: number): number {
  const { from, to } = fan;
  const along = facesToward(fan, x, y) ? lengthOf(x, y) : Math.max(from.x * x + from.y * y, to.x * x + to.y * y);
  return along * (along > 0 ? fan.radius : fan.innerRadius);
}
