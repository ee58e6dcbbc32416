// Characters among blocks that move and turn, units that are pushed apart, and a bouncing bullet, in each dimension.
import { random } from '../support/scenes.ts';
import { plane, sum, volume } from './game.ts';

const [UNIT, WALL, LEDGE] = [1, 2, 4];
const [SIDE, TICKS] = [12, 30];

function playIn(dimension, emit) {
  const next = random(20 + dimension);
  const { library, point, shapes, turn } = (dimension === 2 ? plane : volume)(next);
  const bodyOf = (index) => ({ shape: shapes[index % shapes.length], position: point(SIDE), ...turn() });
  const at = (y) => ({ ...point(0), y });
  const ground = { type: 'box', width: 99, height: 2, ...(dimension === 3 && { depth: 99 }) };
  const world = library.createWorld({
    initial: [
      { id: 'floor', shape: ground, position: at(-1), layer: WALL },
      ...Array.from({ length: 24 }, (_, id) => ({ id, ...bodyOf(id), layer: [WALL, LEDGE, UNIT, UNIT][id % 4] })),
    ],
  });
  const heroes = Array.from({ length: 8 }, (_, index) => bodyOf(index));
  for (let tick = 0; tick < TICKS; tick++) {
    const drift = (id) => ({
      op: 'set',
      id,
      position: sum(world.frame.get(id).position, point(2, -0.5)),
      ...(id === 0 && turn()),
    });
    const pushes = library.pushApart(world.frame, { mask: UNIT, obstacles: WALL });
    const frame = world.step([...pushes, ...[0, 1, 4, 2, 3].map(drift)]);
    emit(pushes);
    for (const hero of heroes) {
      const to = sum(sum(hero.position, point(2, -0.5)), at(-0.7));
      const options = {
        mask: WALL | LEDGE,
        oneWay: LEDGE,
        up: at(1),
        stepHeight: 0.5,
        snapDistance: 0.3,
        standingOn: hero.on,
      };
      const result = library.moveCharacter(frame, hero, to, options);
      emit([result, frame.sweep({ ...hero, position: result.position }, sum(to, at(3)), { skipLeaving: true })]);
      Object.assign(hero, { position: result.position, on: result.ground?.entity.id });
    }
    emit(frame.moveAndSlide(bodyOf(tick), point(SIDE)));
  }
}

export function playCharacters(emit) {
  for (const dimension of [2, 3]) playIn(dimension, emit);
}
