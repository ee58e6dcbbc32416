// Readers for values that come from users. Each returns a clean value, or throws an error that names the field.
import { MAX_MAGNITUDE } from './limits.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** A short account of any value, for messages. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) return 'an array';
  return isObject(value) ? 'an object' : String(value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : describe(error);
}

export function refuse(name: string, expected: string, value: unknown): never {
  if (value === undefined) throw new TypeError(`${name} is missing; it must be ${expected}`);
  const Fault = typeof value === 'number' ? RangeError : TypeError;
  throw new Fault(`${name} must be ${expected}, not ${describe(value)}`);
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

export function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

export function readObject(value: unknown, name: string): Fields {
  return isObject(value) ? value : refuse(name, 'an object', value);
}

/** A finite number within the limit. Adding 0 turns -0 into 0. */
export function readNumber(value: unknown, name: string): number {
  if (isNumber(value)) return value + 0;
  return refuse(name, Number.isFinite(value) ? `within ±${MAX_MAGNITUDE.toExponential()}` : 'a finite number', value);
}

export function readLength(value: unknown, name: string): number {
  const length = readNumber(value, name);
  return length >= 0 ? length : refuse(name, 'zero or more', value);
}

export function readCount(value: unknown, name: string): number {
  return isNumber(value) && Number.isInteger(value) && value >= 0
    ? value + 0
    : refuse(name, 'a whole number, zero or more', value);
}

export function readFlag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

/** A set of 32 layers, unsigned. `~WALL` and `1 << 31` are negative in JavaScript, and welcome. */
export function readBits(value: unknown, name: string): number {
  return isNumber(value) && Number.isInteger(value) && value >= -0x80000000 && value <= 0xffffffff
    ? value >>> 0
    : refuse(name, 'a set of 32 bits', value);
}

export function readChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  return choices.includes(value as T)
    ? (value as T)
    : refuse(name, `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`, value);
}

export function readArray(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(name, 'an array', value);
}
