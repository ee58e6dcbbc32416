// Triangulates a ring by a sweep from left to right (Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons").
// Its triangles are thinner than those of ear clipping, but no outline makes it slow.

import { orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { bySweepOrder } from './ring.ts';
import { SweepLine } from './sweep-line.ts';

/** A vertex on the front between what has been cut into triangles, to the left, and what has not. */
interface Link {
  readonly vertex: number;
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

const linkOf = (vertex: number, below?: Link, above?: Link): Link => ({ vertex, below, above });

/** Anticlockwise triangles, as vertices of an anticlockwise ring that neither crosses nor touches itself. */
export function sweepTriangles(ring: readonly Vec[]): number[][] {
  const triangles: number[][] = [];
  const stretches = new SweepLine<Stretch>(ring.length);
  const inOrder = (a: number, b: number): number => bySweepOrder(ring[a], ring[b]);
  const after = (vertex: number): number => (vertex + 1) % ring.length;

  /** Cuts off the triangle at a link, if the front is hollow there. */
  function clip({ vertex, below, above }: Link): boolean {
    if (!below || !above || orient2d(ring[below.vertex], ring[vertex], ring[above.vertex]) >= 0) return false;
    triangles.push([below.vertex, above.vertex, vertex]);
    below.above = above;
    above.below = below;
    return true;
  }

  function addBelow(link: Link, vertex: number): Link {
    const added = linkOf(vertex, undefined, link);
    link.below = added;
    while (clip(added.above as Link));
    return added;
  }

  function addAbove(link: Link, vertex: number): Link {
    const added = linkOf(vertex, link);
    link.above = added;
    while (clip(added.below as Link));
    return added;
  }

  /** How many floors are under a vertex, or end at it. */
  function floorsUnder(vertex: number): number {
    return stretches.count(
      ({ bottom }) => orient2d(ring[bottom.vertex], ring[after(bottom.vertex)], ring[vertex]) >= 0,
    );
  }

  /** Parts a stretch at a vertex that juts into it. It keeps the lower part, and the upper is returned. */
  function split(stretch: Stretch, vertex: number): Stretch {
    const { latest, top } = stretch;
    const twin = linkOf(latest.vertex, undefined, latest.above);
    if (latest.above) latest.above.below = twin;
    stretch.top = stretch.latest = addAbove(latest, vertex);
    const bottom = addBelow(twin, vertex);
    return { bottom, top: top === latest ? twin : top, latest: bottom };
  }

  function merge(lower: Stretch, upper: Stretch, vertex: number): void {
    const joint = addAbove(lower.top, vertex);
    joint.above = addBelow(upper.bottom, vertex).above as Link;
    joint.above.below = joint;
    lower.top = upper.top;
    lower.latest = joint;
  }

  for (const vertex of [...ring.keys()].sort(inOrder)) {
    const before = (vertex || ring.length) - 1;
    const endsFloor = inOrder(before, vertex) < 0;
    const endsCeiling = inOrder(after(vertex), vertex) < 0;
    const convex = orient2d(ring[before], ring[vertex], ring[after(vertex)]) > 0;
    const rank = floorsUnder(vertex);
    if (convex && !endsFloor && !endsCeiling) {
      const tip = linkOf(vertex);
      stretches.replace(rank, rank, [{ bottom: tip, top: tip, latest: tip }]);
      continue;
    }
    const stretch = stretches.at(rank - 1);
    if (endsFloor && endsCeiling) {
      if (convex) addAbove(stretch.top, vertex);
      else merge(stretches.at(rank - 2), stretch, vertex);
      stretches.replace(rank - 1, rank, []);
    } else if (endsFloor) stretch.bottom = stretch.latest = addBelow(stretch.bottom, vertex);
    else if (endsCeiling) stretch.top = stretch.latest = addAbove(stretch.top, vertex);
    else stretches.replace(rank, rank, [split(stretch, vertex)]);
  }
  return triangles;
}
