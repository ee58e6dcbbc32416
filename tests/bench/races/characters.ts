// Characters that run and jump, against Rapier's KinematicCharacterController. Each side keeps its characters' positions
// in arrays, and they do not collide with each other, so that only the controllers are timed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import RAPIER2 from '@dimforge/rapier2d-simd-compat';
import RAPIER3 from '@dimforge/rapier3d-simd-compat';
import * as flat from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { loadTiled } from 'rx-spatial/tiled';
import { parseObj } from '../../support/meshes.ts';
import { random } from '../../support/scenes.ts';
import { hasShared, readShared, sharedPath } from '../../support/shared.ts';
import { figure, race } from '../race.ts';

const TICKS_A_TURN = 40;
const INPUT_TICKS = 250;

/** What each player does in each tick, as x, z and whether it jumps. It turns now and then, and jumps at random. */
function inputsOf(players, { up, speed }) {
  const next = random(7);
  const headings = Array.from({ length: players }, () => 2 * Math.PI * next());
  return Array.from({ length: INPUT_TICKS }, () =>
    Float64Array.from(
      headings.flatMap((_, player) => {
        if (next() < 0.02) headings[player] = 2 * Math.PI * next();
        const [cos, sin] = [Math.cos(headings[player]), Math.sin(headings[player])];
        return [speed * ('z' in up ? cos : Math.sign(cos)), speed * sin, +(next() < 0.03)];
      }),
    ),
  );
}

/** A tick of some characters. `move` is the controller. */
function runners(starts, motion, move) {
  const { up, gravity, jump, lowest } = motion;
  const inputs = inputsOf(starts.length, motion);
  const all = starts.map((start, player) => ({ at: 3 * player, start, position: start, rise: 0, ground: undefined }));
  const counts = { ticks: 0, moves: 0, grounded: 0 };
  const tick = () => {
    const now = inputs[counts.ticks++ % INPUT_TICKS];
    for (const runner of all) {
      const x = now[runner.at];
      const z = now[runner.at + 1];
      const jumps = now[runner.at + 2];
      runner.rise = runner.ground === undefined ? runner.rise - gravity : jumps ? jump : -gravity;
      const y = up.y * runner.rise;
      move(runner, 'z' in up ? { x, y, z } : { x, y });
      counts.moves++;
      counts.grounded += +(runner.ground !== undefined);
      if (up.y * runner.position.y < lowest) Object.assign(runner, { position: runner.start, rise: 0 });
    }
  };
  return { all, counts, tick };
}

const sum = (a, b) => ('z' in b ? { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z } : { x: a.x + b.x, y: a.y + b.y });

function compare({
  work,
  target,
  library,
  frame,
  bodyAt,
  starts,
  motion,
  stepHeight,
  snapDistance,
  rapier,
  collider,
  offset,
}) {
  const { up } = motion;
  const ours = runners(starts, motion, (runner, by) => {
    const options = { up, stepHeight, snapDistance, standingOn: runner.ground };
    const { position, ground } = library.moveCharacter(
      frame,
      bodyAt(runner.position),
      sum(runner.position, by),
      options,
    );
    runner.position = position;
    runner.ground = ground?.entity.id;
  });

  const controller = rapier.createCharacterController(offset);
  controller.setUp(up);
  controller.enableAutostep(stepHeight, offset, false);
  controller.enableSnapToGround(snapDistance);
  // One collider, which is in no query, stands in for each character in turn.
  const stand = rapier.createCollider(collider.setTranslation(1e5, 1e5, 1e5));
  rapier.step();
  const theirs = runners(starts, motion, (runner, by) => {
    stand.setTranslation(runner.position);
    controller.computeColliderMovement(stand, by);
    runner.position = sum(runner.position, controller.computedMovement());
    runner.ground = controller.computedGrounded() || undefined;
  });

  const times = race({ ours: ours.tick, theirs: theirs.tick }, { calls: TICKS_A_TURN, rounds: 7, warmUp: 3 });
  const deepest = ({ all }) =>
    Math.max(
      0,
      ...all.flatMap(({ position }) =>
        frame.overlapping(bodyAt(position)).map((wall) => library.collide(wall, bodyAt(position)).depth),
      ),
    );
  const grounded = ({ counts }) => Math.round((100 * counts.grounded) / counts.moves);
  assert(deepest(ours) < 1e-7, `a character is ${deepest(ours)} deep in a wall`);
  assert(grounded(ours) > 20, 'the characters are seldom on the ground');
  return {
    rows: [{ work, ours: times.ours, peer: 'Rapier SIMD character controller', theirs: times.theirs, target }],
    notes: [
      `${work}: on the ground in ${grounded(ours)}% of moves, and Rapier's in ${grounded(theirs)}%. Rapier's end up to ${figure(deepest(theirs))} deep in a wall; ours in none.`,
    ],
  };
}

