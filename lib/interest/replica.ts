import { cursor } from '../core/placed.ts';
import type { PreparedShape, Space } from '../core/space.ts';
import { isSparse, resized, roomFor } from '../core/typed-arrays.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import { NO_SLOT } from '../world/store/slot-table.ts';
import { Bodies } from './bodies.ts';

/** What the last changes did to a slot. */
export const WRITTEN = 1;
export const REMOVED = 2;

/** An array by slot, after a compaction. The slots that are kept stay in their order. */
export function renumbered<T>(bySlot: readonly T[], numbers: Int32Array): T[] {
  return Array.from(numbers.keys())
    .filter((slot) => numbers[slot] !== NO_SLOT)
    .map((slot) => bySlot[slot]);
}

/** A copy of some of a world's entities, each in a numbered slot. It needs only each frame's changes. */
export class EntityReplica {
  /** The layers of the entities that belong in it. */
  readonly mask: number;
  bodies: Bodies;
  /** By slot. A removed entity stays until `forgetChanges`. */
  entities: (AnyEntity | undefined)[] = [];
  ids: (Id | undefined)[] = [];
  layers = new Int32Array(0);
  /** The first `writtenCount` are the slots that the last changes added or changed. */
  written = new Int32Array(0);
  writtenCount = 0;
  /** The slots that they emptied. */
  removed: number[] = [];
  /** WRITTEN, REMOVED or 0, by slot. */
  changeKinds = new Uint8Array(0);
  /** The changes that would take the last ones back. */
  inverse: { added: AnyEntity[]; changed: AnyEntity[]; removed: AnyEntity[] } = { added: [], changed: [], removed: [] };
  #shapes: unknown[] = [];
  #slotsById = new Map<Id, number>();
  #free: number[] = [];
  #lastFound = NO_SLOT;
  readonly #cellSize: number;
  readonly #commonShape: PreparedShape | undefined;

  /** `cellSize` is that of its `Bodies`. Given `commonShape`, every entity has that in place of its own. */
  constructor(space: Space, mask: number, cellSize: number, commonShape?: PreparedShape) {
    this.mask = mask;
    this.bodies = new Bodies(space, cellSize);
    this.#cellSize = cellSize;
    this.#commonShape = commonShape;
  }

  get size(): number {
    return this.#slotsById.size;
  }

  get changeCount(): number {
    return this.writtenCount + this.removed.length;
  }

  find(id: Id): number {
    // Changes come in the order of their ids, and the next slot is cheaper to try than the map.
    const next = this.#lastFound + 1;
    const isNext = next < this.ids.length && this.ids[next] === id && this.changeKinds[next] !== REMOVED;
    this.#lastFound = isNext ? next : (this.#slotsById.get(id) ?? NO_SLOT);
    return this.#lastFound;
  }

  /** Applies one tick's changes. A change to an entity that it lacks adds it. */
  apply({ added, changed, removed }: Changes<unknown, Dimension>): void {
    this.removed = removed.map(({ id }) => this.find(id)).filter((slot) => slot !== NO_SLOT);
    for (const slot of this.removed) {
      this.#slotsById.delete(this.ids[slot] as Id);
      this.changeKinds[slot] = REMOVED;
      this.bodies.remove(slot);
    }
    this.writtenCount = 0;
    this.inverse = { added: this.removed.map((slot) => this.entities[slot] as AnyEntity), changed: [], removed: [] };
    this.#reserve(this.ids.length - this.#free.length + added.length);
    this.inverse.changed = this.#write(added.length === 0 ? changed : added.concat(changed));
    this.bodies.index(this.written, this.writtenCount);
  }

  forgetChanges(): void {
    for (let at = 0; at < this.writtenCount; at++) this.changeKinds[this.written[at]] = 0;
    for (const slot of this.removed) {
      this.changeKinds[slot] = 0;
      this.entities[slot] = this.ids[slot] = this.#shapes[slot] = undefined;
      this.#free.push(slot);
    }
    this.bodies.release(this.removed);
  }

  /** Gives back memory if most slots are empty. Then it returns the new number of each old slot. */
  compact(): Int32Array | undefined {
    const { length } = this.ids;
    if (!isSparse(length, this.size)) return undefined;
    const numbers = new Int32Array(length).fill(NO_SLOT);
    const kept = this.slots();
    const { bodies, entities } = this;
    this.bodies = new Bodies(bodies.space, this.#cellSize);
    this.#resize(roomFor(kept.length));
    for (const [slot, old] of kept.entries()) {
      const entity = entities[old] as AnyEntity;
      numbers[old] = this.written[slot] = slot;
      this.layers[slot] = entity.layer;
      this.bodies.setShape(slot, bodies.read(old, cursor()).prepared, entity);
      this.bodies.setPose(slot, entity);
    }
    this.bodies.index(this.written, kept.length);
    this.entities = renumbered(entities, numbers);
    this.ids = renumbered(this.ids, numbers);
    this.#shapes = renumbered(this.#shapes, numbers);
    this.#slotsById = new Map(this.ids.map((id, slot) => [id as Id, slot]));
    this.#free = [];
    return numbers;
  }

  slots(): number[] {
    const slots: number[] = [];
    for (let slot = 0; slot < this.ids.length; slot++) {
      if (this.ids[slot] !== undefined && this.changeKinds[slot] !== REMOVED) slots.push(slot);
    }
    return slots;
  }

  /** The slots that the last changes wrote or emptied. */
  changedSlots(): number[] {
    return [...this.written.subarray(0, this.writtenCount), ...this.removed];
  }

  known(): Map<Id, AnyEntity> {
    return new Map(this.entities.flatMap((entity) => (entity ? [[entity.id, entity]] : [])));
  }

  /** Returns the entities that these replace. */
  #write(entities: readonly AnyEntity[]): AnyEntity[] {
    const { bodies } = this;
    const replaced = entities.slice();
    let count = 0;
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at];
      let slot = this.find(entity.id);
      if (slot === NO_SLOT) slot = this.#add(entity);
      else replaced[count++] = this.entities[slot] as AnyEntity;
      // To compare objects by `===`, V8 fetches them from memory, and nothing else here needs the shape.
      if (!Object.is(this.#shapes[slot], entity.shape)) this.#setShape(slot, entity);
      bodies.setPose(slot, entity);
      this.entities[slot] = entity;
      this.layers[slot] = entity.layer;
      this.changeKinds[slot] = WRITTEN;
      this.written[at] = slot;
    }
    this.writtenCount = entities.length;
    replaced.length = count;
    return replaced;
  }

  #add(entity: AnyEntity): number {
    const slot = this.#free.pop() ?? this.ids.length;
    this.#reserve(slot + 1);
    this.ids[slot] = entity.id;
    this.#shapes[slot] = undefined;
    this.#slotsById.set(entity.id, slot);
    this.inverse.removed.push(entity);
    return slot;
  }

  #setShape(slot: number, entity: AnyEntity): void {
    this.#shapes[slot] = entity.shape;
    this.bodies.setShape(slot, this.#commonShape ?? this.bodies.space.prepare(entity.shape), entity);
  }

  #reserve(count: number): void {
    if (count > this.bodies.capacity) this.#resize(roomFor(count));
  }

  #resize(capacity: number): void {
    this.bodies.grow(capacity);
    this.layers = resized(this.layers, capacity);
    this.written = resized(this.written, capacity);
    this.changeKinds = resized(this.changeKinds, capacity);
  }
}
