// Parts and casts of bodies fit a typed world, and leave the released types as they were.
import { createWorld, type Input, type Inputs, op, spatialWorld, type Update } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { Subject } from 'rxjs';

interface Unit {
  hp: number;
}

const shape = { type: 'circle', radius: 1 } as const;
const position = { x: 0, y: 0 };
const attach = { to: 'hero', angle: 1 };

const world = createWorld<Unit>({ initial: [{ id: 'head', shape, attach, data: { hp: 1 } }] });
world.step([op.add('hat', { shape, attach }), op.put('hat', { shape, attach, data: { hp: 1 } })]);
world.step([op.set('hat', { attach: null }), op.cast('slam', { shape, position }, { oncePerRoot: true })]);
world.step(op.add('shot', { shape, position, sweptFrom: position, sweepTurns: true }));
export const inputs: Input<Unit>[] = [
  op.add('hat', { shape, attach }),
  { op: 'cast', id: 0, body: { shape, position } },
];
export const bare = (): Input<never> => op.put('hat', { shape, attach });
new Subject<Update<Unit>>().pipe(spatialWorld<Unit>());
new Subject<Inputs<Unit>>().pipe(spatialWorld<Unit>());
export const offset: number | undefined = world.frame.get('hat')?.attach?.position.x;
export const read = (update: Update): unknown =>
  update.op === 'add' ? update.position.x : update.op === 'cast' && update.sector.radius;

// @ts-expect-error: an entity needs a position or a parent
op.add('hat', { shape });
// @ts-expect-error: the data of a part is checked too
world.step(op.add('hat', { shape, attach, data: { mana: 1 } }));
// @ts-expect-error: a 3D part turns by a rotation
solid.op.add('hat', { shape: { type: 'sphere', radius: 1 }, attach: { to: 'hero', angle: 1 } });
