/** A point or a direction. Anything with `x`, `y` and `z` will do. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rotation. It may have any length but zero. */
export interface Quaternion extends Vec3 {
  readonly w: number;
}

/** Triangles, as three.js holds them: a two-sided surface with no inside. It is prepared once for each shape object. */
export interface MeshShape {
  readonly type: 'mesh';
  /** x, y and z for each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertices for each triangle. Without them, each three vertices in a row make one. */
  readonly indices?: ArrayLike<number>;
}

/** Terrain as a grid of heights along y: a two-sided surface with no inside. Its first sample is at the origin. */
export interface HeightfieldShape {
  readonly type: 'heightfield';
  /** The number of samples along x. */
  readonly columns: number;
  /** The number of samples along z. */
  readonly rows: number;
  /** The distance between neighbouring samples. */
  readonly cellSize: number;
  /** `columns * rows` samples, row by row. */
  readonly heights: ArrayLike<number>;
}

/** A shape in a body's own coordinates. Spheres, boxes and capsules are centred, and a capsule's core lies along x. */
export type Shape3 =
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'box'; readonly width: number; readonly height: number; readonly depth: number }
  | { readonly type: 'capsule'; readonly length: number; readonly radius: number }
  | { readonly type: 'hull'; readonly points: readonly Vec3[] }
  | MeshShape
  | HeightfieldShape;

/** A shape, turned by `rotation` and then placed at `position`. */
export interface Body3 {
  readonly shape: Shape3;
  readonly position: Vec3;
  readonly rotation?: Quaternion;
}

type Ranged = {
  readonly origin: Vec3;
  readonly radius: number;
  /** Nothing nearer than this is in the sector. Default 0. */
  readonly innerRadius?: number;
};

/** A cone with a round end: all within `radius` of `origin`, and within half of `angle` (0 to 2 pi) of `direction`. */
export interface Cone extends Ranged {
  readonly direction: Vec3;
  readonly angle: number;
  readonly height?: undefined;
}

/**
 * A 2D sector that lies level and has a height, half of it above `origin` and half below. Its radii are measured from
 * the upright line through `origin`, and only the level part of a direction counts. `from` is swept anticlockwise, as
 * seen from above in right-handed coordinates, until `to`.
 */
export type UprightFan = Ranged & {
  readonly height: number;
  /** Default +y, the axis of a box's `height`. */
  readonly up?: Vec3;
} & ({ readonly direction: Vec3; readonly angle: number } | { readonly from: Vec3; readonly to: Vec3 });

/** The reach of a skill: an upright fan if it has a `height`, else a cone. Directions may have any length but zero. */
export type Sector3 = Cone | UprightFan;

/** What a cast or a query can see. */
export interface Sight3 {
  /** The layers that block sight. */
  readonly blockedBy?: number;
  /** A target is hit if its position can be seen. */
  readonly cover?: 'center';
}
