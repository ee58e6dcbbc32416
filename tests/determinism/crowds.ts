// A short battle that uses every option of `steer`. Its input is made by arithmetic alone, and depends only on the tick.
import { createWorld, op, steer } from 'rx-spatial';

const [UNIT, WALL, MUD, HERO] = [1, 2, 4, 8];
const at = (x, y) => ({ x, y });
const disc = (radius) => ({ type: 'circle', radius });

const ORDERS = [{ entity: 'hero', stopAt: 'edge' }, at(60.5, 30.5), 'hold', undefined, at(20.1, 5), [at(90, 90)]];

export const STYLES = [
  { clearance: 'radius', walls: 'shapes', unreachable: 'approach' },
  { clearance: 0.6, timeGap: 0.5, maxAcceleration: 9, layout: 'hex-flat' },
  { avoidance: 'push', goals: [{ mask: HERO }] },
];

export function battleOptions({ layout, ...style }) {
  // Large enough that fields are computed over several ticks, and that routes lag behind obstacles.
  const costs = Array.from({ length: 100 * 90 }, (_, cell) => (cell % 100 === 20 && cell % 1300 > 300 ? Infinity : 1));
  return {
    grid: { width: 100, height: 90, costs, layout },
    agents: UNIT,
    obstacles: WALL,
    costs: [{ mask: MUD, cost: 4, range: 1 }],
    orders: ({ data }) => ORDERS[data],
    maxSpeed: 4,
    timeStep: 0.1,
    ...style,
  };
}

export function battlefield() {
  const units = Array.from({ length: 48 }, (_, id) => ({
    id,
    shape: disc(id % 16 === 15 ? 0.7 : 0.45),
    position: at(6 + 1.3 * (id % 8), 8 + 1.3 * Math.floor(id / 8)),
    data: id < 36 ? id % 2 : id % 6,
  }));
  const others = [
    { id: 'hero', layer: HERO, shape: disc(0.5), position: at(70, 40) },
    { id: 'gate', layer: WALL, shape: { type: 'box', width: 5, height: 0.4 }, position: at(24, 15) },
    { id: 'mud', layer: MUD, shape: disc(3), position: at(30, 22) },
  ];
  return createWorld({ history: 12, initial: [...units, ...others] });
}

export function battleInput(tick) {
  const updates = [op.set('hero', { position: at(70 - 0.3 * tick, 40 - 0.15 * tick) })];
  if (tick % 20 < 3) updates.push(op.set('gate', { angle: 0.05 * tick }));
  if (tick % 9 === 0) updates.push(op.set(36 + (tick % 12), { data: tick % 5 }));
  if (tick % 31 === 0) updates.push(op.remove(3), op.add(3, { shape: disc(0.45), position: at(3, 3), data: 1 }));
  return updates;
}

/** Steers a world's units, and gives `emit` each event. */
export function command(world, options, emit) {
  world.frames$.pipe(steer(options)).subscribe((event) => {
    world.enqueue(event.updates);
    emit(event);
  });
}

export const outcomeOf = ({ tick, updates, arrived, settled, stranded }) => [
  tick,
  updates,
  [arrived, settled, stranded].map((list) => list.map(({ id }) => id)),
];

export function playCrowds(emit) {
  for (const style of STYLES) {
    const world = battlefield();
    command(world, battleOptions(style), (event) => emit(outcomeOf(event)));
    for (let tick = 1; tick <= 150; tick++) world.step(battleInput(tick));
  }
}
