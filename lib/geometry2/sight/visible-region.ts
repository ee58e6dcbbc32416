// The visibility polygon: the part of a sector that its origin sees, from the angular subdivision of wedge.ts.

import { type Fan, fanOf } from '../../core/math/fan.ts';
import { cross, dot, lengthOf } from '../../core/math/vec.ts';
import type { Sector, Vec } from '../../core/types/geometry2.ts';
import type { Placed2 } from '../shapes/placed.ts';
import { type Curve, crossingsOf, depthAlong, discOf, EYE, firstAlong } from './curve.ts';
import { occludersOf, sightTolerance } from './silhouette.ts';
import { curvesWithin, cutAmong, cutAtEnds, halvesOf, maxDepthIn, middleOf, type Wedge, wedgesOf } from './wedge.ts';

/** The cosine of the widest arc that one chord stands for: just over 1/128 of a turn. */
const CHORD_COSINE = 0.99879;

/** A wedge narrower than this, in radians, is a crack between blockers or the shadow of a point, and is not drawn. */
const SLIVER = 1e-10;

/** A wedge in which sight ends at one curve throughout: an occluder, or an arc of the sector. */
interface Span extends Wedge {
  readonly end: Curve;
}

interface Scene {
  readonly tolerance: number;
  readonly outer: Curve;
  readonly inner: Curve;
}

function spansOf(scene: Scene, wedge: Wedge, allOccluders: readonly Curve[]): Span[] {
  const { tolerance, outer, inner } = scene;
  const maxDepth = Math.min(outer.radius, maxDepthIn(wedge, allOccluders, tolerance));
  const occluders = curvesWithin(wedge, maxDepth + 4 * tolerance, allOccluders, tolerance);
  const middle = middleOf(wedge);
  const first = firstAlong(occluders, middle, tolerance);
  const crossings = (): Vec[] =>
    first && !first.atEye ? [outer, inner, ...occluders].flatMap((other) => crossingsOf(first, other)) : [];
  const cut = cutAtEnds(wedge, occluders) ?? cutAmong(wedge, crossings());
  if (cut) return halvesOf(wedge, cut).flatMap((half) => spansOf(scene, half, occluders));

  const depth = first ? depthAlong(first, middle, tolerance) : Infinity;
  const end = depth <= inner.radius ? inner : first && depth < outer.radius ? first : outer;
  return [{ from: wedge.from, to: wedge.to, end }];
}

/** Joins neighbours that end at the same curve, and gives each sliver to a neighbour. */
function joined(spans: readonly Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans) {
    const last = kept.at(-1);
    if (last && (last.end === span.end || cross(span.from, span.to) < SLIVER)) {
      kept[kept.length - 1] = { ...last, to: span.to };
    } else if (last && cross(last.from, last.to) < SLIVER) kept[kept.length - 1] = { ...span, from: last.from };
    else kept.push(span);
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

function farSideOf({ outer, inner }: Scene, span: Span): Vec[] {
  const { from, to, end } = span;
  if (end === outer || end === inner) return arcOf(end, span);
  if (end.radius === 0) return [pointOnEdge(end, from), pointOnEdge(end, to)];
  return arcOf(end, { from: normalOnDisc(end, to), to: normalOnDisc(end, from) }).reverse();
}

function pointOnEdge({ from, to }: Curve, ray: Vec): Vec {
  const fraction = Math.min(1, Math.max(0, cross(ray, from) / (cross(ray, from) - cross(ray, to)) || 0));
  return { x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) };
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

function nearSideOf({ full, innerRadius }: Fan, inner: Curve, spans: readonly Span[]): Vec[] {
  if (innerRadius === 0) return full ? [] : [EYE];
  return spans.flatMap((span) => arcOf(inner, span)).reverse();
}

/** An anticlockwise ring round what is seen, with arcs as chords. It is empty if nothing is seen. */
export function visiblePolygon(sector: Sector, blockers: readonly Placed2[]): Vec[] {
  const fan = fanOf(sector);
  const { origin } = fan;
  const tolerance = sightTolerance(fan, blockers);
  const scene = { tolerance, outer: discOf(EYE, fan.radius), inner: discOf(EYE, fan.innerRadius) };
  const occluders = blockers.flatMap((blocker) => occludersOf(blocker, origin, tolerance));
  const spans = wedgesOf(fan).flatMap((wedge) => joined(spansOf(scene, wedge, occluders)));
  if (spans.every(({ end }) => end === scene.inner)) return [];
  const ring = [...nearSideOf(fan, scene.inner, spans), ...spans.flatMap((each) => farSideOf(scene, each))];
  return withoutRepeats(ring, 4 * tolerance).map(({ x, y }) => ({ x: origin.x + x, y: origin.y + y }));
}
