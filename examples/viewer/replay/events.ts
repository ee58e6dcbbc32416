import { nameOf } from '../ui/format.ts';
import { casterOf } from './caster.ts';
import { type Life, Lives } from './lives.ts';
import type { AnyEntity, AnyFrame, AnyHits } from './types.ts';

/** What every event has. It holds lives, not entities, so that a long list stays small. */
interface Dated {
  readonly tick: number;
  readonly lives: readonly Life[];
  /** The roots of the parts that it concerns, whose event it is too. */
  readonly roots?: readonly Life[] | undefined;
}

/** A cast, whose `lives` are those that it hit. */
export interface CastEvent extends Dated, Pick<AnyHits, 'cast' | 'at'> {
  readonly kind: 'hit' | 'miss';
  readonly caster: Life | undefined;
  /** Its place in its frame's `casts`, since ids need not differ. */
  readonly index: number;
}

/** Something that happened in a session. */
export type Happening =
  | CastEvent
  | (Dated & ({ readonly kind: 'begin' | 'add' | 'remove' } | { readonly kind: 'end'; readonly reason: string }));

export type Topic = 'casts' | 'contacts' | 'lives';

export const TOPICS: Record<Happening['kind'], Topic> = {
  hit: 'casts',
  miss: 'casts',
  begin: 'contacts',
  end: 'contacts',
  add: 'lives',
  remove: 'lives',
};

/** Of each topic. A list of all three then still fits the tallest element that browsers lay out. */
export const MAX_EVENTS = 200_000;

/** How many ids a line of the list names. */
const NAMED = 12;

/** What the cast at an index of a frame's `casts` hit. */
export function resultOf(frame: AnyFrame, index: number): AnyHits {
  return frame.hits(frame.casts[index] as never);
}

/** The events of a session, by tick. */
export class EventLog {
  readonly all: Happening[] = [];
  readonly lives = new Lives();
  /** For each topic that outgrew the limit, the first tick that is left out. */
  readonly cutAt = new Map<Topic, number>();
  readonly counts: Record<Topic, number> = { casts: 0, contacts: 0, lives: 0 };

  read(frame: AnyFrame, isFirst: boolean): void {
    const { tick } = frame;
    const { ended, began } = this.lives.read(frame, isFirst);
    this.#take('lives', tick, () => [
      ...ended.map((life): Happening => ({ tick, kind: 'remove', lives: [life] })),
      ...began.map((life): Happening => ({ tick, kind: 'add', lives: [life] })),
    ]);
    this.#take('casts', tick, () => this.#castsIn(frame));
    this.#take('contacts', tick, () => this.#contactsIn(frame, isFirst));
  }

  /** Forgets what happened from a tick on. */
  undo(tick: number): void {
    for (const { kind } of this.all.splice(indexFrom(this.all, tick))) this.counts[TOPICS[kind]]--;
    for (const [topic, cutAt] of this.cutAt) if (cutAt >= tick) this.cutAt.delete(topic);
    this.lives.undo(tick);
  }

  #castsIn(frame: AnyFrame): CastEvent[] {
    return frame.casts.map((_, index) => {
      const result = resultOf(frame, index);
      const { tick, cast, at, hits } = result;
      const caster = casterOf(result, frame);
      const lives = hits.map(({ entity }) => this.lives.of(entity));
      const roots = [
        ...this.#rootsOf(
          hits.map(({ entity }) => entity),
          at,
        ),
        ...this.#rootsOf(caster ? [caster] : [], tick),
      ];
      const kind = hits.length > 0 ? 'hit' : 'miss';
      return { tick, kind, lives, cast, at, index, caster: caster && this.lives.of(caster), roots };
    });
  }

  #contactsIn(frame: AnyFrame, isFirst: boolean): Happening[] {
    const { tick } = frame;
    const { ended, began } = isFirst ? { ended: [], began: frame.contacts() } : frame.contactChanges();
    const pairOf = (pair: AnyEntity[], seenAt: number): Dated => ({
      tick,
      lives: pair.map((entity) => this.lives.of(entity)),
      roots: this.#rootsOf(pair, seenAt),
    });
    return [
      ...ended.map(({ a, b, reason }): Happening => ({ kind: 'end', reason, ...pairOf([a, b], tick - 1) })),
      ...began.map(({ a, b }): Happening => ({ kind: 'begin', ...pairOf([a, b], tick) })),
    ];
  }

  #rootsOf(entities: readonly AnyEntity[], tick: number): Life[] {
    return entities.flatMap(({ root }) => (root === undefined ? [] : (this.lives.near(root, tick) ?? [])));
  }

  #take(topic: Topic, tick: number, find: () => Happening[]): void {
    if (this.cutAt.has(topic)) return;
    const events = find();
    if (this.counts[topic] + events.length > MAX_EVENTS) this.cutAt.set(topic, tick);
    else {
      this.counts[topic] += events.length;
      for (const event of events) this.all.push(event);
    }
  }
}

/** Where the first item at or after a tick is, in a list ordered by tick. */
export function indexFrom(items: readonly { readonly tick: number }[], tick: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].tick < tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const isCast = (event: Happening): event is CastEvent => 'cast' in event;

export function involves(event: Happening, life: Life): boolean {
  return event.lives.includes(life) || event.roots?.includes(life) || (isCast(event) && event.caster === life);
}

/** Words, with the entities among them left as lives so that they can be links. */
export type Phrase = readonly (string | Life)[];

export function listed(lives: readonly Life[], separator = ', '): Phrase {
  const names = lives.slice(0, NAMED).flatMap((life, index) => (index > 0 ? [separator, life] : [life]));
  return lives.length > NAMED ? [...names, `, and ${lives.length - NAMED} more`] : names;
}

/** A cast's id with its caster, who is not named twice. */
function castName({ cast: { id, anchor }, caster }: CastEvent): Phrase {
  const name = nameOf(id);
  if (!caster) return [name];
  const [start, rest] = [nameOf(caster.id), name.slice(nameOf(caster.id).length)];
  if (name.startsWith(start) && !/^[\p{L}\p{N}]/u.test(rest)) return [caster, rest];
  return [`${name} ${anchor === undefined ? 'from' : 'by'} `, caster];
}

export function describe(event: Happening): Phrase {
  if (!isCast(event)) return [...listed(event.lives, ' × '), event.kind === 'end' ? ` (${event.reason})` : ''];
  return event.kind === 'miss' ? castName(event) : [...castName(event), ' → ', ...listed(event.lives)];
}
