// Bodies that fall through a heightfield and a tumbling mesh: contacts, casts with cover, rays and sweeps.
import { contacts, createWorld, op, sectorHits } from 'rx-spatial/3d';
import { random } from '../support/scenes.ts';
import { sum, volume } from './game.ts';

const [UNIT, LEVEL] = [1, 2];
const [UNITS, SIDE, TICKS] = [24, 12, 40];

export function playMeshes(emit) {
  const next = random(21);
  const { point, shapes, turn, sector } = volume(next);
  const heights = Array.from({ length: 81 }, () => 3 + 2 * next());
  const positions = Float32Array.from({ length: 60 }, () => 6 * next() - 3);
  const indices = Array.from({ length: 90 }, () => Math.floor(20 * next()));
  const initial = [
    { id: 'ground', shape: { type: 'heightfield', columns: 9, rows: 9, cellSize: 1.5, heights }, position: point(0.1) },
    { id: 'wreck', shape: { type: 'mesh', positions, indices }, position: { x: 6, y: 8, z: 6 } },
  ].map((level) => ({ ...level, layer: LEVEL }));
  const world = createWorld({ initial, history: 2 });
  const withoutShapes = (value) => emit(JSON.stringify(value, (key, item) => (key === 'shape' ? item.type : item)));
  world.frames$.pipe(contacts({ between: [UNIT, LEVEL], stay: true })).subscribe(withoutShapes);
  world.frames$.pipe(sectorHits()).subscribe(withoutShapes);
  for (let tick = 0; tick < TICKS; tick++) {
    const units = Array.from({ length: UNITS }, (_, id) => {
      const now = world.frame.get(id)?.position;
      const position = now?.y > 0 ? sum(sum(now, point(0.5, -0.5)), { x: 0, y: -0.6, z: 0 }) : point(SIDE);
      return op.put(id, {
        shape: shapes[id % shapes.length],
        position,
        layer: UNIT,
        continuous: id % 3 === 0,
        ...turn(),
      });
    });
    const frame = world.step([
      ...units,
      op.set('wreck', turn()),
      op.cast('skill', sector(point(SIDE)), { blockedBy: LEVEL }),
    ]);
    const view = frame.at(frame.tick - next());
    withoutShapes(view.raycastAll(point(SIDE), point(SIDE)));
    withoutShapes(view.sweep(frame.get(tick % UNITS), point(SIDE), { mask: LEVEL }));
    withoutShapes(view.nearest(point(SIDE), 2, { mask: LEVEL }));
  }
}
