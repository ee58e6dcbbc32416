// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance".
// Each neighbour and wall leaves an agent a half-plane of velocities, and it takes the best that all of them allow.
// Beyond the paper: an agent that is held up veers, close pairs have a right of way (encounters.ts), and velocities
// that would still collide are chosen again (crush.ts).

import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Crowd } from './crowd.ts';
import { Crush } from './crush.ts';
import { Encounters, type Party } from './encounters.ts';
import { HalfPlanes } from './half-planes.ts';
import { NearWalls, type Walls } from './near-walls.ts';
import { Neighbors } from './neighbors.ts';
import { pairHorizon, type Settings, wallHorizon } from './settings.ts';
import { Spare } from './spare.ts';

/** The tangent of a full veer. All turn the same way, so a meeting of many becomes a roundabout. */
const VEER = 0.6;

/** How much a quirk adds to that. With one angle for all, a ring would close and lock. */
const QUIRK_IN_VEER = 0.2;

/** An agent starts to veer when it would lose this share of its headway, and veers in full at twice that. */
const HELD_UP = 0.05;

/** The share of the veer that is kept before one who stands still. A full veer can go round and round such an agent. */
const VEER_FOR_IDLE = 0.2;

/** One step of one crowd. */
class Avoidance {
  readonly #crowd: Crowd;
  readonly #settings: Settings;
  readonly #walls: Walls | undefined;
  readonly #neighbors: Neighbors;
  readonly #encounters: Encounters;
  readonly #crush: Crush;
  readonly #topSpeed: number;
  readonly #planes = new HalfPlanes();
  readonly #nearWalls = new NearWalls();

  constructor(crowd: Crowd, settings: Settings, walls: Walls | undefined, parties: Party[]) {
    this.#crowd = crowd;
    this.#settings = settings;
    this.#walls = walls;
    this.#neighbors = new Neighbors(crowd, settings.maxNeighbors, settings.neighborDistance);
    this.#crush = new Crush(crowd, settings.timeStep);
    this.#encounters = new Encounters(crowd, settings, this.#planes, this.#crush, parties);
    let topSpeed = 0;
    for (let agent = 0; agent < crowd.size; agent++) topSpeed = Math.max(topSpeed, crowd.maxSpeed[agent]);
    this.#topSpeed = topSpeed;
  }

  run(): void {
    const { leaves, order } = this.#neighbors.tree;
    for (const leaf of leaves) {
      this.#neighbors.enter(leaf);
      for (let place = leaf.start; place < leaf.end; place++) this.#choose(order[place], false);
    }
    this.#crush.relieve((agent) => this.#choose(agent, true));
  }

  #choose(agent: number, heldBack: boolean): void {
    const { maxSpeed, preferredX, preferredY, preferredSpeed, tremor, newX, newY } = this.#crowd;
    const planes = this.#planes;
    if (maxSpeed[agent] === 0) return;
    planes.reset(maxSpeed[agent]);
    if (heldBack) this.#crush.holdBack(agent, planes);
    if (this.#walls) this.#avoidWalls(agent, this.#walls);
    else planes.makeFirm();
    const count = this.#findNeighbors(agent, heldBack);
    const { found } = this.#neighbors;
    const wishX = preferredX[agent];
    const wishY = preferredY[agent];
    if (planes.allows(wishX, wishY) && this.#encounters.isClear(agent, found, count)) {
      newX[agent] = wishX + 0;
      newY[agent] = wishY + 0;
      return;
    }
    this.#encounters.heed(agent, found, count);
    planes.solve(wishX, wishY);
    this.#veer(agent);
    // Decided here, so that the search for collisions sees the velocities that will be used.
    const stays = preferredSpeed[agent] === 0 && lengthOf(planes.x, planes.y) <= tremor * maxSpeed[agent];
    newX[agent] = stays ? 0 : planes.x + 0;
    newY[agent] = stays ? 0 : planes.y + 0;
  }

  /** If other agents hold the agent up, finds it another velocity, for a wish that is turned aside. */
  #veer(agent: number): void {
    const { preferredX, preferredY, preferredSpeed, quirk } = this.#crowd;
    const planes = this.#planes;
    const x = preferredX[agent];
    const y = preferredY[agent];
    const speed = preferredSpeed[agent];
    const lost = 1 - (planes.x * x + planes.y * y) / (speed * speed);
    if (!(lost > HELD_UP && speed > 0)) return;
    const othersSpeed = planes.highestTagAgainst(x, y);
    if (othersSpeed < 0) return;
    const busy = Math.max(VEER_FOR_IDLE, Math.min(1, othersSpeed / speed));
    const veer = Math.min(1, lost / HELD_UP - 1) * busy * (VEER + QUIRK_IN_VEER * quirk[agent]);
    const shrink = 1 / Math.sqrt(1 + veer * veer);
    planes.solve((x - veer * y) * shrink, (y + veer * x) * shrink);
  }

  #avoidWalls(agent: number, walls: Walls): void {
    const { x, y, maxSpeed } = this.#crowd;
    const { timeStep } = this.#settings;
    // Even a point keeps a little way off, or rounding could put it on a wall's other side.
    const least = 16 * marginFor(Math.abs(x[agent]) + Math.abs(y[agent]) + maxSpeed[agent] * timeStep);
    const radius = Math.max(this.#crowd.radius[agent], least);
    const horizon = wallHorizon(this.#settings, radius, maxSpeed[agent]);
    this.#nearWalls.look(walls, x[agent], y[agent], radius + horizon * maxSpeed[agent]);
    this.#nearWalls.constrain(this.#planes, radius, horizon, timeStep);
  }

  /** Returns how many of the neighbours found the agent must heed. */
  #findNeighbors(agent: number, heldBack: boolean): number {
    const { radius, maxSpeed, heedless } = this.#crowd;
    const neighbors = this.#neighbors;
    const radii = radius[agent] + neighbors.tree.root.maxRadius;
    const speeds = maxSpeed[agent] + this.#topSpeed;
    neighbors.reach = radius[agent] + speeds * pairHorizon(this.#settings, radii, speeds);
    const count = heldBack ? neighbors.search(agent) : neighbors.searchInLeaf(agent);
    return heedless[agent] ? 0 : count;
  }
}

const spareParties = /* @__PURE__ */ new Spare<Party[]>();

/** Writes every agent's new velocity. An immovable agent's velocity must be zero. */
export function chooseVelocities(crowd: Crowd, settings: Settings, walls: Walls | undefined): void {
  const parties = spareParties.take() ?? [];
  new Avoidance(crowd, settings, walls, parties).run();
  spareParties.keep(parties);
}
