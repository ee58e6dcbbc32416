// Paths and weighted fields on every layout, while a rock and a swamp wander over the map.
import { computeFlowField, createWorld, findPath, flowFields, op } from 'rx-spatial';
import { random } from '../support/scenes.ts';

const [ROCK, SWAMP] = [1, 2];
const SIDE = 30;

export function playPaths(emit) {
  const next = random(21);
  const point = () => ({ x: 0.6 * SIDE * next(), y: 0.6 * SIDE * next() });
  for (const layout of ['square', 'hex-pointy', 'hex-flat']) {
    for (const [clearance, walls] of [
      [0, 0.15],
      [0.2, 0.1],
      [0.55, 0.02],
    ]) {
      const costs = Array.from({ length: SIDE * SIDE }, () => (next() < walls ? null : 1));
      const grid = { width: SIDE, height: SIDE, cellSize: 0.7, layout, costs };
      const world = createWorld();
      world.frames$
        .pipe(flowFields({ grid, clearance, obstacles: ROCK, costs: [{ mask: SWAMP, cost: 2.7 }] }))
        .subscribe(({ field }) => {
          for (let order = 0; order < 5; order++)
            emit(findPath(field, point(), point(), { nearest: order > 1 }) ?? null);
        });
      for (const layer of [ROCK, ROCK, SWAMP, ROCK, SWAMP]) {
        world.step(op.put(layer, { shape: { type: 'circle', radius: 1 + 3 * next() }, position: point(), layer }));
      }
      emit([
        ...computeFlowField({ ...grid, costs: costs.map((cost) => cost && 1 + 9 * next()) }, [
          point(),
          point(),
        ]).distances(),
      ]);
    }
  }
}
