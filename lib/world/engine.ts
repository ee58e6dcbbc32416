import { readCount, refuse } from '../core/input/check.ts';
import type { Space } from '../core/space.ts';
import type { Id } from '../core/types/entities.ts';
import { BroadPhase } from './broad-phase/broad-phase.ts';
import { ContactManager } from './contacts/contact-manager.ts';
import { type Backing, Lease, WorldFrame } from './frame.ts';
import { KeptTicks, lookBackOf } from './kept-ticks.ts';
import { WorldAtTime } from './queries/world-at-time.ts';
import type { IdList } from './store/slot-table.ts';
import { NO_SLOT, Store } from './store/store.ts';
import { firstTimeline, forkOf } from './timeline.ts';
import { applyBatch } from './updates/apply.ts';
import { Batch, type Rows } from './updates/batch.ts';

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
  readonly store: Store;
  readonly kept: KeptTicks;
  /** The latest tick reached on any timeline. A frame of this tick or an earlier one is redone. */
  latestTick = -1;
  #timeline = firstTimeline();
  readonly #broadPhase: BroadPhase;
  readonly #contacts: ContactManager;
  readonly #history: number;
  readonly #idLists: IdList[] = [];
  #queue: Batch;
  /** A recipe may enqueue updates while the store is only part of the way through a tick. */
  #applying = false;

  /** The first step makes the frame of `firstTick`. */
  constructor(space: Space, firstTick: number, history: number) {
    // The oldest frame that still answers can itself look back.
    this.store = new Store(space, firstTick, history + lookBackOf(history));
    this.kept = new KeptTicks(firstTick, history);
    this.#broadPhase = new BroadPhase(this.store);
    this.#contacts = new ContactManager(this.#broadPhase);
    this.#history = history;
    this.#queue = new Batch(space, this.#idLists);
  }

  get frame(): WorldFrame {
    return this.kept.present;
  }

  /** Checks and copies updates now, for the next step. A `Batch` has been checked already, and replaces the queue. */
  enqueue(updates: unknown): void {
    if (updates instanceof Batch) this.#queue = updates;
    else this.#queue.pushAll(updates, this.#applying ? undefined : this.store);
  }

  /** `ages` is for a first step that restores a world: when each entity was really added. */
  step(ages?: ReadonlyMap<Id, number>): WorldFrame {
    const store = this.store;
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
    const redone = tick <= this.latestTick;
    if (!redone) this.latestTick = tick;
    const { kept, latestTick } = this;
    const backing = { broadPhase, contacts: this.#contacts, world, batch, kept, latestTick, earliest, answers: {} };
    const lease = leaseFor(backing, tick, history);
    const { dimension } = store.space;
    const frame = new WorldFrame(
      { dimension, tick, history, size: store.size, redone, timeline: this.#timeline, ...outcome },
      lease,
    );
    kept.add(frame, lease, batch);
    this.#compact();
    return frame;
  }

  /** Notes that what is queued now was left by the present frame's subscribers. A rollback to it puts that back. */
  keepReactions(): void {
    this.#queue.keepReactions();
  }

  queued(): Rows {
    if (this.#applying) throw new Error('save was called from a recipe, in the middle of a tick');
    return this.#queue.rows();
  }

  /** Returns to a frame that has not expired. */
  rollback(value: unknown): WorldFrame {
    const { kept, store } = this;
    const tick = readCount(value, 'the tick to roll back to');
    if (tick < kept.oldestFrame || tick > store.tick) {
      const window = `from ${kept.oldestFrame} to ${store.tick}`;
      refuse('the tick to roll back to', `${window} (the frames kept by the history option, ${this.#history})`, tick);
    }
    const next = kept.undoAfter(tick);
    if (next) {
      kept.recycle(this.#queue);
      this.#queue = next;
      store.rollback(tick, (journal) => {
        this.#broadPhase.note(journal);
        this.#contacts.noteRollback(journal);
      });
    }
    this.#queue.rewind();
    this.#timeline = forkOf(this.#timeline, kept.present);
    return kept.present;
  }

  /** Gives back the memory of a world that has shrunk. */
  #compact(): void {
    const numbers = this.store.compact();
    if (!numbers) return;
    this.#broadPhase.reset();
    this.#contacts.reset();
    this.#idLists.length = 0;
    this.#queue.renumber(numbers);
    this.kept.renumber(numbers);
  }

  /** Whatever a recipe enqueues from here on waits for the next tick. */
  #takeQueue(): Batch {
    const batch = this.#queue;
    this.#queue = this.kept.spareBatches.pop() ?? new Batch(this.store.space, this.#idLists);
    return batch;
  }
}
