// Time of impact of two bodies that turn, by conservative advancement (B. Mirtich, 1996): time advances only by steps
// that are proved free of contact, so nothing is too thin to be hit.
//
// Mirtich's step is the distance over the greatest speed, which crawls past a near miss. For convex pieces there is a
// longer one. Fix their separating axis to either piece, as Box2D does. The gap along it is the least of the gaps
// between pairs of vertices, and each of those has a bounded second derivative. So between two times it stays above
// a known parabola, and time can advance to that parabola's first root.

import { ANY_DOUBLE } from './hidden-classes.ts';
import { slackFor } from './math/tolerance.ts';
import { aabbOf, atRest, distanceBetween } from './placed.ts';
import type { Placed, PreparedShape, ShapeCastHit, Space } from './space.ts';
import type { Trajectory } from './trajectory.ts';
import type { Dimension, VecIn } from './types/dimensions.ts';

/** A shape and its motion, which has been measured for the shape's core. */
export interface Mover {
  readonly prepared: PreparedShape;
  readonly trajectory: Trajectory;
}

type Hit = ShapeCastHit<VecIn<Dimension>>;

/** A gap of this many slacks counts as a touch. It is above the rounding of poses, which are in world coordinates. */
const TOLERANCE = 32;

/** Concave bodies are taken this fraction of the tick at a time, so that few of their pieces are near each other. */
const WINDOW = 1 / 32;

/**
 * Only pieces that skim each other for a long way take this many steps. From then on, a step of one in this many of
 * the tick is free if the axis separates them at both its ends. That can miss a dip of 3e-8 times their acceleration.
 */
const EXACT_STEPS = 2048;
const MAX_STEPS = 16 * EXACT_STEPS;

/** The first root in [0, 1] of the line from `start` to `end` less `sag * t * (1 - t)`, or else 1. */
function firstRoot(start: number, end: number, sag: number): number {
  if (start <= 0) return 0;
  const descent = start - end + sag;
  const discriminant = descent * descent - 4 * sag * start;
  return descent <= 0 || discriminant < 0 ? 1 : Math.min(1, (2 * start) / (descent + Math.sqrt(discriminant)));
}

function approachSpeed(axes: number, a: Trajectory, b: Trajectory): number {
  const [first, second] = [a.outermost, b.outermost];
  let squared = 0;
  for (let axis = 0; axis < axes; axis++) {
    const before = second.from.poses[second.from.at + axis] - first.from.poses[first.from.at + axis];
    const after = second.to.poses[second.to.at + axis] - first.to.poses[first.to.at + axis];
    squared += (after - before) * (after - before);
  }
  return Math.sqrt(squared) + a.relativeSpeed + b.relativeSpeed;
}

/** It is reused, since its buffers cost more than most sweeps. */
export class TurningSweep {
  readonly #space: Space;
  #movers: readonly Mover[] = [];
  /** Both bodies, or a piece of each, at the time reached and at a later one. */
  readonly #now: readonly [Placed, Placed];
  readonly #later: readonly [Placed, Placed];
  readonly #axis: Float64Array;
  readonly #turnedAxis: Float64Array;
  /** No two of their points approach faster. */
  #speed = ANY_DOUBLE;
  #tolerance = ANY_DOUBLE;

  constructor(space: Space) {
    this.#space = space;
    this.#now = [atRest(space, space.ball(0)), atRest(space, space.ball(0))];
    this.#later = [atRest(space, space.ball(0)), atRest(space, space.ball(0))];
    this.#axis = new Float64Array(space.dimension);
    this.#turnedAxis = new Float64Array(space.dimension);
  }

