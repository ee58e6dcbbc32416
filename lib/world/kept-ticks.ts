// The ticks that a world still remembers: each one's updates, and its frame until that expires. The store keeps the
// entities of the same ticks.
import type { Lease, WorldFrame } from './frame.ts';
import type { Batch } from './updates/batch.ts';

/** A frame's contact changes compare it with the tick before, whose passes come from the tick before that. */
const CONTACT_LOOKBACK = 2;

/** How many ticks before its own a frame needs. */
export function lookBackOf(history: number): number {
  return Math.max(history, CONTACT_LOOKBACK);
}

interface LiveFrame {
  readonly frame: WorldFrame;
  readonly lease: Lease;
}

function whyUndone(tick: number, rolledBackTo: number): () => string {
  return () => `The frame of tick ${tick} has expired: it was undone by a rollback to tick ${rolledBackTo}.`;
}

export class KeptTicks {
  readonly #firstTick: number;
  readonly #history: number;
  /** Both oldest first, and ending with the present tick. */
  readonly #frames: LiveFrame[] = [];
  readonly #batches: Batch[] = [];
  /** Emptied batches, to be used again. */
  readonly spareBatches: Batch[] = [];

  constructor(firstTick: number, history: number) {
    this.#firstTick = firstTick;
    this.#history = history;
  }

  get present(): WorldFrame {
    return this.#frames[this.#frames.length - 1].frame;
  }

  /** The tick of the oldest frame that has not expired. */
  get oldestFrame(): number {
    return this.#frames[0].frame.tick;
  }

  /** The oldest tick whose entities that frame needs. The updates of every later tick are kept. */
  get oldestState(): number {
    return Math.max(this.#firstTick, this.oldestFrame - lookBackOf(this.#history));
  }

  add(frame: WorldFrame, lease: Lease, batch: Batch): void {
    this.#frames.push({ frame, lease });
    this.#batches.push(batch);
    this.expireBefore(frame.tick - this.#history);
  }

  expireBefore(tick: number): void {
    while (this.oldestFrame < tick) this.#frames.shift()?.lease.end();
    // The world's first frame has no tick before it, but still answers from its own batch.
    const needed = this.present.tick - Math.min(this.oldestState, this.oldestFrame - 1);
    while (this.#batches.length > needed) this.recycle(this.#batches.shift() as Batch);
  }

  /** Expires the frames after a tick. Returns the batch of the first of them, if there is one. */
  undoAfter(tick: number): Batch | undefined {
    const count = this.present.tick - tick;
    if (count === 0) return undefined;
    for (const { frame, lease } of this.#frames.splice(-count)) lease.end(whyUndone(frame.tick, tick));
    const [next, ...later] = this.#batches.splice(-count);
    for (const batch of later) this.recycle(batch);
    return next;
  }

  recycle(batch: Batch): void {
    batch.reset();
    if (this.spareBatches.length <= this.#history) this.spareBatches.push(batch);
  }

  /** Gives each slot in the batches its new number. */
  renumber(numbers: Int32Array): void {
    for (const batch of this.#batches) batch.renumber(numbers);
    this.spareBatches.length = 0;
  }

  frameAt(tick: number): WorldFrame {
    return this.#frames[tick - this.oldestFrame].frame;
  }

  batchAt(tick: number): Batch {
    return this.#batches[this.#batches.length - 1 - (this.present.tick - tick)];
  }
}
