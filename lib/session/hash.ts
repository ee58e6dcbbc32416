// The hash of a session's entities: the sum of each one's own hash, so that it is kept up by change. It is part of the
// session format, and must give the same digits for ever.
import { isObject } from '../core/input/check.ts';
import type { Dimension } from '../core/types/dimensions.ts';
import type { AnyEntity, Id } from '../core/types/entities.ts';
import type { FrameIn } from '../core/types/frames.ts';

/** Hashes have 52 bits, so the sum of two is still exact. */
const MODULUS = 0x10000000000000;
const HIGH_BITS = 0x100000;
const DIGITS = 13;

/** Two lanes of 32 bits, each a multiply and a shift a word. */
class Mixer {
  readonly #bytes = new DataView(new ArrayBuffer(8));
  #low = 0;
  #high = 0;

  start(): this {
    this.#low = 0x1f3d5b79;
    this.#high = 0x2c4e6a88;
    return this;
  }

  word(word: number): this {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1);
    const high = Math.imul(this.#high + word, 0x85ebca6b);
    this.#low = low ^ (low >>> 15);
    this.#high = high ^ (high >>> 13);
    return this;
  }

  number(value: number): this {
    this.#bytes.setFloat64(0, value);
    return this.word(this.#bytes.getInt32(0)).word(this.#bytes.getInt32(4));
  }

  /** Numbers, strings, and objects or arrays of them, whatever the order of their keys. */
  value(value: unknown): this {
    if (typeof value === 'number') return this.number(value);
    if (isObject(value)) for (const key of Object.keys(value).sort()) this.value(key).value(value[key]);
    else for (let index = 0; index < (value as string).length; index++) this.word((value as string).charCodeAt(index));
    return this.word(-1);
  }

  finish(): number {
    this.word(0).word(0);
    return (this.#low >>> 0) * HIGH_BITS + (this.#high >>> 12);
  }
}

export class SessionHash {
  readonly #mixer = new Mixer();
  readonly #shapes = new WeakMap<object, number>();
  readonly #hashes = new Map<Id, number>();
  #sum = 0;

  constructor(first: FrameIn<unknown, Dimension>) {
    for (const entity of first.entities()) this.#set(entity);
  }

  /** Takes in the frame after the last. */
  advance(frame: FrameIn<unknown, Dimension>): void {
    const { added, changed, removed } = frame.changes();
    for (const { id } of removed) {
      this.#replace(id, 0);
      this.#hashes.delete(id);
    }
    for (const entity of added) this.#set(entity);
    for (const entity of changed) this.#set(entity);
  }

  digits(): string {
    return this.#sum.toString(16).padStart(DIGITS, '0');
  }

  #set(entity: AnyEntity): void {
    const { id, shape, position, layer, mask, continuous, addedAt } = entity;
    const shapeHash = this.#shapeHash(shape);
    const mixer = this.#mixer.start().value(id).number(shapeHash).number(addedAt);
    mixer.word(layer).word(mask).word(Number(continuous)).number(position.x).number(position.y);
    if ('angle' in entity) mixer.number(entity.angle);
    else {
      const { x, y, z, w } = entity.rotation;
      mixer.number(entity.position.z).number(x).number(y).number(z).number(w);
    }
    this.#replace(id, mixer.finish());
  }

  #shapeHash(shape: object): number {
    let hash = this.#shapes.get(shape);
    if (hash === undefined) {
      hash = this.#mixer.start().value(shape).finish();
      this.#shapes.set(shape, hash);
    }
    return hash;
  }

  #replace(id: Id, hash: number): void {
    const sum = this.#sum - (this.#hashes.get(id) ?? 0) + hash;
    this.#sum = sum < 0 ? sum + MODULUS : sum >= MODULUS ? sum - MODULUS : sum;
    this.#hashes.set(id, hash);
  }
}
