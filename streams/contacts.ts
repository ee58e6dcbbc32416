import type { Observable } from 'rxjs';
import { extended } from '../lib/core/hidden-classes.ts';
import { readArray, readBits, readFlag, readObject, refuse } from '../lib/core/input/check.ts';
import { byFractionThenIds, byIds, sorted } from '../lib/core/order.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { AnyEntity } from '../lib/core/types/entities.ts';
import type {
  ContactBegin,
  ContactEnd,
  ContactEvent,
  ContactStay,
  FrameIn,
  Touching,
} from '../lib/core/types/frames.ts';
import { beginOf } from '../lib/world/contacts/contact-manager.ts';
import { flipped } from '../lib/world/contacts/flip.ts';
import { canTouch, inLayers } from '../lib/world/store/filter.ts';
import { sameLife } from '../lib/world/store/same.ts';
import { PairMap } from './pair-map.ts';
import { type AnyFrame, type Arrival, isConsecutive, type OnUndo, perFrame } from './per-frame.ts';

/** Options of `contacts`. */
export interface ContactsOptions {
  /** Keeps the pairs with a in the first layers and b in the second. Without it, a has the lower id. */
  readonly between?: readonly [number, number];
  /** Also emits a `stay` on each later tick of a contact. */
  readonly stay?: boolean;
}

interface Pair {
  readonly a: AnyEntity;
  readonly b: AnyEntity;
}

type Begin = ContactBegin<unknown, Dimension>;
type End = ContactEnd<unknown, Dimension>;
type Stay = ContactStay<unknown, Dimension>;
type AnyTouching = Touching<unknown, Dimension>;

interface Turnover {
  readonly ended: End[];
  readonly began: Begin[];
}

/** The two entities of a pair, in the order that an open contact has them. */
function orderedAs(open: Pair, { a, b }: Pair): Pair {
  return open.a.id === a.id ? { a, b } : { a: b, b: a };
}

/** The contacts that one subscription has begun and not yet ended. */
class OpenContacts {
  readonly #between: ContactsOptions['between'];
  /** Each with its entities as last known, in the order of its begin. */
  readonly #open = new PairMap<Pair>();

  constructor(between: ContactsOptions['between']) {
    this.#between = between;
  }

