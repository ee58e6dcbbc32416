import {
  type Cell,
  computeFlowField,
  createWorld,
  type Grid,
  type NewEntity,
  op,
  type Shape,
  type Update,
  type Vec,
} from 'rx-spatial';
import { drawBodies, drawField } from 'rx-spatial/draw';
import { filter, map, merge, pairwise, Subject, startWith } from 'rxjs';
import { crowdPipeline, GOAL, SWAMP, WALKER, WALL } from '../pipelines/crowd.ts';
import source from '../pipelines/crowd.ts?raw';
import { button, choice } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { AMBER, faded, fieldStyle, LIME, SKY, solid, wallStyle } from '../ui/theme.ts';
import type { Pointer } from './pointer.ts';
import type { Host, Run, Scene } from './scene.ts';

type Tool = 'wall' | 'swamp' | 'erase' | 'goal';

const [WIDTH, HEIGHT] = [36, 27];
const MOST_WALKERS = 260;
const TICKS_PER_WALKER = 3;
const WALKER_SHAPE: Shape = { type: 'circle', radius: 0.28 };

/** A tile is a little smaller than its cell, so that rounding cannot make it reach a neighbour. */
const TILE = 0.96;

const TILES: Record<'square' | 'hex-pointy', Shape> = {
  square: { type: 'box', width: TILE, height: TILE },
  'hex-pointy': {
    type: 'polygon',
    points: [0, 1, 2, 3, 4, 5].map((corner) => ({
      x: (TILE / Math.sqrt(3)) * Math.sin((corner * Math.PI) / 3),
      y: (TILE / Math.sqrt(3)) * Math.cos((corner * Math.PI) / 3),
    })),
  },
};

/** The level as it is first painted: strokes of wall, and a round swamp. */
const WALL_STROKES: [x: number, y: number, toX: number, toY: number][] = [
  [9.5, 4.5, 9.5, 10.5],
  [9.5, 16.5, 9.5, 22.5],
  [18.5, 0.4, 18.5, 5.5],
  [18.5, 21.5, 18.5, 26.6],
  [27.5, 9.5, 27.5, 17.5],
];
const POOL = { x: 18.5, y: 13.5, radius: 3.7 };

/** Points along a stroke of the pointer, close enough to miss no cell. */
function along(from: Vec, to: Vec): Vec[] {
  const steps = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
  return Array.from({ length: steps }, (_, step) => ({
    x: to.x + ((from.x - to.x) * step) / steps,
    y: to.y + ((from.y - to.y) * step) / steps,
  })).reverse();
}

function start({ stage, pointer$, ticks$, log }: Host, layout: keyof typeof TILES): Run {
  const hex = layout !== 'square';
  const grid: Grid = {
    width: WIDTH,
    height: hex ? 31 : HEIGHT,
    layout,
    origin: hex ? { x: 0.25, y: 0.5 } : { x: 0, y: 0 },
  };
  let field = computeFlowField(grid, []);
  const tileOf = (cell: Cell, layer: number): NewEntity => ({
    id: `tile ${cell.column},${cell.row}`,
    shape: TILES[layout],
    position: field.centerOf(cell),
    layer,
    mask: 0,
  });

  function brush(tool: Tool, point: Vec): Update[] {
    const cell = field.cellAt(point);
    if (!cell) return [];
    const { id, ...tile } = tileOf(cell, tool === 'wall' ? WALL : SWAMP);
    if (tool === 'goal') return [op.set('goal', { position: tile.position })];
    return [tool === 'erase' ? op.remove(id) : op.put(id, tile)];
  }

  const goal = {
    id: 'goal',
    shape: { type: 'circle', radius: 1.2 },
    position: { x: 32.5, y: 13.5 },
    layer: GOAL,
    mask: 0,
  } as const;
  const world = createWorld({ initial: [goal] });
  for (const [x, y, toX, toY] of WALL_STROKES)
    world.enqueue(along({ x, y }, { x: toX, y: toY }).flatMap((point) => brush('wall', point)));
  for (let cell = 0; cell < grid.width * grid.height; cell++) {
    const center = field.centerOf({ column: cell % grid.width, row: Math.floor(cell / grid.width) });
    if (Math.hypot(center.x - POOL.x, center.y - POOL.y) < POOL.radius) world.enqueue(brush('swamp', center));
  }

  const { ground, steps$, walks$ } = crowdPipeline(world, grid);
  let [born, arrived] = [0, 0];
  steps$.subscribe((step) => {
    if (step.field !== field)
      log(`tick ${step.tick}: new field, ${costFromLeft(step.field.distanceAt({ x: 0.5, y: 13.5 }))}`);
    field = step.field;
    arrived += step.arrived.length;
  });

  const births$ = ticks$.pipe(
    filter(() => world.frame.tick % TICKS_PER_WALKER === 0 && born - arrived < MOST_WALKERS),
    // The golden ratio spreads them evenly along the left edge.
    map(() => ({ x: 1.2, y: 1 + (HEIGHT - 2) * (((world.frame.tick / TICKS_PER_WALKER) * 0.618034) % 1) })),
    filter((position) => field.distanceAt(position) < Infinity),
    map((position) => op.add(++born, { shape: WALKER_SHAPE, position, layer: WALKER })),
  );

  let tool: Tool = 'wall';
  const painting$ = pointer$.pipe(
    startWith<Pointer | undefined>(undefined),
    pairwise(),
    map(([before, now]) => (now?.pressed ? along(before?.pressed ? before.at : now.at, now.at) : [])),
    map((points) => points.flatMap((point) => brush(tool, point))),
  );
  const clearing$ = new Subject<Update[]>();
  const clear = (): void => clearing$.next(world.frame.entities({ mask: WALL | SWAMP }).map(({ id }) => op.remove(id)));

  function paint(context: CanvasRenderingContext2D): void {
    const { frame } = world;
    stage.paintBackdrop(field, (backdrop) => {
      drawField(backdrop, field, fieldStyle());
      drawBodies(backdrop, frame.entities({ mask: SWAMP }), { fill: faded(LIME, 0.25) });
      drawBodies(backdrop, frame.entities({ mask: WALL }), { ...wallStyle(), fill: '#52638a' });
    });
    drawBodies(context, frame.entities({ mask: GOAL }), solid(AMBER, 0.45));
    drawBodies(context, frame.entities({ mask: WALKER }), { fill: SKY });
  }

  return {
    world,
    updates$: merge(walks$, births$, painting$, clearing$),
    area: { left: -0.3, top: 0, right: WIDTH + 0.3, bottom: HEIGHT },
    meta: { ...ground, layers: { wall: WALL, walker: WALKER, swamp: SWAMP, goal: GOAL } },
    controls: [
      choice<Tool>(
        'Brush',
        { Wall: 'wall', Swamp: 'swamp', Erase: 'erase', Goal: 'goal' },
        (picked) => (tool = picked),
      ),
      button('Clear', clear),
    ],
    paint,
    facts: () => ({ Walking: count(born - arrived), Arrived: count(arrived) }),
  };
}

function costFromLeft(cost: number): string {
  return cost < Infinity ? `crossing costs ${cost.toFixed(1)}` : 'no way across';
}

export const crowdScene: Scene = {
  id: 'crowd',
  title: 'Crowd',
  help: 'Paint walls and swamps, or move the goal. One flow field leads every walker, and they keep off each other.',
  source,
  leftDrag: 'plays',
  variants: { Squares: (host) => start(host, 'square'), Hexes: (host) => start(host, 'hex-pointy') },
};
