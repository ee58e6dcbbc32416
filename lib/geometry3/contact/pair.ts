import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { offsetBetween, type PlacedSolid, REST_POSE, rotationOf } from '../shapes/placed.ts';
import type { Solid } from '../shapes/prepared-shape.ts';
import { Difference } from './difference.ts';

/** Orders bodies by what they are, not by which was named first: more corners, then anything. */
function comesFirst(a: PlacedSolid, b: PlacedSolid): boolean {
  const first = a.form.corners;
  const second = b.form.corners;
  if (first.length !== second.length) return first.length > second.length;
  for (let index = 0; index < REST_POSE.length; index++) {
    if (a.poses[a.at + index] !== b.poses[b.at + index]) return a.poses[a.at + index] < b.poses[b.at + index];
  }
  if (a.form.isBox !== b.form.isBox) return b.form.isBox;
  const at = first.findIndex((value, index) => value !== second[index]);
  return at < 0 ? a.form.radius >= b.form.radius : first[at] > second[at];
}

const hostRotation = new Rotation();
const guestRotation = new Rotation();

/** Two bodies as a difference. Nothing is lost far from the world's origin, and (a, b) does the same sums as (b, a). */
export class Pair extends Difference {
  hostForm!: Solid;
  guestForm!: Solid;
  /** 1 if a is the host, -1 if b is. */
  sign = 1;
  readonly hostToWorld = new Transform();

  set(a: PlacedSolid, b: PlacedSolid): this {
    this.sign = comesFirst(a, b) ? 1 : -1;
    const host = this.sign > 0 ? a : b;
    const guest = this.sign > 0 ? b : a;
    const { hostToWorld, guestToHost } = this;
    hostToWorld.setTurn(rotationOf(host, hostRotation)).shift.load(host.poses, host.at);
    guestToHost.setTurn(guestRotation.compose(hostRotation.invert(), rotationOf(guest, guestRotation)));
    hostToWorld.turnBack(offsetBetween(host, guest, guestToHost.shift));
    this.hostForm = host.form;
    this.guestForm = guest.form;
    this.host = host.form.corners;
    this.guest = guest.form.corners;
    this.hostIsBox = host.form.isBox;
    this.guestIsBox = guest.form.isBox;
    this.radius = host.form.radius + guest.form.radius;
    this.scaleTo(host.form.reach + guest.form.reach);
    return this;
  }
}
