import { isObject } from '../../core/input/check.ts';
import type { Attributes } from '../../core/space.ts';
import type { AnyEntity } from '../../core/types/entities.ts';

/** Whether two values that the library copied itself, such as shapes, say the same. */
export function samePlain(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => samePlain(a[key], b[key]));
}

export function sameAttributes(a: Attributes, b: Attributes): boolean {
  if (a === b) return true;
  return (
    samePlain(a.prepared.shape, b.prepared.shape) &&
    a.layer === b.layer &&
    a.mask === b.mask &&
    Object.is(a.data, b.data) &&
    a.continuous === b.continuous &&
    a.sweepTurns === b.sweepTurns &&
    samePlain(a.attachment, b.attachment)
  );
}

/** Whether two entities of one id are the same life, and not one removed and another added. */
export function sameLife(a: Pick<Attributes, 'addedAt'> | undefined, b: Pick<Attributes, 'addedAt'>): boolean {
  return a?.addedAt === b.addedAt;
}

export function sameEntity(a: AnyEntity, b: AnyEntity): boolean {
  return a === b || (Object.is(a.data, b.data) && samePlain({ ...a, data: 0 }, { ...b, data: 0 }));
}
