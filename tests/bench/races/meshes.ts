// Meshes and heightfields against three-mesh-bvh and Rapier.
import assert from 'node:assert/strict';
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { bounds, createWorld, sweep } from 'rx-spatial/3d';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { gridMesh, hills, parseObj, raysThrough } from '../../support/meshes.ts';
import { hasShared, readShared } from '../../support/shared.ts';
import { figure, memoryInUse, race } from '../race.ts';

const ORIGIN = { x: 0, y: 0, z: 0 };
const RAPIER_NAME = 'Rapier 3D SIMD';
const THREE_NAME = 'three-mesh-bvh';
const NO_DATA = { notes: ['skipped: it needs the meshes in RX_SPATIAL_SHARED.'] };

const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
const levelOf = (shape) => ({ id: 'level', shape, position: ORIGIN });
const frameOf = (shape) => createWorld({ initial: [levelOf(shape)] }).frame;

function threeBvh({ positions, indices }) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  // It reorders the indices.
  return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)), { strategy: SAH });
}

function rapierWorld(collider) {
  const world = new RAPIER.World(ORIGIN);
  world.createCollider(collider);
  world.step();
  return world;
}

// Each of these gives the function from a ray to the fraction of its first hit.

const ourRays = (frame) => (ray) => frame.raycast(ray.from, ray.to)?.fraction;

function threeRays(bvh) {
  const ray = new Ray();
  return ({ from, to }) => {
    const length = ray.direction.subVectors(to, ray.origin.copy(from)).length();
    ray.direction.divideScalar(length);
    const hit = bvh.raycastFirst(ray, DoubleSide, 0, length);
    return hit ? hit.distance / length : undefined;
  };
}

function rapierRays(world) {
  const ray = new RAPIER.Ray(ORIGIN, ORIGIN);
  return ({ from, to }) => {
    ray.origin = from;
    ray.dir = minus(to, from);
    return world.castRayAndGetNormal(ray, 1, true)?.timeOfImpact;
  };
}

const differ = (a, b, tolerance) => (a === undefined || b === undefined ? a !== b : Math.abs(a - b) > tolerance);
const differences = (items, first, second, tolerance) =>
  items.filter((item) => differ(first(item), second(item), tolerance)).length;

function raceOver(items, casters) {
  const each = (cast) => () => {
    for (const item of items) cast(item);
  };
  return race(Object.fromEntries(Object.entries(casters).map(([name, cast]) => [name, each(cast)])), {
    warmUp: 8,
    rounds: 15,
  });
}

async function meshRays() {
  if (!hasShared) return NO_DATA;
  await RAPIER.init();
  const [rows, notes] = [[], []];
  for (const name of ['dungeon', 'nav_test']) {
    const shape = parseObj(readShared(`data/meshes/${name}.obj`));
    const rays = raysThrough(bounds(levelOf(shape)), { count: 20_000 });
    const ours = ourRays(frameOf(shape));
    const three = threeRays(threeBvh(shape));
    const rapier = rapierRays(rapierWorld(RAPIER.ColliderDesc.trimesh(shape.positions, shape.indices)));
    const units = rays
      .slice(0, 200)
      .map(({ from }, id) => ({ id, shape: { type: 'sphere', radius: 0.5 }, position: from, layer: 2 }));
    const { frame } = createWorld({ initial: [levelOf(shape), ...units] });
    const amongUnits = ({ from, to }) => frame.raycast(from, to, { mask: 1 });
    const times = raceOver(rays, { ours, three, rapier });
    const crowded = raceOver(rays, { amongUnits }).amongUnits;
    assert.equal(differences(rays, ours, three, 1e-9), 0);
    const [peer, theirs] = times.three < times.rapier ? [THREE_NAME, times.three] : [RAPIER_NAME, times.rapier];
    rows.push({ work: `20,000 rays through ${name}.obj`, ours: times.ours, peer, theirs, target: 1.5 });
    notes.push(
      `${name}.obj: ${THREE_NAME} takes ${figure(times.three)} ms and finds the same hits; ` +
        `Rapier takes ${figure(times.rapier)} ms and differs on ${differences(rays, ours, rapier, 1e-4)}. ` +
        `In a world that also has 200 bodies, left out by a mask, ours take ${figure(crowded)} ms.`,
    );
  }
  return { rows, notes };
}

/** The first touch by a hull for each triangle. */
function sweepByScan({ positions, indices }, body, to) {
  const vertex = (index) => ({ x: positions[3 * index], y: positions[3 * index + 1], z: positions[3 * index + 2] });
  let first;
  for (let at = 0; at < indices.length; at += 3) {
    const points = [...indices.subarray(at, at + 3)].map(vertex);
    const beyond = (axis, side) => points.every((point) => side * (point[axis] - to[axis]) > 2);
    if (['x', 'y', 'z'].some((axis) => beyond(axis, 1) || beyond(axis, -1))) continue;
    const hit = sweep(body, to, levelOf({ type: 'hull', points }));
    if (hit) first = Math.min(first ?? 1, hit.fraction);
  }
  return first;
}

