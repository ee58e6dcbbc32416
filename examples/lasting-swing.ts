// A swing that sweeps a half circle over five ticks, and hits each target once.
import { createWorld, op, type Sector, sectorHits } from 'rx-spatial';
import { concatMap, distinct, filter, take } from 'rxjs';

const TICKS = 5;

const ball = { type: 'circle', radius: 0.5 } as const;
const world = createWorld({
  initial: [
    { id: 'hero', shape: ball, position: { x: 0, y: 0 } },
    { id: 'imp', shape: ball, position: { x: 0.5, y: -2 } },
    // It is so wide that three slices reach it.
    { id: 'ogre', shape: { type: 'circle', radius: 1.2 }, position: { x: 2.5, y: 0 } },
    { id: 'bat', shape: ball, position: { x: 0.5, y: 2 } },
    { id: 'rat', shape: ball, position: { x: -2, y: 0 } },
  ],
});

/** One tick's share of the swing, in the hero's own coordinates. */
function slice(index: number): Sector {
  const turn = Math.PI * ((index + 0.5) / TICKS - 0.5);
  const direction = { x: Math.cos(turn), y: Math.sin(turn) };
  return { origin: { x: 0, y: 0 }, direction, angle: Math.PI / TICKS, radius: 3 };
}

function swing(id: string): void {
  world.frames$
    .pipe(
      sectorHits(),
      filter(({ cast }) => cast.id === id),
      // A miss has an event too, so this ends with the swing, and `distinct` forgets its targets.
      take(TICKS),
      concatMap(({ tick, hits }) => hits.map(({ entity }) => ({ tick, target: entity.id }))),
      distinct(({ target }) => target),
    )
    .subscribe(({ tick, target }) => console.log(`tick ${tick}: ${id} hits ${target}`));

  for (let index = 0; index < TICKS; index++) world.step(op.cast(id, slice(index), { anchor: 'hero' }));
}

swing('first swing');
swing('second swing');
