import { dot3, fromVec3, minus, plus, ZERO3 } from '../../core/math/vec3.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Slide } from '../../core/types/frames.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { WorldAtTime } from '../queries/world-at-time.ts';
import { collideAndSlide } from './collide-and-slide.ts';
import { shortestExit } from './depenetration.ts';
import type { MoverContext } from './mover-context.ts';
import type { Impact } from './piece-pair.ts';

type AnySlide = Slide<unknown, Dimension>;

/** Normals of one obstacle whose dot product is above this, some eight degrees apart, are one hit. */
const SAME_SURFACE = 0.99;

/** Impacts as users get them: one for each surface of each entity. */
export function hitsOf(world: WorldAtTime, met: readonly Impact[]): AnySlide['hits'] {
  const distinct: Impact[] = [];
  for (const impact of met) {
    const { slot } = impact.pair.obstacle;
    const isSame = ({ pair, normal }: Impact): boolean =>
      pair.obstacle.slot === slot && dot3(normal, impact.normal) > SAME_SURFACE;
    if (!distinct.some(isSame)) distinct.push(impact);
  }
  const { dimension } = world.space;
  return distinct.map(({ pair, normal }) => ({
    entity: world.entity(pair.obstacle.slot),
    normal: fromVec3(dimension, normal),
  }));
}

/** Frees a body from what it is in, and slides it toward a position of the world. */
export function slideToward(context: MoverContext, to: Vec3): { position: Vec3; met: readonly Impact[] } {
  const move = minus(to, context.origin);
  context.prepareFor(ZERO3, move);
  const start = shortestExit(context, ZERO3, move) ?? ZERO3;
  const { end, met, isBlocked } = collideAndSlide(context, start, minus(move, start));
  return { position: met.length === 0 && !isBlocked ? to : plus(context.origin, end), met };
}

export function moveAndSlide(world: WorldAtTime, context: MoverContext, to: Vec3): AnySlide {
  const { position, met } = slideToward(context, to);
  return { position: fromVec3(world.space.dimension, position), hits: hitsOf(world, met) };
}
