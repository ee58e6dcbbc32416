import type { NewEntity } from '../core/types/entities.ts';
import type { Grid } from '../core/types/flow-fields.ts';

/** A layer of a Tiled map. */
export interface TiledLayer {
  readonly name: string;
  /** Tiled's class, called type before version 1.9. Empty if there is none. */
  readonly class: string;
  /** Custom properties by name. One of a custom class is an object, and a list an array. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** The `data` of an entity from a Tiled map. An object inherits from its template, and then from its tile. */
export interface TiledData extends TiledLayer {
  /** The name of its Tiled layer. */
  readonly layer: string;
}

/** A tile without collision shapes, as `solid` is asked about it. */
export interface TiledTile extends TiledData {
  /** The name of its tileset. */
  readonly tileset: string;
  /** Its number in that tileset, from 0. */
  readonly id: number;
}

/** Options of `loadTiled`. */
export interface TiledOptions {
  /** Gives the text of the map, or of a tileset or template that it names. */
  readonly read: (path: string) => string | PromiseLike<string>;
  /** An entity's layer bits, or undefined to leave it out. Without it, every entity is in layer 1. */
  readonly layerOf?: (data: TiledData, layer: TiledLayer) => number | undefined;
  /** Whether a tile without collision shapes fills its cell: it does for any truthy result. Without it, none does. */
  readonly solid?: (tile: TiledTile, layer: TiledLayer) => unknown;
}

/** What `loadTiled` gives. */
export interface TiledLevel {
  /** For `createWorld`, in pixels as Tiled draws the map, with y down. */
  readonly initial: (NewEntity<TiledData> & { readonly layer: number; readonly data: TiledData })[];
  /** The map's cells, without costs. Absent unless they are squares or regular hexagons. */
  readonly grid?: Grid;
  /** What did not load as it was drawn, such as a polygon that crosses itself. */
  readonly warnings: string[];
}
