// Plays a round of tower defence and records it. It uses no clock and no chance, so each run gives the same lines.
import {
  createWorld,
  type Frame,
  op,
  record,
  type SteerEvent,
  sectorHits,
  steer,
  type Update,
  type Vec,
} from 'rx-spatial';
import { map, merge, zip } from 'rxjs';
import { CREEP, KEEP, level, navigation, ORDERS, ROCK, spawns, TOWER, towerAt, WAVES } from './level.ts';

interface Creep {
  hp: number;
  speed: number;
}

const TICKS = 420;
const RANK_EVERY = 6;
const FIRE_EVERY = 10;
const RANGE = 5;
const DAMAGE = 20;

/** Two decimals keep the file small. */
const rounded = ({ x, y }: Vec): Vec => ({ x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 });

type Say = (tick: number, news: string) => void;

function sendWaves({ tick }: Frame<Creep>, say: Say): Update<Creep>[] {
  return WAVES.flatMap(({ tick: start, ranks, hp, speed }, wave) => {
    const rank = (tick - start) / RANK_EVERY;
    if (!Number.isInteger(rank) || rank < 0 || rank >= ranks) return [];
    if (rank === 0) say(tick, `wave ${wave + 1} sets out`);
    return spawns.map((position, file) =>
      op.add(100 * (wave + 1) + rank * spawns.length + file, {
        shape: { type: 'circle', radius: 0.35 },
        position,
        layer: CREEP,
        data: { hp, speed },
      }),
    );
  });
}

function obeyOrders(frame: Frame<Creep>, { field }: SteerEvent<Creep>, say: Say): Update<Creep>[] {
  return ORDERS.filter(({ tick }) => tick === frame.tick).flatMap(({ tick, tower, at }): Update<Creep>[] => {
    if (at === undefined) {
      say(tick, `${tower} is sold`);
      return [op.remove(tower)];
    }
    // Creeps on the march need a way as much as those to come.
    const starts = [...spawns, ...frame.entities({ mask: CREEP }).map(({ position }) => position)];
    const seals = field.wouldSeal(towerAt(at), starts);
    say(
      tick,
      `${tower} is ${seals ? 'refused' : 'built'} at (${at.x}, ${at.y})${seals ? ': it would seal the maze' : ''}`,
    );
    return seals ? [] : [op.add<Creep>(tower, { ...towerAt(at), layer: TOWER, mask: 0 })];
  });
}

/** Each tower sends a fan at the nearest creep. Rocks give cover. */
function fire(frame: Frame<Creep>): Update<Creep>[] {
  return frame.entities({ mask: TOWER }).flatMap(({ id, position, addedAt }) => {
    if ((frame.tick - addedAt) % FIRE_EVERY !== 0) return [];
    const [target] = frame.nearest(position, 1, { mask: CREEP });
    if (!target || target.distance > RANGE) return [];
    const { x, y } = target.entity.position;
    const direction = rounded({ x: x - position.x, y: y - position.y });
    const sector = { origin: position, direction, angle: Math.PI / 4, radius: RANGE };
    return [op.cast(`${id}:fan`, sector, { mask: CREEP, blockedBy: ROCK })];
  });
}

/** `updates` could be sent as they are; one bulk move is shorter in the file. */
function march({ updates }: SteerEvent<Creep>): Update<Creep>[] {
  if (updates.length === 0) return [];
  const ids = updates.map(({ id }) => id);
  const places = updates.map(({ position }) => rounded(position));
  return [op.move(ids, { xs: places.map(({ x }) => x), ys: places.map(({ y }) => y) })];
}

function retire(frame: Frame<Creep>, { arrived }: SteerEvent<Creep>, say: Say): Update<Creep>[] {
  const dead = frame.entities({ mask: CREEP, where: ({ data }) => data.hp <= 0 });
  const inside = arrived.filter(({ data }) => data.hp > 0);
  for (const { id } of dead) say(frame.tick, `creep ${id} falls`);
  for (const { id } of inside) say(frame.tick, `creep ${id} reaches the keep`);
  return [...dead, ...inside].map(({ id }) => op.remove(id));
}

/** Returns the lines of the session, and what happened in words. */
export function play(): { lines: string[]; news: string[] } {
  const lines: string[] = [];
  const news: string[] = [];
  const say: Say = (tick, text) => news.push(`tick ${tick}: ${text}`);
  const world = createWorld<Creep>({ initial: level });
  const { frames$ } = world;

  const layers = { rock: ROCK, tower: TOWER, creep: CREEP, keep: KEEP };
  frames$
    .pipe(record({ meta: { title: 'Tower defence', ...navigation, layers } }))
    .subscribe((line) => lines.push(line));

  const wounds$ = frames$.pipe(
    sectorHits(),
    map(({ hits }) => hits.map(({ entity }) => op.edit<Creep>(entity.id, (creep) => (creep.hp -= DAMAGE)))),
  );
  const steering$ = frames$.pipe(
    steer<Creep>({ ...navigation, agents: CREEP, maxSpeed: ({ data }) => data.speed, timeStep: 0.1 }),
  );
  const turns$ = zip(frames$, steering$).pipe(
    map(([frame, steering]) => [
      ...march(steering),
      ...sendWaves(frame, say),
      ...obeyOrders(frame, steering, say),
      ...fire(frame),
      ...retire(frame, steering, say),
    ]),
  );
  // Removals come last: a wound or a move for a creep that is gone would be rejected.
  merge(wounds$, turns$).subscribe((updates) => world.enqueue(updates));

  for (let tick = 1; tick <= TICKS; tick++) world.step();
  world.dispose();
  return { lines, news };
}
