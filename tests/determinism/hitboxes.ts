// Fighters of four parts, in each dimension: turning sweeps, casts of bodies, and sighted interest.
import { random } from '../support/scenes.ts';
import { plane, sum, volume } from './game.ts';

const [BODY, WALL, BLADE, EYE] = [1, 2, 4, 8];
const [FIGHTERS, SIDE, TICKS] = [8, 16, 40];

function playIn(dimension, emit) {
  const next = random(10 + dimension);
  const { library, point, shapes, turn, sight } = (dimension === 2 ? plane : volume)(next);
  const { op } = library;
  const shape = () => shapes[Math.floor(next() * shapes.length)];
  const on = (to) => ({ to, position: point(3, -0.5), ...turn() });
  const someone = () => Math.floor(next() * FIGHTERS);
  const fighter = (id) => [
    { id, shape: shape(), position: point(SIDE), layer: BODY | EYE, continuous: true, sweepTurns: id % 2 === 0 },
    { id: `arm ${id}`, shape: shape(), attach: on(id), layer: BODY },
    { id: `shield ${id}`, shape: shape(), attach: on(id), layer: WALL },
    { id: `sword ${id}`, shape: shape(), attach: on(`arm ${id}`), layer: BLADE, continuous: true },
  ];
  const ids = Array.from({ length: FIGHTERS }, (_, id) => id);
  const world = library.createWorld({
    initial: ids.flatMap(fighter),
    history: 3,
    onRejected: ({ reason }) => emit(reason),
  });
  const operators = [
    library.contacts(),
    library.sectorHits(),
    library.watch({ shape: shapes[1], position: point(2) }, { anchor: 'sword 0', ...sight }),
    library.interest({ observers: EYE, radius: 7, leaveRadius: 8, ...sight }),
  ];
  for (const operator of operators) world.frames$.pipe(operator).subscribe(emit);
  for (let tick = 0; tick < TICKS; tick++) {
    const walk = (id) => op.set(id, { position: sum(world.frame.get(id).position, point(2, -0.5)), ...turn() });
    const [swinger, thrower] = [someone(), someone()];
    const options = { anchor: `sword ${someone()}`, at: tick + 1 - 3 * next(), oncePerRoot: true, ...sight };
    const frame = world.step([
      ...ids.filter((id) => id % 3 === tick % 3).map(walk),
      op.set(`arm ${swinger}`, { attach: on(swinger) }),
      op.set(`sword ${thrower}`, { attach: tick % 4 ? on(`arm ${someone()}`) : null }),
      op.remove('shot'),
      op.add('shot', { shape: shape(), position: point(SIDE), sweptFrom: point(SIDE), layer: BLADE }),
      op.cast(tick, { shape: shape(), position: point(2), ...turn() }, options),
    ]);
    emit(frame.at(frame.tick - next()).entities({ mask: BLADE }));
  }
}

export function playHitboxes(emit) {
  for (const dimension of [2, 3]) playIn(dimension, emit);
}
