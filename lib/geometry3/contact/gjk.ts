// GJK: the distance algorithm of Gilbert, Johnson and Keerthi (1988), run on two cores. Radii are left out of it, so
// it ends on an exact vertex, edge or face for round shapes too.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { Vector } from '../math/vector.ts';
import type { MinkowskiDifference } from './minkowski-difference.ts';
import { Simplex } from './simplex.ts';

/** The fraction of the slack to which GJK and EPA converge. */
export const CONVERGED = 1 / 4;

/**
 * Steps allowed beyond one for each vertex. Only a cycle caused by rounding comes near it, and that is as good as
 * converged.
 */
const SPARE_STEPS = 32;

/** A run's steps depend on nothing but the difference, so stopping early never changes a verdict. */
export class Gjk extends Simplex {
  /** The cores are at least this far apart, and at most `distance`. */
  lowerBound = ANY_DOUBLE;
  readonly #points = [new Vector(), new Vector(), new Vector(), new Vector()];

  /**
   * Finds how far apart the cores are. With a `fraction` below 1, it stops once the verdict on the whole bodies is
   * beyond doubt and that fraction of their distance or depth is proven.
   */
  run(difference: MinkowskiDifference, fraction = 1): this {
    const { direction } = this;
    const { slack } = difference;
    this.size = 0;
    this.distance = Infinity;
    this.lowerBound = 0;
    direction.copy(difference.guestToHost.translation).normalize();
    for (let steps = (difference.host.length + difference.guest.length) / 3 + SPARE_STEPS; steps > 0; steps--) {
      const point = difference.support(direction, this.#freePoint());
      const along = point.dot(direction);
      if (along > this.lowerBound) this.lowerBound = along;
      if (this.distance - along <= CONVERGED * slack || this.has(point)) break;
      if (fraction < 1 && this.#knowsEnough(difference, fraction)) break;
      this.extend(point);
      // Rounding alone can put the origin inside a thin tetrahedron that a plane has already separated from it.
      if (this.size === 4 && this.lowerBound > slack) this.distance = this.lowerBound;
      if (this.size === 4 || this.distance <= CONVERGED * slack || !this.has(point)) break;
      if (fraction < 1 && this.#knowsEnough(difference, fraction)) break;
    }
    return this;
  }

  /** Whether the whole bodies touch. */
  touches({ radius, slack }: MinkowskiDifference): boolean {
    return this.distance - radius <= slack;
  }

  #knowsEnough({ radius, margin }: MinkowskiDifference, fraction: number): boolean {
    const least = this.lowerBound - radius;
    const most = this.distance - radius;
    return least > 2 * margin ? least >= fraction * most : most < -2 * margin && most <= fraction * least;
  }

  #freePoint(): Vector {
    let index = 0;
    while (this.#points[index] === this.a || this.#points[index] === this.b || this.#points[index] === this.c) index++;
    return this.#points[index];
  }
}
