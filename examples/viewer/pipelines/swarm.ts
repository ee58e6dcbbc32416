import {
  contacts,
  type MoveUpdate,
  op,
  type World,
} from 'rx-spatial';
import { map, type Observable } from 'rxjs';

type Places = Omit<MoveUpdate, 'op'>;

export function swarmPipeline(
  world: World,
  drift$: Observable<Places>,
) {
  // One update moves them all, from arrays.
  const moves$ = drift$.pipe(
    map(({ ids, xs, ys }) =>
      op.move(ids, { xs, ys }),
    ),
  );

  // Only what began or ended is reported.
  const events$ = world.frames$.pipe(contacts());

  return { moves$, events$ };
}
