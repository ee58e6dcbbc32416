// Finds where a ring crosses or touches itself, by Shamos and Hoey's sweep: edges that cross are neighbours on the sweep
// line before they do. Here a touch does not end the sweep, since a ring that only touches itself, such as a keyhole, is
// sound as long as it goes round each part once. Corners are taken by x and then y, so an upright edge is no special case.

import { orient2d, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { byPlace } from './ring.ts';
import { SweepLine } from './sweep-line.ts';
import type { Edge, Trapezoid } from './trapezoid.ts';

export interface Survey {
  readonly crossing?: Vec;
  /** The ring's area, if it touches itself. No triangulation can be trusted with it then. */
  readonly trapezoids?: readonly Trapezoid[];
}

/** An edge, or all that run along each other, with the ends of the one that reaches farthest. */
interface Strand extends Edge {
  /** What passing it upward adds to the winding number. */
  readonly step: number;
}

/** A strand on the sweep line, with the area above it. */
interface Layer extends Strand {
  readonly winding: number;
  /** The x since which the same strand has been above that area. */
  since: number;
}

function strandOf(from: Vec, to: Vec, step: number): Strand {
  return byPlace(from, to) < 0 ? { left: from, right: to, step } : { left: to, right: from, step };
}

function sideOf({ left, right }: Edge, point: Vec): number {
  return orient2d(left, right, point);
}

/** Orders edges that share a point, as their lines leave it to the right. */
function bySlope(a: Edge, b: Edge): number {
  return -sideOf(a, b.right) || sideOf(a, b.left);
}

/** What goes on past a place, from the bottom up, given all the strands that meet there and the winding under them. */
function leaving(place: Vec, meeting: Strand[], below: number): Layer[] {
  const joined: Strand[] = [];
  for (const strand of meeting.sort(bySlope)) {
    const last = joined.at(-1);
    if (last && bySlope(last, strand) === 0) {
      const { left, right } = byPlace(last.right, strand.right) < 0 ? strand : last;
      joined[joined.length - 1] = { left, right, step: last.step + strand.step };
    } else joined.push(strand);
  }
  const layers: Layer[] = [];
  for (const { left, right, step } of joined) {
    const winding = (layers.at(-1)?.winding ?? below) + step;
    if (!samePoint(right, place)) layers.push({ left, right, step, winding, since: place.x });
  }
  return layers;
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

const goesStraightOn = (before?: Edge, after?: Edge): boolean => !!before && !!after && bySlope(before, after) === 0;

const isSound = (winding: number): boolean => winding === 0 || winding === 1;

class Sweep {
  readonly trapezoids: Trapezoid[] = [];
  touches = false;
  /** Whether it goes round nothing twice, or the wrong way. */
  sound = true;
  /** A touch at which the ring changes sides, and one that borders a part which is not sound. */
  knot: Vec | undefined;
  suspect: Vec | undefined;
  readonly #line: SweepLine<Layer>;

  constructor(corners: number) {
    this.#line = new SweepLine(corners);
  }

  /** Moves past a place, given the edges that begin or end there. Returns a crossing, if it comes upon one. */
  pass(place: Vec, ends: readonly Strand[]): Vec | undefined {
    const line = this.#line;
    const first = line.count((strand) => sideOf(strand, place) > 0);
    const arriving: Layer[] = [];
    let end = first;
    for (; end < line.length && sideOf(line.at(end), place) === 0; end++) arriving.push(line.at(end));
    const passing = arriving.filter(({ right }) => !samePoint(right, place)).length;
    if (passing > 1) return place;

    const below = first > 0 ? line.at(first - 1).winding : 0;
    const layers = leaving(place, [...arriving, ...ends], below);
    // The area under the place, or over it, stays in one piece if its border goes straight on.
    const wholeUnder = goesStraightOn(arriving[0], layers[0]);
    const wholeOver = goesStraightOn(arriving.at(-1), layers.at(-1));
    if (wholeOver) layers[layers.length - 1].since = line.at(end - 1).since;
    for (let rank = Math.max(first - 1 + +wholeUnder, 0); rank < end - +wholeOver; rank++)
      this.#closeAbove(rank, place.x);
    line.replace(first, end, layers);
    this.sound &&= layers.every(({ winding }) => isSound(winding));
    if (passing > 0 || ends.length > 2) {
      this.#noteTouch(place, [below, ...[...arriving, ...layers].map(({ winding }) => winding)]);
    }
    return this.#crossingUnder(first) ?? this.#crossingUnder(first + layers.length);
  }

  /** A ring that stays on its side of a touch has only its inside and outside around it: two winding numbers. */
  #noteTouch(place: Vec, around: readonly number[]): void {
    this.touches = true;
    if (new Set(around).size > 2) this.knot ??= place;
    if (!around.every(isSound)) this.suspect ??= place;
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
  const { sound, knot, suspect, touches, trapezoids } = sweep;
  if (!sound) return { crossing: knot ?? suspect ?? ring[0] };
  return touches ? { trapezoids } : {};
}
