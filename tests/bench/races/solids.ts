// 3D contacts against Rapier, and what Gauss-map pruning saves SAT.
import assert from 'node:assert/strict';
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { contacts, createWorld, overlaps } from 'rx-spatial/3d';
import { contactBetween3, contactBySat } from '../../../dist/lib/geometry3/contact/narrow-phase.js';
import { readBody3 } from '../../../dist/lib/geometry3/shapes/placed.js';
import { random, swarm3 } from '../../support/scenes.ts';
import { pairKey } from '../planar.ts';
import { figure, offTheClock, race } from '../race.ts';

const setsOf = (bodies) => bodies.map(({ id, position, rotation }) => ({ op: 'set', id, position, rotation }));

/** Makes the function that copies the poses into one `move` update. */
function moveOf(count) {
  const [xs, ys, zs, rotations] = [1, 1, 1, 4].map((size) => new Float64Array(size * count));
  const move = { op: 'move', ids: [...xs.keys()], xs, ys, zs, rotations };
  return (bodies) => {
    for (const { id, position, rotation } of bodies) {
      xs[id] = position.x;
      ys[id] = position.y;
      zs[id] = position.z;
      rotations[4 * id] = rotation.x;
      rotations[4 * id + 1] = rotation.y;
      rotations[4 * id + 2] = rotation.z;
      rotations[4 * id + 3] = rotation.w;
    }
    return move;
  };
}

/** Each contender has its own copy of the scene, and keeps the pairs that its events say are touching. */
function ourSwarm(scene, updatesOf = setsOf) {
  const world = createWorld({ initial: scene.bodies });
  const open = new Set();
  world.frames$.pipe(contacts()).subscribe(({ type, a, b }) => {
    if (type === 'begin') open.add(pairKey(a, b));
    else open.delete(pairKey(a, b));
  });
  const tick = () => world.step(updatesOf(scene.step()));
  return { scene, open, tick };
}

function colliderOf(shape) {
  if (shape.type === 'sphere') return RAPIER.ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return RAPIER.ColliderDesc.cuboid(shape.width / 2, shape.height / 2, shape.depth / 2);
  return RAPIER.ColliderDesc.convexHull(new Float32Array(shape.points.flatMap(({ x, y, z }) => [x, y, z])));
}

function rapierSwarm(scene) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const events = new RAPIER.EventQueue(true);
  const owners = new Map();
  const bodies = scene.bodies.map(({ id, shape, position: { x, y, z } }) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z));
    const collider = colliderOf(shape)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    owners.set(world.createCollider(collider, body).handle, { id });
    return body;
  });
  const open = new Set();
  function step() {
    world.step(events);
    events.drainCollisionEvents((a, b, began) => {
      open[began ? 'add' : 'delete'](pairKey(owners.get(a), owners.get(b)));
    });
  }
  function tick() {
    for (const { id, position, rotation } of scene.step()) {
      bodies[id].setNextKinematicTranslation(position);
      bodies[id].setNextKinematicRotation(rotation);
    }
    step();
  }
  function finish() {
    // A step finds the contacts of the poses that it starts from.
    step();
    world.free();
  }
  return { open, tick, finish };
}

function touchingByScan(bodies) {
  const pairs = new Set();
  const byX = bodies.toSorted((a, b) => a.position.x - b.position.x);
  for (const [index, a] of byX.entries()) {
    for (let at = index + 1; at < byX.length && byX[at].position.x - a.position.x < 2.1; at++) {
      const b = byX[at];
      const near = Math.abs(a.position.y - b.position.y) < 2.1 && Math.abs(a.position.z - b.position.z) < 2.1;
      if (near && overlaps(a, b)) pairs.add(pairKey(a, b));
    }
  }
  return pairs;
}

async function swarmOfSolids() {
  await RAPIER.init();
  const ours = ourSwarm(offTheClock(swarm3({ count: 3000 })));
  const byMove = ourSwarm(offTheClock(swarm3({ count: 3000 })), moveOf(3000));
  const rapier = rapierSwarm(offTheClock(swarm3({ count: 3000 })));
  const times = race(
    { ours: ours.tick, byMove: byMove.tick, rapier: rapier.tick },
    { calls: 20, warmUp: 4, rounds: 15 },
  );
  rapier.finish();
  const touching = touchingByScan(ours.scene.bodies);
  assert.deepEqual(ours.open, touching);
  assert.deepEqual(byMove.open, touching);
  const missed = [...touching].filter((pair) => !rapier.open.has(pair)).length;
  const extra = rapier.open.size - (touching.size - missed);
  return {
    rows: [
      {
        work: '3D contacts, 3,000 solids, a tick',
        ours: times.ours,
        peer: 'Rapier 3D SIMD',
        theirs: times.rapier,
        target: 5,
      },
      { work: '3D contacts, the same by one `move`', ours: times.byMove, peer: 'Rapier 3D SIMD', theirs: times.rapier },
    ],
    notes: [`${touching.size} pairs touch at the end. Rapier misses ${missed} of them and adds ${extra}.`],
  };
}

function growth() {
  const [few, many] = [3000, 30_000].map((count) => ourSwarm(offTheClock(swarm3({ count }))));
  const tenTicks = () => {
    for (let tick = 0; tick < 10; tick++) few.tick();
  };
  const times = race({ few: tenTicks, many: many.tick }, { calls: 10, warmUp: 3, rounds: 9 });
  assert.deepEqual(many.open, touchingByScan(many.scene.bodies));
  const ratio = (10 * times.many) / times.few;
  return {
    notes: [
      `a tick of 30,000 solids takes ${figure(times.many)} ms, ${figure(ratio)} times that of 3,000 (target: 12).`,
    ],
  };
}

/** Hulls of points on a unit sphere, near enough to overlap, so that no axis ends a test early. */
function overlappingHulls(corners, count) {
  const next = random(corners);
  const vector = () => ({ x: next() - 0.5, y: next() - 0.5, z: next() - 0.5 });
  const onSphere = () => {
    const { x, y, z } = vector();
    const length = Math.hypot(x, y, z);
    return { x: x / length, y: y / length, z: z / length };
  };
  const solid = () => {
    const shape = { type: 'hull', points: Array.from({ length: corners }, onSphere) };
    return readBody3({ shape, position: vector(), rotation: { ...vector(), w: 0.5 } }, 'hull');
  };
  return Array.from({ length: count }, () => [solid(), solid()]);
}

function pruning() {
  const notes = [16, 64].map((corners) => {
    const pairs = overlappingHulls(corners, corners === 16 ? 100 : 10);
    const methods = { all: (a, b) => contactBySat(a, b, false), pruned: contactBySat, gjk: contactBetween3 };
    for (const [a, b] of pairs) {
      const depths = Object.values(methods).map((method) => method(a, b).depth);
      assert(Math.max(...depths) - Math.min(...depths) < 1e-12, `the methods give the depths ${depths}`);
    }
    const contenders = Object.entries(methods).map(([name, method]) => [
      name,
      () => pairs.map(([a, b]) => method(a, b)),
    ]);
    const { all, pruned, gjk } = race(Object.fromEntries(contenders));
    const each = (time) => `${figure((1000 * time) / pairs.length)} µs`;
    return (
      `a contact of two ${corners}-point hulls takes ${each(all)} by SAT on all edge pairs and ${each(pruned)} pruned, ` +
      `${figure(all / pruned)}x less; GJK with EPA takes ${each(gjk)}.`
    );
  });
  return { notes };
}

export const scenes = [
  { name: 'solids', run: swarmOfSolids },
  { name: 'solids-growth', run: growth },
  { name: 'pruning', run: pruning },
];
