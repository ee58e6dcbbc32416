// The edges of blockers that face the eye, sorted into bins by direction.

import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, nextVertex, STRIDE, scratchConvex, transformConvex } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';
import { piecesOf } from '../shapes/prepared-shape.ts';

/** The margin for directions, in radians. */
export const ANGLE_MARGIN = 1e-6;

/** A power of two. */
export const BINS = 64;

/** The end of a bin's list. */
export const NONE = -1;

/** Relative to the eye, and anticlockwise about it. */
export interface Edge {
  readonly x: number;
  readonly y: number;
  readonly toX: number;
  readonly toY: number;
  /** The unit normal, on the eye's side. */
  readonly normalX: number;
  readonly normalY: number;
  readonly owner: Placed2;
  /** False for a side of a box round a rounded blocker: that may block, and is not sure to. */
  readonly solid: boolean;
}

const transform = identity();
const moved = scratchConvex();

/** Bins rise with the angle, though not evenly. */
export function binOf(x: number, y: number): number {
  const quarters = x / (Math.abs(x) + Math.abs(y));
  return ((BINS / 4) * (y < 0 ? 3 + quarters : 1 - quarters)) & (BINS - 1);
}

export class EdgeBins {
  /** False if the eye is within `margin` of a blocker, or in one. */
  usable = true;
  /** Linked lists: each bin's first entry, and each entry's edge and successor. */
  readonly first = new Array<number>(BINS).fill(NONE);
  readonly edges: Edge[] = [];
  readonly next: number[] = [];
  readonly #margin: number;

  constructor(eye: Vec, bodies: readonly Placed2[], margin: number) {
    this.#margin = margin;
    for (const body of bodies) {
      transformOf(body, eye.x, eye.y, transform);
      for (const piece of piecesOf(body.prepared)) {
        transformConvex(piece, transform, moved);
        const rounded = piece.radius > 0 || piece.end === STRIDE;
        if ((rounded ? this.#addRounded(body, moved) : this.#addPolygon(body, moved)) <= margin) this.usable = false;
      }
    }
  }

  /** Returns a lower bound on the distance from the eye. */
  #addPolygon(owner: Placed2, piece: Convex): number {
    const { vertices, end } = piece;
    let clearance = -Infinity;
    for (let at = 0; at < end; at += STRIDE) {
      const toX = vertices[at];
      const toY = vertices[at + 1];
      const normalX = vertices[at + 2];
      const normalY = vertices[at + 3];
      const outside = -(toX * normalX + toY * normalY);
      clearance = Math.max(clearance, outside);
      const next = nextVertex(piece, at);
      if (outside >= 0)
        this.#add({ x: vertices[next], y: vertices[next + 1], toX, toY, normalX, normalY, owner, solid: true });
    }
    return clearance;
  }

  /** The same for a point, a circle or a capsule, by the four sides of a box round it. */
  #addRounded(owner: Placed2, { vertices, end, radius }: Convex): number {
    const reach = radius + this.#margin;
    const last = end - STRIDE;
    let [normalX, normalY] = last > 0 ? [vertices[2], vertices[3]] : [1, 0];
    let clearance = -Infinity;
    for (let side = 0; side < 4; side++) {
      // The first side runs from the core's first end to its last, and the third runs back.
      const from = side < 2 ? last : 0;
      const to = side === 1 || side === 2 ? last : 0;
      const x = vertices[from] + reach * (normalX - normalY);
      const y = vertices[from + 1] + reach * (normalY + normalX);
      const toX = vertices[to] + reach * (normalX + normalY);
      const toY = vertices[to + 1] + reach * (normalY - normalX);
      const outside = -(x * normalX + y * normalY);
      clearance = Math.max(clearance, outside);
      if (outside >= 0) this.#add({ x, y, toX, toY, normalX, normalY, owner, solid: false });
      [normalX, normalY] = [-normalY, normalX];
    }
    return clearance;
  }

  #add(edge: Edge): void {
    const { x, y, toX, toY } = edge;
    const last = binOf(toX - ANGLE_MARGIN * toY, toY + ANGLE_MARGIN * toX);
    for (let bin = binOf(x + ANGLE_MARGIN * y, y - ANGLE_MARGIN * x); ; bin = (bin + 1) & (BINS - 1)) {
      this.next.push(this.first[bin]);
      this.first[bin] = this.edges.push(edge) - 1;
      if (bin === last) return;
    }
  }
}
