// The contact manager turns pairs of slots into contacts and contact events. A pair touches at a tick if it overlaps
// then, or passed through each other during the tick. The contact of a pair that passed through ends a tick later.

import { byFractionThenIds, byId, byIds, sorted } from '../../core/order.ts';
import type { SlotPairs } from '../../core/pair-kernel.ts';
import { cursor, withTriangle } from '../../core/placed.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { AnyEntity } from '../../core/types/entities.ts';
import type { ContactBegin, ContactChanges, ContactEnd, Touching } from '../../core/types/frames.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import { slotsOverlapping } from '../queries/area-queries.ts';
import { WorldAtTime } from '../queries/world-at-time.ts';
import { canTouch, readFilter } from '../store/filter.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { ContinuousCollision, type TimeOfImpact } from './continuous-collision.ts';
import { Overlaps } from './overlaps.ts';
import { overlapAt, pairKey } from './pair-finder.ts';

type AnyContact = Contact<VecIn<Dimension>>;
type AnyTouching = Touching<unknown, Dimension>;
type AnyBegin = ContactBegin<unknown, Dimension>;
type AnyEnd = ContactEnd<unknown, Dimension>;

export function beginOf(touching: AnyTouching, tick: number, fraction: number): AnyBegin {
  const { a, b, normal, depth, points } = touching;
  return withTriangle({ type: 'begin', tick, a, b, normal, depth, points, fraction }, touching);
}

function touchingOf(a: AnyEntity, b: AnyEntity, contact: AnyContact): AnyTouching {
  const { normal, depth, points } = contact;
  return withTriangle({ a, b, normal, depth, points }, contact);
}

function mapPairs<T>(pairs: SlotPairs, build: (first: number, second: number) => T): T[] {
  const built: T[] = [];
  for (let at = 0; at < pairs.length; at += 2) built.push(build(pairs[at], pairs[at + 1]));
  return built;
}

export class ContactManager {
  overlaps: Overlaps;
  readonly #broadPhase: BroadPhase;
  readonly #store: Store;
  #continuous: ContinuousCollision;
  readonly #a = cursor();
  readonly #b = cursor();

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
    this.#store = broadPhase.store;
    this.overlaps = new Overlaps(broadPhase);
    this.#continuous = new ContinuousCollision(broadPhase);
  }

  /** Takes note of a closed tick. */
  note(journal: Journal): void {
    this.overlaps.note(journal);
    this.#continuous.note(journal);
  }

  /** Forgets all that it knows, since the slots have been renumbered. */
  reset(): void {
    this.overlaps = new Overlaps(this.#broadPhase);
    this.#continuous = this.#continuous.renewed();
  }

  /** Takes note of what a rollback changed. */
  noteRollback(journal: Journal): void {
    this.overlaps.noteRollback(journal);
    this.#continuous.note(journal);
  }

  at(tick: number): AnyTouching[] {
    const touching = mapPairs(this.overlaps.at(tick), (first, second) => this.#touching(tick, first, second));
    for (const impact of this.#continuous.at(tick)) if (impact.passed) touching.push(this.#atImpact(tick, impact));
    return sorted(touching, byIds);
  }

  changesAt(tick: number): ContactChanges<unknown, Dimension> {
    const changes = this.overlaps.changesAt(tick);
    const ended = mapPairs(changes.ended, (first, second) => this.#end(tick, first, second));
    for (const { a, b, passed } of this.#continuous.at(tick - 1)) if (passed) ended.push(this.#end(tick, a, b));
    return {
      ended: sorted(ended, byIds),
      began: sorted(this.#begins(tick, changes.began), byFractionThenIds),
      relayered: sorted(this.#relayered(tick), byIds),
    };
  }

  #begins(tick: number, overlapping: SlotPairs): AnyBegin[] {
    const began: AnyBegin[] = [];
    const swept = new Set<number>();
    for (const impact of this.#continuous.at(tick)) {
      if (!impact.passed && impact.hit.fraction === 1) continue;
      began.push(beginOf(this.#atImpact(tick, impact), tick, impact.hit.fraction));
      swept.add(pairKey(impact.a, impact.b));
    }
    for (let at = 0; at < overlapping.length; at += 2) {
      if (swept.size > 0 && swept.has(pairKey(overlapping[at], overlapping[at + 1]))) continue;
      began.push(beginOf(this.#touching(tick, overlapping[at], overlapping[at + 1]), tick, 1));
    }
    return began;
  }

  #relayered(tick: number): AnyTouching[] {
    const store = this.#store;
    const { replaced, slots, attributes } = store.journal(tick);
    const found = new Map<number, AnyTouching>();
    for (const entry of replaced) {
      const slot = slots[entry];
      const [before, after] = [attributes[entry], store.attributesAt(slot, tick)];
      if (!before || !after || before.layer === after.layer) continue;
      const world = new WorldAtTime(this.#broadPhase, tick);
      for (const other of slotsOverlapping(world, world.body(slot), readFilter(store.space, { exclude: after.id }))) {
        if (!overlapAt(store, tick - 1, slot, other) || !overlapAt(store, tick, slot, other)) continue;
        found.set(pairKey(slot, other), this.#touching(tick, slot, other));
      }
    }
    return [...found.values()];
  }

  #touching(tick: number, first: number, second: number): AnyTouching {
    const store = this.#store;
    const a = store.entityAt(first, tick);
    const b = store.entityAt(second, tick);
    if (byId(a, b) > 0) return this.#touching(tick, second, first);
    store.read(first, tick, this.#a);
    store.read(second, tick, this.#b);
    return touchingOf(a, b, store.space.contact(this.#a, this.#b) as AnyContact);
  }

  #atImpact(tick: number, { a, b, hit }: TimeOfImpact): AnyTouching {
    return touchingOf(this.#store.entityAt(a, tick), this.#store.entityAt(b, tick), hit);
  }

  #end(tick: number, first: number, second: number): AnyEnd {
    const store = this.#store;
    const firstIsThere = store.attributesAt(first, tick) !== undefined;
    const secondIsThere = store.attributesAt(second, tick) !== undefined;
    const a = store.entityAt(first, firstIsThere ? tick : tick - 1);
    const b = store.entityAt(second, secondIsThere ? tick : tick - 1);
    const reason = !firstIsThere || !secondIsThere ? 'removed' : canTouch(a, b) ? 'separated' : 'filtered';
    return byId(a, b) < 0 ? { type: 'end', tick, a, b, reason } : { type: 'end', tick, a: b, b: a, reason };
  }
}
