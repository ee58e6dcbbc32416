// The entities of a tile layer: the collision shapes of each placed tile, and blocks of the tiles that fill their cells.
import type { Fields } from '../core/input/check.ts';
import type { Body } from '../core/types/geometry2.ts';
import { bodiesOf } from './bodies.ts';
import {
  addEntity,
  checkCount,
  claimId,
  type Kind,
  type LayerContext,
  type Level,
  MAX_TILES,
  partId,
} from './level.ts';
import { type Block, Merger } from './merge.ts';
import { type Contents, Palette } from './palette.ts';
import { type Chunk, gidsOf } from './tile-data.ts';

/** A chunk as lines of places. Lines are rows, or columns where the layout's cells line up that way. */
interface Span {
  readonly chunk: Chunk;
  readonly firstLine: number;
  readonly lines: number;
  readonly firstPlace: number;
  readonly places: number;
  /** In the chunk's gids, from one line to the next and from one place to the next. */
  readonly lineStride: number;
  readonly stride: number;
}

function spanOf(chunk: Chunk, byColumn: boolean): Span {
  const { x, y, width, height } = chunk;
  return byColumn
    ? { chunk, firstLine: x, lines: width, firstPlace: y, places: height, lineStride: 1, stride: width }
    : { chunk, firstLine: y, lines: height, firstPlace: x, places: width, lineStride: width, stride: 1 };
}

/** Groups the chunks that share their lines, so that a line can be followed through all of them. */
function bandsOf(chunks: readonly Chunk[], byColumn: boolean): Span[][] {
  const spans = chunks.filter(({ width, height }) => width * height > 0).map((chunk) => spanOf(chunk, byColumn));
  const bands: Span[][] = [];
  for (const span of spans.sort((a, b) => a.firstLine - b.firstLine || a.firstPlace - b.firstPlace)) {
    const band = bands.at(-1);
    if (band?.[0].firstLine === span.firstLine && band[0].lines === span.lines) band.push(span);
    else bands.push([span]);
  }
  return bands;
}

class TileLayer {
  readonly #level: Level;
  readonly #layer: LayerContext;
  readonly #id: string;
  readonly #palette: Palette;
  readonly #merger: Merger<Kind>;
  /** Blocks of one size share a shape, which a world then prepares once. */
  readonly #blockBodies = new Map<number, Body>();

  constructor(level: Level, layer: LayerContext, id: string) {
    this.#level = level;
    this.#layer = layer;
    this.#id = id;
    this.#palette = new Palette(level, layer);
    this.#merger = new Merger(level.layout.maxRun, level.layout.maxLines);
  }

  /** `index` counts from the span's first line. */
  scanLine({ firstLine, firstPlace, places, lineStride, stride }: Span, gids: ArrayLike<unknown>, index: number): void {
    const palette = this.#palette;
    const line = firstLine + index;
    const first = index * lineStride;
    for (let from = 0, to = 1; from < places; from = to++) {
      const contents = palette.get(gids[first + from * stride]);
      to += palette.countAlike(contents, gids, first + to * stride, stride, places - to);
      if (contents.fill) this.#merger.add(contents.fill, line, firstPlace + from, firstPlace + to);
      if (contents.parts.length > 0)
        for (let place = from; place < to; place++) this.#addParts(contents, line, firstPlace + place);
      checkCount(this.#merger.blocks.length);
    }
  }

  addBlocks(): void {
    this.#merger.flush();
    for (const block of this.#merger.blocks) this.#addBlock(block);
  }

  #addParts({ parts }: Contents, line: number, place: number): void {
    const { byColumn } = this.#level.layout;
    const [column, row] = byColumn ? [line, place] : [place, line];
    const id = `${this.#id}:tile:${column},${row}`;
    for (const [index, { body, kind }] of parts.entries()) this.#add(partId(id, index), body, column, row, kind);
  }

  #addBlock({ kind, line, from, to, lines }: Block<Kind>): void {
    const { layout } = this.#level;
    const size = lines * (MAX_TILES + 1) + to - from;
    let body = this.#blockBodies.get(size);
    if (!body) {
      const [width, height] = layout.byColumn ? [lines, to - from] : [to - from, lines];
      [body] = bodiesOf(...layout.outlineOf(width, height), this.#layer.warn);
      this.#blockBodies.set(size, body);
    }
    const column = layout.byColumn ? line : from;
    const row = layout.byColumn ? from : line;
    this.#add(`${this.#id}:wall:${column},${row}`, body, column, row, kind);
  }

  /** The body is placed from the foot of the cell. */
  #add(id: string, body: Body, column: number, row: number, kind: Kind): void {
    const { x, y } = this.#level.layout.footOf(column, row);
    const { offset } = this.#layer;
    addEntity(this.#level, id, body, { x: x + offset.x, y: y + offset.y }, kind);
  }
}

export function loadTileLayer(level: Level, context: LayerContext, fields: Fields, chunks: readonly Chunk[]): void {
  const layer = new TileLayer(level, context, claimId(level, 'layer', fields.id));
  for (const band of bandsOf(chunks, level.layout.byColumn)) {
    const gids = band.map(({ chunk }) => gidsOf(fields, chunk));
    for (let line = 0; line < band[0].lines; line++) {
      for (let index = 0; index < band.length; index++) layer.scanLine(band[index], gids[index], line);
    }
  }
  layer.addBlocks();
}
