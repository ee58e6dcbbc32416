// Sessions for the tests of the viewer, recorded by the library.
import { op, record, spatialWorld } from 'rx-spatial';
import { map, range } from 'rxjs';

export function recorded(ticks, updatesAt, { world = spatialWorld, meta, ...options } = {}) {
  const lines = [];
  range(1, ticks)
    .pipe(map(updatesAt), world(options), record({ meta }))
    .subscribe((line) => lines.push(line));
  return lines;
}

const circle = (radius) => ({ type: 'circle', radius });

export const disc = (id, x, y, radius = 0.5) => ({ id, shape: circle(radius), position: { x, y } });

/** A quarter of a turn, facing +x. */
export const fanAt = (x, y, radius) => ({ origin: { x, y }, direction: { x: 1, y: 0 }, angle: Math.PI / 2, radius });

/** Where the runner is: a different place on every tick. */
export const runnerAt = (tick) => ({ x: (tick % 100) / 4, y: -3 - Math.floor(tick / 100) / 50 });

/** A runner, a crowd that mills about, and a post that is hit on every 1,000th tick and shot through on every 7th. */
export function longSession(ticks, crowd) {
  const ids = Array.from({ length: crowd }, (_, id) => id);
  const side = 2 * Math.sqrt(crowd);
  const column = (tick, pace) =>
    ids.map((id) => Math.round(50 * side * (1 + Math.sin(id * id + (tick * pace * (1 + (id % 5))) / side))) / 100);
  const fan = { origin: { x: -6, y: 0 }, direction: { x: 1, y: 0 }, angle: 0.2, radius: 3 };
  return recorded(
    ticks,
    (tick) => [
      op.put('runner', { shape: circle(0.5), position: runnerAt(tick), data: { tick } }),
      op.move(ids, { xs: column(tick, 0.011), ys: column(tick, 0.017) }),
      ...(tick % 1000 === 0 ? [op.cast('swing', fan, { at: tick - 2 })] : []),
      ...(tick % 7 === 0 ? [op.add('shot', { shape: circle(0.1), position: { x: -4, y: -2 }, continuous: true })] : []),
      ...(tick % 7 === 1 && tick > 1 ? [op.set('shot', { position: { x: -4, y: 2 } })] : []),
      ...(tick % 7 === 3 ? [op.remove('shot')] : []),
    ],
    {
      history: 3,
      initial: [
        { id: 'post', shape: circle(0.5), position: { x: -4, y: 0 } },
        ...ids.map((id) => ({ id, shape: circle(0.4), position: { x: id, y: 5 } })),
      ],
    },
  );
}
