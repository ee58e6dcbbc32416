// The limits on an agent's velocity that do not come from its neighbours: walls, and its own acceleration.
import { marginFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import { STREAM_HORIZON } from './agent-constraints.ts';
import type { Crowd } from './crowd.ts';
import type { HalfPlanes } from './half-planes.ts';
import { type Settings, wallHorizon } from './settings.ts';
import { WallConstraints, type Walls } from './wall-constraints.ts';

export interface Surroundings {
  readonly walls: Walls | undefined;
  /** Adds hard half-planes that hold for one agent alone. They must allow standing still. */
  readonly restrict?: (agent: number, planes: HalfPlanes) => void;
}

export class WallAvoidance {
  readonly #crowd: Crowd;
  readonly #settings: Settings;
  readonly #surroundings: Surroundings;
  readonly #constraints = new WallConstraints();

  constructor(crowd: Crowd, settings: Settings, surroundings: Surroundings) {
    this.#crowd = crowd;
    this.#settings = settings;
    this.#surroundings = surroundings;
  }

  /** Adds the last of an agent's hard half-planes. */
  constrain(agent: number, planes: HalfPlanes): void {
    const { walls, restrict } = this.#surroundings;
    restrict?.(agent, planes);
    if (!walls) {
      planes.markHard();
      return;
    }
    const { x, y, maxSpeed, maxChange } = this.#crowd;
    const { timeStep } = this.#settings;
    // Even a point keeps a little way off, or rounding could put it on a wall's other side.
    const least = 16 * marginFor(Math.abs(x[agent]) + Math.abs(y[agent]) + maxSpeed[agent] * timeStep);
    const radius = Math.max(this.#crowd.radius[agent], least);
    const horizon = wallHorizon(
      this.#settings,
      this.#crowd.streams ? STREAM_HORIZON * radius : radius,
      maxSpeed[agent],
    );
    const braking = maxChange === Infinity ? 0 : (maxSpeed[agent] * maxSpeed[agent] * timeStep) / maxChange;
    this.#constraints.look(walls, x[agent], y[agent], radius + Math.max(horizon * maxSpeed[agent], braking));
    this.#constraints.constrain(planes, radius, horizon, timeStep, maxChange / timeStep);
  }
}

/** Draws the answer of `planes` back toward the agent's last velocity, as far as the hard half-planes allow. */
export function limitAcceleration({ velocityX, velocityY, maxChange }: Crowd, agent: number, planes: HalfPlanes): void {
  if (maxChange === Infinity) return;
  const changeX = planes.x - velocityX[agent];
  const changeY = planes.y - velocityY[agent];
  const fraction = maxChange / lengthOf(changeX, changeY);
  if (fraction >= 1) return;
  planes.dropSoft();
  planes.solve(velocityX[agent] + fraction * changeX, velocityY[agent] + fraction * changeY);
}
