import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { computeFlowField, createWorld } from 'rx-spatial';
import { loadTiled } from 'rx-spatial/tiled';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../support/commands.ts';
import { hasShared, readShared, sharedPath } from '../../support/shared.ts';

const { write } = scratchFolder();
const read = (path) => readFile(path, 'utf8');

async function open(name, options) {
  const level = await loadTiled(sharedPath(`data/levels/${name}`), { read, ...options });
  const { frame } = createWorld({ initial: level.initial });
  expect(frame.size).toBe(level.initial.length);
  return { ...level, frame };
}

/** Whether anything lies at the centre of each cell, row by row. */
function occupied(frame, { width, height, cellSize, origin }, filter) {
  return Array.from({ length: width * height }, (_, index) => {
    const center = {
      x: origin.x + ((index % width) + 0.5) * cellSize,
      y: origin.y + (Math.floor(index / width) + 0.5) * cellSize,
    };
    return frame.inCircle(center, 0, filter).length > 0;
  });
}

describe.skipIf(!hasShared)('real levels', () => {
  test('the platformer is solid where its tiles say so', async () => {
    const { frame, grid } = await open('phaser/level.json', { solid: ({ properties }) => properties.collides });
    const { layers, tilesets } = JSON.parse(readShared('data/levels/phaser/level.json'));
    const whole = tilesets[0].tiles.filter(
      (tile) => !tile.objectgroup && tile.properties?.some(({ name, value }) => name === 'collides' && value),
    );
    const expected = layers[1].data.map((gid) => whole.some(({ id }) => id + 1 === gid % 2 ** 28));
    expect(expected).toContain(true);
    expect(occupied(frame, grid, { where: ({ id }) => id.startsWith('layer:2:wall') })).toEqual(expected);
    expect(frame.get('object:14')).toMatchObject({ position: { x: 100, y: 250 }, data: { name: 'Spawn Point' } });
  });

  test('the city names its missing template, and loads once it has one', async () => {
    await expect(open('excalibur/formats/example-city.tmj')).rejects.toThrow(/template ".*formats.cone\.tx"/);
    const { frame, grid } = await open('excalibur/formats/example-city.tmj', {
      read: (path) => (path.endsWith('.tx') ? '<template><object/></template>' : read(path)),
      solid: (tile) => tile.layer === 'Solid',
    });
    const { layers, tilesets } = JSON.parse(readShared('data/levels/excalibur/formats/example-city.tmj'));
    const shaped = tilesets[0].tiles.filter((tile) => tile.objectgroup).map(({ id }) => id + 1);
    const gids = layers[2].data.map((gid) => gid % 2 ** 28);
    const unshaped = (_, index) => !shaped.includes(gids[index]);
    expect(
      occupied(frame, grid, { where: (entity) => entity.data.layer === 'Solid' && entity.id.includes('wall') }).filter(
        unshaped,
      ),
    ).toEqual(gids.map(Boolean).filter(unshaped));
    expect(frame.get('object:49').position).toEqual({ x: 144, y: 199.5 });
  });

  test('a compressed map loads, though one of its polygons crosses itself', async () => {
    const { frame, grid, warnings } = await open('excalibur/formats/test-zlib.json', {
      solid: (tile) => tile.layer === 'Board',
    });
    expect(occupied(frame, grid)).not.toContain(false);
    expect(warnings).toEqual([expect.stringContaining('object 14')]);
  });

  test('an infinite map has a coin from a template', async () => {
    const { frame } = await open('excalibur/orthogonal-infinite/orthogonal-infinite.tmj');
    expect(frame.get('object:2')).toMatchObject({
      shape: { type: 'polygon' },
      data: { name: 'Coin', class: 'Collectable', properties: { item: 'coin', tileset: 'prop' } },
    });
    expect(frame.get('object:1').data.properties.listprop1).toEqual([0.1, 0.5]);
  });

  test('every kind of object loads', async () => {
    const { frame } = await open('sti/tmx/objects.tmx');
    expect(frame.size).toBe(41);
    expect(frame.get('object:2').position).toEqual({ x: expect.closeTo(224), y: expect.closeTo(80) });
  });

  test("each of a hexagonal map's blocks stands on a cell's centre or between two", async () => {
    const { initial, grid } = await open('bevy/maps/hexagonal/infinite_flat_top_even.tmx', {
      solid: ({ id }) => id === 5,
    });
    const field = computeFlowField(grid, []);
    const walls = initial.filter(({ id }) => id.includes('wall'));
    expect(walls.length).toBeGreaterThan(5);
    for (const { position, shape } of walls) {
      const first = { x: position.x, y: position.y + Math.min(...shape.points.map(({ y }) => y)) + 26 };
      const center = field.centerOf(field.cellAt(first));
      expect(Math.hypot(center.x - first.x, center.y - first.y)).toBeLessThan(1);
    }
  });

  test("the manual's recipe loads an LDtk project", async () => {
    const page = readFileSync(new URL('../../../docs/tiled.md', import.meta.url), 'utf8');
    const { fromLdtk } = await import(write('ldtk.ts', /## LDtk[\s\S]*?```ts([\s\S]*?)```/.exec(page)[1]));
    const { levels } = JSON.parse(readShared('data/levels/ldtk/Typical_2D_platformer_example.ldtk'));
    const { frame } = createWorld({ initial: levels.flatMap((level) => fromLdtk(level, 'Collisions', [1, 3])) });
    for (const { worldX, worldY, layerInstances } of levels) {
      const { __cWid: width, __cHei: height, intGridCsv } = layerInstances[2];
      const grid = { width, height, cellSize: 16, origin: { x: worldX, y: worldY } };
      expect(occupied(frame, grid, { mask: 1 })).toEqual(intGridCsv.map((value) => value === 1 || value === 3));
    }
    expect(frame.entities({ where: ({ data }) => data === 'Player' })).toMatchObject([
      { position: { x: 184, y: 196 } },
    ]);
  });
});
