// A heightfield's hierarchy is a quadtree of its cells. Only the least and greatest height of each node is stored, as
// in a maximum mipmap (Tevs, Ihrke and Seidel, 2008); a node's children are worked out when it is opened.
import { Bvh4, leafLink } from '../../bvh/bvh4.ts';
import type { Aabb } from '../../core/aabb.ts';
import { positivePart } from '../../core/math/branchless.ts';
import type { HeightfieldShape } from '../../core/types/geometry3.ts';
import { Surface } from './surface.ts';

/** A node is its index within its level, shifted by this, and its level. A node of level n spans 2^n cells a side. */
const LEVEL_BITS = 5;

/** A least and a greatest height about the centre. */
const range = new Float64Array(2);

interface Level {
  readonly columns: number;
  readonly rows: number;
  /** By node: its least and greatest height about the centre. Empty for level 0, the cells. */
  readonly ranges: Float32Array;
}

function aabbOf({ columns, rows, cellSize, heights }: HeightfieldShape): Aabb {
  const aabb = Float64Array.of(0, Infinity, 0, (columns - 1) * cellSize, -Infinity, (rows - 1) * cellSize);
  for (let sample = 0; sample < heights.length; sample++) {
    aabb[1] = Math.min(aabb[1], heights[sample]);
    aabb[4] = Math.max(aabb[4], heights[sample]);
  }
  return aabb;
}

class Quadtree extends Bvh4 {
  readonly #shape: HeightfieldShape;
  readonly #levels: Level[];

  constructor(shape: HeightfieldShape) {
    super(aabbOf(shape));
    this.#shape = shape;
    this.bounds = new Float32Array(24);
    this.links = new Int32Array(4);
    let level: Level = { columns: shape.columns - 1, rows: shape.rows - 1, ranges: new Float32Array(0) };
    this.#levels = [level];
    do level = this.#addLevelAbove(level);
    while (level.ranges.length > 2);
  }

  rootFor(box: Aabb, shift: Float64Array, distance: number): number {
    const { columns, rows } = this.#levels[0];
    const reach = distance + this.padding;
    const column = this.#cellAt(box[0] - positivePart(-shift[0]) - reach, columns);
    const row = this.#cellAt(box[2] - positivePart(-shift[2]) - reach, rows);
    const lastColumn = this.#cellAt(box[3] + positivePart(shift[0]) + reach, columns);
    const lastRow = this.#cellAt(box[5] + positivePart(shift[2]) + reach, rows);
    // The highest bit in which the first cell differs from the last is the level at which their nodes join.
    const apart = (column ^ lastColumn) | (row ^ lastRow);
    const level = 32 - Math.clz32(apart | 1);
    return (((row >> level) * this.#levels[level].columns + (column >> level)) << LEVEL_BITS) | level;
  }

  open(node: number): number {
    const { bounds, links, center } = this;
    const { cellSize } = this.#shape;
    const depth = (node & ((1 << LEVEL_BITS) - 1)) - 1;
    const { columns, rows, ranges } = this.#levels[depth];
    const parentColumns = (columns + 1) >> 1;
    const parentRow = ((node >> LEVEL_BITS) / parentColumns) | 0;
    const parentColumn = (node >> LEVEL_BITS) - parentRow * parentColumns;
    const side = cellSize * (1 << depth);
    let child = 0;
    for (let row = 2 * parentRow; row < 2 * parentRow + 2 && row < rows; row++) {
      for (let column = 2 * parentColumn; column < 2 * parentColumn + 2 && column < columns; column++, child++) {
        const index = row * columns + column;
        const at = 6 * child;
        if (depth > 0) {
          links[child] = (index << LEVEL_BITS) | depth;
          range[0] = ranges[2 * index];
          range[1] = ranges[2 * index + 1];
        } else {
          links[child] = leafLink(2 * index, 2);
          this.#measure(column, row, 1);
        }
        bounds[at] = (column + 0.5) * side - center[0];
        bounds[at + 1] = (range[0] + range[1]) / 2;
        bounds[at + 2] = (row + 0.5) * side - center[2];
        bounds[at + 3] = bounds[at + 5] = side / 2;
        bounds[at + 4] = (range[1] - range[0]) / 2;
      }
    }
    for (; child < 4; child++) this.clearChild(child);
    return 0;
  }

  itemAt(place: number): number {
    return place;
  }

  #cellAt(coordinate: number, cells: number): number {
    const cell = coordinate / this.#shape.cellSize;
    return cell > 0 ? (cell < cells ? cell | 0 : cells - 1) : 0;
  }

  /** Writes to `range` the heights of a square of cells, as far as the field has it. */
  #measure(column: number, row: number, cells: number): void {
    const { heights, columns, rows } = this.#shape;
    const width = Math.min(cells + 1, columns - column);
    let least = Infinity;
    let most = -Infinity;
    for (let line = row; line <= row + cells && line < rows; line++) {
      for (let at = line * columns + column, end = at + width; at < end; at++) {
        if (heights[at] < least) least = heights[at];
        if (heights[at] > most) most = heights[at];
      }
    }
    range[0] = least - this.center[1];
    range[1] = most - this.center[1];
  }

  #addLevelAbove(below: Level): Level {
    const columns = (below.columns + 1) >> 1;
    const rows = (below.rows + 1) >> 1;
    const cells = 1 << this.#levels.length;
    const ranges = new Float32Array(2 * columns * rows);
    for (let index = 0; index < columns * rows; index++) {
      this.#measure((index % columns) * cells, Math.floor(index / columns) * cells, cells);
      ranges[2 * index] = range[0];
      ranges[2 * index + 1] = range[1];
    }
    this.#levels.push({ columns, rows, ranges });
    return this.#levels[this.#levels.length - 1];
  }
}

/** Cell n has triangles 2n and 2n + 1, which share the diagonal from its +x vertex to its +z vertex, as in three.js. */
export class Heightfield extends Surface {
  readonly bvh: Bvh4;
  readonly #shape: HeightfieldShape;

  constructor(shape: HeightfieldShape) {
    super();
    this.#shape = shape;
    this.bvh = new Quadtree(shape);
  }

  readTriangle(triangle: number, out: Float64Array): void {
    const row = ((triangle >> 1) / (this.#shape.columns - 1)) | 0;
    const column = (triangle >> 1) - row * (this.#shape.columns - 1);
    const second = triangle & 1;
    this.#readSample(column, row + second, out, 0);
    this.#readSample(column + second, row + 1, out, 3);
    this.#readSample(column + 1, row, out, 6);
  }

  #readSample(column: number, row: number, out: Float64Array, at: number): void {
    const { heights, columns, cellSize } = this.#shape;
    out[at] = column * cellSize;
    out[at + 1] = heights[row * columns + column];
    out[at + 2] = row * cellSize;
  }
}
