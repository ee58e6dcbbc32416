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

/**
 * Where the numbers of an edge are. Its ends are relative to the eye, and anticlockwise about it. Its unit normal is on
 * the eye's side. SOLID is 0 for a side of a box round a rounded blocker: that may block, and is not sure to.
 */
export const FROM = 0;
export const TO = 2;
export const NORMAL = 4;
export const SOLID = 6;
export const OWNER = 7;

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
  /** In one array, since an object would box each of its numbers. OWNER is an index among the blockers. */
  readonly numbers: number[] = [];
  /** Linked lists: each bin's first entry, and for each entry the start of its edge's numbers and its successor. */
  readonly first = new Array<number>(BINS).fill(NONE);
  readonly edges: number[] = [];
  readonly next: number[] = [];
  readonly #margin: number;

  constructor(eye: Vec, bodies: readonly Placed2[], margin: number) {
    this.#margin = margin;
    for (let owner = 0; owner < bodies.length; owner++) {
      const body = bodies[owner];
      transformOf(body, eye.x, eye.y, transform);
      for (const piece of piecesOf(body.prepared)) {
        transformConvex(piece, transform, moved);
        const rounded = piece.radius > 0 || piece.end === STRIDE;
        if ((rounded ? this.#addRounded(owner, moved) : this.#addPolygon(owner, moved)) <= margin) this.usable = false;
      }
    }
  }

  /** Returns a lower bound on the distance from the eye. */
  #addPolygon(owner: number, piece: Convex): number {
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
        this.#add(this.numbers.push(vertices[next], vertices[next + 1], toX, toY, normalX, normalY, 1, owner));
    }
    return clearance;
  }

  /** The same for a point, a circle or a capsule, by the four sides of a box round it. */
  #addRounded(owner: number, { vertices, end, radius }: Convex): number {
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
      if (outside >= 0) this.#add(this.numbers.push(x, y, toX, toY, normalX, normalY, 0, owner));
      [normalX, normalY] = [-normalY, normalX];
    }
    return clearance;
  }

  /** Bins the edge whose numbers end at an index. */
  #add(end: number): void {
    const { numbers } = this;
    const edge = end - OWNER - 1;
    const x = numbers[edge + FROM];
    const y = numbers[edge + FROM + 1];
    const toX = numbers[edge + TO];
    const toY = numbers[edge + TO + 1];
    const last = binOf(toX - ANGLE_MARGIN * toY, toY + ANGLE_MARGIN * toX);
    for (let bin = binOf(x + ANGLE_MARGIN * y, y - ANGLE_MARGIN * x); ; bin = (bin + 1) & (BINS - 1)) {
      this.next.push(this.first[bin]);
      this.first[bin] = this.edges.push(edge) - 1;
      if (bin === last) return;
    }
  }
}
