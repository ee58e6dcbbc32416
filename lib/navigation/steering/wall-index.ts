import type { Aabb2 } from '../../core/aabb.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { GridGeometry } from '../../core/types/flow-fields.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { collectEdges, type Edge, edgeBetween, isClear } from '../crowd/edges.ts';
import type { EdgeSink } from '../crowd/wall-constraints.ts';

/** The side of a block, in cells. */
const BLOCK = 4;

/**
 * A block lists the edges this many cells beyond it, besides a diameter. That covers a step to any neighbouring cell.
 */
const MARGIN = 3;

export type GatherEdges = (x: number, y: number, sink: EdgeSink) => void;

/** A uniform grid of wall edges for discs up to some radius. Each block is filled when it is first asked for. */
export class WallIndex {
  readonly #grid: GridGeometry;
  readonly #gather: GatherEdges;
  readonly #side: number;
  readonly #margin: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #blocks: (readonly Edge[] | undefined)[];

  constructor(grid: GridGeometry, radius: number, gather: GatherEdges) {
    const cells = BLOCK * Math.ceil(radius / grid.cellSize);
    this.#grid = grid;
    this.#gather = gather;
    this.#side = cells * grid.cellSize;
    this.#margin = 2 * radius + MARGIN * grid.cellSize;
    this.#columns = Math.ceil((grid.width + 1) / cells);
    this.#rows = Math.ceil((grid.height + 1) / cells);
    this.#blocks = new Array(this.#columns * this.#rows).fill(undefined);
  }

  near(x: number, y: number): readonly Edge[] {
    const column = this.#columnOf(x);
    const row = this.#rowOf(y);
    return this.#blocks[row * this.#columns + column] ?? this.#fill(column, row);
  }

  /** Whether a disc can go straight from one point to another. */
  isClear(from: Vec, to: Vec, radius: number): boolean {
    const move = edgeBetween(from, to);
    const samples = Math.ceil(lengthOf(move.alongX, move.alongY) / (MARGIN * this.#grid.cellSize)) || 1;
    let last: readonly Edge[] | undefined;
    for (let sample = 0.5; sample < samples; sample++) {
      const edges = this.near(from.x + (move.alongX * sample) / samples, from.y + (move.alongY * sample) / samples);
      if (edges !== last && !isClear(edges, move, radius)) return false;
      last = edges;
    }
    return true;
  }

  /** To be called when walls have changed within a box. */
  invalidate({ minX, minY, maxX, maxY }: Aabb2): void {
    const margin = this.#margin + this.#grid.cellSize;
    const [first, last] = [this.#columnOf(minX - margin), this.#columnOf(maxX + margin)];
    for (let row = this.#rowOf(minY - margin); row <= this.#rowOf(maxY + margin); row++) {
      this.#blocks.fill(undefined, row * this.#columns + first, row * this.#columns + last + 1);
    }
  }

  #columnOf(x: number): number {
    return Math.max(0, Math.min(this.#columns - 1, Math.floor((x - this.#grid.origin.x) / this.#side)));
  }

  #rowOf(y: number): number {
    return Math.max(0, Math.min(this.#rows - 1, Math.floor((y - this.#grid.origin.y) / this.#side)));
  }

  #fill(column: number, row: number): readonly Edge[] {
    const { origin } = this.#grid;
    const x = origin.x + (column + 0.5) * this.#side;
    const y = origin.y + (row + 0.5) * this.#side;
    const reach = this.#side / 2 + this.#margin;
    const meets = (start: number, along: number, radius: number): boolean =>
      Math.abs(start + along / 2) <= Math.abs(along / 2) + radius + reach;
    const edges = collectEdges({ x, y }, reach, (sink) => this.#gather(x, y, sink)).filter(
      (edge) => meets(edge.x - x, edge.alongX, edge.radius) && meets(edge.y - y, edge.alongY, edge.radius),
    );
    this.#blocks[row * this.#columns + column] = edges;
    return edges;
  }
}
