// Rapier at its best: the SIMD build, kinematic bodies with every collision type on, and events drained each step.
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { chordsOf, pairKey } from '../planar.ts';

// Rapier's own start-up warns of the way that it calls itself.
const { warn } = console;
console.warn = () => {};
await RAPIER.init();
console.warn = warn;

const flat = (points) => new Float32Array(points.flatMap(({ x, y }) => [x, y]));

function colliderOf(shape) {
  if (shape.type === 'circle') return RAPIER.ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return RAPIER.ColliderDesc.cuboid(shape.width / 2, shape.height / 2);
  return RAPIER.ColliderDesc.convexHull(flat(shape.points));
}

/**
 * Rollback as Rapier's manual has it: a snapshot before each tick, and a new world from one of them. Bodies that never
 * move are fixed.
 */
export function rapierWithSnapshots(bodies, moving) {
  let world = new RAPIER.World({ x: 0, y: 0 });
  const events = new RAPIER.EventQueue(true);
  const handles = bodies.map(({ id, shape, x, y, angle }) => {
    const kind = id < moving ? RAPIER.RigidBodyDesc.kinematicPositionBased() : RAPIER.RigidBodyDesc.fixed();
    const body = world.createRigidBody(kind.setTranslation(x, y).setRotation(angle));
    const collider = colliderOf(shape)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    world.createCollider(collider, body);
    return body.handle;
  });
  let snapshots = [];
  const counts = { events: 0 };
  return {
    counts,
    tick({ ids, xs, ys, angles }) {
      snapshots = [...snapshots.slice(-15), world.takeSnapshot()];
      for (let row = 0; row < ids.length; row++) {
        const body = world.getRigidBody(handles[ids[row]]);
        body.setNextKinematicTranslation({ x: xs[row], y: ys[row] });
        body.setNextKinematicRotation(angles[row]);
      }
      world.step(events);
      events.drainCollisionEvents(() => counts.events++);
    },
    undo(ticks) {
      world.free();
      world = RAPIER.World.restoreSnapshot(snapshots.splice(-ticks)[0]);
    },
    free: () => world.free(),
  };
}

export function rapier(scene) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  const events = new RAPIER.EventQueue(true);
  const owners = new Map();
  scene.step();
  const bodies = scene.bodies.map(({ id, shape, x, y, angle }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y).setRotation(angle),
    );
    const collider = colliderOf(shape)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    owners.set(world.createCollider(collider, body).handle, { id });
    return body;
  });
  const log = [];
  function step() {
    world.step(events);
    events.drainCollisionEvents((a, b, started) => log.push(a, b, started));
  }
  step();
  const ball = new RAPIER.Ball(0.5);

  return {
    tick() {
      for (const { id, x, y, angle } of scene.step()) {
        bodies[id].setNextKinematicTranslation({ x, y });
        bodies[id].setNextKinematicRotation(angle);
      }
      step();
    },
    pairs() {
      // A step finds the contacts of the poses that it starts from.
      step();
      const pairs = new Set();
      for (let at = 0; at < log.length; at += 3) {
        pairs[log[at + 2] ? 'add' : 'delete'](pairKey(owners.get(log[at]), owners.get(log[at + 1])));
      }
      return pairs;
    },
    cast(sector) {
      const hits = [];
      const fan = new RAPIER.ConvexPolygon(flat(chordsOf(sector)), true);
      world.intersectionsWithShape(sector.origin, 0, fan, ({ handle }) => hits.push(owners.get(handle).id) > 0);
      return hits;
    },
    ray({ from, to }) {
      const hit = world.castRayAndGetNormal(new RAPIER.Ray(from, { x: to.x - from.x, y: to.y - from.y }), 1, true);
      return hit ? hit.timeOfImpact : undefined;
    },
    sweep({ from, to }) {
      return world.castShape(from, 0, { x: to.x - from.x, y: to.y - from.y }, ball, 0, 1, true)?.time_of_impact;
    },
    free: () => world.free(),
  };
}
