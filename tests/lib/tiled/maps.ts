// Small maps in Tiled's JSON, with 16-pixel tiles.
import { deflateSync, gzipSync } from 'node:zlib';
import { bounds, createWorld } from 'rx-spatial';
import { loadTiled } from 'rx-spatial/tiled';

export const [HORIZONTAL, VERTICAL, DIAGONAL, HEX_120] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];

export const tileset = (fields = {}) => ({ firstgid: 1, name: 'set', tilewidth: 16, tileheight: 16, ...fields });
/** A tileset whose first tile has these collision shapes. */
export const shaped = (objects, fields = {}) => tileset({ tiles: [{ id: 0, objectgroup: { objects } }], ...fields });
export const tiles = (data, width = data.length, fields = {}) => ({
  type: 'tilelayer',
  id: 1,
  name: 'Tiles',
  width,
  height: data.length / width,
  data,
  ...fields,
});
export const things = (...objects) => ({
  type: 'objectgroup',
  name: 'Things',
  objects: objects.map((object, index) => ({ id: index + 1, ...object })),
});
export const mapOf = (layers, fields = {}) => ({
  orientation: 'orthogonal',
  width: 4,
  height: 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [tileset()],
  layers,
  ...fields,
});
export const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

export function base64(gids, compression) {
  const pack = { zlib: deflateSync, gzip: gzipSync }[compression] ?? Buffer.from;
  return pack(new Uint8Array(Uint32Array.from(gids).buffer)).toString('base64');
}

/** Loads a map, and checks that a world takes every entity. A file may be text, or an object for JSON. */
export async function load(map, { files = {}, path = 'map', ...options } = {}) {
  const all = { ...files, [path]: map };
  const read = (name) => {
    if (!(name in all)) throw new Error('no such file');
    return typeof all[name] === 'string' ? all[name] : JSON.stringify(all[name]);
  };
  const level = await loadTiled(path, { read, solid: () => true, ...options });
  const { frame } = createWorld({ initial: level.initial, onRejected() {} });
  if (frame.rejected.length > 0) throw new Error(frame.rejected[0].reason);
  return { ...level, frame };
}

/** Each entity's bounds, as [left, top, right, bottom]. */
export async function extents(map, options) {
  const { initial } = await load(map, options);
  return initial
    .map(bounds)
    .map(({ min, max }) => [min.x, min.y, max.x, max.y].map((value) => Number(value.toFixed(6)) + 0));
}
