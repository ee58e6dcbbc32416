import { createWorld } from 'rx-spatial';
import { map } from 'rxjs';
import { swarmPipeline } from '../pipelines/swarm.ts';
import source from '../pipelines/swarm.ts?raw';
import { count } from '../ui/format.ts';
import { AMBER, faded, SKY } from '../ui/theme.ts';
import type { Host, Run, Scene } from './scene.ts';

const RADIUS = 1;

/** In square world units a body. */
const ROOM = 48;

/** In world units a tick. */
const SPEED = 0.25;

/** Moves along one axis, and bounces off its ends. */
function drift(places: Float64Array, speeds: Float64Array, end: number): void {
  for (let index = 0; index < places.length; index++) {
    places[index] += speeds[index];
    if (places[index] < 0 || places[index] > end) speeds[index] *= -1;
  }
}

function start({ stage, ticks$, log }: Host, size: number): Run {
  const height = Math.sqrt((size * ROOM * 3) / 4);
  const width = (height * 4) / 3;
  const ids = Uint32Array.from({ length: size }, (_, index) => index);
  const [xs, ys] = [width, height].map((end) => Float64Array.from(ids, () => end * Math.random()));
  const [vxs, vys] = [0, 1].map(() => Float64Array.from(ids, () => SPEED * (2 * Math.random() - 1)));
  const shape = { type: 'circle', radius: RADIUS } as const;
  const world = createWorld({ initial: Array.from(ids, (id) => ({ id, shape, position: { x: xs[id], y: ys[id] } })) });

  const drift$ = ticks$.pipe(
    map(() => {
      drift(xs, vxs, width);
      drift(ys, vys, height);
      return { ids, xs, ys };
    }),
  );
  const { moves$, events$ } = swarmPipeline(world, drift$);

  // The colours come from the events alone, so a begin without its end would show as a body that stays lit.
  const touches = new Int32Array(size);
  const seen = { begin: 0, stay: 0, end: 0 };
  let touching = 0;
  events$.subscribe(({ type, a, b }) => {
    const change = type === 'begin' ? 1 : -1;
    touches[a.id as number] += change;
    touches[b.id as number] += change;
    touching += change;
    seen[type]++;
  });
  world.frames$.subscribe(({ tick }) => {
    if (tick % 30 === 1) log(`tick ${tick}: ${count(seen.begin)} began, ${count(seen.end)} ended`);
    seen.begin = seen.end = 0;
  });

  /** Straight from the arrays, and as squares while they are too small to tell: drawing costs more than the tick. */
  function paint(context: CanvasRenderingContext2D): void {
    const round = RADIUS > 2.5 * stage.pixel;
    for (const lit of [false, true]) {
      context.fillStyle = lit ? AMBER : faded(SKY, 0.55);
      for (let id = 0; id < size; id++) {
        if (touches[id] > 0 !== lit) continue;
        if (round) {
          context.beginPath();
          context.arc(xs[id], ys[id], RADIUS, 0, 2 * Math.PI);
          context.fill();
        } else context.fillRect(xs[id] - RADIUS, ys[id] - RADIUS, 2 * RADIUS, 2 * RADIUS);
      }
    }
  }

  return {
    world,
    updates$: moves$,
    area: { left: 0, top: 0, right: width, bottom: height },
    meta: {},
    controls: [],
    paint,
    facts: () => ({ Bodies: count(world.frame.size), Contacts: count(touching) }),
  };
}

export const swarmScene: Scene = {
  id: 'swarm',
  title: 'Many bodies',
  help: 'Every body moves on every tick, and is lit while it touches another. The time covers moving, contacts and events, but not drawing. Zoom in to look.',
  source,
  leftDrag: 'pans',
  variants: Object.fromEntries([1_000, 10_000, 50_000].map((size) => [count(size), (host) => start(host, size)])),
  firstVariant: 1,
};
