// Triangulates a ring by a sweep from left to right (Hertel and Mehlhorn, "Fast Triangulation of Simple Polygons").
// Its triangles are thinner than those of ear clipping, but no outline makes it slow.
import { turning } from './ring.ts';
import type { Vec } from './types.ts';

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

/** Stretches from the bottom up. Numbers in a typed array are shifted many times faster than objects are. */
class Stretches {
  length = 0;
  readonly #all: Stretch[] = [];
  readonly #order: Int32Array;

  constructor(most: number) {
    this.#order = new Int32Array(most);
  }

  at(rank: number): Stretch {
    return this.#all[this.#order[rank]];
  }

  insert(rank: number, stretch: Stretch): void {
    this.#order.copyWithin(rank + 1, rank, this.length++);
    this.#order[rank] = this.#all.push(stretch) - 1;
  }

  remove(rank: number): void {
    this.#order.copyWithin(rank, rank + 1, this.length--);
  }
}

const linkOf = (corner: number, below?: Link, above?: Link): Link => ({ corner, below, above });

/** Anticlockwise triangles, as corners of an anticlockwise ring that neither crosses nor touches itself. */
export function sweepTriangles(ring: readonly Vec[]): number[][] {
  const triangles: number[][] = [];
  const stretches = new Stretches(ring.length);
  const byPlace = (a: number, b: number): number => ring[a].x - ring[b].x || ring[a].y - ring[b].y;
  const after = (corner: number): number => (corner + 1) % ring.length;

  /** Cuts off the triangle at a link, if the front is hollow there. */
  function clip({ corner, below, above }: Link): boolean {
    if (!below || !above || turning(ring[below.corner], ring[corner], ring[above.corner]) >= 0) return false;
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
    let low = 0;
    for (let high = stretches.length; low < high; ) {
      const middle = (low + high) >> 1;
      const floor = stretches.at(middle).bottom.corner;
      if (turning(ring[floor], ring[after(floor)], ring[corner]) >= 0) low = middle + 1;
      else high = middle;
    }
    return low;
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

  for (const corner of [...ring.keys()].sort(byPlace)) {
    const before = (corner || ring.length) - 1;
    const endsFloor = byPlace(before, corner) < 0;
    const endsCeiling = byPlace(after(corner), corner) < 0;
    const convex = turning(ring[before], ring[corner], ring[after(corner)]) > 0;
    const rank = floorsUnder(corner);
    if (convex && !endsFloor && !endsCeiling) {
      const tip = linkOf(corner);
      stretches.insert(rank, { bottom: tip, top: tip, latest: tip });
      continue;
    }
    const stretch = stretches.at(rank - 1);
    if (endsFloor && endsCeiling) {
      if (convex) addAbove(stretch.top, corner);
      else merge(stretches.at(rank - 2), stretch, corner);
      stretches.remove(rank - 1);
    } else if (endsFloor) stretch.bottom = stretch.latest = addBelow(stretch.bottom, corner);
    else if (endsCeiling) stretch.top = stretch.latest = addAbove(stretch.top, corner);
    else stretches.insert(rank, split(stretch, corner));
  }
  return triangles;
}
