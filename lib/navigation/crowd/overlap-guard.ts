// When ORCA's linear program is infeasible, its fallback velocities can press agents deep into each other. This finds
// the pairs that would overlap after the step, and confines each agent to its own half of the gap, as in Zhou, Wang,
// Bandyopadhyay and Schwager, "Fast, On-line Collision Avoidance for Dynamic Vehicles Using Buffered Voronoi Cells".

import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Crowd } from './crowd.ts';
import type { HalfPlanes } from './half-planes.ts';

/**
 * An agent's core is this fraction of its radius. Cores never overlap. It is under 1 so that two may graze at speed.
 */
const CORE = 0.995;

/** The pairs that are close enough to collide in one step. */
export class OverlapGuard {
  readonly #crowd: Crowd;
  readonly #timeStep: number;
  /** For each agent, the others whose cores it could reach in this step. */
  readonly #close: (number[] | undefined)[];

  constructor(crowd: Crowd, timeStep: number) {
    this.#crowd = crowd;
    this.#timeStep = timeStep;
    this.#close = new Array(crowd.size);
  }

  /** Records the pair for both agents, since one may have too many nearer neighbours to have found the other. */
  addPair(agent: number, other: number): void {
    if (this.#crowd.ignoresOthers[other]) return;
    this.#close[agent] ??= [];
    this.#close[other] ??= [];
    if (this.#close[agent].includes(other)) return;
    this.#close[agent].push(other);
    this.#close[other].push(agent);
  }

  /**
   * Has both agents of each colliding pair choose again under `constrain`. Two such cannot collide, so once is enough.
   */
  resolve(chooseAgain: (agent: number) => void): void {
    const held = new Uint8Array(this.#crowd.size);
    const unchecked: number[] = [];
    const hold = (agent: number): void => {
      if (held[agent]) return;
      held[agent] = 1;
      chooseAgain(agent);
      unchecked.push(agent);
    };
    for (let agent = this.#crowd.size - 1; agent >= 0; agent--) if (this.#close[agent]) unchecked.push(agent);
    for (let agent = unchecked.pop(); agent !== undefined; agent = unchecked.pop()) {
      for (const other of this.#close[agent] as number[]) {
        if (!this.#collide(agent, other)) continue;
        hold(agent);
        hold(other);
      }
    }
  }

  /** Adds half-planes that let an agent cover at most its own part of each gap between cores. */
  constrain(agent: number, planes: HalfPlanes): void {
    const { x, y, radius, maxSpeed } = this.#crowd;
    for (const other of this.#close[agent] as number[]) {
      const toX = x[other] - x[agent];
      const toY = y[other] - y[agent];
      const distance = lengthOf(toX, toY);
      if (distance <= NEGLIGIBLE) continue;
      const gap = Math.max(0, distance - CORE * (radius[agent] + radius[other]));
      const share = maxSpeed[other] > 0 ? 0.5 : 1;
      planes.add(toX / distance, toY / distance, (share * gap) / this.#timeStep);
    }
  }

  /** Whether the new velocities bring two cores into overlap, or deeper into it, at any time in the step. */
  #collide(agent: number, other: number): boolean {
    const { x, y, newX, newY, radius } = this.#crowd;
    const toX = x[other] - x[agent];
    const toY = y[other] - y[agent];
    const closingX = newX[agent] - newX[other];
    const closingY = newY[agent] - newY[other];
    const approach = toX * closingX + toY * closingY;
    if (approach <= 0) return false;
    const time = Math.min(this.#timeStep, approach / (closingX * closingX + closingY * closingY));
    return lengthOf(toX - time * closingX, toY - time * closingY) < CORE * (radius[agent] + radius[other]);
  }
}
