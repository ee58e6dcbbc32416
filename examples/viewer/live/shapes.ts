import { type Body, createWorld, type Entity, type Frame, type NewEntity, type Touching, type Vec } from 'rx-spatial';
import { drawBodies, drawContact, drawRegion } from 'rx-spatial/draw';
import { EMPTY, filter, map, type Observable, switchMap, takeWhile } from 'rxjs';
import { type Drag, shapesPipeline } from '../pipelines/shapes.ts';
import source from '../pipelines/shapes.ts?raw';
import { type Area, includingBody, NOWHERE, placed } from '../ui/area.ts';
import { toggle } from '../ui/dom.ts';
import { count, tuple } from '../ui/format.ts';
import { AMBER, faded, LIME, outline, ROSE, SKY, solid, TEAL, VIOLET, WHITE } from '../ui/theme.ts';
import type { Host, Run, Scene } from './scene.ts';

/** How near a press must be to a shape or a knob, in CSS pixels. */
const REACH = 14;

const AREA: Area = { left: -8.5, top: -6.8, right: 8.5, bottom: 7 };

/** A shape's centre cannot leave what Fit shows, so it can always be had back. */
function withinArea({ x, y }: Vec): Vec {
  return { x: Math.min(Math.max(x, AREA.left), AREA.right), y: Math.min(Math.max(y, AREA.top), AREA.bottom) };
}

function ring(corners: number, radiusOf: (corner: number) => number): Body['shape'] {
  const points = Array.from({ length: corners }, (_, corner) => {
    const turn = (2 * Math.PI * corner) / corners;
    return { x: radiusOf(corner) * Math.cos(turn), y: radiusOf(corner) * Math.sin(turn) };
  });
  return { type: 'polygon', points };
}

/** Each has its colour as its data. */
const shapes: NewEntity[] = [
  { id: 'box', shape: { type: 'box', width: 4, height: 3 }, position: { x: -5, y: -3 }, data: SKY },
  { id: 'circle', shape: { type: 'circle', radius: 1.5 }, position: { x: -5, y: -0.75 }, data: TEAL },
  {
    id: 'capsule',
    shape: { type: 'capsule', length: 3, radius: 1 },
    position: { x: 5.2, y: -1.9 },
    angle: 1.1,
    data: VIOLET,
  },
  { id: 'pentagon', shape: ring(5, () => 2.1), position: { x: 2.8, y: -3.4 }, angle: -1.4, data: AMBER },
  {
    id: 'star',
    shape: ring(10, (corner) => (corner % 2 ? 1.1 : 2.4)),
    position: { x: 0.5, y: 3.2 },
    angle: -0.3,
    data: LIME,
  },
  {
    id: 'segment',
    shape: { type: 'segment', from: { x: -2.5, y: 0 }, to: { x: 2.5, y: 0 } },
    position: { x: -2, y: 4.3 },
    angle: -2.3,
    data: WHITE,
  },
];

/** The knob that turns a shape stands off its +x side. A circle needs none. */
function knobOf(entity: Entity): Vec | undefined {
  if (entity.shape.type === 'circle') return undefined;
  const { right } = includingBody(NOWHERE, { shape: entity.shape, position: { x: 0, y: 0 } });
  return placed(entity, { x: right + 0.7, y: 0 });
}

/** What a press takes hold of, as a function from the pointer's place to a drag. */
function gripAt(frame: Frame, press: Vec, reach: number): ((at: Vec) => Drag) | undefined {
  const turned = frame.entities().find((entity) => {
    const knob = knobOf(entity);
    return knob && Math.hypot(knob.x - press.x, knob.y - press.y) <= reach;
  });
  if (turned) return ({ x, y }) => ({ id: turned.id, angle: Math.atan2(y - turned.position.y, x - turned.position.x) });
  const [nearest] = frame.nearest(press, 1);
  if (nearest.distance > reach) return undefined;
  const { id, position } = nearest.entity;
  return ({ x, y }) => ({ id, position: withinArea({ x: position.x + x - press.x, y: position.y + y - press.y }) });
}

function dragsOn({ stage, pointer$ }: Host, frameNow: () => Frame): Observable<Drag> {
  return pointer$.pipe(
    filter(({ type }) => type === 'down'),
    switchMap((press) => {
      const grip = gripAt(frameNow(), press.at, REACH * stage.pixel);
      if (!grip) return EMPTY;
      return pointer$.pipe(
        takeWhile(({ pressed }) => pressed, true),
        map(({ type, at }) => grip(type === 'cancel' ? press.at : at)),
      );
    }),
  );
}

function start(host: Host): Run {
  const { stage, log } = host;
  const world = createWorld({ initial: shapes });
  const { moves$, events$, touching$ } = shapesPipeline(
    world,
    dragsOn(host, () => world.frame),
  );
  let touching: readonly Touching[] = [];
  let showsGhosts = true;
  touching$.subscribe((latest) => (touching = latest));
  events$.subscribe(({ tick, type, a, b }) => log(`tick ${tick}: ${type} ${a.id} × ${b.id}`));

  function paint(context: CanvasRenderingContext2D): void {
    for (const entity of world.frame.entities()) {
      const color = entity.data as string;
      drawBodies(context, entity, solid(color, 0.16));
      const knob = knobOf(entity);
      if (!knob) continue;
      drawRegion(context, [entity.position, knob], outline(faded(color, 0.3), 1));
      drawBodies(context, { shape: { type: 'circle', radius: 5 * stage.pixel }, position: knob }, solid(color, 1));
    }
    for (const contact of touching) {
      const { b, normal, depth, points } = contact;
      const position = { x: b.position.x + normal.x * depth, y: b.position.y + normal.y * depth };
      context.setLineDash([5 * stage.pixel, 5 * stage.pixel]);
      if (showsGhosts) drawBodies(context, { ...b, position }, outline(faded(b.data as string, 0.5), 1));
      context.setLineDash([]);
      drawContact(context, contact, outline(ROSE, 2.25));
      const above = Math.min(points[0].y, points[0].y - normal.y * depth);
      stage.label(context, `${depth.toFixed(2)} along ${tuple(normal)}`, { x: points[0].x, y: above }, WHITE);
    }
  }

  function facts(): Record<string, string> {
    const deepest = touching.toSorted((one, other) => other.depth - one.depth).at(0);
    return {
      Contacts: count(touching.length),
      Deepest: deepest?.depth.toFixed(3) ?? 'none',
      'Its normal': deepest ? tuple(deepest.normal) : 'none',
    };
  }

  return {
    world,
    updates$: moves$,
    area: AREA,
    meta: {},
    controls: [toggle('Show b pushed out', showsGhosts, (shown) => (showsGhosts = shown))],
    paint,
    facts,
  };
}

export const shapesScene: Scene = {
  id: 'shapes',
  title: 'Contacts',
  help: 'Drag a shape, or turn it by its knob. Each arrow lies along the normal and is as long as the depth. The star is concave, so one push may not free it.',
  source,
  leftDrag: 'plays',
  variants: { start },
};
