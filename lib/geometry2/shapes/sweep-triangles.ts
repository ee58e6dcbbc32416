// Triangulates a ring by a sweep from left to right (Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons").
// Its triangles are thinner than those of ear clipping, but no outline makes it slow.

import { orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { byPlace } from './ring.ts';
import { SweepLine } from './sweep-line.ts';

/** A corner on the front between what has been cut into triangles, to the left, and what has not. */
interface Link {
  readonly corner: number;
  below: Link | undefined;
  above: Link | undefined;
}

/** A stretch of the sweep line that is inside the ring. Its floor is the edge that starts at the bottom of its front. */
interface Stretch {
  bottom: Link;
  top: Link;
  /** The rightmost link, which any point of the stretch can see. */
  latest: Link;
}

const linkOf = (corner: number, below?: Link, above?: Link): Link => ({ corner, below, above });

/** Anticlockwise triangles, as corners of an anticlockwise ring that neither crosses nor touches itself. */
export function sweepTriangles(ring: readonly Vec[]): number[][] {
  const triangles: number[][] = [];
  const stretches = new SweepLine<Stretch>(ring.length);
  const inOrder = (a: number, b: number): number => byPlace(ring[a], ring[b]);
  const after = (corner: number): number => (corner + 1) % ring.length;

  /** Cuts off the triangle at a link, if the front is hollow there. */
  function clip({ corner, below, above }: Link): boolean {
    if (!below || !above || orient2d(ring[below.corner], ring[corner], ring[above.corner]) >= 0) return false;
    triangles.push([below.corner, above.corner, corner]);
    below.above = above;
    above.below = below;
    return true;
  }

  function addBelow(link: Link, corner: number): Link {
    const added = linkOf(corner, undefined, link);
    link.below = added;
    while (clip(added.above as Link));
    return added;
  }

  function addAbove(link: Link, corner: number): Link {
    const added = linkOf(corner, link);
    link.above = added;
    while (clip(added.below as Link));
    return added;
  }

  /** How many floors are under a corner, or end at it. */
  function floorsUnder(corner: number): number {
    return stretches.count(
      ({ bottom }) => orient2d(ring[bottom.corner], ring[after(bottom.corner)], ring[corner]) >= 0,
    );
  }

  /** Parts a stretch at a corner that juts into it. It keeps the lower part, and the upper is returned. */
  function split(stretch: Stretch, corner: number): Stretch {
    const { latest, top } = stretch;
    const twin = linkOf(latest.corner, undefined, latest.above);
    if (latest.above) latest.above.below = twin;
    stretch.top = stretch.latest = addAbove(latest, corner);
    const bottom = addBelow(twin, corner);
    return { bottom, top: top === latest ? twin : top, latest: bottom };
  }

  function merge(lower: Stretch, upper: Stretch, corner: number): void {
    const joint = addAbove(lower.top, corner);
    joint.above = addBelow(upper.bottom, corner).above as Link;
    joint.above.below = joint;
    lower.top = upper.top;
    lower.latest = joint;
  }

  for (const corner of [...ring.keys()].sort(inOrder)) {
    const before = (corner || ring.length) - 1;
    const endsFloor = inOrder(before, corner) < 0;
    const endsCeiling = inOrder(after(corner), corner) < 0;
    const convex = orient2d(ring[before], ring[corner], ring[after(corner)]) > 0;
    const rank = floorsUnder(corner);
    if (convex && !endsFloor && !endsCeiling) {
      const tip = linkOf(corner);
      stretches.replace(rank, rank, [{ bottom: tip, top: tip, latest: tip }]);
      continue;
    }
    const stretch = stretches.at(rank - 1);
    if (endsFloor && endsCeiling) {
      if (convex) addAbove(stretch.top, corner);
      else merge(stretches.at(rank - 2), stretch, corner);
      stretches.replace(rank - 1, rank, []);
    } else if (endsFloor) stretch.bottom = stretch.latest = addBelow(stretch.bottom, corner);
    else if (endsCeiling) stretch.top = stretch.latest = addAbove(stretch.top, corner);
    else stretches.replace(rank, rank, [split(stretch, corner)]);
  }
  return triangles;
}
