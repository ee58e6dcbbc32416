import { readChoice, readObject } from '../../core/input/check.ts';
import type { Body, CollideOptions, Contact } from '../../core/types/geometry2.ts';
import { readBody } from '../shapes/placed.ts';
import { contactBetween, distanceBetween, gapBetween } from './narrow-phase.ts';
import { METHODS } from './separate.ts';

/** Whether two bodies share a point. Touching counts. */
export function overlaps(a: Body, b: Body): boolean {
  return gapBetween(readBody(a, 'a'), readBody(b, 'b')) <= 0;
}

/** The shortest distance between two bodies: 0 if they overlap. */
export function distance(a: Body, b: Body): number {
  return distanceBetween(readBody(a, 'a'), readBody(b, 'b'));
}

/**
 * How two bodies meet, or undefined if they do not. For a concave body it is the deepest contact among its convex
 * pieces, never through an internal edge between them, and one push may not separate the two.
 *
 * @example
 * ```ts
 * import { collide } from 'rx-spatial';
 *
 * const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } } as const;
 * console.log(collide(ball, { ...ball, position: { x: 1.5, y: 0 } })?.depth); // 0.5
 * ```
 */
export function collide(a: Body, b: Body, options: CollideOptions = {}): Contact | undefined {
  const { method = 'auto' } = readObject(options, 'options');
  const separate = METHODS[readChoice(method, 'method', ['auto', 'gjk', 'sat'])];
  return contactBetween(readBody(a, 'a'), readBody(b, 'b'), separate);
}
