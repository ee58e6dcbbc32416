import type { Dimension, VecIn } from '../dimensions.ts';
import type { Touching } from '../frame-types.ts';
import { along, reversed } from '../placed.ts';

/** The same contact, seen from its other entity. */
export function flipped<T extends Touching<unknown, Dimension>>(contact: T): T {
  const { a, b, normal, depth, points } = contact;
  const onB = points.map((point: VecIn<Dimension>) => along(point, normal, -depth));
  return { ...contact, a: b, b: a, normal: reversed(normal), points: onB };
}
