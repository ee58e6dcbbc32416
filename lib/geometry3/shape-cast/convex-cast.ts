// The time of impact of a convex body that moves in a straight line, by conservative advancement (Mirtich, 1996). The
// distance is convex in time, so Newton's steps toward its zero never overshoot: each ends on the separating plane.

import { SAFETY } from '../../core/math/tolerance.ts';
import { Gjk } from '../contact/gjk.ts';
import { COPLANAR } from '../contact/manifold.ts';
import type { Pair } from '../contact/pair.ts';
import { Vector } from '../math/vector.ts';

/** Twice what the slowest approach needs: a graze, whose gap falls to a quarter in each step. */
const MAX_STEPS = 64;

const scratch = new Vector();
const edge = new Vector();

/** Moves the guest of a pair toward its host. Vectors are in the host's coordinates. */
export class ConvexCast {
  /** After an impact: the normal, from the host toward the guest. */
  readonly axis = new Vector();
  readonly #gjk = new Gjk();
  readonly #start = new Vector();
  readonly #move = new Vector();
  #pair!: Pair;

  /** Starts a cast, and tells whether the pair touch already. */
  startsTouching(pair: Pair): boolean {
    this.#pair = pair;
    this.#start.copy(pair.guestToHost.translation);
    return this.#gjk.run(pair).touches(pair);
  }

  /**
   * The fraction of a move at which a pair that started apart first touch, where it leaves the guest. It is Infinity if
   * they never do, and may be if they do so after `limit`.
   */
  timeOfImpact(move: Vector, limit: number): number {
    const gjk = this.#gjk;
    const pair = this.#pair;
    this.#move.copy(move);
    let fraction = 0;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const gap = gjk.distance - pair.radius;
      const closing = -move.dot(this.axis.copy(gjk.direction));
      if (fraction === 1 || gap - closing * (limit - fraction) > pair.slack) return Infinity;
      fraction = Math.min(1, fraction + gap / closing);
      if (this.#touchesAt(fraction)) break;
      if (fraction > limit) return Infinity;
    }
    if (gjk.distance > COPLANAR * pair.slack) {
      fraction = this.#finishGraze(fraction);
      this.axis.copy(gjk.direction);
    } else this.#pickFaceNormal();
    return fraction;
  }

  #touchesAt(fraction: number): boolean {
    const pair = this.#pair;
    pair.guestToHost.translation.copy(this.#start).add(this.#move, fraction);
    return this.#gjk.run(pair).touches(pair);
  }

  /**
   * Past a round vertex or edge, a graze is within the slack well before it touches. This moves on to where it does.
   */
  #finishGraze(fraction: number): number {
    const gjk = this.#gjk;
    if (gjk.size > 2) return fraction;
    scratch.copy(this.#move);
    if (gjk.size === 2) scratch.add(edge.between(gjk.a, gjk.b).normalize(), -this.#move.dot(edge));
    const speed = scratch.length();
    const ahead = -gjk.distance * gjk.direction.dot(scratch.normalize());
    const aside = gjk.distance * edge.cross(gjk.direction, scratch).length();
    if (!(ahead > 0) || this.#pair.radius - aside > this.#pair.slack) return fraction;
    const nearest = Math.min(1, fraction + ahead / speed);
    if (this.#touchesAt(nearest)) return nearest;
    this.#touchesAt(fraction);
    return fraction;
  }

  /**
   * At a sharp vertex or edge, several planes separate the two. This takes the face that the move meets most squarely.
   */
  #pickFaceNormal(): void {
    const gjk = this.#gjk;
    const pair = this.#pair;
    const near = COPLANAR * pair.slack;
    // The usual case: the last step ended on the very face that it was aimed at.
    if (gjk.size === 3 && scratch.cross(gjk.direction, this.axis).length() < SAFETY) return;
    let squarest = near;
    // A vertex of the difference that ruled out one face rules out most others, without a support query.
    const witness = edge.copy(gjk.a);
    const tryFace = (normal: Vector): void => {
      const closing = -this.#move.dot(normal);
      if (closing <= squarest || witness.dot(normal) < -near || pair.support(normal, witness).dot(normal) < -near)
        return;
      squarest = closing;
      this.axis.copy(normal);
    };
    for (const normal of pair.hostShape.features.faces) tryFace(normal);
    for (const normal of pair.guestShape.features.faces)
      tryFace(pair.guestToHost.rotate(scratch.copy(normal)).scale(-1));
  }
}
