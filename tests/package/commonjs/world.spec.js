// Run by Jest 29 with no configuration, in .ci/try-commonjs.
const flat = require('rx-spatial');
const solid = require('rx-spatial/3d');
const { Observable } = require('rxjs');

test('a world runs, on the rxjs of the project', () => {
  const points = [
    [0, 0],
    [4, 0],
    [4, 4],
    [2, 1],
    [0, 4],
  ].map(([x, y]) => ({ x, y }));
  const wall = { shape: { type: 'polygon', points }, position: { x: 0, y: 0 }, data: { hp: 1 } };
  const world = flat.createWorld({ initial: [{ id: 'a', ...wall }] });
  const frame = world.step([flat.op.add('b', wall), flat.op.edit('a', (data) => data.hp++)]);
  expect(frame.contacts()).toMatchObject([{ a: { data: { hp: 2 } }, b: { data: { hp: 1 } } }]);
  expect(world.frames$).toBeInstanceOf(Observable);
});

test('the entry points share one copy of the library', () => {
  expect(solid.SessionError).toBe(flat.SessionError);
  expect(require('rx-spatial/geometry').collide).toBe(flat.collide);
  expect(require('rx-spatial/draw').drawFrame).toBeInstanceOf(Function);
});

test('a compressed Tiled map loads', async () => {
  const data = require('node:zlib')
    .deflateSync(Buffer.from([1, 0, 0, 0]))
    .toString('base64');
  const map = `<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"/>
    <layer><data encoding="base64" compression="zlib">${data}</data></layer></map>`;
  const { initial } = await require('rx-spatial/tiled').loadTiled('map.tmx', { read: () => map, solid: () => true });
  expect(initial).toMatchObject([{ position: { x: 4, y: 4 } }]);
});
