// What an agent owes its neighbours: ORCA's half-planes (section 4.2 of the paper), with elbow room and a right of way
// added. Without those, agents that meet in a ring or a doorway slow down together and stand there for ever.
import { lengthOf } from '../geometry/vec.ts';
import { NEGLIGIBLE } from '../math/tolerance.ts';
import { turnOf } from '../math/trig.ts';
import type { Crowd } from './crowd.ts';
import type { Crush } from './crush.ts';
import type { HalfPlanes } from './half-planes.ts';
import { pairHorizon, type Settings } from './settings.ts';

/**
 * An agent that cannot go as it wishes asks for this share more room than it fills. That cushion is how a push travels
 * through a crowd; bare discs lock solid in a doorway.
 */
const ELBOW_ROOM = 0.15;

/** Two that are exactly in line are taken to be this many radians out of it. */
const ASKEW = 1e-20;

// Math.max and Math.min branch, and in a crowd no branch can be predicted. These are exact up to a rounding.
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;
const positive = (a: number): number => (a + Math.abs(a)) * 0.5;

export class Encounters {
  /** Whether any neighbour rules out the latest agent's preferred velocity, and the top preferred speed of those. */
  barred = false;
  barredAtSpeed = 0.5;
  readonly #crowd: Crowd;
  readonly #settings: Settings;
  readonly #planes: HalfPlanes;
  readonly #crush: Crush;
  /** What each agent's radius is multiplied by. */
  readonly #elbows: Float64Array;

  constructor(crowd: Crowd, settings: Settings, planes: HalfPlanes, crush: Crush) {
    this.#crowd = crowd;
    this.#settings = settings;
    this.#planes = planes;
    this.#crush = crush;
    this.#elbows = new Float64Array(crowd.size);
    const { velocityX, velocityY, preferredX, preferredY, maxSpeed } = crowd;
    for (let agent = 0; agent < crowd.size; agent++) {
      const strain = lengthOf(preferredX[agent] - velocityX[agent], preferredY[agent] - velocityY[agent]);
      this.#elbows[agent] = strain > 0 ? 1 + ELBOW_ROOM * Math.min(1, (2 * strain) / maxSpeed[agent]) : 1;
    }
  }

  /** Adds a half-plane for each of the first `count` others that the agent could meet. */
  heed(agent: number, others: Int32Array, count: number): void {
    const { x, y, velocityX, velocityY, preferredX, preferredY, preferredSpeed, radius, maxSpeed, quirk } = this.#crowd;
    const { precedence } = this.#crowd;
    const settings = this.#settings;
    const planes = this.#planes;
    const elbows = this.#elbows;
    const ownX = x[agent];
    const ownY = y[agent];
    const ownRadius = radius[agent];
    const ownMaxSpeed = maxSpeed[agent];
    const ownVelocityX = velocityX[agent];
    const ownVelocityY = velocityY[agent];
    const wishX = preferredX[agent];
    const wishY = preferredY[agent];
    const hurry = preferredSpeed[agent];
    let barriers = 0;
    let barredAtSpeed = 0;
    for (let index = 0; index < count; index++) {
      const other = others[index];
      const toX = x[other] - ownX;
      const toY = y[other] - ownY;
      const squared = toX * toX + toY * toY;
      const otherMaxSpeed = maxSpeed[other];
      const radii = (ownRadius + radius[other]) * (otherMaxSpeed > 0 ? larger(elbows[agent], elbows[other]) : 1);
      const speeds = ownMaxSpeed + otherMaxSpeed;
      const horizon = pairHorizon(settings, radii, speeds);
      const sight = radii + speeds * horizon;
      if (radii === 0 || squared > sight * sight) continue;
      const stride = radii + speeds * settings.timeStep;
      if (squared < stride * stride) this.#crush.watch(agent, other);

      // Their relative velocity may have at most `joint` along the normal.
      const closingX = ownVelocityX - velocityX[other];
      const closingY = ownVelocityY - velocityY[other];
      let normalX: number;
      let normalY: number;
      let time = settings.timeStep;
      if (squared <= NEGLIGIBLE) {
        // Coincident: they part along a line that both derive from their quirks.
        const { cos, sin } = turnOf(Math.PI * (quirk[agent] + quirk[other]));
        const side = quirk[agent] < quirk[other] ? 1 : -1;
        normalX = side * cos;
        normalY = side * sin;
      } else if (squared <= radii * radii) {
        // Overlapping: they part straight away, within this step.
        normalX = toX / Math.sqrt(squared);
        normalY = toY / Math.sqrt(squared);
      } else {
        // Apart. The relative velocities that collide within the horizon form a cone whose tip is cut off by a disc.
        // The disc's nearest normal points to where the other will then be; the cone's sides bound how far it can turn.
        const ahead = squared - horizon * (toX * closingX + toY * closingY);
        const aside = horizon * (toY * closingX - toX * closingY) || ASKEW * squared;
        const tangent = Math.sqrt(squared - radii * radii);
        const along = Math.abs(aside) * radii + positive(ahead * tangent - Math.abs(aside) * radii);
        const across = aside * tangent;
        const scale = 1 / Math.sqrt((along * along + across * across) * squared);
        normalX = (along * toX - across * toY) * scale;
        normalY = (along * toY + across * toX) * scale;
        time = horizon;
      }
      const joint = (normalX * toX + normalY * toY - radii) / time;

      // Each makes half of the change that this needs, unless the other is immovable.
      const wanted = normalX * wishX + normalY * wishY;
      const now = normalX * ownVelocityX + normalY * ownVelocityY;
      let limit = otherMaxSpeed > 0 ? now + (joint - normalX * closingX - normalY * closingY) * 0.5 : joint;

      if (squared < 4 * radii * radii && otherMaxSpeed > 0) {
        // At close quarters one has the right of way, and the other takes on what would hold it up. Their limits keep
        // their sum, so they are as safe as before. The claim is stronger for one in more of a hurry, and for one in
        // front, so those behind wait and do not press an arch into a doorway.
        const distance = Math.sqrt(squared);
        const claim = 2 * hurry * distance - (wishX * toX + wishY * toY);
        const counter = 2 * preferredSpeed[other] * distance + (preferredX[other] * toX + preferredY[other] * toY);
        const lead = claim * precedence[agent] - counter * precedence[other];
        // In full up to a gap of half their radii, and gone at a gap of their radii.
        const closeness = 1 - positive((2 * distance) / radii - 3);
        const otherWanted = -(normalX * preferredX[other] + normalY * preferredY[other]);
        const taken = positive(closeness * wanted - positive(limit));
        const given = positive(closeness * otherWanted - positive(joint - limit));
        limit += taken * +(lead > 0) - given * +(lead < 0);
      }
      planes.add(normalX, normalY, limit);
      const bars = +(wanted > limit);
      barriers += bars;
      barredAtSpeed = larger(barredAtSpeed, bars * preferredSpeed[other]);
    }
    this.barred = barriers > 0;
    this.barredAtSpeed = barredAtSpeed;
  }
}
