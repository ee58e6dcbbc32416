// Seeded scenes for `steer`. A scene is { options, agents, walls? }; an agent is { position, radius, speed, order? }.
import { createWorld, op, steer } from 'rx-spatial';
import { readMap } from './movingai.ts';
import { random } from './scenes.ts';

export const AGENT = 1;
export const WALL = 2;

const at = (x, y) => ({ x, y });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function rectangle(minX, minY, maxX, maxY) {
  const shape = { type: 'box', width: maxX - minX, height: maxY - minY };
  return { shape, position: at((minX + maxX) / 2, (minY + maxY) / 2) };
}

export function gridOf(width, height, isWall) {
  const costOf = (_, cell) => (isWall(cell % width, Math.floor(cell / width)) ? Infinity : 1);
  return { width, height, costs: Float64Array.from({ length: width * height }, costOf) };
}

/** From a point to the nearest wall or the rim of a grid of unit squares, up to `reach`. */
export function roomAt({ width, height, costs }, { x, y }, reach) {
  let room = reach;
  for (let row = Math.floor(y - reach); row <= y + reach; row++) {
    for (let column = Math.floor(x - reach); column <= x + reach; column++) {
      if (column >= 0 && column < width && row >= 0 && row < height && costs[row * width + column] < Infinity) continue;
      room = Math.min(
        room,
        Math.hypot(Math.max(0, Math.abs(x - column - 0.5) - 0.5), Math.max(0, Math.abs(y - row - 0.5) - 0.5)),
      );
    }
  }
  return room;
}

/** Agents on a square lattice, nearest to a point first, and none behind a wall. */
function blob(grid, center, count, radius, next, spacing) {
  const agents = [];
  const seen = new Set(['0,0']);
  for (const frontier = [at(0, 0)]; agents.length < count; ) {
    const { x, y } = frontier.sort((a, b) => Math.hypot(b.x, b.y) - Math.hypot(a.x, a.y)).pop();
    const spot = at(center.x + x * spacing, center.y + y * spacing);
    if (roomAt(grid, spot, 1.2 * radius) < 1.15 * radius) continue;
    const shaken = (value) => value + (next() - 0.5) * 0.1 * radius;
    agents.push({ position: at(shaken(spot.x), shaken(spot.y)), radius, speed: 4 });
    for (const other of [at(x + 1, y), at(x - 1, y), at(x, y + 1), at(x, y - 1)]) {
      if (!seen.has(`${other.x},${other.y}`)) frontier.push(other);
      seen.add(`${other.x},${other.y}`);
    }
  }
  return agents;
}

/** The mirror image of a scene whose walls are its grid's, and whose orders are points or boxes. */
export function mirrored({ options, agents }) {
  const { width, height, costs } = options.grid;
  const flip = (goal) => goal && (goal.shape ? { ...goal, position: flip(goal.position) } : at(width - goal.x, goal.y));
  return {
    options: { ...options, grid: gridOf(width, height, (x, y) => costs[y * width + width - 1 - x] === Infinity) },
    agents: agents.map((agent) => ({ ...agent, position: flip(agent.position), order: flip(agent.order) })),
  };
}

/** Six armies of three sizes swap places on den520d, and 60 units idle in its central pass. */
export function armies({ each = 150, seed = 1 } = {}) {
  const grid = readMap('den520d');
  const next = random(seed);
  const camps = [at(70.5, 50.5), at(40.5, 160.5), at(210.5, 70.5), at(90.5, 212.5), at(100.5, 95.5), at(215.5, 195.5)];
  const marching = [0.35, 0.5, 0.5, 0.8, 0.8, 0.35].flatMap((radius, army) =>
    blob(grid, camps[army], each, radius, next, 2.3 * radius).map((agent) => ({ ...agent, order: camps[army ^ 1] })),
  );
  const agents = [...marching, ...blob(grid, at(170.5, 125.5), 60, 0.5, next, 1.5)];
  return { options: { grid, clearance: 'radius', timeStep: 0.05 }, agents };
}

/** A dense block goes through a gap in a wall from x = 68 to 72. If `opposed`, half of it comes the other way. */
export function choke({ count = 1000, gap = 4, opposed = false, seed = 1 } = {}) {
  const low = Math.floor(35 - gap / 2);
  const grid = gridOf(140, 70, (x, y) => x >= 68 && x < 72 && (y < low || y >= low + gap));
  const next = random(seed);
  const camps = [at(30.5, 35.5), at(109.5, 35.5)];
  const agents = (opposed ? [0, 1] : [0]).flatMap((side) =>
    blob(grid, camps[side], opposed ? count / 2 : count, 0.5, next, 1.06).map((agent) => ({
      ...agent,
      order: camps[1 - side],
    })),
  );
  return { options: { grid, clearance: 'radius', timeStep: 0.05 }, agents };
}

