import { createWorld, type Entity, type Frame, op, type SectorHits, type Update, type Vec } from 'rx-spatial';
import { drawBodies, drawRegion, drawSector } from 'rx-spatial/draw';
import { BehaviorSubject, filter, map, merge, startWith, withLatestFrom } from 'rxjs';
import { type Aim, fanPipeline, HERO, MONSTER, WALL } from '../pipelines/fan.ts';
import source from '../pipelines/fan.ts?raw';
import { choice, named, slider } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { AMBER, faded, outline, ROSE, SKY, solid, TEAL, WHITE, wallStyle } from '../ui/theme.ts';
import { level, roamers, room } from './fan-level.ts';
import type { Pointer } from './pointer.ts';
import type { Host, Run, Scene } from './scene.ts';

/** In world units a tick. */
const ROAMING = 0.018;
const WALKING = 0.12;

/** In ticks: how long a swing shows, and how long a press lasts before the hero starts to walk. */
const FLASH = 24;
const HOLD = 12;

function stepOf({ position }: Entity, angle: number, length: number): Vec {
  return { x: position.x + length * Math.cos(angle), y: position.y + length * Math.sin(angle) };
}

/** Each roamer walks straight on, and bounces off walls. */
function roam(frame: Frame): Update[] {
  return roamers.map(({ id }) => {
    const roamer = frame.get(id) as Entity;
    const { position, hits } = frame.moveAndSlide(roamer, stepOf(roamer, roamer.angle, ROAMING), { mask: WALL });
    if (hits.length === 0) return op.set(id, { position });
    const { x, y } = hits[0].normal;
    const headsIn = x * Math.cos(roamer.angle) + y * Math.sin(roamer.angle) < 0;
    const angle = headsIn ? (2 * Math.atan2(y, x) + Math.PI - roamer.angle) % (2 * Math.PI) : roamer.angle;
    return op.set(id, { position, angle });
  });
}

/** The hero faces the pointer, and may walk to it. */
function face(frame: Frame, { at }: Pointer, walks: boolean): Update {
  const hero = frame.get('hero') as Entity;
  const [x, y] = [at.x - hero.position.x, at.y - hero.position.y];
  const angle = Math.atan2(y, x);
  if (!walks || Math.hypot(x, y) < 1) return op.set('hero', { angle });
  return op.set('hero', {
    angle,
    position: frame.moveAndSlide(hero, stepOf(hero, angle, WALKING), { mask: WALL }).position,
  });
}

function start({ stage, pointer$, ticks$, log }: Host): Run {
  const world = createWorld({ initial: level });
  const settings = { degrees: 80, radius: 21, cover: 'any' as Aim['cover'] };
  const aimOf = (): Aim => ({
    fan: {
      origin: { x: 0, y: 0 },
      direction: { x: 1, y: 0 },
      angle: (settings.degrees / 180) * Math.PI,
      radius: settings.radius,
    },
    cover: settings.cover,
  });
  const aim$ = new BehaviorSubject(aimOf());
  const adjust = (change: Partial<typeof settings>): void => {
    Object.assign(settings, change);
    aim$.next(aimOf());
  };

  const { preview$, casts$, hits$ } = fanPipeline(world, aim$, pointer$.pipe(filter(({ type }) => type === 'down')));
  let preview = { lit: [] as Vec[], seen: [] as Entity[] };
  let swing: SectorHits | undefined;
  preview$.subscribe((latest) => (preview = latest));
  hits$.subscribe((event) => {
    swing = event;
    log(`tick ${event.tick}: hit ${event.hits.map(({ entity }) => entity.id).join(', ') || 'nothing'}`);
  });

  let held = 0;
  const moves$ = ticks$.pipe(
    withLatestFrom(pointer$.pipe(startWith(undefined))),
    map(([, pointer]) => {
      held = pointer?.pressed ? held + 1 : 0;
      return [...roam(world.frame), ...(pointer ? [face(world.frame, pointer, held > HOLD)] : [])];
    }),
  );

  function paint(context: CanvasRenderingContext2D): void {
    const { frame } = world;
    const hero = frame.get('hero') as Entity;
    const { sector } = frame.hits(op.cast('aim', aim$.value.fan, { anchor: 'hero', mask: 0 }));
    const flash = swing ? Math.max(1 - (frame.tick - swing.tick) / FLASH, 0) : 0;
    context.save();
    context.beginPath();
    context.rect(room.left, room.top, room.right - room.left, room.bottom - room.top);
    context.clip();
    drawSector(context, sector, { ...outline(faded(AMBER, 0.22), 1), fill: faded(AMBER, 0.03) });
    context.restore();
    drawRegion(context, preview.lit, solid(AMBER, 0.2 + 0.3 * flash));
    drawBodies(context, frame.entities({ mask: WALL }), wallStyle());
    drawBodies(context, frame.entities({ mask: MONSTER, exclude: preview.seen.map(({ id }) => id) }), solid(SKY));
    drawBodies(context, preview.seen, solid(ROSE, 0.9));
    const struck = flash > 0 ? swing?.hits.flatMap(({ entity }) => frame.get(entity.id) ?? []) : undefined;
    drawBodies(context, struck ?? [], { fill: faded(WHITE, flash) });
    drawBodies(context, hero, solid(TEAL, 1));
    for (const id of ['hero', 'bold', 'shy', 'peeker']) {
      const { x, y } = (frame.get(id) as Entity).position;
      stage.label(context, id, { x, y: y - 0.5 }, WHITE);
    }
  }

  return {
    world,
    updates$: merge(moves$, casts$),
    area: room,
    meta: { obstacles: WALL, layers: { wall: WALL, monster: MONSTER, hero: HERO } },
    controls: [
      slider('Opening', [0, 360, settings.degrees], (degrees) => adjust({ degrees }), '°'),
      slider('Range', [1, 30, settings.radius], (radius) => adjust({ radius })),
      named(
        choice<Aim['cover']>('Cover', { 'Any part': 'any', 'Centre only': 'center' }, (cover) => adjust({ cover })),
      ),
    ],
    paint,
    facts: () => ({ Opening: `${settings.degrees}°`, 'In sight': count(preview.seen.length) }),
  };
}

export const fanScene: Scene = {
  id: 'fan',
  title: 'Fan and cover',
  help: 'Point to aim, click to swing, and hold to walk. Walls give cover, exactly: a sliver in sight is enough.',
  source,
  leftDrag: 'plays',
  variants: { start },
};
