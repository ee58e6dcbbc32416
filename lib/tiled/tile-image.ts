// Where Tiled draws a tile's image, and so its collision shapes. See "Global Tile IDs" in Tiled's format reference.
import type { Vec } from '../core/types/geometry2.ts';
import { type Affine, inTurn, linear, rotation, scaling, translation } from './affine.ts';
import type { Tile } from './tilesets.ts';

const HORIZONTAL = 0x80000000;
const VERTICAL = 0x40000000;
/** On a hexagonal map it means a turn of 60 degrees instead. */
const DIAGONAL = 0x20000000;
const HEXAGONAL_120 = 0x10000000;

/** From a tile's image to a box of the given size, whose bottom left corner is the origin. */
export function imageToBox({ size, tileset }: Tile, gid: number, box: Vec, hexagonal: boolean): Affine {
  const stretch = { x: size.x === 0 ? 1 : box.x / size.x, y: size.y === 0 ? 1 : box.y / size.y };
  const least = Math.min(stretch.x, stretch.y);
  const scale = tileset.keepsAspect ? { x: least, y: least } : stretch;
  const swapped = !hexagonal && (gid & DIAGONAL) !== 0;
  const [width, height] = swapped ? [box.y, box.x] : [box.x, box.y];
  return inTurn(
    translation(-size.x / 2, -size.y / 2),
    scaling(scale.x, scale.y),
    swapped ? linear({ x: 0, y: 1 }, { x: 1, y: 0 }) : scaling(1, 1),
    scaling(gid & HORIZONTAL ? -1 : 1, gid & VERTICAL ? -1 : 1),
    rotation(hexagonal ? (gid & DIAGONAL ? 60 : 0) + (gid & HEXAGONAL_120 ? 120 : 0) : 0),
    translation(width / 2 + tileset.offset.x * scale.x, tileset.offset.y * scale.y - height / 2),
  );
}
