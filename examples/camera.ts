// A camera that keeps a party in view: it follows the smallest circle round them.
import { type Circle, createWorld, enclosingCircle, op } from 'rx-spatial';
import { filter, map, scan } from 'rxjs';

const PARTY = 2;
const MARGIN = 2;
/** The share of the way to its target that the camera goes in a tick. */
const EASING = 0.5;

/** Eases toward the target, but widens at once rather than lose anyone. */
function follow(camera: Circle, target: Circle): Circle {
  const ease = (from: number, to: number): number => from + EASING * (to - from);
  const center = { x: ease(camera.center.x, target.center.x), y: ease(camera.center.y, target.center.y) };
  const lag = Math.hypot(target.center.x - center.x, target.center.y - center.y);
  return { center, radius: Math.max(ease(camera.radius, target.radius), target.radius + lag) };
}

const ball = { type: 'circle', radius: 0.5 } as const;
const world = createWorld({
  initial: [
    { id: 'knight', shape: ball, position: { x: -3, y: 0 }, layer: PARTY },
    { id: 'healer', shape: ball, position: { x: 0, y: 2 }, layer: PARTY },
    { id: 'scout', shape: ball, position: { x: 0, y: 0 }, layer: PARTY },
    { id: 'dragon', shape: ball, position: { x: 90, y: 40 } },
  ],
});

world.frames$
  .pipe(
    map((frame) => frame.entities({ mask: PARTY }).map(({ position }) => position)),
    filter((positions) => positions.length > 0),
    map((positions) => enclosingCircle(positions)),
    scan(follow),
  )
  .subscribe(({ center: { x, y }, radius }) => {
    console.log(`look at (${x.toFixed(2)}, ${y.toFixed(2)}), ${(radius + MARGIN).toFixed(2)} each way`);
  });

for (const x of [3, 9, 15, 15, 3, 3]) world.step(op.set('scout', { position: { x, y: 0 } }));
