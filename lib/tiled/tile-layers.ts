// The entities of a tile layer: the collision shapes of each placed tile, and blocks of the tiles that fill their cells.
import type { Fields } from '../core/input/check.ts';
import { sinCos } from '../core/math/trig.ts';
import type { Body, Vec } from '../core/types/geometry2.ts';
import { verticesOf } from '../geometry2/shapes/convex.ts';
import { prepareShape } from '../geometry2/shapes/prepared-shape.ts';
import { inTurn, translation } from './affine.ts';
import { bodiesOf } from './bodies.ts';
import type { Labels } from './labels.ts';
import { addEntity, checkCount, claimId, type Kind, kindOf, type LayerContext, type Level, partId } from './level.ts';
import { type Block, mergeRuns } from './merge.ts';
import { type Chunk, gidsOf } from './tile-data.ts';
import { imageToBox } from './tile-image.ts';
import { readGid, tileOf } from './tilesets.ts';

/** What a gid puts in each cell that holds it. */
interface Contents {
  /** Present if it fills the cell. */
  readonly fill: Kind | undefined;
  /** Its other shapes, from the foot of the cell. */
  readonly parts: readonly { readonly body: Body; readonly kind: Kind }[];
}

/** In pixels: vertices this near each other are the same but for rounding. */
const SAME_VERTEX = 1e-9;

/** Gids below this, which is nearly all that are not flipped, are looked up in an array. */
const DIRECT_GIDS = 65_536;

function verticesOfBody({ shape, position, angle = 0 }: Body): Vec[] {
  const { cos, sin } = sinCos(angle);
  return verticesOf(prepareShape(shape)).map(({ x, y }) => ({
    x: position.x + cos * x - sin * y,
    y: position.y + sin * x + cos * y,
  }));
}

function hasVertices(body: Body, wanted: readonly Vec[]): boolean {
  const vertices = verticesOfBody(body);
  const isVertex = ({ x, y }: Vec) =>
    vertices.some((each) => Math.abs(each.x - x) + Math.abs(each.y - y) < SAME_VERTEX);
  return vertices.length === wanted.length && wanted.every(isVertex);
}

/** Works out what each gid of a layer stands for, once. The user's functions are asked then, not for each cell. */
class Palette {
  readonly #level: Level;
  readonly #layer: LayerContext;
  /** A cell's outline, from its foot. */
  readonly #cell: Vec[];
  /** By their labels as JSON, so that unlike tiles with like labels are merged. */
  readonly #kinds = new Map<string, Kind | undefined>();
  readonly #direct = new Array<Contents | undefined>(DIRECT_GIDS);
  readonly #others = new Map<unknown, Contents>();

  constructor(level: Level, layer: LayerContext) {
    const foot = level.layout.footOf(0, 0);
    const [figure, toScreen] = level.layout.outlineOf({ x: 0, y: 0, width: 1, height: 1 });
    this.#level = level;
    this.#layer = layer;
    this.#cell = verticesOfBody(bodiesOf(figure, inTurn(toScreen, translation(-foot.x, -foot.y)), layer.warn)[0]);
  }

  get(value: unknown): Contents {
    const gid = readGid(value);
    const known = gid < DIRECT_GIDS ? this.#direct[gid] : this.#others.get(gid | 0);
    if (known) return known;
    const contents = this.#contentsOf(gid);
    if (gid < DIRECT_GIDS) this.#direct[gid] = contents;
    else this.#others.set(gid | 0, contents);
    return contents;
  }

  #kindOf(labels: Labels): Kind | undefined {
    const key = JSON.stringify(labels);
    if (!this.#kinds.has(key)) this.#kinds.set(key, kindOf(this.#level, this.#layer, labels));
    return this.#kinds.get(key);
  }

