import { slackFor } from '../../core/math/tolerance.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Transform } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';

/** Orders bodies by what they are, not by which was named first: concave, then more vertices, then anything. */
function comesFirst(a: Placed2, b: Placed2): boolean {
  if (!a.prepared.concave !== !b.prepared.concave) return !b.prepared.concave;
  let order = a.prepared.end - b.prepared.end;
  for (let index = 0; order === 0 && index < 3; index++) order = b.poses[b.at + index] - a.poses[a.at + index];
  for (let at = 0; order === 0 && at < a.prepared.end; at++) order = a.prepared.vertices[at] - b.prepared.vertices[at];
  return (order || a.prepared.radius - b.prepared.radius) >= 0;
}

/**
 * Two bodies in the coordinates of the more complex one, the host. Only the guest's vertices then need moving, nothing
 * is lost far from the world's origin, and a test of (a, b) does the very same arithmetic as one of (b, a).
 */
export class Pair {
  host!: PreparedShape2;
  guest!: PreparedShape2;
  /** 1 if a is the host, -1 if b is. */
  sign = 1;
  /** The largest gap that counts as touching. */
  slack = 0;
  /** A bound on the coordinates of both. */
  size = 0;
  readonly hostToWorld: Transform = identity();
  readonly guestToHost: Transform = identity();

  set(a: Placed2, b: Placed2): this {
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
    this.host = host.prepared;
    this.guest = guest.prepared;
    this.sign = aIsHost ? 1 : -1;
    this.size = host.prepared.boundingRadius + guest.prepared.boundingRadius + Math.max(Math.abs(x), Math.abs(y));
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
