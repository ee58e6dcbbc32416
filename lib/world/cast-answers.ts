import { readObject } from '../core/input/check.ts';
import { plainBody } from '../core/placed.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AcceptedCast, Cast } from '../core/types/entities.ts';
import type { SectorHits } from '../core/types/frames.ts';
import { firstOfEachFamily, hitsAround, slotsInBody, slotsInSector } from './queries/sector-queries.ts';
import type { WorldAtTime } from './queries/world-at-time.ts';
import { readFilter } from './store/filter.ts';
import { readCast } from './updates/commands.ts';
import { bodyInWorld, sectorInWorld } from './view.ts';

type AnyHits = SectorHits<unknown, Dimension>;

/** What casts hit in one frame. The answers to the frame's own are kept, so that its subscribers share them. */
export class CastAnswers {
  readonly #world: WorldAtTime;
  readonly #earliest: number;
  readonly #casts: readonly Cast<Dimension>[];
  readonly #answers: (AnyHits | undefined)[];
  /** Casts are mostly asked about in order, and the next one is cheaper to try than a map. */
  #next = 0;
  #indices: Map<Cast<Dimension>, number> | undefined;

  /** A cast may look back to the tick `earliest`. */
  constructor(world: WorldAtTime, earliest: number, casts: readonly Cast<Dimension>[]) {
    this.#world = world;
    this.#earliest = earliest;
    // The frame's own array is public, and plain JavaScript may sort it.
    this.#casts = [...casts];
    this.#answers = casts.map(() => undefined);
  }

  to(cast: Cast<Dimension>): AnyHits {
    const index = this.#indexOf(cast);
    if (index === undefined) return this.#answer(readCast(this.#world.space, readObject(cast, 'cast')));
    this.#next = (index + 1) % this.#casts.length;
    this.#answers[index] ??= this.#answer(cast);
    return this.#answers[index];
  }

  #indexOf(cast: Cast<Dimension>): number | undefined {
    if (cast && cast === this.#casts[this.#next]) return this.#next;
    this.#indices ??= new Map(this.#casts.map((own, index) => [own, index]));
    return this.#indices.get(cast);
  }

  #answer(cast: AcceptedCast<Dimension>): AnyHits {
    const world = this.#world;
    const { tick, space } = world;
    const at = Math.min(Math.max(cast.at ?? tick, this.#earliest), tick);
    const past = at === tick ? world : world.at(at);
    const checked = world.withFamily(readFilter(space, cast), past);
    const sector = sectorInWorld(world, cast.sector, checked);
    const body = cast.body && bodyInWorld(world, cast.body, checked);
    const slots = body ? slotsInBody(past, body, checked) : slotsInSector(past, sector, checked);
    const all = hitsAround(past, slots, sector.origin);
    const hits = cast.oncePerRoot ? firstOfEachFamily(all) : all;
    return body ? { tick, cast, at, sector, body: plainBody(space, body), hits } : { tick, cast, at, sector, hits };
  }
}