export const isThroughChoke = ({ order }, { x }) => (order.x > 70 ? x > 72 : x < 68);

/** An army goes round the end of a wall, with 50 free cells beside it. */
export function wallEnd({ count = 300 } = {}) {
  const grid = gridOf(130, 100, (x, y) => x >= 48 && x < 52 && y < 50);
  const placeOf = (id) => at(14 + 1.15 * (id % 20), 4.45 + 1.15 * Math.floor(id / 20));
  const order = rectangle(64, 0, 88, 24);
  const agents = Array.from({ length: count }, (_, id) => ({ position: placeOf(id), radius: 0.5, speed: 4, order }));
  return { options: { grid, clearance: 0.5, timeStep: 0.05 }, agents };
}

/** Enemies chase a player who runs a circle among rocks, and is at `playerAt(time)`. */
export function horde({ count = 5000, side = 128, seed = 1 } = {}) {
  const next = random(seed);
  const below = (limit) => Math.floor(next() * limit);
  const middle = at(side / 2, side / 2);
  const grid = gridOf(side, side, () => false);
  for (let rock = 0; rock < (side * side) / 160; rock++) {
    const [width, height] = [1 + below(5), 1 + below(5)];
    const [x, y] = [below(side - width), below(side - height)];
    if (Math.abs(apart(at(x + width / 2, y + height / 2), middle) - 20) < 5) continue;
    for (let row = y; row < y + height; row++) grid.costs.fill(Infinity, row * side + x, row * side + x + width);
  }
  const agents = new Map();
  while (agents.size < count) {
    const [x, y] = [middle.x - 60 + below(120), middle.y - 60 + below(120)];
    if (grid.costs[y * side + x] > 1 || agents.has(y * side + x) || apart(at(x, y), middle) < 25) continue;
    agents.set(y * side + x, {
      position: at(x + 0.45 + 0.1 * next(), y + 0.45 + 0.1 * next()),
      radius: 0.4,
      speed: 2.5 + next(),
    });
  }
  return {
    options: { grid, goals: [{ entity: 'player' }], timeStep: 1 / 60 },
    agents: [...agents.values()],
    playerAt: (time) => at(middle.x + 20 * Math.cos(time / 4), middle.y + 20 * Math.sin(time / 4)),
  };
}

const PEOPLE = { clearance: 'radius', walls: 'shapes', timeGap: 1, timeStep: 0.05 };

/** A room of 10 by 10 metres empties through a door in its wall at x = 10. */
export function door({ count = 150, width = 1, offset = 0, cellSize = 0.25, timeStep = 0.05, seed = 1 } = {}) {
  const next = random(seed);
  const agents = [];
  while (agents.length < count) {
    const position = at(0.2 + 9.6 * next(), 0.2 + 9.6 * next());
    if (agents.some((other) => apart(other.position, position) < 0.4)) continue;
    agents.push({ position, radius: 0.2, speed: 1.14 + 0.4 * next() });
  }
  const walls = [rectangle(10, 0, 10.2, 5 + offset - width / 2), rectangle(10, 5 + offset + width / 2, 10.2, 10)];
  const grid = { width: Math.round(14 / cellSize), height: Math.round(10 / cellSize), cellSize };
  return { options: { ...PEOPLE, grid, goals: [rectangle(13, 0, 14, 10)], timeStep }, agents, walls };
}

/** People a metre and second through the door, from the first tenth of them to the last. */
export function doorFlow({ width = 1, ...rest } = {}) {
  const scene = door({ width, ...rest });
  const game = play(scene, { leave: true });
  const count = scene.agents.length;
  const outside = () => count - game.agents().filter(({ position }) => position.x <= 10.2).length;
  game.runUntil(() => outside() >= 0.1 * count, 20_000);
  const ticks = game.runUntil(() => outside() >= 0.9 * count, 20_000);
  return (0.8 * count) / (ticks * scene.options.timeStep * width);
}

/** Walking speed against people a square metre: U. Weidmann, "Transporttechnik der Fussgänger", 1993. */
export const weidmann = (density) => 1.34 * (1 - Math.exp(-1.913 * (1 / density - 1 / 5.4)));

