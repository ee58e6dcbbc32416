import { readChoice, readObject } from '../../core/input/check.ts';
import type { CollideOptions, Contact } from '../../core/types/geometry2.ts';
import type { Body3, Vec3 } from '../../core/types/geometry3.ts';
import { readBody3 } from '../shapes/placed.ts';
import { contactBetween3, contactBySat, distanceBetween3, gapBetween3 } from './narrow-phase.ts';

/** Whether two bodies share a point. Touching counts. */
export function overlaps(a: Body3, b: Body3): boolean {
  return gapBetween3(readBody3(a, 'a'), readBody3(b, 'b')) <= 0;
}

/** The shortest distance between two bodies: 0 if they overlap. */
export function distance(a: Body3, b: Body3): number {
  return distanceBetween3(readBody3(a, 'a'), readBody3(b, 'b'));
}

/**
 * How two bodies meet, or undefined if they do not. Where faces meet, the points are the vertices of the patch, in
 * order.
 */
export function collide(a: Body3, b: Body3, options: CollideOptions = {}): Contact<Vec3> | undefined {
  const { method = 'auto' } = readObject(options, 'options');
  const contactOf = readChoice(method, 'method', ['auto', 'gjk', 'sat']) === 'sat' ? contactBySat : contactBetween3;
  return contactOf(readBody3(a, 'a'), readBody3(b, 'b'));
}
