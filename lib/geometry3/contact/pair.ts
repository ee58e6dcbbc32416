import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { offsetBetween, type Placed3, REST_POSE, rotationOf } from '../shapes/placed.ts';
import type { PreparedShape3 } from '../shapes/prepared-shape.ts';
import { MinkowskiDifference } from './minkowski-difference.ts';

/** Picks the host by what the bodies are, not by which was named first: more vertices, then any tie-break. */
function comesFirst(a: Placed3, b: Placed3): boolean {
  const first = a.prepared.vertices;
  const second = b.prepared.vertices;
  if (first.length !== second.length) return first.length > second.length;
  for (let index = 0; index < REST_POSE.length; index++) {
    if (a.poses[a.at + index] !== b.poses[b.at + index]) return a.poses[a.at + index] < b.poses[b.at + index];
  }
  if (a.prepared.isBox !== b.prepared.isBox) return b.prepared.isBox;
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return first[at] > second[at];
  return a.prepared.radius >= b.prepared.radius;
}

const hostRotation = new Rotation();
const guestRotation = new Rotation();

/**
 * Two bodies in the coordinates of one. No precision is lost far from the origin, and (a, b) computes as (b, a) does.
 */
export class Pair extends MinkowskiDifference {
  hostShape!: Pick<PreparedShape3, 'radius' | 'features'>;
  guestShape!: PreparedShape3;
  /** 1 if a is the host, -1 if b is. */
  sign = 1;
  readonly hostToWorld = new Transform();

  set(a: Placed3, b: Placed3): this {
    this.sign = comesFirst(a, b) ? 1 : -1;
    const host = this.sign > 0 ? a : b;
    const guest = this.sign > 0 ? b : a;
    const { hostToWorld, guestToHost } = this;
    hostToWorld.setRotation(rotationOf(host, hostRotation)).translation.load(host.poses, host.at);
    guestToHost.setRotation(guestRotation.compose(hostRotation.invert(), rotationOf(guest, guestRotation)));
    hostToWorld.rotateBack(offsetBetween(host, guest, guestToHost.translation));
    this.hostShape = host.prepared;
    this.guestShape = guest.prepared;
    this.host = host.prepared.vertices;
    this.guest = guest.prepared.vertices;
    this.hostIsBox = host.prepared.isBox;
    this.guestIsBox = guest.prepared.isBox;
    this.radius = host.prepared.radius + guest.prepared.radius;
    this.scaleTo(host.prepared.boundingRadius + guest.prepared.boundingRadius);
    return this;
  }
}
