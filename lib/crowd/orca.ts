// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance".
// Each neighbour and wall leaves an agent a half-plane of velocities, and it takes the best that all of them allow.
// Beyond the paper: a barred agent veers, close pairs have a right of way (encounter.ts), and overlap is capped (crush.ts).
import { marginFor } from '../math/tolerance.ts';
import type { Crowd } from './crowd.ts';
import { Crush } from './crush.ts';
import { Encounter } from './encounter.ts';
import { HalfPlanes } from './half-planes.ts';
import { NearWalls, type Walls } from './near-walls.ts';
import { Neighbors } from './neighbors.ts';
import { pairHorizon, type Settings, wallHorizon } from './settings.ts';

/** The tangent of a full veer. All turn the same way, so a meeting of many becomes a roundabout. */
const VEER = 0.6;

/** How much a quirk adds to that. With one angle for all, a ring would close and lock. */
const QUIRK_IN_VEER = 0.2;

class Avoidance {
  readonly #crowd: Crowd;
  readonly #settings: Settings;
  readonly #walls: Walls | undefined;
  readonly #neighbors: Neighbors;
  readonly #encounter: Encounter;
  readonly #crush: Crush;
  readonly #topSpeed: number;
  readonly #planes = new HalfPlanes();
  readonly #nearWalls = new NearWalls();

  constructor(crowd: Crowd, settings: Settings, walls: Walls | undefined) {
    this.#crowd = crowd;
    this.#settings = settings;
    this.#walls = walls;
    this.#neighbors = new Neighbors(crowd, settings.maxNeighbors);
    this.#encounter = new Encounter(crowd, settings.timeStep);
    this.#crush = new Crush(crowd, settings.timeStep);
    let topSpeed = 0;
    for (let agent = 0; agent < crowd.size; agent++) topSpeed = Math.max(topSpeed, crowd.maxSpeed[agent]);
    this.#topSpeed = topSpeed;
  }

  run(): void {
    const { order } = this.#neighbors;
    for (let place = 0; place < order.length; place++) this.#choose(order[place], false);
    this.#crush.relieve((agent) => this.#choose(agent, true));
  }

  #choose(agent: number, heldBack: boolean): void {
    const { maxSpeed, preferredX, preferredY, quirk, newX, newY } = this.#crowd;
    const planes = this.#planes;
    if (maxSpeed[agent] === 0) return;
    planes.reset(maxSpeed[agent]);
    if (heldBack) this.#crush.holdBack(agent, planes);
    if (this.#walls) this.#avoidWalls(agent, this.#walls);
    else planes.makeFirm();

    const veer = this.#avoidNeighbors(agent) * (VEER + QUIRK_IN_VEER * quirk[agent]);
    const shrink = 1 / Math.sqrt(1 + veer * veer);
    const x = preferredX[agent] * shrink;
    const y = preferredY[agent] * shrink;
    planes.solve(x - veer * y, y + veer * x);
    newX[agent] = planes.x + 0;
    newY[agent] = planes.y + 0;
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

  /** Adds a half-plane for each neighbour. Returns the share of a full veer that they call for. */
  #avoidNeighbors(agent: number): number {
    const { x, y, radius, maxSpeed } = this.#crowd;
    const settings = this.#settings;
    const neighbors = this.#neighbors;
    const encounter = this.#encounter;
    const fastest = maxSpeed[agent] + this.#topSpeed;
    const reach = radius[agent] + fastest * pairHorizon(settings, radius[agent] + neighbors.maxRadius, fastest);
    const count = neighbors.search(agent, reach, settings.neighborDistance);
    let veer = 0;
    for (let rank = 0; rank < count; rank++) {
      const other = neighbors.found[rank];
      const toX = x[other] - x[agent];
      const toY = y[other] - y[agent];
      const squared = toX * toX + toY * toY;
      const radii = radius[agent] + radius[other];
      const speeds = maxSpeed[agent] + maxSpeed[other];
      const horizon = pairHorizon(settings, radii, speeds);
      const sight = radii + speeds * horizon;
      if (radii === 0 || squared > sight * sight) continue;
      const stride = radii + speeds * settings.timeStep;
      if (squared < stride * stride) this.#crush.watch(agent, other);
      encounter.toX = toX;
      encounter.toY = toY;
      encounter.radii = radii;
      encounter.horizon = horizon;
      encounter.meet(agent, other);
      this.#planes.add(encounter.normalX, encounter.normalY, encounter.limit);
      if (encounter.veer > veer) veer = encounter.veer;
    }
    return veer;
  }
}

/** Writes every agent's new velocity. An immovable agent's velocity must be zero. */
export function chooseVelocities(crowd: Crowd, settings: Settings, walls: Walls | undefined): void {
  new Avoidance(crowd, settings, walls).run();
}
