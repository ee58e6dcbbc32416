// The contact of two concave bodies of very many vertices. Their pieces are slivers, of which nearly all pairs overlap,
// so the pieces are not compared. The normal is the direction in which the area of overlap shrinks fastest (Allard and
// others, "Volume Contact Constraints at Arbitrary Resolution", 2010), and the depth is that of the deepest vertex along it.

import { aabb2TimeOfImpact } from '../../core/aabb.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { cross, dot, lengthOf, unit } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { convexOf, invert, rotated, surrounds, type Transform, transformed, verticesOf } from '../shapes/convex.ts';
import type { Decomposition } from '../shapes/decompose.ts';
import type { Exit } from './internal-edges.ts';
import type { Pair } from './pair.ts';

/** A vertex that is inside the other body, in that body's coordinates. */
interface SunkVertex {
  readonly point: Vec;
  /** The outward normal of the boundary round it, times the length of boundary that it stands for. */
  readonly weight: Vec;
}

/** Of a longer boundary, only about this many vertices are tested, evenly spread. */
const MAX_SAMPLES = 2048;

const pointBox = ({ x, y }: Vec) => ({ minX: x, minY: y, maxX: x, maxY: y });

function sunkVertices({ rings, edges }: Decomposition, toOther: Transform, { pieces }: Decomposition): SunkVertex[] {
  const sunk: SunkVertex[] = [];
  const step = Math.ceil(edges.all.length / MAX_SAMPLES);
  for (const ring of rings) {
    const points = verticesOf(ring)
      .filter((_, index) => index % step === 0)
      .map((vertex) => transformed(vertex, toOther));
    for (const [index, point] of points.entries()) {
      if (!pieces.tree.search(pointBox(point)).some(({ convex }) => surrounds(convex, point.x, point.y))) continue;
      const [before, after] = [points.at(index - 1) as Vec, points[(index + 1) % points.length]];
      sunk.push({ point, weight: { x: after.y - before.y, y: before.x - after.x } });
    }
  }
  return sunk;
}

/** How far a point inside a body must go along a unit vector to reach the boundary. `size` bounds the answer. */
function distanceOut({ edges }: Decomposition, point: Vec, direction: Vec, size: number): number {
  const margin = marginFor(size);
  const start = { minX: point.x - margin, minY: point.y - margin, maxX: point.x + margin, maxY: point.y + margin };
  let least = Infinity;
  edges.tree.walk(
    (box) => size * aabb2TimeOfImpact(start, size * direction.x, size * direction.y, box),
    ({ convex }) => {
      const [from, to] = verticesOf(convex).map(({ x, y }) => ({ x: x - point.x, y: y - point.y }));
      const [right, left] = [cross(direction, from), cross(direction, to)];
      if (right <= 0 && left >= 0 && right < left) {
        const distance = (left * dot(direction, from) - right * dot(direction, to)) / (left - right);
        if (distance >= -margin) least = Math.min(least, Math.max(0, distance));
      }
      return least;
    },
  );
  return least < Infinity ? least : 0;
}

/** The guest's exit by the deepest vertex of either body, or undefined if no vertex is inside the other body. */
export function exitOfDeepestVertex(pair: Pair, host: Decomposition, guest: Decomposition): Exit | undefined {
  const { guestToHost } = pair;
  const hostToGuest = invert(guestToHost);
  const inHost = sunkVertices(guest, guestToHost, host);
  const inGuest = sunkVertices(host, hostToGuest, guest);
  const sum = { x: 0, y: 0 };
  let length = 0;
  const add = ({ x, y }: Vec, sign: number): void => {
    sum.x += sign * x;
    sum.y += sign * y;
    length += lengthOf(x, y);
  };
  for (const { weight } of inHost) add(weight, -1);
  for (const { weight } of inGuest) add(rotated(weight, guestToHost), 1);
  // The normals of a body that is wholly inside the other cancel out, and then any direction will do.
  const normal = lengthOf(sum.x, sum.y) > marginFor(length) ? unit(sum) : { x: 1, y: 0 };
  const backward = rotated({ x: -normal.x, y: -normal.y }, hostToGuest);

  let deepest: { ofGuest: Vec; depth: number } | undefined;
  for (const { point } of inHost) {
    const depth = distanceOut(host, point, normal, 2 * pair.size);
    if (depth > (deepest?.depth ?? -1)) deepest = { ofGuest: point, depth };
  }
  for (const { point } of inGuest) {
    const depth = distanceOut(guest, point, backward, 2 * pair.size);
    if (depth <= (deepest?.depth ?? -1)) continue;
    const onBoundary = { x: point.x + depth * backward.x, y: point.y + depth * backward.y };
    deepest = { ofGuest: transformed(onBoundary, guestToHost), depth };
  }
  if (!deepest) return undefined;
  const { ofGuest, depth } = deepest;
  return {
    surface: convexOf([{ x: ofGuest.x + depth * normal.x, y: ofGuest.y + depth * normal.y }]),
    intruder: convexOf([ofGuest]),
    axis: { gap: -depth, x: normal.x, y: normal.y },
  };
}
