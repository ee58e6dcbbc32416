// A swarm that is busy enough for the pair kernel, then nearly rests, and then is busy again.
import { contacts, createWorld, op } from 'rx-spatial';
import { random } from '../support/scenes.ts';

const COUNT = 400;
const SIDE = 50;
const ring = (...points) => ({ type: 'polygon', points: points.map(([x, y]) => ({ x, y })) });
const SHAPES = [
  { type: 'circle', radius: 0.5 },
  { type: 'box', width: 1, height: 2 },
  { type: 'capsule', length: 1, radius: 0.25 },
  ring([-1, -0.5], [1, -0.5], [0.5, 0.5], [0, 1], [-0.5, 0.5]),
];
const WALLS = [
  { type: 'box', width: 60, height: 0.5 },
  { type: 'circle', radius: 8 },
];

export function playSwarm(emit) {
  const next = random(11);
  // Halves, so that many pairs touch exactly.
  const place = () => Math.floor(2 * SIDE * next()) / 2;
  const ids = Array.from({ length: COUNT }, (_, id) => id);
  const [xs, ys] = [ids.map(place), ids.map(place)];
  const angles = ids.map(() => 0);
  const world = createWorld({
    initial: [
      ...ids.map((id) => ({ id, shape: SHAPES[id % SHAPES.length], position: { x: xs[id], y: ys[id] } })),
      ...WALLS.map((shape, at) => ({ id: `wall ${at}`, shape, position: { x: 25, y: 20 + 5 * at }, angle: 0.5 })),
    ],
  });
  world.frames$.pipe(contacts()).subscribe(emit);
  for (let tick = 0; tick < 100; tick++) {
    for (const id of tick < 15 || tick > 85 ? ids : ids.slice(0, 5)) {
      xs[id] += next() < 0.5 ? 0.5 : -0.5;
      if (id % 3 === 0) ys[id] += next() - 0.5;
      if (id % 5 === 0) angles[id] += next();
    }
    world.step(op.move(ids, { xs, ys, angles }));
  }
}
