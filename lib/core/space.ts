// All that the world knows of geometry. The store, index, pair cache and history work through a Space, so 2D and 3D
// share them.

import type { Aabb } from './aabb.ts';
import type { AabbTree } from './aabb-tree.ts';
import type { Aabb3, ConvexPiece } from './convex-piece.ts';
import type { PairKernels } from './pair-kernel.ts';
import type { Dimension, PoseIn, SectorIn, ShapeIn, VecIn } from './types/dimensions.ts';
import type { Entity, Id, Properties } from './types/entities.ts';
import type { Contact } from './types/geometry2.ts';
import type { Vec3 } from './types/geometry3.ts';

/** A shape that has been checked, copied and prepared for tests. Each space adds what its tests need. */
export interface PreparedShape<N extends Dimension = Dimension> {
  readonly shape: ShapeIn<N>;
  /** The bounding radius about the body's position. */
  readonly boundingRadius: number;
  /** The radius of a ball about that position that lies inside the shape, or -Infinity. */
  readonly inscribedRadius: number;
  /** The bounding radius of what a turn moves: 0 for a ball. */
  readonly coreBoundingRadius: number;
}

/**
 * A form at a pose: `poseSize` numbers from `poses[at]` on, of which the first `dimension` are the position.
 * The world points one such cursor at body after body, so a space must not keep it.
 */
export interface Placed<F extends PreparedShape = PreparedShape> {
  prepared: F;
  poses: Float64Array;
  at: number;
}

/** All of an entity but its pose. Replaced, never changed. */
export interface Attributes<F extends PreparedShape = PreparedShape> extends Properties<unknown> {
  readonly id: Id;
  readonly prepared: F;
  readonly addedAt: number;
  readonly attachment?: Attachment;
  /** The last of the attachment's ancestors. */
  readonly root?: Id;
  readonly sweepTurns?: boolean;
  /** A position from which it was swept in the tick that added it. */
  readonly sweptFrom?: Float64Array;
}

/** How a part is attached. */
export interface Attachment {
  /** As the entity shows it. */
  readonly attach: NonNullable<Entity<unknown, Dimension>['attach']>;
  /** The part's pose in its parent's coordinates. */
  readonly offset: Float64Array;
  /** Its parent first, and its root last. */
  readonly ancestors: readonly Id[];
}

/** A sector prepared for many tests. */
export interface Region<F extends PreparedShape = PreparedShape> {
  /** Holds the whole sector, with a margin for rounding. */
  readonly box: Aabb;
  readonly origin: readonly number[];
  touches(body: Placed<F>): boolean;
  /** The distance from a position, but for rounding. Where a region offers it, few bodies need `touches`. */
  distanceTo?(positions: Float64Array, at: number): number;
}

/** Rough copies of the forms in numbered slots, which are quicker to reach than the forms. Each is made when first used. */
export interface ShapeCache<F extends PreparedShape = PreparedShape> {
  reserve(capacity: number): void;
  /** The slot has another form now. */
  forget(slot: number): void;
  /** As the space's `gap`, or undefined where single precision cannot tell. */
  gap(slotA: number, a: Placed<F>, slotB: number, b: Placed<F>): number | undefined;
}

/** The first touch of a moving body: the contact of that moment, with the normal from the mover to the other. */
export interface ShapeCastHit<V> extends Contact<V> {
  readonly fraction: number;
}

/** Anything that may give a pose, yet to be checked. */
export interface PoseFields {
  readonly position?: unknown;
  readonly angle?: unknown;
  readonly rotation?: unknown;
}

/** Bits that say which parts of a pose an update gives. */
export const POSITION = 1;
export const ORIENTATION = 2;

/** What a turning sweep asks of a space. Directions have a number an axis, in the world's coordinates. */
export interface Separations<F extends PreparedShape> {
  isConvex(shape: F): boolean;
  /** The edges or triangles of a body that is not convex, as shapes at its pose: at least those that meet a ball. */
  surfaceNear(body: Placed<F>, center: Float64Array, radius: number): readonly F[];
  /** The distance between two convex bodies. If they are apart, it writes the unit direction of the gap from a to b. */
  separatingAxis(a: Placed<F>, b: Placed<F>, out: Float64Array): number;
  /** How far a convex body extends from its position along `side` (1 or -1) times a unit direction. */
  extentAlong(body: Placed<F>, direction: Float64Array, side: number): number;
  /** Turns a direction as a body turns between two poses. */
  turnWith(direction: Float64Array, from: Placed<F>, to: Placed<F>, out: Float64Array): void;
}

