// A body in a sector's coordinates, to be tested against the sector's walls. A curved wall is a segment revolved
// about z. It is cut into ever narrower strips, each held by a convex hull; a strip whose hull misses the body is
// dropped, so only those at the nearest place are followed, until they are thinner than the slack.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';

import type { Fan } from '../../core/math/fan.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { Gjk } from '../contact/gjk.ts';
import { MinkowskiDifference } from '../contact/minkowski-difference.ts';
import { Rotation } from '../math/rotation.ts';
import type { Transform } from '../math/transform.ts';
import { unpack, Vector } from '../math/vector.ts';
import { type Placed3, rotationOf } from '../shapes/placed.ts';

/** A segment in a half-plane through z: how far each end is from that axis, and along it. */
export interface Profile {
  readonly from: Vec;
  readonly to: Vec;
}

/** The fraction of a distance that GJK must prove when only the verdict is wanted. */
const VERDICT = 1e-3;

// The vertices of the hulls that the body is tested against.
const ORIGIN = new Float64Array(3);
const LINE = new Float64Array(6);
const QUAD = new Float64Array(12);
const STRIP = new Float64Array(18);
const rotation = new Rotation();
const gjk = new Gjk();
const point = new Vector();

const leftOf = (a: Vec, b: Vec): number => a.x * b.y - a.y * b.x;

function writeProfile({ from, to }: Profile, { x, y }: Vec, vertices: Float64Array, at: number): void {
  point.set(from.x * x, from.x * y, from.y).store(vertices, at);
  point.set(to.x * x, to.x * y, to.y).store(vertices, at + 3);
}

export class Target extends MinkowskiDifference {
  /**
   * The body is well within this distance of the origin. Walls are cut off there, so a vast sector loses no precision.
   */
  limit = ANY_DOUBLE;

  /** Takes a body's position, which is all that a sphere needs. */
  place({ prepared, poses, at }: Placed3, toWorld: Transform): void {
    const { translation } = this.guestToHost;
    toWorld.rotateBack(translation.between(toWorld.translation, translation.load(poses, at)));
    this.guest = prepared.vertices;
    this.guestIsBox = prepared.isBox;
    this.radius = prepared.radius;
    this.limit = 1.25 * (translation.length() + prepared.boundingRadius);
    this.scaleTo(prepared.boundingRadius + this.limit);
  }

  /** Takes a hull without a radius at a position. `rounded` is the largest coordinate that went into that position. */
  placeHull(vertices: Float64Array, boundingRadius: number, position: Vector, rounded: number): void {
    this.guestToHost.translation.copy(position);
    this.guest = vertices;
    this.guestIsBox = false;
    this.radius = 0;
    this.limit = 1.25 * (position.length() + boundingRadius);
    this.scaleTo(boundingRadius + this.limit + rounded);
  }

  orient(body: Placed3, toWorld: Transform): void {
    const { xAxis, yAxis, zAxis } = this.guestToHost.setRotation(rotationOf(body, rotation));
    toWorld.rotateBack(xAxis);
    toWorld.rotateBack(yAxis);
    toWorld.rotateBack(zAxis);
  }

  /** Whether any vertex of the core passes a test. */
  someVertex(test: (vertex: Vector) => boolean): boolean {
    for (let at = 0; at < this.guest.length; at += 3) {
      if (test(this.guestToHost.apply(point.load(this.guest, at)))) return true;
    }
    return false;
  }

  /** Writes the body's point that is nearest the origin. */
  nearestPoint(out: Vector): Vector {
    this.host = ORIGIN;
    gjk.run(this);
    return out.copy(gjk.direction).scale(Math.max(0, gjk.distance - this.radius));
  }

  /** Whether it meets the flat wall between two profiles, on the side of z that `facing` points to. */
  meetsQuad(first: Profile, second: Profile, facing: Vec): boolean {
    writeProfile(first, facing, QUAD, 0);
    writeProfile(second, facing, QUAD, 6);
    return this.#meetsHull(QUAD);
  }

  /**
   * Whether it meets the wall that a profile sweeps between a fan's edges. The flat walls at those are not looked at.
   */
  meetsRevolved(profile: Profile, { from, to, wide }: Pick<Fan, 'from' | 'to' | 'wide'>): boolean {
    const bearings = this.#bearings();
    let start = from;
    for (let quarters = 0; (wide && quarters < 2) || start.x * to.x + start.y * to.y < 0; quarters++) {
      const end = { x: -start.y, y: start.x };
      if (this.#meetsStrip(profile, start, end, bearings)) return true;
      start = end;
    }
    return this.#meetsStrip(profile, start, to, bearings);
  }

  /**
   * For a round body, the directions from the axis to its core's vertices: only strips between them can be nearest.
   * Without these, a capsule with an end on the axis would have every strip followed, all being equally near.
   */
  #bearings(): Vec[] | undefined {
    if (this.radius === 0) return undefined;
    const bearings = unpack(this.guest)
      .map((vertex) => this.guestToHost.apply(vertex))
      .filter(({ x, y }) => lengthOf(x, y) > this.slack);
    return bearings.length > 0 ? bearings : [{ x: 1, y: 0 }];
  }

  #meetsStrip(profile: Profile, from: Vec, to: Vec, bearings: readonly Vec[] | undefined): boolean {
    if (bearings?.every((bearing) => leftOf(from, bearing) < 0)) return false;
    if (bearings?.every((bearing) => leftOf(to, bearing) > 0)) return false;
    const length = lengthOf(from.x + to.x, from.y + to.y);
    const middle = { x: (from.x + to.x) / length, y: (from.y + to.y) / length };
    writeProfile(profile, from, STRIP, 0);
    writeProfile(profile, to, STRIP, 6);
    // Where the tangents at both ends cross.
    writeProfile(profile, { x: (2 * middle.x) / length, y: (2 * middle.y) / length }, STRIP, 12);
    if (!this.#meetsHull(STRIP)) return false;

    const chord = lengthOf(to.x - from.x, to.y - from.y);
    if (Math.max(profile.from.x, profile.to.x) * chord * chord <= this.slack) return true;
    writeProfile(profile, middle, LINE, 0);
    if (this.#meetsHull(LINE)) return true;
    return this.#meetsStrip(profile, from, middle, bearings) || this.#meetsStrip(profile, middle, to, bearings);
  }

  #meetsHull(vertices: Float64Array): boolean {
    this.host = vertices;
    return gjk.run(this, VERDICT).touches(this);
  }
}
