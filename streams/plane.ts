// What needs a space, given the 2D one and its types.
import type { Observable, OperatorFunction } from 'rxjs';
import type { Anchored, GuardFilter, Uninferred } from '../lib/core/types/entities.ts';
import type { Frame, FrameIn } from '../lib/core/types/frames.ts';
import type { Body, Sector, Sight } from '../lib/core/types/geometry2.ts';
import { space2 } from '../lib/spaces/space2.ts';
import { type Ops, untypedOps } from '../lib/world/updates/op.ts';
import { type InterestOptions, type InterestUpdate, interestIn } from './interest.ts';
import { type ReplayOptions, replayIn, type SessionSource } from './replay.ts';
import { spatialWorldIn } from './spatial-world.ts';
import { type WatchOptions, watchIn, type ZoneEvent } from './watch.ts';
import { type Inputs, type WorldIn, type WorldOptionsWithParts, worldIn } from './world.ts';

// An operator that takes `where` names `Seen` among its frames too. That lets the compiler infer it inside `pipe`,
// while one kept in a constant stays generic in D.

/** A 2D world whose entities carry data of type D. */
export type World<D = unknown> = WorldIn<D, 2, Frame<D>>;

/**
 * Builds updates: `op.set('hero', { position })`.
 *
 * @example
 * ```ts
 * import { createWorld, op } from 'rx-spatial';
 *
 * const dot = { shape: { type: 'point' }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld<{ hp: number }>();
 * world.step(op.add('orc', { ...dot, data: { hp: 10 } }));
 * console.log(world.step(op.edit('orc', (orc) => (orc.hp -= 3))).get('orc')?.data); // { hp: 7 }
 * ```
 */
export const op = untypedOps as Ops<2>;

/**
 * Makes a world. Its time advances only by `step`, or by the ticks given to `connect`.
 *
 * @example
 * ```ts
 * import { createWorld, op } from 'rx-spatial';
 *
 * const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld({ initial: [{ id: 'hero', ...ball }] });
 * const frame = world.step(op.set('hero', { position: { x: 5, y: 0 } }));
 * console.log(frame.raycast({ x: 0, y: 0 }, { x: 8, y: 0 })?.point); // { x: 4, y: 0 }
 * ```
 */
export function createWorld<D = unknown>(options?: WorldOptionsWithParts<D>): World<D> {
  return worldIn(space2, options) as never;
}

/** A world as an operator: each subscription has its own, and each batch of updates makes one frame. */
export function spatialWorld<D = unknown>(options?: WorldOptionsWithParts<D>): OperatorFunction<Inputs<D>, Frame<D>> {
  return spatialWorldIn(space2, options) as never;
}

/**
 * Emits an `enter` when an entity comes into a body or a sector, and exactly one `leave` when it is no longer there.
 * With an `anchor` the zone follows that entity, and the stream completes when the entity is removed, unless `keepOpen`.
 *
 * @example
 * ```ts
 * import { createWorld, op, watch } from 'rx-spatial';
 *
 * const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld();
 * world.frames$.pipe(watch(ball)).subscribe(({ type, entity }) => console.log(type, entity.id));
 * world.step(op.add('hero', ball)); // enter hero
 * world.step(op.set('hero', { position: { x: 9, y: 0 } })); // leave hero
 * ```
 */
export function watch<Seen = unknown, E = unknown>(
  zone: Body | Sector,
  filter?: GuardFilter<Seen, 2, E> & Sight & Anchored & WatchOptions,
): <D extends Seen>(
  frames: Observable<FrameIn<D, 2> & FrameIn<Seen, 2>>,
) => Observable<ZoneEvent<D, 2, Uninferred<E>>> {
  return watchIn(space2, zone, filter) as never;
}

/**
 * Serves many observers at once: for each, who entered, changed within and left its range. An observer has an update
 * on the ticks when any of that happened, or it changed itself. In its last one, everyone leaves.
 *
 * @example
 * ```ts
 * import { createWorld, interest, op } from 'rx-spatial';
 *
 * const PLAYER = 2;
 * const dot = { shape: { type: 'point' }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld();
 * const updates$ = world.frames$.pipe(interest({ observers: PLAYER, radius: 20 }));
 * updates$.subscribe(({ observer, entered }) => console.log(observer.id, entered[0].id));
 * world.step([op.add('hero', { ...dot, layer: PLAYER }), op.add('coin', dot)]); // hero coin
 * ```
 */
export function interest<Seen = unknown, E = unknown>(
  options: Omit<InterestOptions<Seen>, 'where'> & GuardFilter<Seen, 2, E>,
): <D extends Seen>(
  frames: Observable<FrameIn<D, 2> & FrameIn<Seen, 2>>,
) => Observable<InterestUpdate<D, 2, Uninferred<E>>> {
  return interestIn(space2, options) as never;
}

/**
 * Turns the lines of a session back into its frames. A faulty line ends the stream with a `SessionError`.
 *
 * @example
 * ```ts
 * import { createWorld, op, record, replay } from 'rx-spatial';
 *
 * const dot = { shape: { type: 'point' }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld();
 * const lines: string[] = [];
 * world.frames$.pipe(record()).subscribe((line) => lines.push(line));
 * world.step(op.add('hero', dot));
 * replay(lines).subscribe(({ tick, size }) => console.log(tick, size)); // 1 1
 * ```
 */
export function replay<D = unknown>(lines: SessionSource, options?: ReplayOptions): Observable<Frame<D>> {
  return replayIn(space2, lines, options) as never;
}
