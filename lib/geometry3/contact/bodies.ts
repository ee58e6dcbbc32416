import { readChoice, readObject } from '../../core/input/check.ts';
import type { CollideOptions, Contact } from '../../core/types/geometry2.ts';
import type { Body3, Vec3 } from '../../core/types/geometry3.ts';
import { contact3, distance3, gap3 } from '../dispatch.ts';
import { readBody3 } from '../shapes/placed.ts';
import { contactBySat } from './narrow-phase.ts';

/** Whether two bodies share a point. Touching counts. */
export function overlaps(a: Body3, b: Body3): boolean {
  return gap3(readBody3(a, 'a'), readBody3(b, 'b')) <= 0;
}

/** The shortest distance between two bodies: 0 if they overlap. */
export function distance(a: Body3, b: Body3): number {
  return distance3(readBody3(a, 'a'), readBody3(b, 'b'));
}

/**
 * How two bodies meet, or undefined if they do not. Where faces meet, the points are the vertices of the patch, in
 * order.
 */
export function collide(a: Body3, b: Body3, options: CollideOptions = {}): Contact<Vec3> | undefined {
  const { method = 'auto' } = readObject(options, 'options');
  const bySat = readChoice(method, 'method', ['auto', 'gjk', 'sat']) === 'sat';
  const [first, second] = [readBody3(a, 'a'), readBody3(b, 'b')];
  return bySat && !first.prepared.surface && !second.prepared.surface
    ? contactBySat(first, second)
    : contact3(first, second);
}
