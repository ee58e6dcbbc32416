import { slackFor } from '../../core/math/tolerance.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Transform } from '../shapes/convex.ts';
import { identity, type PlacedOutline, transformOf } from '../shapes/placed.ts';
import type { Outline } from '../shapes/prepared-shape.ts';

/** Orders bodies by what they are, not by which was named first: concave, then more corners, then anything. */
function comesFirst(a: PlacedOutline, b: PlacedOutline): boolean {
  if (!a.form.concave !== !b.form.concave) return !b.form.concave;
  let order = a.form.end - b.form.end;
  for (let index = 0; order === 0 && index < 3; index++) order = b.poses[b.at + index] - a.poses[a.at + index];
  for (let at = 0; order === 0 && at < a.form.end; at++) order = a.form.corners[at] - b.form.corners[at];
  return (order || a.form.radius - b.form.radius) >= 0;
}

/**
 * Two bodies in the coordinates of the more complex one, the host. Only the guest's corners then need moving, nothing
 * is lost far from the world's origin, and a test of (a, b) does the very same sums as one of (b, a).
 */
export class Pair {
  host!: Outline;
  guest!: Outline;
  /** 1 if a is the host, -1 if b is. */
  sign = 1;
  /** The largest gap that counts as touching. */
  slack = 0;
  /** A bound on the coordinates of both. */
  size = 0;
  readonly hostToWorld: Transform = identity();
  readonly guestToHost: Transform = identity();

  set(a: PlacedOutline, b: PlacedOutline): this {
    const aIsHost = comesFirst(a, b);
    const host = aIsHost ? a : b;
    const guest = aIsHost ? b : a;
    const frame = transformOf(host, 0, 0, this.hostToWorld);
    const relative = transformOf(guest, frame.x, frame.y, this.guestToHost);
    const { cos, sin, x, y } = relative;
    relative.cos = frame.cos * cos + frame.sin * sin;
    relative.sin = frame.cos * sin - frame.sin * cos;
    relative.x = frame.cos * x + frame.sin * y;
    relative.y = frame.cos * y - frame.sin * x;
    this.host = host.form;
    this.guest = guest.form;
    this.sign = aIsHost ? 1 : -1;
    this.size = host.form.reach + guest.form.reach + Math.max(Math.abs(x), Math.abs(y));
    this.slack = slackFor(this.size);
    return this;
  }

  /** A direction from host to guest, as one from a to b in the world. */
  normalInWorld(x: number, y: number): Vec {
    const { cos, sin } = this.hostToWorld;
    return { x: this.sign * (cos * x - sin * y) + 0, y: this.sign * (sin * x + cos * y) + 0 };
  }

  pointInWorld(x: number, y: number): Vec {
    const frame = this.hostToWorld;
    return { x: frame.cos * x - frame.sin * y + frame.x + 0, y: frame.sin * x + frame.cos * y + frame.y + 0 };
  }
}
