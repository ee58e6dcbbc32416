import { type Fields, readArray, readChoice, readCount, readNumber, readObject, refuse } from '../core/input/check.ts';
import type { Grid } from '../core/types/flow-fields.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { MAX_GRID_CELLS } from '../geometry2/grid/read-grid.ts';
import { within } from './errors.ts';
import { opener } from './files.ts';
import { readLabels } from './labels.ts';
import { type Cells, type Layout, readLayout } from './layout.ts';
import { type Level, MAX_TILES } from './level.ts';
import { loadObjectLayer } from './object-layers.ts';
import { chunksOf } from './tile-data.ts';
import { loadTileLayer } from './tile-layers.ts';
import { readTilesets } from './tilesets.ts';
import type { TiledLevel, TiledOptions } from './types.ts';

function boundsOf(chunks: readonly Cells[]): Cells {
  return chunks.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return {
      x,
      y,
      width: Math.max(a.x + a.width, b.x + b.width) - x,
      height: Math.max(a.y + a.height, b.y + b.height) - y,
    };
  });
}

/** An infinite map's stated size means nothing, so its grid covers its chunks. */
function gridOf(map: Fields, layout: Layout, chunks: readonly Cells[]): Grid | undefined {
  const stated = {
    x: 0,
    y: 0,
    width: readCount(map.width ?? 0, 'width'),
    height: readCount(map.height ?? 0, 'height'),
  };
  const grid = layout.gridOf(map.infinite && chunks.length > 0 ? boundsOf(chunks) : stated);
  const cells = grid ? grid.width * grid.height : 0;
  return cells > 0 && cells <= MAX_GRID_CELLS ? grid : undefined;
}

async function loadLayers(map: Fields, level: Level): Promise<TiledLevel> {
  const warnings = new Set<string>();
  const chunks: Cells[] = [];
  let tiles = 0;

  async function loadLayer(fields: Fields, base: Vec, place: string): Promise<void> {
    const offset = {
      x: base.x + readNumber(fields.offsetx ?? 0, 'offsetx'),
      y: base.y + readNumber(fields.offsety ?? 0, 'offsety'),
    };
    const type = readChoice(fields.type, 'type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
    const layer = {
      labels: readLabels({ ...fields, type: '' }),
      offset,
      warn: (problem: string) => warnings.add(`${place}: ${problem}`),
    };
    if (type === 'group') await loadGroup(fields, offset);
    else if (type === 'objectgroup') await loadObjectLayer(level, layer, fields);
    else if (type === 'tilelayer') {
      const own = chunksOf(fields, map);
      for (const chunk of own) {
        chunks.push(chunk);
        tiles += chunk.width * chunk.height;
      }
      if (tiles > MAX_TILES)
        throw new RangeError(`a map may have at most ${MAX_TILES} tiles in all its layers, not ${tiles}`);
      loadTileLayer(level, layer, fields, own);
    }
  }

  async function loadGroup({ layers = [] }: Fields, offset: Vec): Promise<void> {
    for (const value of readArray(layers, 'layers')) {
      const fields = readObject(value, 'a layer');
      const place = `layer ${JSON.stringify(fields.name ?? '')}`;
      await within(place, () => loadLayer(fields, offset, place));
    }
  }

  await loadGroup(map, { x: 0, y: 0 });
  const grid = gridOf(map, level.layout, chunks);
  return { initial: level.initial, ...(grid && { grid }), warnings: [...warnings] };
}

/**
 * Loads a map of the Tiled editor, in XML or JSON: an entity for each object, and for the collision shapes of each
 * placed tile. Tiles that fill their cells are merged. It rejects with an error that names what it cannot read.
 *
 * @example
 * ```ts
 * import { createWorld } from 'rx-spatial';
 * import { loadTiled } from 'rx-spatial/tiled';
 *
 * const text = `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
 *   <objectgroup name="Things"><object id="1" type="door" x="16" y="0" width="16" height="32"/></objectgroup>
 * </map>`;
 * const { initial } = await loadTiled('level.tmx', { read: () => text });
 * console.log(createWorld({ initial }).frame.get('object:1')?.data.class); // door
 * ```
 */
export async function loadTiled(path: string, options: TiledOptions): Promise<TiledLevel> {
  if (typeof path !== 'string') refuse('path', 'a string', path);
  readObject(options, 'options');
  const { read, layerOf, solid } = options;
  if (typeof read !== 'function') refuse('read', "a function that gives a file's text", read);
  for (const [name, value] of Object.entries({ layerOf, solid })) {
    if (value !== undefined && typeof value !== 'function') refuse(name, 'a function', value);
  }
  const open = opener(read);
  const map = await open(path, 'map');
  return within(`map ${JSON.stringify(path)}`, async () => {
    const layout = readLayout(map);
    const tilesets = await readTilesets(map.tilesets ?? [], path, open);
    return loadLayers(map, { path, open, layout, tilesets, layerOf, solid, initial: [], ids: new Set() });
  });
}
