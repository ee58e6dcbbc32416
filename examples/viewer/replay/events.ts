import type { Cast, Id } from 'rx-spatial';
import { nameOf } from '../ui/format.ts';
import type { AnyFrame, AnySector } from './types.ts';

/** Something that happened in a session. It holds ids, not entities, so that a long list stays small. */
export type Happening = { readonly tick: number; readonly ids: readonly Id[] } & (
  | { readonly kind: 'begin' | 'add' | 'remove' }
  | { readonly kind: 'end'; readonly reason: string }
  | { readonly kind: 'hit' | 'miss'; readonly cast: Omit<Cast, 'sector'>; readonly sector: AnySector }
);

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

function castsIn(frame: AnyFrame): Happening[] {
  return frame.casts.map((cast) => {
    const { tick, sector, hits } = frame.hits(cast as never);
    return { tick, kind: hits.length > 0 ? 'hit' : 'miss', ids: hits.map(({ entity }) => entity.id), cast, sector };
  });
}

function contactsIn(frame: AnyFrame): Happening[] {
  const { ended, began } = frame.contactChanges();
  return [
    ...ended.map(({ tick, a, b, reason }): Happening => ({ tick, kind: 'end', ids: [a.id, b.id], reason })),
    ...began.map(({ tick, a, b }): Happening => ({ tick, kind: 'begin', ids: [a.id, b.id] })),
  ];
}

function livesIn(frame: AnyFrame): Happening[] {
  // Listing the changes builds an object for everything that moved, which most ticks can do without.
  if (!frame.updates().some(({ op }) => op === 'add' || op === 'put' || op === 'remove')) return [];
  const { tick } = frame;
  const { added, removed } = frame.changes();
  return [
    ...removed.map(({ id }): Happening => ({ tick, kind: 'remove', ids: [id] })),
    ...added.map(({ id }): Happening => ({ tick, kind: 'add', ids: [id] })),
  ];
}

/** The events of a session, by tick. */
export class EventLog {
  readonly all: Happening[] = [];
  /** For each topic that outgrew the limit, the first tick that is left out. */
  readonly cutAt = new Map<Topic, number>();
  readonly counts: Record<Topic, number> = { casts: 0, contacts: 0, lives: 0 };

  read(frame: AnyFrame, isFirst: boolean): void {
    if (!isFirst) this.#take('lives', frame, livesIn);
    this.#take('casts', frame, castsIn);
    this.#take('contacts', frame, contactsIn);
  }

  #take(topic: Topic, frame: AnyFrame, find: (frame: AnyFrame) => Happening[]): void {
    if (this.cutAt.has(topic)) return;
    const events = find(frame);
    if (this.counts[topic] + events.length > MAX_EVENTS) this.cutAt.set(topic, frame.tick);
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

export function involves(event: Happening, id: Id): boolean {
  return event.ids.includes(id) || ('cast' in event && event.cast.anchor === id);
}

export function describe(event: Happening): string {
  const names = event.ids.slice(0, NAMED).map(nameOf);
  if (event.ids.length > NAMED) names.push(`and ${event.ids.length - NAMED} more`);
  if (!('cast' in event)) return names.join(' × ') + (event.kind === 'end' ? ` (${event.reason})` : '');
  const { id, anchor } = event.cast;
  const cast = anchor === undefined ? nameOf(id) : `${nameOf(id)} by ${nameOf(anchor)}`;
  return event.kind === 'miss' ? cast : `${cast} → ${names.join(', ')}`;
}
