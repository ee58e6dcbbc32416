import { cross3, dot3, length3, plus, scaled } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';

/** The points whose dot product with a unit normal is at least `offset`. */
export interface HalfSpace {
  readonly normal: Vec3;
  readonly offset: number;
}

export interface Nearest<H> {
  readonly point: Vec3;
  readonly distance: number;
  /** The half-spaces on whose planes it lies. */
  readonly active: readonly H[];
}

/** Normals that span less than this volume, or area, are dependent. */
const DEPENDENT = 1e-9;

/** The shortest move from a point on to one, two or three planes, by Cramer's rule. */
function moveOnto(from: Vec3, planes: readonly HalfSpace[]): Vec3 | undefined {
  const a = planes[0].normal;
  const toA = planes[0].offset - dot3(a, from);
  if (planes.length === 1) return scaled(a, toA);
  const b = planes[1].normal;
  const toB = planes[1].offset - dot3(b, from);
  const crease = cross3(a, b);
  // With two planes, the third is the one through `from` at right angles to both.
  const c = planes.length > 2 ? planes[2].normal : scaled(crease, 1 / length3(crease));
  const toC = planes.length > 2 ? planes[2].offset - dot3(c, from) : 0;
  const volume = dot3(crease, c);
  if (!(Math.abs(volume) > DEPENDENT)) return undefined;
  return scaled(plus(plus(scaled(cross3(b, c), toA), cross3(c, a), toB), crease, toC), 1 / volume);
}

/**
 * The point nearest to `from` that is in all of a few half-spaces, or undefined if they have none in common. It lies on
 * at most three of their planes, so every such set is tried.
 */
export function nearestInAll<H extends HalfSpace>(
  from: Vec3,
  all: readonly H[],
  tolerance: number,
): Nearest<H> | undefined {
  let nearest: Nearest<H> | undefined;
  const tryWith = (active: readonly H[], next: number): void => {
    const move = active.length > 0 ? moveOnto(from, active) : scaled(from, 0);
    const distance = move ? length3(move) : Infinity;
    // More planes only lead farther away.
    if (!move || distance >= (nearest?.distance ?? Infinity)) return;
    const point = plus(from, move);
    if (all.every((each) => active.includes(each) || dot3(each.normal, point) >= each.offset - tolerance)) {
      nearest = { point, distance, active };
    } else if (active.length < 3) {
      for (let index = next; index < all.length; index++) tryWith([...active, all[index]], index + 1);
    }
  };
  tryWith([], 0);
  return nearest;
}
