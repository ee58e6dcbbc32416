import type { Body, Vec } from '../../core/types/geometry2.ts';

/** A disc that wants to go somewhere. Speeds are in world units per unit of time. */
export interface Agent {
  readonly position: Vec;
  /** The velocity that it would take if it were alone. */
  readonly preferredVelocity: Vec;
  readonly radius: number;
  /** 0 makes it immovable: others then do all the avoiding. */
  readonly maxSpeed: number;
  /** What `avoid` gave it last time. Default: at rest. */
  readonly velocity?: Vec;
}

/** How far agents look ahead and around. Every default follows their size and speed, so any units will do. */
export interface AvoidanceSettings {
  /** How long the new velocities will be kept. */
  readonly timeStep: number;
  /**
   * How far ahead agents avoid each other, at least `timeStep`. By default, for each pair, the time in which they
   * close four times their summed radii at top speed, and at least two steps.
   */
  readonly timeHorizon?: number;
  /** The same for obstacles. By default the time in which an agent covers its radius, and at most `timeHorizon`. */
  readonly obstacleTimeHorizon?: number;
  /**
   * Agents whose centres are farther apart ignore each other. By default, those that cannot meet within the horizon.
   */
  readonly neighborDistance?: number;
  /** How many others an agent heeds, nearest outline first. Default 10. */
  readonly maxNeighbors?: number;
}

/** Options of `avoid`. */
export interface AvoidOptions extends AvoidanceSettings {
  /** Bodies of any shape, taken to stand still. */
  readonly obstacles?: readonly Body[];
}
