import { isObject, readObject, refuse } from '../core/input/check.ts';
import type { FlowField } from '../core/types/flow-fields.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { type DrawContext, type Pen, type Style, withPen } from './pen.ts';

/** `fill` tints the cells, most strongly at a goal, and `stroke` colours the arrows. */
export interface FieldStyle extends Style {
  /** The colour of walls and of cells under obstacles. */
  readonly wall?: string;
}

const FIELD: Style = { fill: '#2dd4bf66', stroke: '#2dd4bf', lineWidth: 1 };
const WALL = '#64748b80';

/** Cells narrower than this many line widths get neither arrows nor gaps between them. */
const MIN_DETAILED_CELL = 9;

/** How much of the tint is left at the farthest cell. */
const MIN_TINT = 0.08;

/** A hex's outline about its centre, for a cell size of 1. */
function hexVertices(flat: boolean): Vec[] {
  const side = 1 / Math.sqrt(3);
  const half = [0.5, 0, -0.5].map((x) => ({ x, y: side * (1 - Math.abs(x)) }));
  const pointy = [...half, ...half.map(({ x, y }) => ({ x: -x, y: -y }))];
  return flat ? pointy.map(({ x, y }) => ({ x: y, y: x })) : pointy;
}

/** The cells that can show on the canvas, each with its place in the field's arrays. */
function cellsInView({ context, pixel }: Pen, field: FlowField): { at: number; center: Vec }[] {
  const { a, b, c, d, e, f } = context.getTransform();
  const { width, height, cellSize } = field.grid;
  const margin = cellSize / pixel;
  const [right, bottom] = [context.canvas.width + margin, context.canvas.height + margin];
  const cells = [];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const center = field.centerOf({ column, row });
      const [x, y] = [a * center.x + c * center.y + e, b * center.x + d * center.y + f];
      if (x > -margin && x < right && y > -margin && y < bottom) cells.push({ at: row * width + column, center });
    }
  }
  return cells;
}

/** Draws a flow field on any layout: its walls, a tint by distance, and, where cells are large enough, arrows. */
export function drawField(context: DrawContext, field: FlowField, style: FieldStyle = {}): void {
  if (!isObject(field) || typeof field.distances !== 'function') refuse('field', 'a flow field', field);
  readObject(style, 'style');
  const { cellSize, layout } = field.grid;
  withPen(context, style, FIELD, (pen) => {
    const cells = cellsInView(pen, field);
    const detailed = cellSize >= MIN_DETAILED_CELL * pen.line;
    const size = detailed ? cellSize - pen.line : cellSize;
    const vertices = hexVertices(layout === 'hex-flat');
    const fillCell = (center: Vec): void => {
      if (layout === 'square') context.fillRect(center.x - size / 2, center.y - size / 2, size, size);
      else {
        context.beginPath();
        pen.ring(vertices.map(({ x, y }) => ({ x: center.x + x * size, y: center.y + y * size })));
        context.fill();
      }
    };

    const opacity = context.globalAlpha;
    const distances = field.distances();
    const farthest = distances.reduce((most, each) => (each < Infinity && each > most ? each : most), cellSize);
    for (const { at, center } of pen.fills ? cells : []) {
      if (distances[at] === Infinity) continue;
      context.globalAlpha = opacity * (1 - ((1 - MIN_TINT) * distances[at]) / farthest);
      fillCell(center);
    }

    context.globalAlpha = opacity;
    context.fillStyle = style.wall ?? WALL;
    const costs = field.costs();
    for (const { at, center } of cells) if (costs[at] === Infinity) fillCell(center);

    if (!detailed || !pen.strokes) return;
    const directions = field.directions();
    for (const { at, center } of cells) {
      const [x, y] = [directions[2 * at], directions[2 * at + 1]];
      if (x === 0 && y === 0) continue;
      context.beginPath();
      pen.arrow({ x: center.x - (x * cellSize) / 5, y: center.y - (y * cellSize) / 5 }, { x, y }, 0.4 * cellSize);
      context.stroke();
    }
  });
}
