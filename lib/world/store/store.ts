// The entities, each in a numbered slot. Only the present is stored whole: an earlier tick is read through the journals
// of the ticks after it, so history costs what changed. A slot stays empty for a tick before it is used again, so on two
// consecutive ticks it never holds different entities.

import {
  type Attributes,
  ORIENTATION,
  type Placed,
  POSITION,
  type PreparedShape,
  type Space,
} from '../../core/space.ts';
import { copyNumbers, copyPose, sameNumbers } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import { BoundingSpheres } from './bounding-spheres.ts';
import { Families } from './families.ts';
import { Journal } from './journal.ts';
import { NO_SLOT, SlotTable } from './slot-table.ts';

export { NO_SLOT };

/** From this many consecutive slots on, block copies are faster than a loop. */
const MIN_RUN = 12;

/** A store of at least this many slots is compacted once it needs fewer than one in SPARSE. */
const MIN_COMPACTED = 1024;
const SPARSE = 4;

export class Store {
  readonly space: Space;
  readonly poseSize: number;
  readonly firstTick: number;
  readonly spheres: BoundingSpheres;
  /** Made by the first attachment. */
  families: Families | undefined;
  /** The last tick that was closed. Writes belong to the next, and reads of this one do not see them. */
  tick: number;

  #table: SlotTable;
  #freeSlots: number[] = [];
  #lastFound = NO_SLOT;
  /** Oldest first. The last is the open one. */
  readonly #journals: Journal[];
  readonly #spareJournals: Journal[] = [];
  readonly #depth: number;
  #open: Journal;
  /** The second result of `#journalAfter`. */
  #foundEntry = 0;

  /** Starts empty, with `firstTick` open. States can be read from `depth` ticks before the last closed one. */
  constructor(space: Space, firstTick: number, depth: number) {
    this.space = space;
    this.poseSize = space.restPose.length;
    this.firstTick = firstTick;
    this.spheres = new BoundingSpheres(space.dimension);
    this.tick = firstTick - 1;
    this.#table = new SlotTable(this.poseSize);
    this.#depth = depth;
    this.#open = new Journal(this.poseSize).reset(firstTick);
    this.#journals = [this.#open];
  }

  /** How many entities there are, with the open tick's writes. */
  get size(): number {
    return this.#table.slotsById.size;
  }

  /** Every slot in use is below this. */
  get slotCount(): number {
    return this.#table.count;
  }

  /** The length to give arrays that are indexed by slot. */
  get capacity(): number {
    return this.#table.entries.length;
  }

  /** The slot of an id, with the open tick's writes. */
  find(id: Id): number {
    // Games send their updates in the same order each tick, and the next slot is cheaper to try than the map.
    const { count, ids, slotsById } = this.#table;
    const next = this.#lastFound + 1;
    this.#lastFound = next < count && ids[next] === id ? next : (slotsById.get(id) ?? NO_SLOT);
    return this.#lastFound;
  }

  /** Writes the slot of each id, up to the first that has none, and returns how many it found. */
  findAll(wanted: readonly Id[], slots: Int32Array): number {
    const { count, ids, slotsById } = this.#table;
    for (let row = 0, slot = NO_SLOT; row < wanted.length; row++) {
      slot = ++slot < count && ids[slot] === wanted[row] ? slot : (slotsById.get(wanted[row]) ?? NO_SLOT);
      if (slot === NO_SLOT) return row;
      slots[row] = slot;
    }
    return wanted.length;
  }

  /** The attributes in a slot that `find` gave. */
  attributesOf(slot: number): Attributes {
    return this.#table.attributes[slot] as Attributes;
  }

  /** Adds an entity at the rest pose, and returns its slot. */
  add(attributes: Attributes): number {
    const table = this.#table;
    const slot = this.#freeSlots.pop() ?? table.append();
    this.spheres.resize(this.capacity);
    this.setAttributes(slot, attributes);
    table.poses.set(this.space.restPose, slot * this.poseSize);
    table.slotsById.set(attributes.id, slot);
    return slot;
  }

