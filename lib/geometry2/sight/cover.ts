// Line of sight: whether the origin of a sector, the eye, sees a target past the bodies that block sight. It searches
// the angular subdivision of wedge.ts for one ray that gets through.

import { type Fan, facesToward, fanOf } from '../../core/math/fan.ts';
import { marginFor, RELEVANT_RANGE, slackFor } from '../../core/math/tolerance.ts';
import { cross, dot, lengthOf, unit } from '../../core/math/vec.ts';
import type { Sector, Vec } from '../../core/types/geometry2.ts';
import { isFlat } from '../shapes/convex.ts';
import { magnitudeOf, type Placed2 } from '../shapes/placed.ts';
import { type Curve, crossingsOf, depthAlong, discOf, EYE, endsOf, firstAlong, leastDepthOf } from './curve.ts';
import { encloses, occludersOf, type Silhouette, sightTolerance, silhouetteOf } from './silhouette.ts';
import {
  curvesWithin,
  cutAmong,
  cutAtEnds,
  halvesOf,
  maxDepthIn,
  mayEnter,
  middleOf,
  type Wedge,
  wedgesOf,
} from './wedge.ts';

interface Blocker {
  readonly body: Placed2;
  readonly offset: Vec;
  /** Made when a target first needs them. */
  occluders: readonly Curve[] | undefined;
}

/** One search for a ray that reaches a target. */
interface Search {
  readonly fan: Fan;
  readonly tolerance: number;
  readonly target: Silhouette;
  /** A ray this near the target meets it. */
  readonly slack: number;
  /** How far behind an occluder the target may be and still be seen. It is negative if it must be before it. */
  readonly depthBias: number;
}

/** How far two depths along a ray can differ by rounding. A shallow ray magnifies it well beyond the tolerance. */
function depthMargin(depth: number, tolerance: number): number {
  return marginFor(depth) + 4 * tolerance;
}

function isClear(occluders: readonly Curve[], ray: Vec, depth: number, tolerance: number): boolean {
  return occluders.every((occluder) => depthAlong(occluder, ray, tolerance) >= depth);
}

function reaches(search: Search, ray: Vec, curves: readonly Curve[], occluders: readonly Curve[]): boolean {
  const { fan, tolerance, target, slack, depthBias } = search;
  const inner = fan.innerRadius;
  let depth = inner > 0 && encloses(target, inner * ray.x, inner * ray.y) ? inner : Infinity;
  for (const curve of curves) depth = Math.min(depth, depthAlong(curve, ray, slack, inner));
  return depth <= fan.radius + Math.abs(depthBias) && isClear(occluders, ray, depth - depthBias, tolerance);
}

/** Where the target may come out from behind the occluder that hides it along `ray`, or into the sector. */
function crossingsToTry(
  { fan, tolerance }: Search,
  ray: Vec,
  curves: readonly Curve[],
  occluders: readonly Curve[],
): Vec[] {
  const occluder = firstAlong(occluders, ray, tolerance);
  const arcs = [fan.radius, fan.innerRadius].filter((radius) => radius > 0).map((radius) => discOf(EYE, radius));
  const bounds = occluder && !occluder.atEye ? [occluder, ...arcs] : arcs;
  return [...curves, ...arcs].flatMap((curve) => bounds.flatMap((bound) => crossingsOf(curve, bound)));
}

/** Whether a ray strictly inside the wedge reaches the target. */
function seenWithin(
  search: Search,
  wedge: Wedge,
  allCurves: readonly Curve[],
  allOccluders: readonly Curve[],
): boolean {
  const { fan, tolerance, slack, depthBias } = search;
  if (fan.innerRadius === 0 && !allCurves.some((curve) => mayEnter(wedge, curve, slack))) return false;
  const maxDepth = Math.min(fan.radius, maxDepthIn(wedge, allOccluders, tolerance)) + 2 * Math.abs(depthBias);
  const curves = curvesWithin(wedge, maxDepth, allCurves, slack);
  const occluders = curvesWithin(wedge, maxDepth, allOccluders, tolerance);
  const middle = middleOf(wedge);
  if (reaches(search, middle, curves, occluders)) return true;
  // With none of its boundary here, the target is absent, or else it fills the wedge out to `maxDepth`.
  if (maxDepth < fan.innerRadius || (curves.length === 0 && !reaches(search, middle, curves, []))) return false;

  const cut =
    cutAtEnds(wedge, curves) ??
    cutAtEnds(wedge, occluders) ??
    cutAmong(wedge, crossingsToTry(search, middle, curves, occluders));
  if (!cut) return false;
  // A target may touch the sector in this one direction alone.
  if (reaches(search, cut, curves, occluders)) return true;
  return halvesOf(wedge, cut).some((half) => seenWithin(search, half, curves, occluders));
}

