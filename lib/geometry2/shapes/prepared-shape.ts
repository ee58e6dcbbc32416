import { isObject } from '../../core/input/check.ts';
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf, ZERO } from '../../core/math/vec.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';
import { aabb2Of, type Convex, convexOf, STRIDE } from './convex.ts';
import { type Decomposition, decompose } from './decompose.ts';
import { readShape, stillDescribes } from './read-shape.ts';
import { areaOf, isConvex, tidyRing } from './ring.ts';

/** A shape prepared for tests. For a concave polygon, `vertices` is its whole outer ring, and `concave` has the pieces. */
export interface PreparedShape2 extends Convex {
  /** A copy of the shape as it was given. */
  readonly shape: Shape;
  /** The bounding radius about the body's position. */
  readonly boundingRadius: number;
  /** The same for the core alone. It is 0 for a centred circle, whose angle then does not matter. */
  readonly coreBoundingRadius: number;
  /** The radius of a circle about the body's position that lies inside it, or -Infinity. */
  readonly inscribedRadius: number;
  /** For a shape that fills little of its bounding circle, such as a wall: a polygon of few vertices that bounds it more tightly. */
  readonly envelope: Convex | undefined;
  readonly concave: Decomposition | undefined;
}

/** A ring of up to this many vertices is its own envelope. */
const ENVELOPE_VERTICES = 8;

/** All circles share their core. */
const CENTER = /* @__PURE__ */ convexOf([ZERO]);

function rectangle(minX: number, minY: number, maxX: number, maxY: number): Vec[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
}

function centredRectangle(width: number, height: number): Vec[] {
  const ring = rectangle(-width / 2, -height / 2, width / 2, height / 2);
  return Math.min(width, height) > NEGLIGIBLE ? ring : tidyRing(ring);
}

function coreOf(shape: Shape): Vec[] {
  switch (shape.type) {
    case 'point':
    case 'circle':
      return [ZERO];
    case 'box':
      return centredRectangle(shape.width, shape.height);
    case 'capsule':
      return centredRectangle(shape.length, 0);
    case 'segment':
      return tidyRing([shape.from, shape.to]);
    case 'polygon':
      return tidyRing(shape.points);
  }
}

/** Clockwise rings. A hole without area takes nothing away. */
function holesOf(shape: Shape): Vec[][] {
  if (shape.type !== 'polygon' || !shape.holes) return [];
  return shape.holes.map((hole) => tidyRing(hole).reverse()).filter((ring) => ring.length > 2);
}

/** How far the origin is behind the nearest edge's line, if it is behind all of them. */
function depthOfOrigin({ vertices, end }: Convex): number {
  let least = end > 2 * STRIDE ? Infinity : 0;
  for (let at = 0; at < end; at += STRIDE) {
    least = Math.min(least, vertices[at] * vertices[at + 2] + vertices[at + 1] * vertices[at + 3]);
  }
  return least > 0 ? least : -Infinity;
}

function envelopeOf(core: Convex): Convex {
  if (core.end <= ENVELOPE_VERTICES * STRIDE) return core;
  const { minX, minY, maxX, maxY } = aabb2Of(core);
  return convexOf(rectangle(minX, minY, maxX, maxY));
}

/** Prepares a shape that has been checked and copied. */
function prepare(shape: Shape, name = 'shape'): PreparedShape2 {
  const ring = coreOf(shape);
  const radius = 'radius' in shape ? shape.radius : 0;
  const core = shape.type === 'circle' ? CENTER : convexOf(ring);
  const coreBoundingRadius = ring.reduce((most, { x, y }) => Math.max(most, lengthOf(x, y)), 0);
  const boundingRadius = coreBoundingRadius + radius;
  const holes = holesOf(shape);
  const isConcave = shape.type === 'polygon' && (holes.length > 0 || !isConvex(ring));
  const concave = isConcave ? decompose(ring, name, holes) : undefined;
  const centred = shape.type !== 'polygon' && shape.type !== 'segment';
  const slender = areaOf(ring) + 4 * radius * boundingRadius < boundingRadius * boundingRadius;
  return {
    vertices: core.vertices,
    end: core.end,
    radius,
    shape,
    boundingRadius,
    coreBoundingRadius,
    inscribedRadius: holes.length > 0 ? -Infinity : Math.max(depthOfOrigin(core), centred ? radius : -Infinity),
    envelope: slender ? envelopeOf(core) : undefined,
    concave,
  };
}

// Preparing a shape costs more than testing it, and users pass one shape object again and again. Of simple shapes only
// the last is kept, since a weak entry for each would cost more than it saves.
let polygons: WeakMap<object, PreparedShape2> | undefined;
let latest: PreparedShape2 | undefined;

/** Checks, copies and prepares a shape. */
export function prepareShape(value: unknown, name = 'shape'): PreparedShape2 {
  const source = isObject(value) ? value : {};
  const known = source.type === 'polygon' ? polygons?.get(source) : latest;
  if (known && stillDescribes(source, known.shape)) return known;
  const prepared = prepare(readShape(value, name), name);
  if (source.type === 'polygon') {
    polygons ??= new WeakMap();
    // The copy is what entities show, and it often comes back.
    polygons.set(source, prepared).set(prepared.shape, prepared);
  } else latest = prepared;
  return prepared;
}

/** The rings that bound the core. A point is inside the core if an odd number of them surround it. */
export function ringsOf(prepared: PreparedShape2): readonly Convex[] {
  return prepared.concave?.rings ?? [prepared];
}

/** The convex pieces whose union is the shape. */
export function piecesOf(prepared: PreparedShape2): readonly Convex[] {
  return prepared.concave ? prepared.concave.pieces.all.map(({ convex }) => convex) : [prepared];
}
