import type { Aabb } from '../../core/aabb.ts';
import { dot, ZERO } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { collideAndSlide } from './collide-and-slide.ts';
import { pushOut } from './depenetration.ts';
import { MoverContext } from './mover-context.ts';

/** Normals of one obstacle whose dot product is above this, some eight degrees apart, are one hit. */
const SAME_SURFACE = 0.99;

/**
 * Moves a body toward the position `to`, sliding along what it meets. `obstaclesIn` gives the bodies whose bounds
 * meet a box, always in the same order. Normals point out of the obstacles.
 */
export function slide<T extends Placed2>(
  body: Placed2,
  to: Vec,
  obstaclesIn: (box: Aabb) => readonly T[],
): { position: Vec; hits: { obstacle: T; normal: Vec }[] } {
  const x = body.poses[body.at];
  const y = body.poses[body.at + 1];
  const context = new MoverContext(body, obstaclesIn);
  let move = { x: to.x - x, y: to.y - y };
  context.gather(ZERO, move);
  const freed = pushOut(context, move);
  if (freed) {
    move = { x: move.x - freed.x, y: move.y - freed.y };
    context.gather(freed, move);
  }

  const { end, met, arrived } = collideAndSlide(context, freed ?? ZERO, move);
  const hits: { obstacle: T; normal: Vec }[] = [];
  for (const { encounter, normal } of met) {
    const { obstacle } = encounter;
    const known = hits.some((hit) => hit.obstacle === obstacle && dot(hit.normal, normal) > SAME_SURFACE);
    if (!known) hits.push({ obstacle, normal });
  }
  return { position: arrived ? { x: to.x, y: to.y } : { x: x + end.x, y: y + end.y }, hits };
}