  remove(slot: number): void {
    const { id } = this.attributesOf(slot);
    const entry = this.#open.save(this.#table, slot);
    if (this.#open.attributes[entry]) this.#open.removed.set(id, slot);
    this.setAttributes(slot, undefined);
    this.#table.slotsById.delete(id);
  }

  setAttributes(slot: number, attributes: Attributes | undefined): void {
    const entry = this.#open.save(this.#table, slot);
    const original = this.#open.attributes[entry];
    if (this.#table.attributes[slot] === original && attributes !== original) this.#open.replaced.push(entry);
    this.#table.setAttributes(slot, attributes);
  }

  /** Takes the given parts of the pose at `poses[at]`. */
  setPose(slot: number, poses: Float64Array, at: number, parts: number, teleport: boolean): void {
    const table = this.#table;
    const first = parts & POSITION ? 0 : this.space.dimension;
    const count = (parts & ORIENTATION ? this.poseSize : this.space.dimension) - first;
    const own = slot * this.poseSize + first;
    if (!teleport && sameNumbers(poses, at + first, table.poses, own, count)) return;
    const entry = this.#open.save(table, slot);
    if (teleport) this.#open.teleported[entry] = 1;
    copyNumbers(poses, at + first, table.poses, own, count);
  }

  /** Journals a slot, and points `body` at its pose for the caller to overwrite. */
  openPose(slot: number, body: Placed): void {
    this.#open.save(this.#table, slot);
    body.poses = this.#table.poses;
    body.at = slot * this.poseSize;
  }

  /** `setPose` for the rows from `from` to before `to`, each a slot and a pose of which the position is given. */
  setPoses(slots: Int32Array, poses: Float64Array, from: number, to: number, parts: number): void {
    const { poseSize } = this;
    for (let row = from; row < to; ) {
      const end = this.#endOfRun(slots, poses, row, to);
      if (end - row >= MIN_RUN) this.#setRun(slots[row], poses.subarray(row * poseSize, end * poseSize), parts);
      else for (let each = row; each < end; each++) this.setPose(slots[each], poses, each * poseSize, parts, false);
      if (end === row) this.setPose(slots[row], poses, row * poseSize, parts, false);
      row = Math.max(end, row + 1);
    }
  }

  /** Closes the open tick, opens the next, and returns the closed one's journal. */
  close(): Journal {
    const closed = this.#open;
    this.#settle(closed);
    this.tick++;
    const unused = this.#journals.length > this.#depth ? this.#journals.shift() : this.#spareJournals.pop();
    this.#open = (unused ?? new Journal(this.poseSize)).reset(this.tick + 1);
    this.#journals.push(this.#open);
    return closed;
  }

  /**
   * Undoes the one or more ticks after a given one, with nothing written since the last. `note` is lent a journal of
   * that as if it were one tick, except that a slot may pass from one entity straight to another.
   */
  rollback(tick: number, note: (journal: Journal) => void): void {
    const net = this.#open;
    const undone = this.#journals.splice(tick + 1 - this.#journals[0].tick, this.tick - tick);
    for (const journal of undone) {
      for (let entry = 0; entry < journal.count; entry++) {
        if (journal.earlierTicks[entry] <= tick) this.#restore(journal, entry);
      }
    }
    this.tick = net.tick = tick;
    // Those ticks can only have changed the top of the stack of free slots.
    const untouched = undone.reduce((left, { replaced }) => left - replaced.length, this.#freeSlots.length);
    this.#settle(net);
    this.families?.relink(net);
    for (const slot of new Set(this.#freeSlots.splice(Math.max(untouched, 0)))) {
      if (this.#table.attributes[slot] === undefined) this.#freeSlots.push(slot);
    }
    this.#open = this.#journals[this.#journals.length - 1] = (undone.pop() as Journal).reset(tick + 1);
    note(net);
    for (const journal of [net, ...undone]) this.#spareJournals.push(journal.reset(0));
  }

  /**
   * If most slots have been empty for as long as the journals reach, gives up those and renumbers the rest. Then it
   * returns the new number of each old slot, and whoever holds slots must follow. Nothing may have been written.
   */
  compact(): Int32Array | undefined {
    const table = this.#table;
    if (table.count < MIN_COMPACTED || SPARSE * this.size > table.count) return undefined;
    const needed = this.#journals.reduce((sum, { replaced }) => sum + replaced.length, this.size);
    if (SPARSE * needed > table.count) return undefined;
    const oldest = this.#journals[0].tick;
    const kept = [...table.attributes.keys()].filter(
      (slot) => table.attributes[slot] || table.changedAt[slot] >= oldest,
    );
    const numbers = new Int32Array(table.count).fill(NO_SLOT);
    for (const [slot, old] of kept.entries()) numbers[old] = slot;
    this.#table = table.subset(kept);
    this.#freeSlots = this.#freeSlots.map((slot) => numbers[slot]).filter((slot) => slot !== NO_SLOT);
    for (const journal of this.#journals) journal.renumber(numbers);
    this.#spareJournals.length = 0;
    this.spheres.resize(this.capacity);
    this.families &&= new Families(this);
    for (let slot = 0; slot < kept.length; slot++) {
      this.#describe(slot);
      this.families?.link(slot, this.#table.attributes[slot]?.attachment);
    }
    return numbers;
  }

  journal(tick: number): Journal {
    return this.#journals[tick - this.#journals[0].tick];
  }

  /** The poses of all slots after the last closed tick. Good until the next write. */
  presentPoses(): Float64Array {
    const { poseSize } = this;
    const { count, slots, poses } = this.#open;
    const latest = this.#table.poses.subarray(0, this.slotCount * poseSize);
    // Writes are open only if a recipe is asking, in the middle of a step.
    const present = count === 0 ? latest : latest.slice();
    for (let entry = 0; entry < count; entry++)
      copyPose(poses, entry * poseSize, present, slots[entry] * poseSize, poseSize);
    return present;
  }

  /** Points `body` at what a slot held after a tick and returns its attributes, or undefined if it was empty. */
  read(slot: number, tick: number, body: Placed): Attributes | undefined {
    const table = this.#table;
    if (table.changedAt[slot] > tick) return this.#readPast(slot, tick, body);
    body.prepared = table.shapes[slot] as PreparedShape;
    body.poses = table.poses;
    body.at = slot * this.poseSize;
    return table.attributes[slot];
  }

  attributesAt(slot: number, tick: number): Attributes | undefined {
    if (this.#table.changedAt[slot] <= tick) return this.#table.attributes[slot];
    return this.#journalAfter(slot, tick).attributes[this.#foundEntry];
  }

  /** The entity in a slot that was not empty. It is built once, so an unchanged entity stays the same object. */
  entityAt(slot: number, tick: number): AnyEntity {
    const isLatest = this.#table.changedAt[slot] <= tick;
    const { entities, attributes, poses } = isLatest ? this.#table : this.#journalAfter(slot, tick);
    const at = isLatest ? slot : this.#foundEntry;
    entities[at] ??= this.space.entity(attributes[at] as Attributes, poses, at * this.poseSize);
    return entities[at];
  }

  slotAt(id: Id, tick: number): number {
    const holds = (slot: number | undefined): slot is number =>
      slot !== undefined && this.attributesAt(slot, tick)?.id === id;
    let slot = this.#table.slotsById.get(id);
    for (let later = tick + 1; !holds(slot); later++) {
      if (later > this.tick + 1) return NO_SLOT;
      slot = this.journal(later).removed.get(id);
    }
    return slot;
  }

  /** Whether a tick made the slot's entity jump. */
  teleportedAt(slot: number, tick: number): boolean {
    if (this.#table.changedAt[slot] < tick) return false;
    const journal = this.#journalAfter(slot, tick - 1);
    return journal.tick === tick && journal.teleported[this.#foundEntry] === 1;
  }

  #readPast(slot: number, tick: number, body: Placed): Attributes | undefined {
    const journal = this.#journalAfter(slot, tick);
    const attributes = journal.attributes[this.#foundEntry];
    if (attributes !== undefined) body.prepared = attributes.prepared;
    body.poses = journal.poses;
    body.at = this.#foundEntry * this.poseSize;
    return attributes;
  }

  /** The first journal after a tick that has the slot, of which there must be one. */
  #journalAfter(slot: number, tick: number): Journal {
    let entry = this.#table.entries[slot];
    let journal = this.journal(tick + 1);
    // Where the same entities move each tick they have the same entries, and the chain need not be walked.
    if (entry >= journal.count || journal.slots[entry] !== slot) {
      journal = this.journal(this.#table.changedAt[slot]);
      for (let earlier = journal.earlierTicks[entry]; earlier > tick; earlier = journal.earlierTicks[entry]) {
        entry = journal.earlierEntries[entry];
        journal = this.journal(earlier);
      }
    }
    this.#foundEntry = entry;
    return journal;
  }

  /** The first row from `from` on that does not move the next slot, or moves one that this tick has changed already. */
  #endOfRun(slots: Int32Array, poses: Float64Array, from: number, to: number): number {
    const { poses: own, changedAt } = this.#table;
    const { poseSize, tick } = this;
    let row = from;
    for (let slot = slots[row]; row < to && slots[row] === slot && changedAt[slot] <= tick; row++, slot++) {
      const at = row * poseSize;
      const ownAt = slot * poseSize;
      if (poses[at] === own[ownAt] && poses[at + 1] === own[ownAt + 1]) break;
    }
    return row;
  }

  #setRun(first: number, poses: Float64Array, parts: number): void {
    const { poseSize } = this;
    const own = this.#table.poses;
    const start = first * poseSize;
    this.#open.saveRun(this.#table, first, first + poses.length / poseSize);
    if (parts & ORIENTATION) own.set(poses, start);
    else
      for (let at = 0; at < poses.length; at += poseSize) copyNumbers(poses, at, own, start + at, this.space.dimension);
  }

  /** Puts a slot back as an entry has it, and notes what it held in the open journal. */
  #restore(journal: Journal, entry: number): void {
    const table = this.#table;
    const slot = journal.slots[entry];
    const [present, earlier] = [table.attributes[slot], journal.attributes[entry]];
    if (present !== earlier) {
      if (present && table.slotsById.get(present.id) === slot) table.slotsById.delete(present.id);
      if (earlier) table.slotsById.set(earlier.id, slot);
    }
    this.setAttributes(slot, earlier);
    copyPose(journal.poses, entry * this.poseSize, table.poses, slot * this.poseSize, this.poseSize);
    table.entities[slot] = journal.entities[entry];
    table.changedAt[slot] = journal.earlierTicks[entry];
    table.entries[slot] = journal.earlierEntries[entry];
  }

  /** Works out what the replaced attributes of a journal change, and frees the slots that were emptied. */
  #settle(journal: Journal): void {
    for (const entry of journal.replaced) {
      const slot = journal.slots[entry];
      const [before, after] = [journal.attributes[entry], this.#table.attributes[slot]];
      const family = this.spheres.families[slot];
      this.#describe(slot);
      const regrouped = family !== this.spheres.families[slot];
      if (before?.layer !== after?.layer || before?.mask !== after?.mask || regrouped) journal.refiltered.push(slot);
      if (after === undefined || before?.prepared !== after.prepared) journal.reshaped.push(entry);
      if (after === undefined) this.#freeSlots.push(slot);
    }
  }

  #describe(slot: number): void {
    const attributes = this.#table.attributes[slot];
    const family = attributes?.root === undefined ? slot : (this.#table.slotsById.get(attributes.root) as number);
    this.spheres.describe(slot, attributes, family);
  }
}
