// A moving body among its obstacles, as pairs of convex pieces. Coordinates are relative to where the body started.

import type { Aabb, Aabb2 } from '../../core/aabb.ts';
import { marginFor, slackFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Separation, scratchSeparation } from '../contact/sat.ts';
import { separate } from '../contact/separate.ts';
import {
  aabb2Of,
  type Convex,
  extentAlong,
  invert,
  isFlat,
  STRIDE,
  scratchConvex,
  transformConvex,
} from '../shapes/convex.ts';
import { identity, magnitudeOf, type Placed2, transformOf } from '../shapes/placed.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';

/** Lengths that follow the size of the coordinates, so that pixels and kilometres behave alike. */
export interface Tolerances {
  /** What rounding can do to a gap. */
  readonly slack: number;
  /** The gap at which the body stops, so that it does not quite touch. */
  readonly skin: number;
  /** An overlap up to this deep does not stop it: not at a seam, nor in a passage of just its own width. */
  readonly give: number;
}

/** A piece of the body and a piece of an obstacle. */
export interface Encounter<T> {
  readonly obstacle: T;
  readonly fixed: Convex;
  readonly moving: Convex;
  /** Taken off their gap. Without it, a point would fit through the seam between two tiles or two pieces. */
  readonly padding: number;
  /** Holds every offset of the body at which the two are near. */
  readonly area: Aabb2;
}

/** A flat or concave body is padded by this many gives. */
const PADDING = 4;

const transform = identity();
const shift = identity();
const shifted = scratchConvex();

function tolerancesFor(size: number): Tolerances {
  const slack = slackFor(size);
  return { slack, skin: 8 * slack, give: 128 * slack };
}

export class MoverContext<T extends Placed2> {
  tolerances: Tolerances = tolerancesFor(0);
  /** In the obstacles' order. */
  encounters: readonly Encounter<T>[] = [];
  readonly #start: Vec;
  readonly #reach: number;
  readonly #pieces: readonly Convex[];
  readonly #obstaclesIn: (box: Aabb) => readonly T[];
  #size: number;

  constructor(body: Placed2, obstaclesIn: (box: Aabb) => readonly T[]) {
    this.#start = { x: body.poses[body.at], y: body.poses[body.at + 1] };
    this.#reach = body.prepared.boundingRadius;
    this.#size = magnitudeOf(body);
    this.#obstaclesIn = obstaclesIn;
    transformOf(body, this.#start.x, this.#start.y, transform);
    this.#pieces = piecesOf(body.prepared).map((piece) => transformConvex(piece, transform, scratchConvex()));
  }

  /** Gathers what a move can meet. However it slides, it stays in the circle that has the move as its diameter. */
  gather(from: Vec, move: Vec): void {
    const length = lengthOf(move.x, move.y);
    const radius = length / 2 + this.#reach + 16 * marginFor(this.#size + length);
    const x = this.#start.x + from.x + move.x / 2;
    const y = this.#start.y + from.y + move.y / 2;
    const obstacles = this.#obstaclesIn(Float64Array.of(x - radius, y - radius, x + radius, y + radius));
    for (const obstacle of obstacles) this.#size = Math.max(this.#size, magnitudeOf(obstacle));
    this.tolerances = tolerancesFor(this.#size);
    const encounters: Encounter<T>[] = [];
    for (const obstacle of obstacles) {
      const pieces = piecesNear(obstacle, x, y, radius);
      transformOf(obstacle, this.#start.x, this.#start.y, transform);
      for (const piece of pieces) {
        const fixed = transformConvex(piece, transform, scratchConvex());
        for (const moving of this.#pieces) encounters.push(this.#encounter(obstacle, fixed, moving));
      }
    }
    this.encounters = encounters;
  }

  #encounter(obstacle: T, fixed: Convex, moving: Convex): Encounter<T> {
    const { give } = this.tolerances;
    const padding = isFlat(moving) || this.#pieces.length > 1 ? PADDING * give : 0;
    const outer = aabb2Of(fixed, padding + give);
    const inner = aabb2Of(moving);
    const area = {
      minX: outer.minX - inner.maxX,
      minY: outer.minY - inner.maxY,
      maxX: outer.maxX - inner.minX,
      maxY: outer.maxY - inner.minY,
    };
    return { obstacle, fixed, moving, padding, area };
  }

  /** The gap of an encounter with the body at an offset, and the normal out of the obstacle. */
  measure({ fixed, moving, padding }: Encounter<T>, x: number, y: number): Separation {
    const axis = scratchSeparation();
    shift.x = x;
    shift.y = y;
    separate(fixed, transformConvex(moving, shift, shifted), this.tolerances.slack, Infinity, axis);
    axis.gap -= padding;
    return axis;
  }
}

function normalsOf({ vertices, end }: Convex, sign: number): Vec[] {
  const normals: Vec[] = [];
  for (let at = 0; at < end && end > STRIDE; at += STRIDE) {
    normals.push({ x: sign * vertices[at + 2] + 0, y: sign * vertices[at + 3] + 0 });
  }
  return normals;
}

/** The gap across each face of either piece with the body at an offset. The normals point out of the obstacle. */
export function facesOf({ fixed, moving, padding }: Encounter<unknown>, offset: Vec): Separation[] {
  return [...normalsOf(fixed, 1), ...normalsOf(moving, -1)].map(({ x, y }) => {
    const cores = offset.x * x + offset.y * y - extentAlong(moving, -x, -y) - extentAlong(fixed, x, y);
    return { gap: cores - fixed.radius - moving.radius - padding, x, y };
  });
}

/** The pieces of an obstacle that may be within `radius` of a point of the world. */
function piecesNear(obstacle: Placed2, x: number, y: number, radius: number): readonly Convex[] {
  const { concave } = obstacle.prepared;
  if (!concave) return [obstacle.prepared];
  const local = invert(transformOf(obstacle, x, y, transform));
  const reach = radius + 16 * marginFor(obstacle.prepared.boundingRadius);
  const area = { minX: local.x - reach, minY: local.y - reach, maxX: local.x + reach, maxY: local.y + reach };
  return concave.pieces.tree
    .search(area)
    .sort((a, b) => a.order - b.order)
    .map(({ convex }) => convex);
}
