// Walls from the blocked cells of a grid, by greedy meshing (Lysenko, "Meshing in a Minecraft Game", 2012): each is
// made as long as it can be, and then as thick.

import { readBits, readFlag, readObject, refuse } from '../core/input/check.ts';
import type { NewEntity } from '../core/types/entities.ts';
import type { Grid } from '../core/types/flow-fields.ts';
import type { Body, Shape, Vec } from '../core/types/geometry2.ts';
import type { Lattice, Run } from '../geometry2/grid/lattice.ts';
import { type CostGrid, readGrid } from '../geometry2/grid/read-grid.ts';

/** Options of `wallsFromTiles`. Every wall gets the `layer`, `mask` and `data` that are given. */
export interface WallOptions<D = unknown> {
  /** A wall's id is this, then the column and row of its first cell, as in `'wall:3,7'`. Default `'wall:'`. */
  readonly idPrefix?: string;
  /** Also walls the grid in, one cell thick, so that nothing leaves it. Default false. */
  readonly border?: boolean;
  readonly layer?: number;
  readonly mask?: number;
  readonly data?: D;
}

/**
 * A longer line of hexes is split. A prepared concave polygon takes kilobytes for each hex, so lines of equal length
 * share one shape, and this bounds what all the shapes of a map can take together.
 */
const MAX_HEXES = 24;

/** A run of cells, repeated in `lines` lines. */
interface Block extends Run {
  readonly lines: number;
}

/** `border` is how many cells beyond the grid's edges count as walls: 0 or 1. */
function blocksOf({ lattice, costs }: CostGrid, border: number): Block[] {
  const { places, lines, hex } = lattice;
  /** For each place from -1 on, the line at which the last block over it ends. */
  const takenUntil = new Int32Array(places + 2).fill(-1);
  const isWall = (place: number, line: number): boolean =>
    place < 0 || place >= places || line < 0 || line >= lines || costs[lattice.indexOf(place, line)] === Infinity;
  const runEnd = (from: number, line: number, limit: number): number => {
    let end = from;
    while (end < limit && takenUntil[end + 1] <= line && isWall(end, line)) end++;
    return end;
  };
  const blocks: Block[] = [];
  for (let line = 0 - border; line < lines + border; line++) {
    for (let from = 0 - border; from < places + border; from++) {
      const end = runEnd(from, line, Math.min(places + border, hex ? from + MAX_HEXES : Infinity));
      if (end === from) continue;
      let next = line + 1;
      while (!hex && next < lines + border && runEnd(from, next, end) === end) next++;
      takenUntil.fill(next, from + 1, end + 1);
      blocks.push({ line, from, to: end - 1, lines: next - line });
    }
  }
  return blocks;
}

function boxOf(lattice: Lattice, { line, from, to, lines }: Block): Body {
  const { cellSize } = lattice.grid;
  return {
    shape: { type: 'box', width: (to - from + 1) * cellSize, height: lines * cellSize },
    position: lattice.toWorld({ x: (from + to) / 2, y: line + (lines - 1) / 2 }),
  };
}

function hexLineShape(lattice: Lattice, count: number): Shape {
  const { cellSize } = lattice.grid;
  const [shoulder, tip] = lattice.vertices;
  const side: Vec[] = [];
  for (let vertex = 0; vertex <= 2 * count; vertex++) {
    const across = vertex % 2 === 0 ? shoulder.y : tip.y;
    side.push(lattice.orient({ x: ((count - vertex) / 2) * cellSize, y: across * cellSize }));
  }
  return { type: 'polygon', points: [...side, ...side.map(({ x, y }) => ({ x: 0 - x, y: 0 - y }))] };
}

/** `shapes` holds the shapes made so far, by their number of hexes. */
function hexesOf(lattice: Lattice, { line, from, to }: Block, shapes: Shape[]): Body {
  const count = to - from + 1;
  shapes[count] ??= hexLineShape(lattice, count);
  return {
    shape: shapes[count],
    position: lattice.toWorld({ x: (from + to) / 2 + lattice.shiftOf(line), y: line * lattice.pitch }),
  };
}

/**
 * A few entities that cover exactly the walls of a grid, the cells whose cost is `Infinity` or `null`, for a world's
 * `initial`. Square cells are merged into boxes, and lines of hexes into polygons.
 */
export function wallsFromTiles<D = never>(grid: Grid, options: WallOptions<D> = {}): NewEntity<D>[] {
  const { idPrefix = 'wall:', border = false, layer, mask } = readObject(options, 'options');
  if (typeof idPrefix !== 'string') refuse('idPrefix', 'a string', idPrefix);
  const properties = {
    ...(layer === undefined ? {} : { layer: readBits(layer, 'layer') }),
    ...(mask === undefined ? {} : { mask: readBits(mask, 'mask') }),
    ...(options.data === undefined ? {} : { data: options.data }),
  };
  const costGrid = readGrid(grid);
  const { lattice } = costGrid;
  const hexShapes: Shape[] = [];
  return blocksOf(costGrid, readFlag(border, 'border') ? 1 : 0).map((block) => {
    const { x: column, y: row } = lattice.orient({ x: block.from, y: block.line });
    const body = lattice.hex ? hexesOf(lattice, block, hexShapes) : boxOf(lattice, block);
    return { id: `${idPrefix}${column},${row}`, ...body, ...properties };
  });
}
