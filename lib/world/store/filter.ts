import { readBits, readChoice, readObject, refuse } from '../../core/input/check.ts';
import { readId } from '../../core/order.ts';
import type { Attachment, Attributes, Space } from '../../core/space.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import type { ViewIn } from '../../core/types/frames.ts';

export const ALL_LAYERS = 0xffffffff;

export type Cover = 'any' | 'center';

/** What a filter asks about an entity. */
interface Candidate extends Pick<Attributes, 'id' | 'layer' | 'root'> {
  readonly attachment?: Pick<Attachment, 'ancestors'>;
}

type AnyView = ViewIn<unknown, Dimension>;
type Contactor = Pick<Attributes, 'id' | 'layer' | 'mask' | 'root'>;

/** The options of a query, checked and copied. It is itself a valid filter. */
export interface QueryFilter {
  readonly mask: number;
  readonly exclude: readonly Id[];
  readonly where: ((entity: AnyEntity) => boolean) | undefined;
  readonly anchor: Id | undefined;
  /** Tells the anchor's family, where that is not simply whatever has the anchor as its root. */
  readonly inFamily: ((candidate: Candidate) => boolean) | undefined;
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
  inFamily: undefined,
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
  const covers = space.dimension === 3 && blockedBy !== undefined ? COVERS_3D : COVERS;
  return {
    mask: mask === undefined ? ALL_LAYERS : readBits(mask, 'mask'),
    exclude: readExcluded(exclude),
    where: where as QueryFilter['where'],
    anchor: anchor === undefined ? undefined : readId(anchor, 'anchor'),
    inFamily: undefined,
    blockedBy: blockedBy === undefined ? undefined : readBits(blockedBy, 'blockedBy'),
    cover: cover === undefined ? covers[0] : readChoice(cover, 'cover', covers),
  };
}

/** A query that names no layers finds even an entity that is in none. */
export function inLayers(layer: number, mask: number): boolean {
  return (layer & mask) !== 0 || mask === ALL_LAYERS;
}

/** The id of the root of an entity's family. */
export function familyOf({ id, root }: Pick<Attributes, 'id' | 'root'>): Id {
  return root ?? id;
}

/** Whether an entity passes all of a filter but `where`, which needs the whole entity to be built. */
export function admits({ mask, exclude, anchor, inFamily }: QueryFilter, candidate: Candidate): boolean {
  // Most filters ask nothing, and then the attributes need not be fetched from memory.
  if (mask !== ALL_LAYERS && (candidate.layer & mask) === 0) return false;
  if (anchor !== undefined && (inFamily ? inFamily(candidate) : familyOf(candidate) === anchor)) return false;
  if (exclude.length === 0) return true;
  return !isAmong(exclude, candidate.id) && !candidate.attachment?.ancestors.some((id) => isAmong(exclude, id));
}

/** The same for an entity of a view, in which its ancestors and the anchor are looked up. */
export function admitsEntity(filter: QueryFilter, entity: AnyEntity, view: Pick<AnyView, 'get'>): boolean {
  const ancestors: Id[] = [];
  for (let part = entity; part.attach; part = view.get(part.attach.to) as AnyEntity) ancestors.push(part.attach.to);
  const root = filter.anchor === undefined ? undefined : view.get(filter.anchor)?.root;
  const { id, layer } = entity;
  const candidate = { id, layer, root: entity.root, attachment: { ancestors } };
  return admits(root === undefined ? filter : { ...filter, anchor: root }, candidate);
}

/** Whether two entities may make contact. */
export function canTouch(a: Contactor, b: Contactor): boolean {
  return (a.mask & b.layer) !== 0 && (b.mask & a.layer) !== 0 && familyOf(a) !== familyOf(b);
}

/** False for a body that is switched off by having no layer or no mask. */
export function canTouchAny({ layer, mask }: Pick<Attributes, 'layer' | 'mask'>): boolean {
  return layer !== 0 && mask !== 0;
}
