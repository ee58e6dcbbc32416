import { contacts, createWorld, op, sectorHits } from 'rx-spatial';

const ball = { type: 'circle', radius: 0.5 } as const;
const world = createWorld({
  initial: [
    { id: 'hero', shape: ball, position: { x: 0, y: 0 } },
    { id: 'orc', shape: ball, position: { x: 6, y: 0 } },
  ],
});

world.frames$.pipe(sectorHits()).subscribe(({ tick, cast, hits }) => {
  console.log(`tick ${tick}: ${cast.id} hits ${hits.map(({ entity }) => entity.id).join(', ') || 'nobody'}`);
});
world.frames$.pipe(contacts()).subscribe(({ tick, type, a, b }) => {
  console.log(`tick ${tick}: ${a.id} and ${b.id} ${type} touching`);
});

// A quarter circle in front of the hero, wherever the hero is.
const fan = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: Math.PI / 2, radius: 3 };
const swing = op.cast('swing', fan, { anchor: 'hero' });

world.step(swing); // tick 1: swing hits nobody
world.step([op.set('orc', { position: { x: 3, y: 1 } }), swing]); // tick 2: swing hits orc
world.step(op.set('orc', { position: { x: 0.8, y: 0 } })); // tick 3: hero and orc begin touching
world.step(op.remove('orc')); // tick 4: hero and orc end touching
