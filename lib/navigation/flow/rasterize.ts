// Conservative rasterization (Hasselgren, Akenine-Moller and Ohlsson, GPU Gems 2, chapter 42). A cell meets a convex
// piece exactly when its centre lies in the Minkowski sum of the piece and a cell, so each line of centres is
// intersected with that sum once, whatever the layout.

import { TOUCH_SLACK } from '../../core/math/tolerance.ts';
import type { Lattice, Local, Run } from '../../geometry2/grid/lattice.ts';
import { type Convex, STRIDE } from '../../geometry2/shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../../geometry2/shapes/placed.ts';
import { piecesOf } from '../../geometry2/shapes/prepared-shape.ts';
import { ScanlineSpans } from './scanline-spans.ts';

/** In cell sizes. What reaches less far into a cell only touches it: 0.3 is on a border of cells 0.1 wide. */
export const BORDER_SLACK = 1e-9;

/** Far from the origin rounding widens that slack, up to this. */
const MAX_BORDER_SLACK = 0.01;

/** The vertices of a convex core, and the radius round it. */
interface RoundedPolygon {
  readonly outline: readonly Local[];
  readonly radius: number;
}

function extentAlong({ outline, radius }: RoundedPolygon, { x, y }: Local): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (const vertex of outline) {
    least = Math.min(least, vertex.x * x + vertex.y * y);
    greatest = Math.max(greatest, vertex.x * x + vertex.y * y);
  }
  return [least - radius, greatest + radius];
}

/** A point, or a segment parallel to some cell borders, could hide between cells. This gives it a little width. */
function thicken(polygon: RoundedPolygon, { sides }: Lattice, slack: number): RoundedPolygon | undefined {
  const width = 4 * slack;
  for (const { direction } of sides.slice(0, sides.length / 2)) {
    const [near, far] = extentAlong(polygon, direction);
    if (far - near > width) continue;
    const { x, y } = direction;
    const [start, end] = extentAlong(polygon, { x: -y, y: x });
    if (end - start <= 4 * width) return { outline: [polygon.outline[0]], radius: width };
    const at = (along: number): Local => ({ x: near * x - along * y, y: near * y + along * x });
    return { outline: [at(start + 2 * width), at(end - 2 * width)], radius: width };
  }
  return undefined;
}

function addRuns(polygon: RoundedPolygon, cell: readonly Local[], lattice: Lattice, runs: Run[]): void {
  const [bottom, top] = extentAlong(polygon, { x: 0, y: 1 });
  const firstLine = Math.max(0, Math.floor(bottom / lattice.pitch));
  const lastLine = Math.min(lattice.lines - 1, Math.ceil(top / lattice.pitch));
  if (firstLine > lastLine) return;
  const { least, greatest } = new ScanlineSpans(firstLine, lastLine, lattice.pitch).addSum(
    polygon.outline,
    cell,
    polygon.radius,
  );
  for (let line = firstLine | 0; line <= lastLine; line++) {
    const shift = lattice.shiftOf(line);
    const from = Math.max(0, Math.ceil(least[line - firstLine] - shift));
    const to = Math.min(lattice.places - 1, Math.floor(greatest[line - firstLine] - shift));
    if (from <= to) runs.push({ line, from: from | 0, to: to | 0 });
  }
}

/** The same for a box that is not turned, on square cells. Most obstacles are such, and they need no Minkowski sum. */
function boxRuns(center: Local, halfWidth: number, halfHeight: number, slack: number, lattice: Lattice): Run[] {
  const reach = 0.5 - slack;
  const from = Math.max(0, Math.ceil(center.x - halfWidth - reach));
  const to = Math.min(lattice.places - 1, Math.floor(center.x + halfWidth + reach));
  const lastLine = Math.min(lattice.lines - 1, Math.floor(center.y + halfHeight + reach));
  const runs: Run[] = [];
  for (let line = Math.max(0, Math.ceil(center.y - halfHeight - reach)); from <= to && line <= lastLine; line++) {
    runs.push({ line: line | 0, from: from | 0, to: to | 0 });
  }
  return runs;
}

/** The cells whose inside a body reaches, once grown by `range`. The runs of a concave body may overlap. */
export function rasterize(body: Placed2, range: number, lattice: Lattice): Run[] {
  const { cellSize, origin } = lattice.grid;
  const { cos, sin, x, y } = transformOf(body, 0, 0, identity());
  const polygonOf = ({ vertices, end, radius }: Convex): RoundedPolygon => {
    const outline: Local[] = [];
    for (let at = 0; at < end; at += STRIDE) {
      const [localX, localY] = [vertices[at], vertices[at + 1]];
      outline.push(lattice.toLocal({ x: x + cos * localX - sin * localY, y: y + sin * localX + cos * localY }));
    }
    return { outline, radius: (radius + range) / cellSize };
  };

  const magnitude =
    Math.abs(x) + Math.abs(y) + Math.abs(origin.x) + Math.abs(origin.y) + body.prepared.boundingRadius + range;
  const slack = Math.min(MAX_BORDER_SLACK, BORDER_SLACK + (TOUCH_SLACK * magnitude) / cellSize);
  const { shape } = body.prepared;
  if (shape.type === 'box' && sin === 0 && range === 0 && !lattice.hex) {
    const halfWidth = shape.width / (2 * cellSize);
    const halfHeight = shape.height / (2 * cellSize);
    const isThick = Math.min(halfWidth, halfHeight) > 4 * slack;
    if (isThick) return boxRuns(lattice.toLocal({ x, y }), halfWidth, halfHeight, slack, lattice);
  }
  const inside = lattice.vertices.map((vertex) => ({ x: vertex.x * (1 - 2 * slack), y: vertex.y * (1 - 2 * slack) }));
  const whole = polygonOf(body.prepared);
  const thick = thicken(whole, lattice, slack);
  const polygons = thick || !body.prepared.concave ? [thick ?? whole] : piecesOf(body.prepared).map(polygonOf);
  const runs: Run[] = [];
  for (const polygon of polygons) addRuns(polygon, inside, lattice, runs);
  return runs;
}
