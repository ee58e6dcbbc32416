// What goes into and comes out of moveCharacter and pushApart.

import type { Dimension, VecIn } from './dimensions.ts';
import type { Entity, Filter, Id } from './entities.ts';
import type { Slide } from './frames.ts';

/** Options of `moveCharacter`. The filter picks the obstacles. */
export interface CharacterOptions<D = unknown, N extends Dimension = 2> extends Filter<D, N> {
  /** The direction against gravity, of any length but zero. */
  readonly up: VecIn<N>;
  /** The steepest ground that can be walked on, in radians. Default pi / 4, which is itself walkable. */
  readonly maxSlope?: number;
  /** The highest ledge that the body walks up without a jump. Default 0. */
  readonly stepHeight?: number;
  /** How far a body that starts on the ground is pulled down to stay on it. Default 0. */
  readonly snapDistance?: number;
  /** The layers that stop the body only from above. They must be in `mask` too. */
  readonly oneWay?: number;
  /** The id of the last result's ground, which carries the body if it has moved. */
  readonly standingOn?: Id | undefined;
}

/** Where `moveCharacter` left a body. */
export interface CharacterMove<D = unknown, N extends Dimension = 2> extends Slide<D, N> {
  /** What it stands on, with the unit normal there. Absent in the air, and on a slope that is too steep. */
  readonly ground?: { readonly entity: Entity<D, N>; readonly normal: VecIn<N> };
  /** Whether it had no room. It then overlaps what pushed it, and nothing else. */
  readonly crushed: boolean;
}

/** Options of `pushApart`. The filter picks the entities that are moved. */
export interface PushApartOptions<D = unknown, N extends Dimension = 2> extends Filter<D, N> {
  /** The layers of the entities that must not overlap. */
  readonly mask: number;
  /** The layers that they are never pushed into or through. An entity in one of these is not moved. */
  readonly obstacles?: number;
}
