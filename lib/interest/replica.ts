import type { Aabb } from '../core/aabb.ts';
import { ANY_LAYER } from '../core/aabb-tree.ts';
import { cursor } from '../core/placed.ts';
import type { Placed, PreparedShape, Space } from '../core/space.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { Changes } from '../core/types/frames.ts';
import { DynamicTree } from '../world/broad-phase/dynamic-tree.ts';
import type { Journal } from '../world/store/journal.ts';
import { motionsOf } from '../world/store/motions.ts';
import { NO_SLOT, Store } from '../world/store/store.ts';

/** Ticks of history. The index needs the tick before, to stretch each fat AABB along the last move. */
const DEPTH = 2;

/** What the last changes did to a slot. */
export const WRITTEN = 1;
export const REMOVED = 2;

/** An array by slot, after a compaction. The slots that are kept stay in their order. */
export function renumbered<T>(bySlot: readonly T[], numbers: Int32Array): T[] {
  return Array.from(numbers.keys())
    .filter((slot) => numbers[slot] !== NO_SLOT)
    .map((slot) => bySlot[slot]);
}

/** A copy of some of a world's entities, with a store and an index of its own. It needs only each frame's changes. */
export class EntityReplica {
  /** The layers of the entities that belong in it. */
  readonly layers: number;
  readonly store: Store;
  /** By slot. A removed entity stays until `forgetChanges`. */
  entities: (AnyEntity | undefined)[] = [];
  /** The slots that the last changes added or changed, and those that they emptied. */
  written: number[] = [];
  removed: number[] = [];
  /** WRITTEN, REMOVED or 0, by slot. */
  changeKinds = new Uint8Array(0);
  /** The changes that would take the last ones back. */
  inverse: { added: AnyEntity[]; changed: AnyEntity[]; removed: AnyEntity[] } = { added: [], changed: [], removed: [] };
  /** The result of `gather`. */
  gathered = new Int32Array(1);
  /** No entity that it has ever held had a greater bounding radius. */
  maxRadius = 0;
  #index: DynamicTree;
  #shapes: unknown[] = [];
  readonly #prepared: PreparedShape | undefined;
  readonly #pose: Float64Array;
  readonly #body = cursor();

  /** Given `prepared`, every entity has that shape in place of its own. */
  constructor(space: Space, layers: number, prepared?: PreparedShape) {
    this.layers = layers;
    this.store = new Store(space, 0, DEPTH);
    this.store.close();
    this.#index = new DynamicTree(this.store);
    this.#prepared = prepared;
    this.#pose = new Float64Array(space.restPose);
  }

  get changeCount(): number {
    return this.written.length + this.removed.length;
  }

  /** Applies changes as one tick, and returns its journal with the motions. A change to an entity that it lacks adds it. */
  apply({ added, changed, removed }: Changes<unknown, Dimension>): Journal {
    const { store } = this;
    this.removed = removed.map(({ id }) => store.find(id)).filter((slot) => slot !== NO_SLOT);
    for (const slot of this.removed) store.remove(slot);
    this.written = [];
    this.inverse = { added: this.removed.map((slot) => this.entities[slot] as AnyEntity), changed: [], removed: [] };
    for (const entity of added) this.#write(entity);
    for (const entity of changed) this.#write(entity);
    if (this.changeKinds.length !== store.capacity) this.changeKinds = new Uint8Array(store.capacity);
    if (this.gathered.length !== store.capacity + 1) this.gathered = new Int32Array(store.capacity + 1);
    for (const slot of this.written) this.changeKinds[slot] = WRITTEN;
    for (const slot of this.removed) this.changeKinds[slot] = REMOVED;
    const journal = store.close();
    motionsOf(store, journal);
    this.#index.note(journal);
    return journal;
  }

  forgetChanges(): void {
    for (const slot of this.written) this.changeKinds[slot] = 0;
    for (const slot of this.removed) {
      this.changeKinds[slot] = 0;
      this.entities[slot] = this.#shapes[slot] = undefined;
    }
  }

  /** Gives back memory if most slots are empty. Then it returns the new number of each old slot. */
  compact(): Int32Array | undefined {
    const numbers = this.store.compact();
    if (!numbers) return undefined;
    this.entities = renumbered(this.entities, numbers);
    this.#shapes = renumbered(this.#shapes, numbers);
    this.#index = new DynamicTree(this.store).update();
    return numbers;
  }

  /** Leaves the slots near a box in `gathered`, and returns their number. */
  gather(box: Aabb): number {
    return this.#index.update().tree.collect(box, ANY_LAYER, this.gathered);
  }

  /** Whether a slot holds an entity that touches a ball about `center`, which is left with the ball's shape. */
  touches(slot: number, center: Placed, ball: PreparedShape): boolean {
    const { store } = this;
    center.prepared = ball;
    return store.read(slot, store.tick, this.#body) !== undefined && store.space.gap(center, this.#body) <= 0;
  }

  slots(): number[] {
    const slots: number[] = [];
    for (let slot = 0; slot < this.store.slotCount; slot++) if (this.store.attributesOf(slot)) slots.push(slot);
    return slots;
  }

  known(): Map<Id, AnyEntity> {
    return new Map(this.entities.flatMap((entity) => (entity ? [[entity.id, entity]] : [])));
  }

  #write(entity: AnyEntity): void {
    const { store } = this;
    let slot = store.find(entity.id);
    if (slot === NO_SLOT) this.inverse.removed.push(entity);
    else this.inverse.changed.push(this.entities[slot] as AnyEntity);
    if (
      slot === NO_SLOT ||
      this.#shapes[slot] !== entity.shape ||
      (store.spheres.layers[2 * slot] ^ entity.layer) !== 0
    ) {
      const { id, layer, mask, addedAt } = entity;
      const prepared = this.#prepared ?? store.space.prepare(entity.shape);
      const attributes = { id, prepared, layer, mask, data: undefined, continuous: false, addedAt };
      if (slot === NO_SLOT) slot = store.add(attributes);
      else store.setAttributes(slot, attributes);
      this.#shapes[slot] = entity.shape;
      this.maxRadius = Math.max(this.maxRadius, prepared.boundingRadius);
    }
    store.setPose(slot, this.#pose, 0, store.space.readPose(entity, this.#pose, 0), false);
    this.entities[slot] = entity;
    this.written.push(slot);
  }
}
