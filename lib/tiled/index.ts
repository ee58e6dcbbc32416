// rx-spatial/tiled: maps of the Tiled editor, as entities for a world.
export type { NewEntity } from '../core/types/entities.ts';
export type { Grid } from '../core/types/flow-fields.ts';
export { loadTiled } from './load.ts';
export type { TiledData, TiledLayer, TiledLevel, TiledOptions, TiledTile } from './types.ts';
