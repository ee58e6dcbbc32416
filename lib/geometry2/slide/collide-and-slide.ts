// Sliding. At every moment the body goes the wanted way, less the part of it that a surface takes away. As it is always
// the wanted way that is projected, never an earlier slide, the body cannot bounce between the walls of a corner.

import { cross, dot, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { type Stop, stopsOf } from './cast.ts';
import { facesOf, type MoverContext } from './mover-context.ts';

/** A move ends where it has got to after this many straight legs. */
const MAX_LEGS = 256;

/** The most surfaces that are tried at one place. */
const MAX_SURFACES = 32;

interface Leg<T> {
  /** Undefined if the body can go nowhere. */
  readonly move: Vec | undefined;
  /** What it leans on. */
  readonly against: readonly Stop<T>[];
  readonly end: Stop<T> | undefined;
}

/**
 * The wanted move's part along the first of some surfaces where that is free. A surface only proposes a way, and a cast
 * decides, so the hidden side of a tile, met at a seam, forbids nothing. What stops a proposal joins the list.
 */
function legAlong<T extends Placed2>(
  context: MoverContext<T>,
  from: Vec,
  wanted: Vec,
  surfaces: Stop<T>[],
): Leg<T> | undefined {
  for (let index = 0; index < surfaces.length && index < MAX_SURFACES; index++) {
    const { normal } = surfaces[index];
    const along = cross(normal, wanted);
    if (dot(normal, wanted) >= 0 || Math.abs(along) <= context.tolerances.skin) continue;
    const move = { x: -along * normal.y, y: along * normal.x };
    const stops = stopsOf(context, from, move);
    if (stops[0]?.fraction !== 0) return { move, against: [surfaces[index]], end: stops[0] };
    surfaces.push(...stops.filter((stop) => isNew(stop, surfaces)));
  }
  return undefined;
}

function isNew<T>({ normal }: Stop<T>, known: readonly Stop<T>[]): boolean {
  return known.every((stop) => !samePoint(stop.normal, normal));
}

/** Where a corner meets a corner, two faces touch at once, and a stop has named only one of them. */
function otherFaces<T extends Placed2>(context: MoverContext<T>, from: Vec, stops: readonly Stop<T>[]): Stop<T>[] {
  const touching = (stop: Stop<T>): Stop<T>[] =>
    facesOf(stop.encounter, from)
      .filter(({ gap }) => gap >= -context.tolerances.give)
      .map(({ x, y }) => ({ ...stop, normal: { x, y } }));
  return stops.flatMap(touching).filter((face) => isNew(face, stops));
}

/** The wanted move if it can begin, or else a slide. */
function nextLeg<T extends Placed2>(context: MoverContext<T>, from: Vec, wanted: Vec): Leg<T> {
  const stops = stopsOf(context, from, wanted);
  if (stops[0]?.fraction !== 0) return { move: wanted, against: [], end: stops[0] };
  const slide =
    legAlong(context, from, wanted, stops) ?? legAlong(context, from, wanted, otherFaces(context, from, stops));
  return slide ?? { move: undefined, against: stops, end: undefined };
}

export interface SlideResult<T> {
  readonly end: Vec;
  /** What the body ran into, in order. */
  readonly met: readonly Stop<T>[];
  /** Whether it made the whole move. */
  readonly arrived: boolean;
}

/** Makes a move that has been surveyed. */
export function collideAndSlide<T extends Placed2>(context: MoverContext<T>, from: Vec, move: Vec): SlideResult<T> {
  const met: Stop<T>[] = [];
  let position = from;
  let wanted = move;
  for (let legs = 0; legs < MAX_LEGS && (wanted.x !== 0 || wanted.y !== 0); legs++) {
    const leg = nextLeg(context, position, wanted);
    met.push(...leg.against);
    if (!leg.move) break;
    const fraction = leg.end?.fraction ?? 1;
    position = { x: position.x + fraction * leg.move.x, y: position.y + fraction * leg.move.y };
    wanted = { x: (1 - fraction) * wanted.x, y: (1 - fraction) * wanted.y };
    // What the wanted way leads into, the next leg leans on and reports.
    if (leg.end && dot(leg.end.normal, move) >= 0) met.push(leg.end);
  }
  return { end: position, met, arrived: met.length === 0 && wanted.x === 0 && wanted.y === 0 };
}