function touchesEye({ target, slack }: Search): boolean {
  return encloses(target, 0, 0) || target.curves.some((curve) => leastDepthOf(curve) <= slack);
}

function seesAnyPart(search: Search, offset: Vec, occluders: readonly Curve[]): boolean {
  const { fan, target } = search;
  const along = (ray: Vec): boolean => reaches(search, ray, target.curves, occluders);
  if (fan.innerRadius === 0 && touchesEye(search)) return true;
  if (dot(offset, offset) > 0 && facesToward(fan, offset.x, offset.y) && along(unit(offset))) return true;
  const wedges = wedgesOf(fan);
  return (
    along(fan.to) || wedges.some((wedge) => along(wedge.from) || seenWithin(search, wedge, target.curves, occluders))
  );
}

/** Whether a disc about `center` comes within `width` of the segment from the eye to `end`. */
function nearLineTo(end: Vec, center: Vec, width: number): boolean {
  const length = lengthOf(end.x, end.y);
  const along = dot(end, center);
  if (along <= 0) return dot(center, center) <= width * width;
  return Math.abs(cross(end, center)) <= width * length && along <= (length + width) * length;
}

/** Whether one occluder hides the whole of a disc: the usual reason that a target is not seen, and quick to find. */
function inOneShadow(center: Vec, radius: number, occluders: readonly Curve[], tolerance: number): boolean {
  const distance = lengthOf(center.x, center.y);
  if (distance <= 2 * (radius + tolerance)) return false;
  const [from, to] = endsOf(discOf(center, radius + tolerance)).map(unit);
  return maxDepthIn({ from, to }, occluders, tolerance) < distance - radius - depthMargin(distance, tolerance);
}

/**
 * Tells whether the eye sees a target that touches the sector. Blockers are closed, so a ray that grazes one is
 * stopped, and none slips between two that meet. A target with area must show a part that is outside every blocker;
 * a point, a segment or a centre may also lie on a blocker's near face. What touches the eye is always seen.
 */
export function sightFrom(
  sector: Sector,
  bodies: readonly Placed2[],
  cover: 'any' | 'center',
): (target: Placed2) => boolean {
  const fan = fanOf(sector);
  const eye = fan.origin;
  const tolerance = sightTolerance(fan, bodies);
  const offsetOf = ({ poses, at }: Placed2): Vec => ({ x: poses[at] - eye.x, y: poses[at + 1] - eye.y });
  const blockers = bodies.map((body): Blocker => ({ body, offset: offsetOf(body), occluders: undefined }));

  /** The occluders of the blockers that may be between the eye and a disc. */
  const occludersBefore = (target: Placed2, center: Vec, radius: number): Curve[] => {
    const found: Curve[] = [];
    for (const blocker of blockers) {
      const { body, offset } = blocker;
      if (body === target || !nearLineTo(center, offset, radius + body.prepared.boundingRadius + 2 * tolerance))
        continue;
      blocker.occluders ??= occludersOf(body, eye, tolerance);
      for (const occluder of blocker.occluders) found.push(occluder);
    }
    return found;
  };

  return (target) => {
    const offset = offsetOf(target);
    const occluders = occludersBefore(target, offset, cover === 'any' ? target.prepared.boundingRadius : 0);
    if (occluders.length === 0) return true;
    if (cover === 'center') {
      const distance = lengthOf(offset.x, offset.y);
      return (
        distance <= tolerance ||
        isClear(occluders, unit(offset), distance - depthMargin(distance, tolerance), tolerance)
      );
    }
    if (inOneShadow(offset, target.prepared.boundingRadius, occluders, tolerance)) return false;
    const slack = Math.max(tolerance / 2, 4 * slackFor(magnitudeOf(target)));
    const farthest = lengthOf(offset.x, offset.y) + target.prepared.boundingRadius;
    const range = Math.min(fan.radius, RELEVANT_RANGE * farthest);
    const depthBias = (isFlat(target.prepared) ? 1 : -1) * depthMargin(range, 2 * slack);
    const search = { fan, tolerance: 2 * slack, target: silhouetteOf(target, eye), slack, depthBias };
    return seesAnyPart(search, offset, occluders);
  };
}
