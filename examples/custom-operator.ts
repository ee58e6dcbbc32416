// An operator of your own is a function of Observable<Frame>, as the built-in ones are.
import { createWorld, type Frame, type Id, op } from 'rx-spatial';
import { distinctUntilChanged, map, type Observable } from 'rxjs';

const ENEMY = 2;
const WALL = 4;

interface Lock {
  readonly tick: number;
  readonly target: Id | undefined;
}

/** Emits whenever the nearest enemy that a turret has in range and in sight is another, or none. */
function lockOn(turretId: Id, range: number): <D>(frames$: Observable<Frame<D>>) => Observable<Lock> {
  const targetIn = <D>(frame: Frame<D>): Id | undefined => {
    const turret = frame.get(turretId);
    if (!turret) return undefined;
    const [nearest] = frame.nearest(turret.position, 1, {
      mask: ENEMY,
      where: ({ position }) => !frame.raycast(turret.position, position, { mask: WALL }),
    });
    return nearest && nearest.distance <= range ? nearest.entity.id : undefined;
  };
  return (frames$) =>
    frames$.pipe(
      // Ask the frame at once and pass on plain values: they never expire.
      map((frame) => ({ tick: frame.tick, target: targetIn(frame) })),
      distinctUntilChanged((last, next) => last.target === next.target),
    );
}

const ball = { type: 'circle', radius: 0.5 } as const;
const world = createWorld({
  initial: [
    { id: 'turret', shape: ball, position: { x: 0, y: 0 } },
    { id: 'wall', shape: { type: 'box', width: 1, height: 2 }, position: { x: 2, y: 0 }, layer: WALL },
    { id: 'tank', shape: ball, position: { x: -5, y: 0 }, layer: ENEMY },
    { id: 'scout', shape: ball, position: { x: 3, y: -9 }, layer: ENEMY },
  ],
});
world.frames$.pipe(lockOn('turret', 6)).subscribe(({ tick, target }) => {
  console.log(`tick ${tick}: aiming at ${target ?? 'nothing'}`);
});

// The scout runs past, behind the wall for a while.
for (let y = -8; y <= 8; y++) world.step(op.set('scout', { position: { x: 3, y } }));
world.step(op.remove('tank'));
