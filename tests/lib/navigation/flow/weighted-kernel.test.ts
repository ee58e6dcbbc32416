import { afterEach, expect, test, vi } from 'vitest';
import { random } from '../../../support/scenes.ts';

afterEach(() => vi.unstubAllGlobals());

/** A copy of the library that has not started a kernel yet. */
async function freshLibrary() {
  vi.resetModules();
  return import('../../../../lib/navigation/flow/compute.ts');
}

function noise(width, height, choices) {
  const next = random(width);
  return {
    width,
    height,
    costs: Array.from({ length: width * height }, () => choices[Math.floor(next() * choices.length)]),
  };
}

/** Cheap lanes fan out through costly ground, so that its wavefront is far longer than the grid's edge. */
function hTree(side) {
  const costs = new Array(side * side).fill(40);
  const draw = (x, y, reach) => {
    if (reach < 2) return;
    for (let along = -reach; along <= reach; along++) {
      for (const cell of [y * side + x + along, (y + along) * side + x - reach, (y + along) * side + x + reach])
        costs[cell] = 1;
    }
    for (const dx of [-reach, reach]) for (const dy of [-reach, reach]) draw(x + dx, y + dy, reach / 2);
  };
  draw(side / 2, side / 2, side / 4);
  return { width: side, height: side, costs };
}

test('fields on uneven ground have the same bits with and without WebAssembly', async () => {
  const grids = [
    noise(90, 70, [1, 3, 5, 1, null]),
    noise(41, 150, [0.37, 0.9, 11.3, 2.2, null]),
    noise(300, 1, [2, 3]),
    hTree(256),
  ];
  const solveAll = ({ computeFlowField }) =>
    grids.map((grid) => {
      const position = { x: grid.width / 2, y: grid.height / 2 };
      const costs = [{ shape: { type: 'circle', radius: 5 }, position: { x: 9, y: 9 }, cost: 7 }];
      return Buffer.from(
        computeFlowField(grid, [{ shape: { type: 'circle', radius: 1 }, position }], { costs }).distances().buffer,
      );
    });
  let instances = 0;
  class Instance extends WebAssembly.Instance {
    number = ++instances;
  }
  vi.stubGlobal('WebAssembly', { Module: WebAssembly.Module, Instance });
  const inKernel = solveAll(await freshLibrary());
  expect(instances).toBe(1);
  vi.stubGlobal('WebAssembly', undefined);
  const without = solveAll(await freshLibrary());
  expect(inKernel.map((bytes, at) => bytes.equals(without[at]))).toEqual(grids.map(() => true));
});
