// Collide and slide (Fauerby, "Improved Collision Detection and Response", 2003), with two departures. It is always the
// wanted move that is projected, never an earlier slide, so the body cannot bounce between the walls of a corner. And a
// surface only proposes a direction, while a cast decides, so the hidden side of a tile, met at a joint, forbids nothing.

import { cross3, dot3, length3, plus, scaled } from '../../core/math/vec3.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { overLip } from './lips.ts';
import type { MoverContext } from './mover-context.ts';
import type { Impact } from './piece-pair.ts';

/** A move ends where it has got to after this many straight legs. */
const MAX_LEGS = 256;

/** The most surfaces that are tried at one place. */
const MAX_SURFACES = 32;

/** Surfaces at less than this sine to each other have no crease. Sliding on one goes less than the slop into the other. */
const LEAST_CREASE = 1e-7;

/** How a move is deflected. */
export interface SlideRule {
  /** The moves to try, in order, when the wanted one runs into a surface. */
  alongSurface(wanted: Vec3, normal: Vec3): readonly Vec3[];
  /** The move to try along the line, given as a unit vector, in which two surfaces meet. */
  alongCrease(wanted: Vec3, crease: Vec3): Vec3 | undefined;
  /** Whether the move ends here, against these surfaces. */
  haltsOn?(position: Vec3, surfaces: readonly Impact[]): boolean;
  /** A way past what deflects a leg, such as a step up: where it ends, and the fraction of the wanted move that it used. */
  bypass?(position: Vec3, wanted: Vec3, leg: Leg): { position: Vec3; fraction: number } | undefined;
}

/** A surface takes away the part of the move that goes into it. */
export const FRICTIONLESS: SlideRule = {
  alongSurface: (wanted, normal) => [cross3(cross3(normal, wanted), normal)],
  alongCrease: (wanted, crease) => scaled(crease, dot3(wanted, crease)),
};

/** One straight part of a move. */
export interface Leg {
  /** Undefined if the body can go nowhere. */
  readonly move: Vec3 | undefined;
  /** The surfaces that deflect or block it. */
  readonly against: readonly Impact[];
  /** What cuts it short. */
  readonly end: Impact | undefined;
}

function addNew(surfaces: Impact[], impact: Impact): void {
  const { x, y, z } = impact.normal;
  for (const { normal } of surfaces) if (normal.x === x && normal.y === y && normal.z === z) return;
  if (surfaces.length < MAX_SURFACES) surfaces.push(impact);
}

/** Where a vertex meets a vertex, several faces touch at once, and an impact has named only one of them. */
function addOtherFaces({ tolerances }: MoverContext, from: Vec3, { pair, gap }: Impact, surfaces: Impact[]): void {
  for (const normal of pair.fixed.axesWith(pair.moving)) {
    if (pair.gapAlong(normal, from) >= -tolerances.slop) addNew(surfaces, { pair, normal, fraction: 0, gap });
  }
}

interface Proposal {
  readonly move: Vec3;
  readonly against: readonly Impact[];
}

/** The slides along the creases that the surfaces from `first` on make with earlier ones, longest first. */
function alongCreases(wanted: Vec3, surfaces: readonly Impact[], first: number, rule: SlideRule): Proposal[] {
  const proposals: Proposal[] = [];
  for (let later = first; later < surfaces.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const crease = cross3(surfaces[earlier].normal, surfaces[later].normal);
      const sine = length3(crease);
      const move = sine > LEAST_CREASE ? rule.alongCrease(wanted, scaled(crease, 1 / sine)) : undefined;
      if (move) proposals.push({ move, against: [surfaces[earlier], surfaces[later]] });
    }
  }
  return proposals.sort((a, b) => dot3(b.move, wanted) - dot3(a.move, wanted));
}

