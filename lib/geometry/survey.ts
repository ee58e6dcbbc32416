// Finds where a ring crosses or touches itself, by Shamos and Hoey's sweep: edges that cross are neighbours on the sweep
// line before they do. Here a touch does not end the sweep, since a ring that only touches itself, such as a keyhole, is
// sound as long as it goes round each part once. Corners are taken by x and then y, so an upright edge is no special case.
import { byPlace, samePoint, turning } from './ring.ts';
import { SweepLine } from './sweep-line.ts';
import type { Edge, Trapezoid } from './trapezoid.ts';
import type { Vec } from './types.ts';

export interface Survey {
  readonly crossing?: Vec;
  /** The ring's area, if it touches itself. No triangulation can be trusted with it then. */
  readonly trapezoids?: readonly Trapezoid[];
}

/** An edge, or all that run along each other, with the ends of the one that reaches farthest. */
interface Strand extends Edge {
  /** What passing it upward adds to the winding number. */
  readonly step: number;
  /** The winding number above it, and the x since which the same strand has been next. */
  winding: number;
  since: number;
}

function strandOf(from: Vec, to: Vec, step: number): Strand {
  const [left, right] = byPlace(from, to) < 0 ? [from, to] : [to, from];
  return { left, right, step, winding: 0, since: 0 };
}

function sideOf({ left, right }: Edge, point: Vec): number {
  return turning(left, right, point);
}

/** Orders edges that share a point, as their lines leave it to the right. */
function bySlope(a: Edge, b: Edge): number {
  return -sideOf(a, b.right) || sideOf(a, b.left);
}

/** The strands that go on past a place, from the bottom up, given all that meet there. */
function leaving(place: Vec, meeting: Strand[]): Strand[] {
  const joined: Strand[] = [];
  for (const strand of meeting.sort(bySlope)) {
    const last = joined.at(-1);
    if (last && bySlope(last, strand) === 0) {
      const { left, right } = byPlace(last.right, strand.right) < 0 ? strand : last;
      joined[joined.length - 1] = strandOf(left, right, last.step + strand.step);
    } else joined.push(strand);
  }
  return joined.filter(({ right }) => !samePoint(right, place));
}

/** Where two edges cross in their middles, if they do. */
function crossingOf(a: Edge, b: Edge): Vec | undefined {
  const { left, right } = b;
  const [before, after] = [sideOf(a, left), sideOf(a, right)];
  if (Math.sign(before) * Math.sign(after) >= 0) return undefined;
  if (Math.sign(sideOf(b, a.left)) * Math.sign(sideOf(b, a.right)) >= 0) return undefined;
  const share = before / (before - after);
  return { x: left.x + share * (right.x - left.x), y: left.y + share * (right.y - left.y) };
}

class Sweep {
  readonly trapezoids: Trapezoid[] = [];
  touch: Vec | undefined;
  /** A touch at which the ring changes sides. */
  knot: Vec | undefined;
  /** Whether it goes round nothing twice, or the wrong way. */
  sound = true;
  readonly #line: SweepLine<Strand>;

  constructor(corners: number) {
    this.#line = new SweepLine(corners);
  }

  /** Moves past a place, given the edges that begin or end there. Returns a crossing, if it comes upon one. */
  pass(place: Vec, ends: readonly Strand[]): Vec | undefined {
    const line = this.#line;
    const first = line.count((strand) => sideOf(strand, place) > 0);
    const meeting = [...ends];
    let end = first;
    let passing = 0;
    for (; end < line.length && sideOf(line.at(end), place) === 0; end++) {
      meeting.push(line.at(end));
      if (!samePoint(line.at(end).right, place)) passing++;
    }
    if (passing > 1) return place;
    if (passing > 0 || ends.length > 2) this.touch ??= place;
    for (let rank = Math.max(first - 1, 0); rank < end; rank++) this.#closeAbove(rank, place.x);

    const strands = leaving(place, meeting);
    const below = first > 0 ? line.at(first - 1).winding : 0;
    let winding = below;
    for (const strand of strands) {
      winding += strand.step;
      strand.winding = winding;
      strand.since = place.x;
      this.sound &&= winding === 0 || winding === 1;
    }
    if (!this.sound && !this.knot) {
      const around = new Set([below, ...strands.map((strand) => strand.winding)]);
      for (let rank = first; rank < end; rank++) around.add(line.at(rank).winding);
      if (around.size > 2) this.knot = place;
    }
    line.replace(first, end, strands);
    return this.#crossingUnder(first) ?? this.#crossingUnder(first + strands.length);
  }

  #closeAbove(rank: number, x: number): void {
    const bottom = this.#line.at(rank);
    if (bottom.winding === 1 && bottom.since < x) {
      this.trapezoids.push({ bottom, top: this.#line.at(rank + 1), from: bottom.since, to: x });
    }
    bottom.since = x;
  }

  #crossingUnder(rank: number): Vec | undefined {
    const line = this.#line;
    return rank > 0 && rank < line.length ? crossingOf(line.at(rank - 1), line.at(rank)) : undefined;
  }
}

/** Looks a tidy ring over, in n log n comparisons. */
export function surveyOf(ring: readonly Vec[]): Survey {
  const sweep = new Sweep(ring.length);
  const corners = [...ring.keys()].sort((a, b) => byPlace(ring[a], ring[b]));
  for (let next = 0; next < corners.length; ) {
    const place = ring[corners[next]];
    const ends: Strand[] = [];
    // An edge that ends here takes back its step, so one that comes in counts -1 whichever way it runs.
    for (; next < corners.length && samePoint(ring[corners[next]], place); next++) {
      const corner = corners[next];
      ends.push(strandOf(ring.at(corner - 1) as Vec, place, -1), strandOf(place, ring[(corner + 1) % ring.length], 1));
    }
    const crossing = sweep.pass(place, ends);
    if (crossing) return { crossing };
  }
  const { sound, knot, touch, trapezoids } = sweep;
  if (!sound) return { crossing: knot ?? touch ?? ring[0] };
  return touch ? { trapezoids } : {};
}
