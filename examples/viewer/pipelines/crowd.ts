import {
  type Grid,
  type Order,
  op,
  steer,
  type World,
} from 'rx-spatial';
import { map, share } from 'rxjs';

export const WALL = 1;
export const WALKER = 2;
export const SWAMP = 4;
export const GOAL = 8;
export const UNIT = 16;

/** The data of a unit. Nothing else has any. */
export interface Unit {
  readonly group: string;
  readonly speed: number;
  readonly order: Order;
}

export function crowdPipeline(
  world: World<Unit | undefined>,
  grid: Grid,
) {
  // The fields follow these entities.
  const ground = {
    grid,
    goals: [{ entity: 'goal' }],
    obstacles: WALL,
    costs: [{ mask: SWAMP, cost: 4 }],
  };

  // One crowd, whatever its orders. Walkers
  // have none, and make for the goal.
  const steps$ = world.frames$.pipe(
    steer<Unit | undefined>({
      ...ground,
      agents: UNIT | WALKER,
      orders: ({ data }) => data?.order,
      maxSpeed: ({ data }) => data?.speed ?? 4,
      clearance: 'radius',
      unreachable: 'approach',
      timeStep: 1 / 60,
    }),
    share(),
  );

  // These go back in, for the next tick.
  const walks$ = steps$.pipe(
    map(({ updates, arrived }) => [
      ...updates,
      ...arrived
        .filter(({ layer }) => layer === WALKER)
        .map(({ id }) => op.remove(id)),
    ]),
  );

  return { ground, steps$, walks$ };
}