/** The leg that a proposed slide makes, if it can begin. If not, what blocks it joins the surfaces. */
function attempt(
  context: MoverContext,
  from: Vec3,
  move: Vec3,
  against: readonly Impact[],
  surfaces: Impact[],
): Leg | undefined {
  if (length3(move) <= context.tolerances.skin) return undefined;
  const impacts = context.cast(from, move);
  if (impacts.length === 0) return { move, against, end: undefined };
  if (impacts[0].fraction > 0) return { move, against, end: impacts[0] };
  for (const impact of impacts) addNew(surfaces, impact);
  return undefined;
}

const stuckAgainst = (against: readonly Impact[]): Leg => ({ move: undefined, against, end: undefined });

/** The first slide that can begin: along one surface or else, in 3D, along two. */
function slideFrom(context: MoverContext, from: Vec3, wanted: Vec3, blocking: readonly Impact[], rule: SlideRule): Leg {
  const surfaces = blocking.slice();
  for (let tried = 0, expanded = 0, creased = 0; ; ) {
    if (tried < surfaces.length) {
      if (rule.haltsOn?.(from, surfaces)) return stuckAgainst(surfaces);
      const surface = surfaces[tried++];
      if (dot3(surface.normal, wanted) >= 0) continue;
      for (const move of rule.alongSurface(wanted, surface.normal)) {
        const leg = attempt(context, from, move, [surface], surfaces);
        if (leg) return leg;
      }
    } else if (creased < surfaces.length && context.space.dimension === 3) {
      const proposals = alongCreases(wanted, surfaces, creased, rule);
      creased = surfaces.length;
      for (const { move, against } of proposals) {
        const leg = attempt(context, from, move, against, surfaces);
        if (leg) return rule.haltsOn?.(from, surfaces) ? stuckAgainst(surfaces) : leg;
      }
    } else if (expanded < surfaces.length) {
      for (const known = surfaces.length; expanded < known; expanded++)
        addOtherFaces(context, from, surfaces[expanded], surfaces);
      expanded = surfaces.length;
    } else return stuckAgainst(surfaces.filter(({ normal }) => dot3(normal, wanted) < 0));
  }
}

/** The wanted move if it can begin, or else a slide. */
export function nextLeg(context: MoverContext, from: Vec3, wanted: Vec3, rule: SlideRule): Leg {
  const impacts = context.cast(from, wanted);
  if (impacts.length === 0) return { move: wanted, against: impacts, end: undefined };
  if (impacts[0].fraction > 0) return { move: wanted, against: [], end: impacts[0] };
  return slideFrom(context, from, wanted, impacts, rule);
}

export interface SlideResult {
  readonly end: Vec3;
  /** What the body ran into, in order. */
  readonly met: readonly Impact[];
  /** What deflected or blocked its last leg. */
  readonly against: readonly Impact[];
  /** Whether it came to a stop before the move was used up. */
  readonly isBlocked: boolean;
}

export function collideAndSlide(context: MoverContext, from: Vec3, move: Vec3, rule = FRICTIONLESS): SlideResult {
  const met: Impact[] = [];
  let against: readonly Impact[] = met;
  let position = from;
  let wanted = move;
  for (let legs = 0; legs < MAX_LEGS; legs++) {
    if (wanted.x === 0 && wanted.y === 0 && wanted.z === 0) return { end: position, met, against, isBlocked: false };
    const leg = nextLeg(context, position, wanted, rule);
    const lifted = overLip(context, position, wanted, leg.against);
    if (lifted) {
      position = lifted;
      continue;
    }
    const bypass = leg.against.length > 0 ? rule.bypass?.(position, wanted, leg) : undefined;
    if (bypass) {
      position = bypass.position;
      wanted = scaled(wanted, 1 - bypass.fraction);
      continue;
    }
    against = leg.against;
    for (const impact of against) met.push(impact);
    if (!leg.move) break;
    const fraction = leg.end?.fraction ?? 1;
    position = plus(position, leg.move, fraction);
    wanted = scaled(wanted, 1 - fraction);
    // What the wanted move leads into, the next leg is deflected by and reports.
    if (leg.end && dot3(leg.end.normal, move) >= 0) met.push(leg.end);
  }
  return { end: position, met, against, isBlocked: true };
}
