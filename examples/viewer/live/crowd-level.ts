import { computeFlowField, type FlowField, type Grid, type NewEntity, type Shape, type Vec } from 'rx-spatial';
import { GOAL, SWAMP, UNIT, type Unit, WALL } from '../pipelines/crowd.ts';
import type { Area } from '../ui/area.ts';
import { SKY, TEAL, VIOLET } from '../ui/theme.ts';

export type Layout = 'square' | 'hex-pointy';
export type Piece = NewEntity<Unit | undefined>;

export const [WIDTH, HEIGHT] = [36, 27];
export const AREA: Area = { left: -0.3, top: 0, right: WIDTH + 0.3, bottom: HEIGHT };

/** A tile is a little smaller than its cell, so that rounding cannot make it reach a neighbour. */
const TILE = 0.96;

const TILES: Record<Layout, Shape> = {
  square: { type: 'box', width: TILE, height: TILE },
  'hex-pointy': {
    type: 'polygon',
    points: [0, 1, 2, 3, 4, 5].map((corner) => ({
      x: (TILE / Math.sqrt(3)) * Math.sin((corner * Math.PI) / 3),
      y: (TILE / Math.sqrt(3)) * Math.cos((corner * Math.PI) / 3),
    })),
  },
};

/** Each stands in ranks, from its first unit at (x, y). */
export const GROUPS = {
  scout: { count: 20, columns: 5, radius: 0.22, speed: 6, color: SKY, x: 3, y: 1.5 },
  soldier: { count: 30, columns: 6, radius: 0.32, speed: 4, color: TEAL, x: 2.5, y: 22 },
  tank: { count: 4, columns: 2, radius: 0.7, speed: 3, color: VIOLET, x: 13, y: 23 },
};

/** The level as it is first painted: strokes of wall, one with a door too narrow for tanks, and a round swamp. */
const WALL_STROKES: [x: number, y: number, toX: number, toY: number][] = [
  [9.5, 4.5, 9.5, 10.5],
  [9.5, 16.5, 9.5, 22.5],
  [18.5, 0.4, 18.5, 5.5],
  [18.5, 19.5, 18.5, 23.6],
  [18.5, 25.4, 18.5, 26.6],
  [27.5, 9.5, 27.5, 17.5],
];
const POOL = { x: 18.5, y: 13.5, radius: 3.7 };

/** Points along a stroke of the pointer, close enough to miss no cell. */
export function along(from: Vec, to: Vec): Vec[] {
  const steps = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
  return Array.from({ length: steps }, (_, step) => ({
    x: to.x + ((from.x - to.x) * step) / steps,
    y: to.y + ((from.y - to.y) * step) / steps,
  })).reverse();
}

function units(): Piece[] {
  return Object.entries(GROUPS).flatMap(([group, { count, columns, radius, speed, x, y }]) =>
    Array.from({ length: count }, (_, index) => ({
      id: `${group} ${index + 1}`,
      shape: { type: 'circle', radius },
      position: { x: x + 2.7 * radius * (index % columns), y: y + 2.7 * radius * Math.floor(index / columns) },
      layer: UNIT,
      data: { group, speed, order: [] },
    })),
  );
}

/** The cells of the scene, in one layout. */
export class Board {
  readonly grid: Grid;
  /** A field with nothing on it, to convert between points and cells. */
  readonly #cells: FlowField;
  readonly #tile: Shape;

  constructor(layout: Layout) {
    const hex = layout !== 'square';
    this.grid = { width: WIDTH, height: hex ? 31 : HEIGHT, layout, origin: hex ? { x: 0.25, y: 0.5 } : { x: 0, y: 0 } };
    this.#cells = computeFlowField(this.grid, []);
    this.#tile = TILES[layout];
  }

  /** The tile of wall or swamp for the cell that holds a point. A cell has one tile at most, since they share an id. */
  tileAt(point: Vec, layer: number): Piece | undefined {
    const cell = this.#cells.cellAt(point);
    return (
      cell && {
        id: `tile ${cell.column},${cell.row}`,
        shape: this.#tile,
        position: this.#cells.centerOf(cell),
        layer,
        mask: 0,
      }
    );
  }

  centersOfColumn(column: number): Vec[] {
    return Array.from({ length: this.grid.height }, (_, row) => this.#cells.centerOf({ column, row }));
  }

  firstPieces(): Piece[] {
    const walls = WALL_STROKES.flatMap(([x, y, toX, toY]) => along({ x, y }, { x: toX, y: toY }));
    const swamps = Array.from({ length: WIDTH }, (_, column) => this.centersOfColumn(column))
      .flat()
      .filter(({ x, y }) => Math.hypot(x - POOL.x, y - POOL.y) < POOL.radius);
    const tiles = [...walls.map((at) => this.tileAt(at, WALL)), ...swamps.map((at) => this.tileAt(at, SWAMP))];
    const { position } = this.tileAt({ x: 32.5, y: 13.5 }, GOAL) as Required<Piece>;
    // The goal keeps inside one cell, so that the tiles round that cell do seal it.
    const goal: Piece = { id: 'goal', shape: { type: 'circle', radius: 0.45 }, position, layer: GOAL, mask: 0 };
    return [goal, ...new Map(tiles.flatMap((tile) => (tile ? [[tile.id, tile]] : []))).values(), ...units()];
  }
}
