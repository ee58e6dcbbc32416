import type { Attributes } from '../../core/space.ts';
import { isOversized, resized, roomFor } from '../../core/typed-arrays.ts';
import type { Dimension } from '../../core/types/dimensions.ts';
import type { Entity, Id } from '../../core/types/entities.ts';

/** What one tick overwrote: an entry for each slot that it changed, holding the state before. */
export class Journal {
  count = 0;
  slots = new Int32Array(0);
  poses = new Float64Array(0);
  /** Undefined where the slot was empty. */
  readonly attributes: (Attributes | undefined)[] = [];
  /** Filled when first asked for. */
  readonly entities: (Entity<unknown, Dimension> | undefined)[] = [];
  /** The tick that changed the slot before this one, and its entry there. */
  earlierTicks = new Float64Array(0);
  earlierEntries = new Int32Array(0);
  teleported = new Uint8Array(0);
  /** Once the tick is closed: how far any point of the body moved, or Infinity if it came, went or changed shape. */
  motions = new Float64Array(0);
  /** Once the tick is closed: the entries whose attributes were replaced. */
  readonly replaced: number[] = [];
  /** Once the tick is closed: the slots whose layer or mask changed, as they do when an entity comes or goes. */
  readonly refiltered: number[] = [];
  /** The slots of the entities that the tick found and removed. */
  readonly removed = new Map<Id, number>();
  readonly #poseSize: number;

  constructor(poseSize: number) {
    this.#poseSize = poseSize;
  }

  /** Returns a new entry for the store to fill. */
  append(): number {
    if (this.count === this.slots.length) this.#resize(roomFor(this.count));
    return this.count++;
  }

  forgetEntities(): void {
    this.entities.fill(undefined, 0, this.count);
  }

  /** Empties it for another tick. */
  reset(): void {
    if (isOversized(this.slots.length, this.count)) this.#resize(0);
    this.attributes.fill(undefined, 0, this.count);
    this.forgetEntities();
    this.replaced.length = this.refiltered.length = 0;
    this.removed.clear();
    this.count = 0;
  }

  #resize(capacity: number): void {
    this.slots = resized(this.slots, capacity);
    this.poses = resized(this.poses, capacity * this.#poseSize);
    this.earlierTicks = resized(this.earlierTicks, capacity);
    this.earlierEntries = resized(this.earlierEntries, capacity);
    this.teleported = resized(this.teleported, capacity);
    this.motions = resized(this.motions, capacity);
    if (capacity === 0) this.attributes.length = this.entities.length = 0;
  }
}
