// The level that a map's layers are loaded into.
import { readBits } from '../core/input/check.ts';
import type { Body, Vec } from '../core/types/geometry2.ts';
import type { Open } from './files.ts';
import type { Labels } from './labels.ts';
import type { Layout } from './layout.ts';
import type { Tileset } from './tilesets.ts';
import type { TiledData, TiledLayer, TiledLevel, TiledOptions } from './types.ts';

/** In all the tile layers of a map together. */
export const MAX_TILES = 67_108_864;

/** A few kilobytes of compressed tiles can ask for more than memory holds. */
const MAX_ENTITIES = 4_194_304;

/** What the entities of one kind share. */
export interface Kind {
  readonly layer: number;
  readonly data: TiledData;
}

/** A layer, as it is being loaded. */
export interface LayerContext {
  readonly labels: TiledLayer;
  /** Its own offset and its groups'. */
  readonly offset: Vec;
  warn(problem: string): void;
}

/** What the layers of a map need, and the entities that they have made. */
export interface Level extends Omit<TiledOptions, 'read'> {
  readonly path: string;
  readonly open: Open;
  readonly layout: Layout;
  readonly tilesets: readonly Tileset[];
  readonly initial: TiledLevel['initial'];
  /** The ids of the objects and layers so far. */
  readonly ids: Set<string>;
}

/** Undefined for what the user leaves out. */
export function kindOf({ layerOf }: Level, layer: LayerContext, labels: Labels): Kind | undefined {
  const data = { layer: layer.labels.name, ...labels };
  const bits = layerOf ? layerOf(data, layer.labels) : 1;
  return bits === undefined ? undefined : { layer: readBits(bits, 'the result of layerOf'), data };
}

/** Tiled's id, unless it is missing, as in old maps, or taken, as in maps that were merged as text. */
export function claimId({ ids }: Level, prefix: string, id: unknown): string {
  const wanted = `${prefix}:${id}`;
  const claimed = typeof id !== 'number' || ids.has(wanted) ? `${prefix}:#${ids.size}` : wanted;
  ids.add(claimed);
  return claimed;
}

export function checkCount(entities: number): void {
  if (entities > MAX_ENTITIES) throw new RangeError(`a map may make at most ${MAX_ENTITIES} entities`);
}

export function addEntity({ initial }: Level, id: string, body: Body, shift: Vec, { layer, data }: Kind): void {
  const { shape, angle = 0 } = body;
  checkCount(initial.length + 1);
  initial.push({
    id,
    shape,
    position: { x: body.position.x + shift.x, y: body.position.y + shift.y },
    angle,
    layer,
    data,
  });
}

/** The first part of an object or a tile has its id, and further ones a number after that. */
export function partId(id: string, index: number): string {
  return index === 0 ? id : `${id}:${index}`;
}
