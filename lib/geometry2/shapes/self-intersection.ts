// The self-intersection test of Shamos and Hoey ("Geometric Intersection Problems", 1976): edges that cross are
// neighbours on a sweep line before they do. Here a touch does not end the sweep, since a ring that only touches itself,
// such as a keyhole, is valid as long as every winding number is 0 or 1. Vertices are taken by x and then y, so a
// vertical edge is no special case. The same sweep yields a trapezoidal decomposition.

import { orient2d, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { bySweepOrder } from './ring.ts';
import { SweepLine } from './sweep-line.ts';
import type { Edge, Trapezoid } from './trapezoid.ts';

export interface SelfIntersection {
  readonly crossing?: Vec;
  /** The ring's area, if it touches itself. No triangulation can be trusted with it then. */
  readonly trapezoids?: readonly Trapezoid[];
}

/** An edge, or all that run along each other, with the ends of the one that extends farthest right. */
interface WindingEdge extends Edge {
  /** What passing it upward adds to the winding number. */
  readonly step: number;
}

/** An edge on the sweep line, with the winding number of the area above it. */
interface ActiveEdge extends WindingEdge {
  readonly winding: number;
  /** The x since which the same edge has been above that area. */
  since: number;
}

function windingEdge(from: Vec, to: Vec, step: number): WindingEdge {
  return bySweepOrder(from, to) < 0 ? { left: from, right: to, step } : { left: to, right: from, step };
}

function sideOf({ left, right }: Edge, point: Vec): number {
  return orient2d(left, right, point);
}

/** Orders edges that share a point, as their lines leave it to the right. */
function bySlope(a: Edge, b: Edge): number {
  return -sideOf(a, b.right) || sideOf(a, b.left);
}

/** The edges that go on past a point, bottom first, given all that meet there and the winding number under them. */
function leaving(point: Vec, meeting: WindingEdge[], below: number): ActiveEdge[] {
  const joined: WindingEdge[] = [];
  for (const edge of meeting.sort(bySlope)) {
    const last = joined.at(-1);
    if (last && bySlope(last, edge) === 0) {
      const { left, right } = bySweepOrder(last.right, edge.right) < 0 ? edge : last;
      joined[joined.length - 1] = { left, right, step: last.step + edge.step };
    } else joined.push(edge);
  }
  const outgoing: ActiveEdge[] = [];
  for (const { left, right, step } of joined) {
    const winding = (outgoing.at(-1)?.winding ?? below) + step;
    if (!samePoint(right, point)) outgoing.push({ left, right, step, winding, since: point.x });
  }
  return outgoing;
}

/** Where two edges cross in their middles, if they do. */
function crossingOf(a: Edge, b: Edge): Vec | undefined {
  const { left, right } = b;
  const [before, after] = [sideOf(a, left), sideOf(a, right)];
  if (Math.sign(before) * Math.sign(after) >= 0) return undefined;
  if (Math.sign(sideOf(b, a.left)) * Math.sign(sideOf(b, a.right)) >= 0) return undefined;
  const fraction = before / (before - after);
  return { x: left.x + fraction * (right.x - left.x), y: left.y + fraction * (right.y - left.y) };
}

const areCollinear = (before?: Edge, after?: Edge): boolean => !!before && !!after && bySlope(before, after) === 0;

const isValidWinding = (winding: number): boolean => winding === 0 || winding === 1;

class Sweep {
  readonly trapezoids: Trapezoid[] = [];
  touches = false;
  /** Whether every winding number so far is 0 or 1. */
  valid = true;
  /** A touch at which the ring changes sides, and one that borders an area of another winding number. */
  sideChange: Vec | undefined;
  nearInvalid: Vec | undefined;
  readonly #line: SweepLine<ActiveEdge>;

  constructor(vertices: number) {
    this.#line = new SweepLine(vertices);
  }

  /** Moves past a point, given the edges that begin or end there. Returns a crossing, if it comes upon one. */
  pass(point: Vec, ends: readonly WindingEdge[]): Vec | undefined {
    const line = this.#line;
    const first = line.count((edge) => sideOf(edge, point) > 0);
    const arriving: ActiveEdge[] = [];
    let end = first;
    for (; end < line.length && sideOf(line.at(end), point) === 0; end++) arriving.push(line.at(end));
    const passing = arriving.filter(({ right }) => !samePoint(right, point)).length;
    if (passing > 1) return point;

    const below = first > 0 ? line.at(first - 1).winding : 0;
    const outgoing = leaving(point, [...arriving, ...ends], below);
    // The area under the point, or over it, stays in one piece if its border goes straight on.
    const wholeUnder = areCollinear(arriving[0], outgoing[0]);
    const wholeOver = areCollinear(arriving.at(-1), outgoing.at(-1));
    if (wholeOver) outgoing[outgoing.length - 1].since = line.at(end - 1).since;
    for (let rank = Math.max(first - 1 + +wholeUnder, 0); rank < end - +wholeOver; rank++)
      this.#closeAbove(rank, point.x);
    line.replace(first, end, outgoing);
    this.valid &&= outgoing.every(({ winding }) => isValidWinding(winding));
    if (passing > 0 || ends.length > 2) {
      this.#noteTouch(point, [below, ...[...arriving, ...outgoing].map(({ winding }) => winding)]);
    }
    return this.#crossingUnder(first) ?? this.#crossingUnder(first + outgoing.length);
  }

  /** A ring that stays on its side of a touch has only its inside and outside around it: two winding numbers. */
  #noteTouch(point: Vec, around: readonly number[]): void {
    this.touches = true;
    if (new Set(around).size > 2) this.sideChange ??= point;
    if (!around.every(isValidWinding)) this.nearInvalid ??= point;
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

/** Tests a tidy ring, in n log n comparisons. */
export function testSelfIntersection(ring: readonly Vec[]): SelfIntersection {
  const sweep = new Sweep(ring.length);
  const vertices = [...ring.keys()].sort((a, b) => bySweepOrder(ring[a], ring[b]));
  for (let next = 0; next < vertices.length; ) {
    const point = ring[vertices[next]];
    const ends: WindingEdge[] = [];
    // An edge that ends here takes back its winding step, so one that comes in counts -1 whichever way it runs.
    for (; next < vertices.length && samePoint(ring[vertices[next]], point); next++) {
      const vertex = vertices[next];
      ends.push(
        windingEdge(ring.at(vertex - 1) as Vec, point, -1),
        windingEdge(point, ring[(vertex + 1) % ring.length], 1),
      );
    }
    const crossing = sweep.pass(point, ends);
    if (crossing) return { crossing };
  }
  const { valid, sideChange, nearInvalid, touches, trapezoids } = sweep;
  if (!valid) return { crossing: sideChange ?? nearInvalid ?? ring[0] };
  return touches ? { trapezoids } : {};
}
