import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { offsetBetween, type Placed3, REST_POSE, rotationOf } from '../shapes/placed.ts';
import type { PreparedShape3 } from '../shapes/prepared-shape.ts';
import { Difference } from './difference.ts';

/** Orders bodies by what they are, not by which was named first: more corners, then anything. */
function comesFirst(a: Placed3, b: Placed3): boolean {
  const first = a.prepared.corners;
  const second = b.prepared.corners;
  if (first.length !== second.length) return first.length > second.length;
  for (let index = 0; index < REST_POSE.length; index++) {
    if (a.poses[a.at + index] !== b.poses[b.at + index]) return a.poses[a.at + index] < b.poses[b.at + index];
  }
  if (a.prepared.isBox !== b.prepared.isBox) return b.prepared.isBox;
  const at = first.findIndex((value, index) => value !== second[index]);
  return at < 0 ? a.prepared.radius >= b.prepared.radius : first[at] > second[at];
}

const hostRotation = new Rotation();
const guestRotation = new Rotation();

/** Two bodies as a difference. Nothing is lost far from the world's origin, and (a, b) does the same sums as (b, a). */
export class Pair extends Difference {
  hostForm!: PreparedShape3;
  guestForm!: PreparedShape3;
  /** 1 if a is the host, -1 if b is. */
  sign = 1;
  readonly hostToWorld = new Transform();

  set(a: Placed3, b: Placed3): this {
    this.sign = comesFirst(a, b) ? 1 : -1;
    const host = this.sign > 0 ? a : b;
    const guest = this.sign > 0 ? b : a;
    const { hostToWorld, guestToHost } = this;
    hostToWorld.setTurn(rotationOf(host, hostRotation)).shift.load(host.poses, host.at);
    guestToHost.setTurn(guestRotation.compose(hostRotation.invert(), rotationOf(guest, guestRotation)));
    hostToWorld.turnBack(offsetBetween(host, guest, guestToHost.shift));
    this.hostForm = host.prepared;
    this.guestForm = guest.prepared;
    this.host = host.prepared.corners;
    this.guest = guest.prepared.corners;
    this.hostIsBox = host.prepared.isBox;
    this.guestIsBox = guest.prepared.isBox;
    this.radius = host.prepared.radius + guest.prepared.radius;
    this.scaleTo(host.prepared.boundingRadius + guest.prepared.boundingRadius);
    return this;
  }
}
