// The page shows each file of this folder beside its scene, which is why their lines are short.
import {
  op,
  type Sector,
  type Sight,
  sectorHits,
  type World,
} from 'rx-spatial';
import {
  map,
  type Observable,
  withLatestFrom,
} from 'rxjs';

export const WALL = 1;
export const MONSTER = 2;
export const HERO = 4;

/** A fan in the hero's own coordinates, and how much of a target must show. */
export type Aim = Pick<Sight, 'cover'> & {
  readonly fan: Sector;
};

export function fanPipeline(
  world: World,
  aim$: Observable<Aim>,
  clicks$: Observable<unknown>,
) {
  const sight = { anchor: 'hero', blockedBy: WALL };
  const prey = { ...sight, mask: MONSTER };

  // Every tick: what the fan would reach.
  const preview$ = world.frames$.pipe(
    withLatestFrom(aim$),
    map(([frame, { fan, cover }]) => ({
      lit: frame.visibleRegion(fan, sight),
      seen: frame.inSector(fan, { ...prey, cover }),
    })),
  );

  // A click goes in as a cast...
  const casts$ = clicks$.pipe(
    withLatestFrom(aim$, (_, { fan, cover }) =>
      op.cast('swing', fan, { ...prey, cover }),
    ),
  );

  // ...and comes out as hits, nearest first.
  const hits$ = world.frames$.pipe(sectorHits());

  return { preview$, casts$, hits$ };
}
