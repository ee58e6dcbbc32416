// A bullet that is too fast to be seen inside anything, and dies on its first hit.
import { contacts, createWorld, type Id, op } from 'rx-spatial';
import { filter } from 'rxjs';

const BULLET = 1;
const TARGET = 2;
const SPEED = 10;

const world = createWorld({
  initial: [
    { id: 'fence', shape: { type: 'box', width: 0.2, height: 4 }, position: { x: 14, y: 0 }, layer: TARGET },
    { id: 'barrel', shape: { type: 'circle', radius: 0.5 }, position: { x: 17, y: 0 }, layer: TARGET },
  ],
});

// One step can pass several targets. Their begins come in the order in which they were met, so the first one counts.
const spent = new Set<Id>();
world.frames$
  .pipe(
    contacts({ between: [BULLET, TARGET] }),
    filter((event) => event.type === 'begin'),
    filter(({ a: bullet }) => !spent.has(bullet.id)),
  )
  .subscribe(({ tick, a: bullet, b: target, fraction, points }) => {
    spent.add(bullet.id);
    console.log(
      `tick ${tick}: ${bullet.id} hits ${target.id} at x = ${points[0].x.toFixed(2)}, ${fraction.toFixed(2)} into the step`,
    );
  });

const shape = { type: 'circle', radius: 0.1 } as const;
world.step(op.add('bullet', { shape, position: { x: 0, y: 0 }, layer: BULLET, mask: TARGET, continuous: true }));
for (let tick = 2; tick <= 5; tick++) {
  const updates = world.frame
    .entities({ mask: BULLET })
    .map(({ id, position: { x, y } }) =>
      spent.delete(id) ? op.remove(id) : op.set(id, { position: { x: x + SPEED, y } }),
    );
  world.step(updates);
}
console.log(`bullets left: ${world.frame.entities({ mask: BULLET }).length}`);
