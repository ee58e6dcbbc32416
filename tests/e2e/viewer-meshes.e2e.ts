import { createWorld, op, record } from 'rx-spatial/3d';
import { startWith } from 'rxjs';
import { expect, it } from 'vitest';
import { collect } from '../support/world.ts';
import { cameraOf, fact, seek, useReplay } from './viewer-support.ts';

const opened = useReplay();

function sessionOf(shape) {
  const ball = { id: 'ball', shape: { type: 'sphere', radius: 0.5 }, position: { x: 1, y: 2, z: 1 }, layer: 2 };
  const world = createWorld({ initial: [{ id: 'level', shape, position: { x: 0, y: 0, z: 0 } }, ball] });
  const lines = collect(world.frames$.pipe(startWith(world.frame), record()));
  world.step(op.set('ball', { position: { x: 1, y: 0.25, z: 1 } }));
  return lines;
}

it('draws a mesh by its triangles, brighter where it is higher', async () => {
  // A low floor and a high one, with open space between them.
  const positions = Float32Array.of(0, 0, 0, 8, 0, 0, 0, 0, 8, 10, 3, 10, 10, 3, 4, 4, 3, 10);
  const page = await opened(sessionOf({ type: 'mesh', positions }));
  await seek(page, 1);
  await fact(page, 'Contacts').toBe('1');
  const { colorAt } = await cameraOf(page);
  const [low, between, high] = await Promise.all([3, 5.5, 8.5].map((at) => colorAt([at, at])));
  expect(between.alpha).toBe(0);
  expect(low.alpha).toBeGreaterThan(0);
  expect(high.alpha).toBeGreaterThan(2 * low.alpha);
});

it('draws a heightfield', async () => {
  const page = await opened(
    sessionOf({ type: 'heightfield', columns: 3, rows: 2, cellSize: 5, heights: [0, 0, 4, 0, 0, 4] }),
  );
  const { colorAt } = await cameraOf(page);
  expect((await colorAt([9, 4])).alpha).toBeGreaterThan((await colorAt([3, 4])).alpha);
});
