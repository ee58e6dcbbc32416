// Overlap and distance of a surface and a convex body: GJK on the triangles near the body, the nearest first.
import { DONE, NearestTraversal } from '../../bvh/bvh4-traversal.ts';
import { Gjk } from '../contact/gjk.ts';
import { gapOfPair } from '../contact/narrow-phase.ts';
import { Vector } from '../math/vector.ts';
import type { Placed3 } from '../shapes/placed.ts';
import { TrianglePair } from './triangle-pair.ts';

/** A gap is worth proving up to this many times the body's bounding radius. More brings in more triangles. */
const GAP_RADII = 1;

const pair = new TrianglePair();
const gjk = new Gjk();
const traversal = new NearestTraversal();
const axis = new Vector();

/** As `gapBetween3`. */
export function gapToSurface(surface: Placed3, body: Placed3): number {
  pair.place(surface, body);
  const { bvh } = pair.surface;
  traversal.start(bvh, pair.bodyAabb(), GAP_RADII * body.prepared.boundingRadius + bvh.padding);
  for (let triangle = traversal.next(); triangle !== DONE; triangle = traversal.next()) {
    const fromPlane = pair.load(triangle).faceBody(axis.copy(pair.normal)) - pair.radius - pair.margin;
    const gap = fromPlane > traversal.limit / 2 ? fromPlane : gapOfPair(pair);
    if (gap <= 0) return gap;
    traversal.limit = Math.min(traversal.limit, gap);
  }
  return traversal.limit;
}

export function distanceToSurface(surface: Placed3, body: Placed3): number {
  pair.place(surface, body);
  traversal.start(pair.surface.bvh, pair.bodyAabb(), Infinity);
  for (let triangle = traversal.next(); triangle !== DONE; triangle = traversal.next()) {
    if (gjk.run(pair.load(triangle)).touches(pair)) return 0;
    traversal.limit = Math.min(traversal.limit, gjk.distance - pair.radius);
  }
  return traversal.limit;
}
