import { resultOf } from './events.ts';
import type { AnyEntity, AnyFrame, AnyHits, AnyView } from './types.ts';

/** Why a cast neither hits an entity nor is blocked by it. `via` is the entity's ancestor that `exclude` names. */
export type Exemption =
  { readonly kind: 'anchor' | 'family' } | { readonly kind: 'excluded'; readonly via?: AnyEntity };

const ALL_LAYERS = 0xffffffff;

export const familyOf = ({ id, root }: AnyEntity): AnyEntity['id'] => root ?? id;

/** A cast with the world that it was judged in. It is good for as long as its frame is. */
export class JudgedCast {
  readonly frame: AnyFrame;
  readonly result: AnyHits;
  /** The world at the tick that the cast was rewound to. */
  readonly past: AnyView;
  readonly #family: AnyEntity['id'] | undefined;
  readonly #excluded: ReadonlySet<AnyEntity['id']>;

  /** `index` is the cast's place in the frame's `casts`. */
  constructor(frame: AnyFrame, index: number) {
    this.frame = frame;
    this.result = resultOf(frame, index);
    this.past = frame.at(this.result.at);
    const { anchor, exclude = [] } = this.result.cast;
    this.#family = anchor === undefined ? undefined : familyOf(frame.get(anchor) as AnyEntity);
    this.#excluded = new Set([exclude].flat());
  }

  /** The entities of a view that are in the cast's sector or body. */
  inArea(view: AnyView, filter?: object): AnyEntity[] {
    const { sector, body } = this.result;
    return body ? view.overlapping(body, filter) : view.inSector(sector, filter);
  }

  /** Whether an id is now that of the anchor or one of its family. A rewound cast starts from where they stand now. */
  isCaster(id: AnyEntity['id']): boolean {
    const present = this.frame.get(id);
    return present !== undefined && familyOf(present) === this.#family;
  }

  isInMask({ layer }: AnyEntity): boolean {
    const { mask = ALL_LAYERS } = this.result.cast;
    return mask >>> 0 === ALL_LAYERS || (mask & layer) !== 0;
  }

  /** `view` holds the entity's ancestors. */
  exemptionOf(entity: AnyEntity, view = this.past): Exemption | undefined {
    if (entity.id === this.result.cast.anchor) return { kind: 'anchor' };
    if (familyOf(entity) === this.#family || this.isCaster(entity.id)) return { kind: 'family' };
    for (let link: AnyEntity | undefined = entity; link; link = link.attach && view.get(link.attach.to)) {
      if (this.#excluded.has(link.id)) return link === entity ? { kind: 'excluded' } : { kind: 'excluded', via: link };
    }
    return undefined;
  }

  isTarget(entity: AnyEntity, view = this.past): boolean {
    return this.isInMask(entity) && !this.exemptionOf(entity, view);
  }
}
