import fc from 'fast-check';
import { computeFlowField } from 'rx-spatial';
import { describe, expect, test } from 'vitest';
import { runs } from '../../support/runs.ts';
import {
  base64,
  DIAGONAL,
  extents,
  HEX_120,
  HORIZONTAL,
  load,
  mapOf,
  points,
  shaped,
  tiles,
  tileset,
  VERTICAL,
} from './maps.ts';

const BAR = { x: 0, y: 0, width: 4, height: 16 };

test('flip bits do not change which tile it is', async () => {
  const map = mapOf([tiles([3, 2147483651, 1610612739, HEX_120 + 3, 2])]);
  expect(await extents(map, { solid: ({ id }) => id === 2 })).toEqual([[0, 0, 64, 16]]);
});

test.each([
  [0, [0, 0, 4, 16]],
  [HORIZONTAL, [12, 0, 16, 16]],
  [DIAGONAL, [0, 0, 16, 4]],
  [DIAGONAL + VERTICAL, [0, 12, 16, 16]],
  [DIAGONAL + HORIZONTAL, [0, 0, 16, 4]],
])('a collision shape is flipped with its tile: %i', async (flags, expected) => {
  expect(await extents(mapOf([tiles([flags + 1])], { tilesets: [shaped([BAR])] }))).toEqual([expected]);
});