export interface Space<N extends Dimension = Dimension, F extends PreparedShape<N> = PreparedShape<N>> {
  readonly dimension: N;
  /** The pose at the origin, unturned. Its length is the size of every pose. */
  readonly restPose: readonly number[];
  /** The arrays of a `move` update: one for each axis, then the optional one that holds the rest of each pose. */
  readonly columns: { readonly position: readonly string[]; readonly orientation: string };

  /** Checks a vector, and writes it as a position. */
  readPosition(value: unknown, name: string, poses: Float64Array, at: number): void;
  /** Checks and writes the parts of a pose that `source` has, and returns their bits. It runs for every update. */
  readPose(source: PoseFields, poses: Float64Array, at: number): number;
  /** Throws if finite numbers still make no orientation. */
  checkOrientation?(poses: Float64Array, at: number, name: string): void;
  /** The given parts of a pose as plain data. */
  writePose(poses: Float64Array, at: number, parts: number): Partial<PoseIn<N>>;
  /** Checks, copies and prepares a shape. */
  prepare(shape: unknown): F;
  /** A circle or sphere; with radius 0, a point. */
  ball(radius: number): F;
  /** Checks and copies a sector. */
  readSector(sector: unknown): SectorIn<N>;
  /** The entity as plain data, with the keys id, shape, position, orientation, layer, mask, data, continuous, addedAt, and any optional ones. */
  entity(attributes: Attributes<F>, poses: Float64Array, at: number): Entity<unknown, N>;

  /** Writes a box that holds the body, with a margin for rounding. */
  bounds(body: Placed<F>, out: Aabb): void;
  /** At least as far as the turn between two poses moves a point at distance 1. It runs for every body that moved. */
  turn(poses: Float64Array, at: number, earlier: Float64Array, earlierAt: number): number;
  /** Writes the pose `fraction` of the way from one to another, turning the short way. */
  interpolate(from: Placed<F>, to: Placed<F>, fraction: number, out: Float64Array): void;
  /** Rewrites a pose given in the anchor's own coordinates in the world's. */
  anchorPose(body: Placed<F>, anchor: Placed<F>): void;
  anchorSector(sector: SectorIn<N>, anchor: Placed<F>): SectorIn<N>;

  /** A new, empty tree for AABBs of this dimension. */
  tree(): AabbTree;

  /**
   * Positive if and only if the bodies are apart. Its size is a lower bound on how far they must move, between them,
   * for that to change; the closer to the true distance or depth, the less often the world asks.
   */
  gap(a: Placed<F>, b: Placed<F>): number;
  shapeCache?(): ShapeCache<F>;
  readonly pairKernels?: PairKernels<F>;
  /** Defined exactly when `gap` is not positive. */
  contact(a: Placed<F>, b: Placed<F>): Contact<VecIn<N>> | undefined;
  distance(a: Placed<F>, b: Placed<F>): number;
  /**
   * Where `mover`, shifted by up to `shift` (a number an axis), first touches `other`. A graze counts. Bodies that
   * touch at the start give fraction 0 and their contact.
   */
  shapeCast(mover: Placed<F>, shift: ArrayLike<number>, other: Placed<F>): ShapeCastHit<VecIn<N>> | undefined;
  readonly separations: Separations<F>;
  region(sector: SectorIn<N>): Region<F>;
  /**
   * Given the bodies that block sight, tells whether the origin of a sector sees a target that touches the sector.
   * A target that is itself a blocker comes as the same object, and does not hide itself.
   */
  sight(sector: SectorIn<N>, blockers: readonly Placed<F>[], cover: 'any' | 'center'): Region<F>['touches'];
  /** The part of a sector that its origin sees, as a polygon. Absent in 3D. */
  visiblePolygon?(sector: SectorIn<N>, blockers: readonly Placed<F>[]): VecIn<N>[];
  /**
   * A body as convex pieces, in coordinates relative to `origin`. Given an AABB in those coordinates, it may leave out
   * the pieces that do not meet it. They are in the same order each time, and good while the body is.
   */
  convexPieces(body: Placed<F>, origin: Vec3, box?: Aabb3): ConvexPiece[];
}
