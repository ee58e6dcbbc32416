// Whether the origin of a sector, the eye, sees a target past the bodies that block sight.

import { type Fan, facesToward, fanOf } from '../../core/math/fan.ts';
import { marginFor, slackFor } from '../../core/math/tolerance.ts';
import { cross, dot, lengthOf, unit } from '../../core/math/vec.ts';
import type { Sector, Vec } from '../../core/types/geometry2.ts';
import { isFlat, surrounds } from '../shapes/convex.ts';
import { magnitudeOf, type Placed2 } from '../shapes/placed.ts';
import { type Curve, crossingsOf, depthAlong, discOf, EYE, endsOf, firstAlong, leastDepthOf } from './curve.ts';
import { frontsOf, hairFor, type Silhouette, silhouetteOf } from './silhouette.ts';
import {
  curvesWithin,
  cutAmong,
  cutAtEnds,
  halvesOf,
  horizonOf,
  mayEnter,
  middleOf,
  type Wedge,
  wedgesOf,
} from './wedge.ts';

interface Blocker {
  readonly body: Placed2;
  readonly offset: Vec;
  /** Made when a target first needs them. */
  fronts: readonly Curve[] | undefined;
}

/** One search for a ray that reaches a target. */
interface Search {
  readonly fan: Fan;
  readonly hair: number;
  readonly target: Silhouette;
  /** A ray this near the target meets it. */
  readonly slack: number;
  /** How far behind a front the target may be and still be seen. It is negative if it must be before it. */
  readonly leeway: number;
}

/** How far two depths along a ray can differ by rounding. A shallow ray magnifies it well beyond a hair. */
function depthMargin(depth: number, hair: number): number {
  return marginFor(depth) + 4 * hair;
}

function isClear(fronts: readonly Curve[], ray: Vec, depth: number, hair: number): boolean {
  return fronts.every((front) => depthAlong(front, ray, hair) >= depth);
}

function reaches(search: Search, ray: Vec, curves: readonly Curve[], fronts: readonly Curve[]): boolean {
  const { fan, hair, target, slack, leeway } = search;
  const inner = fan.innerRadius;
  let depth = inner > 0 && surrounds(target.ring, inner * ray.x, inner * ray.y) ? inner : Infinity;
  for (const curve of curves) depth = Math.min(depth, depthAlong(curve, ray, slack, inner));
  return depth <= fan.radius + Math.abs(leeway) && isClear(fronts, ray, depth - leeway, hair);
}

/** Where the target may come out from behind the front that hides it along `ray`, or into the sector. */
function crossingsToTry({ fan, hair }: Search, ray: Vec, curves: readonly Curve[], fronts: readonly Curve[]): Vec[] {
  const front = firstAlong(fronts, ray, hair);
  const rims = [fan.radius, fan.innerRadius].filter((radius) => radius > 0).map((radius) => discOf(EYE, radius));
  const bounds = front && !front.atEye ? [front, ...rims] : rims;
  return [...curves, ...rims].flatMap((curve) => bounds.flatMap((bound) => crossingsOf(curve, bound)));
}

/** Whether a ray strictly inside the wedge reaches the target. */
function seenWithin(search: Search, wedge: Wedge, allCurves: readonly Curve[], allFronts: readonly Curve[]): boolean {
  const { fan, hair, slack, leeway } = search;
  if (fan.innerRadius === 0 && !allCurves.some((curve) => mayEnter(wedge, curve, slack))) return false;
  const horizon = Math.min(fan.radius, horizonOf(wedge, allFronts, hair)) + 2 * Math.abs(leeway);
  const curves = curvesWithin(wedge, horizon, allCurves, slack);
  const fronts = curvesWithin(wedge, horizon, allFronts, hair);
  const middle = middleOf(wedge);
  if (reaches(search, middle, curves, fronts)) return true;
  // With none of its outline here, the target is absent, or else it fills the wedge out to the horizon.
  if (horizon < fan.innerRadius || (curves.length === 0 && !reaches(search, middle, curves, []))) return false;

  const cut =
    cutAtEnds(wedge, curves) ??
    cutAtEnds(wedge, fronts) ??
    cutAmong(wedge, crossingsToTry(search, middle, curves, fronts));
  if (!cut) return false;
  // A target may touch the sector in this one direction alone.
  if (reaches(search, cut, curves, fronts)) return true;
  return halvesOf(wedge, cut).some((half) => seenWithin(search, half, curves, fronts));
}

