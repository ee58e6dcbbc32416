// The hash function of sessions and saves. It is part of their formats, and must give the same digits for ever.
// docs/session-format.md defines it.
import { isObject } from '../core/input/check.ts';
import { MAX_JSON_DEPTH } from '../core/input/limits.ts';

const HIGH_BITS = 0x100000;
const DIGITS = 13;
const DIGIT_ZERO = 48;
const END = -1;

/** What `json` mixes in before a value, to tell its type. */
const TAGS = { null: 0, boolean: 1, number: 2, string: 3, array: 4, object: 5 };

export function digitsOf(hash: number): string {
  return hash.toString(16).padStart(DIGITS, '0');
}

/** An undefined field is an absent one, as in JSON. */
function sortedKeys(fields: Readonly<Record<string, unknown>>): string[] {
  return Object.keys(fields)
    .filter((key) => fields[key] !== undefined)
    .sort();
}

function nextLow(lane: number, word: number): number {
  const product = Math.imul(lane ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function nextHigh(lane: number, word: number): number {
  const product = Math.imul((lane + word) | 0, 0x85ebca6b);
  return product ^ (product >>> 13);
}

function finished(low: number, high: number): number {
  return (nextLow(nextLow(low, 0), 0) >>> 0) * HIGH_BITS + (nextHigh(nextHigh(high, 0), 0) >>> 12);
}

/** Two lanes of 32 bits. Each takes a word with a multiplication and a shift. */
export class Mixer {
  low = 0;
  high = 0;
  readonly #bytes = new DataView(new ArrayBuffer(8));

  start(): this {
    this.low = 0x1f3d5b79;
    this.high = 0x2c4e6a88;
    return this;
  }

  word(word: number): this {
    this.low = nextLow(this.low, word);
    this.high = nextHigh(this.high, word);
    return this;
  }

  number(value: number): this {
    this.#bytes.setFloat64(0, value);
    return this.word(this.#bytes.getInt32(0)).word(this.#bytes.getInt32(4));
  }

  /**
   * The hash of lanes that were kept, after a run of numbers. It runs for every body that moves, so it does the work of
   * `number` and `finish` in local variables.
   */
  finishAfter(keptLow: number, keptHigh: number, values: Float64Array, at: number, count: number): number {
    const bytes = this.#bytes;
    let low = keptLow;
    let high = keptHigh;
    for (let index = at; index < at + count; index++) {
      bytes.setFloat64(0, values[index], true);
      const upper = bytes.getInt32(4, true);
      const lower = bytes.getInt32(0, true);
      low = nextLow(nextLow(low, upper), lower);
      high = nextHigh(nextHigh(high, upper), lower);
    }
    return finished(low, high);
  }

  text(text: string): this {
    for (let index = 0; index < text.length; index++) this.word(text.charCodeAt(index));
    return this.word(END);
  }

  /** An id or a shape, for the hash of entities. An array counts as an object whose keys are its indices. */
  value(value: unknown): this {
    if (typeof value === 'number') return this.number(value);
    if (!isObject(value)) return this.text(String(value));
    if (Array.isArray(value)) for (let index = 0; index < 10; index++) this.#itemsFrom(value, index);
    else for (const key of sortedKeys(value)) this.text(key).value(value[key]);
    return this.word(END);
  }

  /** Anything that JSON holds, whatever the order of its keys. */
  json(value: unknown, depth = 0): this {
    if (typeof value === 'number') return this.word(TAGS.number).number(value + 0);
    if (typeof value === 'string') return this.word(TAGS.string).text(value);
    if (typeof value === 'boolean') return this.word(TAGS.boolean).word(Number(value));
    if (!isObject(value)) return this.word(TAGS.null);
    if (depth > 2 * MAX_JSON_DEPTH) throw new TypeError(`it is nested more than ${MAX_JSON_DEPTH} levels deep`);
    if (Array.isArray(value)) {
      this.word(TAGS.array);
      for (let index = 0; index < value.length; index++) this.json(value[index], depth + 1);
    } else {
      this.word(TAGS.object);
      for (const key of sortedKeys(value)) this.text(key).json(value[key], depth + 1);
    }
    return this.word(END);
  }

  /** A whole number of 52 bits. */
  finish(): number {
    return finished(this.low, this.high);
  }

  /**
   * The items whose indices start with the digits of `index`, in the order of those indices as text: 1, 10, 100, 11.
   * A mesh has too many to make the strings and sort them.
   */
  #itemsFrom(list: readonly unknown[], index: number): void {
    if (index >= list.length) return;
    this.#digits(index).word(END).value(list[index]);
    if (index === 0 || 10 * index >= list.length) return;
    for (let digit = 0; digit < 10; digit++) this.#itemsFrom(list, 10 * index + digit);
  }

  #digits(index: number): this {
    if (index >= 10) this.#digits(Math.floor(index / 10));
    return this.word(DIGIT_ZERO + (index % 10));
  }
}

/** The `check` field of a save, or of a line of a session. */
export function checkOf(value: unknown): string {
  return digitsOf(new Mixer().start().json(value).finish());
}
