// What the kernel knows of each slot: its pose in double precision, and its shape in single.
import { Region, resize, startOf, take } from './memory';

/** What most tests need of a body. */
@unmanaged
export class Circles {
  boundingRadius: f32;
  /** -Infinity where no circle about the position lies inside. */
  inscribedRadius: f32;
  layer: i32;
  mask: i32;
  family: i32;

  canTouch(other: Circles): bool {
    const admitted = i32((this.mask & other.layer) !== 0) & i32((other.mask & this.layer) !== 0);
    return bool(admitted & i32(this.family !== other.family));
  }
}

/** A copy of the start of a slot's shape, so that most tests read no shapes, and where the grid has it in this step. */
@unmanaged
export class Body extends Circles {
  bucket: i32;
  /** x in the low half and y in the high. */
  place: i32;
}

/** Two bodies fill a cache line. */
const BODY_BYTES = 32;

/** Each number of a vertex has a vector for vertices 0 to 3, which is half 0, and one for 4 to 7, which is half 1. */
export const HALVES = 2;

/**
 * Every point within `radius` of a core of up to eight vertices, as in shapes/convex.ts. Spare lanes repeat the last
 * vertex, so no test needs to skip them.
 */
@unmanaged
export class Convex extends Circles {
  radius: f32;
  vertexCount: i32;
  lowXs: v128;
  highXs: v128;
  lowYs: v128;
  highYs: v128;
  /** Of the edge that leaves each vertex. A single vertex has none. */
  lowNormalXs: v128;
  highNormalXs: v128;
  lowNormalYs: v128;
  highNormalYs: v128;

  xs(half: i32): v128 {
    return v128.load(changetype<usize>(this) + usize(half) * 16, offsetof<Convex>('lowXs'));
  }

  ys(half: i32): v128 {
    return v128.load(changetype<usize>(this) + usize(half) * 16, offsetof<Convex>('lowYs'));
  }

  normalXs(half: i32): v128 {
    return v128.load(changetype<usize>(this) + usize(half) * 16, offsetof<Convex>('lowNormalXs'));
  }

  normalYs(half: i32): v128 {
    return v128.load(changetype<usize>(this) + usize(half) * 16, offsetof<Convex>('lowNormalYs'));
  }

  /** The x of a vertex, in all four lanes. */
  x(vertex: i32): v128 {
    return v128.load32_splat(changetype<usize>(this) + usize(vertex) * 4, offsetof<Convex>('lowXs'));
  }

  y(vertex: i32): v128 {
    return v128.load32_splat(changetype<usize>(this) + usize(vertex) * 4, offsetof<Convex>('lowYs'));
  }
}

@unmanaged
export class Pose {
  x: f64;
  y: f64;
  angle: f64;
}

/** The bounding radius of a slot that is not in the grid. */
export const ABSENT: f32 = -1;

let poses: usize = 0;
let capacity = 0;
export let largestRadius: f32 = 0;

export function bodyAt(slot: i32): Body {
  return changetype<Body>(startOf(Region.Bodies) + usize(slot) * BODY_BYTES);
}

export function convexAt(slot: i32): Convex {
  return changetype<Convex>(startOf(Region.Convexes) + usize(slot) * offsetof<Convex>());
}

export function poseAt(slot: i32): Pose {
  return changetype<Pose>(poses + usize(slot) * offsetof<Pose>());
}

/** Written so that the compiler keeps the loads of `prefetch`. */
const PREFETCHED = memory.data(4);

/** Touches each cache line of a shape. A loop of these fetches many at once, where a test would wait for each. */
export function prefetch(convex: Convex): void {
  const at = changetype<usize>(convex);
  store<i32>(PREFETCHED, load<i32>(at) ^ load<i32>(at, 64) ^ load<i32>(at, 128));
}

export function takePoses(slotCount: i32): usize {
  poses = take(u64(slotCount) * offsetof<Pose>());
  return poses;
}

/** Makes room for the slots below `slots`, which never falls. */
export function reserve(slots: i32): void {
  resize(Region.Convexes, u64(slots) * offsetof<Convex>());
  resize(Region.Bodies, u64(slots) * BODY_BYTES);
  for (; capacity < slots; capacity++) removeBody(capacity);
}

/** Puts a slot in the grid, once its shape has been described. */
export function addBody(slot: i32): void {
  memory.copy(changetype<usize>(bodyAt(slot)), changetype<usize>(convexAt(slot)), offsetof<Circles>());
  largestRadius = max(largestRadius, bodyAt(slot).boundingRadius);
}

export function removeBody(slot: i32): void {
  bodyAt(slot).boundingRadius = ABSENT;
}

export function describe(
  convex: Convex,
  boundingRadius: f32,
  inscribedRadius: f32,
  radius: f32,
  layer: i32,
  mask: i32,
  family: i32,
): void {
  convex.boundingRadius = boundingRadius;
  convex.inscribedRadius = inscribedRadius;
  convex.radius = radius;
  convex.layer = layer;
  convex.mask = mask;
  convex.family = family;
  convex.vertexCount = 0;
}

export function addVertex(convex: Convex, x: f32, y: f32, normalX: f32, normalY: f32): void {
  for (let lane = convex.vertexCount++; lane < 8; lane++) {
    const at = changetype<usize>(convex) + usize(lane) * 4;
    store<f32>(at, x, offsetof<Convex>('lowXs'));
    store<f32>(at, y, offsetof<Convex>('lowYs'));
    store<f32>(at, normalX, offsetof<Convex>('lowNormalXs'));
    store<f32>(at, normalY, offsetof<Convex>('lowNormalYs'));
  }
}
