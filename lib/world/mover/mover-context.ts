// A moving body among its obstacles, as pairs of convex pieces. It is placed by offsets from where it started.

import type { Aabb3, ConvexPiece } from '../../core/convex-piece.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { length3, loadVec3, plus, storeVec3, ZERO3 } from '../../core/math/vec3.ts';
import { atRest, magnitudeOf } from '../../core/placed.ts';
import type { Placed, Space } from '../../core/space.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import type { Obstacle, ObstacleSource } from './obstacles.ts';
import { type Impact, PiecePair, type Tolerances, tolerancesFor } from './piece-pair.ts';

/** Obstacles that stop a body only from one side. They never count as overlapping it. */
export interface OneWay {
  isOneWay(obstacle: Obstacle): boolean;
  stopsOneWay(normal: Vec3, move: Vec3): boolean;
}

/** A flat or concave body is padded by this many slops. */
const PADDING = 4;

const NOWHERE: Aabb3 = {
  minX: Infinity,
  minY: Infinity,
  minZ: Infinity,
  maxX: -Infinity,
  maxY: -Infinity,
  maxZ: -Infinity,
};
const NO_IMPACTS: readonly Impact[] = [];

function unionOf(a: Aabb3, b: Aabb3): Aabb3 {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    minZ: Math.min(a.minZ, b.minZ),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
    maxZ: Math.max(a.maxZ, b.maxZ),
  };
}

function holds({ minX, minY, minZ, maxX, maxY, maxZ }: Aabb3, { x, y, z }: Vec3): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ;
}

const [bounds2, bounds3] = [new Float64Array(4), new Float64Array(6)];

const byGap = (a: Impact, b: Impact): number => a.gap - b.gap;

export class MoverContext {
  readonly space: Space;
  readonly body: Placed;
  /** Where in the world the offset zero is. */
  readonly origin: Vec3;
  readonly pieces: readonly ConvexPiece[];
  readonly obstaclesIn: ObstacleSource;
  readonly oneWay: OneWay | undefined;
  tolerances: Tolerances;
  /** In the obstacles' order: all that the body can meet at the offsets in `#gathered`. */
  pairs: readonly PiecePair[] = [];
  #gathered = NOWHERE;
  #size: number;

