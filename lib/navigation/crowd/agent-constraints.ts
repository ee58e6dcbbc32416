// The half-planes that an agent's neighbours impose: section 4.2 of van den Berg, Guy, Lin and Manocha, "Reciprocal
// n-Body Collision Avoidance". Ours adds personal space, and a right of way after Curtis, Zafar, Gutub and Manocha,
// "Right of Way". Without those, agents that meet in a ring or a doorway slow down together and deadlock.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { sinCos } from '../../core/math/trig.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Crowd } from './crowd.ts';
import type { HalfPlanes } from './half-planes.ts';
import type { OverlapGuard } from './overlap-guard.ts';
import { pairHorizon, type Settings } from './settings.ts';

/**
 * An agent that cannot take its preferred velocity inflates its radius by up to this fraction. That cushion is how a
 * push travels through a crowd; bare discs lock solid in a doorway.
 */
const PERSONAL_SPACE = 0.15;

/**
 * In a crowd that streams, two agents go together unless the cosine between their preferred velocities is below the
 * first. They keep only these fractions of their personal space and default horizon from each other, and do not veer
 * for each other: a veer would make a turn to one side slower than its mirror image.
 */
const SAME_WAY = -0.5;
const STREAM_SPACE = 0.25;
export const STREAM_HORIZON = 0.25;

/** How much a bias adds to an agent's claim to the right of way. It only has to settle ties. */
const BIAS_IN_PRIORITY = 0.05;

/** Two that are exactly in line are taken to be this many radians out of it. */
const TIE_BREAK_ANGLE = 1e-20;

/** `isClear` adds this fraction to sizes and speeds, which is far more than rounding can take away. */
const SAFETY_MARGIN = 1e-6;

// Math.max and Math.min branch, and in a crowd no branch can be predicted. These are exact up to a rounding.
const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;
const positive = (a: number): number => (a + Math.abs(a)) * 0.5;

/** What the inner loop needs of an agent, as an object, because fields are faster to read than typed arrays. */
export class AgentState {
  x = ANY_DOUBLE;
  y = ANY_DOUBLE;
  velocityX = ANY_DOUBLE;
  velocityY = ANY_DOUBLE;
  radius = ANY_DOUBLE;
  maxSpeed = ANY_DOUBLE;
  /** The distance from its velocity to its preferred one. */
  deviation = ANY_DOUBLE;
  /** What its radius is multiplied by. */
  inflation = ANY_DOUBLE;
  preferredSpeed = ANY_DOUBLE;
  preferredX = ANY_DOUBLE;
  preferredY = ANY_DOUBLE;
  /** What its claim to the right of way is multiplied by. */
  priority = ANY_DOUBLE;
  target = -1;
}

function fillStates(states: AgentState[], crowd: Crowd): void {
  const { x, y, velocityX, velocityY, preferredX, preferredY, preferredSpeed, radius, maxSpeed, bias } = crowd;
  while (states.length < crowd.size) states.push(new AgentState());
  for (let agent = 0; agent < crowd.size; agent++) {
    const state = states[agent];
    state.x = x[agent];
    state.y = y[agent];
    state.velocityX = velocityX[agent];
    state.velocityY = velocityY[agent];
    state.radius = radius[agent];
    state.maxSpeed = maxSpeed[agent];
    state.preferredSpeed = preferredSpeed[agent];
    state.preferredX = preferredX[agent];
    state.preferredY = preferredY[agent];
    state.target = crowd.target[agent];
    state.priority = 1 + BIAS_IN_PRIORITY * bias[agent];
    state.deviation = lengthOf(state.preferredX - state.velocityX, state.preferredY - state.velocityY);
    state.inflation = state.maxSpeed > 0 ? 1 + PERSONAL_SPACE * Math.min(1, (2 * state.deviation) / state.maxSpeed) : 1;
  }
}

/** Turns an agent's neighbours into half-planes, for one step. */
export class AgentConstraints {
  readonly #states: readonly AgentState[];
  readonly #biases: Float64Array;
  readonly #settings: Settings;
  readonly #planes: HalfPlanes;
  readonly #guard: OverlapGuard;
  readonly #streams: boolean;
  readonly #oneStream: boolean;

  /** Overwrites `states`, which may be of any length. */
  constructor(crowd: Crowd, settings: Settings, planes: HalfPlanes, guard: OverlapGuard, states: AgentState[]) {
    fillStates(states, crowd);
    this.#states = states;
    this.#biases = crowd.bias;
    this.#settings = settings;
    this.#planes = planes;
    this.#guard = guard;
    this.#streams = crowd.streams;
    this.#oneStream = crowd.oneStream !== undefined;
  }

