// How a body moves during one tick. It is a chain of links, one for the body and one for each of its ancestors. Each
// link moves in a straight line and turns at an even rate, in the coordinates of the next; the last, in the world's.

import { ANY_DOUBLE } from './hidden-classes.ts';
import { SAFETY } from './math/tolerance.ts';
import { cursor, distanceBetween } from './placed.ts';
import type { Placed, Space } from './space.ts';
import { copyNumbers, sameNumbers } from './typed-arrays.ts';

export interface Link {
  readonly from: Placed;
  readonly to: Placed;
}

const ORIGIN = /* @__PURE__ */ new Float64Array(3);

/** Scratch for `place`, with room for a pose of either dimension. */
const parent: Placed = { prepared: undefined as never, poses: /* @__PURE__ */ new Float64Array(7), at: 0 };

export class Trajectory {
  // What `measure` finds. Each is an upper bound, with the tick as the unit of time.
  /** The angle that the body turns through, all links together. */
  turn = ANY_DOUBLE;
  /** The part of a vertex's speed that comes from turning. Where it is 0, the body moves in a straight line. */
  turningSpeed = ANY_DOUBLE;
  /** The speed of a vertex, relative to the position of the outermost link. */
  relativeSpeed = ANY_DOUBLE;
  acceleration = ANY_DOUBLE;
  /** How far a vertex is from the position of the outermost link. */
  reach = ANY_DOUBLE;

  readonly #space: Space;
  readonly #links: Link[] = [];
  #count = 0;

  constructor(space: Space) {
    this.#space = space;
  }

  /** The link that is in the world's coordinates. */
  get outermost(): Link {
    return this.#links[this.#count - 1];
  }

  clear(): this {
    this.#count = 0;
    return this;
  }

  /** Appends a link for the caller to point at two poses. The body's own comes first. */
  addLink(): Link {
    this.#links[this.#count] ??= { from: cursor(), to: cursor() };
    return this.#links[this.#count++];
  }

  isStill(): boolean {
    for (let index = 0; index < this.#count; index++) {
      const { from, to } = this.#links[index];
      if (!sameNumbers(from.poses, from.at, to.poses, to.at, this.#space.restPose.length)) return false;
    }
    return true;
  }

  /** Writes the body's pose at a fraction of the tick, at the start of `body.poses`. */
  place(body: Placed, fraction: number): Placed {
    const space = this.#space;
    for (let index = this.#count - 1; index >= 0; index--) {
      const { from, to } = this.#links[index];
      space.interpolate(from, to, fraction, body.poses);
      if (index < this.#count - 1) space.anchorPose(body, parent);
      if (index > 0) copyNumbers(body.poses, 0, parent.poses, 0, space.restPose.length);
    }
    return body;
  }

  /** Bounds the motion of a body whose vertices are within `radius` of its position. */
  measure(radius: number): this {
    const { dimension } = this.#space;
    let slidingSpeed = 0;
    this.turn = this.turningSpeed = 0;
    this.reach = radius;
    for (let index = 0; index < this.#count; index++) {
      const { from, to } = this.#links[index];
      const chord = this.#space.turn(to.poses, to.at, from.poses, from.at);
      // In 3D that is the chord of the angle. An angle of up to half a turn is at most pi / 2 times its chord.
      const angle = dimension === 2 ? chord : (chord * Math.PI) / 2;
      this.turn += angle;
      this.turningSpeed += angle * this.reach;
      if (index === this.#count - 1) break;
      slidingSpeed += distanceBetween(dimension, to.poses, to.at, from.poses, from.at);
      this.reach += Math.max(
        distanceBetween(dimension, from.poses, from.at, ORIGIN, 0),
        distanceBetween(dimension, to.poses, to.at, ORIGIN, 0),
      );
    }
    this.relativeSpeed = (slidingSpeed + this.turningSpeed) * (1 + SAFETY);
    // Centripetal and Coriolis.
    this.acceleration = this.turn * (this.turn * this.reach + 2 * slidingSpeed);
    return this;
  }

  /** At least the length of any vertex's path. It needs `measure`. */
  pathLength(): number {
    const { from, to } = this.outermost;
    const shift = distanceBetween(this.#space.dimension, to.poses, to.at, from.poses, from.at);
    return shift * (1 + SAFETY) + this.relativeSpeed;
  }
}
