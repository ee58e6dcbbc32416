// Why a cast did or did not hit each entity near it. The hits are the frame's own; only misses need a reason found.
import { type Exemption, familyOf, type JudgedCast } from './judged-cast.ts';
import { entityOf, type Life } from './lives.ts';
import { blockersOf, gapsTo } from './misses.ts';
import type { AnyEntity, AnyHits, AnySector } from './types.ts';
import { separation } from './vec3.ts';

/** `'absent'`: it was added after the judged tick. `'repeat'`: `oncePerRoot` kept a nearer hit of its family. */
export type Reason =
  | Exemption
  | { readonly kind: 'hit'; readonly distance: number }
  | { readonly kind: 'layer' | 'absent' }
  | { readonly kind: 'outside'; readonly how: string }
  | { readonly kind: 'hidden'; readonly by: readonly AnyEntity[] }
  | { readonly kind: 'repeat'; readonly of: AnyEntity };

export interface Verdict {
  /** As the cast took it. The caster, and one that was absent, are as they are now. */
  readonly entity: AnyEntity;
  readonly reasons: readonly Reason[];
  /** Nobody would expect it to be hit: it is the caster, cover, or both filtered out and outside the area. */
  readonly isBystander: boolean;
}

export interface Explanation {
  readonly result: AnyHits;
  readonly verdicts: readonly Verdict[];
  /** How many more entities are near. */
  readonly omitted: number;
}

/** An entity is near a cast within this many of its radii, or if it is one of the few nearest that it could hit. */
const NEAR = 1.5;
const NEAREST = 3;

/** Verdicts come in this order, and then nearest first. */
const RANKS = { hit: 0, targetInside: 1, filteredInside: 2, targetOutside: 3, bystander: 4 };
const MOST_OF_A_RANK = 25;

/** The entities that someone may wonder about. */
function candidatesOf(judged: JudgedCast, asked: Life | undefined): AnyEntity[] {
  const { frame, past } = judged;
  const { origin, radius, height = 0 } = judged.result.sector as AnySector & { height?: number };
  const where = (entity: AnyEntity): boolean => judged.isTarget(entity);
  const all = [
    ...past.inCircle(origin, NEAR * Math.hypot(radius, height / 2)),
    ...past.nearest(origin, NEAREST, { where }).map(({ entity }) => entity),
    ...judged.inArea(frame),
    ...(asked ? [asked] : []),
  ].flatMap(
    (life) => (judged.isCaster(life.id) ? frame.get(life.id) : (entityOf(life, past) ?? entityOf(life, frame))) ?? [],
  );
  return [...new Map(all.map((entity) => [JSON.stringify([entity.id, entity.addedAt]), entity])).values()];
}

/** `asked` gets a verdict however far away it is. */
export function explain(judged: JudgedCast, asked?: Life): Explanation {
  const { frame, past, result } = judged;
  const { cast, hits, sector } = result;
  const distances = new Map(hits.map(({ entity, distance }) => [entity.id, distance]));
  const inside = new Set(judged.inArea(past).map(({ id }) => id));
  const uncovered = cast.oncePerRoot ? frame.hits({ ...cast, oncePerRoot: false } as never).hits : hits;

  function rankOf(entity: AnyEntity): number {
    if (!entityOf(entity, past)) return judged.isTarget(entity, frame) ? RANKS.targetInside : RANKS.bystander;
    if (distances.has(entity.id)) return RANKS.hit;
    if (judged.isTarget(entity)) return inside.has(entity.id) ? RANKS.targetInside : RANKS.targetOutside;
    const isCover = (entity.layer & (cast.blockedBy ?? 0)) !== 0 && !judged.exemptionOf(entity);
    return inside.has(entity.id) && !isCover && !judged.isCaster(entity.id) ? RANKS.filteredInside : RANKS.bystander;
  }

  function reasonsOf(entity: AnyEntity): Reason[] {
    if (judged.isCaster(entity.id)) return [judged.exemptionOf(entity) as Exemption];
    if (!entityOf(entity, past)) return [{ kind: 'absent' }];
    const distance = distances.get(entity.id);
    if (distance !== undefined) return [{ kind: 'hit', distance }];
    const reasons: Reason[] = [
      ...[judged.exemptionOf(entity) ?? []].flat(),
      ...(judged.isInMask(entity) ? [] : [{ kind: 'layer' } as const]),
      ...(inside.has(entity.id) ? [] : gapsTo(result, entity)).map((how) => ({ kind: 'outside', how }) as const),
    ];
    if (reasons.length > 0) return reasons;
    const isSeen = uncovered.some((hit) => hit.entity.id === entity.id);
    const kin = isSeen && hits.find((hit) => familyOf(hit.entity) === familyOf(entity));
    return [kin ? { kind: 'repeat', of: kin.entity } : { kind: 'hidden', by: blockersOf(judged, entity) }];
  }

  const ranked = candidatesOf(judged, asked)
    .map((entity) => ({ entity, rank: rankOf(entity), distance: separation(entity.position, sector.origin) }))
    .sort((a, b) => a.rank - b.rank || a.distance - b.distance);
  const verdicts = ranked
    .filter(({ entity, rank }, place) => ranked[place - MOST_OF_A_RANK]?.rank !== rank || entity.id === asked?.id)
    .map(({ entity, rank }) => ({ entity, reasons: reasonsOf(entity), isBystander: rank === RANKS.bystander }));
  return { result, verdicts, omitted: ranked.length - verdicts.length };
}
