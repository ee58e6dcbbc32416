import { readSector } from '../core/input/read-sector.ts';
import { type Fan, fanOf } from '../core/math/fan.ts';
import { cross, dot, unit } from '../core/math/vec.ts';
import type { Sector, Vec } from '../core/types/geometry2.ts';
import { type DrawContext, type Style, withPen } from './pen.ts';

export const SECTOR: Style = { fill: '#fbbf2433', stroke: '#fbbf24' };

/** Half-way along the turn from a to b, toward greater angles. Each formula is used where it does not cancel. */
function bisector(a: Vec, b: Vec, wide = false): Vec {
  if (dot(a, b) <= 0) return unit({ x: b.y - a.y, y: a.x - b.x });
  const sign = wide ? -1 : 1;
  return unit({ x: sign * (a.x + b.x), y: sign * (a.y + b.y) });
}

function subdivide(directions: readonly Vec[]): Vec[] {
  return directions.flatMap((direction, index) =>
    index === 0 ? [direction] : [bisector(directions[index - 1], direction), direction],
  );
}

/** Unit vectors that cut a sector into eighths. They come from the edges that its queries use, so it needs no angles. */
function directionsOf({ from, to, wide }: Fan): Vec[] {
  return subdivide(subdivide([from, bisector(from, to, wide), to]));
}

/** An arc as cubic Bezier curves (Goldapp, 1991), which stray from the circle by under 5e-6 of its radius. */
function traceArc(context: DrawContext, { x, y }: Vec, radius: number, directions: readonly Vec[]): void {
  context.lineTo(x + radius * directions[0].x, y + radius * directions[0].y);
  for (let index = 1; index < directions.length; index++) {
    const [a, b] = [directions[index - 1], directions[index]];
    const middle = bisector(a, b);
    // Four thirds of the tangent of a quarter of the angle.
    const handle = ((4 / 3) * cross(a, middle)) / (1 + dot(a, middle));
    context.bezierCurveTo(
      x + radius * (a.x - handle * a.y),
      y + radius * (a.y + handle * a.x),
      x + radius * (b.x + handle * b.y),
      y + radius * (b.y - handle * b.x),
      x + radius * b.x,
      y + radius * b.y,
    );
  }
}

/** Draws a sector in world coordinates. For a cast with an anchor, take the `sector` of its `sectorHits` event. */
export function drawSector(context: DrawContext, sector: Sector, style: Style = {}): void {
  const fan = fanOf(readSector(sector));
  const { origin, radius, innerRadius } = fan;
  const directions = directionsOf(fan);
  withPen(context, style, SECTOR, (pen) => {
    context.beginPath();
    traceArc(context, origin, radius, directions);
    // A whole ring has no edges.
    const hollow = innerRadius > 0;
    if (fan.full && hollow) context.moveTo(origin.x + innerRadius * fan.to.x, origin.y + innerRadius * fan.to.y);
    if (!fan.full || hollow) traceArc(context, origin, innerRadius, directions.toReversed());
    context.closePath();
    pen.paint();
  });
}
