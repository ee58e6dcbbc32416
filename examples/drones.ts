// Three drones fly past a radar, a jammer and a mast, with y up. Given a file, it also records the flight:
//   npx tsx examples/drones.ts examples/sessions/drones.jsonl
import { writeFileSync } from 'node:fs';
import {
  type Cone,
  contacts,
  createWorld,
  op,
  record,
  type Shape,
  sectorHits,
  type UprightFan,
  watch,
} from 'rx-spatial/3d';
import { filter, toArray } from 'rxjs';

const DRONE = 1;
const BUILDING = 2;
const TICKS = 40;

const dart: Shape = {
  type: 'hull',
  points: [
    { x: 1, y: 0, z: 0 },
    { x: -1, y: 0, z: 1 },
    { x: -1, y: 0, z: -1 },
    { x: -1, y: 0.5, z: 0 },
  ],
};
const routes = [
  { id: 'low', y: 1, z: -3 },
  { id: 'middle', y: 5, z: 0.5 },
  { id: 'high', y: 10, z: 3 },
];

const world = createWorld({
  initial: [
    { id: 'radar', shape: { type: 'sphere', radius: 1 }, position: { x: -10, y: 1, z: 2 }, layer: BUILDING },
    {
      id: 'jammer',
      shape: { type: 'box', width: 2, height: 2, depth: 2 },
      position: { x: 0, y: 1, z: 0 },
      layer: BUILDING,
    },
    {
      id: 'mast',
      shape: { type: 'capsule', length: 8, radius: 0.25 },
      position: { x: 12, y: 4, z: 0 },
      // A capsule lies along x. A quarter turn about z stands it up; a quaternion may have any length.
      rotation: { x: 0, y: 0, z: 1, w: 1 },
      layer: BUILDING,
    },
  ],
});

// Both are in their anchor's own coordinates. The beam points at the sky; the pulse is a level disc, 3 high.
const origin = { x: 0, y: 0, z: 0 };
const beam: Cone = { origin, direction: { x: 0, y: 1, z: 0 }, angle: Math.PI / 3, radius: 12 };
const pulse: UprightFan = { origin, direction: { x: 1, y: 0, z: 0 }, angle: 2 * Math.PI, radius: 6, height: 3 };

world.frames$.pipe(watch(beam, { anchor: 'radar', mask: DRONE })).subscribe(({ tick, type, entity }) => {
  console.log(`tick ${tick}: the radar ${type === 'enter' ? 'sees' : 'loses'} ${entity.id}`);
});
world.frames$.pipe(sectorHits()).subscribe(({ tick, hits }) => {
  console.log(`tick ${tick}: the pulse hits ${hits.map(({ entity }) => entity.id).join(', ') || 'nothing'}`);
});
world.frames$
  .pipe(
    contacts({ between: [DRONE, BUILDING] }),
    filter((event) => event.type === 'begin'),
  )
  .subscribe(({ tick, a: drone, b: building, points }) => {
    console.log(`tick ${tick}: ${drone.id} clips the ${building.id} at height ${points[0].y.toFixed(1)}`);
  });

const [path] = process.argv.slice(2);
if (path) {
  const meta = { title: 'Drones', layers: { drone: DRONE, building: BUILDING } };
  world.frames$.pipe(record({ meta }), toArray()).subscribe((lines) => writeFileSync(path, `${lines.join('\n')}\n`));
}

for (let tick = 1; tick <= TICKS; tick++) {
  const x = tick - TICKS / 2;
  // They roll slowly about x as they fly.
  const rotation = { x: x / 64, y: 0, z: 0, w: 1 };
  world.enqueue(
    routes.map(({ id, y, z }) => op.put(id, { shape: dart, position: { x, y, z }, rotation, layer: DRONE })),
  );
  if (tick % 10 === 0) world.enqueue(op.cast('pulse', pulse, { anchor: 'jammer', mask: DRONE }));
  world.step();
}
world.dispose();
