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
import { copyNumbers, resized, roomFor, sameNumbers } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import { BoundingSpheres, CORE_RADIUS, SPHERE_SIZE } from './bounding-spheres.ts';
import type { Families } from './families.ts';
import { Journal } from './journal.ts';
import { shiftOf } from './motion-bound.ts';

export const NO_SLOT = -1;

export class Store {
  readonly space: Space;
  readonly poseSize: number;
  readonly firstTick: number;
  readonly spheres: BoundingSpheres;
  /** Made by the first attachment. */
  families: Families | undefined;
  /** The last tick that was closed. Writes belong to the next, and reads of this one do not see them. */
  tick: number;
  /** Every slot in use is below this. */
  slotCount = 0;
  /** The length to give arrays that are indexed by slot. */
  capacity = 0;

  readonly #slots = new Map<Id, number>();
  readonly #attributes: (Attributes | undefined)[] = [];
  /** What the attributes say, in a row, for `find` and `read`. */
  readonly #ids: (Id | undefined)[] = [];
  readonly #shapes: (PreparedShape | undefined)[] = [];
  readonly #entities: (AnyEntity | undefined)[] = [];
  #poses = new Float64Array(0);
  /** The last tick that changed each slot, and its entry in that tick's journal. */
  #changedAt = new Float64Array(0);
  #entries = new Int32Array(0);
  readonly #freeSlots: number[] = [];
  #lastFound = NO_SLOT;

