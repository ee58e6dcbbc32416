// What one agent owes another: ORCA's half-plane (section 4.2 of the paper), and two manners that the paper lacks.
// Without them, agents that meet in a ring or a doorway slow down together and stand there for ever.
import { NEGLIGIBLE } from '../math/tolerance.ts';
import { turnOf } from '../math/trig.ts';
import type { Crowd } from './crowd.ts';

/** An agent veers in full once it is denied this share of its preferred speed, and in proportion before. */
const FULLY_BARRED = 0.02;

/** The share of the veer that is kept before one who stands still. A full veer can go round and round such an agent. */
const VEER_FOR_IDLE = 0.2;

/** How much a quirk adds to an agent's claim to go first. It only has to settle ties. */
const QUIRK_IN_CLAIM = 0.05;

/** One agent's view of another. It may take the velocities v with normal · v <= limit. */
export class Encounter {
  normalX = 0.5;
  normalY = 0.5;
  limit = 0.5;
  /** From 0 to 1: how much reason the other gives it to veer. */
  veer = 0.5;
  // Set before `meet`: the way to the other's centre, the sum of their radii, and how far ahead they look.
  toX = 0.5;
  toY = 0.5;
  radii = 0.5;
  horizon = 0.5;
  /** The most that their relative velocity may have along the normal. */
  #jointLimit = 0.5;
  readonly #crowd: Crowd;
  readonly #timeStep: number;

  constructor(crowd: Crowd, timeStep: number) {
    this.#crowd = crowd;
    this.#timeStep = timeStep;
  }

  meet(agent: number, other: number): void {
    const { velocityX, velocityY, preferredX, preferredY, preferredSpeed, maxSpeed } = this.#crowd;
    const squared = this.toX * this.toX + this.toY * this.toY;
    const radiiSquared = this.radii * this.radii;
    if (squared > radiiSquared) this.#borderObstacle(agent, other);
    else this.#part(agent, other);

    const { normalX, normalY } = this;
    if (maxSpeed[other] > 0) {
      // Each makes half of the change that their relative velocity needs.
      const together =
        normalX * (velocityX[agent] + velocityX[other]) + normalY * (velocityY[agent] + velocityY[other]);
      this.limit = (this.#jointLimit + together) / 2;
      if (squared < 4 * radiiSquared && squared > 0) this.#giveWay(agent, other);
    } else this.limit = this.#jointLimit;

    const speed = preferredSpeed[agent];
    const denied = normalX * preferredX[agent] + normalY * preferredY[agent] - this.limit;
    if (denied > 0 && speed > 0) {
      const busy = Math.max(VEER_FOR_IDLE, Math.min(1, preferredSpeed[other] / speed));
      this.veer = busy * Math.min(1, denied / (FULLY_BARRED * speed));
    } else this.veer = 0;
  }

  /**
   * The velocity obstacle holds the relative velocities that collide within the horizon: a cone whose tip is cut off by
   * a disc. Finds its tangent at the point nearest to their relative velocity now.
   */
  #borderObstacle(agent: number, other: number): void {
    const { velocityX, velocityY } = this.#crowd;
    const { toX, toY, radii, horizon } = this;
    const closingX = velocityX[agent] - velocityX[other];
    const closingY = velocityY[agent] - velocityY[other];
    // Where the other would be at the horizon, as seen from the agent.
    const laterX = toX - closingX * horizon;
    const laterY = toY - closingY * horizon;
    const laterSquared = laterX * laterX + laterY * laterY;
    const ahead = laterX * toX + laterY * toY;
    if (ahead > 0 && ahead * ahead > radii * radii * laterSquared) {
      // On the disc.
      const inverse = 1 / Math.sqrt(laterSquared);
      this.normalX = laterX * inverse;
      this.normalY = laterY * inverse;
      this.#jointLimit = (ahead * inverse - radii) / horizon;
    } else {
      // On one of the cone's sides.
      const squared = toX * toX + toY * toY;
      const tangent = Math.sqrt(squared - radii * radii) * (toX * closingY > toY * closingX ? 1 : -1);
      const inverse = 1 / squared;
      this.normalX = (radii * toX + tangent * toY) * inverse;
      this.normalY = (radii * toY - tangent * toX) * inverse;
      this.#jointLimit = 0;
    }
  }

  /** Two that overlap are to part within one step: if they coincide, along a line that both derive from their quirks. */
  #part(agent: number, other: number): void {
    const { quirk } = this.#crowd;
    const distance = Math.sqrt(this.toX * this.toX + this.toY * this.toY);
    this.#jointLimit = (distance - this.radii) / this.#timeStep;
    if (distance > NEGLIGIBLE) {
      this.normalX = this.toX / distance;
      this.normalY = this.toY / distance;
    } else {
      const { cos, sin } = turnOf(Math.PI * (quirk[agent] + quirk[other]));
      const side = (quirk[agent] - quirk[other] || agent - other) < 0 ? 1 : -1;
      this.normalX = side * cos;
      this.normalY = side * sin;
    }
  }

  /**
   * At close quarters one has the right of way, and the other takes on what would hold it up. Their limits keep their
   * sum, so they are as safe as before. The claim is stronger for one who is in more of a hurry, and for one who is in
   * front, so those behind wait and do not press an arch into a doorway.
   */
  #giveWay(agent: number, other: number): void {
    const { preferredX, preferredY, preferredSpeed, quirk } = this.#crowd;
    const { toX, toY, normalX, normalY } = this;
    const distance = Math.sqrt(toX * toX + toY * toY);
    const ownClaim = 2 * preferredSpeed[agent] * distance - (preferredX[agent] * toX + preferredY[agent] * toY);
    const otherClaim = 2 * preferredSpeed[other] * distance + (preferredX[other] * toX + preferredY[other] * toY);
    const lead = ownClaim * (1 + QUIRK_IN_CLAIM * quirk[agent]) - otherClaim * (1 + QUIRK_IN_CLAIM * quirk[other]);
    // In full up to a gap of half their radii, and gone at a gap of their radii.
    const closeness = Math.min(1, 4 - (2 * distance) / this.radii);
    if (lead > 0) {
      const wanted = closeness * (normalX * preferredX[agent] + normalY * preferredY[agent]);
      this.limit += Math.max(0, wanted - Math.max(0, this.limit));
    } else if (lead < 0) {
      const wanted = -closeness * (normalX * preferredX[other] + normalY * preferredY[other]);
      this.limit -= Math.max(0, wanted - Math.max(0, this.#jointLimit - this.limit));
    }
  }
}
