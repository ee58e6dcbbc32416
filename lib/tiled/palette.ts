// What each gid of a tile layer stands for.
import { sinCos } from '../core/math/trig.ts';
import type { Body, Vec } from '../core/types/geometry2.ts';
import { verticesOf } from '../geometry2/shapes/convex.ts';
import { prepareShape } from '../geometry2/shapes/prepared-shape.ts';
import { inTurn } from './affine.ts';
import { bodiesOf } from './bodies.ts';
import type { Labels } from './labels.ts';
import { type Kind, kindOf, type LayerContext, type Level } from './level.ts';
import { imageToBox } from './tile-image.ts';
import { readGid, tileOf } from './tilesets.ts';

/** What a gid puts in each cell that holds it. */
export interface Contents {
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
export class Palette {
  readonly #level: Level;
  readonly #layer: LayerContext;
  /** A cell's outline, from its foot. */
  readonly #cell: Vec[];
  /** By their labels as JSON, so that unlike tiles with like labels are merged. */
  readonly #kinds = new Map<string, Kind | undefined>();
  /** Tiles without parts share their contents, so that a stretch of floor is one run, whatever its looks. */
  readonly #plain = new Map<Kind | undefined, Contents>();
  readonly #direct = new Array<Contents | undefined>(DIRECT_GIDS);
  readonly #others = new Map<unknown, Contents>();

  constructor(level: Level, layer: LayerContext) {
    this.#level = level;
    this.#layer = layer;
    this.#cell = verticesOfBody(bodiesOf(...level.layout.outlineOf(1, 1), layer.warn)[0]);
  }

  get(gid: unknown): Contents {
    const known = typeof gid === 'number' && gid < DIRECT_GIDS ? this.#direct[gid] : this.#others.get(gid);
    return known ?? this.#learn(readGid(gid));
  }

  /** How many gids, from `gids[first]` on and up to `limit`, are known to have these contents too. This is the hot loop. */
  countAlike(contents: Contents, gids: ArrayLike<unknown>, first: number, stride: number, limit: number): number {
    const direct = this.#direct;
    let count = 0;
    for (let at = first; count < limit; at += stride, count++) {
      const gid = gids[at];
      if (typeof gid !== 'number' || gid >= DIRECT_GIDS || direct[gid] !== contents) break;
    }
    return count;
  }

  #learn(gid: number): Contents {
    const own = this.#contentsOf(gid);
    const contents = own.parts.length > 0 ? own : (this.#plain.get(own.fill) ?? own);
    if (own.parts.length === 0) this.#plain.set(own.fill, contents);
    if (gid < DIRECT_GIDS) this.#direct[gid] = contents;
    else this.#others.set(gid, contents);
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
