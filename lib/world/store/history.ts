import { Journal } from './journal.ts';
import type { SlotTable } from './slot-table.ts';

/** The journals of the latest ticks. Those that fall out of use are kept to be filled again. */
export class History {
  /** Oldest first. The last is the open one. */
  readonly journals: Journal[];
  /** That of the tick being written. */
  open: Journal;
  /** The second result of `firstAfter`. */
  foundEntry = 0;
  readonly #spares: Journal[] = [];
  readonly #poseSize: number;
  readonly #depth: number;

  /** It keeps `depth` closed journals. */
  constructor(poseSize: number, firstTick: number, depth: number) {
    this.#poseSize = poseSize;
    this.#depth = depth;
    this.open = new Journal(poseSize).reset(firstTick);
    this.journals = [this.open];
  }

  at(tick: number): Journal {
    return this.journals[tick - this.journals[0].tick];
  }

  /** Opens a journal for a tick, which must follow the last one that it has. */
  openNext(tick: number): void {
    const unused = this.journals.length > this.#depth ? this.journals.shift() : this.#spares.pop();
    this.open = (unused ?? new Journal(this.#poseSize)).reset(tick);
    this.journals.push(this.open);
  }

  /** Takes out the journals after a tick, with the open one last. `openNext` must follow. */
  takeAfter(tick: number): Journal[] {
    return this.journals.splice(tick + 1 - this.journals[0].tick);
  }

  recycle(journal: Journal): void {
    journal.reset(0).dropLeftovers();
    this.#spares.push(journal);
  }

  /** The first journal after a tick that has the slot, of which there must be one. */
  firstAfter(table: SlotTable, slot: number, tick: number): Journal {
    let entry = table.entries[slot];
    let journal = this.at(tick + 1);
    // Where the same entities move each tick they have the same entries, and the chain need not be walked.
    if (entry >= journal.count || journal.slots[entry] !== slot) {
      journal = this.at(table.changedAt[slot]);
      for (let earlier = journal.earlierTicks[entry]; earlier > tick; earlier = journal.earlierTicks[entry]) {
        entry = journal.earlierEntries[entry];
        journal = this.at(earlier);
      }
    }
    this.foundEntry = entry;
    return journal;
  }

  /** Gives each slot its new number, and lets go of all spare room. */
  renumber(numbers: Int32Array): void {
    for (const journal of this.journals) journal.renumber(numbers);
    this.#spares.length = 0;
  }
}
