// The contact manifold: the support faces of both cores, clipped against each other in the contact plane (Gregorius,
// "Robust contact creation for physics simulations", 2015).
import type { Contact, Vec } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { intersectConvex, simplifiedHull } from '../math/polygon.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { Gjk } from './gjk.ts';
import type { Separation } from './minkowski-difference.ts';
import type { Pair } from './pair.ts';

/** Vertices within this many slacks of the farthest belong to its face. A normal is less exact than a gap. */
export const COPLANAR = 64;

const IDENTITY = new Transform();
/** Coordinates whose z is the axis of the contact. */
const contactAxes = new Transform();
const point = new Vector();
const gjk = new Gjk();

/** The vertex, edge or face that is farthest along a direction, projected along it. */
interface SupportFace {
  readonly ring: readonly Vec[];
  readonly z: number;
}

function supportFace(vertices: Float64Array, toHost: Transform, side: number, tolerance: number): SupportFace {
  let near: Vec3[] = [];
  let most = -Infinity;
  for (let at = 0; at < vertices.length; at += 3) {
    const along = side * toHost.apply(point.load(vertices, at)).dot(contactAxes.zAxis);
    if (along < most - tolerance) continue;
    if (along > most + tolerance) near = [];
    most = Math.max(most, along);
    near.push(contactAxes.rotateBack(point).plain());
  }
  const level = near.filter(({ z }) => side * z >= most - tolerance);
  return { ring: simplifiedHull(level, tolerance), z: side * most };
}

/** The support face of a's core along an axis, and the part of it that is opposite b's. Sets `contactAxes`. */
function facingAlong(pair: Pair, axis: Vector): { own: SupportFace; shared: readonly Vec[] } {
  const tolerance = COPLANAR * pair.slack;
  contactAxes.alignZ(axis);
  const host = supportFace(pair.host, IDENTITY, 1, tolerance);
  const guest = supportFace(pair.guest, pair.guestToHost, -1, tolerance);
  return { own: pair.sign > 0 ? host : guest, shared: intersectConvex(host.ring, guest.ring, tolerance) };
}

/**
 * The contact of a pair, from its axis of least overlap. Its points are on a, where both meet once b is pushed out.
 * The pair may be moved.
 */
export function contactOf3(pair: Pair, { axis, gap }: Separation): Contact<Vec3> {
  const { hostToWorld, sign, slack } = pair;
  let toSurface = sign > 0 ? pair.hostShape.radius : -pair.guestShape.radius;
  let { own, shared } = facingAlong(pair, axis);
  if (shared.length === 0) {
    // Faces that almost line up give axes whose depths tie, and the support faces along the wrong one can miss.
    // With the cores pushed just apart, the direction between their nearest points is never the wrong one.
    const push = Math.max(0, 4 * slack - gap);
    pair.guestToHost.translation.add(axis, push);
    if (sign < 0) toSurface -= push;
    ({ own, shared } = facingAlong(pair, gjk.run(pair).distance > slack ? gjk.direction : axis));
  }
  const depth = pair.radius - gap;
  return {
    normal: hostToWorld.rotate(point.copy(axis)).scale(sign).plain(),
    depth: depth > slack ? depth : 0,
    points: (shared.length > 0 ? shared : own.ring).map(({ x, y }) =>
      hostToWorld.apply(contactAxes.rotate(point.set(x, y, own.z)).add(axis, toSurface)).plain(),
    ),
  };
}
