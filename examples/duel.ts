// A knight circles an ogre and slams at it. The ogre's turns are guessed wrongly at first, and then rolled back.
//   npx tsx examples/duel.ts examples/sessions/duel.jsonl
import { writeFileSync } from 'node:fs';
import { createWorld, type Input, op, record, sectorHits, sinCos } from 'rx-spatial';
import { toArray } from 'rxjs';

const layers = { body: 1, shield: 2, weapon: 4 };
const TICKS = 120;
const SLAM_EVERY = 20;

/** How many ticks late the news of a turn comes. */
const LAG = 3;

function fighter(id: string, radius: number): Input[] {
  const part = (x: number, y: number) => ({ to: id, position: { x: x * radius, y: y * radius } });
  const [head, shield, club] = [
    { type: 'circle', radius: radius / 2 },
    { type: 'box', width: 0.15, height: 3 * radius },
    { type: 'capsule', length: 2 * radius, radius: 0.08 },
  ] as const;
  return [
    op.add(id, { shape: { type: 'circle', radius }, position: { x: 0, y: 0 }, layer: layers.body }),
    op.add(`${id}.head`, { shape: head, attach: part(0.7, 0), layer: layers.body }),
    op.add(`${id}.shield`, { shape: shield, attach: part(1.5, 0), layer: layers.shield }),
    op.add(`${id}.club`, { shape: club, attach: part(0, 1.3), layer: layers.weapon }),
  ];
}

/** A wedge ahead of the knight. Its position is the knight's own, so that sight is from there. */
const points = [
  { x: 0, y: 0 },
  { x: 3.2, y: -1.2 },
  { x: 3.2, y: 1.2 },
];
const slam = op.cast(
  'slam',
  { shape: { type: 'polygon', points }, position: { x: 0, y: 0 } },
  { anchor: 'knight', mask: layers.body, blockedBy: layers.shield, oncePerRoot: true },
);

const world = createWorld({ history: LAG });

function step(ogreFacing: number): void {
  const tick = world.frame.tick + 1;
  const [bearing, range] = [tick / 20, 3 + tick / 100];
  const { sin, cos } = sinCos(bearing);
  world.step([
    ...(tick === 1 ? [...fighter('knight', 0.5), ...fighter('ogre', 0.8)] : []),
    op.set('knight', { position: { x: range * cos, y: range * sin }, angle: bearing + Math.PI }),
    op.set('ogre', { angle: ogreFacing }),
    ...(tick % SLAM_EVERY === 0 ? [slam] : []),
  ]);
}

world.frames$.pipe(sectorHits()).subscribe(({ tick, hits }) => {
  const struck = hits.map(({ entity }) => entity.id).join(', ') || 'nothing';
  console.log(`tick ${tick}${world.frame.redone ? ' again' : ''}: the slam hits ${struck}`);
});

const [path] = process.argv.slice(2);
if (path) {
  const meta = { title: 'Duel', layers };
  world.frames$.pipe(record({ meta }), toArray()).subscribe((lines) => writeFileSync(path, `${lines.join('\n')}\n`));
}

let facing = 0;
while (world.frame.tick < TICKS) {
  step(facing);
  const { tick } = world.frame;
  if (tick % (2 * SLAM_EVERY) !== 0) continue;
  // The ogre had in fact turned its shield to the knight.
  facing = tick / 20;
  world.rollback(tick - LAG);
  while (world.frame.tick < tick) step(facing);
}
world.dispose();
