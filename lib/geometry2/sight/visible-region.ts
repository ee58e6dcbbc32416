// The part of a sector that its origin sees, as a polygon.

import { type Fan, fanOf } from '../../core/math/fan.ts';
import { cross, dot, lengthOf } from '../../core/math/vec.ts';
import type { Sector, Vec } from '../../core/types/geometry2.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { type Curve, crossingsOf, depthAlong, discOf, EYE, firstAlong } from './curve.ts';
import { frontsOf, hairFor } from './silhouette.ts';
import { curvesWithin, cutAmong, cutAtEnds, halvesOf, horizonOf, middleOf, type Wedge, wedgesOf } from './wedge.ts';

/** The cosine of the widest arc that one chord stands for: just over 1/128 of a turn. */
const CHORD_COSINE = 0.99879;

/** A wedge narrower than this, in radians, is a seam or the shadow of a point, and is not drawn. */
const SLIVER = 1e-10;

/** A wedge in which sight ends at one curve throughout: a front, or a rim of the sector. */
interface Stretch extends Wedge {
  readonly end: Curve;
}

interface Scene {
  readonly hair: number;
  readonly outer: Curve;
  readonly inner: Curve;
}

function stretchesOf(scene: Scene, wedge: Wedge, allFronts: readonly Curve[]): Stretch[] {
  const { hair, outer, inner } = scene;
  const horizon = Math.min(outer.radius, horizonOf(wedge, allFronts, hair));
  const fronts = curvesWithin(wedge, horizon + 4 * hair, allFronts, hair);
  const middle = middleOf(wedge);
  const first = firstAlong(fronts, middle, hair);
  const crossings = (): Vec[] =>
    first && !first.atEye ? [outer, inner, ...fronts].flatMap((other) => crossingsOf(first, other)) : [];
  const cut = cutAtEnds(wedge, fronts) ?? cutAmong(wedge, crossings());
  if (cut) return halvesOf(wedge, cut).flatMap((half) => stretchesOf(scene, half, fronts));

  const depth = first ? depthAlong(first, middle, hair) : Infinity;
  const end = depth <= inner.radius ? inner : first && depth < outer.radius ? first : outer;
  return [{ from: wedge.from, to: wedge.to, end }];
}

/** Joins neighbours that end at the same curve, and gives each sliver to a neighbour. */
function joined(stretches: readonly Stretch[]): Stretch[] {
  const kept: Stretch[] = [];
  for (const stretch of stretches) {
    const last = kept.at(-1);
    if (last && (last.end === stretch.end || cross(stretch.from, stretch.to) < SLIVER)) {
      kept[kept.length - 1] = { ...last, to: stretch.to };
    } else if (last && cross(last.from, last.to) < SLIVER) kept[kept.length - 1] = { ...stretch, from: last.from };
    else kept.push(stretch);
  }
  return kept;
}

/** Points along a circle, anticlockwise over up to half a turn, both ends included. */
function arcOf(disc: Curve, arc: Wedge): Vec[] {
  const { from: center, radius } = disc;
  if (dot(arc.from, arc.to) >= CHORD_COSINE) {
    return [arc.from, arc.to].map(({ x, y }) => ({ x: center.x + radius * x, y: center.y + radius * y }));
  }
  return halvesOf(arc, middleOf(arc)).flatMap((half) => arcOf(disc, half));
}

function farSideOf({ outer, inner }: Scene, stretch: Stretch): Vec[] {
  const { from, to, end } = stretch;
  if (end === outer || end === inner) return arcOf(end, stretch);
  if (end.radius === 0) return [pointOnEdge(end, from), pointOnEdge(end, to)];
  return arcOf(end, { from: normalOnDisc(end, to), to: normalOnDisc(end, from) }).reverse();
}

function pointOnEdge({ from, to }: Curve, ray: Vec): Vec {
  const share = Math.min(1, Math.max(0, cross(ray, from) / (cross(ray, from) - cross(ray, to)) || 0));
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** The outward normal where a ray meets a disc, or comes nearest to it. */
function normalOnDisc({ from: center, radius }: Curve, ray: Vec): Vec {
  const aside = Math.min(1, Math.max(-1, cross(ray, center) / radius));
  const back = Math.sqrt(1 - aside * aside);
  return { x: aside * ray.y - back * ray.x, y: -aside * ray.x - back * ray.y };
}

/** Drops each point that repeats the one before it, round the ring. */
function withoutRepeats(ring: readonly Vec[], tolerance: number): Vec[] {
  const differ = (a: Vec, b: Vec): boolean => lengthOf(a.x - b.x, a.y - b.y) > tolerance;
  const kept = ring.filter((point, index) => index === 0 || differ(point, ring[index - 1]));
  return kept.length > 1 && !differ(kept[0], kept[kept.length - 1]) ? kept.slice(0, -1) : kept;
}

function nearSideOf({ full, innerRadius }: Fan, inner: Curve, stretches: readonly Stretch[]): Vec[] {
  if (innerRadius === 0) return full ? [] : [EYE];
  return stretches.flatMap((stretch) => arcOf(inner, stretch)).reverse();
}

/** An anticlockwise ring round what is seen, with arcs as chords. It is empty if nothing is seen. */
export function visiblePolygon(sector: Sector, blockers: readonly Placed2[]): Vec[] {
  const fan = fanOf(sector);
  const { origin } = fan;
  const hair = hairFor(fan, blockers);
  const scene = { hair, outer: discOf(EYE, fan.radius), inner: discOf(EYE, fan.innerRadius) };
  const fronts = blockers.flatMap((blocker) => frontsOf(blocker, origin, hair));
  const stretches = wedgesOf(fan).flatMap((wedge) => joined(stretchesOf(scene, wedge, fronts)));
  if (stretches.every(({ end }) => end === scene.inner)) return [];
  const ring = [...nearSideOf(fan, scene.inner, stretches), ...stretches.flatMap((each) => farSideOf(scene, each))];
  return withoutRepeats(ring, 4 * hair).map(({ x, y }) => ({ x: origin.x + x, y: origin.y + y }));
}