  /** The first touch of two bodies during a tick, with the normal from the first to the second. */
  firstHit(first: Mover, second: Mover): Hit | undefined {
    const space = this.#space;
    this.#movers = [first, second];
    this.#speed = approachSpeed(space.dimension, first.trajectory, second.trajectory);
    const [a, b] = this.#wholeAt(0);
    if (space.gap(a, b) > this.#speed) return undefined;
    const contact = space.contact(a, b);
    if (contact) return { fraction: 0, ...contact };
    let size = this.#speed;
    for (const { prepared, trajectory } of this.#movers) {
      size += prepared.boundingRadius + trajectory.reach + trajectory.pathLength();
    }
    for (let axis = 0; axis < space.dimension; axis++) size += Math.abs(a.poses[axis]);
    // Bodies that start all but touching may still part without a touch.
    this.#tolerance = Math.min(TOLERANCE * slackFor(size), space.distance(a, b) / 2);
    if (space.separations.isConvex(a.prepared) && space.separations.isConvex(b.prepared))
      return this.#advance(a.prepared, b.prepared, 0, 1);
    for (let time = 0; time < 1; ) {
      const free = (space.gap(...this.#wholeAt(time)) - this.#tolerance) / this.#speed;
      const hit = free < WINDOW ? this.#firstHitOfPieces(time) : undefined;
      if (hit) return hit;
      time += Math.max(free, WINDOW);
    }
    return undefined;
  }

  #firstHitOfPieces(time: number): Hit | undefined {
    const [a, b] = this.#wholeAt(time).map((body) => ({ ...body, poses: body.poses.slice() }));
    let first: Hit | undefined;
    for (const pieceOfA of this.#piecesNear(a, b)) {
      for (const pieceOfB of this.#piecesNear(b, { ...a, prepared: pieceOfA })) {
        const hit = this.#advance(pieceOfA, pieceOfB, time, first?.fraction ?? Math.min(1, time + WINDOW));
        if (hit && hit.fraction < (first?.fraction ?? Infinity)) first = hit;
      }
    }
    return first;
  }

  /** The pieces of a body that another may reach within one window. */
  #piecesNear(body: Placed, other: Placed): readonly PreparedShape[] {
    const space = this.#space;
    if (space.separations.isConvex(body.prepared)) return [body.prepared];
    const { dimension } = space;
    const box = aabbOf(space, other);
    const center = box.slice(0, dimension).map((least, axis) => (least + box[dimension + axis]) / 2);
    const radius = distanceBetween(dimension, box, 0, center, 0) + WINDOW * this.#speed + 2 * this.#tolerance;
    return space.separations.surfaceNear(body, center, radius);
  }

  /** The first touch of two convex pieces between two times. */
  #advance(pieceOfA: PreparedShape, pieceOfB: PreparedShape, start: number, end: number): Hit | undefined {
    const tolerance = this.#tolerance;
    let time = start;
    let trial = end - start;
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const [a, b] = this.#place(this.#now, time, pieceOfA, pieceOfB);
      const distance = this.#space.separations.separatingAxis(a, b, this.#axis);
      if (distance <= tolerance) return this.#hitAt(time);
      let step = (distance - tolerance / 2) / this.#speed;
      if (time === end || distance - tolerance > (end - time) * this.#speed) return undefined;
      const skimming = steps >= EXACT_STEPS;
      trial = Math.min(skimming ? 1 / EXACT_STEPS : Math.max(trial, 2 * step), end - time);
      this.#place(this.#later, time + trial, pieceOfA, pieceOfB);
      for (const carrier of [0, 1]) step = Math.max(step, trial * this.#freeFraction(carrier, trial, skimming));
      time = Math.min(end, time + step);
      trial = 2 * step;
    }
    return undefined;
  }

  /** How much of the time from `#now` to `#later` is proved free, with the axis fixed to one of the two. */
  #freeFraction(carrier: number, duration: number, skimming: boolean): number {
    const [a, b] = this.#now;
    const { trajectory } = this.#movers[carrier];
    this.#space.separations.turnWith(this.#axis, this.#now[carrier], this.#later[carrier], this.#turnedAxis);
    const apart = distanceBetween(this.#space.dimension, a.poses, 0, b.poses, 0) + this.#speed * duration;
    const span = apart + a.prepared.coreBoundingRadius + b.prepared.coreBoundingRadius;
    const ownAcceleration = this.#movers[0].trajectory.acceleration + this.#movers[1].trajectory.acceleration;
    const acceleration = ownAcceleration + trajectory.turn * (trajectory.turn * span + 2 * this.#speed);
    const sag = skimming ? 0 : (acceleration * duration * duration) / 2;
    return firstRoot(this.#room(this.#now, this.#axis), this.#room(this.#later, this.#turnedAxis), sag);
  }

  /** The gap along an axis, less the half tolerance at which advancement aims to stop. */
  #room([a, b]: readonly [Placed, Placed], axis: Float64Array): number {
    let gap = -this.#space.separations.extentAlong(a, axis, 1) - this.#space.separations.extentAlong(b, axis, -1);
    for (let index = 0; index < axis.length; index++) gap += (b.poses[index] - a.poses[index]) * axis[index];
    return gap - this.#tolerance / 2;
  }

  /** A short straight cast across what is left of the gap finds the normal and the points. */
  #hitAt(time: number): Hit | undefined {
    const [a, b] = this.#wholeAt(time);
    const shift = this.#axis.map((part) => 2 * part * this.#tolerance);
    const hit = this.#space.shapeCast(a, shift, b);
    return hit && { ...hit, fraction: time };
  }

  #wholeAt(time: number): readonly [Placed, Placed] {
    return this.#place(this.#now, time, this.#movers[0].prepared, this.#movers[1].prepared);
  }

  #place(pair: readonly [Placed, Placed], time: number, a: PreparedShape, b: PreparedShape): readonly [Placed, Placed] {
    this.#movers[0].trajectory.place(pair[0], time).prepared = a;
    this.#movers[1].trajectory.place(pair[1], time).prepared = b;
    return pair;
  }
}
