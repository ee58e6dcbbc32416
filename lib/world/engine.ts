import type { Space } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { BroadPhase } from './broad-phase/broad-phase.ts';
import { ContactManager } from './contacts/contact-manager.ts';
import { type Backing, Lease, WorldFrame } from './frame.ts';
import { WorldAtTime } from './queries/world-at-time.ts';
import { NO_SLOT, Store } from './store/store.ts';
import { applyBatch } from './updates/apply.ts';
import { Batch } from './updates/batch.ts';

/** A frame's contact changes compare it with the tick before, whose passes come from the tick before that. */
const CONTACT_LOOKBACK = 2;

function leaseFor(backing: Backing, tick: number, history: number): Lease {
  return new Lease(
    backing,
    () =>
      `The frame of tick ${tick} has expired: the world's history option is ${history}, so it answered until tick ` +
      `${tick + history}. Ask it before delaying it, or keep more history.`,
  );
}

/** The world without its streams: updates in, a frame a tick out. */
export class Engine {
  readonly #store: Store;
  readonly #broadPhase: BroadPhase;
  readonly #contacts: ContactManager;
  readonly #history: number;
  /** Of the frames that still answer, oldest first. */
  readonly #leases: Lease[] = [];
  #queue: Batch;
  #spare: Batch | undefined;
  /** A recipe may enqueue updates while the store is only part of the way through a tick. */
  #applying = false;

  /** The first step makes the frame of `firstTick`. */
  constructor(space: Space, firstTick: number, history: number) {
    // The oldest frame that still answers can itself look back.
    this.#store = new Store(space, firstTick, history + Math.max(history, CONTACT_LOOKBACK));
    this.#broadPhase = new BroadPhase(this.#store);
    this.#contacts = new ContactManager(this.#broadPhase);
    this.#history = history;
    this.#queue = new Batch(space);
  }

  /** Checks and copies updates now, for the next step. */
  enqueue(updates: unknown): void {
    const store = this.#applying ? undefined : this.#store;
    if (!Array.isArray(updates)) this.#queue.push(updates, store);
    else for (let index = 0; index < updates.length; index++) this.#queue.push(updates[index], store);
  }

  /** `ages` is for a first step that restores a world: when each entity was really added. */
  step(ages?: ReadonlyMap<Id, number>): WorldFrame {
    const store = this.#store;
    const history = this.#history;
    const tick = store.tick + 1;
    const earliest = Math.max(store.firstTick, tick - history);
    const batch = this.#takeQueue();
    this.#applying = true;
    const outcome = applyBatch(store, batch, earliest);
    this.#applying = false;
    for (const [id, addedAt] of ages ?? []) {
      const slot = store.find(id);
      if (slot !== NO_SLOT) store.setAttributes(slot, { ...store.attributesOf(slot), addedAt });
    }
    const journal = store.close();
    this.#broadPhase.note(journal);
    this.#contacts.note(journal);
    // Few will ask for the entities of an expired frame again, and keeping them all makes each collection slow.
    if (tick - history >= store.firstTick) store.journal(tick - history).forgetEntities();

    const broadPhase = this.#broadPhase;
    const world = new WorldAtTime(broadPhase, tick);
    const lease = leaseFor(
      { broadPhase, contacts: this.#contacts, world, batch, earliest, answers: {} },
      tick,
      history,
    );
    this.#leases.push(lease);
    if (this.#leases.length > history + 1) this.#expire(this.#leases.shift() as Lease);
    return new WorldFrame({ dimension: store.space.dimension, tick, history, size: store.size, ...outcome }, lease);
  }

  /** Whatever a recipe enqueues from here on waits for the next tick. */
  #takeQueue(): Batch {
    const batch = this.#queue;
    this.#queue = this.#spare ?? new Batch(this.#store.space);
    this.#spare = undefined;
    return batch;
  }

  #expire(lease: Lease): void {
    this.#spare = lease.use().batch;
    this.#spare.reset();
    lease.end();
  }
}
