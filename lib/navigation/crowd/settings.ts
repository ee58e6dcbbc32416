import { type Fields, readCount, readLength, refuse } from '../../core/input/check.ts';
import { MAX_MAGNITUDE } from '../../core/input/limits.ts';

/** Checked settings. A horizon of 0 stands for the default, which differs from agent to agent. */
export interface Settings {
  readonly timeStep: number;
  readonly timeHorizon: number;
  readonly obstacleTimeHorizon: number;
  readonly neighborDistance: number;
  readonly maxNeighbors: number;
  /** The time that it takes to shed a unit of speed. 0 if velocities change at once. */
  readonly inertia: number;
}

function readDuration(value: unknown, name: string): number {
  const duration = readLength(value, name);
  return duration >= 1 / MAX_MAGNITUDE ? duration : refuse(name, `positive (${1 / MAX_MAGNITUDE} or more)`, value);
}

export function readSettings(options: Fields): Settings {
  const { neighborDistance = Infinity, maxNeighbors = 10 } = options;
  const timeStep = readDuration(options.timeStep, 'timeStep');
  const horizon = (name: string): number =>
    options[name] === undefined ? 0 : Math.max(timeStep, readDuration(options[name], name));
  return {
    timeStep,
    inertia: 0,
    timeHorizon: horizon('timeHorizon'),
    obstacleTimeHorizon: horizon('obstacleTimeHorizon'),
    neighborDistance: neighborDistance === Infinity ? Infinity : readLength(neighborDistance, 'neighborDistance'),
    maxNeighbors: maxNeighbors === Infinity ? Infinity : readCount(maxNeighbors, 'maxNeighbors'),
  };
}

/** How far ahead two agents avoid each other, given the sums of their radii and of their top speeds. */
export function pairHorizon({ timeHorizon, timeStep, inertia }: Settings, radii: number, speeds: number): number {
  return timeHorizon || Math.max((4 * radii) / speeds, 2 * timeStep, (speeds * inertia) / 2);
}

/** How far ahead an agent avoids walls, given its radius and top speed. */
export function wallHorizon(settings: Settings, radius: number, speed: number): number {
  const { obstacleTimeHorizon, timeHorizon, timeStep } = settings;
  return obstacleTimeHorizon || Math.max(timeStep, Math.min(radius / speed, timeHorizon || Infinity));
}
