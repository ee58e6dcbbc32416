import fc from 'fast-check';
import { distance } from 'rx-spatial';
import { expect, test } from 'vitest';
import { float } from '../../support/geometry.ts';
import { runs } from '../../support/runs.ts';
import { extents, HORIZONTAL, load, mapOf, points, shaped, things, tileset, VERTICAL } from './maps.ts';

const entitiesOf = async (...objects) => (await load(mapOf([things(...objects)]))).initial;
const property = (name, value) => ({ name, type: typeof value, value });

test('a rectangle turns about its stored corner', async () => {
  const object = { x: 32, y: 16, width: 20, height: 10, rotation: 90 };
  expect(await entitiesOf(object)).toEqual([
    {
      id: 'object:1',
      shape: { type: 'box', width: 20, height: 10 },
      position: { x: 27, y: 26 },
      angle: Math.PI / 2,
      layer: 1,
      data: { layer: 'Things', name: '', class: '', properties: {} },
    },
  ]);
  expect(await extents(mapOf([things(object)]))).toEqual([[22, 16, 32, 36]]);
});

test('a tile object hangs from its bottom left corner, unless its tileset or its map says otherwise', async () => {
  const box = { x: 32, y: 48, width: 16, height: 16 };
  const layers = [things({ ...box, gid: 1 })];
  expect(await extents(mapOf([...layers, things(box)]))).toEqual([
    [32, 32, 48, 48],
    [32, 48, 48, 64],
  ]);
  expect(await extents(mapOf(layers, { tilesets: [tileset({ objectalignment: 'right' })] }))).toEqual([
    [16, 40, 32, 56],
  ]);
  expect(await extents(mapOf(layers, { orientation: 'isometric', tilewidth: 32 }))).toEqual([[40, 24, 56, 40]]);
});

test('an isometric rectangle is a diamond', async () => {
  const { initial } = await load(
    mapOf([things({ width: 16, height: 16 })], { orientation: 'isometric', tilewidth: 32 }),
  );
  expect(initial).toMatchObject([
    { position: { x: 64, y: 8 }, shape: { points: points([0, 8], [-16, 0], [0, -8], [16, 0]) } },
  ]);
});

test('round objects stay round', async () => {
  const at = { x: 10, y: 20, width: 8 };
  expect(await entitiesOf({ ...at, height: 8, ellipse: true }, { ...at, height: 20, capsule: true })).toMatchObject([
    { shape: { type: 'circle', radius: 4 }, position: { x: 14, y: 24 } },
    { shape: { type: 'capsule', length: 12, radius: 4 }, position: { x: 14, y: 30 }, angle: Math.PI / 2 },
  ]);
});

test('a collision shape follows any flip, scale and turn of its tile object, to a quarter of a pixel', async () => {
  const turn = ([x, y], degrees) => {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    return [cos * x - sin * y, sin * x + cos * y];
  };
  const size = fc.oneof(fc.constantFrom(8, 16), float(1, 200));
  const degrees = fc.oneof(fc.constantFrom(0, 90, -90, 180), float(-360, 360));
  const placed = fc.record({ width: size, height: size, rotation: degrees });
  /** A point of the outline, from the centre, in the direction of (x, y). */
  const outlines = {
    rectangle: (x, y, a, b) => [Math.sign(x) * a, Math.sign(y) * b],
    ellipse: (x, y, a, b) => [x * a, y * b],
    capsule: (x, y, a, b, r = Math.min(a, b)) => [Math.sign(x) * (a - r) + x * r, Math.sign(y) * (b - r) + y * r],
  };
  const check = async (kind, shape, object, flipX, flipY) => {
    const gid = 1 + (flipX ? HORIZONTAL : 0) + (flipY ? VERTICAL : 0);
    const tilesets = [shaped([{ ...shape, x: 3, y: 5, [kind]: true }])];
    const {
      initial: [body],
    } = await load(mapOf([things({ ...object, gid })], { tilesets }));
    for (let step = 0; step < 24; step++) {
      const outline = outlines[kind](...turn([1, 0], 15 * step + 7), shape.width / 2, shape.height / 2);
      const gapAt = (grown) => {
        const [u, v] = turn(
          [outline[0] * grown + shape.width / 2, outline[1] * grown + shape.height / 2],
          shape.rotation,
        );
        const [across, down] = [flipX ? 13 - u : u + 3, flipY ? 11 - v : v + 5];
        const [x, y] = turn([(across * object.width) / 16, ((down - 16) * object.height) / 16], object.rotation);
        return distance(body, { shape: { type: 'point' }, position: { x, y } });
      };
      expect(gapAt(1)).toBeLessThanOrEqual(0.25);
      expect(gapAt(1.001)).toBeGreaterThan(0);
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(outlines)), placed, placed, fc.boolean(), fc.boolean(), check),
    runs(150),
  );
});