async function capsuleSweeps() {
  if (!hasShared) return NO_DATA;
  await RAPIER.init();
  const level = parseObj(readShared('data/meshes/dungeon.obj'));
  const frame = frameOf(level);
  const world = rapierWorld(RAPIER.ColliderDesc.trimesh(level.positions, level.indices));
  const shape = { type: 'capsule', length: 1, radius: 0.4 };
  const [upright, unturned] = [
    { x: 0, y: 0, z: 1, w: 1 },
    { ...ORIGIN, w: 1 },
  ];
  const capsule = new RAPIER.Capsule(0.5, 0.4);
  const ours = ({ position, to }) => frame.sweep({ shape, position, rotation: upright }, to)[0]?.fraction;
  const rapier = ({ position, to }) =>
    world.castShape(position, unturned, minus(to, position), capsule, 0, 1, true)?.time_of_impact;

  const moveFrom = (position, { x, y, z }) => {
    const length = -Math.hypot(x, y, z);
    return { position, to: minus(position, { x: x / length, y: y / length, z: z / length }) };
  };
  const rays = raysThrough(bounds(levelOf(level)), { count: 60_000 });
  // Most of the dungeon's box is empty, so the second set starts where a character would: just above a floor.
  const standing = rays.flatMap(({ from, to }) => {
    const ground = frame.raycast(from, { ...from, y: -100 });
    return ground?.normal.y > 0.7 ? [moveFrom({ ...from, y: ground.point.y + 1 }, minus(to, from))] : [];
  });
  const sets = {
    anywhere: rays.map(({ from, to }) => moveFrom(from, minus(to, from))),
    'just above a floor': standing,
  };
  const [rows, notes] = [[], []];
  for (const [where, all] of Object.entries(sets)) {
    const moves = all.slice(0, 5000);
    const times = raceOver(moves, { ours, rapier });
    const scan = ({ position, to }) => sweepByScan(level, { shape, position, rotation: upright }, to);
    assert.equal(differences(moves.slice(0, 150), ours, scan, 1e-7), 0);
    const work = `${figure(moves.length)} capsules swept 1 unit in the dungeon, ${where}`;
    rows.push({ work, ours: times.ours, peer: RAPIER_NAME, theirs: times.rapier, target: 2 });
    const hits = moves.filter((move) => ours(move) !== undefined).length;
    notes.push(`${where}, ${hits} hit; Rapier differs on ${differences(moves, ours, rapier, 0.01)}.`);
  }
  return { rows, notes };
}

function bytesHeldBy(make) {
  const before = memoryInUse();
  const made = make();
  return { made, bytes: memoryInUse() - before };
}

function preparing() {
  const shape = gridMesh(hills(709));
  const triangles = shape.indices.length / 3;
  // A new array each time, or the last one's work would be reused.
  const ours = () => frameOf({ ...shape, positions: shape.positions.slice() });
  const { made, bytes } = bytesHeldBy(() => frameOf(shape));
  let bvh;
  const times = race({ ours, three: () => (bvh = threeBvh(shape)) }, { warmUp: 0, rounds: 3 });
  const rays = raysThrough({ min: { x: 0, y: -25, z: 0 }, max: { x: 708, y: 25, z: 708 } }, { count: 2000 });
  assert.equal(differences(rays, ourRays(made), threeRays(bvh), 1e-9), 0);
  return {
    rows: [
      {
        work: 'Preparing a mesh of a million triangles',
        ours: times.ours,
        peer: `${THREE_NAME}, SAH`,
        theirs: times.three,
        target: 1,
      },
    ],
    notes: [
      `it holds ${figure(bytes / triangles)} bytes a triangle, its copy of the shape included (target: under 100).`,
    ],
  };
}

async function terrainRays() {
  await RAPIER.init();
  const shape = hills(1024);
  const { made: frame, bytes } = bytesHeldBy(() => frameOf(shape));
  // Rapier's heights run column by column, about the centre.
  const transposed = shape.heights.map((_, at) => shape.heights[(at % 1024) * 1024 + Math.floor(at / 1024)]);
  const collider = RAPIER.ColliderDesc.heightfield(1023, 1023, transposed, { x: 1023, y: 1, z: 1023 });
  const rapier = rapierRays(rapierWorld(collider.setTranslation(511.5, 0, 511.5)));
  const ours = ourRays(frame);
  const across = raysThrough({ min: { x: 0, y: -25, z: 0 }, max: { x: 1023, y: 25, z: 1023 } }, { count: 10_000 });
  const down = across.map(({ from }) => ({ from: { ...from, y: 30 }, to: { ...from, y: -30 } }));
  const [rows, notes] = [[], [`it holds ${figure(bytes / shape.heights.length)} bytes a sample (target: under 16).`]];
  for (const [way, rays] of Object.entries({ across, 'straight down at': down })) {
    const times = raceOver(rays, { ours, rapier });
    rows.push({
      work: `10,000 rays ${way} a 1,024 x 1,024 heightfield`,
      ours: times.ours,
      peer: RAPIER_NAME,
      theirs: times.rapier,
      target: 1.5,
    });
    notes.push(`of the rays ${way} it, Rapier differs on ${differences(rays, ours, rapier, 1e-3)}.`);
  }
  assert.equal(differences([...across, ...down], ours, ourRays(frameOf(gridMesh(shape))), 1e-12), 0);
  return { rows, notes };
}

export const scenes = [
  { name: 'mesh-rays', run: meshRays },
  { name: 'mesh-sweeps', run: capsuleSweeps },
  { name: 'mesh-build', run: preparing },
  { name: 'heightfield', run: terrainRays },
];
