// The space of a 2D world. A pose is x, y and angle.

import { PackedTree2 } from '../bvh/packed-tree2.ts';
import type { Aabb } from '../core/aabb.ts';
import { ANY_DOUBLE } from '../core/hidden-classes.ts';
import { isNumber, isObject, readNumber } from '../core/input/check.ts';
import { readSector } from '../core/input/read-sector.ts';
import { distanceToFan, type Fan, fanOf } from '../core/math/fan.ts';
import { SAFETY } from '../core/math/tolerance.ts';
import { angleBetween, type SinCos, sinCos } from '../core/math/trig.ts';
import { readVec } from '../core/math/vec.ts';
import { withOptionalFields } from '../core/placed.ts';
import { ORIENTATION, POSITION, type Region, type Space } from '../core/space.ts';
import type { Sector, Vec } from '../core/types/geometry2.ts';
import { convexPieces2 } from '../geometry2/contact/convex-piece.ts';
import { contactBetween, distanceBetween, gapBetween } from '../geometry2/contact/narrow-phase.ts';
import { pairKernels2 } from '../geometry2/pair-kernel/pair-kernel.ts';
import { ShapeCache2 } from '../geometry2/pair-kernel/shape-cache.ts';
import { fanBounds, fanTouches } from '../geometry2/sector/fan-overlap.ts';
import { castCircleOrShape } from '../geometry2/shape-cast/circle-cast.ts';
import { separations2 } from '../geometry2/shape-cast/separations.ts';
import { boundsOf, type Placed2 } from '../geometry2/shapes/placed.ts';
import { type PreparedShape2, prepareShape } from '../geometry2/shapes/prepared-shape.ts';
import { sightWithShadows } from '../geometry2/sight/shadow-test.ts';
import { visiblePolygon } from '../geometry2/sight/visible-region.ts';

function readPosition(value: unknown, name: string, poses: Float64Array, at: number): void {
  const { x, y } =
    isObject(value) && isNumber(value.x) && isNumber(value.y) ? (value as unknown as Vec) : readVec(value, name);
  poses[at] = x + 0;
  poses[at + 1] = y + 0;
}

function turn(poses: Float64Array, at: number, earlier: Float64Array, earlierAt: number): number {
  const from = earlier[earlierAt + 2];
  const to = poses[at + 2];
  // An angle is reduced to a turn with an error that grows with it.
  return from === to ? 0 : Math.abs(angleBetween(from, to)) + SAFETY * (1 + Math.abs(from) + Math.abs(to));
}

function turned({ x, y }: Vec, { cos, sin }: SinCos): Vec {
  return { x: cos * x - sin * y + 0, y: sin * x + cos * y + 0 };
}

function pointOn({ poses, at }: Placed2, local: Vec, heading: SinCos): Vec {
  const { x, y } = turned(local, heading);
  return { x: poses[at] + x, y: poses[at + 1] + y };
}

function anchorSector(sector: Sector, anchor: Placed2): Sector {
  const heading = sinCos(anchor.poses[anchor.at + 2]);
  const origin = pointOn(anchor, sector.origin, heading);
  if ('direction' in sector) return { ...sector, origin, direction: turned(sector.direction, heading) };
  return { ...sector, origin, from: turned(sector.from, heading), to: turned(sector.to, heading) };
}

class FanRegion implements Region<PreparedShape2> {
  readonly box: Aabb;
  readonly origin: readonly number[];
  readonly #fan: Fan;

  constructor(sector: Sector) {
    this.#fan = fanOf(sector);
    this.box = fanBounds(this.#fan);
    this.origin = [sector.origin.x, sector.origin.y];
  }

  touches(body: Placed2): boolean {
    return fanTouches(this.#fan, body);
  }

  distanceTo(positions: Float64Array, at: number): number {
    return distanceToFan(this.#fan, positions[at] - this.origin[0], positions[at + 1] - this.origin[1]);
  }
}

/** The parts of one parent are placed one after another, and share its sine and cosine. */
const anchorTurn = { angle: Number.NaN, heading: { cos: ANY_DOUBLE, sin: ANY_DOUBLE } };

let point: PreparedShape2 | undefined;

export const space2: Space<2, PreparedShape2> = {
  dimension: 2,
  restPose: [0, 0, 0],
  columns: { position: ['xs', 'ys'], orientation: 'angles' },

  readPosition,
  readPose({ position, angle }, poses, at) {
    if (position !== undefined) readPosition(position, 'position', poses, at);
    if (angle !== undefined) poses[at + 2] = readNumber(angle, 'angle');
    return (position === undefined ? 0 : POSITION) | (angle === undefined ? 0 : ORIENTATION);
  },
  writePose(poses, at, parts) {
    const angle = poses[at + 2];
    if ((parts & POSITION) === 0) return parts & ORIENTATION ? { angle } : {};
    const position = { x: poses[at], y: poses[at + 1] };
    return parts & ORIENTATION ? { position, angle } : { position };
  },
  prepare: prepareShape,
  ball(radius) {
    point ??= prepareShape({ type: 'point' });
    return radius === 0 ? point : prepareShape({ type: 'circle', radius });
  },
  readSector,
  entity(attributes, poses, at) {
    const { id, prepared, layer, mask, data, continuous, addedAt } = attributes;
    const position = { x: poses[at], y: poses[at + 1] };
    const entity = {
      id,
      shape: prepared.shape,
      position,
      angle: poses[at + 2],
      layer,
      mask,
      data,
      continuous,
      addedAt,
    };
    return withOptionalFields(entity, attributes);
  },

  bounds: boundsOf,
  turn,
  interpolate({ poses: from, at }, { poses: to, at: toAt }, fraction, out) {
    out[0] = from[at] + fraction * (to[toAt] - from[at]);
    out[1] = from[at + 1] + fraction * (to[toAt + 1] - from[at + 1]);
    out[2] = from[at + 2] + fraction * angleBetween(from[at + 2], to[toAt + 2]);
  },
  anchorPose({ poses, at }, anchor) {
    const angle = anchor.poses[anchor.at + 2];
    if (angle !== anchorTurn.angle) {
      anchorTurn.angle = angle;
      sinCos(angle, anchorTurn.heading);
    }
    const { cos, sin } = anchorTurn.heading;
    const x = poses[at];
    const y = poses[at + 1];
    poses[at] = anchor.poses[anchor.at] + (cos * x - sin * y + 0);
    poses[at + 1] = anchor.poses[anchor.at + 1] + (sin * x + cos * y + 0);
    poses[at + 2] += angle;
  },
  anchorSector,

  tree: () => new PackedTree2(),

  gap: gapBetween,
  shapeCache: () => new ShapeCache2(),
  pairKernels: pairKernels2,
  contact: contactBetween,
  distance: distanceBetween,
  shapeCast: castCircleOrShape,
  separations: separations2,
  region: (sector) => new FanRegion(sector),
  sight: sightWithShadows,
  visiblePolygon,
  convexPieces: convexPieces2,
};
