// Tilesets, and the tile that a global tile id (gid) stands for.
import {
  type Fields,
  readArray,
  readChoice,
  readCount,
  readLength,
  readNumber,
  readObject,
  refuse,
} from '../core/input/check.ts';
import type { Vec } from '../core/types/geometry2.ts';
import { type Affine, inTurn, scaling, translation } from './affine.ts';
import { within } from './errors.ts';
import { type Open, resolvePath } from './files.ts';
import { inherit, type Labels, readLabels } from './labels.ts';
import { isometricProjection } from './layout.ts';
import { type Figure, figureToScreen, readObjects } from './objects.ts';

/** The four highest bits of a gid say how its tile is flipped. */
const TILE_BITS = 0x0fffffff;

const ALIGNMENTS = ['topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright'];

export interface CollisionShape {
  /** Its own, or else its tile's. */
  readonly labels: Labels;
  readonly figure: Figure;
  /** To pixels from the top left corner of the tile's image. */
  readonly toImage: Affine;
}

export interface Tile {
  readonly id: number;
  readonly tileset: Tileset;
  readonly labels: Labels;
  /** Of its image. */
  readonly size: Vec;
  readonly shapes: readonly CollisionShape[];
}

export interface Tileset {
  readonly name: string;
  readonly firstGid: number;
  readonly tileSize: Vec;
  readonly tileCount: number;
  /** Those that have an entry of their own. */
  readonly tiles: Map<number, Tile>;
  readonly offset: Vec;
  /** Where a tile object's position lies in its box, each coordinate from 0 to 1. The default is the map's. */
  readonly anchor: Vec | undefined;
  /** Whether tile layers scale its tiles to the map's cells. */
  readonly fitsCells: boolean;
  readonly keepsAspect: boolean;
}

/** Before Tiled 1.2, JSON had tiles and their properties in two objects, by id. */
function entriesOf({ tiles = [], tileproperties = {} }: Fields): Fields[] {
  if (Array.isArray(tiles) && tiles.length > 0) return tiles.map((tile) => readObject(tile, 'a tile'));
  const [byId, properties] = [readObject(tiles, 'tiles'), readObject(tileproperties, 'tileproperties')];
  return Object.keys({ ...byId, ...properties }).map((id) => ({
    ...readObject(byId[id] ?? {}, 'a tile'),
    id: Number(id),
    properties: properties[id],
  }));
}

/** An isometric tileset keeps its collision shapes in the plane of one cell, which lies at the foot of the image. */
function projectionOf({ grid = {} }: Fields, imageHeight: number): Affine {
  const { orientation, width, height } = readObject(grid, 'grid');
  if (orientation !== 'isometric') return scaling(1, 1);
  const cell = { x: readLength(width, 'grid.width'), y: readLength(height, 'grid.height') };
  return inTurn(isometricProjection(cell, 1), translation(0, imageHeight - cell.y));
}

async function readTileset(fields: Fields, firstGid: number, file: string, open: Open): Promise<Tileset> {
  const { x = 0, y = 0 } = readObject(fields.tileoffset ?? {}, 'tileoffset');
  const alignment = ALIGNMENTS.indexOf(
    readChoice(fields.objectalignment ?? 'unspecified', 'objectalignment', ['unspecified', ...ALIGNMENTS]),
  );
  const tileset: Tileset = {
    name: String(fields.name ?? ''),
    firstGid,
    tileSize: { x: readLength(fields.tilewidth, 'tilewidth'), y: readLength(fields.tileheight, 'tileheight') },
    tileCount: fields.tilecount === undefined ? Infinity : readCount(fields.tilecount, 'tilecount'),
    tiles: new Map(),
    offset: { x: readNumber(x, 'tileoffset.x'), y: readNumber(y, 'tileoffset.y') },
    anchor: alignment < 0 ? undefined : { x: (alignment % 3) / 2, y: Math.floor(alignment / 3) / 2 },
    fitsCells: fields.tilerendersize === 'grid',
    keepsAspect: fields.fillmode === 'preserve-aspect-fit',
  };
  for (const entry of entriesOf(fields)) {
    const id = readCount(entry.id, "a tile's id");
    await within(`tile ${id}`, async () => {
      const labels = readLabels(entry);
      // A tile of a collection has an image of its own, or a part of one.
      const size = {
        x: readLength(entry.width || entry.imagewidth || tileset.tileSize.x, 'width'),
        y: readLength(entry.height || entry.imageheight || tileset.tileSize.y, 'height'),
      };
      const objects = await readObjects(readObject(entry.objectgroup ?? {}, 'objectgroup'), file, open);
      const shapes = objects.map((object) => ({
        labels: inherit(object.labels, labels),
        figure: object.figure,
        toImage: figureToScreen(object, projectionOf(fields, size.y)),
      }));
      tileset.tiles.set(id, { id, tileset, labels, size, shapes });
    });
  }
  return tileset;
}

/** The tilesets that a map or a template lists, embedded or in files of their own, by first gid. */
export async function readTilesets(list: unknown, file: string, open: Open): Promise<Tileset[]> {
  const tilesets = readArray(list, 'tilesets').map(async (value) => {
    const entry = readObject(value, 'a tileset');
    const firstGid = readCount(entry.firstgid, "a tileset's firstgid");
    const path = entry.source ? resolvePath(file, entry.source) : file;
    const fields = entry.source ? await open(path, 'tileset') : entry;
    return within(`tileset ${JSON.stringify(entry.source ? path : (entry.name ?? ''))}`, () =>
      readTileset(fields, firstGid, path, open),
    );
  });
  return (await Promise.all(tilesets)).sort((a, b) => a.firstGid - b.firstGid);
}

export function readGid(value: unknown): number {
  return typeof value === 'number' && value >>> 0 === value
    ? value
    : refuse('a tile', 'a whole number of 32 bits', value);
}

/** Undefined for an empty cell. */
export function tileOf(gid: number, tilesets: readonly Tileset[], warn: (problem: string) => void): Tile | undefined {
  const number = gid & TILE_BITS;
  if (number === 0) return undefined;
  const tileset = tilesets.findLast(({ firstGid }) => firstGid <= number);
  if (!tileset) throw new Error(`tile ${number} is in none of the tilesets`);
  const id = number - tileset.firstGid;
  const tile = tileset.tiles.get(id);
  // Tiled opens such a map too. It comes of cropping a tileset's image.
  if (!tile && id >= tileset.tileCount) warn(`tileset ${JSON.stringify(tileset.name)} has no tile ${id}`);
  return tile ?? { id, tileset, labels: readLabels({}), size: tileset.tileSize, shapes: [] };
}
