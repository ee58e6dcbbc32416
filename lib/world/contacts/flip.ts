import { along, reversed } from '../../core/placed.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { Touching } from '../../core/types/frames.ts';

/** The same contact, seen from its other entity. */
export function flipped<T extends Touching<unknown, Dimension>>(contact: T): T {
  const { a, b, normal, depth, points } = contact;
  const onB = points.map((point: VecIn<Dimension>) => along(point, normal, -depth));
  return { ...contact, a: b, b: a, normal: reversed(normal), points: onB };
}
