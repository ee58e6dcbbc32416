// Continuous collision: the time of impact of each pair with a continuous body that came to touch during a tick. See
// sweep.ts for how each body moves.

import { compareIds } from '../../core/order.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { BroadPhase } from '../broad-phase/broad-phase.ts';
import { canTouch, canTouchAny } from '../store/filter.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { overlapAt } from './pair-finder.ts';
import { maySweep, type Sweep, Sweeper, searchVolumeOf, sweepOf } from './sweep.ts';

/** Two slots that were apart, and met during a step. The entity in `a` has the lower id. */
export interface TimeOfImpact {
  readonly a: number;
  readonly b: number;
  readonly hit: ShapeCastHit<VecIn<Dimension>>;
  /** Whether they were apart again by its end. */
  readonly passed: boolean;
}

export class ContinuousCollision {
  readonly #broadPhase: BroadPhase;
  readonly #store: Store;
  readonly #sweeper: Sweeper;
  readonly #continuous = new Set<number>();
  #lastTickWithContinuous = -Infinity;
  /** Each tick's impacts are asked for again a tick later, to end the contacts of the pairs that passed through. */
  readonly #known = new Map<number, readonly TimeOfImpact[]>();

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
    this.#store = broadPhase.store;
    this.#sweeper = new Sweeper(this.#store);
  }

  /** Takes note of a closed tick. */
  note({ replaced, slots }: Journal): void {
    const { tick } = this.#store;
    for (const entry of replaced) this.#track(slots[entry]);
    if (this.#continuous.size > 0 || this.#firedAt(tick).length > 0) this.#lastTickWithContinuous = tick;
    for (const known of this.#known.keys()) if (known < tick - 1 || known > tick) this.#known.delete(known);
  }

  /** The same, for the slots as they are numbered now. */
  renewed(): ContinuousCollision {
    const renewed = new ContinuousCollision(this.#broadPhase);
    for (let slot = 0; slot < this.#store.slotCount; slot++) renewed.#track(slot);
    renewed.#lastTickWithContinuous = this.#lastTickWithContinuous;
    return renewed;
  }

  at(tick: number): readonly TimeOfImpact[] {
    if (tick > this.#lastTickWithContinuous || tick <= this.#store.firstTick) return [];
    const impacts = this.#known.get(tick) ?? this.#find(tick);
    this.#known.set(tick, impacts);
    return impacts;
  }

  #track(slot: number): void {
    const attributes = this.#store.attributesAt(slot, this.#store.tick);
    if (attributes?.continuous && canTouchAny(attributes)) this.#continuous.add(slot);
    else this.#continuous.delete(slot);
  }

  /** Every pair of interest has a continuous body and one that moved, so the smaller of those groups does the searching. */
  #searchersAt(tick: number): ReadonlySet<number> {
    const { count, slots } = this.#store.journal(tick);
    if (tick !== this.#store.tick || this.#continuous.size > count) return new Set(slots.subarray(0, count));
    const fired = this.#firedAt(tick);
    return fired.length === 0 ? this.#continuous : new Set([...this.#continuous, ...fired]);
  }

  /** The slots that a tick added with a `sweptFrom`. They are swept in that tick, even if they are not continuous. */
  #firedAt(tick: number): number[] {
    const { reshaped, slots, attributes } = this.#store.journal(tick);
    const added = reshaped.filter((entry) => attributes[entry] === undefined).map((entry) => slots[entry]);
    return added.filter((slot) => this.#store.attributesAt(slot, tick)?.sweptFrom !== undefined);
  }

  #find(tick: number): TimeOfImpact[] {
    const store = this.#store;
    const candidates = this.#broadPhase.candidatesSince(tick - 1);
    const searchers = this.#searchersAt(tick);
    const impacts: TimeOfImpact[] = [];
    for (const slot of searchers) {
      const own = sweepOf(store, slot, tick);
      if (!own || !canTouchAny(own.attributes)) continue;
      const visit = (otherSlot: number): number => {
        const attributes = store.attributesAt(otherSlot, tick);
        if (!attributes || !(own.swept || maySweep(attributes)) || !canTouch(own.attributes, attributes)) return 1;
        if (otherSlot <= slot && searchers.has(otherSlot)) return 1;
        const found = this.#timeOfImpact(tick, own, otherSlot);
        if (found) impacts.push(found);
        return 1;
      };
      candidates.along(...searchVolumeOf(store.space, own), visit, own.attributes.mask | 0);
    }
    return impacts;
  }

  #timeOfImpact(tick: number, own: Sweep, otherSlot: number): TimeOfImpact | undefined {
    const store = this.#store;
    if (this.#sweeper.staysClear(own, otherSlot, tick)) return undefined;
    // A turning sweep costs more than this test, and a straight one less.
    if (own.turning && overlapAt(store, tick - 1, own.slot, otherSlot)) return undefined;
    const other = sweepOf(store, otherSlot, tick) as Sweep;
    const [a, b] = compareIds(own.attributes.id, other.attributes.id) < 0 ? [own, other] : [other, own];
    const hit = a.swept || b.swept ? this.#sweeper.firstHit(a, b) : undefined;
    if (!hit || overlapAt(store, tick - 1, a.slot, b.slot)) return undefined;
    return { a: a.slot, b: b.slot, hit, passed: !overlapAt(store, tick, a.slot, b.slot) };
  }
}
