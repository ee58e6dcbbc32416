// The entities, each in a numbered slot. Only the present is stored whole: an earlier tick is read through the journals
// of the ticks after it, so history costs what changed. A slot stays empty for a tick before it is used again, so on two
// consecutive ticks it never holds different entities.

import type { Attributes, Placed, PreparedShape, Space } from '../../core/space.ts';
import { copyPose, isSparse } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import { BoundingSpheres } from './bounding-spheres.ts';
import { Families } from './families.ts';
import { History } from './history.ts';
import type { Journal } from './journal.ts';
import { type PoseRows, writePose, writePoses } from './pose-writes.ts';
import { type IdList, NO_SLOT, SlotTable } from './slot-table.ts';

export { NO_SLOT };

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
  #lastFound = NO_SLOT;
  /** Rises whenever an id may have lost its slot. */
  #idChanges = 0;
  readonly #history: History;

  /** Starts empty, with `firstTick` open. States can be read from `depth` ticks before the last closed one. */
  constructor(space: Space, firstTick: number, depth: number) {
    this.space = space;
    this.poseSize = space.restPose.length;
    this.firstTick = firstTick;
    this.spheres = new BoundingSpheres(space.dimension);
    this.tick = firstTick - 1;
    this.#table = new SlotTable(space.dimension, this.poseSize);
    this.#history = new History(this.poseSize, firstTick, depth);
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
  findAll(list: IdList): number {
    const { ids: wanted, slots } = list;
    if (list.foundAt === this.#idChanges) return wanted.length;
    const { count, ids, slotsById } = this.#table;
    for (let row = 0, slot = NO_SLOT; row < wanted.length; row++) {
      slot = ++slot < count && ids[slot] === wanted[row] ? slot : (slotsById.get(wanted[row]) ?? NO_SLOT);
      if (slot === NO_SLOT) return row;
      slots[row] = slot;
    }
    list.foundAt = this.#idChanges;
    return wanted.length;
  }

  /** The attributes in a slot that `find` gave. */
  attributesOf(slot: number): Attributes {
    return this.#table.attributes[slot] as Attributes;
  }

  /** Adds an entity at the rest pose, and returns its slot. */
  add(attributes: Attributes): number {
    const table = this.#table;
    const slot = table.take(this.tick + 1);
    this.spheres.resize(this.capacity);
    this.setAttributes(slot, attributes);
    table.poses.set(this.space.restPose, slot * this.poseSize);
    table.slotsById.set(attributes.id, slot);
    return slot;
  }

  remove(slot: number): void {
    const { id } = this.attributesOf(slot);
    const entry = this.#history.open.save(this.#table, slot);
    if (this.#history.open.attributes[entry]) this.#history.open.removed.set(id, slot);
    this.setAttributes(slot, undefined);
    this.#table.slotsById.delete(id);
    this.#idChanges++;
  }

  setAttributes(slot: number, attributes: Attributes | undefined): void {
    const entry = this.#history.open.save(this.#table, slot);
    const original = this.#history.open.attributes[entry];
    if (this.#table.attributes[slot] === original && attributes !== original) this.#history.open.replaced.push(entry);
    this.#table.setAttributes(slot, attributes);
  }

  /** Takes the given parts of the pose at `poses[at]`. */
  setPose(slot: number, poses: Float64Array, at: number, parts: number, teleport: boolean): void {
    writePose(this.#table, this.#history.open, slot, poses, at, parts, teleport);
  }

  /** Journals a slot, and points `body` at its pose for the caller to overwrite. */
  openPose(slot: number, body: Placed): void {
    this.#history.open.save(this.#table, slot);
    body.poses = this.#table.poses;
    body.at = slot * this.poseSize;
  }

  /** `setPose` for the rows from `from` to before `to`. */
  setPoses(rows: PoseRows, from: number, to: number): void {
    writePoses(this.#table, this.#history.open, rows, from, to);
  }

  /** Closes the open tick, opens the next, and returns the closed one's journal. */
  close(): Journal {
    const closed = this.#history.open;
    this.#settle(closed);
    closed.dropLeftovers();
    this.tick++;
    this.#history.openNext(this.tick + 1);
    return closed;
  }

  /**
   * Undoes the one or more ticks after a given one, with nothing written since the last. `note` is lent a journal of
   * that as if it were one tick, except that a slot may pass from one entity straight to another.
   */
  rollback(tick: number, note: (journal: Journal) => void): void {
    const undone = this.#history.takeAfter(tick);
    const net = undone.pop() as Journal;
    for (const journal of undone) {
      for (let entry = 0; entry < journal.count; entry++) {
        if (journal.earlierTicks[entry] <= tick) this.#restore(journal, entry);
      }
    }
    this.tick = net.tick = tick;
    this.#settle(net);
    this.families?.relink(net);
    for (const journal of undone) this.#history.recycle(journal);
    this.#history.openNext(tick + 1);
    note(net);
    this.#history.recycle(net);
  }

  /**
   * If most slots have been empty for as long as the journals reach, gives up those and renumbers the rest. Then it
   * returns the new number of each old slot, and whoever holds slots must follow. Nothing may have been written.
   */
  compact(): Int32Array | undefined {
    const table = this.#table;
    if (!isSparse(table.count, this.size)) return undefined;
    const needed = this.#history.journals.reduce((sum, { replaced }) => sum + replaced.length, this.size);
    if (!isSparse(table.count, needed)) return undefined;
    const oldest = this.#history.journals[0].tick;
    const kept = [...table.attributes.keys()].filter(
      (slot) => table.attributes[slot] || table.changedAt[slot] >= oldest,
    );
    const numbers = new Int32Array(table.count).fill(NO_SLOT);
    for (const [slot, old] of kept.entries()) numbers[old] = slot;
    this.#table = table.subset(kept);
    this.#idChanges++;
    this.#history.renumber(numbers);
    this.spheres.resize(this.capacity);
    this.families &&= new Families(this);
    for (let slot = 0; slot < kept.length; slot++) {
      this.#describe(slot);
      this.families?.link(slot, this.#table.attributes[slot]?.attachment);
    }
    return numbers;
  }

  journal(tick: number): Journal {
    return this.#history.at(tick);
  }

  /** The poses of all slots after the last closed tick. Good until the next write. */
  presentPoses(): Float64Array {
    const { poseSize } = this;
    const { count, slots, poses } = this.#history.open;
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
    return this.#history.firstAfter(this.#table, slot, tick).attributes[this.#history.foundEntry];
  }

  /** The entity in a slot that was not empty. It is built once, so an unchanged entity stays the same object. */
  entityAt(slot: number, tick: number): AnyEntity {
    const table = this.#table;
    if (table.changedAt[slot] <= tick) {
      table.entities[slot] ??= this.space.entity(this.attributesOf(slot), table.poses, slot * this.poseSize);
      return table.entities[slot];
    }
    const journal = this.#history.firstAfter(table, slot, tick);
    const entry = this.#history.foundEntry;
    const attributes = journal.attributes[entry] as Attributes;
    return (
      journal.entities[entry] ??
      journal.keepEntity(entry, this.space.entity(attributes, journal.poses, entry * this.poseSize))
    );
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
    const journal = this.#history.firstAfter(this.#table, slot, tick - 1);
    return journal.tick === tick && journal.teleported[this.#history.foundEntry] === 1;
  }

  #readPast(slot: number, tick: number, body: Placed): Attributes | undefined {
    const journal = this.#history.firstAfter(this.#table, slot, tick);
    const attributes = journal.attributes[this.#history.foundEntry];
    if (attributes !== undefined) body.prepared = attributes.prepared;
    body.poses = journal.poses;
    body.at = this.#history.foundEntry * this.poseSize;
    return attributes;
  }

  /** Puts a slot back as an entry has it, and notes what it held in the open journal. */
  #restore(journal: Journal, entry: number): void {
    const table = this.#table;
    const slot = journal.slots[entry];
    const [present, earlier] = [table.attributes[slot], journal.attributes[entry]];
    if (present !== earlier) {
      this.#idChanges++;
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
      if (after === undefined) this.#table.release(slot);
    }
  }

  #describe(slot: number): void {
    const attributes = this.#table.attributes[slot];
    const family = attributes?.root === undefined ? slot : (this.#table.slotsById.get(attributes.root) as number);
    this.spheres.describe(slot, attributes, family);
  }
}
