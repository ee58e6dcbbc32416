// How a body moves during a tick, for continuous collision. A part follows its arc, and a continuous body with
// `sweepTurns` turns. Any other moves in a straight line at its new orientation. One that was teleported, or added
// without `sweptFrom`, stands at its new place.

import { type Aabb, marginOf } from '../../core/aabb.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { aabbOf, along, cursor } from '../../core/placed.ts';
import { type Attributes, type Placed, POSITION, type ShapeCastHit, type Space } from '../../core/space.ts';
import { Trajectory } from '../../core/trajectory.ts';
import { type Mover, TurningSweep } from '../../core/turning-sweep.ts';
import { sameNumbers } from '../../core/typed-arrays.ts';
import type { Dimension, VecIn } from '../../core/types/dimensions.ts';
import type { Store } from '../store/store.ts';
import { traceSweep } from '../store/trajectories.ts';

export interface Sweep {
  readonly slot: number;
  readonly attributes: Attributes;
  /** Its straight way, which counts only if it does not turn. */
  readonly start: Placed;
  readonly shift: Float64Array;
  readonly turning: Trajectory | undefined;
  /** Whether it asks for its whole step to be tested. */
  readonly swept: boolean;
}

export function maySweep({ continuous, sweptFrom }: Attributes): boolean {
  return continuous || sweptFrom !== undefined;
}

function turningOf(store: Store, slot: number, tick: number, attributes: Attributes): Trajectory | undefined {
  if (!attributes.attachment && !(attributes.continuous && attributes.sweepTurns)) return undefined;
  const trajectory = traceSweep(store, slot, tick, new Trajectory(store.space));
  return trajectory.measure(attributes.prepared.coreBoundingRadius).turningSpeed > 0 ? trajectory : undefined;
}

export function sweepOf(store: Store, slot: number, tick: number): Sweep | undefined {
  const [end, earlier] = [cursor(), cursor()];
  const attributes = store.read(slot, tick, end);
  if (!attributes) return undefined;
  const start = { prepared: end.prepared, poses: end.poses.slice(end.at, end.at + store.poseSize), at: 0 };
  const shift = new Float64Array(store.space.dimension);
  const existed = store.read(slot, tick - 1, earlier) !== undefined;
  const from = existed ? earlier.poses : attributes.sweptFrom;
  if (!from || store.teleportedAt(slot, tick))
    return { slot, attributes, start, shift, turning: undefined, swept: false };
  for (let axis = 0; axis < shift.length; axis++) {
    start.poses[axis] = from[(existed ? earlier.at : 0) + axis];
    shift[axis] = end.poses[end.at + axis] - start.poses[axis];
  }
  const turning = existed ? turningOf(store, slot, tick, attributes) : undefined;
  return { slot, attributes, start, shift, turning, swept: attributes.continuous || !existed };
}

/** A box, and a shift along which it holds the body throughout. */
export function searchVolumeOf(space: Space, { start, shift, turning }: Sweep): [Aabb, Float64Array] {
  const box = aabbOf(space, start);
  if (!turning) return [box, shift];
  // The body ends at `start + shift`. Going back in time it follows its root, give or take its relative speed.
  const { from, to } = turning.outermost;
  const axes = shift.length;
  const rootShift = shift.map((_, axis) => to.poses[to.at + axis] - from.poses[from.at + axis]);
  const stray = Math.min(turning.relativeSpeed, 2 * turning.reach);
  const padding = stray + marginOf(box) + marginFor(turning.pathLength() + turning.reach);
  for (let at = 0; at < box.length; at++)
    box[at] += shift[at % axes] - rootShift[at % axes] + (at < axes ? -padding : padding);
  return [box, rootShift];
}

function moverOf(space: Space, { start, shift, turning }: Sweep): Mover {
  const { prepared } = start;
  if (turning) return { prepared, trajectory: turning };
  const trajectory = new Trajectory(space);
  const { from, to } = trajectory.addLink();
  from.poses = start.poses;
  to.poses = start.poses.map((value, at) => (at < shift.length ? value + shift[at] : value));
  return { prepared, trajectory: trajectory.measure(prepared.coreBoundingRadius) };
}

/** Finds when two bodies first touch during a tick, with the normal from a to b. */
export class Sweeper {
  readonly #store: Store;
  readonly #trajectory: Trajectory;
  readonly #turningSweep: TurningSweep;
  readonly #own = cursor();
  readonly #other = cursor();

  constructor(store: Store) {
    this.#store = store;
    this.#trajectory = new Trajectory(store.space);
    this.#turningSweep = new TurningSweep(store.space);
  }

  /** A quick test that spares most neighbours of a turning body a `Sweep`: they end farther apart than both can move. */
  staysClear({ slot, turning }: Sweep, other: number, tick: number): boolean {
    const store = this.#store;
    if (!turning || !store.attributesAt(other, tick - 1) || store.teleportedAt(other, tick)) return false;
    store.read(slot, tick, this.#own);
    store.read(other, tick, this.#other);
    const trajectory = traceSweep(store, other, tick, this.#trajectory).measure(
      this.#other.prepared.coreBoundingRadius,
    );
    const travel = turning.pathLength() + trajectory.pathLength();
    return store.space.gap(this.#own, this.#other) > travel + marginFor(travel + turning.reach + trajectory.reach);
  }

  firstHit(a: Sweep, b: Sweep): ShapeCastHit<VecIn<Dimension>> | undefined {
    const { space } = this.#store;
    if (a.turning || b.turning) return this.#turningSweep.firstHit(moverOf(space, a), moverOf(space, b));
    if (sameNumbers(a.shift, 0, b.shift, 0, space.dimension)) return undefined;
    const relative = a.shift.map((shift, axis) => shift - b.shift[axis]);
    const hit = space.shapeCast(a.start, relative, b.start);
    if (!hit) return undefined;
    // The shape cast held b still.
    const carried = space.writePose(b.shift, 0, POSITION).position as VecIn<Dimension>;
    return { ...hit, points: hit.points.map((point) => along(point, carried, hit.fraction)) };
  }
}