function touchesEye({ target, slack }: Search): boolean {
  return surrounds(target.ring, 0, 0) || target.curves.some((curve) => leastDepthOf(curve) <= slack);
}

function seesAnyPart(search: Search, offset: Vec, fronts: readonly Curve[]): boolean {
  const { fan, target } = search;
  const along = (ray: Vec): boolean => reaches(search, ray, target.curves, fronts);
  if (fan.innerRadius === 0 && touchesEye(search)) return true;
  if (dot(offset, offset) > 0 && facesToward(fan, offset.x, offset.y) && along(unit(offset))) return true;
  const wedges = wedgesOf(fan);
  return along(fan.to) || wedges.some((wedge) => along(wedge.from) || seenWithin(search, wedge, target.curves, fronts));
}

/** Whether a disc about `center` comes within `width` of the segment from the eye to `end`. */
function nearLineTo(end: Vec, center: Vec, width: number): boolean {
  const length = lengthOf(end.x, end.y);
  const along = dot(end, center);
  if (along <= 0) return dot(center, center) <= width * width;
  return Math.abs(cross(end, center)) <= width * length && along <= (length + width) * length;
}

/** Whether one front hides the whole of a disc: the usual reason that a target is not seen, and quick to find. */
function inOneShadow(center: Vec, radius: number, fronts: readonly Curve[], hair: number): boolean {
  const distance = lengthOf(center.x, center.y);
  if (distance <= 2 * (radius + hair)) return false;
  const [from, to] = endsOf(discOf(center, radius + hair)).map(unit);
  return horizonOf({ from, to }, fronts, hair) < distance - radius - depthMargin(distance, hair);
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
  const hair = hairFor(fan, bodies);
  const offsetOf = ({ poses, at }: Placed2): Vec => ({ x: poses[at] - eye.x, y: poses[at + 1] - eye.y });
  const blockers = bodies.map((body): Blocker => ({ body, offset: offsetOf(body), fronts: undefined }));

  /** The fronts of the blockers that may be between the eye and a disc. */
  const frontsBefore = (target: Placed2, center: Vec, radius: number): Curve[] => {
    const found: Curve[] = [];
    for (const blocker of blockers) {
      const { body, offset } = blocker;
      if (body === target || !nearLineTo(center, offset, radius + body.prepared.boundingRadius + 2 * hair)) continue;
      blocker.fronts ??= frontsOf(body, eye, hair);
      for (const front of blocker.fronts) found.push(front);
    }
    return found;
  };

  return (target) => {
    const offset = offsetOf(target);
    const fronts = frontsBefore(target, offset, cover === 'any' ? target.prepared.boundingRadius : 0);
    if (fronts.length === 0) return true;
    if (cover === 'center') {
      const distance = lengthOf(offset.x, offset.y);
      return distance <= hair || isClear(fronts, unit(offset), distance - depthMargin(distance, hair), hair);
    }
    if (inOneShadow(offset, target.prepared.boundingRadius, fronts, hair)) return false;
    const slack = Math.max(hair / 2, 4 * slackFor(magnitudeOf(target)));
    const leeway = (isFlat(target.prepared) ? 1 : -1) * depthMargin(fan.radius, 2 * slack);
    const search = { fan, hair: 2 * slack, target: silhouetteOf(target, eye), slack, leeway };
    return seesAnyPart(search, offset, fronts);
  };
}