  /**
   * True only if `constrain` would find no close pair and allow the preferred velocity. That holds for most agents in a
   * crowd that flows, and takes no root or division to tell.
   *
   * A pair's half-planes let each change its velocity by half the distance from their relative velocity to the nearest
   * that collides. So both keep their preferred velocities if they would miss even with radii that grow at twice the
   * larger deviation.
   */
  isClear(agent: number, others: Int32Array, count: number): boolean {
    const states = this.#states;
    const settings = this.#settings;
    const { timeStep, timeHorizon } = settings;
    const { x, y, velocityX, velocityY, radius, maxSpeed, inflation, deviation } = states[agent];
    // An import is looked up and unboxed at each use; this copy is not.
    const negligible = +NEGLIGIBLE;
    for (let index = 0; index < count; index++) {
      const other = states[others[index]];
      const toX = other.x - x;
      const toY = other.y - y;
      const squared = toX * toX + toY * toY;
      const radii = (radius + other.radius) * larger(inflation, other.inflation) * (1 + SAFETY_MARGIN);
      const speeds = maxSpeed + other.maxSpeed;
      const stride = radii + speeds * timeStep;
      if (squared <= stride * stride + negligible) return false;

      // After a time t, their squared distance less their squared grown radii is a t t - 2 b t + c.
      const horizon = timeHorizon || pairHorizon(settings, radii, speeds);
      const growth = 2 * larger(deviation, other.deviation) + SAFETY_MARGIN * speeds;
      const closingX = velocityX - other.velocityX;
      const closingY = velocityY - other.velocityY;
      const a = closingX * closingX + closingY * closingY - growth * growth;
      const b = toX * closingX + toY * closingY + radii * growth;
      const c = squared - radii * radii;
      const meetAtHorizon = +((a * horizon - 2 * b) * horizon + c <= 0);
      const meetBefore = +(b > 0) & +(b < a * horizon) & +(b * b >= a * c);
      if (meetAtHorizon | meetBefore) return false;
    }
    return true;
  }

  /**
   * Adds a half-plane, tagged with the other's preferred speed, for each of the first `count` others that the agent
   * could meet. Overwrites `others`. It is one loop because V8 boxes the doubles passed to a call that it does not
   * inline.
   */
  constrain(agent: number, others: Int32Array, count: number): void {
    const states = this.#states;
    const settings = this.#settings;
    const planes = this.#planes;
    const own = states[agent];
    const { timeStep, timeHorizon } = settings;
    const negligible = +NEGLIGIBLE;
    const streams = this.#streams;
    const oneStream = this.#oneStream;
    let close = 0;
    for (let index = 0; index < count; index++) {
      const neighbor = others[index];
      const other = states[neighbor];
      const toX = other.x - own.x;
      const toY = other.y - own.y;
      const squared = toX * toX + toY * toY;
      const together =
        streams &&
        own.preferredX * other.preferredX + own.preferredY * other.preferredY >
          SAME_WAY * own.preferredSpeed * other.preferredSpeed;
      const inflation = other.maxSpeed > 0 ? larger(own.inflation, other.inflation) : 1;
      const radii = (own.radius + other.radius) * (together ? 1 + (inflation - 1) * STREAM_SPACE : inflation);
      const speeds = own.maxSpeed + other.maxSpeed;
      const horizon =
        timeHorizon || pairHorizon(settings, together || oneStream ? STREAM_HORIZON * radii : radii, speeds);
      const sight = radii + speeds * horizon;
      if (radii === 0 || squared > sight * sight) continue;
      const stride = radii + speeds * timeStep;
      if (squared < stride * stride) others[close++] = neighbor;
      if (own.target === neighbor || other.target === agent) continue;

      // Their relative velocity may have at most `joint` along the normal.
      const closingX = own.velocityX - other.velocityX;
      const closingY = own.velocityY - other.velocityY;
      let normalX: number;
      let normalY: number;
      let time = timeStep;
      if (squared <= negligible) {
        // Coincident: they part along a line that both derive from their biases.
        const bias = this.#biases;
        const { cos, sin } = sinCos(Math.PI * (bias[agent] + bias[neighbor]));
        const side = bias[agent] < bias[neighbor] ? 1 : -1;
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
        const aside = horizon * (toY * closingX - toX * closingY) || TIE_BREAK_ANGLE * squared;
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
        // their sum, so they are as safe as before. The claim is stronger for the one that prefers a higher speed, and
        // for one in front, so those behind wait and do not press an arch into a doorway.
        const distance = Math.sqrt(squared);
        const claim = 2 * own.preferredSpeed * distance - (own.preferredX * toX + own.preferredY * toY);
        const counter = 2 * other.preferredSpeed * distance + (other.preferredX * toX + other.preferredY * toY);
        const lead = claim * own.priority - counter * other.priority;
        // In full up to a gap of half their radii, and gone at a gap of their radii.
        const closeness = 1 - positive((2 * distance) / radii - 3);
        const wanted = normalX * own.preferredX + normalY * own.preferredY;
        const otherWanted = -(normalX * other.preferredX + normalY * other.preferredY);
        const taken = positive(closeness * wanted - positive(limit));
        const given = positive(closeness * otherWanted - positive(joint - limit));
        limit += taken * +(lead > 0) - given * +(lead < 0);
      }
      planes.add(normalX, normalY, limit, together ? -1 : other.preferredSpeed);
    }
    for (let index = 0; index < close; index++) this.#guard.addPair(agent, others[index]);
  }
}
