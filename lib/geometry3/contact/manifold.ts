import type { Contact, Vec } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { plainRing, sharedPart } from '../math/polygon.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import type { Separation } from './difference.ts';
import { Search } from './gjk.ts';
import type { Pair } from './pair.ts';

/** Corners within this many slacks of the foremost are level with it. A normal is less exact than a gap. */
export const LEVEL = 64;

const UNMOVED = new Transform();
/** Coordinates whose z is the axis of the contact. */
const contactAxes = new Transform();
const point = new Vector();
const search = new Search();

/** The corner, edge or face that is foremost along a direction, as seen along it. */
interface Front {
  readonly ring: readonly Vec[];
  readonly z: number;
}

function frontOf(corners: Float64Array, toHost: Transform, side: number, tolerance: number): Front {
  let near: Vec3[] = [];
  let most = -Infinity;
  for (let at = 0; at < corners.length; at += 3) {
    const along = side * toHost.apply(point.load(corners, at)).dot(contactAxes.zAxis);
    if (along < most - tolerance) continue;
    if (along > most + tolerance) near = [];
    most = Math.max(most, along);
    near.push(contactAxes.turnBack(point).plain());
  }
  const level = near.filter(({ z }) => side * z >= most - tolerance);
  return { ring: plainRing(level, tolerance), z: side * most };
}

/** The front of a's core along an axis, and the part of it that is opposite the front of b's. Sets `contactAxes`. */
function facingAlong(pair: Pair, axis: Vector): { own: Front; shared: readonly Vec[] } {
  const tolerance = LEVEL * pair.slack;
  contactAxes.aimZ(axis);
  const host = frontOf(pair.host, UNMOVED, 1, tolerance);
  const guest = frontOf(pair.guest, pair.guestToHost, -1, tolerance);
  return { own: pair.sign > 0 ? host : guest, shared: sharedPart(host.ring, guest.ring, tolerance) };
}

/**
 * The contact of a pair, from its axis of least overlap. Its points are on a, where both meet once b is pushed out.
 * The pair may be moved.
 */
export function contactOf3(pair: Pair, { axis, gap }: Separation): Contact<Vec3> {
  const { hostToWorld, sign, slack } = pair;
  let toSurface = sign > 0 ? pair.hostForm.radius : -pair.guestForm.radius;
  let { own, shared } = facingAlong(pair, axis);
  if (shared.length === 0) {
    // Faces that almost line up give axes whose depths tie, and the fronts along the wrong one can miss each other.
    // With the cores pushed just apart, the way between their nearest points is never the wrong one.
    const push = Math.max(0, 4 * slack - gap);
    pair.guestToHost.shift.add(axis, push);
    if (sign < 0) toSurface -= push;
    ({ own, shared } = facingAlong(pair, search.run(pair).distance > slack ? search.direction : axis));
  }
  const depth = pair.radius - gap;
  return {
    normal: hostToWorld.turn(point.copy(axis)).scale(sign).plain(),
    depth: depth > slack ? depth : 0,
    points: (shared.length > 0 ? shared : own.ring).map(({ x, y }) =>
      hostToWorld.apply(contactAxes.turn(point.set(x, y, own.z)).add(axis, toSurface)).plain(),
    ),
  };
}
