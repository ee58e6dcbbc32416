// Gilbert, Johnson and Keerthi's distance search (1988) on the difference of two cores. Radii are left out of it, so
// it ends on an exact corner, edge or face for round shapes too.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { Vector } from '../math/vector.ts';
import type { Difference } from './difference.ts';
import { Simplex } from './simplex.ts';

/** The share of the slack to which a search converges. */
export const CONVERGED = 1 / 4;

/** Steps allowed beyond one a corner. Only a cycle caused by rounding comes near it, and that is as good as converged. */
const SPARE_STEPS = 32;

/** One search. Its steps depend on nothing but the difference, so stopping early never changes a verdict. */
export class Search extends Simplex {
  /** The cores are at least this far apart, and at most `distance`. */
  atLeast = ANY_DOUBLE;
  readonly #points = [new Vector(), new Vector(), new Vector(), new Vector()];

  /**
   * Finds how far apart the cores are. With a `share` below 1, it stops once the verdict on the whole bodies is beyond
   * doubt and that share of their distance or depth is certain.
   */
  run(difference: Difference, share = 1): this {
    const { direction } = this;
    const { slack } = difference;
    this.size = 0;
    this.distance = Infinity;
    this.atLeast = 0;
    direction.copy(difference.guestToHost.shift).normalize();
    for (let steps = (difference.host.length + difference.guest.length) / 3 + SPARE_STEPS; steps > 0; steps--) {
      const point = difference.lowest(direction, this.#freePoint());
      const along = point.dot(direction);
      if (along > this.atLeast) this.atLeast = along;
      if (this.distance - along <= CONVERGED * slack || this.has(point)) break;
      if (share < 1 && this.#knowsEnough(difference, share)) break;
      this.extend(point);
      // Rounding alone can put the origin inside a needle that a plane has already parted from it.
      if (this.size === 4 && this.atLeast > slack) this.distance = this.atLeast;
      if (this.size === 4 || this.distance <= CONVERGED * slack || !this.has(point)) break;
      if (share < 1 && this.#knowsEnough(difference, share)) break;
    }
    return this;
  }

  /** Whether the whole bodies touch. */
  touches({ radius, slack }: Difference): boolean {
    return this.distance - radius <= slack;
  }

  #knowsEnough({ radius, margin }: Difference, share: number): boolean {
    const least = this.atLeast - radius;
    const most = this.distance - radius;
    return least > 2 * margin ? least >= share * most : most < -2 * margin && most <= share * least;
  }

  #freePoint(): Vector {
    let index = 0;
    while (this.#points[index] === this.a || this.#points[index] === this.b || this.#points[index] === this.c) index++;
    return this.#points[index];
  }
}
