// The hash of a world's entities: the sum of each one's own hash, so that a tick costs only what it changed. It reads
// the store, since building each entity that moved would cost more than writing the tick.
import { cursor } from '../core/placed.ts';
import type { Attributes } from '../core/space.ts';
import { resized } from '../core/typed-arrays.ts';
import type { WorldFrame } from '../world/frame.ts';
import type { Store } from '../world/store/store.ts';
import { digitsOf, Mixer } from './mixer.ts';

/** Hashes have 52 bits, so the sum of two is still exact. */
const MODULUS = 0x10000000000000;

function wrapped(sum: number): number {
  return sum < 0 ? sum + MODULUS : sum >= MODULUS ? sum - MODULUS : sum;
}

export class EntityHash {
  readonly #mixer = new Mixer();
  readonly #shapes = new WeakMap<object, number>();
  /** By tick, as far back as a rollback can reach. */
  readonly #sums = new Map<number, number>();
  /** By slot: the attributes last hashed, and the mixer's two lanes after them. Only the pose follows. */
  readonly #attributes: (Attributes | undefined)[] = [];
  #lanes = new Int32Array(0);
  /** By slot: the hash last found, and in which run of consecutive ticks. A rollback starts a new run. */
  #hashes = new Float64Array(0);
  #runs = new Float64Array(0);
  #run = 0;
  #lastTick = Number.NaN;
  readonly #body = cursor();

  /** The hash of a frame. From its first frame on, it must be given every frame of that world. */
  of(frame: WorldFrame): string {
    const { tick, history } = frame;
    const { store } = frame.backing().world;
    this.#fitSlots(store);
    if (tick !== this.#lastTick + 1) this.#run++;
    this.#lastTick = tick;
    const before = this.#sums.get(tick - 1);
    const sum = before === undefined ? this.#sumOfAll(store, tick) : this.#sumAfterChanges(store, tick, before);
    this.#sums.set(tick, sum).delete(tick - history - 1);
    return digitsOf(sum);
  }

  #fitSlots({ slotCount, capacity }: Store): void {
    if (this.#hashes.length !== capacity) {
      this.#lanes = resized(this.#lanes, 2 * capacity);
      this.#hashes = resized(this.#hashes, capacity);
      this.#runs = resized(this.#runs, capacity);
    }
    if (this.#attributes.length > slotCount) this.#attributes.length = slotCount;
    while (this.#attributes.length < slotCount) this.#attributes.push(undefined);
  }

  #sumOfAll(store: Store, tick: number): number {
    let sum = 0;
    for (let slot = 0; slot < store.slotCount; slot++) {
      this.#hashSlot(store, slot, tick);
      sum = wrapped(sum + this.#hashes[slot]);
    }
    return sum;
  }

  #sumAfterChanges(store: Store, tick: number, before: number): number {
    const { count, slots, attributes } = store.journal(tick);
    let sum = before;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots[entry];
      // A store that has shrunk renumbers its slots, and then the attributes differ.
      const isKnown = this.#runs[slot] === this.#run && this.#attributes[slot] === attributes[entry];
      if (!isKnown) this.#hashSlot(store, slot, tick - 1);
      sum -= this.#hashes[slot];
      this.#hashSlot(store, slot, tick);
      sum = wrapped(sum + this.#hashes[slot]);
    }
    return sum;
  }

  /** Leaves the result in `#hashes`: 0 for an empty slot. */
  #hashSlot(store: Store, slot: number, tick: number): void {
    const attributes = store.read(slot, tick, this.#body);
    if (attributes !== this.#attributes[slot]) this.#mixAttributes(slot, attributes);
    this.#runs[slot] = this.#run;
    this.#hashes[slot] = 0;
    if (attributes === undefined) return;
    const { poses, at } = this.#body;
    const lanes = this.#lanes;
    this.#hashes[slot] = this.#mixer.finishAfter(lanes[2 * slot], lanes[2 * slot + 1], poses, at, store.poseSize);
  }

  #mixAttributes(slot: number, attributes: Attributes | undefined): void {
    this.#attributes[slot] = attributes;
    if (!attributes) return;
    const { id, prepared, layer, mask, continuous, addedAt } = attributes;
    const shapeHash = this.#ofShape(prepared.shape);
    const mixer = this.#mixer.start().value(id).number(shapeHash).number(addedAt);
    mixer.word(layer).word(mask).word(Number(continuous));
    this.#lanes[2 * slot] = mixer.low;
    this.#lanes[2 * slot + 1] = mixer.high;
  }

  #ofShape(shape: object): number {
    let hash = this.#shapes.get(shape);
    if (hash === undefined) {
      hash = this.#mixer.start().value(shape).finish();
      this.#shapes.set(shape, hash);
    }
    return hash;
  }
}
