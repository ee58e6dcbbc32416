import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor, slackFor } from '../../core/math/tolerance.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';

/** A unit vector from the host toward the guest, and how far apart their cores are along it: negative if they overlap. */
export class Separation {
  readonly axis = new Vector();
  gap = ANY_DOUBLE;
}

/** Where in `corners` the corner farthest along `side` times a direction is. */
function farthestCorner(corners: Float64Array, isBox: boolean, direction: Vector, side: number): number {
  const x = side * direction.x;
  const y = side * direction.y;
  const z = side * direction.z;
  if (isBox) return 3 * (+(x > 0) | (+(y > 0) << 1) | (+(z > 0) << 2));
  let farthest = 0;
  let most = -Infinity;
  for (let at = 0; at < corners.length; at += 3) {
    const along = corners[at] * x + corners[at + 1] * y + corners[at + 2] * z;
    if (along > most) {
      most = along;
      farthest = at;
    }
  }
  return farthest;
}

const way = new Vector();
const found = new Vector();

/**
 * The Minkowski difference of two cores, guest minus host, in the host's coordinates. It is as far from the origin as
 * they are from each other. It is never built: searches ask only for its lowest point along a direction.
 */
export class Difference {
  host: Float64Array = new Float64Array(3);
  guest: Float64Array = new Float64Array(3);
  /** A box's corners need no search: bits 0, 1 and 2 of a corner's index are its sides in x, y and z. */
  hostIsBox = false;
  guestIsBox = false;
  readonly guestToHost = new Transform();
  /** Both radii together. */
  radius = ANY_DOUBLE;
  /** The largest gap that counts as touching. */
  slack = ANY_DOUBLE;
  /** A gap or depth that leaves no doubt. */
  margin = ANY_DOUBLE;

  /** Sets the tolerances, given the reach of both and the guest's shift. */
  scaleTo(reach: number): void {
    const { x, y, z } = this.guestToHost.shift;
    const size = reach + Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    this.slack = slackFor(size);
    this.margin = marginFor(size);
  }

  /** Writes the guest's corner that is least far along a direction. */
  lowestOfGuest(direction: Vector, out: Vector): Vector {
    const { guest, guestToHost } = this;
    const at =
      guest.length === 3 ? 0 : farthestCorner(guest, this.guestIsBox, guestToHost.turnBack(way.copy(direction)), -1);
    return guestToHost.apply(out.load(guest, at));
  }

  /** Writes the corner of the difference that is least far along a direction. */
  lowest(direction: Vector, out: Vector): Vector {
    this.lowestOfGuest(direction, out);
    return out.between(way.load(this.host, farthestCorner(this.host, this.hostIsBox, direction, 1)), out);
  }

  /** How far apart the cores are along a unit vector. */
  gapAlong(axis: Vector): number {
    return this.lowest(axis, found).dot(axis);
  }
}
