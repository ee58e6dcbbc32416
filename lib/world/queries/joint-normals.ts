// A ray or a box that meets a wall exactly where two of its entities abut touches a vertex of each. Either face of that
// vertex is a valid normal for the one entity, but one of them points into the neighbour: the internal edge problem
// (Catto, "Ghost Collisions", 2020). Only the hits together can tell, so it is mended here and not in the narrow phase.

import { dot3, loadVec3, plus, toVec3 } from '../../core/math/vec3.ts';
import { magnitudeOf, placedAt } from '../../core/placed.ts';
import type { Placed } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { RayHit } from '../../core/types/frames.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { WorldAtTime } from './world-at-time.ts';

type AnyHit = RayHit<unknown, Dimension>;

/** A hit is compared with this many on each side of it in the list. */
const NEIGHBORS = 4;

/** To test a normal, the mover is lifted along it by this fraction of its coordinates. */
const LIFT = 1e-9;

/** Whether a neighbour's normal is the wall's: the hit's own runs along the neighbour, while the other clears both. */
function isHiddenBy(world: WorldAtTime, mover: Placed, touching: Vec3, hit: AnyHit, neighbor: AnyHit): boolean {
  const { space } = world;
  const [own, other] = [hit, neighbor].map(({ entity }) => world.body(world.slotOf(entity.id)));
  const lift = LIFT * (magnitudeOf(space, own) + magnitudeOf(space, other) + mover.prepared.boundingRadius);
  const clearance = ({ normal }: AnyHit, body: Placed): number =>
    space.distance(placedAt(space, mover, plus(touching, toVec3(normal), lift)), body) / lift;
  return clearance(hit, other) < 0.01 && clearance(neighbor, own) > 0.99;
}

/** Gives each hit whose normal points through a joint that of the wall. `hits` are in order, and `margin` is a length. */
export function mendJointNormals(
  world: WorldAtTime,
  mover: Placed,
  shift: Float64Array,
  hits: AnyHit[],
  margin: number,
): void {
  const { dimension } = world.space;
  const move = loadVec3(dimension, shift, 0);
  for (let index = 0; index < hits.length; index++) {
    const hit = hits[index];
    const last = hit.fraction > 0 ? Math.min(hits.length - 1, index + NEIGHBORS) : -1;
    for (let other = Math.max(0, index - NEIGHBORS); other <= last; other++) {
      const neighbor = hits[other];
      const normal = toVec3(neighbor.normal);
      const isOnItsPlane = Math.abs(dot3(move, normal) * (hit.fraction - neighbor.fraction)) <= margin;
      if (!isOnItsPlane || dot3(normal, toVec3(hit.normal)) > 1 - LIFT) continue;
      const touching = plus(loadVec3(dimension, mover.poses, mover.at), move, hit.fraction);
      if (!isHiddenBy(world, mover, touching, hit, neighbor)) continue;
      hits[index] = { ...hit, normal: neighbor.normal };
      break;
    }
  }
}
