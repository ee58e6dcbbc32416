// Scenes that hurt an index. Each is a swarm with one thing changed.
import { random, swarm } from '../support/scenes.ts';

const COUNT = 10_000;

function withResting(extras) {
  const scene = swarm({ count: COUNT });
  const added = extras(scene.side).map((body, index) => ({ id: COUNT + index, angle: 0, ...body }));
  return { ...scene, bodies: [...scene.bodies, ...added] };
}

/** The swarm as it looks through a change of coordinates. */
function seenAs(place, { count = COUNT, unit = 1 } = {}) {
  const scene = swarm({ count });
  const scaled = (_key, value) => (typeof value === 'number' ? value * unit : value);
  const bodies = scene.bodies.map(({ id, shape }) => ({
    id,
    shape: JSON.parse(JSON.stringify(shape), scaled),
    x: 0.5,
    y: 0.5,
    angle: 0.5,
  }));
  function step() {
    for (const source of scene.step()) {
      bodies[source.id].angle = source.angle;
      place(bodies[source.id], source, scene.side);
    }
    return bodies;
  }
  return { bodies, step, unit };
}

function scaledBy(factor, options) {
  return seenAs((body, { x, y }) => {
    body.x = x * factor;
    body.y = y * factor;
  }, options);
}

function withBullets() {
  const scene = swarm({ count: COUNT });
  const next = random(5);
  const shape = { type: 'circle', radius: 0.1 };
  const volleys = [];
  let id = COUNT;
  function bullet() {
    const heading = next() * 2 * Math.PI;
    return {
      id: id++,
      shape,
      x: next() * scene.side,
      y: next() * scene.side,
      angle: 0,
      vx: Math.cos(heading),
      vy: Math.sin(heading),
    };
  }
  return {
    get bodies() {
      return scene.bodies.concat(...volleys);
    },
    churn() {
      volleys.push(Array.from({ length: 1000 }, bullet));
      return { added: volleys.at(-1), removed: volleys.length > 3 ? volleys.shift() : [] };
    },
    step() {
      for (const each of volleys.flat()) {
        each.x += each.vx;
        each.y += each.vy;
      }
      return scene.step().concat(...volleys);
    },
  };
}

export const CLIFFS = {
  giant: [
    'One body of radius 100 among 10,000',
    () => withResting((side) => [{ shape: { type: 'circle', radius: 100 }, x: side / 2, y: side / 2 }]),
  ],
  walls: [
    '50 walls, 200 by 0.2, at 45 degrees among 10,000',
    () =>
      withResting((side) =>
        Array.from({ length: 50 }, (_, index) => ({
          shape: { type: 'box', width: 200, height: 0.2 },
          x: side * (0.25 + index / 100),
          y: side * (0.75 - index / 100),
          angle: Math.PI / 4,
        })),
      ),
  ],
  heap: ['2,000 bodies in a heap, 10 a square unit', () => scaledBy(0.105, { count: 2000 })],
  line: [
    '10,000 bodies on one line',
    () =>
      seenAs((body, { id, x }) => {
        body.x = 2 * id + x;
        body.y = 0;
      }),
  ],
  teleports: [
    '10,000 bodies, all jumping anywhere each tick',
    () => {
      const next = random(4);
      return seenAs((body, _source, side) => {
        body.x = next() * side;
        body.y = next() * side;
      });
    },
  ],
  bullets: ['1,000 bullets added and removed each tick among 10,000', withBullets],
  far: [
    '10,000 bodies near (1e7, 1e7)',
    () =>
      seenAs((body, { x, y }) => {
        body.x = x + 1e7;
        body.y = y + 1e7;
      }),
  ],
  pixels: ['10,000 bodies, 32 times the size', () => scaledBy(32, { unit: 32 })],
  kilometres: ['10,000 bodies, a thousandth of the size', () => scaledBy(0.001, { unit: 0.001 })],
};
