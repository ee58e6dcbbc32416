// A player swings from behind a pillar at what their screen shows, which is some ticks old. The server rewinds.
import { createWorld, op, sectorHits } from 'rx-spatial';

const PLAYER = 1;
const WALL = 2;
const TICK_MS = 50;

const ball = { type: 'circle', radius: 0.4 } as const;
const world = createWorld({
  // No swing reaches further back than this, whatever delay a client claims.
  history: 6,
  initial: [
    { id: 'hero', shape: ball, position: { x: 0, y: 0 }, layer: PLAYER },
    { id: 'pillar', shape: { type: 'box', width: 1, height: 1 }, position: { x: 1.5, y: 0 }, layer: WALL },
    { id: 'lurker', shape: ball, position: { x: 3, y: 0 }, layer: PLAYER },
    { id: 'runner', shape: ball, position: { x: 3, y: 5 }, layer: PLAYER },
  ],
});

world.frames$.pipe(sectorHits()).subscribe(({ cast, at, hits }) => {
  const names = hits.map(({ entity }) => `${entity.id} at y = ${entity.position.y}`);
  console.log(`${cast.id}, judged at tick ${at}: ${names.join(', ') || 'nobody'}`);
});

// The runner crosses the open ground, and is behind the pillar by tick 10.
for (let tick = 1; tick <= 10; tick++) world.step(op.set('runner', { position: { x: 3, y: 5 - tick / 2 } }));

const fan = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: Math.PI / 2, radius: 4 };
const now = world.frame.tick + 1;
world.step(
  [0, 225, 2000].map((delay) =>
    op.cast(`${delay} ms late`, fan, { anchor: 'hero', mask: PLAYER, blockedBy: WALL, at: now - delay / TICK_MS }),
  ),
);
