// The entities of an object layer.
import type { Fields } from '../core/input/check.ts';
import { type Affine, inTurn, scaling, translation } from './affine.ts';
import { bodiesOf } from './bodies.ts';
import { within } from './errors.ts';
import { inherit, type Labels } from './labels.ts';
import type { Layout } from './layout.ts';
import { addEntity, claimId, kindOf, type LayerContext, type Level, partId } from './level.ts';
import { type Figure, figureToScreen, type MapObject, placeOf, poseOf, readObjects } from './objects.ts';
import { imageToBox } from './tile-image.ts';
import { readGid, readTilesets, type Tile, type Tileset, tileOf } from './tilesets.ts';

interface Part {
  readonly labels: Labels;
  readonly figure: Figure;
  readonly toScreen: Affine;
}

/** The collision shapes of a tile object, or else its box. */
function partsOfTile(object: MapObject, tile: Tile, gid: number, layout: Layout): Part[] {
  const { labels, size, tileset, shapes } = tile;
  const box = { x: object.figure.width || size.x, y: object.figure.height || size.y };
  const anchor = tileset.anchor ?? layout.anchor;
  const imageToScreen = inTurn(
    imageToBox(tile, gid, box, layout.hexagonal),
    translation(-anchor.x * box.x, (1 - anchor.y) * box.y),
    poseOf(object, layout.projection),
  );
  const image: Figure = { kind: 'rectangle', width: size.x, height: size.y, points: [] };
  return (shapes.length > 0 ? shapes : [{ labels, figure: image, toImage: scaling(1, 1) }]).map((shape) => ({
    labels: inherit(object.labels, shape.labels),
    figure: shape.figure,
    toScreen: inTurn(shape.toImage, imageToScreen),
  }));
}

export async function loadObjectLayer(level: Level, layer: LayerContext, fields: Fields): Promise<void> {
  const { layout, open } = level;
  const byTemplate = new Map<string, readonly Tileset[]>();

  async function tilesetsOf({ template }: MapObject): Promise<readonly Tileset[]> {
    if (!template?.tileset) return template ? [] : level.tilesets;
    const tilesets = byTemplate.get(template.path) ?? (await readTilesets([template.tileset], template.path, open));
    byTemplate.set(template.path, tilesets);
    return tilesets;
  }

  async function load(object: MapObject): Promise<void> {
    const warn = (problem: string) => layer.warn(`${placeOf(object.id)}: ${problem}`);
    const gid = readGid(object.gid ?? 0);
    const tile = tileOf(gid, await tilesetsOf(object), warn);
    const parts = tile
      ? partsOfTile(object, tile, gid, layout)
      : [{ ...object, toScreen: figureToScreen(object, layout.projection) }];
    const id = claimId(level, 'object', object.id);
    let count = 0;
    for (const { labels, figure, toScreen } of parts) {
      const kind = kindOf(level, layer, labels);
      if (kind)
        for (const body of bodiesOf(figure, toScreen, warn))
          addEntity(level, partId(id, count++), body, layer.offset, kind);
    }
  }

  for (const object of await readObjects(fields, level.path, open))
    await within(placeOf(object.id), () => load(object));
}
