// A getter on an argument, or a `where`, may ask the library anything while another call is under way.
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { describe, expect, test } from 'vitest';

const POINTS = [
  [0, 0, 0],
  [2, 0, 0],
  [0, 2, 1],
  [1, 1, -1],
];

/** Calls by name, each as a function and its arguments. Different seeds give different arguments. */
function callsOf(library, dimension) {
  const vec = (x, y, z = 0) => (dimension === 2 ? { x, y } : { x, y, z });
  const ball = (radius) => ({ type: dimension === 2 ? 'circle' : 'sphere', radius });
  const hull = { type: dimension === 2 ? 'polygon' : 'hull', points: POINTS.map((point) => vec(...point)).slice(0, 3) };
  const turn = (by) => (dimension === 2 ? { angle: by } : { rotation: { x: 0, y: 0, z: by, w: 1 } });
  const placed = (shift) =>
    Array.from({ length: 30 }, (_, id) => ({
      id,
      shape: id % 2 ? hull : ball(1),
      position: vec(4 * (id % 6) + shift, 4 * Math.floor(id / 6)),
      layer: id % 5 ? 1 : 2,
    }));
  const world = library.createWorld({ initial: placed(0) });
  const frame = world.step(placed(0.5).map(({ id, position }) => library.op.set(id, { position })));
  return (seed, where) => {
    const [from, to] = [vec(-2, 1 + 7 * seed), vec(20 - 9 * seed, 9 - 8 * seed)];
    const body = { shape: seed ? ball(2) : hull, position: vec(2.7 + 7 * seed, 1.5), ...turn(0.3 + seed) };
    const other = { shape: hull, position: vec(3 + 6 * seed, 2), ...turn(1 - seed) };
    const sector = { origin: from, direction: vec(1, seed), angle: 2, radius: 12 + seed };
    const queries = {
      entities: [{ where }],
      overlapping: [body, { where }],
      inCircle: [to, 5, { where }],
      inSector: [sector, { where, anchor: 1 + seed, ...(dimension === 2 && { blockedBy: 2 }) }],
      nearest: [to, 4, { where }],
      raycast: [from, to, { where }],
      raycastAll: [from, to, { where }],
      sweep: [body, to, { where }],
      ...(dimension === 2 && { moveAndSlide: [body, to, { where }], visibleRegion: [sector, { where, blockedBy: 2 }] }),
    };
    const pure = {
      collide: [body, other],
      distance: [body, { ...other, position: to }],
      sectorOverlaps: [sector, body],
    };
    const asked = (view, prefix) =>
      Object.entries(queries).map(([name, values]) => [prefix + name, view[name].bind(view), values]);
    return [
      ...asked(frame, ''),
      ...asked(frame.at(0.5), 'past '),
      ['hits', (cast) => frame.hits(cast).hits, [{ op: 'cast', id: 0, sector, at: 0.25 }]],
      ...Object.entries(pure).map(([name, values]) => [name, library[name], values]),
    ];
  };
}

/** The same value, but reading any field of it, however deep, first calls `onRead`. */
function watched(value, onRead) {
  if (typeof value !== 'object') return value;
  return new Proxy(value, { get: (target, key) => onRead() ?? watched(target[key], onRead) });
}

describe.each([
  [2, flat],
  [3, solid],
])('in %dD', (dimension, library) => {
  const calls = callsOf(library, dimension);
  const others = calls(1, undefined);
  const askEverything = () => {
    for (const [, call, values] of others) call(...values);
  };
  const names = others.map(([name], index) => [name, index]);

  test.each(names)('%s is not disturbed by calls from its getters and its filter', (_name, index) => {
    const [, call, plain] = calls(0, undefined)[index];
    const expected = call(...plain);
    expect(call(...plain.map((value) => watched(value, askEverything)))).toEqual(expected);
    expect(call(...calls(0, () => askEverything() ?? true)[index][2])).toEqual(expected);
  });
});
