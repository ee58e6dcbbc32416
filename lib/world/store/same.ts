import { type Fields, isObject } from '../../core/input/check.ts';
import { isSurfaceShape } from '../../core/placed.ts';
import type { Attributes } from '../../core/space.ts';
import type { AnyEntity } from '../../core/types/entities.ts';

/** The verdicts on pairs of meshes or heightfields, which are too long to compare each time that one is passed. */
const surfaceVerdicts = new WeakMap<object, WeakMap<object, boolean>>();

function sameFields(a: Fields, b: Fields): boolean {
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => samePlain(a[key], b[key]));
}

/** Whether two values that the library copied itself, such as shapes, say the same. */
export function samePlain(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => samePlain(item, b[at]));
  if (!isSurfaceShape(a)) return sameFields(a, b);
  const verdicts = surfaceVerdicts.get(a) ?? new WeakMap<object, boolean>();
  const same = verdicts.get(b) ?? sameFields(a, b);
  surfaceVerdicts.set(a, verdicts.set(b, same));
  return same;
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
