// A map of 1,000 x 1,000 tiles, loaded into a world, against the least that any loader must do: parse the file, and add
// walls that are merged already.
import assert from 'node:assert/strict';
import { deflateSync, inflateSync } from 'node:zlib';
import { parseXml } from '@rgrove/parse-xml';
import { createWorld } from 'rx-spatial';
import { loadTiled } from 'rx-spatial/tiled';
import { median } from '../race.ts';

const SIDE = 1000;
const [FLOORS, WALLS] = [8, 8];

/** Rooms of 20 x 20 with doors and a few pillars. Each cell has one of several looks, as in a map made with a terrain brush. */
function dungeon() {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  return Array.from({ length: SIDE * SIDE }, (_, index) => {
    const [x, y] = [(index % SIDE) % 20, Math.floor(index / SIDE) % 20];
    const wall = (x === 0 && y !== 10) || (y === 0 && x !== 10) || below(200) === 0;
    return wall ? 1 + FLOORS + below(WALLS) : 1 + below(FLOORS);
  });
}

function formatsOf(gids) {
  const tileset = { firstgid: 1, tilewidth: 16, tileheight: 16 };
  const size = { width: SIDE, height: SIDE, tilewidth: 16, tileheight: 16 };
  const json = (layer) => JSON.stringify({ ...size, tilesets: [tileset], layers: [{ type: 'tilelayer', ...layer }] });
  const attributes = (fields) =>
    Object.entries(fields)
      .map(([name, value]) => `${name}="${value}"`)
      .join(' ');
  const data = deflateSync(Uint32Array.from(gids)).toString('base64');
  return [
    ['JSON', json({ data: gids }), JSON.parse],
    [
      'XML with CSV',
      `<map ${attributes(size)}><tileset ${attributes(tileset)}/><layer><data encoding="csv">${gids}</data></layer></map>`,
      (text) => JSON.parse(`[${parseXml(text).root.text}]`),
    ],
    [
      'JSON with zlib',
      json({ encoding: 'base64', compression: 'zlib', data }),
      (text) => inflateSync(Buffer.from(JSON.parse(text).layers[0].data, 'base64')),
    ],
  ];
}

/** On all threads, so that garbage collection counts. `race` cannot wait for a promise. */
async function cpuTimeOf(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function check({ frame }, gids) {
  const area = frame.entities().reduce((sum, { shape }) => sum + (shape.width * shape.height) / 256, 0);
  assert.equal(area, gids.filter((gid) => gid > FLOORS).length);
  for (let index = 0; index < gids.length; index += 97) {
    const center = { x: (index % SIDE) * 16 + 8, y: Math.floor(index / SIDE) * 16 + 8 };
    assert.equal(frame.inCircle(center, 0).length, gids[index] > FLOORS ? 1 : 0);
  }
}

async function run() {
  const gids = dungeon();
  const rows = [];
  for (const [format, text, parse] of formatsOf(gids)) {
    const load = () => loadTiled('map', { read: () => text, solid: ({ id }) => id >= FLOORS });
    const { initial } = await load();
    check(createWorld({ initial }), gids);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < 11; round++) {
      ours.push(await cpuTimeOf(async () => createWorld({ initial: (await load()).initial })));
      theirs.push(await cpuTimeOf(() => [parse(text), createWorld({ initial })]));
    }
    rows.push({
      work: `1,000 x 1,000 tiles in ${format}, into ${initial.length.toLocaleString('en-US')} walls`,
      ours: median(ours.slice(2)),
      peer: 'parsing, and adding the walls',
      theirs: median(theirs.slice(2)),
      target: 0.5,
    });
  }
  return { rows };
}

export const scenes = [{ name: 'tiled', run }];
