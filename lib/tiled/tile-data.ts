// The gids of a tile layer, from any of Tiled's encodings.
import { Inflate } from 'pako';
import { describe, type Fields, readArray, readCount, readNumber, readObject, refuse } from '../core/input/check.ts';
import type { Cells } from './layout.ts';

/** A whole layer of a finite map, or a chunk of an infinite one. */
export interface Chunk extends Cells {
  readonly data: unknown;
}

function readCell(value: unknown, name: string): number {
  const cell = readNumber(value ?? 0, name);
  return (cell | 0) === cell ? cell : refuse(name, 'a whole number of tiles', cell);
}

export function chunksOf(layer: Fields, map: Fields): Chunk[] {
  const [x, y] = [readCell(layer.x, 'x'), readCell(layer.y, 'y')];
  // In XML, an empty layer of an infinite map has a size, and nothing in its `data`.
  const empty = map.infinite && (layer.data === undefined || String(layer.data).trim() === '');
  const whole = { width: layer.width ?? map.width, height: layer.height ?? map.height, data: layer.data };
  return readArray(layer.chunks ?? (empty ? [] : [whole]), 'chunks').map((value) => {
    const chunk = readObject(value, 'a chunk');
    return {
      x: x + readCell(chunk.x, "a chunk's x"),
      y: y + readCell(chunk.y, "a chunk's y"),
      width: readCount(chunk.width, 'width'),
      height: readCount(chunk.height, 'height'),
      data: chunk.data,
    };
  });
}

/**
 * Takes zlib or gzip, and stops as soon as the data passes `limit` bytes, so that a small file cannot fill the memory.
 * The platform's DecompressionStream is twenty times slower on the small chunks of an infinite map.
 */
function inflate(packed: Uint8Array, limit: number): Uint8Array {
  const inflater = new Inflate({ chunkSize: limit + 1 });
  let bytes: Uint8Array = new Uint8Array(0);
  inflater.onData = (chunk) => {
    if (chunk.length > limit) throw new RangeError(`its data inflates past the ${limit / 4} tiles of its stated size`);
    bytes = chunk;
  };
  if (!inflater.push(packed, true)) throw new Error(`its compressed data is damaged (${inflater.msg})`);
  return bytes;
}

function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function fromBase64(text: string, compression: unknown, count: number): Uint32Array {
  if (compression && compression !== 'zlib' && compression !== 'gzip') {
    throw new Error(
      `${describe(compression)} compression is not supported; in the map's properties, set Tile Layer Format to zlib or CSV`,
    );
  }
  const packed = bytesOf(decoded('base64', () => atob(text)));
  const bytes = compression ? inflate(packed, 4 * count) : packed;
  if (bytes.length % 4 !== 0) throw new RangeError(`its data is ${bytes.length} bytes, where each tile takes 4`);
  // Tiled's byte order is little-endian, which is taken to be the platform's.
  return new Uint32Array(bytes.buffer, 0, bytes.length / 4);
}

function decoded<T>(encoding: string, decode: () => T): T {
  try {
    return decode();
  } catch (cause) {
    throw new Error(`its data is not valid ${encoding}`, { cause });
  }
}

function decode({ encoding, compression }: Fields, data: unknown, count: number): ArrayLike<unknown> {
  if (typeof data !== 'string') return readArray(data, 'data');
  if (encoding === 'base64') return fromBase64(data, compression, count);
  if (encoding === 'csv') return decoded('CSV', () => JSON.parse(`[${data}]`));
  return refuse('encoding', "'csv' or 'base64'", encoding);
}

/** A chunk's gids, row by row. Their number is checked, but not each one. */
export function gidsOf(layer: Fields, { width, height, data }: Chunk): ArrayLike<unknown> {
  const gids = decode(layer, data, width * height);
  if (gids.length !== width * height)
    throw new RangeError(`its data has ${gids.length} tiles, not ${width} x ${height}`);
  return gids;
}