  /** Oldest first. The last is the open one. */
  readonly #journals: Journal[];
  readonly #spareJournals: Journal[] = [];
  readonly #depth: number;
  #oldestJournal: number;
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
    this.#depth = depth;
    this.#oldestJournal = firstTick;
    this.#open = new Journal(this.poseSize);
    this.#journals = [this.#open];
  }

  /** How many entities there are, with the open tick's writes. */
  get size(): number {
    return this.#slots.size;
  }

  /** The slot of an id, with the open tick's writes. */
  find(id: Id): number {
    // Games send their updates in the same order each tick, and the next slot is cheaper to try than the map.
    const next = this.#lastFound + 1;
    this.#lastFound = next < this.slotCount && this.#ids[next] === id ? next : (this.#slots.get(id) ?? NO_SLOT);
    return this.#lastFound;
  }

  /** The attributes in a slot that `find` gave. */
  attributesOf(slot: number): Attributes {
    return this.#attributes[slot] as Attributes;
  }

  /** Adds an entity at the rest pose, and returns its slot. */
  add(attributes: Attributes): number {
    const slot = this.#freeSlots.pop() ?? this.#newSlot();
    this.setAttributes(slot, attributes);
    this.#poses.set(this.space.restPose, slot * this.poseSize);
    this.#slots.set(attributes.id, slot);
    return slot;
  }

  remove(slot: number): void {
    const { id } = this.attributesOf(slot);
    if (this.#open.attributes[this.#save(slot)]) this.#open.removed.set(id, slot);
    this.setAttributes(slot, undefined);
    this.#slots.delete(id);
  }

  setAttributes(slot: number, attributes: Attributes | undefined): void {
    this.#save(slot);
    this.#attributes[slot] = attributes;
    this.#ids[slot] = attributes?.id;
    this.#shapes[slot] = attributes?.prepared;
  }

  /** Takes the given parts of the pose at `poses[at]`. */
  setPose(slot: number, poses: Float64Array, at: number, parts: number, teleport: boolean): void {
    const first = parts & POSITION ? 0 : this.space.dimension;
    const count = (parts & ORIENTATION ? this.poseSize : this.space.dimension) - first;
    const own = slot * this.poseSize + first;
    if (!teleport && sameNumbers(poses, at + first, this.#poses, own, count)) return;
    const entry = this.#save(slot);
    if (teleport) this.#open.teleported[entry] = 1;
    copyNumbers(poses, at + first, this.#poses, own, count);
  }

  /** Closes the open tick, opens the next, and returns the closed one's journal. */
  close(): Journal {
    const closed = this.#open;
    this.#measure(closed);
    this.tick++;
    if (this.#journals.length > this.#depth) {
      this.#open = this.#journals.shift() as Journal;
      this.#open.reset();
      this.#oldestJournal++;
    } else this.#open = this.#spareJournals.pop() ?? new Journal(this.poseSize);
    this.#journals.push(this.#open);
    return closed;
  }

  /** The poses of all slots after the last closed tick. Good until the next write. */
  presentPoses(): Float64Array {
    const { poseSize } = this;
    const { count, slots, poses } = this.#open;
    if (count === 0) return this.#poses.subarray(0, this.slotCount * poseSize);
    // A recipe is asking, in the middle of a step.
    const copy = this.#poses.slice(0, this.slotCount * poseSize);
    for (let entry = 0; entry < count; entry++)
      copyNumbers(poses, entry * poseSize, copy, slots[entry] * poseSize, poseSize);
    return copy;
  }

  /**
   * Undoes the one or more ticks after a given one, with nothing written since the last. `note` is lent a journal of that as if it were one
   * tick, except that a slot may pass from one entity straight to another.
   */
  rollback(tick: number, note: (journal: Journal) => void): void {
    const undone = this.#journals.splice(tick + 1 - this.#oldestJournal, this.tick - tick);
    for (const journal of undone) {
      for (let entry = 0; entry < journal.count; entry++) {
        if (journal.earlierTicks[entry] <= tick) this.#restore(journal, entry);
      }
    }
    this.tick = tick;
    // Those ticks can only have changed the top of the stack of free slots.
    const untouched = undone.reduce((left, { replaced }) => left - replaced.length, this.#freeSlots.length);
    const net = this.#open;
    this.#measure(net);
    this.families?.relink(net);
    for (const slot of new Set(this.#freeSlots.splice(Math.max(untouched, 0)))) {
      if (this.#attributes[slot] === undefined) this.#freeSlots.push(slot);
    }
    for (const journal of undone) journal.reset();
    this.#open = this.#journals[this.#journals.length - 1] = undone.pop() as Journal;
    note(net);
    net.reset();
    for (const journal of [net, ...undone]) this.#spareJournals.push(journal);
  }

  journal(tick: number): Journal {
    return this.#journals[tick - this.#oldestJournal];
  }

  /** Points `body` at what a slot held after a tick and returns its attributes, or undefined if it was empty. */
  read(slot: number, tick: number, body: Placed): Attributes | undefined {
    if (this.#changedAt[slot] > tick) return this.#readPast(slot, tick, body);
    body.prepared = this.#shapes[slot] as PreparedShape;
    body.poses = this.#poses;
    body.at = slot * this.poseSize;
    return this.#attributes[slot];
  }

  attributesAt(slot: number, tick: number): Attributes | undefined {
    if (this.#changedAt[slot] <= tick) return this.#attributes[slot];
    return this.#journalAfter(slot, tick).attributes[this.#foundEntry];
  }

  /** The entity in a slot that was not empty. It is built once, so an unchanged entity stays the same object. */
  entityAt(slot: number, tick: number): AnyEntity {
    if (this.#changedAt[slot] <= tick) {
      this.#entities[slot] ??= this.space.entity(this.attributesOf(slot), this.#poses, slot * this.poseSize);
      return this.#entities[slot];
    }
    const { entities, attributes, poses } = this.#journalAfter(slot, tick);
    const entry = this.#foundEntry;
    entities[entry] ??= this.space.entity(attributes[entry] as Attributes, poses, entry * this.poseSize);
    return entities[entry];
  }

  slotAt(id: Id, tick: number): number {
    const holds = (slot: number | undefined): slot is number =>
      slot !== undefined && this.attributesAt(slot, tick)?.id === id;
    let slot = this.#slots.get(id);
    for (let later = tick + 1; !holds(slot); later++) {
      if (later > this.tick + 1) return NO_SLOT;
      slot = this.journal(later).removed.get(id);
    }
    return slot;
  }

  /** Whether a tick made the slot's entity jump. */
  teleportedAt(slot: number, tick: number): boolean {
    if (this.#changedAt[slot] < tick) return false;
    const journal = this.#journalAfter(slot, tick - 1);
    return journal === this.journal(tick) && journal.teleported[this.#foundEntry] === 1;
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
    let entry = this.#entries[slot];
    let journal = this.journal(tick + 1);
    // Where the same entities move each tick they have the same entries, and the chain need not be walked.
    if (entry >= journal.count || journal.slots[entry] !== slot) {
      journal = this.journal(this.#changedAt[slot]);
      for (let earlier = journal.earlierTicks[entry]; earlier > tick; earlier = journal.earlierTicks[entry]) {
        entry = journal.earlierEntries[entry];
        journal = this.journal(earlier);
      }
    }
    this.#foundEntry = entry;
    return journal;
  }

  /** Journals a slot before its first change in a tick, and returns its entry. */
  #save(slot: number): number {
    if (this.#changedAt[slot] > this.tick) return this.#entries[slot];
    const journal = this.#open;
    const entry = journal.append();
    journal.slots[entry] = slot;
    journal.attributes[entry] = this.#attributes[slot];
    journal.entities[entry] = this.#entities[slot];
    journal.earlierTicks[entry] = this.#changedAt[slot];
    journal.earlierEntries[entry] = this.#entries[slot];
    journal.teleported[entry] = 0;
    copyNumbers(this.#poses, slot * this.poseSize, journal.poses, entry * this.poseSize, this.poseSize);
    this.#entities[slot] = undefined;
    this.#changedAt[slot] = this.tick + 1;
    this.#entries[slot] = entry;
    return entry;
  }

  /** Puts a slot back as an entry has it, and notes what it held in the open journal. */
  #restore(journal: Journal, entry: number): void {
    const slot = journal.slots[entry];
    const [present, earlier] = [this.#attributes[slot], journal.attributes[entry]];
    if (present === earlier) this.#save(slot);
    else {
      if (present && this.#slots.get(present.id) === slot) this.#slots.delete(present.id);
      if (earlier) this.#slots.set(earlier.id, slot);
      this.setAttributes(slot, earlier);
    }
    copyNumbers(journal.poses, entry * this.poseSize, this.#poses, slot * this.poseSize, this.poseSize);
    this.#entities[slot] = journal.entities[entry];
    this.#changedAt[slot] = journal.earlierTicks[entry];
    this.#entries[slot] = journal.earlierEntries[entry];
  }

  /** Finds how far each body moved, and brings the balls up to date. */
  #measure(journal: Journal): void {
    const { space, spheres, poseSize } = this;
    const poses = this.#poses;
    for (let entry = 0; entry < journal.count; entry++) {
      const slot = journal.slots[entry];
      const at = slot * poseSize;
      const after = this.#attributes[slot];
      if ((after !== journal.attributes[entry] || after === undefined) && this.#replacedBody(journal, entry))
        journal.motions[entry] = Infinity;
      else {
        const earlierAt = entry * poseSize;
        const swing =
          spheres.numbers[slot * SPHERE_SIZE + CORE_RADIUS] * space.turn(poses, at, journal.poses, earlierAt);
        journal.motions[entry] = shiftOf(space.dimension, poses, at, journal.poses, earlierAt) + swing;
      }
      spheres.place(slot, poses, at);
    }
  }

  /** Settles an entry whose attributes were replaced, and tells whether its body came, went or changed shape. */
  #replacedBody(journal: Journal, entry: number): boolean {
    const slot = journal.slots[entry];
    const after = this.#attributes[slot];
    const before = journal.attributes[entry];
    journal.replaced.push(entry);
    const family = after?.root === undefined ? slot : (this.#slots.get(after.root) as number);
    const regrouped = family !== this.spheres.families[slot];
    if (before?.layer !== after?.layer || before?.mask !== after?.mask || regrouped) journal.refiltered.push(slot);
    this.spheres.describe(slot, after, family);
    if (after === undefined) this.#freeSlots.push(slot);
    return after === undefined || before?.prepared !== after.prepared;
  }

  #newSlot(): number {
    if (this.slotCount === this.capacity) {
      this.capacity = roomFor(this.slotCount);
      this.#poses = resized(this.#poses, this.capacity * this.poseSize);
      this.#changedAt = resized(this.#changedAt, this.capacity, -Infinity);
      this.#entries = resized(this.#entries, this.capacity);
      this.spheres.resize(this.capacity);
    }
    for (const column of [this.#attributes, this.#ids, this.#shapes, this.#entities]) column.push(undefined);
    return this.slotCount++;
  }
}
