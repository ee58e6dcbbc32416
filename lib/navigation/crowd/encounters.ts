// What an agent owes its neighbours: ORCA's half-planes (section 4.2 of the paper), with elbow room and a right of way
// added. Without those, agents that meet in a ring or a doorway slow down together and stand there for ever.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { sinCos } from '../../core/math/trig.ts';
import { lengthOf } from '../../core/math/vec.ts';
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

/** `isClear` adds this share to sizes and speeds, which is far more than rounding can take away. */
const CAUTION = 1e-6;

// Math.max and Math.min branch, and in a crowd no branch can be predicted. These are exact up to a rounding.
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;
const positive = (a: number): number => (a + Math.abs(a)) * 0.5;

/**
 * What the inner loop needs of an agent. Fields take fewer checks to read than columns do. Here and elsewhere in this
 * folder they start at 0.5, so that engines store them as fractions from the first.
 */
export class Party {
  x = ANY_DOUBLE;
  y = ANY_DOUBLE;
  velocityX = ANY_DOUBLE;
  velocityY = ANY_DOUBLE;
  radius = ANY_DOUBLE;
  maxSpeed = ANY_DOUBLE;
  /** How far its velocity is from its wish. */
  strain = ANY_DOUBLE;
  /** What its radius is multiplied by. */
  elbows = ANY_DOUBLE;
  /** The speed that it wishes for. */
  hurry = ANY_DOUBLE;
  wishX = ANY_DOUBLE;
  wishY = ANY_DOUBLE;
  /** What its claim to the right of way is multiplied by. */
  precedence = ANY_DOUBLE;
}

function fillParties(parties: Party[], crowd: Crowd): void {
  const { x, y, velocityX, velocityY, preferredX, preferredY, preferredSpeed, radius, maxSpeed, quirk } = crowd;
  while (parties.length < crowd.size) parties.push(new Party());
  for (let agent = 0; agent < crowd.size; agent++) {
    const party = parties[agent];
    party.x = x[agent];
    party.y = y[agent];
    party.velocityX = velocityX[agent];
    party.velocityY = velocityY[agent];
    party.radius = radius[agent];
    party.maxSpeed = maxSpeed[agent];
    party.hurry = preferredSpeed[agent];
    party.wishX = preferredX[agent];
    party.wishY = preferredY[agent];
    party.precedence = 1 + QUIRK_IN_PRECEDENCE * quirk[agent];
    party.strain = lengthOf(party.wishX - party.velocityX, party.wishY - party.velocityY);
    party.elbows = party.maxSpeed > 0 ? 1 + ELBOW_ROOM * Math.min(1, (2 * party.strain) / party.maxSpeed) : 1;
  }
}

/** Turns an agent's neighbours into half-planes, for one step. */
export class Encounters {
  readonly #parties: readonly Party[];
  readonly #quirks: Float64Array;
  readonly #settings: Settings;
  readonly #planes: HalfPlanes;
  readonly #crush: Crush;

  /** Overwrites `parties`, which may be of any length. */
  constructor(crowd: Crowd, settings: Settings, planes: HalfPlanes, crush: Crush, parties: Party[]) {
    fillParties(parties, crowd);
    this.#parties = parties;
    this.#quirks = crowd.quirk;
    this.#settings = settings;
    this.#planes = planes;
    this.#crush = crush;
  }

  /**
   * True only if `heed` would watch nobody and leave the agent its wish. That holds for most agents in a crowd that
   * flows, and takes no root or division to tell.
   *
   * A pair's half-planes let each change its velocity by half the distance from their relative velocity to the nearest
   * that collides. So both have their wish if they would miss even with radii that swell at twice the larger strain.
   */
  isClear(agent: number, others: Int32Array, count: number): boolean {
    const parties = this.#parties;
    const settings = this.#settings;
    const { timeStep, timeHorizon } = settings;
    const { x, y, velocityX, velocityY, radius, maxSpeed, elbows, strain } = parties[agent];
    // An import is looked up and unboxed at each use; this copy is not.
    const negligible = +NEGLIGIBLE;
    for (let index = 0; index < count; index++) {
      const other = parties[others[index]];
      const toX = other.x - x;
      const toY = other.y - y;
      const squared = toX * toX + toY * toY;
      const radii = (radius + other.radius) * larger(elbows, other.elbows) * (1 + CAUTION);
      const speeds = maxSpeed + other.maxSpeed;
      const stride = radii + speeds * timeStep;
      if (squared <= stride * stride + negligible) return false;

      // After a time t, their squared distance less their squared swollen radii is a t t - 2 b t + c.
      const horizon = timeHorizon || pairHorizon(settings, radii, speeds);
      const swell = 2 * larger(strain, other.strain) + CAUTION * speeds;
      const closingX = velocityX - other.velocityX;
      const closingY = velocityY - other.velocityY;
      const a = closingX * closingX + closingY * closingY - swell * swell;
      const b = toX * closingX + toY * closingY + radii * swell;
      const c = squared - radii * radii;
      const meetAtHorizon = +((a * horizon - 2 * b) * horizon + c <= 0);
      const meetBefore = +(b > 0) & +(b < a * horizon) & +(b * b >= a * c);
      if (meetAtHorizon | meetBefore) return false;
    }
    return true;
  }

