import { deepStrictEqual, ok } from 'node:assert';
import RAPIER from '@dimforge/rapier2d-simd-compat';
import RBush from 'rbush';
import { contacts, createWorld, interest, op, wallsFromTiles } from 'rx-spatial';
import { readMap } from '../../support/movingai.ts';
import { random, swarm } from '../../support/scenes.ts';
import { hasShared } from '../../support/shared.ts';
// It starts Rapier.
import '../peers/rapier.ts';
import { median, offTheClock, race } from '../race.ts';

const [UNIT, OBSERVER, WALL] = [1, 2, 4];
const [MOVERS, OBSERVERS, RADIUS] = [5000, 100, 20];

/** Walkers on the open cells of a map, who turn back at its walls. */
function walkers({ width, height, costs }) {
  const next = random(3);
  const isOpen = (x, y) => costs[Math.floor(y) * width + Math.floor(x)] === 1;
  const bodies = [];
  while (bodies.length < MOVERS) {
    const [x, y, heading] = [next() * width, next() * height, next() * 2 * Math.PI];
    if (isOpen(x, y))
      bodies.push({ id: bodies.length, x, y, vx: 0.1 * Math.cos(heading), vy: 0.1 * Math.sin(heading) });
  }
  const columns = { xs: new Float64Array(MOVERS), ys: new Float64Array(MOVERS) };
  function step() {
    for (const body of bodies) {
      if (isOpen(body.x + body.vx, body.y)) body.x += body.vx;
      else body.vx = -body.vx;
      if (isOpen(body.x, body.y + body.vy)) body.y += body.vy;
      else body.vy = -body.vy;
      columns.xs[body.id] = body.x;
      columns.ys[body.id] = body.y;
    }
    return columns;
  }
  return offTheClock({ bodies, step });
}

/** Rapier holds the walls alone, and is asked for one ray to each centre that rbush finds in range. */
function raysByRapier(scene, walls) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const { shape, position } of walls) {
    const collider = RAPIER.ColliderDesc.cuboid(shape.width / 2, shape.height / 2);
    world.createCollider(collider.setTranslation(position.x, position.y));
  }
  world.step();
  const tree = new RBush();
  const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
  return () => {
    scene.step();
    tree.clear().load(scene.bodies.map((body) => ({ minX: body.x, minY: body.y, maxX: body.x, maxY: body.y, body })));
    return scene.bodies.slice(0, OBSERVERS).map(({ id, x, y }) => {
      const seen = new Set();
      Object.assign(ray.origin, { x, y });
      for (const { body } of tree.search({ minX: x - RADIUS, minY: y - RADIUS, maxX: x + RADIUS, maxY: y + RADIUS })) {
        ray.dir.x = body.x - x;
        ray.dir.y = body.y - y;
        const inRange = ray.dir.x ** 2 + ray.dir.y ** 2 <= RADIUS ** 2;
        if (inRange && body.id !== id && !world.castRay(ray, 1, true)) seen.add(body.id);
      }
      return seen;
    });
  };
}

function sightedWorld(scene, walls, cover) {
  const shape = { type: 'circle', radius: 0.4 };
  const units = scene.bodies.map(({ id, x, y }) => ({
    id,
    shape,
    position: { x, y },
    layer: id < OBSERVERS ? UNIT | OBSERVER : UNIT,
  }));
  const world = createWorld({ initial: [...units, ...walls] });
  const filter = { mask: UNIT, blockedBy: WALL, cover };
  const latest = [];
  world.frames$.pipe(interest({ observers: OBSERVER, radius: RADIUS, ...filter })).subscribe((update) => {
    latest[update.observer.id] = update;
  });
  const ids = units.map(({ id }) => id);
  /** What each observer sees, checked against a sector query. */
  const seen = () =>
    latest.map(({ observer, entered, changed }) => {
      const found = new Set([...entered, ...changed].map(({ id }) => id));
      const sector = { origin: observer.position, radius: RADIUS, direction: { x: 1, y: 0 }, angle: 2 * Math.PI };
      const moved = new Set(world.frame.changes().changed);
      const inSector = world.frame.inSector(sector, { ...filter, exclude: observer.id });
      const expected = inSector.filter((entity) => moved.has(entity) || entered.includes(entity));
      deepStrictEqual(found, new Set(expected.map(({ id }) => id)));
      return new Set(inSector.map(({ id }) => id));
    });
  return { tick: () => world.step(op.move(ids, scene.step())), seen };
}