test('the offsets of a layer and its groups add up, hidden or not', async () => {
  const layer = { ...things({ x: 10, y: 10, point: true }), offsety: 4, visible: false };
  expect(await extents(mapOf([{ type: 'group', offsetx: 8, layers: [layer] }]))).toEqual([[18, 14, 18, 14]]);
});

test('type and class are the same thing', async () => {
  expect((await entitiesOf({ type: 'wall' }, { class: 'wall' })).map(({ data }) => data.class)).toEqual([
    'wall',
    'wall',
  ]);
});

test('a polyline is segments, text and images are nothing, and ids never clash', async () => {
  const objects = things(
    { x: 1, polyline: points([0, 0], [4, 0], [4, 4]) },
    { text: {} },
    { id: 1 },
    { id: undefined },
  );
  const { initial } = await load(mapOf([objects, { type: 'imagelayer' }]));
  expect(initial.map(({ id, shape }) => `${id} ${shape.type}`)).toEqual([
    'object:1 segment',
    'object:1:1 segment',
    'object:#1 point',
    'object:#2 point',
  ]);
});

test('what is no valid shape does not lose the level', async () => {
  const bowTie = { polygon: points([0, 0], [4, 4], [4, 0], [0, 4]) };
  const odd = [{ polygon: [] }, { polyline: points([1, 1]) }, { ellipse: true, width: 4 }, { width: -4, height: 4 }];
  const map = mapOf([things(bowTie, ...odd, { gid: 9 })], { tilesets: [tileset({ tilecount: 4 })] });
  const { initial, warnings } = await load(map);
  expect(initial.map(({ shape }) => shape.type).join(' ')).toBe(
    'segment segment segment segment point point box box box',
  );
  expect(warnings).toEqual([
    expect.stringMatching(/^layer "Things": object 1: its polygon crosses itself at \(2, 2\)/),
    'layer "Things": object 6: tileset "set" has no tile 8',
  ]);
});

test('an object inherits from its template, then its collision shape, then its tile', async () => {
  const labelled = (name, ...keys) => ({ properties: keys.map((key) => property(key, name)) });
  const shape = { width: 4, height: 4, ...labelled('shape', 'a', 'b', 'c') };
  const files = {
    'sets/coins.tsj': tileset({
      tiles: [{ id: 1, type: 'coin', ...labelled('tile', 'a', 'b', 'c', 'd'), objectgroup: { objects: [shape] } }],
    }),
    'templates/coin.tj': {
      tileset: { firstgid: 1, source: '../sets/coins.tsj' },
      object: { gid: 2, name: 'Coin', width: 32, height: 32, ...labelled('template', 'a', 'b') },
    },
  };
  const template = 'templates/coin.tj';
  const map = mapOf([
    things({ template, y: 32, ...labelled('object', 'a') }, { template, y: 32, gid: 1, name: 'Box', width: 8 }),
  ]);
  expect(await extents(map, { files })).toEqual([
    [0, 0, 8, 8],
    [0, 0, 8, 32],
  ]);
  expect((await load(map, { files })).initial.map(({ data }) => data)).toEqual([
    { layer: 'Things', name: 'Coin', class: 'coin', properties: { a: 'object', b: 'template', c: 'shape', d: 'tile' } },
    { layer: 'Things', name: 'Box', class: '', properties: { a: 'template', b: 'template' } },
  ]);
});

test("layerOf gives the bits, and sees the layer's own class and properties", async () => {
  const layer = { ...things({ name: 'kept' }, { name: 'dropped' }), class: 'traps', properties: [property('bits', 4)] };
  const layerOf = ({ name }, { class: kind, properties }) =>
    name === 'kept' && kind === 'traps' ? properties.bits : undefined;
  expect((await load(mapOf([layer]), { layerOf })).initial).toMatchObject([{ layer: 4 }]);
});
