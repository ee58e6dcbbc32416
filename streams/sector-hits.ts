import { concatMap, type Observable } from 'rxjs';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn, SectorHits } from '../lib/core/types/frames.ts';

/** Emits what each cast hit, nearest first. A miss has an event too. C is the type of the casts' `data`. */
export function sectorHits<C = unknown>(): <D, N extends Dimension>(
  frames: Observable<FrameIn<D, N>>,
) => Observable<SectorHits<D, N, C>> {
  return (frames) => frames.pipe(concatMap((frame) => frame.casts.map((cast) => frame.hits(cast)))) as never;
}
