// A piece of a moving body and a piece of an obstacle. Their gap is a convex function of the body's offset, so Newton's
// method closes in on an impact from the near side and never steps past a wall, however thin. This is the conservative
// advancement of Mirtich (1996), for a body that does not turn.

import type { ConvexPiece, SeparatingAxis } from '../../core/convex-piece.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { slackFor } from '../../core/math/tolerance.ts';
import { dot3, plus } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { Obstacle } from './obstacles.ts';

/** Lengths that follow the size of the coordinates, so that pixels and kilometres behave alike. */
export interface Tolerances {
  /** What rounding can do to a gap. */
  readonly slack: number;
  /** The gap at which the body stops, so that it does not quite touch. */
  readonly skin: number;
  /** An overlap up to this deep does not stop it: not at the joint of two tiles, nor in a passage of its own width. */
  readonly slop: number;
}

export function tolerancesFor(size: number): Tolerances {
  const slack = slackFor(size);
  return { slack, skin: 8 * slack, slop: 128 * slack };
}

/** Where a pair stops a straight move. */
export interface Impact {
  readonly pair: PiecePair;
  /** Out of the obstacle. */
  readonly normal: Vec3;
  /** How much of the move is free. */
  readonly fraction: number;
  /** The gap that is left there. */
  readonly gap: number;
}

/** Faces take a step or two. A graze of something round only halves the distance left at each. */
const MAX_STEPS = 64;

export class PiecePair {
  readonly obstacle: Obstacle;
  readonly fixed: ConvexPiece;
  readonly moving: ConvexPiece;
  /** The last measurement, at the offset `#measuredAt`. No offset has a smaller gap than this plane gives it. */
  readonly axis: SeparatingAxis = { gap: -Infinity, x: ANY_DOUBLE, y: ANY_DOUBLE, z: ANY_DOUBLE };
  #measuredAt: Vec3 | undefined;
  /** Taken off the gap. Without it, a point would fit through the joint of two tiles or two pieces. */
  readonly #padding: number;
  readonly #tolerances: Tolerances;

  constructor(obstacle: Obstacle, fixed: ConvexPiece, moving: ConvexPiece, padding: number, tolerances: Tolerances) {
    this.obstacle = obstacle;
    this.fixed = fixed;
    this.moving = moving;
    this.#padding = padding;
    this.#tolerances = tolerances;
  }

  /** Whether either piece is rounded. Such a pair has one normal wherever it touches. */
  get isRound(): boolean {
    return this.fixed.radius + this.moving.radius > this.#tolerances.slop;
  }

  /** The gap with the body at an offset. The normal, out of the obstacle, is left in `axis`. */
  measure(offset: Vec3): number {
    if (offset !== this.#measuredAt) {
      this.fixed.separate(this.moving, offset, this.#tolerances.slack, this.axis);
      this.axis.gap -= this.#padding;
      this.#measuredAt = offset;
    }
    return this.axis.gap;
  }

  /** A copy of the last measured normal. */
  normal(): Vec3 {
    const { x, y, z } = this.axis;
    return { x, y, z };
  }

  /** The gap along any unit vector out of the obstacle. It is never more than the true gap. */
  gapAlong(normal: Vec3, offset: Vec3): number {
    return (
      dot3(offset, normal) - this.moving.extentAlong(normal, -1) - this.fixed.extentAlong(normal, 1) - this.#padding
    );
  }

  /** False only if the AABBs, or the last measured plane, keep the gap above `level` between two offsets. */
  mayReach(from: Vec3, to: Vec3, level: number): boolean {
    const { fixed, moving, axis } = this;
    const margin = level + this.#padding;
    // In 2D the gap along z is always 0, and separates nothing.
    const hasDepth = fixed.minZ < fixed.maxZ || moving.minZ < moving.maxZ;
    if (
      moving.minX + Math.min(from.x, to.x) - fixed.maxX > margin ||
      fixed.minX - moving.maxX - Math.max(from.x, to.x) > margin ||
      moving.minY + Math.min(from.y, to.y) - fixed.maxY > margin ||
      fixed.minY - moving.maxY - Math.max(from.y, to.y) > margin ||
      (hasDepth &&
        (moving.minZ + Math.min(from.z, to.z) - fixed.maxZ > margin ||
          fixed.minZ - moving.maxZ - Math.max(from.z, to.z) > margin))
    )
      return false;
    const known = this.#measuredAt;
    if (!known) return true;
    const least = Math.min(
      from.x * axis.x + from.y * axis.y + from.z * axis.z,
      to.x * axis.x + to.y * axis.y + to.z * axis.z,
    );
    return axis.gap + least - (known.x * axis.x + known.y * axis.y + known.z * axis.z) <= level;
  }

  /** Where a move is stopped, if it would go deeper than the slop. A body that is inside may stay as deep as it is. */
  impactOf(from: Vec3, move: Vec3): Impact | undefined {
    const { slack, skin, slop } = this.#tolerances;
    const startGap = this.measure(from);
    const fraction = this.#advance(from, move, 0, skin, skin / 2);
    if (fraction > 1) return undefined;
    const { gap } = this.axis;
    const normal = this.isRound ? this.normal() : undefined;
    if (this.#advance(from, move, fraction, Math.min(-slop, startGap - skin), 2 * slack) > 1) return undefined;
    // Between two sharp vertices that all but touch the normal is arbitrary; a little deeper it is a face's.
    return { pair: this, normal: normal ?? this.normal(), fraction, gap };
  }

  /** Goes on from the last measurement until the gap is down to `level`. Infinity if the move ends or turns away first. */
  #advance(from: Vec3, move: Vec3, start: number, level: number, precision: number): number {
    const { axis } = this;
    let fraction = start;
    for (let step = 0; step < MAX_STEPS && axis.gap > level + precision; step++) {
      const closing = -(move.x * axis.x + move.y * axis.y + move.z * axis.z);
      fraction += (axis.gap - level) / closing;
      if (!(closing > 0 && fraction <= 1)) return Infinity;
      this.measure(plus(from, move, fraction));
    }
    return fraction;
  }
}
