import {
  type Grid,
  op,
  steer,
  type World,
} from 'rx-spatial';
import { map, share } from 'rxjs';

export const WALL = 1;
export const WALKER = 2;
export const SWAMP = 4;
export const GOAL = 8;

export function crowdPipeline(
  world: World,
  grid: Grid,
) {
  // The field follows these entities.
  const ground = {
    grid,
    goals: [{ entity: 'goal' }],
    obstacles: WALL,
    costs: [{ mask: SWAMP, cost: 4 }],
  };

  const steps$ = world.frames$.pipe(
    steer({
      ...ground,
      agents: WALKER,
      maxSpeed: 4,
      timeStep: 1 / 60,
    }),
    share(),
  );

  // These go back in, for the next tick.
  const walks$ = steps$.pipe(
    map(({ updates, arrived }) => [
      ...updates,
      ...arrived.map(({ id }) => op.remove(id)),
    ]),
  );

  return { ground, steps$, walks$ };
}
