import { readBits, readLength, readObject, refuse } from '../../core/input/check.ts';
import { sinCos } from '../../core/math/trig.ts';
import { dot3, unit3 } from '../../core/math/vec3.ts';
import { readId } from '../../core/order.ts';
import { readPoint } from '../../core/placed.ts';
import type { Space } from '../../core/space.ts';
import type { Id } from '../../core/types/entities.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { OneWay } from '../../world/mover/mover-context.ts';
import type { Obstacle } from '../../world/mover/obstacles.ts';

/** A cosine this near a limit counts as on it: a slope of exactly `maxSlope` is walkable, however it was rounded. */
const ON_LIMIT = 1e-6;

/** A character's options, checked, and what they say of a surface. */
export class CharacterSettings implements OneWay {
  readonly up: Vec3;
  readonly stepHeight: number;
  readonly snapDistance: number;
  readonly standingOn: Id | undefined;
  readonly #oneWay: number;
  /** The cosine of the steepest walkable slope. */
  readonly #leastRise: number;

  constructor(space: Space, options: unknown) {
    const { up, maxSlope, stepHeight = 0, snapDistance = 0, oneWay = 0, standingOn } = readObject(options, 'options');
    const { x, y, z } = readPoint(space, up, 'up');
    const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    if (size === 0) throw new RangeError('up must be a direction, and has length zero');
    const slope = maxSlope === undefined ? Math.PI / 4 : readLength(maxSlope, 'maxSlope');
    if (slope > Math.PI / 2) refuse('maxSlope', 'in radians, from 0 to pi / 2', slope);
    this.up = unit3({ x: x / size, y: y / size, z: z / size });
    this.stepHeight = readLength(stepHeight, 'stepHeight');
    this.snapDistance = readLength(snapDistance, 'snapDistance');
    this.standingOn = standingOn === undefined ? undefined : readId(standingOn, 'standingOn');
    this.#oneWay = readBits(oneWay, 'oneWay');
    this.#leastRise = Math.max((maxSlope === undefined ? Math.SQRT1_2 : sinCos(slope).cos) - ON_LIMIT, ON_LIMIT);
  }

  isWalkable(normal: Vec3): boolean {
    return dot3(normal, this.up) >= this.#leastRise;
  }

  facesUp(normal: Vec3): boolean {
    return dot3(normal, this.up) >= ON_LIMIT;
  }

  isOneWay({ attributes }: Obstacle): boolean {
    return (attributes.layer & this.#oneWay) !== 0;
  }

  /** A one-way platform is ground to walk on and something to fall on, but never a wall or a ceiling. */
  stopsOneWay(normal: Vec3, move: Vec3): boolean {
    const rise = dot3(move, this.up);
    return this.isWalkable(normal) || (this.facesUp(normal) && rise < 0 && rise * rise > ON_LIMIT * dot3(move, move));
  }
}
