// A Tiled map in each orientation, with flipped tiles and turned, scaled and rounded shapes, and the contacts in it.
import { createWorld } from 'rx-spatial';
import { loadTiled } from 'rx-spatial/tiled';
import { random } from '../support/scenes.ts';

export async function playTiled(emit) {
  const next = random(7);
  const below = (count) => Math.floor(next() * count);
  const gid = () => 1 + below(2) + below(16) * 0x10000000;
  const shape = (kind) => ({
    x: next() * 40,
    y: next() * 40,
    width: next() * 30,
    height: next() * 30,
    rotation: next() * 360,
    ...kind,
  });
  const shapes = () => [{}, { ellipse: true }, { capsule: true }].map(shape);
  for (const orientation of ['orthogonal', 'oblique', 'isometric', 'staggered', 'hexagonal']) {
    const size = { tilewidth: 28, tileheight: 32 };
    const tilesets = [{ firstgid: 1, ...size, tiles: [{ id: 0, objectgroup: { objects: shapes() } }] }];
    const layers = [
      { type: 'tilelayer', data: Array.from({ length: 9 }, gid) },
      { type: 'objectgroup', objects: [...shapes(), shape({ gid: gid() }), shape({ gid: 1 })] },
    ];
    const map = { orientation, width: 3, height: 3, ...size, skewx: 5, hexsidelength: 16, tilesets, layers };
    const level = await loadTiled('map', { read: () => JSON.stringify(map), solid: () => true });
    emit(level);
    emit(
      createWorld(level)
        .frame.contacts()
        .map(({ a, b }) => [a.id, b.id]),
    );
  }
}
