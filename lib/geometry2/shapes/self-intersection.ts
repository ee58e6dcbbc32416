// The self-intersection test of Shamos and Hoey ("Geometric Intersection Problems", 1976): edges that cross are
// neighbours on a sweep line before they do. Here a touch does not end the sweep, since a ring that only touches itself,
// such as a keyhole, is valid as long as every winding number is 0 or 1. Vertices are taken by x and then y, so a
// vertical edge is no special case. The same sweep yields a trapezoidal decomposition.

import { orient2d, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import type { BoundaryEdge } from './boundary.ts';
import { bySweepOrder } from './ring.ts';
import { SweepLine } from './sweep-line.ts';
import type { Edge, Trapezoid } from './trapezoid.ts';

/** Where rings cross; or, if they do not, the area that they enclose. */
export type SelfIntersection =
  | { readonly crossing: Vec }
  | {
      readonly crossing?: undefined;
      readonly touches: boolean;
      readonly trapezoids: readonly Trapezoid[];
      readonly boundary: readonly BoundaryEdge[];
    };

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
  /** The last vertex on it that the sweep has passed. */
  readonly start: Vec;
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
    if (!samePoint(right, point)) outgoing.push({ left, right, step, winding, since: point.x, start: point });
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
  readonly boundary: BoundaryEdge[] = [];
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
    for (const edge of arriving) this.#addBoundary(edge, point);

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

  /** An edge with the inside on both sides is a slit, and no boundary. One with the outside on both is a spike. */
  #addBoundary({ start, step, winding }: ActiveEdge, end: Vec): void {
    if (winding - step === 0) this.boundary.push({ from: start, to: end });
    if (winding === 0) this.boundary.push({ from: end, to: start });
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

/** Tests tidy rings, each with the inside on its left, in n log n comparisons. */
export function testSelfIntersection(rings: readonly (readonly Vec[])[]): SelfIntersection {
  const vertices = rings
    .flatMap((ring) =>
      ring.map((point, index) => ({
        point,
        before: ring.at(index - 1) as Vec,
        after: ring[(index + 1) % ring.length],
      })),
    )
    .sort((a, b) => bySweepOrder(a.point, b.point));
  const sweep = new Sweep(vertices.length);
  let firstInvalid: Vec | undefined;
  for (let next = 0; next < vertices.length; ) {
    const { point } = vertices[next];
    const ends: WindingEdge[] = [];
    // An edge that ends here takes back its winding step, so one that comes in counts -1 in either direction.
    for (; next < vertices.length && samePoint(vertices[next].point, point); next++) {
      ends.push(windingEdge(vertices[next].before, point, -1), windingEdge(point, vertices[next].after, 1));
    }
    const crossing = sweep.pass(point, ends);
    if (crossing) return { crossing };
    if (!sweep.valid) firstInvalid ??= point;
  }
  const { sideChange, nearInvalid, touches, trapezoids, boundary } = sweep;
  return firstInvalid ? { crossing: sideChange ?? nearInvalid ?? firstInvalid } : { touches, trapezoids, boundary };
}
