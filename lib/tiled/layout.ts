// Where a map's cells and objects lie on the screen, for each of Tiled's orientations.
import { type Fields, readChoice, readCount, readNumber, refuse } from '../core/input/check.ts';
import type { Grid } from '../core/types/flow-fields.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { type Affine, inTurn, linear, mapPoint, scaling, translation } from './affine.ts';
import type { Figure } from './objects.ts';
import { staggeredLayout } from './staggered.ts';

/** A rectangle of cells, by its first column and row. */
export interface Cells {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly cellSize: Vec;
  readonly hexagonal: boolean;
  /** From the coordinates that objects are stored in. */
  readonly projection: Affine;
  /** Where a tile object's position lies in its box, unless its tileset says. */
  readonly anchor: Vec;
  /** Whether cells that share a side line up in columns, not rows. */
  readonly byColumn: boolean;
  /** How many cells of a line, and how many lines, one figure may cover. */
  readonly maxRun: number;
  readonly maxLines: number;
  /** Where the bottom left corner of a cell's tile is drawn. */
  footOf(column: number, row: number): Vec;
  /** The outline of a block of cells, and the map that takes it to pixels from the foot of its first cell. */
  outlineOf(width: number, height: number): readonly [Figure, Affine];
  gridOf(cells: Cells): Grid | undefined;
}

/** Tiled stores isometric positions along the cells' two axes, with a cell's height as the length of a side. */
export function isometricProjection({ x: width, y: height }: Vec, rows: number): Affine {
  const slant = width / (2 * height);
  return inTurn(linear({ x: slant, y: 0.5 }, { x: -slant, y: 0.5 }), translation((rows * width) / 2, 0));
}

/** Cells that are parallelograms. `toScreen` takes a column and a row, and `foot` is a place in cell (0, 0). */
function parallelLayout(cellSize: Vec, toScreen: Affine, foot: Vec, projection: Affine): Layout {
  const { xAxis, yAxis } = toScreen;
  const square = xAxis.y === 0 && yAxis.x === 0 && xAxis.x === yAxis.y;
  return {
    cellSize,
    hexagonal: false,
    projection,
    anchor: { x: 0, y: 1 },
    byColumn: false,
    maxRun: Infinity,
    maxLines: Infinity,
    footOf: (column, row) => mapPoint(toScreen, { x: column + foot.x, y: row + foot.y }),
    outlineOf: (width, height) => [
      { kind: 'rectangle', width, height, points: [] },
      inTurn(translation(-foot.x, -foot.y), linear(xAxis, yAxis)),
    ],
    gridOf: ({ x, y, width, height }) =>
      square ? { width, height, cellSize: cellSize.x, origin: mapPoint(toScreen, { x, y }) } : undefined,
  };
}

export function readLayout(map: Fields): Layout {
  const side = (name: string): number => readCount(map[name], name) || refuse(name, 'more than 0', 0);
  const cellSize = { x: side('tilewidth'), y: side('tileheight') };
  const { x: width, y: height } = cellSize;
  const orientations = ['orthogonal', 'oblique', 'isometric', 'staggered', 'hexagonal'] as const;
  const orientation = readChoice(map.orientation ?? 'orthogonal', 'orientation', orientations);
  if (orientation === 'staggered' || orientation === 'hexagonal')
    return staggeredLayout(map, cellSize, orientation === 'hexagonal');
  if (orientation === 'isometric') {
    const projection = isometricProjection(cellSize, readCount(map.height, 'height'));
    const toScreen = {
      ...linear({ x: width / 2, y: height / 2 }, { x: -width / 2, y: height / 2 }),
      shift: projection.shift,
    };
    return { ...parallelLayout(cellSize, toScreen, { x: 0.5, y: 1.5 }, projection), anchor: { x: 0.5, y: 1 } };
  }
  const skew = (name: string): number => (orientation === 'oblique' ? readNumber(map[name] ?? 0, name) : 0);
  const projection = linear({ x: 1, y: skew('skewy') / width }, { x: skew('skewx') / height, y: 1 });
  return parallelLayout(cellSize, inTurn(scaling(width, height), projection), { x: 0, y: 1 }, projection);
}
