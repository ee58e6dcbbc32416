import { concatMap, type Observable } from 'rxjs';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn, SectorHits } from '../lib/core/types/frames.ts';

/**
 * Emits what each cast hit, nearest first. A miss has an event too. C is the type of the casts' `data`.
 *
 * @example
 * ```ts
 * import { createWorld, op, sectorHits } from 'rx-spatial';
 *
 * const world = createWorld({ initial: [{ id: 'orc', shape: { type: 'point' }, position: { x: 2, y: 0 } }] });
 * const fan = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: Math.PI / 2, radius: 3 };
 * world.frames$.pipe(sectorHits<{ damage: number }>()).subscribe(({ cast, hits }) => {
 *   console.log(hits[0].entity.id, cast.data.damage);
 * });
 * world.step(op.cast('swing', fan, { data: { damage: 5 } })); // orc 5
 * ```
 */
export function sectorHits<C = unknown>(): <D, N extends Dimension>(
  frames: Observable<FrameIn<D, N>>,
) => Observable<SectorHits<D, N, C>> {
  return (frames) => frames.pipe(concatMap((frame) => frame.casts.map((cast) => frame.hits(cast)))) as never;
}
