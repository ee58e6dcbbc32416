import { loadTiled } from 'rx-spatial/tiled';
import { expect, test } from 'vitest';
import { base64, load, mapOf, points, things, tiles, tileset } from './maps.ts';

const xmlMap = (inner, attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" ${attributes}>
 <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"/>
 ${inner}
</map>
`;
const xmlLayer = (data) => xmlMap(`<layer id="1" name="Tiles" width="2" height="2">${data}</layer>`);
const withoutFrame = ({ frame: _, ...level }) => level;

test.each([
  '<data encoding="csv">\n1,0,\n0,2147483650\n</data>',
  '<data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2"/></data>',
  `<data encoding="base64">\n  ${base64([1, 0, 0, 2])}\n </data>`,
  `<data encoding="base64" compression="gzip"><chunk x="0" y="0" width="2" height="2">${base64([1, 0, 0, 2], 'gzip')}</chunk></data>`,
])('XML gives what JSON does, also with a byte order mark and CRLF: %j', async (data) => {
  const expected = withoutFrame(await load(mapOf([tiles([1, 0, 0, 2], 2)], { width: 2, height: 2 })));
  expect(withoutFrame(await load(xmlLayer(data)))).toEqual(expected);
  expect(withoutFrame(await load(`\ufeff${xmlLayer(data).replaceAll('\n', '\r\n')}`))).toEqual(expected);
});

test('an empty layer of an infinite map is no error', async () => {
  expect(
    (await load(xmlMap('<layer width="2" height="2"><data encoding="csv"/></layer>', 'infinite="1"'))).initial,
  ).toEqual([]);
});

test('properties of every type read alike from XML and JSON', async () => {
  const xml = xmlMap(`<group><objectgroup name="Things"><object id="1" name="007" x="1.5"><properties>
    <property name="code" value="007 &amp; &lt;b&gt;"/><property name="hp" type="int" value="3"/>
    <property name="open" type="bool" value="false"/><property name="note">two\nlines</property>
    <property name="__proto__" type="class"><properties><property name="x" type="float" value="0.5"/></properties></property>
    <property name="loot" type="list"><item type="object" value="4"/><item value="key"/></property>
  </properties><polyline points="0,0 4,-2.5"/></object></objectgroup></group>`);
  const loot = [
    { type: 'object', value: 4 },
    { type: 'string', value: 'key' },
  ];
  const entries = [
    ['code', '007 & <b>'],
    ['hp', 3],
    ['open', false],
    ['note', 'two\nlines'],
    ['__proto__', { x: 0.5 }],
  ];
  const properties = [...entries, ['loot', loot]].map(([name, value]) => ({ name, value }));
  const { initial } = await load(
    mapOf([things({ name: '007', x: 1.5, properties, polyline: points([0, 0], [4, -2.5]) })]),
  );
  expect(Object.entries(initial[0].data.properties)).toEqual([...entries, ['loot', [4, 'key']]]);
  expect((await load(xml)).initial).toEqual(initial);
});

test('JSON from before Tiled 1.2 loads', async () => {
  const tilesets = [tileset({ tiles: { 1: { type: 'ice' } }, tileproperties: { 0: { hard: true } } })];
  const { initial } = await load(mapOf([tiles([1, 2]), things({ properties: { hp: 1 } })], { tilesets }));
  expect(initial.map(({ data }) => [data.class, data.properties])).toEqual([
    ['', { hard: true }],
    ['ice', {}],
    ['', { hp: 1 }],
  ]);
});

test.each([
  ['map.tmj', './a b.tsj', 'a b.tsj'],
  ['./map.tmj', '../a.tsj', './../a.tsj'],
  ['../maps/map.tmj', '../../a.tsj', '../../a.tsj'],
  ['/game/maps/map.tmj', '../sets/a.tsj', '/game/sets/a.tsj'],
  ['maps/map.tmj', '/sets/a.tsj', '/sets/a.tsj'],
  ['C:\\game\\maps\\map.tmj', '../a.tsj', 'C:\\game/a.tsj'],
  ['maps/map.tmj', 'D:/a.tsj', 'D:/a.tsj'],
  ['https://example.com/maps/map.tmj?from=a/b', '../a.tsj', 'https://example.com/a.tsj'],
])('from %s, %s is read once, as %s', async (path, source, expected) => {
  const asked = [];
  const map = mapOf([], { tilesets: [1, 9].map((firstgid) => ({ firstgid, source })) });
  await loadTiled(path, { read: async (name) => JSON.stringify(asked.push(name) === 1 ? map : tileset()) });
  expect(asked).toEqual([path, expected]);
});

const packed = (data, compression, fields) =>
  mapOf([tiles([1, 1], 2, { encoding: 'base64', compression, data, ...fields })]);

test.each([
  ['zstd', packed('AAAA', 'zstd'), 'map "map": layer "Tiles": "zstd" compression is not supported'],
  ['a bomb', packed(base64(new Uint32Array(5e6), 'zlib'), 'zlib'), 'inflates past the 2 tiles of its stated size'],
  ['a vast stated size', packed('AAAA', 'zlib', { width: 1e6, height: 1e6 }), 'at most 67108864 tiles'],
  ['too few tiles', packed(base64([1], 'gzip'), 'gzip'), 'has 1 tiles, not 2 x 1'],
  ['too many tiles', mapOf([tiles([1, 1, 1], 2, { height: 1 })]), 'has 3 tiles, not 2 x 1'],
  ['cut zlib', packed(base64([1, 1], 'zlib').slice(0, 12), 'zlib'), 'compressed data is damaged'],
  ['a wrong checksum', packed(`${base64([1, 1], 'zlib').slice(0, -8)}AAAAAAAA`, 'zlib'), 'compressed data is damaged'],
  ['a null for a number', mapOf([things({ x: null })]), 'x must be a finite number, not null'],
  ['bad base64', packed('!!!'), 'not valid base64'],
  ['bad CSV', xmlLayer('<data encoding="csv">1,x,0,0</data>'), 'not valid CSV'],
  ['an unknown encoding', xmlLayer('<data encoding="hex">01</data>'), 'not "hex"'],
  ['a tile that is no number', mapOf([tiles([1, '1'])]), 'a tile must be a whole number of 32 bits, not "1"'],
  ['a tile without a tileset', mapOf([tiles([1])], { tilesets: [] }), 'tile 1 is in none of the tilesets'],
  [
    'a missing tileset',
    mapOf([], { tilesets: [{ firstgid: 1, source: 'a.tsx' }] }),
    'cannot read the tileset "a.tsx": no such file',
  ],
  ['a missing template', mapOf([things({ template: 'a.tx' })]), 'object 1: cannot read the template "a.tx"'],
  [
    'a map as a tileset',
    mapOf([], { type: 'map', tilesets: [{ firstgid: 1, source: 'map' }] }),
    'no Tiled tileset: its type is "map"',
  ],
  [
    'a bad number',
    xmlMap('<objectgroup><object id="3" x="1,5"/></objectgroup>'),
    'object 3: x must be a finite number, not "1,5"',
  ],
  ['an unknown orientation', mapOf([], { orientation: 'triangular' }), 'not "triangular"'],
  ['an unknown layer', mapOf([{ type: 'voxels' }]), 'not "voxels"'],
  ['an empty file', '', 'it is empty'],
  ['a picture', '\x89PNG', 'neither XML nor JSON'],
  ['a web page', '<html></html>', 'its type is "html"'],
  ['cut XML', xmlLayer('').slice(0, -8), /cannot read the map "map": Missing end tag/],
  ['other JSON', { levels: [] }, 'it has no layers'],
])('%s is named in an error', async (_name, map, message) => {
  await expect(load(map)).rejects.toThrow(message);
});

test('bad options are named in an error', async () => {
  await expect(loadTiled('map', {})).rejects.toThrow('read is missing');
  await expect(loadTiled('map', { read: () => new Uint8Array(1) })).rejects.toThrow('must be the text of the file');
  await expect(load(mapOf([]), { solid: ['Walls'] })).rejects.toThrow('solid must be a function');
  await expect(load(mapOf([things({})]), { layerOf: () => 'wall' })).rejects.toThrow('the result of layerOf');
});
