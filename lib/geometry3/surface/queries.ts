// Contacts and casts of a convex body and a surface, in the world's coordinates.
import type { ShapeCastHit } from '../../core/space.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Vector } from '../math/vector.ts';
import type { Placed3 } from '../shapes/placed.ts';
import { localContact } from './contact.ts';
import { contactOfImpacts, firstImpacts } from './first-impact.ts';
import { castRay } from './ray.ts';
import { type LocalContact, TrianglePair } from './triangle-pair.ts';

const pair = new TrianglePair();
const move = new Vector();

const never = (): boolean => false;

export function contactWithSurface(surface: Placed3, body: Placed3, fromSurface: boolean): Contact<Vec3> | undefined {
  const contact = localContact(pair.place(surface, body));
  return contact && pair.toWorld(contact, fromSurface);
}

/** As `castShape3`. */
export function castAtSurface(
  mover: Placed3,
  shift: ArrayLike<number>,
  surface: Placed3,
): ShapeCastHit<Vec3> | undefined {
  if (mover.prepared.boundingRadius === 0) return castRay(mover, shift, surface);
  pair.place(surface, mover).surfaceToWorld.rotateBack(move.set(shift[0], shift[1], shift[2]));
  const impacts = firstImpacts(pair, move, never);
  if (impacts.length === 0) return undefined;
  const local = impacts === 'touching' ? (localContact(pair) as LocalContact) : contactOfImpacts(pair, move, impacts);
  const { normal, depth, points, triangle } = pair.toWorld(local, false);
  return { fraction: impacts === 'touching' ? 0 : impacts[0].fraction, normal, depth, points, triangle };
}
