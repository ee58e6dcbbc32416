import { readBits, readChoice, readObject, refuse } from '../../core/input/check.ts';
import { readId } from '../../core/order.ts';
import type { Attributes, Space } from '../../core/space.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';

export const ALL_LAYERS = 0xffffffff;

export type Cover = 'any' | 'center';

/** The options of a query, checked and copied. It is itself a valid filter. */
export interface QueryFilter {
  readonly mask: number;
  readonly exclude: readonly Id[];
  readonly where: ((entity: AnyEntity) => boolean) | undefined;
  readonly anchor: Id | undefined;
  readonly blockedBy: number | undefined;
  readonly cover: Cover;
}

/** The first is the default. */
const COVERS: readonly Cover[] = ['any', 'center'];
const COVERS_3D: readonly Cover[] = ['center'];

const NOBODY: readonly Id[] = [];

const EVERYONE: QueryFilter = {
  mask: ALL_LAYERS,
  exclude: NOBODY,
  where: undefined,
  anchor: undefined,
  blockedBy: undefined,
  cover: 'any',
};

/** A list of up to this many ids is quicker to search than to put in a set. */
const FEW_IDS = 16;

/** The longer lists that have been checked. An operator passes the same one on every frame. */
const idSets = /* @__PURE__ */ new WeakMap<readonly Id[], ReadonlySet<Id>>();

function readExcluded(value: unknown): readonly Id[] {
  if (value === undefined) return NOBODY;
  if (!Array.isArray(value)) return [readId(value, 'exclude')];
  return value.length > FEW_IDS && idSets.has(value) ? value : Array.from(value, (id) => readId(id, 'exclude'));
}

function isAmong(ids: readonly Id[], id: Id): boolean {
  if (ids.length <= FEW_IDS) return ids.includes(id);
  const set = idSets.get(ids);
  if (set) return set.has(id);
  idSets.set(ids, new Set(ids));
  return isAmong(ids, id);
}

export function readFilter(space: Space, filter?: unknown): QueryFilter {
  if (filter === undefined) return EVERYONE;
  const { mask, layer, exclude, where, anchor, blockedBy, cover } = readObject(filter, 'filter');
  if (layer !== undefined && mask === undefined)
    throw new TypeError('a filter has no layer: its mask picks the layers');
  if (where !== undefined && typeof where !== 'function') refuse('where', 'a function', where);
  if (blockedBy !== undefined && !space.sight) throw new TypeError(`blockedBy is not offered in ${space.dimension}D`);
  const covers = space.dimension === 3 && blockedBy !== undefined ? COVERS_3D : COVERS;
  return {
    mask: mask === undefined ? ALL_LAYERS : readBits(mask, 'mask'),
    exclude: readExcluded(exclude),
    where: where as QueryFilter['where'],
    anchor: anchor === undefined ? undefined : readId(anchor, 'anchor'),
    blockedBy: blockedBy === undefined ? undefined : readBits(blockedBy, 'blockedBy'),
    cover: readChoice(cover === undefined ? covers[0] : cover, 'cover', covers),
  };
}

/** A query that names no layers finds even an entity that is in none. */
export function inLayers(layer: number, mask: number): boolean {
  return (layer & mask) !== 0 || mask === ALL_LAYERS;
}

/** Whether an entity passes all of a filter but `where`, which needs the whole entity to be built. */
export function admits({ mask, exclude, anchor }: QueryFilter, attributes: Pick<Attributes, 'id' | 'layer'>): boolean {
  // Most filters ask nothing, and then the attributes need not be fetched from memory.
  if (mask !== ALL_LAYERS && (attributes.layer & mask) === 0) return false;
  return (
    (anchor === undefined || attributes.id !== anchor) && (exclude.length === 0 || !isAmong(exclude, attributes.id))
  );
}

/** Whether two entities may make contact. */
export function canTouch(a: Pick<Attributes, 'layer' | 'mask'>, b: Pick<Attributes, 'layer' | 'mask'>): boolean {
  return (a.mask & b.layer) !== 0 && (b.mask & a.layer) !== 0;
}

/** False for a body that is switched off by having no layer or no mask. */
export function canTouchAny({ layer, mask }: Pick<Attributes, 'layer' | 'mask'>): boolean {
  return layer !== 0 && mask !== 0;
}
