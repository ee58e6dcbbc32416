// The space of a 3D world. A pose is a position and a quaternion, which is kept as the user gave it.

import { PackedTree3 } from '../bvh/packed-tree3.ts';
import { extended } from '../core/hidden-classes.ts';
import { SAFETY } from '../core/math/tolerance.ts';
import { withOptionalFields } from '../core/placed.ts';
import { ORIENTATION, POSITION, type Space } from '../core/space.ts';
import { sameNumbers } from '../core/typed-arrays.ts';
import type { Quaternion, Sector3, Vec3 } from '../core/types/geometry3.ts';
import { convexPieces3 } from '../geometry3/contact/convex-piece.ts';
import { contact3, distance3, gap3, shapeCast3 } from '../geometry3/dispatch.ts';
import { Rotation } from '../geometry3/math/rotation.ts';
import { Transform } from '../geometry3/math/transform.ts';
import { Vector, vectorOf } from '../geometry3/math/vector.ts';
import { DEFAULT_UP, readSector3 } from '../geometry3/sector/read-sector.ts';
import { regionOf } from '../geometry3/sector/sectors.ts';
import { separations3 } from '../geometry3/shape-cast/separations.ts';
import { boundsOf3, type Placed3, REST_POSE, transformOf } from '../geometry3/shapes/placed.ts';
import { POINT, PreparedShape3, prepareShape3 } from '../geometry3/shapes/prepared-shape.ts';
import { checkRotation, readPosition, readRotation, refuseAngle } from '../geometry3/shapes/read.ts';
import { sightFrom3 } from '../geometry3/sight.ts';

const first = new Rotation();
const second = new Rotation();
const transform = new Transform();
const vector = new Vector();

function positionAt(poses: Float64Array, at: number): Vec3 {
  return { x: poses[at], y: poses[at + 1], z: poses[at + 2] };
}

function rotationAt(poses: Float64Array, at: number): Quaternion {
  return { x: poses[at + 3], y: poses[at + 4], z: poses[at + 5], w: poses[at + 6] };
}

function sameRotation(poses: Float64Array, at: number, others: Float64Array, otherAt: number): boolean {
  return sameNumbers(poses, at + 3, others, otherAt + 3, 4);
}

function turn(poses: Float64Array, at: number, earlier: Float64Array, earlierAt: number): number {
  if (sameRotation(poses, at, earlier, earlierAt)) return 0;
  return first.compose(first.load(earlier, earlierAt).invert(), second.load(poses, at)).chord() + SAFETY;
}

function interpolate(from: Placed3, to: Placed3, fraction: number, out: Float64Array): void {
  for (let index = 0; index < REST_POSE.length; index++) {
    const start = from.poses[from.at + index];
    out[index] = start + fraction * (to.poses[to.at + index] - start);
  }
  if (sameRotation(from.poses, from.at, to.poses, to.at)) return;
  first.load(from.poses, from.at).slerp(second.load(to.poses, to.at), fraction).store(out, 0);
}

function anchorSector(sector: Sector3, anchor: Placed3): Sector3 {
  transformOf(anchor, transform);
  const turned = (direction: Vec3): Vec3 => transform.rotate(vectorOf(direction)).plain();
  const origin = transform.apply(vectorOf(sector.origin)).plain();
  if (sector.height === undefined) return { ...sector, origin, direction: turned(sector.direction) };
  const up = turned(sector.up ?? DEFAULT_UP);
  if ('direction' in sector) return extended(sector, { origin, up, direction: turned(sector.direction) });
  return extended(sector, { origin, up, from: turned(sector.from), to: turned(sector.to) });
}

export const space3: Space<3, PreparedShape3> = {
  dimension: 3,
  restPose: REST_POSE,
  columns: { position: ['xs', 'ys', 'zs'], orientation: 'rotations' },

  readPosition,
  readPose({ position, rotation, angle }, poses, at) {
    if (position !== undefined) readPosition(position, 'position', poses, at);
    if (rotation !== undefined) readRotation(rotation, 'rotation', poses, at);
    else if (angle !== undefined) refuseAngle('angle');
    return (position === undefined ? 0 : POSITION) | (rotation === undefined ? 0 : ORIENTATION);
  },
  checkOrientation: checkRotation,
  writePose(poses, at, parts) {
    if ((parts & POSITION) === 0) return parts & ORIENTATION ? { rotation: rotationAt(poses, at) } : {};
    const position = positionAt(poses, at);
    return parts & ORIENTATION ? { position, rotation: rotationAt(poses, at) } : { position };
  },
  prepare: prepareShape3,
  ball: (radius) => (radius === 0 ? POINT : new PreparedShape3({ type: 'sphere', radius })),
  readSector: readSector3,
  entity(attributes, poses, at) {
    const { id, prepared, layer, mask, data, continuous, addedAt } = attributes;
    const position = positionAt(poses, at);
    const rotation = rotationAt(poses, at);
    const entity = { id, shape: prepared.shape, position, rotation, layer, mask, data, continuous, addedAt };
    return withOptionalFields(entity, attributes);
  },

  bounds: boundsOf3,
  turn,
  interpolate,
  anchorPose({ poses, at }, anchor) {
    transformOf(anchor, transform).apply(vector.load(poses, at)).store(poses, at);
    first.compose(first.load(anchor.poses, anchor.at), second.load(poses, at)).store(poses, at);
  },
  anchorSector,

  tree: () => new PackedTree3(),

  gap: gap3,
  contact: contact3,
  distance: distance3,
  shapeCast: shapeCast3,
  convexPieces: convexPieces3,
  separations: separations3,
  region: regionOf,
  sight: sightFrom3,
};
