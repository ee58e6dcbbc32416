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

/** A solid in a body's own coordinates. Spheres, boxes and capsules are centred, and a capsule's core lies along x. */
export type Shape3 =
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'box'; readonly width: number; readonly height: number; readonly depth: number }
  | { readonly type: 'capsule'; readonly length: number; readonly radius: number }
  | { readonly type: 'hull'; readonly points: readonly Vec3[] };

/** A shape, turned by `rotation` and then placed at `position`. */
export interface Body3 {
  readonly shape: Shape3;
  readonly position: Vec3;
  readonly rotation?: Quaternion;
}

/** A cone with a round end. */
export interface Sector3 {
  readonly origin: Vec3;
  readonly radius: number;
  readonly direction: Vec3;
  readonly angle: number;
}
