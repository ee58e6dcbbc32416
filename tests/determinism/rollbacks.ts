// A world that takes wrong turns and moves house by saves, in each dimension. Its saves and its session are pinned too.
import { startWith } from 'rxjs';
import { random } from '../support/scenes.ts';
import { plane, sum, volume } from './game.ts';

const [COUNT, SIDE, ROUNDS] = [16, 12, 4];

function playIn(dimension, emit) {
  const next = random(20 + dimension);
  const { library, point, shapes, sector, turn } = (dimension === 2 ? plane : volume)(next);
  const { op } = library;
  const ids = Array.from({ length: COUNT }, (_, id) => id);
  const entityOf = (id) => ({ id, shape: shapes[id % shapes.length], position: point(SIDE), data: { hp: 9 } });
  let world = library.createWorld({ initial: ids.map(entityOf), history: 3 });

  function step() {
    const { frame } = world;
    const reborn = Math.floor(next() * COUNT);
    world.step([
      ...ids.map((id) => op.set(id, { position: sum(frame.get(id).position, point(1, -0.5)), ...turn() })),
      op.remove(reborn),
      op.add(reborn, entityOf(reborn)),
      op.cast(frame.tick, sector(point(SIDE)), { at: frame.tick - 2 * next() }),
    ]);
  }

  for (let round = 0; round < ROUNDS; round++) {
    const frames$ = world.frames$.pipe(startWith(world.frame));
    for (const operator of [
      library.contacts(),
      library.interest({ observers: 1, radius: 2, leaveRadius: 3 }),
      library.record(),
    ]) {
      frames$.pipe(operator).subscribe(emit);
    }
    world.frames$.pipe(library.sectorHits()).subscribe((event) => {
      emit(event);
      world.enqueue(event.hits.map(({ entity }) => op.edit(entity.id, (data) => data.hp--)));
    });
    for (let undone = 0; undone <= 3; undone++) {
      for (let tick = 0; tick < 4; tick++) step();
      world.rollback(world.frame.tick - undone);
    }
    emit(world.save());
    world = library.createWorld({ from: world.save() });
  }
}

export function playRollbacks(emit) {
  for (const dimension of [2, 3]) playIn(dimension, emit);
}