  /**
   * Adds a half-plane, tagged with the other's preferred speed, for each of the first `count` others that the agent
   * could meet. Overwrites `others`. It is one loop because a call that passes fractions allocates them.
   */
  heed(agent: number, others: Int32Array, count: number): void {
    const parties = this.#parties;
    const settings = this.#settings;
    const planes = this.#planes;
    const own = parties[agent];
    const { timeStep, timeHorizon } = settings;
    const negligible = +NEGLIGIBLE;
    let close = 0;
    for (let index = 0; index < count; index++) {
      const neighbor = others[index];
      const other = parties[neighbor];
      const toX = other.x - own.x;
      const toY = other.y - own.y;
      const squared = toX * toX + toY * toY;
      const radii = (own.radius + other.radius) * (other.maxSpeed > 0 ? larger(own.elbows, other.elbows) : 1);
      const speeds = own.maxSpeed + other.maxSpeed;
      const horizon = timeHorizon || pairHorizon(settings, radii, speeds);
      const sight = radii + speeds * horizon;
      if (radii === 0 || squared > sight * sight) continue;
      const stride = radii + speeds * timeStep;
      if (squared < stride * stride) others[close++] = neighbor;

      // Their relative velocity may have at most `joint` along the normal.
      const closingX = own.velocityX - other.velocityX;
      const closingY = own.velocityY - other.velocityY;
      let normalX: number;
      let normalY: number;
      let time = timeStep;
      if (squared <= negligible) {
        // Coincident: they part along a line that both derive from their quirks.
        const quirk = this.#quirks;
        const { cos, sin } = sinCos(Math.PI * (quirk[agent] + quirk[neighbor]));
        const side = quirk[agent] < quirk[neighbor] ? 1 : -1;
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
        time = horizon;
      }
      const joint = (normalX * toX + normalY * toY - radii) * (1 / time);

      // Each makes half of the change that this needs, unless the other is immovable.
      const now = normalX * own.velocityX + normalY * own.velocityY;
      let limit = other.maxSpeed > 0 ? now + (joint - normalX * closingX - normalY * closingY) * 0.5 : joint;

      if (squared < 4 * radii * radii && other.maxSpeed > 0) {
        // At close quarters one has the right of way, and the other takes on what would hold it up. Their limits keep
        // their sum, so they are as safe as before. The claim is stronger for one in more of a hurry, and for one in
        // front, so those behind wait and do not press an arch into a doorway.
        const distance = Math.sqrt(squared);
        const claim = 2 * own.hurry * distance - (own.wishX * toX + own.wishY * toY);
        const counter = 2 * other.hurry * distance + (other.wishX * toX + other.wishY * toY);
        const lead = claim * own.precedence - counter * other.precedence;
        // In full up to a gap of half their radii, and gone at a gap of their radii.
        const closeness = 1 - positive((2 * distance) / radii - 3);
        const wanted = normalX * own.wishX + normalY * own.wishY;
        const otherWanted = -(normalX * other.wishX + normalY * other.wishY);
        const taken = positive(closeness * wanted - positive(limit));
        const given = positive(closeness * otherWanted - positive(joint - limit));
        limit += taken * +(lead > 0) - given * +(lead < 0);
      }
      planes.add(normalX, normalY, limit, other.hurry);
    }
    for (let index = 0; index < close; index++) this.#crush.watch(agent, others[index]);
  }
}
