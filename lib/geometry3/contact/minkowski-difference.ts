import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor, slackFor, TOUCH_SLACK } from '../../core/math/tolerance.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

/**
 * A unit vector from the host toward the guest, and how far apart their cores are along it: negative if they overlap.
 */
export class Separation {
  readonly axis = new Vector();
  gap = ANY_DOUBLE;
}

/** Where among the first `length` numbers of `vertices` the vertex farthest along `side` times a direction is. */
export function farthestVertex(vertices: Float64Array, length: number, direction: Vector, side: number): number {
  const x = side * direction.x;
  const y = side * direction.y;
  const z = side * direction.z;
  let farthest = 0;
  let most = -Infinity;
  for (let at = 0; at < length; at += 3) {
    const along = vertices[at] * x + vertices[at + 1] * y + vertices[at + 2] * z;
    if (along > most) {
      most = along;
      farthest = at;
    }
  }
  return farthest;
}

/** The same for a core, which may be a box. */
export function supportIndex(vertices: Float64Array, isBox: boolean, direction: Vector, side: number): number {
  if (!isBox) return farthestVertex(vertices, vertices.length, direction, side);
  return 3 * (+(side * direction.x > 0) | (+(side * direction.y > 0) << 1) | (+(side * direction.z > 0) << 2));
}

const scratch = new Vector();
const found = new Vector();

/**
 * The Minkowski difference of two cores (shapes without their radii), guest minus host. The host is the one in whose
 * coordinates it is. It is as far from the origin as they are from each other, and is never built: GJK, EPA and SAT ask
 * only for its support points. All three move toward the origin, so `support` looks against the direction it is given.
 */
export class MinkowskiDifference {
  host: Float64Array = new Float64Array(3);
  guest: Float64Array = new Float64Array(3);
  /** A box's vertices need no search: bits 0, 1 and 2 of a vertex's index are its sides in x, y and z. */
  hostIsBox = false;
  guestIsBox = false;
  readonly guestToHost = new Transform();
  /** Both radii together. */
  radius = ANY_DOUBLE;
  /** The largest gap that counts as touching. */
  slack = ANY_DOUBLE;
  /** A gap or depth that leaves no doubt. */
  margin = ANY_DOUBLE;

  /** Sets the tolerances, from the sum of both bounding radii and the guest's translation. */
  scaleTo(radii: number): void {
    const { x, y, z } = this.guestToHost.translation;
    const size = radii + Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    this.slack = slackFor(size);
    this.margin = marginFor(size);
  }

  /** Sets the tolerances from a slack that the caller has chosen. */
  setSlack(slack: number): void {
    this.slack = slack;
    this.margin = marginFor(slack / TOUCH_SLACK);
  }

  /** Writes the guest's vertex that is least far along a direction. */
  supportOfGuest(direction: Vector, out: Vector): Vector {
    const { guest, guestToHost } = this;
    const at =
      guest.length === 3
        ? 0
        : supportIndex(guest, this.guestIsBox, guestToHost.rotateBack(scratch.copy(direction)), -1);
    return guestToHost.apply(out.load(guest, at));
  }

  /** Writes the vertex of the difference that is least far along a direction. */
  support(direction: Vector, out: Vector): Vector {
    this.supportOfGuest(direction, out);
    return out.between(scratch.load(this.host, supportIndex(this.host, this.hostIsBox, direction, 1)), out);
  }

  /** How far apart the cores are along a unit vector. */
  gapAlong(axis: Vector): number {
    return this.support(axis, found).dot(axis);
  }
}
