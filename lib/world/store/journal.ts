import type { Attributes } from '../../core/space.ts';
import { copyPose, isOversized, resized, roomFor } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';
import type { SlotTable } from './slot-table.ts';

/** What one tick overwrote: an entry for each slot that it changed, holding the state before. */
export class Journal {
  /** The tick whose writes it holds. */
  tick = 0;
  count = 0;
  slots = new Int32Array(0);
  poses = new Float64Array(0);
  /** Undefined where the slot was empty. */
  readonly attributes: (Attributes | undefined)[] = [];
  /** Filled when first asked for. */
  readonly entities: (AnyEntity | undefined)[] = [];
  /** The tick that changed the slot before this one, and its entry there. */
  earlierTicks = new Float64Array(0);
  earlierEntries = new Int32Array(0);
  teleported = new Uint8Array(0);
  /** The entries whose attributes were replaced. */
  readonly replaced: number[] = [];
  /** Once the tick is closed: those of them whose body came, went or changed shape. */
  readonly reshaped: number[] = [];
  /** Once the tick is closed: the slots whose layer, mask or family changed, as when an entity comes or goes. */
  readonly refiltered: number[] = [];
  /** The slots of the entities that the tick found and removed. */
  readonly removed = new Map<Id, number>();
  /** See `motionsOf`, which fills these. */
  motions = new Float64Array(0);
  measuredFor: unknown;
  /** The entries that have an entity. Most entities are never built. */
  readonly #built: number[] = [];
  #builtCount = 0;
  readonly #poseSize: number;

  constructor(poseSize: number) {
    this.#poseSize = poseSize;
  }

  /** Copies a slot's state, unless this tick has changed it already, and returns its entry. */
  save(table: SlotTable, slot: number): number {
    if (table.changedAt[slot] === this.tick) return table.entries[slot];
    const entry = this.#append(1);
    this.slots[entry] = slot;
    this.attributes[entry] = table.attributes[slot];
    if (table.entities[slot] !== undefined) this.#takeEntity(table, slot, entry);
    this.earlierTicks[entry] = table.changedAt[slot];
    this.earlierEntries[entry] = table.entries[slot];
    copyPose(table.poses, slot * this.#poseSize, this.poses, entry * this.#poseSize, this.#poseSize);
    table.changedAt[slot] = this.tick;
    table.entries[slot] = entry;
    return entry;
  }

  /** As `save`, in a few block copies, for consecutive slots that this tick has not changed yet. */
  saveRun(table: SlotTable, run: Int32Array): void {
    const first = run[0];
    const end = first + run.length;
    const start = this.#append(run.length);
    const { entries, attributes, entities } = table;
    const saved = this.attributes;
    this.slots.set(run, start);
    this.earlierTicks.set(table.changedAt.subarray(first, end), start);
    this.earlierEntries.set(entries.subarray(first, end), start);
    this.poses.set(table.poses.subarray(first * this.#poseSize, end * this.#poseSize), start * this.#poseSize);
    table.changedAt.fill(this.tick, first, end);
    for (let slot = first, entry = start; slot < end; slot++, entry++) {
      saved[entry] = attributes[slot];
      if (entities[slot] !== undefined) this.#takeEntity(table, slot, entry);
      entries[slot] = entry;
    }
  }

  keepEntity(entry: number, entity: AnyEntity): AnyEntity {
    this.entities[entry] = entity;
    this.#built[this.#builtCount++] = entry;
    return entity;
  }

  forgetEntities(): void {
    while (this.#builtCount > 0) this.entities[this.#built[--this.#builtCount]] = undefined;
  }

  /** Lets go of the attributes of its last use. Most have been overwritten by the time that a tick is closed. */
  dropLeftovers(): void {
    this.attributes.fill(undefined, this.count);
  }

  /** Gives each slot its new number. */
  renumber(numbers: Int32Array): void {
    for (let entry = 0; entry < this.count; entry++) this.slots[entry] = numbers[this.slots[entry]];
    for (const [at, slot] of this.refiltered.entries()) this.refiltered[at] = numbers[slot];
    for (const [id, slot] of this.removed) this.removed.set(id, numbers[slot]);
    this.#resize(this.count);
  }

  /** Empties it for another tick. */
  reset(tick: number): this {
    this.forgetEntities();
    // All that nothing else may hold. The rest waits for `dropLeftovers`.
    for (const entry of this.replaced) this.attributes[entry] = undefined;
    this.teleported.fill(0, 0, this.count);
    if (isOversized(this.slots.length, this.count)) this.#resize(0);
    this.replaced.length = this.reshaped.length = this.refiltered.length = 0;
    this.removed.clear();
    this.count = 0;
    this.tick = tick;
    this.measuredFor = undefined;
    return this;
  }

  #takeEntity(table: SlotTable, slot: number, entry: number): void {
    this.keepEntity(entry, table.entities[slot] as AnyEntity);
    table.entities[slot] = undefined;
  }

  /** Returns the first of some new entries. */
  #append(count: number): number {
    const first = this.count;
    this.count += count;
    if (this.count > this.slots.length) this.#resize(Math.max(roomFor(first), this.count));
    return first;
  }

  #resize(capacity: number): void {
    this.slots = resized(this.slots, capacity);
    this.poses = resized(this.poses, capacity * this.#poseSize);
    this.earlierTicks = resized(this.earlierTicks, capacity);
    this.earlierEntries = resized(this.earlierEntries, capacity);
    this.teleported = resized(this.teleported, capacity);
    this.motions = new Float64Array(0);
    this.measuredFor = undefined;
    this.#built.length = this.#builtCount;
    this.attributes.length = this.entities.length = capacity;
  }
}
