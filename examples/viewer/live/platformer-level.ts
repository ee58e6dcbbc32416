// A Tiled map as a level. Tiled has no standard for what is solid, so this reads the common conventions.
import { createWorld, type NewEntity, type Shape, type Vec } from 'rx-spatial';
import { loadTiled, type TiledData, type TiledLayer, type TiledLevel } from 'rx-spatial/tiled';
import { HERO, LEDGE, SCENERY, SOLID } from '../pipelines/platformer.ts';
import { type Area, includingBody, NOWHERE } from '../ui/area.ts';

export type Piece = TiledLevel['initial'][number];

export interface Level {
  readonly name: string;
  readonly pieces: readonly Piece[];
  /** Whether each Tiled layer is solid at first, by name. */
  readonly layers: ReadonlyMap<string, boolean>;
  readonly hero: NewEntity & { readonly position: Vec };
  readonly area: Area;
  /** In pixels. The hero's size and speed follow from it. */
  readonly tile: number;
  readonly warnings: readonly string[];
}

/** For a map whose cells are not square. */
const DEFAULT_TILE = 32;

/** The most places tried along each axis, for a map that names no start. */
const START_SAMPLES = 60;

const SOLID_WORDS = /colli|solid|wall|(?<!back|fore)ground|floor|platform|terrain/i;
const SCENERY_WORDS = /back|foreground|decor|sky|parallax|\bbg\b/i;

const isMarkedSolid = ({ properties }: TiledLayer): boolean => Boolean(properties.collides ?? properties.solid);
const isStart = ({ data }: Piece): boolean =>
  [data.class, data.name].some((word) => /^(start|spawn|player|hero)/i.test(word));
export const isLift = ({ data }: Piece): boolean => data.class === 'lift';

export function layerBitsOf(data: TiledData, solid: boolean): number {
  if (!solid && data.class !== 'lift') return SCENERY;
  return data.properties.oneWay ? LEDGE : SOLID;
}

/** A lift goes to and fro by its properties `dx` and `dy`, once in `seconds`. */
export function liftPosition({ position, data: { properties } }: Piece, time: number): Vec {
  const [dx, dy, seconds] = [properties.dx, properties.dy, properties.seconds].map((value) => Number(value) || 0);
  const along = (1 - Math.cos((2 * Math.PI * time) / (seconds || 6))) / 2;
  return { x: position.x + along * dx, y: position.y + along * dy };
}

/** The first free place, from the left and from below, that has something solid under it. */
function findStart(pieces: readonly Piece[], shape: Shape, area: Area, tile: number): Vec {
  const world = createWorld({ initial: pieces });
  const stride = (length: number): number => Math.max(tile, length / START_SAMPLES);
  const filter = { mask: SOLID | LEDGE };
  for (let x = area.left + tile / 2; x < area.right; x += stride(area.right - area.left)) {
    for (let y = area.bottom - tile / 2; y > area.top; y -= stride(area.bottom - area.top)) {
      if (world.frame.overlapping({ shape, position: { x, y } }, filter).length > 0) continue;
      if (world.frame.raycast({ x, y }, { x, y: area.bottom }, filter)) return { x, y };
    }
  }
  return { x: (area.left + area.right) / 2, y: area.top - tile };
}

export async function loadLevel(name: string, read: (path: string) => string | Promise<string>): Promise<Level> {
  // A layer that marks some tiles, by shapes or properties, has just those. Any other has all its tiles, to be ticked.
  const tileLayers = new Set<string>();
  const marked = await loadTiled(name, {
    read,
    solid(tile, layer) {
      tileLayers.add(tile.layer);
      return isMarkedSolid(tile) || isMarkedSolid(layer);
    },
  });
  const markedLayers = new Set(
    marked.initial.flatMap(({ id, data }) => (`${id}`.startsWith('layer:') ? [data.layer] : [])),
  );
  const { initial, grid, warnings } = await loadTiled(name, {
    read,
    solid: (tile, layer) => isMarkedSolid(tile) || isMarkedSolid(layer) || !markedLayers.has(tile.layer),
  });
  if (initial.length === 0) throw new Error(`${name} has no tiles or objects.`);

  const bodies = initial.filter((piece) => !isStart(piece));
  const names = [...new Set(bodies.flatMap((piece) => (isLift(piece) ? [] : [piece.data.layer])))];
  const isSurelySolid = (layer: string): boolean =>
    SOLID_WORDS.test(layer) || (markedLayers.has(layer) && !SCENERY_WORDS.test(layer));
  const guesses = !names.some(isSurelySolid);
  const isLikelySolid = (layer: string): boolean =>
    (tileLayers.has(layer) || tileLayers.size === 0) && !SCENERY_WORDS.test(layer);
  const layers = new Map(names.map((layer) => [layer, guesses ? isLikelySolid(layer) : isSurelySolid(layer)]));
  const pieces = bodies.map((piece) => ({
    ...piece,
    layer: layerBitsOf(piece.data, layers.get(piece.data.layer) ?? false),
    mask: 0,
  }));

  const tile = grid?.cellSize ?? DEFAULT_TILE;
  const area = initial.reduce(includingBody, NOWHERE);
  const shape: Shape = { type: 'box', width: 0.7 * tile, height: 0.9 * tile };
  const position = initial.find(isStart)?.position ?? findStart(pieces, shape, area, tile);
  return {
    name,
    pieces,
    layers,
    hero: { id: 'hero', shape, position, layer: HERO, data: { tile } },
    area,
    tile,
    warnings,
  };
}

/** The files that the player has given, by name: a browser does not tell which folders they were in. */
export class GivenFiles {
  readonly #files = new Map<string, File>();
  #map: string | undefined;

  /** Loads the map among some files, or else the last map again, since they may be tilesets that it lacked. */
  async load(files: readonly File[]): Promise<Level> {
    for (const file of files) {
      this.#files.set(file.name, file);
      const mayBeMap = /\.(json|xml)$/i.test(file.name) && /<map\b|"layers"/.test(await file.text());
      if (mayBeMap || /\.tm[xj]$/i.test(file.name)) this.#map = file.name;
    }
    if (this.#map === undefined)
      throw new Error('That is no Tiled map. Give a .tmx, .tmj or .json map, with its tilesets.');
    return loadLevel(this.#map, (path) => {
      const name = path.split(/[\\/]/).at(-1) as string;
      const file = this.#files.get(name);
      if (!file) throw new Error(`drop ${name} here too`);
      return file.text();
    });
  }
}
