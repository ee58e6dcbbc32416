// The area of a ring as trapezoids, by a sweep from left to right. It makes more pieces than a triangulation, but
// stays right where the ring touches or runs along itself.
import { tidyRing, turning } from './ring.ts';
import type { Vec } from './types.ts';

interface Span {
  readonly left: Vec;
  readonly right: Vec;
  /** What passing it upward adds to the winding number. */
  readonly winding: number;
}

/** A trapezoid over a span whose right side has not been reached. */
interface Open {
  readonly top: Span;
  readonly from: number;
}

/** Carrying a span past one corner takes about as long as comparing this many pairs of edges. */
const STEPS_PER_SPAN = 4;

/** Orders, from the bottom up, spans that share a range of x and do not cross. The sign is exact. */
function byHeight(a: Span, b: Span): number {
  if (a.left.x > b.left.x) return -byHeight(b, a);
  return -(turning(a.left, a.right, b.left) || turning(a.left, a.right, b.right));
}

function pointAt({ left, right }: Span, x: number): Vec {
  return x === right.x ? right : { x, y: left.y + ((x - left.x) / (right.x - left.x)) * (right.y - left.y) };
}

function spansOf(ring: readonly Vec[]): Span[] {
  const spans = ring.map((from, index): Span => {
    const to = ring[(index + 1) % ring.length];
    return from.x < to.x ? { left: from, right: to, winding: 1 } : { left: to, right: from, winding: -1 };
  });
  return spans.filter(({ left, right }) => left.x < right.x);
}

/**
 * The convex pieces of an anticlockwise ring of which no two edges cross in their middles. Undefined if it changes
 * sides where it touches itself, and so goes round some part twice or the wrong way. `spend` is told of the work.
 */
export function trapezoidsOf(ring: readonly Vec[], spend: (steps: number) => void): Vec[][] | undefined {
  const waiting = spansOf(ring).sort((a, b) => b.left.x - a.left.x);
  const pieces: Vec[][] = [];
  let active: Span[] = [];
  let open = new Map<Span, Open>();
  for (const x of new Set(ring.map((corner) => corner.x).sort((a, b) => a - b))) {
    active = active.filter(({ right }) => right.x > x);
    while (waiting.at(-1)?.left.x === x) active.push(waiting.pop() as Span);
    spend(STEPS_PER_SPAN * active.length);
    active.sort(byHeight);
    const stillOpen = new Map<Span, Open>();
    for (let index = 1, winding = 0; index < active.length; index++) {
      const [bottom, top] = [active[index - 1], active[index]];
      winding += bottom.winding;
      if (winding === 0 || byHeight(bottom, top) === 0) continue;
      if (winding !== 1) return undefined;
      const known = open.get(bottom);
      stillOpen.set(bottom, known?.top === top ? known : { top, from: x });
    }
    for (const [bottom, trapezoid] of open) {
      if (stillOpen.get(bottom) === trapezoid) continue;
      const { top, from } = trapezoid;
      // Rounding must not put the top below the bottom where they all but meet.
      const side = (at: number): Vec[] => [pointAt(bottom, at), pointAt(top, at)].sort((a, b) => a.y - b.y);
      pieces.push(tidyRing([...side(x), ...side(from).reverse()]));
    }
    open = stillOpen;
  }
  return pieces;
}
