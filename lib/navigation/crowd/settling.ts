// A goal has room for few. Those who reach it stop, and whoever runs into them slows down and stops too, and so on
// outward. An agent stays at rest only while such a chain links it to the goal, so a queue moves up when its head
// leaves.
import { lengthOf } from '../../core/math/vec.ts';
import type { Crowd } from './crowd.ts';
import type { FieldSample } from './field-follower.ts';
import { Neighbors } from './neighbors.ts';

/** An agent that is up against resting ones stops in the time that it would need to walk this many radii. */
const PATIENCE = 12;

/** Drive comes back at this share of the rate at which it is lost. */
const RECOVERY = 0.25;

/** Below this drive an agent holds up those behind it, so that a long queue does not stop one by one. */
const SLOWING = 0.7;

/** From an agent's centre, in its radii: how near an outline must be to hold it up, and to keep it at rest. */
const HOLDS_UP = 2;
const KEEPS_AT_REST = 4;

/** Enough for the ring round a disc and some of the next. */
const LINKS = 12;

/** What settling knows and remembers of an agent. */
export interface Settler {
  sample: FieldSample;
  /** The share of its speed that it still uses. 0 is at rest. */
  drive: number;
  /** It has been on a goal, and at most been jostled off since. */
  anchored: boolean;
}

/** The drive that an agent loses in a step while it is held up. */
function driveSpent({ maxSpeed, radius }: Crowd, agent: number, timeStep: number): number {
  return maxSpeed[agent] > 0 ? (maxSpeed[agent] * timeStep) / (PATIENCE * radius[agent]) : 1;
}

/** Updates each agent's `drive`. `cellSize` is how coarse the distances are. */
export function settle(crowd: Crowd, settlers: readonly Settler[], cellSize: number, timeStep: number): void {
  const { x, y, radius } = crowd;
  const resting: number[] = [];
  const reached = new Uint8Array(crowd.size);
  for (let agent = 0; agent < crowd.size; agent++) {
    const settler = settlers[agent];
    const { distance, cost } = settler.sample;
    settler.anchored = distance === 0 || (settler.anchored && distance < cost * 2 * (radius[agent] + cellSize));
    if (!settler.anchored) continue;
    settler.drive = 0;
    reached[agent] = 1;
    resting.push(agent);
  }

  if (resting.length > 0) {
    const neighbors = new Neighbors(crowd, LINKS, Infinity);
    // The list grows as the chain is followed.
    for (const agent of resting) {
      const count = neighbors.search(agent);
      for (let rank = 0; rank < count; rank++) {
        const other = neighbors.found[rank];
        if (reached[other]) continue;
        const settler = settlers[other];
        const apart = lengthOf(x[other] - x[agent], y[other] - y[agent]);
        if (apart - radius[agent] > radius[other] * (settler.drive > 0 ? HOLDS_UP : KEEPS_AT_REST)) continue;
        // One that is near, but has much farther to go, is on the other side of a wall.
        const [own, ahead] = [settler.sample, settlers[agent].sample];
        if (own.distance - ahead.distance >= 2 * (apart + cellSize) * Math.max(own.cost, ahead.cost)) continue;
        reached[other] = 1;
        if (settler.drive < SLOWING) resting.push(other);
        settler.drive = Math.max(0, settler.drive - driveSpent(crowd, other, timeStep));
      }
    }
  }

  for (let agent = 0; agent < crowd.size; agent++) {
    const settler = settlers[agent];
    if (reached[agent]) continue;
    // Drive comes back slowly to one that jostling has parted from the others, and at once to one left behind.
    settler.drive =
      settler.drive === 0 ? 1 : Math.min(1, settler.drive + RECOVERY * driveSpent(crowd, agent, timeStep));
  }
}
