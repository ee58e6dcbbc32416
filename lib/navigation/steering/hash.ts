import { biasOf } from '../crowd/crowd.ts';

/**
 * Mixes numbers, each to a 4,096th of a unit, into a 32-bit hash. It tells a saved state whether things have changed.
 */
export function mix(hash: number, ...values: number[]): number {
  let mixed = hash;
  for (const value of values) mixed = (biasOf(mixed ^ (value * 4096)) * 0x80000000) | 0;
  return mixed;
}

/** A hash of JSON data, in which the order of an object's keys does not count, since a database may change it. */
export function checksumOf(value: unknown, hash = 0): number {
  let mixed = hash;
  if (typeof value === 'object' && value !== null) {
    const parts = Array.isArray(value) ? value : Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    for (const part of parts) mixed = checksumOf(part, mixed);
    return mix(mixed, parts.length);
  }
  // FNV-1a.
  const text = `${JSON.stringify(value)},`;
  for (let at = 0; at < text.length; at++) mixed = Math.imul(mixed ^ text.charCodeAt(at), 0x01000193);
  return mixed;
}
