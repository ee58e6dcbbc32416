// Plays a fight in the arena and records it. It uses no clock and no chance, so each run gives the same lines.
import {
  contacts,
  createWorld,
  type FlowField,
  type Frame,
  flowFields,
  op,
  record,
  sectorHits,
  type Update,
} from 'rx-spatial';
import { CASTER, gate, goals, grid, level, MONSTER, SHRINE, spawns, WALL } from './level.ts';

interface Health {
  hp: number;
}

const TICKS = 360;
const MONSTERS = 18;
const SPAWN_EVERY = 8;
const GATE_CLOSES = 120;
const CAST_EVERY = 18;
const CAST_RANGE = 6;
const DAMAGE = 35;

/** Two decimals keep the file small. */
const rounded = (value: number): number => Math.round(value * 100) / 100;

function spawn(tick: number): Update<Health>[] {
  const number = tick / SPAWN_EVERY;
  if (!Number.isInteger(number) || number > MONSTERS) return [];
  return [
    op.add(`monster-${number}`, {
      shape: { type: 'circle', radius: 0.4 },
      position: spawns[number % spawns.length],
      layer: MONSTER,
      data: { hp: 100 },
    }),
  ];
}

function march(frame: Frame<Health>, field: FlowField): Update<Health>[] {
  const monsters = frame.entities({ mask: MONSTER });
  if (monsters.length === 0) return [];
  const steps = monsters.map((monster) => {
    const speed = 0.18 + 0.02 * ((monster.addedAt / SPAWN_EVERY) % 4);
    const { position } = monster;
    const way = field.directionAt(position);
    const to = { x: position.x + speed * way.x, y: position.y + speed * way.y };
    return frame.moveAndSlide(monster, to, { mask: WALL }).position;
  });
  const ids = monsters.map(({ id }) => id);
  return [op.move(ids, { xs: steps.map(({ x }) => rounded(x)), ys: steps.map(({ y }) => rounded(y)) })];
}

/** The casters take turns, and each aims at the monster nearest to it. */
function cast(frame: Frame<Health>): Update<Health>[] {
  return frame.entities({ mask: CASTER }).flatMap(({ id, position }, index) => {
    if (frame.tick % CAST_EVERY !== (index * CAST_EVERY) / 2) return [];
    const [target] = frame.nearest(position, 1, { mask: MONSTER });
    if (!target || target.distance > CAST_RANGE) return [];
    const { x, y } = target.entity.position;
    const direction = { x: rounded(x - position.x), y: rounded(y - position.y) };
    const sector = { origin: position, direction, angle: Math.PI / 3, radius: CAST_RANGE };
    return [op.cast(`${id}:flame`, sector, { mask: MONSTER, blockedBy: WALL, data: { damage: DAMAGE } })];
  });
}

function bury(frame: Frame<Health>): Update<Health>[] {
  return frame.entities({ mask: MONSTER, where: ({ data }) => data.hp <= 0 }).map(({ id }) => op.remove(id));
}

/** The lines of the session. */
export function recordFight(): string[] {
  const world = createWorld<Health>({ initial: level });
  const lines: string[] = [];
  const navigation = { grid, goals, obstacles: WALL };
  const layers = { wall: WALL, monster: MONSTER, caster: CASTER, shrine: SHRINE };
  let field: FlowField | undefined;

  world.frames$.pipe(record({ meta: { title: 'Arena', ...navigation, layers } })).subscribe((line) => lines.push(line));
  world.frames$.pipe(flowFields(navigation)).subscribe((event) => {
    field = event.field;
  });
  world.frames$.pipe(sectorHits()).subscribe(({ hits }) => {
    world.enqueue(hits.map(({ entity }) => op.edit<Health>(entity.id, (health) => (health.hp -= DAMAGE))));
  });

  const arrived: Update<Health>[] = [];
  world.frames$.pipe(contacts({ between: [MONSTER, SHRINE] })).subscribe(({ type, a }) => {
    if (type === 'begin') arrived.push(op.remove(a.id));
  });

  for (let tick = 1; tick <= TICKS; tick++) {
    const { frame } = world;
    // Removals come last: a move of an entity that is gone would be rejected.
    world.step([
      ...(field ? march(frame, field) : []),
      ...cast(frame),
      ...spawn(tick),
      ...(tick === GATE_CLOSES ? [op.add(gate.id, gate)] : []),
      ...bury(frame),
      ...arrived.splice(0),
    ]);
  }
  world.dispose();
  return lines;
}