  constructor(space: Space, body: Placed, obstaclesIn: ObstacleSource, oneWay?: OneWay) {
    this.space = space;
    this.body = body;
    this.origin = loadVec3(space.dimension, body.poses, body.at);
    this.pieces = space.convexPieces(body, this.origin);
    this.obstaclesIn = obstaclesIn;
    this.oneWay = oneWay;
    this.#size = magnitudeOf(space, body);
    this.tolerances = tolerancesFor(this.#size);
  }

  /** The same body among other obstacles. */
  among(obstaclesIn: ObstacleSource, oneWay: OneWay | undefined): MoverContext {
    return new MoverContext(this.space, this.body, obstaclesIn, oneWay);
  }

  /** A point among the same obstacles. Its offsets are its positions relative to `origin`. */
  probe(): MoverContext {
    const point = atRest(this.space, this.space.ball(0));
    storeVec3(this.space.dimension, this.origin, point.poses);
    return new MoverContext(this.space, point, this.obstaclesIn, this.oneWay);
  }

  /** Finds what the body can meet at the offsets within `half` of `center` on each axis. */
  gather(center: Vec3, half: Vec3): void {
    const { space, origin, pieces } = this;
    const low = plus(center, half, -1);
    const high = plus(center, half);
    this.#gathered = { minX: low.x, minY: low.y, minZ: low.z, maxX: high.x, maxY: high.y, maxZ: high.z };
    const own = pieces.length === 1 ? pieces[0] : (pieces as readonly Aabb3[]).reduce(unionOf);
    const margin = 16 * marginFor(this.#size + length3(center) + length3(half));
    const box: Aabb3 = {
      minX: own.minX + low.x - margin,
      minY: own.minY + low.y - margin,
      minZ: own.minZ + low.z - margin,
      maxX: own.maxX + high.x + margin,
      maxY: own.maxY + high.y + margin,
      maxZ: own.maxZ + high.z + margin,
    };
    const obstacles = this.obstaclesIn(inWorld(space, origin, box));
    for (const obstacle of obstacles) this.#size = Math.max(this.#size, magnitudeOf(space, obstacle));
    const tolerances = tolerancesFor(this.#size);
    const padding = pieces.length > 1 || pieces[0].isFlat() ? PADDING * tolerances.slop : 0;
    const pairs: PiecePair[] = [];
    for (const obstacle of obstacles) {
      for (const fixed of space.convexPieces(obstacle, origin, box)) {
        for (const moving of pieces) pairs.push(new PiecePair(obstacle, fixed, moving, padding, tolerances));
      }
    }
    this.tolerances = tolerances;
    this.pairs = pairs;
  }

  /** Gathers for all offsets within `radius` of one. */
  gatherAround(center: Vec3, radius: number): void {
    this.gather(center, { x: radius, y: radius, z: this.space.dimension === 3 ? radius : 0 });
  }

  hasGathered(offset: Vec3): boolean {
    return holds(this.#gathered, offset);
  }

  /** Gathers for a move, unless that is done. However it slides, it stays in the ball that has the move as its diameter. */
  prepareFor(from: Vec3, move: Vec3): void {
    if (this.hasGathered(from) && this.hasGathered(plus(from, move))) return;
    const length = length3(move);
    this.gatherAround(plus(from, move, 0.5), length / 2 + marginFor(this.#size + length));
  }

  /** All that stops a move at once, closest first; or else the first thing that stops it; or nothing. */
  cast(from: Vec3, move: Vec3): readonly Impact[] {
    const to = plus(from, move);
    if (!this.hasGathered(to) || !this.hasGathered(from)) this.prepareFor(from, move);
    const { oneWay } = this;
    const { slop } = this.tolerances;
    let impacts: Impact[] | undefined;
    let least = 1;
    for (const pair of this.pairs) {
      if (!pair.mayReach(from, to, -slop / 2)) continue;
      const isOneWay = oneWay?.isOneWay(pair.obstacle);
      if (isOneWay && pair.measure(from) < -2 * slop) continue;
      const impact = pair.impactOf(from, move);
      if (!impact || impact.fraction > least || (isOneWay && !oneWay?.stopsOneWay(impact.normal, move))) continue;
      if (!impacts || impact.fraction < least) impacts = [impact];
      else impacts.push(impact);
      least = impact.fraction;
    }
    return impacts && impacts.length > 1 ? impacts.sort(byGap) : (impacts ?? NO_IMPACTS);
  }

  /** The pair that overlaps most deeply at an offset, if any overlaps by enough to matter. */
  deepestOverlap(offset: Vec3): PiecePair | undefined {
    if (!this.hasGathered(offset)) this.prepareFor(offset, ZERO3);
    let deepest: PiecePair | undefined;
    let least = -this.tolerances.slop / 2;
    for (const pair of this.pairs) {
      if (!pair.mayReach(offset, offset, least) || this.oneWay?.isOneWay(pair.obstacle)) continue;
      if (pair.measure(offset) >= least) continue;
      least = pair.axis.gap;
      deepest = pair;
    }
    return deepest;
  }
}

/** An AABB that is relative to an origin, as one of the world. It is good until the next call. */
function inWorld({ dimension }: Space, { x, y, z }: Vec3, box: Aabb3): Float64Array {
  const bounds = dimension === 3 ? bounds3 : bounds2;
  bounds[0] = x + box.minX;
  bounds[1] = y + box.minY;
  bounds[dimension] = x + box.maxX;
  bounds[dimension + 1] = y + box.maxY;
  if (dimension === 3) {
    bounds[2] = z + box.minZ;
    bounds[5] = z + box.maxZ;
  }
  return bounds;
}
