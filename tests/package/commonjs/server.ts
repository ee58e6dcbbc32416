// A CommonJS project's program. .ci/try-commonjs compiles it with declarations, which must be able to name each type.
import {
  contacts,
  createWorld,
  interest,
  op,
  record,
  sectorHits,
  snapshots,
  spatialWorld,
  steer,
  watch,
} from 'rx-spatial';
import { drawFrame } from 'rx-spatial/draw';
import { bounds } from 'rx-spatial/geometry';
import { loadTiled } from 'rx-spatial/tiled';

const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } } as const;

export const world = createWorld<{ hp: number }>();
export const touching = contacts();
export const operators = [
  sectorHits(),
  record(),
  snapshots(),
  spatialWorld(),
  watch(ball),
  interest({ observers: 1, radius: 1 }),
  steer({ grid: { width: 1, height: 1 }, goals: [], agents: 1, timeStep: 1, maxSpeed: 1 }),
] as const;
export const copies = { op, ops: { ...op }, world: { ...world }, frame: { ...world.frame }, drawFrame };
export const load = () => loadTiled('', { read: String }).then(({ initial, grid }) => ({ initial, grid }));
export const box = bounds(ball);

world.frames$.pipe(touching).subscribe(({ type, a, b }) => console.log(type, a.id, b.id));
world.step([op.add('a', ball), op.add('b', ball)]);
