// What came between a cast and an entity: its own limits, or cover. Both are found by asking the library again with
// something changed, so there is no second geometry here that could disagree with the verdict.
import * as plane from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { measure } from '../ui/format.ts';
import type { JudgedCast } from './judged-cast.ts';
import { shortfalls } from './shortfalls.ts';
import type { AnyEntity, AnyHits, AnyPoint, AnyView } from './types.ts';
import { separation } from './vec3.ts';

const libraryFor = (entity: AnyEntity) => ('angle' in entity ? plane : solid);

/** A world of these bodies alone, none attached to another. */
function isolate(entities: readonly AnyEntity[]): AnyView {
  const initial = entities.map((entity) => {
    const { id, shape, position, layer } = entity;
    return {
      id,
      shape,
      position,
      layer,
      ...('angle' in entity ? { angle: entity.angle } : { rotation: entity.rotation }),
    };
  });
  return libraryFor(entities[0]).createWorld({ initial } as never).frame;
}

/** A distance from a point beyond which lies no part of an entity, nor its position. */
function farthest(entity: AnyEntity, point: AnyPoint): number {
  const { min, max } = libraryFor(entity).bounds(entity as never);
  return Math.max(separation(point, min) + separation(min, max), separation(point, entity.position));
}

/** In words, how far an entity lies outside a cast's sector or body. */
export function gapsTo({ sector, body }: AnyHits, entity: AnyEntity): string[] {
  if (body) return [`clear of the body by ${measure(libraryFor(entity).distance(body as never, entity as never))}`];
  const world = isolate([entity]);
  return shortfalls(sector, entity, farthest(entity, sector.origin), (eased) => world.inSector(eased).length > 0);
}

/** Blockers that hide a target between them, with none to spare. Nearer ones are preferred. */
export function blockersOf(judged: JudgedCast, target: AnyEntity): AnyEntity[] {
  const { past, result } = judged;
  const { blockedBy, cover } = result.cast;
  const { origin } = result.sector;
  const inReach = past.inCircle(origin, farthest(target, origin), { mask: blockedBy }).length;
  const near = past
    .nearest(origin, inReach, { mask: blockedBy })
    .map(({ entity }) => entity)
    .filter((entity) => entity.id !== target.id && !judged.exemptionOf(entity));
  const world = isolate([target, ...near]);
  const hide = (blockers: readonly AnyEntity[]): boolean => {
    const kept = new Set(blockers);
    const exclude = near.filter((entity) => !kept.has(entity)).map(({ id }) => id);
    const where = ({ id }: AnyEntity): boolean => id === target.id;
    return judged.inArea(world, { blockedBy, cover, exclude, where }).length === 0;
  };

  // The last of the shortest run of blockers that completes the cover is needed. Find it by bisection, and repeat.
  const needed: AnyEntity[] = [];
  for (let enough = near.length; enough > 0 && !hide(needed); enough--) {
    let tooFew = 0;
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >>> 1;
      if (hide([...needed, ...near.slice(0, middle)])) enough = middle;
      else tooFew = middle;
    }
    needed.unshift(near[enough - 1]);
  }
  return needed;
}
