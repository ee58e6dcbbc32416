// Pipelines of your own, from standard RxJS operators. Time is counted in ticks, so a replay gives the same results.
import { createWorld, type Id, op, sectorHits } from 'rx-spatial';
import { buffer, concatMap, filter, groupBy, map, mergeMap, scan, share } from 'rxjs';

const TICKS_A_SECOND = 10;
const COMBO_LENGTH = 3;
/** The most ticks between two hits of a combo. */
const COMBO_GAP = 4;

const ball = { type: 'circle', radius: 0.5 } as const;
const world = createWorld({
  initial: [
    { id: 'orc', shape: ball, position: { x: 2, y: 0 } },
    { id: 'bat', shape: ball, position: { x: 4, y: 0 } },
  ],
});

const blows$ = world.frames$.pipe(
  sectorHits(),
  concatMap(({ tick, cast, hits }) =>
    hits.map(({ entity }) => ({ tick, target: entity.id, damage: cast.data as number })),
  ),
  share(),
);

const combos$ = blows$.pipe(
  groupBy(({ target }) => target, {
    // Without an end, there would be a group for every target that was ever hit.
    duration: (group) => world.frames$.pipe(filter((frame) => !frame.get(group.key))),
  }),
  mergeMap((group) =>
    group.pipe(
      scan((last, { tick }) => ({ tick, count: tick - last.tick <= COMBO_GAP ? last.count + 1 : 1 }), {
        tick: -Infinity,
        count: 0,
      }),
      filter(({ count }) => count % COMBO_LENGTH === 0),
      map(({ tick }) => ({ tick, target: group.key })),
    ),
  ),
);
combos$.subscribe(({ tick, target }) => console.log(`tick ${tick}: combo on ${target}`));

// Subscribers are served in order, and `buffer` subscribes to the blows first: a second includes its last tick.
const seconds$ = world.frames$.pipe(filter(({ tick }) => tick % TICKS_A_SECOND === 0));
const damagePerSecond$ = blows$.pipe(
  buffer(seconds$),
  map((blows) =>
    blows.reduce(
      (sums, { target, damage }) => sums.set(target, (sums.get(target) ?? 0) + damage),
      new Map<Id, number>(),
    ),
  ),
);
damagePerSecond$.subscribe((sums) => {
  for (const [target, damage] of sums) console.log(`tick ${world.frame.tick}: ${target} took ${damage} in a second`);
});

const ahead = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: Math.PI / 2 };
const jab = op.cast('jab', { ...ahead, radius: 2 }, { data: 10 });
const lunge = op.cast('lunge', { ...ahead, radius: 4 }, { data: 25 });
const script = new Map([2, 5, 10].map((tick) => [tick, jab])).set(8, lunge).set(16, lunge);
for (let tick = 1; tick <= 2 * TICKS_A_SECOND; tick++) world.step(script.get(tick));