  #contentsOf(gid: number): Contents {
    const { layout, tilesets, solid } = this.#level;
    const { labels: layer, warn } = this.#layer;
    const tile = tileOf(gid, tilesets, warn);
    if (!tile) return { fill: undefined, parts: [] };
    const { id, tileset, labels, shapes } = tile;
    if (shapes.length === 0) {
      const fills = solid?.({ layer: layer.name, ...labels, tileset: tileset.name, id }, layer);
      return { fill: fills ? this.#kindOf(labels) : undefined, parts: [] };
    }
    const toCell = imageToBox(tile, gid, tileset.fitsCells ? layout.cellSize : tile.size, layout.hexagonal);
    const warnOfTile = (problem: string) => warn(`tile ${id} of tileset ${JSON.stringify(tileset.name)}: ${problem}`);
    const parts = shapes.flatMap((shape) => {
      const kind = this.#kindOf(shape.labels);
      return kind
        ? bodiesOf(shape.figure, inTurn(shape.toImage, toCell), warnOfTile).map((body) => ({ body, kind }))
        : [];
    });
    const whole = parts.find(({ body }) => hasVertices(body, this.#cell));
    return { fill: whole?.kind, parts: parts.filter((part) => part !== whole) };
  }
}

/** Adds the parts of a chunk's tiles to the level, and the runs of its filled cells to `runs`. */
function scan(
  chunk: Chunk,
  gids: ArrayLike<unknown>,
  byColumn: boolean,
  palette: Palette,
  runs: Block<Kind>[],
  place: (contents: Contents, column: number, row: number) => void,
): void {
  const { x, y, width, height } = chunk;
  const [firstLine, lines, lineStride] = byColumn ? [x, width, 1] : [y, height, width];
  const [firstPlace, places, stride] = byColumn ? [y, height, width] : [x, width, 1];
  let gid: unknown = 0;
  let contents = palette.get(gid);
  for (let line = 0; line < lines; line++) {
    let run: Block<Kind> | undefined;
    for (let along = 0, at = line * lineStride; along < places; along++, at += stride) {
      if (gids[at] !== gid) {
        gid = gids[at];
        contents = palette.get(gid);
      }
      const { fill, parts } = contents;
      if (fill === undefined) run = undefined;
      else if (run?.kind === fill) run.to++;
      else {
        run = { kind: fill, line: firstLine + line, from: firstPlace + along, to: firstPlace + along + 1, lines: 1 };
        checkCount(runs.push(run));
      }
      if (parts.length > 0) place(contents, x + (at % width), y + Math.floor(at / width));
    }
  }
}

export async function loadTileLayer(
  level: Level,
  layer: LayerContext,
  fields: Fields,
  chunks: readonly Chunk[],
): Promise<void> {
  const { layout } = level;
  const { offset } = layer;
  const name = claimId(level, 'layer', fields.id);
  const palette = new Palette(level, layer);
  const place = ({ parts }: Contents, column: number, row: number): void => {
    const foot = layout.footOf(column, row);
    const shift = { x: foot.x + offset.x, y: foot.y + offset.y };
    for (const [index, { body, kind }] of parts.entries())
      addEntity(level, partId(`${name}:tile:${column},${row}`, index), body, shift, kind);
  };
  const runs: Block<Kind>[] = [];
  for (const chunk of chunks) scan(chunk, await gidsOf(fields, chunk), layout.byColumn, palette, runs, place);

  /** Blocks of one size share a shape, which a world then prepares once. */
  const bodies = new Map<string, Body>();
  const origin = layout.footOf(0, 0);
  for (const { kind, line, from, to, lines } of mergeRuns(runs, layout.maxRun, layout.maxLines)) {
    const [x, y, width, height] = layout.byColumn ? [line, from, lines, to - from] : [from, line, to - from, lines];
    const size = `${width},${height}`;
    let body = bodies.get(size);
    if (!body) {
      [body] = bodiesOf(...layout.outlineOf({ x: 0, y: 0, width, height }), layer.warn);
      bodies.set(size, body);
    }
    const foot = layout.footOf(x, y);
    addEntity(
      level,
      `${name}:wall:${x},${y}`,
      body,
      { x: foot.x - origin.x + offset.x, y: foot.y - origin.y + offset.y },
      kind,
    );
  }
}