/** The first `count` places that `placeOf` gives at which a body is free. */
function freePlaces(count, frame, bodyAt, placeOf) {
  const places = [];
  while (places.length < count) {
    const place = placeOf();
    if (place && frame.overlapping(bodyAt(place)).length === 0) places.push(place);
  }
  return places;
}

function colliderOf({ shape, position, angle }) {
  const { ColliderDesc } = RAPIER2;
  const points = (shape.points ?? []).flatMap(({ x, y }) => [x, y]);
  const described =
    shape.type === 'box'
      ? ColliderDesc.cuboid(shape.width / 2, shape.height / 2)
      : shape.type === 'circle'
        ? ColliderDesc.ball(shape.radius)
        : ColliderDesc.convexHull(Float32Array.from(points));
  return described.setTranslation(position.x, position.y).setRotation(angle);
}

async function platformer() {
  if (!hasShared) return { notes: ['Skipped: it needs the public platformer map.'] };
  await RAPIER2.init();
  const { initial, grid } = await loadTiled(sharedPath('data/levels/phaser/level.json'), {
    read: (path) => readFileSync(path, 'utf8'),
    solid: (tile) => tile.properties.collides,
  });
  const { frame } = flat.createWorld({ initial: initial.filter(({ id }) => id.startsWith('layer')) });
  const rapier = new RAPIER2.World({ x: 0, y: 0 });
  for (const wall of frame.entities()) rapier.createCollider(colliderOf(wall));
  const [width, height] = [grid.width * grid.cellSize, grid.height * grid.cellSize];
  const shape = { type: 'box', width: 32, height: 56 };
  const bodyAt = (position) => ({ shape, position });
  const next = random(3);
  return compare({
    work: '500 characters in the platformer map, a tick',
    target: 3,
    library: flat,
    frame,
    bodyAt,
    starts: freePlaces(500, frame, bodyAt, () => ({ x: width * next(), y: height * next() })),
    motion: { up: { x: 0, y: -1 }, speed: 5, gravity: 0.8, jump: 14, lowest: -height },
    stepHeight: 12,
    snapDistance: 8,
    rapier,
    collider: RAPIER2.ColliderDesc.cuboid(16, 28),
    offset: 0.1,
  });
}

async function dungeon() {
  if (!hasShared) return { notes: ['Skipped: it needs the public dungeon mesh.'] };
  await RAPIER3.init();
  const level = parseObj(readShared('data/meshes/dungeon.obj'));
  const origin = { x: 0, y: 0, z: 0 };
  const { frame } = solid.createWorld({ initial: [{ id: 0, shape: level, position: origin }] });
  const rapier = new RAPIER3.World(origin);
  rapier.createCollider(RAPIER3.ColliderDesc.trimesh(level.positions, level.indices));
  const shape = { type: 'capsule', length: 1, radius: 0.4 };
  const rotation = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
  const bodyAt = (position) => ({ shape, position, rotation });
  const { min, max } = solid.bounds(frame.get(0));
  const next = random(3);
  const aboveFloor = () => {
    const [x, y, z] = ['x', 'y', 'z'].map((axis) => min[axis] + next() * (max[axis] - min[axis]));
    const hit = frame.raycast({ x, y, z }, { x, y: y - 4, z });
    return hit?.normal.y > 0.9 && { x, y: hit.point.y + 1, z };
  };
  return compare({
    work: '200 characters in the dungeon mesh, a tick',
    target: 2,
    library: solid,
    frame,
    bodyAt,
    starts: freePlaces(200, frame, bodyAt, aboveFloor),
    motion: { up: { x: 0, y: 1, z: 0 }, speed: 0.1, gravity: 0.006, jump: 0.12, lowest: min.y - 2 },
    stepHeight: 0.4,
    snapDistance: 0.3,
    rapier,
    collider: RAPIER3.ColliderDesc.capsule(0.5, 0.4),
    offset: 0.01,
  });
}

export const scenes = [
  { name: 'characters', run: platformer },
  { name: 'characters-mesh', run: dungeon },
];