test.each([
  ['stands on the bottom left of its cell', {}, 0, [0, -16, 4, 0]],
  ['lies down there when flipped diagonally', {}, DIAGONAL, [0, 8, 16, 12]],
  ['is shifted by the tile offset, which no flip changes', { tileoffset: { x: 1, y: 2 } }, HORIZONTAL, [5, -14, 9, 2]],
  ['is stretched to the cell on request', { tilerendersize: 'grid' }, 0, [0, 0, 8, 8]],
  ['or fitted in it', { tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' }, 0, [6, 0, 8, 8]],
])('a tile of 8 x 32 %s', async (_name, fields, flags, expected) => {
  const tilesets = [shaped([BAR], { tilewidth: 8, tileheight: 32, ...fields })];
  expect(await extents(mapOf([tiles([flags + 1])], { tilesets }))).toEqual([expected]);
});

test('a gid belongs to the last tileset that starts at or before it', async () => {
  const seen = [];
  const tilesets = [tileset({ firstgid: 65, name: 'second' }), tileset({ name: 'first' })];
  await load(mapOf([tiles([66, 64, 0, 66])], { tilesets }), { solid: ({ tileset, id }) => seen.push([tileset, id]) });
  expect(seen).toEqual([
    ['second', 1],
    ['first', 63],
  ]);
});

test.each([undefined, '', 'zlib', 'gzip'])(
  'base64 with compression %j loads as a list does, in chunks too',
  async (compression) => {
    expect(base64([1, 0, 0, 2])).toBe('AQAAAAAAAAAAAAAAAgAAAA==');
    const data = base64([1, 0, 0, HORIZONTAL + 2], compression);
    const layer = tiles([1, 0, 0, 2], 2, { encoding: 'base64', compression });
    const expected = [
      [0, 0, 16, 16],
      [16, 16, 32, 32],
    ];
    expect(await extents(mapOf([layer]))).toEqual(expected);
    expect(await extents(mapOf([{ ...layer, data }]))).toEqual(expected);
    expect(
      await extents(mapOf([{ ...layer, chunks: [{ x: 0, y: 0, width: 2, height: 2, data }] }], { infinite: true })),
    ).toEqual(expected);
  },
);

const chunked = (...xs) => {
  const data = Array.from({ length: 256 }, (_, index) => (index === 0 ? 1 : 0));
  return mapOf([{ type: 'tilelayer', chunks: xs.map((x) => ({ x, y: 0, width: 16, height: 16, data })) }], {
    infinite: true,
  });
};

test('an infinite map is where its chunks are, whatever its stated size', async () => {
  expect(await extents(chunked(-16, 0))).toEqual([
    [-256, 0, -240, 16],
    [0, 0, 16, 16],
  ]);
  expect((await load(chunked(-16, 0))).grid).toEqual({
    width: 32,
    height: 16,
    cellSize: 16,
    origin: { x: -256, y: 0 },
  });
});

test('chunks a billion tiles apart load, without a grid', async () => {
  const { initial, grid } = await load(chunked(0, 1e9));
  expect([initial.length, grid]).toEqual([2, undefined]);
});

test('whole tiles merge where their data is equal, however they are marked', async () => {
  const square = { polygon: points([0, 0], [16, 0], [16, 16], [0, 16]) };
  const entries = [
    { id: 0, objectgroup: { objects: [{ width: 16, height: 16 }] } },
    { id: 1, objectgroup: { objects: [square, BAR] } },
    { id: 3, type: 'ice' },
  ];
  const map = mapOf([tiles([1, DIAGONAL + 2, 3, 4, 1, 1, 1, 4], 4)], { tilesets: [tileset({ tiles: entries })] });
  expect(await extents(map)).toEqual([
    [16, 0, 32, 4],
    [0, 0, 48, 32],
    [48, 0, 64, 32],
  ]);
  expect(await extents(map, { layerOf: (data) => (data.class === 'ice' ? 2 : undefined) })).toEqual([[48, 0, 64, 32]]);
});

test('a body slides across the joints of half tiles', async () => {
  const { frame } = await load(
    mapOf([tiles(Array(8).fill(1))], { tilesets: [shaped([{ y: 8, width: 16, height: 8 }])] }),
  );
  const hero = { shape: { type: 'box', width: 8, height: 8 }, position: { x: 4, y: 4 } };
  expect(frame.moveAndSlide(hero, { x: 120, y: 9 }).position).toEqual({ x: 120, y: 4 });
});

const hexagonal = (staggeraxis, staggerindex) => ({
  orientation: 'hexagonal',
  ...(staggeraxis === 'x' ? { tilewidth: 60, tileheight: 52 } : { tilewidth: 52, tileheight: 60 }),
  hexsidelength: 30,
  staggeraxis,
  staggerindex,
});

/** For each orientation, the centre of a cell as Tiled draws it. */
const ORIENTATIONS = [
  ['oblong', { tileheight: 8 }, (c, r) => [16 * c + 8, 8 * r + 4]],
  ['isometric', { orientation: 'isometric', tilewidth: 32 }, (c, r) => [64 + 16 * (c - r), 8 * (c + r + 1)]],
  ['oblique', { orientation: 'oblique', skewx: 8 }, (c, r) => [16 * c + 8 * r + 12, 16 * r + 8]],
  ['staggered', { orientation: 'staggered', tilewidth: 32 }, (c, r) => [32 * c + 16 + 16 * (r & 1), 8 * r + 8]],
  ['pointy odd', hexagonal('y', 'odd'), (c, r) => [52 * c + 26 + 26 * (r & 1), 45 * r + 30]],
  ['flat even', hexagonal('x', 'even'), (c, r) => [45 * c + 30, 52 * r + 52 - 26 * (c & 1)]],
];

describe.each(ORIENTATIONS)('on a map that is %s', (_name, fields, centerOf) => {
  test('each solid cell is in exactly one entity of its class, and no other cell is in any', async () => {
    const gids = fc.array(fc.constantFrom(0, 1, 1, 1, 1, 1, 2), { minLength: 45, maxLength: 45 });
    const tilesets = [tileset({ tiles: [{ id: 1, class: 'ice' }] })];
    const check = async (lists) => {
      const chunks = lists.map((data, index) => ({ x: 15 - 15 * index, y: -1, width: 15, height: 3, data }));
      const { frame } = await load(mapOf([{ type: 'tilelayer', chunks }], { ...fields, tilesets, infinite: true }));
      for (const { x: left, data } of chunks) {
        const found = data.map((_, index) => {
          const [x, y] = centerOf(left + (index % 15), Math.floor(index / 15) - 1);
          return frame.inCircle({ x, y }, 3).map((entity) => entity.data.class);
        });
        expect(found).toEqual(data.map((gid) => [[], [''], ['ice']][gid]));
      }
    };
    await fc.assert(fc.asyncProperty(fc.tuple(gids, gids, gids), check), runs(8));
  });

  test('there is a grid only for regular cells, and its centres are theirs', async () => {
    const { grid } = await load(mapOf([], fields));
    expect(grid !== undefined).toBe(fields.orientation === 'hexagonal');
    if (!grid) return;
    const field = computeFlowField(grid, []);
    for (let index = 0; index < 16; index++) {
      const [x, y] = centerOf(index % 4, index >> 2);
      const center = field.centerOf(field.cellAt({ x, y }));
      expect(Math.hypot(center.x - x, center.y - y)).toBeLessThan(0.1);
    }
  });
});

test('squashed hexagons have no grid, and a long line of them is split', async () => {
  const { grid, initial } = await load(mapOf([tiles(Array(50).fill(1))], { ...hexagonal('y', 'odd'), tileheight: 40 }));
  expect([grid, initial.length]).toEqual([undefined, 3]);
});

test('on a hexagonal map two of the flags turn a tile', async () => {
  const tilesets = [shaped([{ x: 46, y: 30, point: true }], { tilewidth: 52, tileheight: 60 })];
  for (const [flags, x, y] of [
    [DIAGONAL, 36, 47.3205],
    [HEX_120, 16, 47.3205],
    [DIAGONAL + HORIZONTAL, 16, 12.6795],
  ]) {
    const { initial } = await load(mapOf([tiles([flags + 1])], { ...hexagonal('y', 'odd'), tilesets }));
    expect(initial[0].position).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) });
  }
});

test("an isometric tileset's shapes lie in the plane of the cell, and merge", async () => {
  const grid = { orientation: 'isometric', width: 32, height: 16 };
  const tilesets = [shaped([{ width: 16, height: 16 }], { tilewidth: 32, tileheight: 40, grid })];
  expect(await extents(mapOf([tiles([1, 1])], { orientation: 'isometric', tilewidth: 32, tilesets }))).toEqual([
    [48, 0, 96, 24],
  ]);
});
