import type { Id } from 'rx-spatial';

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** To three significant digits, or to a whole number if that has more. */
export function measure(value: number): string {
  return `${Math.abs(value) < 1000 ? Number(value.toPrecision(3)) : Math.round(value)}`;
}

/** A vector of any dimension, or a quaternion. */
export function tuple(vector: object, digits = 2): string {
  return `(${Object.values(vector)
    .map((part: number) => part.toFixed(digits).replace(/^-(?=[0.]*$)/, ''))
    .join(', ')})`;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** 1 and '1' are different ids, so a string that could pass for a number, or for nothing, is quoted. */
export function nameOf(id: Id): string {
  return shortened(typeof id === 'string' && !Number.isNaN(Number(id)) ? JSON.stringify(id) : String(id), 100);
}

export function messageOf(error: unknown): string {
  return shortened(error instanceof Error ? error.message : String(error), 600);
}
