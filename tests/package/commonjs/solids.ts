// The same for a project that imports only the 3D entry point.
import { contacts, createWorld, op, watch } from 'rx-spatial/3d';

export const world = createWorld();
export const touching = contacts();
export const zone = watch({ shape: { type: 'sphere', radius: 1 }, position: { x: 0, y: 0, z: 0 } });
export const events$ = world.frames$.pipe(touching);
export const copies = { op, ops: { ...op }, frame: { ...world.frame }, entity: { ...world.frame.entities()[0] } };
