// Hexagonal maps, and staggered ones, whose diamonds are hexagons with two sides of no length. Every second line of
// cells is shifted along itself. Lines are rows, or columns if the stagger axis is x.
import { type Fields, readChoice, readCount } from '../core/input/check.ts';
import type { Grid } from '../core/types/flow-fields.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { scaling, translation } from './affine.ts';
import type { Cells, Layout } from './layout.ts';

/** A longer line of hexagons is split, since a long concave polygon is slow to prepare. */
const MAX_HEXAGONS = 24;

/** Whole pixels make no regular hexagon. A grid will do if its centres are within this part of a cell of the map's. */
const GRID_TOLERANCE = 0.1;

const HEX_PITCH = Math.sqrt(3) / 2;

export function staggeredLayout(map: Fields, cellSize: Vec, hexagonal: boolean): Layout {
  const byColumn = readChoice(map.staggeraxis ?? 'y', 'staggeraxis', ['x', 'y']) === 'x';
  const shiftedParity = readChoice(map.staggerindex ?? 'odd', 'staggerindex', ['odd', 'even']) === 'odd' ? 1 : 0;
  /** Between the screen's axes and the lines': x along a line, and y across. It is its own inverse. */
  const orient = (x: number, y: number): Vec => (byColumn ? { x: y, y: x } : { x, y });
  const size = orient(cellSize.x, cellSize.y);
  const side = hexagonal ? readCount(map.hexsidelength ?? 0, 'hexsidelength') : 0;
  // Tiled rounds these halves down to whole pixels.
  const half = Math.floor(size.x / 2);
  const tip = Math.floor((size.y - side) / 2);
  const pitch = tip + side;
  /** From a cell's centre to the corner of its bounds. */
  const reach = orient(half, tip + side / 2);

  const centerOf = (place: number, line: number): Vec => ({
    x: (2 * place + ((line & 1) === shiftedParity ? 2 : 1)) * half,
    y: line * pitch + tip + side / 2,
  });

  function gridOf({ x, y, width, height }: Cells): Grid | undefined {
    const first = orient(x, y);
    const count = orient(width, height);
    // A grid's first line is not shifted, so it may have to start one line early.
    const extra = (first.y & 1) === shiftedParity ? 1 : 0;
    const lines = count.y + extra;
    const drift = ((pitch - 2 * half * HEX_PITCH) * (lines - 1)) / 2;
    const regular = Math.abs(pitch - 2 * half * HEX_PITCH) < 1 && Math.abs(drift) <= GRID_TOLERANCE * 2 * half;
    if (!hexagonal || !regular) return undefined;
    const center = centerOf(first.x, first.y - extra);
    const cells = orient(count.x, lines);
    const layout = byColumn ? 'hex-flat' : 'hex-pointy';
    return { width: cells.x, height: cells.y, cellSize: 2 * half, origin: orient(center.x, center.y + drift), layout };
  }

  return {
    cellSize,
    hexagonal,
    projection: scaling(1, 1),
    anchor: { x: 0, y: 1 },
    byColumn,
    maxRun: side > 0 ? MAX_HEXAGONS : 1,
    maxLines: 1,
    footOf(column, row) {
      const cell = orient(column, row);
      const { x, y } = centerOf(cell.x, cell.y);
      const center = orient(x, y);
      return { x: center.x - reach.x, y: center.y + reach.y };
    },
    outlineOf(width, height) {
      const count = orient(width, height).x;
      const edge = Array.from({ length: 2 * count + 1 }, (_, vertex) =>
        orient((count - vertex) * half, side / 2 + (vertex % 2) * tip),
      );
      const opposite = edge.map(({ x, y }) => ({ x: 0 - x, y: 0 - y }));
      const points = [...edge, ...(side > 0 ? opposite : opposite.slice(1, -1))];
      const center = orient((count - 1) * half, 0);
      return [{ kind: 'polygon', width: 0, height: 0, points }, translation(center.x + reach.x, center.y - reach.y)];
    },
    gridOf,
  };
}
