// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance".
// Each neighbour and wall leaves an agent a half-plane of velocities, and it takes the best that all of them allow.
// Beyond the paper: an agent that is held up veers, close pairs have a right of way (agent-constraints.ts), and
// velocities that would still collide are chosen again (overlap-guard.ts).

import { lengthOf } from '../../core/math/vec.ts';
import { AgentConstraints, type AgentState, STREAM_HORIZON } from './agent-constraints.ts';
import type { Crowd } from './crowd.ts';
import { HalfPlanes } from './half-planes.ts';
import { limitAcceleration, type Surroundings, WallAvoidance } from './limits.ts';
import type { NeighborGrid } from './neighbor-grid.ts';
import { Neighbors } from './neighbors.ts';
import { OverlapGuard } from './overlap-guard.ts';
import { Pool } from './pool.ts';
import { pairHorizon, type Settings } from './settings.ts';

/** The tangent of a full veer. All turn the same way, so a meeting of many becomes a roundabout. */
const VEER = 0.6;

/** How much a bias adds to that. With one angle for all, a ring would close and lock. */
const BIAS_IN_VEER = 0.2;

/** An agent starts to veer when it would lose this fraction of its progress, and veers in full at twice that. */
const HELD_UP = 0.05;

/** The share of the veer that is kept before one who stands still. A full veer can go round and round such an agent. */
const VEER_FOR_IDLE = 0.2;

/** One step of one crowd. */
class Avoidance {
  readonly #crowd: Crowd;
  readonly #settings: Settings;
  readonly #walls: WallAvoidance;
  readonly #neighbors: Neighbors | NeighborGrid;
  readonly #constraints: AgentConstraints;
  readonly #guard: OverlapGuard;
  readonly #topSpeed: number;
  readonly #planes = new HalfPlanes();

  constructor(crowd: Crowd, settings: Settings, surroundings: Surroundings, states: AgentState[]) {
    this.#crowd = crowd;
    this.#settings = settings;
    this.#walls = new WallAvoidance(crowd, settings, surroundings);
    this.#neighbors = crowd.oneStream ?? new Neighbors(crowd, settings.maxNeighbors, settings.neighborDistance);
    this.#guard = new OverlapGuard(crowd, settings.timeStep);
    this.#constraints = new AgentConstraints(crowd, settings, this.#planes, this.#guard, states);
    this.#topSpeed = crowd.topSpeed();
  }

  run(): void {
    const neighbors = this.#neighbors;
    if (neighbors instanceof Neighbors) {
      const { leaves, order } = neighbors.tree;
      for (const leaf of leaves) {
        neighbors.enter(leaf);
        for (let place = leaf.start; place < leaf.end; place++) this.#choose(order[place], false);
      }
    } else for (let place = 0; place < this.#crowd.size; place++) this.#choose(neighbors.order[place], false);
    this.#guard.resolve((agent) => this.#choose(agent, true));
  }

  #choose(agent: number, guarded: boolean): void {
    const { maxSpeed, preferredX, preferredY, preferredSpeed, deadZone, newX, newY } = this.#crowd;
    const planes = this.#planes;
    if (maxSpeed[agent] === 0) return;
    planes.reset(maxSpeed[agent]);
    if (guarded) this.#guard.constrain(agent, planes);
    this.#walls.constrain(agent, planes);
    const count = this.#findNeighbors(agent, guarded);
    const { found } = this.#neighbors;
    const wantedX = preferredX[agent];
    const wantedY = preferredY[agent];
    if (!this.#crowd.oneStream && planes.allows(wantedX, wantedY) && this.#constraints.isClear(agent, found, count)) {
      planes.x = wantedX;
      planes.y = wantedY;
    } else {
      this.#constraints.constrain(agent, found, count);
      planes.solve(wantedX, wantedY);
      this.#veer(agent);
      // Decided here, so that the search for collisions sees the velocities that will be used.
      const stays = preferredSpeed[agent] === 0 && lengthOf(planes.x, planes.y) <= deadZone * maxSpeed[agent];
      if (stays) planes.x = planes.y = 0;
    }
    limitAcceleration(this.#crowd, agent, planes);
    newX[agent] = planes.x + 0;
    newY[agent] = planes.y + 0;
  }

  /** If other agents hold the agent up, finds it another velocity, for a preferred one that is turned aside. */
  #veer(agent: number): void {
    const { preferredX, preferredY, preferredSpeed, bias } = this.#crowd;
    const planes = this.#planes;
    const x = preferredX[agent];
    const y = preferredY[agent];
    const speed = preferredSpeed[agent];
    const lost = 1 - (planes.x * x + planes.y * y) / (speed * speed);
    if (!(lost > HELD_UP && speed > 0)) return;
    const othersSpeed = planes.highestTagAgainst(x, y);
    if (othersSpeed < 0) return;
    const busy = Math.max(VEER_FOR_IDLE, Math.min(1, othersSpeed / speed));
    const veer = Math.min(1, lost / HELD_UP - 1) * busy * (VEER + BIAS_IN_VEER * bias[agent]);
    const shrink = 1 / Math.sqrt(1 + veer * veer);
    planes.solve((x - veer * y) * shrink, (y + veer * x) * shrink);
  }

  /** Returns how many of the neighbours found the agent must avoid. */
  #findNeighbors(agent: number, guarded: boolean): number {
    const { radius, maxSpeed, ignoresOthers } = this.#crowd;
    const neighbors = this.#neighbors;
    if (ignoresOthers[agent]) return 0;
    const speeds = maxSpeed[agent] + this.#topSpeed;
    if (!(neighbors instanceof Neighbors)) {
      const { neighborDistance, maxNeighbors } = this.#settings;
      const widest = radius[agent] + neighbors.maxRadius;
      const reach = widest + speeds * pairHorizon(this.#settings, STREAM_HORIZON * widest, speeds);
      return neighbors.nearest(agent, Math.min(reach, neighborDistance), maxNeighbors);
    }
    const radii = radius[agent] + neighbors.tree.root.maxRadius;
    neighbors.reach = radius[agent] + speeds * pairHorizon(this.#settings, radii, speeds);
    return guarded ? neighbors.search(agent) : neighbors.searchInLeaf(agent);
  }
}

const statePool = /* @__PURE__ */ new Pool<AgentState[]>();

/** Writes every agent's new velocity. An immovable agent's velocity must be zero. */
export function chooseVelocities(crowd: Crowd, settings: Settings, surroundings: Surroundings): void {
  const states = statePool.acquire() ?? [];
  new Avoidance(crowd, settings, surroundings, states).run();
  statePool.release(states);
}
