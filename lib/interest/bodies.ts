// The shapes and poses of a replica's entities, by slot, and their index. Bodies that are small beside a cell are in a
// grid, by their positions. The others are in a tree, by their AABBs.

import type { Aabb } from '../core/aabb.ts';
import { marginFor } from '../core/math/tolerance.ts';
import { cursor } from '../core/placed.ts';
import type { Placed, PoseFields, PreparedShape, Space } from '../core/space.ts';
import { copyPose, resized } from '../core/typed-arrays.ts';
import { motionOf, shiftOf } from '../world/store/motion-bound.ts';
import { FatTree } from './fat-tree.ts';
import { SpatialHash } from './spatial-hash.ts';

/** A row ends with a bounding and an inscribed radius, each with a margin. These count back from its end. */
export const OUTER = -2;
export const INNER = -1;

export class Bodies {
  readonly space: Space;
  /** By slot: a pose, then OUTER and INNER. Both are -Infinity once the body is removed. */
  rows = new Float64Array(0);
  readonly rowSize: number;
  /**
   * By slot: how far its last move took any point of a body, or Infinity if it came or changed shape. In the grid that is
   * any point of its bounding sphere, so there a turn counts for nothing.
   */
  motions = new Float64Array(0);
  /** The result of `gather`. */
  gathered = new Int32Array(1);
  /** At least the greatest bounding radius of its bodies. It does not fall when one goes. */
  maxRadius = 0;
  readonly #poseSize: number;
  readonly #shapes: (PreparedShape | undefined)[] = [];
  /** What each slot held before its last move. Only the shapes that were replaced in this tick are kept. */
  #earlierPoses = new Float64Array(0);
  readonly #earlierShapes = new Map<number, PreparedShape>();
  readonly #cellSize: number;
  #grid: SpatialHash;
  /** The greatest bounding radius that the grid has held. */
  #gridRadius = 0;
  readonly #tree: FatTree;
  readonly #body = cursor();

  /** With a `cellSize` of 0, every body is in the tree. */
  constructor(space: Space, cellSize: number) {
    this.space = space;
    this.#poseSize = space.restPose.length;
    this.rowSize = this.#poseSize - OUTER;
    this.#cellSize = cellSize;
    this.#grid = new SpatialHash(space.dimension, cellSize, 1);
    this.#tree = new FatTree(space);
  }

  get capacity(): number {
    return this.motions.length;
  }

  grow(capacity: number): void {
    const full = this.#grid;
    this.#grid = new SpatialHash(this.space.dimension, this.#cellSize, capacity);
    for (let slot = 0; slot < this.capacity; slot++) {
      if (full.has(slot)) this.#grid.place(slot, this.rows, slot * this.rowSize);
    }
    this.rows = resized(this.rows, capacity * this.rowSize);
    this.motions = resized(this.motions, capacity);
    this.gathered = new Int32Array(capacity + 1);
    this.#earlierPoses = resized(this.#earlierPoses, capacity * this.#poseSize);
  }

  /** Gives a slot its first shape, or another. `setPose` must follow. */
  setShape(slot: number, prepared: PreparedShape, pose: PoseFields): void {
    const earlier = this.#shapes[slot];
    if (earlier) this.#earlierShapes.set(slot, earlier);
    else this.space.readPose(pose, this.rows, slot * this.rowSize);
    const { boundingRadius, inscribedRadius } = prepared;
    const end = (slot + 1) * this.rowSize;
    this.#shapes[slot] = prepared;
    this.rows[end + OUTER] = boundingRadius + marginFor(boundingRadius);
    this.rows[end + INNER] = inscribedRadius - marginFor(boundingRadius);
    this.maxRadius = Math.max(this.maxRadius, boundingRadius);
    this.#unindex(slot);
  }

  /** `index` must follow. */
  setPose(slot: number, pose: PoseFields): void {
    copyPose(this.rows, slot * this.rowSize, this.#earlierPoses, slot * this.#poseSize, this.#poseSize);
    this.space.readPose(pose, this.rows, slot * this.rowSize);
  }

  /** Brings the index and `motions` up to date for the first `count` of some slots. */
  index(slots: Int32Array, count: number): void {
    const { rows, rowSize, motions } = this;
    const axes = this.space.dimension;
    const grid = this.#grid;
    for (let at = 0; at < count; at++) {
      const slot = slots[at];
      if (grid.has(slot) && grid.place(slot, rows, slot * rowSize))
        motions[slot] = shiftOf(axes, rows, slot * rowSize, this.#earlierPoses, slot * this.#poseSize);
      else this.#indexOutsideGrid(slot);
    }
  }

  /** The body can still be read, until `release`. */
  remove(slot: number): void {
    const end = (slot + 1) * this.rowSize;
    this.rows[end + OUTER] = this.rows[end + INNER] = -Infinity;
    this.#unindex(slot);
  }

  /** Lets go of the shapes that were replaced, and of those of some removed slots. */
  release(removed: readonly number[]): void {
    if (this.#earlierShapes.size > 0) this.#earlierShapes.clear();
    for (const slot of removed) this.#shapes[slot] = undefined;
  }

  /** Points `body` at a slot's shape and pose. */
  read(slot: number, body: Placed): Placed {
    body.prepared = this.#shapes[slot] as PreparedShape;
    body.poses = this.rows;
    body.at = slot * this.rowSize;
    return body;
  }

  /** Writes a box round a body as the index knows it, but for rounding: now, or before its move in this tick. */
  bounds(slot: number, when: 'now' | 'before', out: Aabb): void {
    const body = this.read(slot, this.#body);
    if (when === 'before') {
      body.prepared = this.#earlierShapes.get(slot) ?? body.prepared;
      body.poses = this.#earlierPoses;
      body.at = slot * this.#poseSize;
    }
    const radius = body.prepared.boundingRadius;
    if (radius < this.#cellSize) boxAbout(body, radius, out);
    else this.space.bounds(body, out);
  }

  /** Leaves in `gathered` at least the slots whose bodies meet a box, and returns their number. */
  gather(box: Aabb): number {
    return this.#grid.collect(box, this.#gridRadius, this.gathered, this.#tree.collect(box, this.gathered));
  }

  #indexOutsideGrid(slot: number): void {
    const body = this.read(slot, this.#body);
    const radius = body.prepared.boundingRadius;
    this.motions[slot] = Infinity;
    if (radius < this.#cellSize && this.#grid.place(slot, body.poses, body.at)) {
      this.#gridRadius = Math.max(this.#gridRadius, radius);
      this.#tree.remove(slot);
      return;
    }
    if (this.#tree.has(slot))
      this.motions[slot] = motionOf(this.space, body, this.#earlierPoses, slot * this.#poseSize);
    this.#grid.remove(slot);
    this.#tree.place(slot, body, this.#earlierPoses, slot * this.#poseSize);
  }

  #unindex(slot: number): void {
    this.#grid.remove(slot);
    this.#tree.remove(slot);
  }
}

/** Writes the box that reaches `extent` each way from a body's position. */
export function boxAbout({ poses, at }: Placed, extent: number, out: Aabb): void {
  for (let axis = 0, axes = out.length >> 1; axis < axes; axis++) {
    out[axis] = poses[at + axis] - extent;
    out[axes + axis] = poses[at + axis] + extent;
  }
}
