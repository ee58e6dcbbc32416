// What sliding knows of geometry, in either dimension.

import type { Vec3 } from './types/geometry3.ts';

/** An AABB. In 2D it runs from 0 to 0 in z. */
export interface Aabb3 {
  readonly minX: number;
  readonly minY: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxY: number;
  readonly maxZ: number;
}

/** A unit vector, and the gap between two pieces along it: negative for an overlap. */
export interface SeparatingAxis {
  gap: number;
  x: number;
  y: number;
  z: number;
}

/** A piece offers at most this many face normals, or edges, to `axesWith`. One with more offers an even sample. */
export const MAX_FEATURES = 32;

/**
 * A convex body, a convex part of a concave one, or a triangle of a mesh: all points within `radius` of a core. It has
 * the world's axes, and an origin near it, so that it loses no precision far from the world's.
 */
export interface ConvexPiece extends Aabb3 {
  readonly radius: number;
  /** For a triangle of a mesh: a unit normal, and how far an exporter's rounding may have put it off its neighbours. */
  face?(): { readonly normal: Vec3; readonly weldDistance: number } | undefined;
  /** Whether it has no inside: no area in 2D, no volume in 3D. */
  isFlat(): boolean;
  /** The mean of the core's vertices. */
  center(): Vec3;
  /** How far it extends along `side` (1 or -1) times a unit vector, its radius included. */
  extentAlong(direction: Vec3, side: number): number;
  /** Writes the axis of greatest gap to another piece at an offset. It points out of this one. */
  separate(other: this, offset: Vec3, slack: number, out: SeparatingAxis): void;
  /** The axes that the separating axis test would try against another piece, pointing out of this one. */
  axesWith(other: this): readonly Vec3[];
}
