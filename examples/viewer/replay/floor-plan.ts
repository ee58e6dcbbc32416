// A mesh or a heightfield from above: floors shaded by height, and steep triangles as the lines of walls.
import { faded } from '../ui/theme.ts';
import { flatPoint, rotated, type Up } from './from-above.ts';
import { perView, type SurfaceEntity, trianglesOf } from './surface.ts';
import { cross, plus, unit } from './vec3.ts';

const SHADES = 12;

/** A triangle is a wall if the upward part of its unit normal is under this. */
const STEEP = 0.3;

/** About the entity's position, so that it serves again while the entity moves without turning. */
interface Plan {
  /** The lowest first. */
  readonly floors: readonly Path2D[];
  readonly walls: Path2D;
}

function planOf({ shape, rotation }: SurfaceEntity, up: Up): Plan {
  const triangles = Array.from(trianglesOf(shape), (triangle) => triangle.map((vertex) => rotated(vertex, rotation)));
  const heights = triangles.map(([a, b, c]) => a[up] + b[up] + c[up]);
  const least = heights.reduce((a, b) => Math.min(a, b));
  const range = heights.reduce((a, b) => Math.max(a, b)) - least || 1;
  const plan = { floors: Array.from({ length: SHADES }, () => new Path2D()), walls: new Path2D() };
  for (const [index, [a, b, c]] of triangles.entries()) {
    const rise = unit(cross(plus(b, a, -1), plus(c, a, -1)))[up];
    if (Number.isNaN(rise)) continue;
    const path =
      Math.abs(rise) < STEEP ? plan.walls : plan.floors[Math.round(((heights[index] - least) / range) * (SHADES - 1))];
    // All wind one way, or two that overlap would cancel in the fill.
    const [first, ...rest] = (rise < 0 ? [a, c, b, a] : [a, b, c, a]).map((vertex) => flatPoint(vertex, up));
    path.moveTo(first.x, first.y);
    for (const { x, y } of rest) path.lineTo(x, y);
  }
  return plan;
}

const plans = perView(planOf);

/** `pixel` is the size of a CSS pixel in world units. */
export function drawFloorPlan(
  context: CanvasRenderingContext2D,
  entity: SurfaceEntity,
  up: Up,
  color: string,
  pixel: number,
): void {
  const { floors, walls } = plans(entity, up);
  const { x, y } = flatPoint(entity.position, up);
  context.save();
  context.translate(x, y);
  for (const [shade, floor] of floors.entries()) {
    context.fillStyle = faded(color, 0.08 + (0.32 * shade) / SHADES);
    context.fill(floor);
  }
  context.strokeStyle = faded(color, 0.7);
  context.lineWidth = pixel;
  context.lineJoin = 'bevel';
  context.stroke(walls);
  context.restore();
}