function sightedInterest() {
  if (!hasShared) return { notes: ['skipped: it needs the map den520d, from RX_SPATIAL_SHARED.'] };
  const map = readMap('den520d');
  const walls = wallsFromTiles(map, { layer: WALL, mask: 0 });
  const [any, center] = ['any', 'center'].map((cover) => sightedWorld(walkers(map), walls, cover));
  const rays = raysByRapier(walkers(map), walls);
  let byRays;
  const theirs = () => {
    byRays = rays();
  };
  const times = race({ any: any.tick, center: center.tick, theirs }, { calls: 10, warmUp: 6 });
  const [byAnyPart, byCenter] = [any.seen(), center.seen()];
  const missing = (from, sets) =>
    from.reduce((sum, ids, index) => sum + [...ids].filter((id) => !sets[index].has(id)).length, 0);
  const work = `Sighted interest, ${OBSERVERS} observers among 5,000 movers on den520d`;
  const peer = 'a Rapier ray to each centre';
  return {
    rows: [
      { work: `${work}, any part`, ours: times.any, peer, theirs: times.theirs, target: 3 },
      { work: `${work}, centres`, ours: times.center, peer, theirs: times.theirs, target: 3 },
    ],
    notes: [
      `an observer sees about ${median(byAnyPart.map(({ size }) => size))} movers past ${walls.length} walls. ` +
        `Rapier's rays pass ${missing(byRays, byCenter)} centres that are hidden, and miss ${missing(byAnyPart, byRays)} movers of which a part shows.`,
    ],
  };
}

const FIGHTERS = 2000;
const LIMBS = [
  { shape: { type: 'circle', radius: 0.2 }, x: 0.1, y: 0, angle: 0 },
  { shape: { type: 'box', width: 0.1, height: 0.8 }, x: 0.6, y: 0.3, angle: 0.4 },
  { shape: { type: 'capsule', length: 1, radius: 0.05 }, x: 0.8, y: -0.4, angle: -0.3 },
  { shape: { type: 'box', width: 0.3, height: 0.5 }, x: -0.4, y: 0, angle: 0 },
];
const SIZE = LIMBS.length + 1;

/** `how` is 'attached', or the update with which the game places each part itself: 'move' or 'set'. */
function fighters(how, withContacts) {
  const scene = offTheClock(swarm({ count: FIGHTERS }));
  const stride = how === 'attached' ? 1 : SIZE;
  const ids = Array.from({ length: FIGHTERS * stride }, (_, row) => (row * SIZE) / stride);
  const [xs, ys, angles] = [0, 1, 2].map(() => new Float64Array(ids.length));
  function place(bodies) {
    for (const { id, x, y, angle } of bodies) {
      const row = id * stride;
      xs[row] = x;
      ys[row] = y;
      angles[row] = angle;
      if (stride === 1) continue;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      for (let index = 0; index < LIMBS.length; index++) {
        const limb = LIMBS[index];
        xs[row + index + 1] = x + cos * limb.x - sin * limb.y;
        ys[row + index + 1] = y + sin * limb.x + cos * limb.y;
        angles[row + index + 1] = angle + limb.angle;
      }
    }
    if (how !== 'set') return op.move(ids, { xs, ys, angles });
    return ids.map((id) => ({ op: 'set', id, position: { x: xs[id], y: ys[id] }, angle: angles[id] }));
  }
  const initial = scene.bodies.flatMap(({ id, x, y }) => [
    { id: id * SIZE, shape: { type: 'circle', radius: 0.4 }, position: { x, y } },
    ...LIMBS.map(({ shape, angle, ...position }, index) => ({
      id: id * SIZE + index + 1,
      shape,
      ...(how === 'attached' ? { attach: { to: id * SIZE, position, angle } } : { position: { x, y } }),
    })),
  ]);
  const world = createWorld({ initial });
  if (withContacts) world.frames$.pipe(contacts()).subscribe();
  return { world, tick: () => world.step(place(scene.step())) };
}

function attachedParts() {
  const rows = [false, true].flatMap((withContacts) => {
    const [attached, move, set] = ['attached', 'move', 'set'].map((how) => fighters(how, withContacts));
    const times = race({ attached: attached.tick, move: move.tick, set: set.tick }, { calls: withContacts ? 10 : 50 });
    for (const { id, position } of move.world.frame.entities()) {
      const { x, y } = attached.world.frame.get(id).position;
      ok(Math.hypot(x - position.x, y - position.y) < 1e-9, 'a part is not where the game would put it');
    }
    const pairs = ({ world }) => world.frame.contacts().map(({ a, b }) => [a.id, b.id]);
    const apart = ([a, b]) => Math.floor(a / SIZE) !== Math.floor(b / SIZE);
    deepStrictEqual(pairs(attached), pairs(move).filter(apart));
    const work = `2,000 fighters of five parts, moved by their roots${withContacts ? ', with contacts' : ''}`;
    return [
      { work, ours: times.attached, peer: 'the 10,000 by a set each', theirs: times.set, target: 1 },
      { work, ours: times.attached, peer: 'the 10,000 by one move', theirs: times.move },
    ];
  });
  return { rows };
}

export const scenes = [
  { name: 'sighted-interest', run: sightedInterest },
  { name: 'parts', run: attachedParts },
];
