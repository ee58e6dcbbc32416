import fc from 'fast-check';
import { createWorld, distance, interest, op, overlaps } from 'rx-spatial/3d';
import { expect, test } from 'vitest';
import { about, box, capsule, KINDS, sphere, vec, Y } from '../lib/geometry3/solids.ts';
import { forAll } from '../support/geometry.ts';
import { collect, idsOf } from '../support/world.ts';

const [UNIT, WALL, EYE] = [1, 2, 4];
const at = (id, shape, x, y, z, more) => ({ id, shape, position: vec(x, y, z), ...more });

test.each(KINDS)('a continuous part touches what the world between ticks says that it does, on %s', (_name, kind) => {
  const pose = kind.body(2).map(({ shape, ...rest }) => rest);
  const targets = fc.array(kind.body(5), { minLength: 6, maxLength: 6 });
  forAll(25, [kind.shape, fc.array(pose, { minLength: 4, maxLength: 4 }), targets], (shape, poses, targets) => {
    const initial = [
      { id: 'root', shape: sphere(0), ...poses[0], mask: 0 },
      { id: 'blade', shape, attach: { to: 'root', ...poses[1] }, continuous: true, layer: 2 },
      ...targets.map((target, id) => ({ id, ...target, mask: 2 })),
    ];
    const frame = createWorld({ initial }).step([
      op.set('root', poses[2]),
      op.set('blade', { attach: { to: 'root', ...poses[3] } }),
    ]);
    const blades = Array.from({ length: 41 }, (_, step) => frame.at(step / 40).get('blade'));
    const { began } = frame.contactChanges();
    for (const [id, target] of targets.entries()) {
      const step = blades.findIndex((blade) => overlaps(blade, target));
      const fraction = began.find(({ a }) => a.id === id)?.fraction;
      if (step > 0) expect(fraction).toBeLessThanOrEqual(step / 40);
      if (step === 0) expect(fraction).toBeUndefined();
      if (fraction !== undefined) expect(distance(frame.at(fraction).get('blade'), target)).toBeLessThan(1e-9);
    }
  });
});

test('a blade that skims a mesh floor hits the fence on it, and names the triangle', () => {
  const floor = [-9, 0, -9, 9, 0, -9, 0, 0, 20];
  const fence = [0, 0, -1, 0, 0, -3, 0, 5, -2];
  const level = at('level', { type: 'mesh', positions: [...floor, ...fence] }, 0, 0, 0);
  const blade = { id: 'blade', shape: capsule(2, 0), attach: { to: 'hero', position: vec(2, 0, 0) }, continuous: true };
  const world = createWorld({ initial: [level, at('hero', sphere(0), 0, 1e-4, 0), blade] });
  const { began } = world.step(op.set('hero', { rotation: about(Y, 3) })).contactChanges();
  expect(began).toMatchObject([{ fraction: expect.closeTo(Math.PI / 6, 9), triangle: 1 }]);
});

test("cover hides a centre from a solid's position and from an observer, but not behind the own shield", () => {
  const shield = { id: 'shield', shape: box(0.1, 3, 3), attach: { to: 'eye', position: vec(1, 0, 0) }, layer: WALL };
  const initial = [
    at('eye', sphere(0.5), 0, 0, 0, { layer: EYE }),
    shield,
    at('orc', sphere(1), 6, 0, 0),
    at('door', box(1, 1, 1), 3, 0, 0, { layer: WALL }),
  ];
  const world = createWorld({ initial });
  const filter = { mask: UNIT, blockedBy: WALL };
  const updates = collect(world.frames$.pipe(interest({ observers: EYE, radius: 9, ...filter })));
  const touched = (frame) =>
    idsOf(frame.overlapping({ shape: box(12), position: vec(0, 0, 0) }, { anchor: 'eye', ...filter }));
  expect([touched(world.step()), touched(world.step(op.set('door', { position: vec(3, 2, 0) })))]).toEqual([
    [],
    ['orc'],
  ]);
  expect(updates.map(({ entered }) => idsOf(entered))).toEqual([[], ['orc']]);
  expect(() => interest({ observers: EYE, radius: 9, ...filter, cover: 'any' })).toThrow(
    /cover must be one of 'center'/,
  );
});