/** The mean speed along a corridor 4 m wide that wraps round, as in test 4 of the RiMEA guideline. */
export function corridorSpeed({ density, length = 30, seed = 1, ticks = 400, ...options }) {
  const next = random(seed);
  const rows = Math.round(4 * Math.sqrt(density));
  const columns = Math.round((4 * density * length) / rows);
  const shaken = (place, pitch) => place * pitch + (next() - 0.5) * Math.max(0, pitch - 0.4);
  const agents = Array.from({ length: rows * columns }, (_, id) => {
    const row = Math.floor(id / columns);
    const position = at(shaken((id % columns) + 0.25 + (row % 2) / 2, length / columns), shaken(row + 0.5, 4 / rows));
    return { position, radius: 0.2, speed: 1.14 + 0.4 * next() };
  });
  // Those near the start are repeated beyond the end, or the first in line would have the corridor to themselves.
  const grid = { width: 4 * (length + 12), height: 16, cellSize: 0.25, origin: at(-4, 0) };
  const goals = [rectangle(length + 7, 0, length + 8, 4)];
  const game = play({ options: { ...PEOPLE, grid, goals, ...options }, agents }, { follow: false });
  let [gained, ghosts] = [0, []];
  for (let tick = 0; tick < ticks; tick++) {
    const { frame } = game.world;
    const moves = new Map((game.event?.updates ?? []).map(({ id, position }) => [id, position]));
    const updates = [];
    const shown = [];
    for (const [id, agent] of agents.entries()) {
      const from = frame.get(id).position;
      const { x, y } = moves.get(id) ?? from;
      if (tick >= ticks / 2) gained += x - from.x;
      const position = at((x + length) % length, y);
      updates.push(op.set(id, { position }));
      if (Math.abs(position.x - length / 2) < length / 2 - 3) continue;
      const twin = at(position.x + (position.x < 3 ? length : -length), y);
      shown.push(`twin ${id}`);
      updates.push(op.put(`twin ${id}`, { shape: { type: 'circle', radius: 0.2 }, position: twin, data: agent }));
    }
    game.world.step([...updates, ...ghosts.filter((id) => !shown.includes(id)).map((id) => op.remove(id))]);
    ghosts = shown;
  }
  return gained / (agents.length * (ticks / 2) * game.options.timeStep);
}

/** A world in which a scene's agents are steered. An agent's id is its index. With `leave`, each goes on arrival. */
export function play({ options: given, agents, walls = [] }, { leave = false, follow = true, history = 0 } = {}) {
  const world = createWorld({
    history,
    initial: [
      ...agents.map((data, id) => ({
        id,
        shape: { type: 'circle', radius: data.radius },
        position: data.position,
        layer: AGENT,
        data,
      })),
      ...walls.map((wall, index) => ({ id: `wall ${index}`, layer: WALL, ...wall })),
    ],
    onRejected({ reason }) {
      throw new Error(reason);
    },
  });
  const orders = agents.some(({ order }) => order) ? ({ data }) => data.order : undefined;
  const options = { agents: AGENT, obstacles: WALL, maxSpeed: ({ data }) => data.speed, orders, ...given };
  const game = {
    world,
    options,
    event: undefined,
    agents: () => world.frame.entities({ mask: AGENT }).map(({ id, position, data }) => ({ ...data, id, position })),
    positionOf: (id) => world.frame.get(id).position,
    /** Steps until a condition holds, and returns how many ticks that took, or Infinity. */
    runUntil(isDone, limit) {
      for (let tick = 1; tick <= limit; tick++) {
        world.step();
        if (isDone(game.event)) return tick;
      }
      return Infinity;
    },
  };
  world.frames$.pipe(steer(options)).subscribe((event) => {
    game.event = event;
    if (follow) world.enqueue(event.updates);
    if (leave) world.enqueue(event.arrived.map(({ id }) => op.remove(id)));
  });
  return game;
}

/** How far a lone agent walks from one point to another, with what is left when it arrives. */
export function walkedLength(grid, from, to, radius = 0.1) {
  const agents = [{ position: from, radius, speed: 4, order: to }];
  const game = play({ options: { grid, clearance: 'radius', timeStep: 0.05 }, agents });
  let [length, last] = [0, from];
  const ticks = game.runUntil(({ updates: [update], arrived }) => {
    length += apart(last, update?.position ?? last);
    last = update?.position ?? last;
    return arrived.length > 0;
  }, 20_000);
  return ticks < Infinity ? length + apart(last, to) : Infinity;
}
