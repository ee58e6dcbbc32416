import type { Aabb } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { contactOf3 } from '../contact/manifold.ts';
import { farthestVertex, Separation } from '../contact/minkowski-difference.ts';
import { normalOf } from '../contact/normal.ts';
import { Pair } from '../contact/pair.ts';
import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3, rotationOf, transformOf } from '../shapes/placed.ts';
import type { Surface } from './surface.ts';
import { offsetFromEdges, Triangle } from './triangle.ts';

/**
 * Under this width, as a fraction of its size, rounding can put a point inside all of a triangle's edges, far from it.
 */
const THIN = 1e-3;

const surfaceRotation = new Rotation();
const bodyRotation = new Rotation();
const separation = new Separation();
const scratch = new Vector();

/** A contact in a surface's coordinates, with its normal toward the convex body and its points on the surface. */
export type LocalContact = Contact<Vec3> & { readonly triangle: number };

/**
 * A convex body, and one triangle after another of a surface. The triangle is the host, with its first vertex at the
 * origin, and what the pair calls the world is the surface's own coordinates.
 */
export class TrianglePair extends Pair {
  surface!: Surface;
  readonly triangle = new Triangle();
  readonly surfaceToWorld = new Transform();
  /** Where the body is. It may be moved before a triangle is loaded. */
  readonly position = new Vector();
  /** Whether the triangle is too thin for `isOverFace` to be believed. */
  isThin = false;
  /** The triangle's unit normal and its opposite. */
  readonly #faces = [new Vector(), new Vector()];
  /** The body's vertices, rotated once for all the triangles. It may have room for more. */
  #rotated = new Float64Array(24);
  #bodyExtent = ANY_DOUBLE;
  readonly #box = new Float64Array(6);

  constructor() {
    super();
    this.host = new Float64Array(9);
    this.hostShape = { radius: 0, features: { solid: false, faces: this.#faces, edges: [] } };
  }

  get normal(): Vector {
    return this.#faces[0];
  }

  place(surfaceBody: Placed3, body: Placed3): this {
    const { guestToHost, position } = this;
    const { prepared } = body;
    this.surface = surfaceBody.prepared.surface as Surface;
    transformOf(surfaceBody, this.surfaceToWorld).rotateBack(offsetBetween(surfaceBody, body, position));
    surfaceRotation.load(surfaceBody.poses, surfaceBody.at).invert();
    guestToHost.setRotation(bodyRotation.compose(surfaceRotation, rotationOf(body, bodyRotation)));
    this.guestShape = prepared;
    this.guest = prepared.vertices;
    this.guestIsBox = prepared.isBox;
    this.radius = prepared.radius;
    // Bringing the body into the surface's coordinates rounds it in proportion to its distance from their origin.
    this.#bodyExtent = prepared.boundingRadius + position.length();
    if (this.#rotated.length < this.guest.length) this.#rotated = new Float64Array(this.guest.length);
    for (let at = 0; at < this.guest.length; at += 3)
      guestToHost.rotate(scratch.load(this.guest, at)).store(this.#rotated, at);
    return this;
  }

  load(index: number): this {
    const triangle = this.triangle.load(this.surface, index);
    triangle.storeRelative(this.host);
    const normal = normalOf(triangle.a, triangle.b, triangle.c, this.#faces[0]);
    this.isThin = normal.length() < THIN * triangle.size * triangle.size;
    this.#faces[1].copy(normal.normalize()).scale(-1);
    this.hostToWorld.translation.copy(triangle.a);
    this.guestToHost.translation.between(triangle.a, this.position);
    this.scaleTo(triangle.size + this.#bodyExtent);
    return this;
  }

  /** The body's AABB in the surface's coordinates, with a margin for rounding. Valid until the next call. */
  bodyAabb(): Aabb {
    const rotated = this.#rotated;
    const box = this.#box;
    const padding = this.radius + marginFor(this.#bodyExtent);
    this.position.store(box, 0);
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let at = axis; at < this.guest.length; at += 3) {
        if (rotated[at] < least) least = rotated[at];
        if (rotated[at] > most) most = rotated[at];
      }
      box[3 + axis] = box[axis] + most + padding;
      box[axis] += least - padding;
    }
    return box;
  }

  override supportOfGuest(direction: Vector, out: Vector): Vector {
    const at = farthestVertex(this.#rotated, this.guest.length, direction, -1);
    return out.load(this.#rotated, at).add(this.guestToHost.translation);
  }

  /** Reverses a unit vector if the cores are farther apart that way, and returns their gap along it. */
  faceBody(axis: Vector): number {
    const { host, guest } = this;
    const rotated = this.#rotated;
    const { x, y, z } = axis;
    let least = Infinity;
    let most = -Infinity;
    for (let at = 0; at < guest.length; at += 3) {
      const along = rotated[at] * x + rotated[at + 1] * y + rotated[at + 2] * z;
      if (along < least) least = along;
      if (along > most) most = along;
    }
    const offset = this.guestToHost.translation.dot(axis);
    const second = host[3] * x + host[4] * y + host[5] * z;
    const third = host[6] * x + host[7] * y + host[8] * z;
    const ahead = offset + least - Math.max(0, second, third);
    const behind = -offset - most + Math.min(0, second, third);
    if (behind <= ahead) return ahead;
    axis.scale(-1);
    return behind;
  }

  /**
   * Whether the body's foremost vertex against `axis`, after a fraction of a move, is over the triangle. If it is not,
   * `toVertex` gets the direction to it from the nearest edge, which is likely to separate the two.
   */
  isOverFace(axis: Vector, move: Vector, fraction: number, toVertex: Vector): boolean {
    this.supportOfGuest(axis, scratch).add(move, fraction);
    if (!offsetFromEdges(this.host, this.normal, scratch, toVertex)) return true;
    toVertex.normalize();
    return false;
  }

  /** The contact with the triangle, given an axis and the cores' gap along it. Load a triangle again afterwards. */
  contactAlong(axis: Vector, gap: number): LocalContact {
    if (this.#meetsAtVertex(axis) && gap > 0) {
      const point = this.supportOfGuest(axis, scratch).add(axis, -this.gapAlong(axis)).add(this.triangle.a).plain();
      const depth = this.radius - gap;
      return {
        normal: axis.plain(),
        depth: depth > this.slack ? depth : 0,
        points: [point],
        triangle: this.triangle.index,
      };
    }
    separation.axis.copy(axis);
    separation.gap = gap;
    const { normal, depth, points } = contactOf3(this, separation);
    return { normal, depth, points, triangle: this.triangle.index };
  }

  /** Whether the body is a sphere, or a capsule with one end foremost, so that its contact needs no clipping. */
  #meetsAtVertex(axis: Vector): boolean {
    if (this.guest.length !== 6) return this.guest.length === 3;
    return Math.abs(scratch.load(this.#rotated, 0).dot(axis) - scratch.load(this.#rotated, 3).dot(axis)) > this.margin;
  }

  /** A contact in the world's coordinates, as seen from the surface or from the body. */
  toWorld({ normal, depth, points, triangle }: LocalContact, fromSurface: boolean): LocalContact {
    const { surfaceToWorld } = this;
    const outward = surfaceToWorld.rotate(separation.axis.set(normal.x, normal.y, normal.z));
    const onFirst = (point: Vec3): Vec3 =>
      surfaceToWorld
        .apply(scratch.set(point.x, point.y, point.z))
        .add(outward, fromSurface ? 0 : -depth)
        .plain();
    const worldPoints = points.map(onFirst);
    return { normal: outward.scale(fromSurface ? 1 : -1).plain(), depth, points: worldPoints, triangle };
  }
}
