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

/** How much a quirk adds to an agent's claim to the right of way. It only has to settle ties. */
const QUIRK_IN_PRECEDENCE = 0.05;

/** Two that are exactly in line are taken to be this many radians out of it. */
const ASKEW = 1e-20;

// Math.max and Math.min branch, and in a crowd no branch can be predicted. These are exact up to a rounding.
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;
const positive = (a: number): number => (a + Math.abs(a)) * 0.5;

// An agent's row in the table that the inner loop reads. One array costs fewer checks and cache lines than ten.
const X = 0;
const Y = 1;
const VELOCITY_X = 2;
const VELOCITY_Y = 3;
const RADIUS = 4;
const MAX_SPEED = 5;
/** What its radius is multiplied by. */
const ELBOWS = 6;
const HURRY = 7;
const WISH_X = 8;
const WISH_Y = 9;
const PRECEDENCE = 10;
const ROW = 11;

function tableOf(crowd: Crowd): Float64Array {
  const { x, y, velocityX, velocityY, preferredX, preferredY, preferredSpeed, radius, maxSpeed, quirk } = crowd;
  const table = new Float64Array(crowd.size * ROW);
  for (let agent = 0, at = 0; agent < crowd.size; agent++, at += ROW) {
    const strain = lengthOf(preferredX[agent] - velocityX[agent], preferredY[agent] - velocityY[agent]);
    table[at + X] = x[agent];
    table[at + Y] = y[agent];
    table[at + VELOCITY_X] = velocityX[agent];
    table[at + VELOCITY_Y] = velocityY[agent];
    table[at + RADIUS] = radius[agent];
    table[at + MAX_SPEED] = maxSpeed[agent];
    table[at + ELBOWS] = maxSpeed[agent] > 0 ? 1 + ELBOW_ROOM * Math.min(1, (2 * strain) / maxSpeed[agent]) : 1;
    table[at + HURRY] = preferredSpeed[agent];
    table[at + WISH_X] = preferredX[agent];
    table[at + WISH_Y] = preferredY[agent];
    table[at + PRECEDENCE] = 1 + QUIRK_IN_PRECEDENCE * quirk[agent];
  }
  return table;
}

export class Encounters {
  readonly #table: Float64Array;
  readonly #quirks: Float64Array;
  readonly #settings: Settings;
  readonly #planes: HalfPlanes;
  readonly #crush: Crush;

  constructor(crowd: Crowd, settings: Settings, planes: HalfPlanes, crush: Crush) {
    this.#table = tableOf(crowd);
    this.#quirks = crowd.quirk;
    this.#settings = settings;
    this.#planes = planes;
    this.#crush = crush;
  }

  /**
   * Adds a half-plane, tagged with the other's preferred speed, for each of the first `count` others that the agent
   * could meet. Overwrites `others`. It is one loop because a call that passes fractions allocates them.
   */
  heed(agent: number, others: Int32Array, count: number): void {
    const table = this.#table;
    const settings = this.#settings;
    const planes = this.#planes;
    const own = agent * ROW;
    const ownX = table[own + X];
    const ownY = table[own + Y];
    const ownRadius = table[own + RADIUS];
    const ownMaxSpeed = table[own + MAX_SPEED];
    const ownElbows = table[own + ELBOWS];
    const ownVelocityX = table[own + VELOCITY_X];
    const ownVelocityY = table[own + VELOCITY_Y];
    const wishX = table[own + WISH_X];
    const wishY = table[own + WISH_Y];
    const stepRate = 1 / settings.timeStep;
    let close = 0;
    for (let index = 0; index < count; index++) {
      const other = others[index];
      const at = other * ROW;
      const toX = table[at + X] - ownX;
      const toY = table[at + Y] - ownY;
      const squared = toX * toX + toY * toY;
      const otherMaxSpeed = table[at + MAX_SPEED];
      const radii = (ownRadius + table[at + RADIUS]) * (otherMaxSpeed > 0 ? larger(ownElbows, table[at + ELBOWS]) : 1);
      const speeds = ownMaxSpeed + otherMaxSpeed;
      const horizon = pairHorizon(settings, radii, speeds);
      const sight = radii + speeds * horizon;
      if (radii === 0 || squared > sight * sight) continue;
      const stride = radii + speeds * settings.timeStep;
      others[close] = other;
      close += +(squared < stride * stride);

      // Their relative velocity may have at most `joint` along the normal.
      const closingX = ownVelocityX - table[at + VELOCITY_X];
      const closingY = ownVelocityY - table[at + VELOCITY_Y];
      let normalX: number;
      let normalY: number;
      let rate = stepRate;
      if (squared <= NEGLIGIBLE) {
        // Coincident: they part along a line that both derive from their quirks.
        const quirk = this.#quirks;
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
        const lengthSquared = (along * along + across * across) * squared;
        const scale = Math.sqrt(lengthSquared) * (1 / lengthSquared);
        normalX = (along * toX - across * toY) * scale;
        normalY = (along * toY + across * toX) * scale;
        rate = 1 / horizon;
      }
      const joint = (normalX * toX + normalY * toY - radii) * rate;

      // Each makes half of the change that this needs, unless the other is immovable.
      const now = normalX * ownVelocityX + normalY * ownVelocityY;
      let limit = otherMaxSpeed > 0 ? now + (joint - normalX * closingX - normalY * closingY) * 0.5 : joint;

      if (squared < 4 * radii * radii && otherMaxSpeed > 0) {
        // At close quarters one has the right of way, and the other takes on what would hold it up. Their limits keep
        // their sum, so they are as safe as before. The claim is stronger for one in more of a hurry, and for one in
        // front, so those behind wait and do not press an arch into a doorway.
        const distance = Math.sqrt(squared);
        const claim = 2 * table[own + HURRY] * distance - (wishX * toX + wishY * toY);
        const counter = 2 * table[at + HURRY] * distance + (table[at + WISH_X] * toX + table[at + WISH_Y] * toY);
        const lead = claim * table[own + PRECEDENCE] - counter * table[at + PRECEDENCE];
        // In full up to a gap of half their radii, and gone at a gap of their radii.
        const closeness = 1 - positive((2 * distance) / radii - 3);
        const wanted = normalX * wishX + normalY * wishY;
        const otherWanted = -(normalX * table[at + WISH_X] + normalY * table[at + WISH_Y]);
        const taken = positive(closeness * wanted - positive(limit));
        const given = positive(closeness * otherWanted - positive(joint - limit));
        limit += taken * +(lead > 0) - given * +(lead < 0);
      }
      planes.add(normalX, normalY, limit, table[at + HURRY]);
    }
    for (let index = 0; index < close; index++) this.#crush.watch(agent, others[index]);
  }
}
