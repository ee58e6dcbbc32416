// The cells that a body reaches. A cell meets a convex piece exactly when its centre lies in the piece grown by the
// cell's outline, so each line of centres is cut with that figure once, whatever the layout.

import { TOUCH_SLACK } from '../../core/math/tolerance.ts';
import type { Lattice, Local, Run } from '../../geometry2/grid/lattice.ts';
import { type Convex, STRIDE } from '../../geometry2/shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../../geometry2/shapes/placed.ts';
import { piecesOf } from '../../geometry2/shapes/prepared-shape.ts';
import { Spans } from './spans.ts';

/** In cell sizes. What reaches less far into a cell only touches it: 0.3 is on a border of cells 0.1 wide. */
export const BORDER_SLACK = 1e-9;

/** Far from the origin rounding widens that slack, up to this. */
const MAX_BORDER_SLACK = 0.01;

/** The ring of a convex core, and the radius round it. */
interface Figure {
  readonly ring: readonly Local[];
  readonly radius: number;
}

function extentAlong({ ring, radius }: Figure, { x, y }: Local): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (const corner of ring) {
    least = Math.min(least, corner.x * x + corner.y * y);
    greatest = Math.max(greatest, corner.x * x + corner.y * y);
  }
  return [least - radius, greatest + radius];
}

/** A point, or a line that runs the way of some borders, could hide between cells. This gives it a little width. */
function thicken(figure: Figure, { sides }: Lattice, slack: number): Figure | undefined {
  const width = 4 * slack;
  for (const { direction } of sides.slice(0, sides.length / 2)) {
    const [near, far] = extentAlong(figure, direction);
    if (far - near > width) continue;
    const { x, y } = direction;
    const [start, end] = extentAlong(figure, { x: -y, y: x });
    if (end - start <= 4 * width) return { ring: [figure.ring[0]], radius: width };
    const at = (along: number): Local => ({ x: near * x - along * y, y: near * y + along * x });
    return { ring: [at(start + 2 * width), at(end - 2 * width)], radius: width };
  }
  return undefined;
}

function addRuns(figure: Figure, cell: readonly Local[], lattice: Lattice, runs: Run[]): void {
  const [bottom, top] = extentAlong(figure, { x: 0, y: 1 });
  const firstLine = Math.max(0, Math.floor(bottom / lattice.pitch));
  const lastLine = Math.min(lattice.lines - 1, Math.ceil(top / lattice.pitch));
  if (firstLine > lastLine) return;
  const { least, greatest } = new Spans(firstLine, lastLine, lattice.pitch).addSum(figure.ring, cell, figure.radius);
  for (let line = firstLine | 0; line <= lastLine; line++) {
    const shift = lattice.shiftOf(line);
    const from = Math.max(0, Math.ceil(least[line - firstLine] - shift));
    const to = Math.min(lattice.places - 1, Math.floor(greatest[line - firstLine] - shift));
    if (from <= to) runs.push({ line, from: from | 0, to: to | 0 });
  }
}

/** The cells whose inside a body reaches, once grown by `range`. The runs of a concave body may overlap. */
export function coverOf(body: Placed2, range: number, lattice: Lattice): Run[] {
  const { cellSize, origin } = lattice.grid;
  const { cos, sin, x, y } = transformOf(body, 0, 0, identity());
  const figureOf = ({ vertices, end, radius }: Convex): Figure => {
    const ring: Local[] = [];
    for (let at = 0; at < end; at += STRIDE) {
      const [cornerX, cornerY] = [vertices[at], vertices[at + 1]];
      ring.push(lattice.toLocal({ x: x + cos * cornerX - sin * cornerY, y: y + sin * cornerX + cos * cornerY }));
    }
    return { ring, radius: (radius + range) / cellSize };
  };

  const magnitude =
    Math.abs(x) + Math.abs(y) + Math.abs(origin.x) + Math.abs(origin.y) + body.prepared.boundingRadius + range;
  const slack = Math.min(MAX_BORDER_SLACK, BORDER_SLACK + (TOUCH_SLACK * magnitude) / cellSize);
  const inside = lattice.corners.map((corner) => ({ x: corner.x * (1 - 2 * slack), y: corner.y * (1 - 2 * slack) }));
  const whole = figureOf(body.prepared);
  const thick = thicken(whole, lattice, slack);
  const figures = thick || !body.prepared.concave ? [thick ?? whole] : piecesOf(body.prepared).map(figureOf);
  const runs: Run[] = [];
  for (const figure of figures) addRuns(figure, inside, lattice, runs);
  return runs;
}
