/** A point or a direction. Anything with `x` and `y` will do. */
export interface Vec {
  readonly x: number;
  readonly y: number;
}

/**
 * An outline in a body's own coordinates. Circles, boxes and capsules are centred, and a capsule's core lies along x.
 * A polygon has any winding and may be concave, but may not cross itself. Its `holes` have any winding too, lie
 * inside it, and may touch it and each other. Shapes are closed: touching is overlap.
 */
export type Shape =
  | { readonly type: 'point' }
  | { readonly type: 'circle'; readonly radius: number }
  | { readonly type: 'box'; readonly width: number; readonly height: number }
  | { readonly type: 'capsule'; readonly length: number; readonly radius: number }
  | { readonly type: 'segment'; readonly from: Vec; readonly to: Vec }
  | { readonly type: 'polygon'; readonly points: readonly Vec[]; readonly holes?: readonly (readonly Vec[])[] };

/** A shape, turned by `angle` (radians, from +x toward +y) and then placed at `position`. */
export interface Body {
  readonly shape: Shape;
  readonly position: Vec;
  readonly angle?: number;
}

/**
 * A fan: a `direction` with a full opening `angle` of 0 to 2 pi, or all that is swept from the edge `from` toward
 * greater angles until the edge `to`. Directions may have any length but zero.
 */
export type Sector = { readonly origin: Vec; readonly radius: number; readonly innerRadius?: number } & (
  | { readonly direction: Vec; readonly angle: number }
  | { readonly from: Vec; readonly to: Vec }
);

/**
 * How two bodies meet. For convex ones, moving b by `normal * depth` is the shortest move that leaves them just
 * touching.
 */
export interface Contact<V = Vec> {
  /** A unit vector from a to b. */
  readonly normal: V;
  /** 0 when they only touch. */
  readonly depth: number;
  /** Where they meet, on a's outline once b is pushed out: one point, or the corners of a shared edge or patch. */
  readonly points: readonly V[];
  /** Only where one of them is a mesh or a heightfield: the index of its triangle. */
  readonly triangle?: number;
}

/** Where a moving body or a ray first touches something. */
export interface SweepHit<V = Vec> {
  /** How much of the way was gone, from 0 to 1. It is 0 for a start inside or touching. */
  readonly fraction: number;
  readonly point: V;
  /** A unit vector out of what was hit. */
  readonly normal: V;
  /** Only for a mesh or a heightfield: the index of the triangle that was hit. */
  readonly triangle?: number;
}

/** An axis-aligned bounding box: the least coordinate on each axis, and the greatest. */
export interface Bounds<V = Vec> {
  readonly min: V;
  readonly max: V;
}

/** Options of `collide`. */
export interface CollideOptions {
  /** All methods agree. The default, `'auto'`, takes the fastest for the pair. */
  readonly method?: 'auto' | 'gjk' | 'sat';
}

/** What a cast or a sector query can see. */
export interface Sight {
  /** The layers that block sight. */
  readonly blockedBy?: number;
  /**
   * `'any'`, the default, hits a target if any part of it inside the sector can be seen; `'center'` if its position
   * can.
   */
  readonly cover?: 'any' | 'center';
}

/** A disc. */
export interface Circle {
  readonly center: Vec;
  readonly radius: number;
}