  /** The turnover since the tick before, from the frame's changes. */
  follow(frame: AnyFrame, onUndo: OnUndo): Turnover {
    const changes = frame.contactChanges();
    const turnover: Turnover = { ended: [], began: [] };
    const closed: Pair[] = [];
    onUndo(this.#undo.bind(this, turnover.began, closed));
    for (const end of changes.ended) {
      const open = this.#open.take(end);
      if (!open) continue;
      closed.push(open);
      turnover.ended.push(this.#between ? this.#endWithin(open, end) : end);
    }
    for (const begin of changes.began) this.#begin(begin, turnover);
    for (const contact of this.#between ? changes.relayered : []) {
      const open = this.#open.get(contact);
      if (open && this.#goesOn(open, contact)) continue;
      if (open) {
        closed.push(open);
        this.#end(frame, open, turnover);
      }
      this.#begin(beginOf(contact, frame.tick, 1), turnover);
    }
    return turnover;
  }

  /** The turnover since any earlier frame, from all that touches now. */
  compare(frame: AnyFrame): Turnover {
    const turnover: Turnover = { ended: [], began: [] };
    const present = new PairMap<AnyTouching>();
    for (const contact of frame.contacts()) present.add(contact);
    for (const open of this.#open.values()) {
      const contact = present.get(open);
      if (contact && this.#goesOn(open, contact)) this.#open.add(orderedAs(open, contact));
      else this.#end(frame, open, turnover);
    }
    // A swept pair that met during this very tick has its fraction and impact only in the frame's own begins.
    const maySweep = ({ continuous, addedAt }: AnyEntity): boolean => continuous || addedAt === frame.tick;
    const sweeps = frame.contacts().some(({ a, b }) => maySweep(a) || maySweep(b));
    for (const begin of sweeps ? frame.contactChanges().began : []) {
      if (!this.#open.get(begin)) this.#begin(begin, turnover);
    }
    for (const contact of frame.contacts()) {
      if (!this.#open.get(contact)) this.#begin(beginOf(contact, frame.tick, 1), turnover);
    }
    return turnover;
  }

  /** The open contacts but those that have just begun. */
  stays(frame: AnyFrame, began: readonly Begin[]): Stay[] {
    const fresh = new Set(began.map((begin) => this.#open.get(begin)));
    const stays: Stay[] = [];
    for (const contact of frame.contacts()) {
      const open = this.#open.get(contact);
      if (!open || fresh.has(open)) continue;
      const present = open.a.id === contact.a.id ? contact : flipped(contact);
      this.#open.add(present);
      stays.push({ type: 'stay', tick: frame.tick, ...present });
    }
    return sorted(stays, byIds);
  }

  #undo(began: readonly Pair[], closed: readonly Pair[]): void {
    for (const pair of began) this.#open.take(pair);
    for (const pair of closed) this.#open.add(pair);
  }

  #fits(a: AnyEntity, b: AnyEntity): boolean {
    return !this.#between || (inLayers(a.layer, this.#between[0]) && inLayers(b.layer, this.#between[1]));
  }

  #goesOn(open: Pair, contact: Pair): boolean {
    const { a, b } = orderedAs(open, contact);
    return sameLife(a, open.a) && sameLife(b, open.b) && this.#fits(a, b);
  }

  #begin(event: Begin, { began }: Turnover): void {
    const begin = this.#fits(event.a, event.b) ? event : this.#fits(event.b, event.a) ? flipped(event) : undefined;
    if (!begin) return;
    // Not the event itself: its normal and points would outlive a collection, and make each one longer.
    this.#open.add({ a: begin.a, b: begin.b });
    began.push(begin);
  }

  /** The world's end, as this subscription's layers see it. */
  #endWithin(open: Pair, end: End): End {
    const { a, b } = orderedAs(open, end);
    return { ...end, a, b, reason: end.reason === 'separated' && !this.#fits(a, b) ? 'filtered' : end.reason };
  }

  #end(frame: AnyFrame, open: Pair, { ended }: Turnover): void {
    this.#open.take(open);
    const [a, b] = [open.a, open.b].map((known) => {
      const entity = frame.get(known.id);
      return sameLife(entity, known) ? entity : undefined;
    });
    const reason = !a || !b ? 'removed' : canTouch(a, b) && this.#fits(a, b) ? 'separated' : 'filtered';
    ended.push({ type: 'end', tick: frame.tick, a: a ?? open.a, b: b ?? open.b, reason });
  }
}

function readBetween(value: unknown): ContactsOptions['between'] {
  if (value === undefined) return undefined;
  const masks = readArray(value, 'between');
  if (masks.length !== 2) refuse('between.length', '2', masks.length);
  return [readBits(masks[0], 'between[0]'), readBits(masks[1], 'between[1]')];
}

/**
 * Emits a `begin` when two entities come to touch, and exactly one `end` when they cease to. Within a tick, ends come
 * first, then begins by fraction, then stays; ties go by ids.
 *
 * @example
 * ```ts
 * import { contacts, createWorld, op } from 'rx-spatial';
 *
 * const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld();
 * world.frames$.pipe(contacts()).subscribe(({ type, a, b }) => console.log(type, a.id, b.id));
 * world.step([op.add('a', ball), op.add('b', ball)]); // begin a b
 * world.step(op.remove('b')); // end a b
 * ```
 */
export function contacts(
  options: ContactsOptions = {},
): <D, N extends Dimension>(frames: Observable<FrameIn<D, N>>) => Observable<ContactEvent<D, N>> {
  const between = readBetween(readObject(options, 'options').between);
  const stay = readFlag(options.stay ?? false, 'stay');
  const start = () => {
    const open = new OpenContacts(between);
    return (frame: AnyFrame, arrival: Arrival, onUndo: OnUndo): ContactEvent<unknown, Dimension>[] => {
      const { ended, began } = isConsecutive(arrival) ? open.follow(frame, onUndo) : open.compare(frame);
      const stays = stay ? open.stays(frame, began) : [];
      if (between || !isConsecutive(arrival)) {
        sorted(ended, byIds);
        sorted(began, byFractionThenIds);
      }
      if (arrival === 'first') return began.map((begin) => extended(begin, { initial: true }));
      return [...ended, ...began, ...stays];
    };
  };
  return perFrame(start) as never;
}
