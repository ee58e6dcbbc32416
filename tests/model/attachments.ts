// The model's attachments. Nothing is indexed: each question walks up from an entity by ids.
import { sinCos } from '../../lib/core/math/trig.ts';
import { readPlaced } from '../../lib/core/placed.ts';
import { Trajectory } from '../../lib/core/trajectory.ts';
import { space2 } from '../../lib/spaces/space2.ts';
import { vec } from '../support/geometry.ts';

export const familyOf = (entity) => entity.root ?? entity.id;

/** Nearest first. `entities` is anything with `get`. */
export function ancestorsOf(entity, entities) {
  return entity.attach ? [entity.attach.to, ...ancestorsOf(entities.get(entity.attach.to), entities)] : [];
}

export function poseOn(parent, { position: { x, y }, angle }) {
  const { cos, sin } = sinCos(parent.angle);
  const position = vec(parent.position.x + (cos * x - sin * y + 0), parent.position.y + (sin * x + cos * y + 0));
  return { position, angle: angle + parent.angle };
}

/** The entity where its ancestors put it. */
export function placed({ attach, root, ...entity }, entities) {
  if (!attach) return entity;
  const parent = placed(entities.get(attach.to), entities);
  return { ...entity, ...poseOn(parent, attach), attach, root: familyOf(parent) };
}

/** Why an update with `attach`, or one for a part, is rejected. `pose` is what it gives of a pose. */
export function faultOf(entities, id, attach, pose) {
  if (!attach)
    return attach === undefined && entities.get(id)?.attach && (pose.position || 'angle' in pose) && 'invalid';
  if (attach.to === id) return 'invalid';
  const parent = entities.get(attach.to);
  if (!parent) return 'unknown-id';
  const there = poseOn(parent, attach);
  const repeats = JSON.stringify({ ...there, ...pose }) === JSON.stringify(there);
  return (ancestorsOf(parent, entities).includes(id) || !repeats) && 'invalid';
}

/** A body and its links, each a pair of poses, as the turning sweep takes them. */
export function moverOf({ shape }, links) {
  const trajectory = new Trajectory(space2);
  for (const poses of links) {
    const { from, to } = trajectory.addLink();
    for (const [end, body] of [from, to].entries())
      Object.assign(body, readPlaced(space2, { ...poses[end], shape }, 'pose'));
  }
  const prepared = space2.prepare(shape);
  return { prepared, trajectory: trajectory.measure(prepared.coreBoundingRadius) };
}
