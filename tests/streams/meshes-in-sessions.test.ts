import { createWorld, op, record, replay } from 'rx-spatial/3d';
import { startWith } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { body, vec } from '../lib/geometry3/solids.ts';
import { gridMesh, hills } from '../support/meshes.ts';
import { collect } from '../support/world.ts';

const recorded = (world) => collect(world.frames$.pipe(startWith(world.frame), record()));
const probe = (frame) => frame.raycastAll(vec(3.3, 90, 2.1), vec(3.3, -90, 2.1));

/** Counts the reads of an array's first number from now on. */
function countReads(array) {
  const [first] = array;
  const get = vi.fn(() => first);
  Object.defineProperty(array, 0, { get, enumerable: true });
  return get;
}

describe.each([
  ['mesh', () => gridMesh(hills(8)), 'positions'],
  ['heightfield', () => hills(8), 'heights'],
])('a %s in typed arrays', (_, make, key) => {
  const copiesIn = (text) => text.split(`"${key}"`).length - 1;
  const at = (shape, id, y = id) => ({ id, ...body(shape, vec(0, y, 0)) });

  test('is written once, and prepared once, by a session and by a save', () => {
    const shape = make();
    const world = createWorld({ initial: [at(shape, 1), at(shape, 2), at({ ...shape }, 3)], history: 2 });
    const lines = recorded(world);
    world.step([op.remove(1), op.add(4, at(shape, 4))]);
    for (let tick = 0; tick < 4; tick++) world.step(op.put(2, at(shape, 2, tick)));
    world.enqueue(op.add(5, at(shape, 5)));
    const saved = JSON.stringify(world.save());
    expect([copiesIn(lines.join()), copiesIn(saved)]).toEqual([1, 1]);

    for (const frame of [collect(replay(lines)).at(-1), createWorld({ from: JSON.parse(saved) }).frame]) {
      expect(new Set(frame.entities().map((entity) => entity.shape)).size).toBe(1);
      expect(probe(frame)).toEqual(probe(world.frame));
    }
    expect(probe(world.frame)).toHaveLength(3);
  });

  test('is not read again by ticks that pass it, swap it or move it, even after a restore', () => {
    const [shape, other] = [make(), make()];
    other[key][other[key].length - 1] += 1;
    const saved = JSON.stringify(
      createWorld({ initial: [at(shape, 1), at(shape, 2), at(other, 3), at(other, 4)] }).save(),
    );
    const world = createWorld({ from: JSON.parse(saved) });
    const lines = recorded(world);
    const step = (tick) =>
      world.step([
        op.put(1, at(shape, 1, tick)),
        op.put(2, at(tick % 2 ? shape : other, 2)),
        op.put(3, at(other, 3)),
        op.set(4, { position: vec(tick, 0, 0) }),
      ]);
    for (let tick = 0; tick < 4; tick++) step(tick).changes();
    const shapes = [...world.frame.entities(), ...world.frame.updates()].flatMap((each) => each.shape ?? []);
    const reads = [...new Set(shapes)].map((each) => countReads(each[key]));
    const written = lines.length;
    for (let tick = 4; tick < 10; tick++) step(tick).changes();
    for (const read of reads) expect(read).not.toHaveBeenCalled();
    expect(copiesIn(lines.slice(written).join())).toBe(0);
    expect(probe(collect(replay(lines)).at(-1))).toEqual(probe(world.frame));
  });
});
