import type { Aabb } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { contactOf3 } from '../contact/manifold.ts';
import { Separation } from '../contact/minkowski-difference.ts';
import { Pair } from '../contact/pair.ts';
import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { Vector, vectorOf } from '../math/vector.ts';
import { offsetBetween, type Placed3, rotationOf } from '../shapes/placed.ts';
import type { Surface } from './surface.ts';
import { Triangle } from './triangle.ts';

const surfaceRotation = new Rotation();
const bodyRotation = new Rotation();
const separation = new Separation();
const scratch = new Vector();
const opposite = new Vector();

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
  /** The triangle's unit normal and its opposite. */
  readonly #faces = [new Vector(), new Vector()];
  #bodyRadius = ANY_DOUBLE;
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
    const { surfaceToWorld } = this;
    const { prepared } = body;
    this.surface = surfaceBody.prepared.surface as Surface;
    surfaceToWorld
      .setRotation(rotationOf(surfaceBody, surfaceRotation))
      .translation.load(surfaceBody.poses, surfaceBody.at);
    surfaceToWorld.rotateBack(offsetBetween(surfaceBody, body, this.position));
    this.guestToHost.setRotation(bodyRotation.compose(surfaceRotation.invert(), rotationOf(body, bodyRotation)));
    this.guestShape = prepared;
    this.guest = prepared.vertices;
    this.guestIsBox = prepared.isBox;
    this.radius = prepared.radius;
    this.#bodyRadius = prepared.boundingRadius;
    return this;
  }

  load(index: number): this {
    const triangle = this.triangle.load(this.surface, index);
    triangle.storeRelative(this.host);
    this.#faces[1].copy(triangle.normal(this.#faces[0])).scale(-1);
    this.hostToWorld.translation.copy(triangle.a);
    this.guestToHost.translation.between(triangle.a, this.position);
    // Bringing the body into the surface's coordinates rounds it in proportion to its distance from their origin.
    this.scaleTo(triangle.size + this.#bodyRadius + this.position.length());
    return this;
  }

  /** The body's AABB in the surface's coordinates, with a margin for rounding. Valid until the next call. */
  bodyAabb(): Aabb {
    const { guest, guestToHost, position } = this;
    const box = this.#box;
    const padding = this.radius + marginFor(this.#bodyRadius + position.length());
    box[0] = box[1] = box[2] = Infinity;
    box[3] = box[4] = box[5] = -Infinity;
    for (let at = 0; at < guest.length; at += 3) {
      const { x, y, z } = guestToHost.rotate(scratch.load(guest, at)).add(position);
      box[0] = Math.min(box[0], x - padding);
      box[1] = Math.min(box[1], y - padding);
      box[2] = Math.min(box[2], z - padding);
      box[3] = Math.max(box[3], x + padding);
      box[4] = Math.max(box[4], y + padding);
      box[5] = Math.max(box[5], z + padding);
    }
    return box;
  }

  /** Reverses a unit vector if the cores are farther apart that way, and returns their gap along it. */
  faceBody(axis: Vector): number {
    const ahead = this.gapAlong(axis);
    const behind = this.gapAlong(opposite.copy(axis).scale(-1));
    if (behind <= ahead) return ahead;
    axis.copy(opposite);
    return behind;
  }

  /** The contact with the triangle, given an axis and the cores' gap along it. Load a triangle again afterwards. */
  contactAlong(axis: Vector, gap: number): LocalContact {
    separation.axis.copy(axis);
    separation.gap = gap;
    const { normal, depth, points } = contactOf3(this, separation);
    return { normal, depth, points, triangle: this.triangle.index };
  }

  /** A contact in the world's coordinates, as seen from the surface or from the body. */
  toWorld({ normal, depth, points, triangle }: LocalContact, fromSurface: boolean): LocalContact {
    const { surfaceToWorld } = this;
    const outward = surfaceToWorld.rotate(vectorOf(normal));
    const onFirst = (point: Vec3): Vec3 =>
      surfaceToWorld
        .apply(scratch.set(point.x, point.y, point.z))
        .add(outward, fromSurface ? 0 : -depth)
        .plain();
    const worldPoints = points.map(onFirst);
    return { normal: outward.scale(fromSurface ? 1 : -1).plain(), depth, points: worldPoints, triangle };
  }
}
