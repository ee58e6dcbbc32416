import {
  createWorld,
  type Entity,
  type FlowField,
  op,
  type Shape,
  type SteerEvent,
  type Update,
  type Vec,
} from 'rx-spatial';
import { drawBodies, drawField, drawRegion } from 'rx-spatial/draw';
import { filter, map, merge, Subject, startWith, switchMap, takeWhile } from 'rxjs';
import { crowdPipeline, GOAL, SWAMP, UNIT, type Unit, WALKER, WALL } from '../pipelines/crowd.ts';
import source from '../pipelines/crowd.ts?raw';
import { button, choice } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { AMBER, faded, fieldStyle, LIME, outline, ROSE, SLATE, solid, WHITE, wallStyle } from '../ui/theme.ts';
import { AREA, Board, GROUPS, HEIGHT, type Layout } from './crowd-level.ts';
import { type Brush, paintStroke, Selection } from './crowd-tools.ts';
import type { Host, Run, Scene } from './scene.ts';

type Data = Unit | undefined;

const MOST_WALKERS = 120;
const TICKS_PER_WALKER = 8;
const WALKER_SHAPE: Shape = { type: 'circle', radius: 0.2 };

function destinationOf({ data }: Entity<Data>): Vec | undefined {
  return typeof data?.order === 'object' && 'x' in data.order ? data.order : undefined;
}

/** A ring for each place that some unit has been sent to, in that unit's colour. */
function drawDestinations(context: CanvasRenderingContext2D, units: readonly Entity<Data>[], color: string): void {
  const places = new Map(units.flatMap((unit) => destinationOf(unit) ?? []).map((at) => [`${at.x},${at.y}`, at]));
  const rings = [...places.values()].map((position) => ({ shape: { type: 'circle', radius: 0.5 } as const, position }));
  drawBodies(context, rings, outline(color, 2));
}

function start({ stage, pointer$, ticks$, log }: Host, layout: Layout): Run {
  const board = new Board(layout);
  const world = createWorld<Data>({ initial: board.firstPieces() });
  const { ground, steps$, walks$ } = crowdPipeline(world, board.grid);

  const leftEdge = board.centersOfColumn(0);
  let field: FlowField | undefined;
  let crossing = 0;
  let stranded: SteerEvent<Data>['stranded'] = [];
  let [born, arrived] = [0, 0];
  steps$.subscribe((step) => {
    if (step.field !== field) {
      crossing = Math.min(...leftEdge.map((at) => step.field.distanceAt(at)));
      log(
        `tick ${step.tick}: new field, ${crossing < Infinity ? `crossing costs ${crossing.toFixed(1)}` : 'no way across'}`,
      );
    }
    ({ field, stranded } = step);
    arrived += step.arrived.filter(({ layer }) => layer === WALKER).length;
  });

  const births$ = ticks$.pipe(
    filter(() => world.frame.tick % TICKS_PER_WALKER === 0 && born - arrived < MOST_WALKERS),
    // The golden ratio spreads them evenly along the middle of the left edge.
    map(() => ({ x: 0.6, y: 7 + (HEIGHT - 14) * (((world.frame.tick / TICKS_PER_WALKER) * 0.618034) % 1) })),
    filter((position) => (field?.distanceAt(position) ?? Infinity) < Infinity),
    filter(
      (position) => world.frame.overlapping({ shape: WALKER_SHAPE, position }, { mask: UNIT | WALKER }).length === 0,
    ),
    map((position) => op.add(++born, { shape: WALKER_SHAPE, position, layer: WALKER })),
  );

  const selection = new Selection(world);
  selection.select(({ data }) => data?.group === 'soldier');
  let tool: Brush | 'command' = 'command';
  const strokes$ = pointer$.pipe(
    filter(({ type }) => type === 'down'),
    switchMap((press) => {
      const stroke = tool === 'command' ? selection.stroke(stage, press.at) : paintStroke(world, board, tool, press.at);
      return pointer$.pipe(
        startWith(press),
        takeWhile(({ pressed }) => pressed, true),
        map(stroke),
      );
    }),
  );
  const buttons$ = new Subject<Update<Data>[]>();
  const clear = (): void => buttons$.next(world.frame.entities({ mask: WALL | SWAMP }).map(({ id }) => op.remove(id)));

  function paint(context: CanvasRenderingContext2D): void {
    const { frame } = world;
    stage.paintBackdrop(field, (backdrop) => {
      if (field) drawField(backdrop, field, { ...fieldStyle(), stroke: faded(SLATE, 0.25), fill: faded(SLATE, 0.2) });
      drawBodies(backdrop, frame.entities({ mask: SWAMP }), { fill: faded(LIME, 0.2) });
      drawBodies(backdrop, frame.entities({ mask: WALL }), { ...wallStyle(), fill: '#52638a' });
    });
    const goal = frame.get('goal') as Entity;
    drawBodies(context, goal, solid(AMBER, 0.6));
    drawBodies(context, frame.entities({ mask: WALKER }), { fill: faded(AMBER, 0.7) });
    for (const [group, { color }] of Object.entries(GROUPS)) {
      const units = frame.entities({ mask: UNIT, where: ({ data }) => data?.group === group });
      drawDestinations(context, units, color);
      const holding = units.filter(({ data }) => data?.order === 'hold');
      drawBodies(context, units, solid(color, 0.35));
      drawBodies(context, holding, { fill: color });
    }
    drawBodies(context, stranded, { fill: ROSE });
    drawBodies(context, selection.units, outline(WHITE));
    if (selection.box) {
      const { left, top, right, bottom } = selection.box;
      const corners = [
        { x: left, y: top },
        { x: right, y: top },
        { x: right, y: bottom },
        { x: left, y: bottom },
      ];
      drawRegion(context, corners, solid(WHITE, 0.08));
    }
    stage.label(context, 'goal', { x: goal.position.x, y: goal.position.y - 0.4 }, AMBER);
  }

  function notice(): string {
    const lost = stranded.filter(({ layer }) => layer === UNIT).length;
    return [
      ...(crossing === Infinity ? ['The goal is sealed off.'] : []),
      ...(lost > 0 ? [`${lost === 1 ? '1 unit has' : `${lost} units have`} no way to the place ordered.`] : []),
    ].join('\n');
  }

  return {
    world,
    updates$: merge(walks$, births$, strokes$, buttons$),
    area: AREA,
    meta: { ...ground, layers: { wall: WALL, walker: WALKER, swamp: SWAMP, goal: GOAL, unit: UNIT } },
    controls: [
      choice<Brush | 'command'>(
        'Tool',
        { Command: 'command', Wall: 'wall', Swamp: 'swamp', Erase: 'erase', Goal: 'goal' },
        (picked) => (tool = picked),
      ),
      button('Hold', () => buttons$.next(selection.order('hold'))),
      button('Clear', clear),
    ],
    paint,
    notice,
    facts: () => ({ Selected: count(selection.units.length), Walking: count(born - arrived), Arrived: count(arrived) }),
  };
}

export const crowdScene: Scene = {
  id: 'crowd',
  title: 'Crowd',
  help: 'Drag round units, or click one for its group, then click where they should go. Each takes the gaps that it fits. The small walkers make for the goal. Paint walls and swamps in anyone’s way.',
  source,
  leftDrag: 'plays',
  variants: { Squares: (host) => start(host, 'square'), Hexes: (host) => start(host, 'hex-pointy') },
};
