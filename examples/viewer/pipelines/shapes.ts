import {
  type Body,
  contacts,
  type Id,
  op,
  type World,
} from 'rx-spatial';
import { map, type Observable } from 'rxjs';

/** Where the pointer puts a shape, or how it turns it. */
export type Drag = { readonly id: Id } & Partial<
  Pick<Body, 'position' | 'angle'>
>;

export function shapesPipeline(
  world: World,
  drags$: Observable<Drag>,
) {
  const moves$ = drags$.pipe(
    map(({ id, ...pose }) => op.set(id, pose)),
  );

  // Each begin gets exactly one end.
  const events$ = world.frames$.pipe(contacts());

  // All that touches now. Moving b by
  // normal * depth parts a convex pair.
  const touching$ = world.frames$.pipe(
    map((frame) => frame.contacts()),
  );

  return { moves$, events$, touching$ };
}
