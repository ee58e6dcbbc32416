import { createWorld, op, type Update, type Vec } from 'rx-spatial';
import { drawBodies } from 'rx-spatial/draw';
import {
  catchError,
  defer,
  EMPTY,
  filter,
  fromEvent,
  map,
  merge,
  type Observable,
  Subject,
  startWith,
  switchMap,
  tap,
} from 'rxjs';
import { HERO, type Hero, LEDGE, platformerPipeline, SCENERY, SOLID } from '../pipelines/platformer.ts';
import source from '../pipelines/platformer.ts?raw';
import { type Area, including, NOWHERE } from '../ui/area.ts';
import { button, el, toggle } from '../ui/dom.ts';
import { count, messageOf, nameOf, shortened, tuple } from '../ui/format.ts';
import type { Stage } from '../ui/stage.ts';
import { AMBER, faded, LIME, SLATE, solid, TEAL, wallStyle } from '../ui/theme.ts';
import {
  GivenFiles,
  isLift,
  type Level,
  layerBitsOf,
  liftPosition,
  loadLevel,
  type Piece,
} from './platformer-level.ts';
import levelText from './platformer-map/level.tmx?raw';
import tilesText from './platformer-map/tiles.tsj?raw';
import { gamePad } from './platformer-pad.ts';
import { type Host, type Run, type Scene, TICKS_PER_SECOND } from './scene.ts';

/** In tiles. A wider or taller map is not shown whole, and the view follows the hero. */
const VIEW = 40;

/** The view moves once the hero is this fraction of it from its middle. */
const FOLLOW = 0.2;

function viewOf(stage: Stage): Area {
  const { left, top, right, bottom } = stage.canvas.getBoundingClientRect();
  return including(
    including(NOWHERE, stage.toWorld({ clientX: left, clientY: top })),
    stage.toWorld({ clientX: right, clientY: bottom }),
  );
}

function follow(stage: Stage, { x, y }: Vec, { area }: Level): void {
  const view = viewOf(stage);
  const shift = (at: number, low: number, high: number, fits: boolean): number => {
    const [offset, slack] = [at - (low + high) / 2, FOLLOW * (high - low)];
    return fits ? 0 : (Math.min(Math.max(offset, -slack), slack) - offset) / stage.pixel;
  };
  stage.panBy({
    x: shift(x, view.left, view.right, view.left <= area.left && view.right >= area.right),
    y: shift(y, view.top, view.bottom, view.top <= area.top && view.bottom >= area.bottom),
  });
}

/** Files that are dropped, unless they are sessions, which the page opens; and those that are picked. */
function filesFrom(picker: HTMLInputElement): Observable<File[]> {
  const dropped$ = fromEvent<DragEvent>(document, 'drop').pipe(
    filter(({ dataTransfer }) => [...(dataTransfer?.files ?? [])].some(({ name }) => !/\.jsonl(\.gz)?$/i.test(name))),
    tap((event) => event.preventDefault()),
    map(({ dataTransfer }) => [...(dataTransfer?.files ?? [])]),
  );
  return merge(dropped$, fromEvent(picker, 'change').pipe(map(() => [...(picker.files ?? [])])));
}

function start({ stage, ticks$, log }: Host): Run {
  const world = createWorld();
  const { element: padElement, pad$ } = gamePad();
  const picker = el('input', { type: 'file', multiple: true, hidden: true, ariaLabel: 'Map and tilesets' });
  // So that picking the same file again, once it has been edited, is a change.
  picker.onclick = () => (picker.value = '');
  const layerToggles = el('div', { className: 'row', role: 'group', ariaLabel: 'Solid layers' });
  const toggled$ = new Subject<Update[]>();
  let level: Level | undefined;
  let lifts: Piece[] = [];
  let hero: Hero = { fall: 0 };
  let problem = '';

  function enter(next: Level): Update[] {
    [level, lifts, problem] = [next, next.pieces.filter(isLift), ''];
    const { area, tile, pieces, warnings } = next;
    const isSmall = Math.max(area.right - area.left, area.bottom - area.top) <= VIEW * tile;
    stage.fit(isSmall ? area : including(NOWHERE, next.hero.position, (VIEW * tile) / 3));
    const setSolid = (name: string, isSolid: boolean): void =>
      toggled$.next(
        pieces
          .filter(({ data }) => data.layer === name)
          .map(({ id, data }) => op.set(id, { layer: layerBitsOf(data, isSolid) })),
      );
    const toggles = [...next.layers].map(([name, isSolid]) =>
      toggle(shortened(name, 24), isSolid, (now) => setSolid(name, now)),
    );
    layerToggles.replaceChildren(
      ...(toggles.length > 1 || !next.layers.values().next().value ? [el('span', 'field', 'Solid:'), ...toggles] : []),
    );
    log([`${next.name}: ${count(pieces.length)} entities`, ...warnings.slice(0, 3)].join('. '));
    // The keys are the game's again.
    stage.canvas.focus({ preventScroll: true });
    return [
      ...world.frame.entities().map(({ id }) => op.remove(id)),
      ...[...pieces, next.hero].map(({ id, ...entity }) => op.put(id, entity)),
    ];
  }

  const given = new GivenFiles();
  const levels$ = filesFrom(picker).pipe(
    map((files) => () => given.load(files)),
    startWith(() => loadLevel('level.tmx', (path) => (path === 'level.tmx' ? levelText : tilesText))),
    switchMap((load) =>
      defer(load).pipe(
        catchError((error) => {
          problem = messageOf(error);
          return EMPTY;
        }),
      ),
    ),
    map(enter),
  );

  const moves$ = platformerPipeline(world, pad$).pipe(
    map((now) => {
      const { tick } = world.frame;
      if (now.standingOn !== undefined && hero.standingOn === undefined)
        log(`tick ${tick}: landed on ${nameOf(now.standingOn)}`);
      hero = now;
      const at = world.frame.get('hero')?.position;
      if (!level || !at || !now.update) return [];
      if (!now.crushed && at.y < level.area.bottom + 5 * level.tile) return [now.update];
      log(`tick ${tick}: ${now.crushed ? 'crushed' : 'fell off'}`);
      return [op.remove('hero'), op.put('hero', level.hero)];
    }),
  );
  const lifts$ = ticks$.pipe(
    map(() =>
      lifts.map((lift) => op.set(lift.id, { position: liftPosition(lift, world.frame.tick / TICKS_PER_SECOND) })),
    ),
  );

  function paint(context: CanvasRenderingContext2D): void {
    const { frame } = world;
    const { left, top, right, bottom } = viewOf(stage);
    const shape = { type: 'box', width: right - left, height: bottom - top } as const;
    const inView = (mask: number) =>
      frame.overlapping({ shape, position: { x: (left + right) / 2, y: (top + bottom) / 2 } }, { mask });
    drawBodies(context, inView(SCENERY), { fill: faded(SLATE, 0.12) });
    drawBodies(context, inView(SOLID), wallStyle());
    drawBodies(context, inView(LEDGE), solid(LIME, 0.4));
    drawBodies(
      context,
      lifts.flatMap(({ id }) => frame.get(id) ?? []),
      solid(AMBER, 0.6),
    );
    for (const body of frame.entities({ mask: HERO })) {
      drawBodies(context, body, solid(TEAL, 0.9));
      if (level) follow(stage, body.position, level);
    }
  }

  return {
    world,
    updates$: merge(moves$, lifts$, levels$, toggled$),
    area: { left: 0, top: 0, right: 1, bottom: 1 },
    meta: { obstacles: SOLID, layers: { solid: SOLID, ledge: LEDGE, hero: HERO, scenery: SCENERY } },
    controls: [padElement, button('Open a map', () => picker.click()), picker, layerToggles],
    paint,
    notice: () => problem,
    facts: () => ({
      Position: tuple(world.frame.get('hero')?.position ?? {}, 0),
      'Standing on': hero.standingOn === undefined ? 'nothing' : nameOf(hero.standingOn).replace(/^layer:\d+:/, ''),
    }),
  };
}

export const platformerScene: Scene = {
  id: 'platformer',
  title: 'Platformer',
  help: 'A level made in Tiled, with slopes, stairs, one-way ledges and a lift. Drop a map of your own here, with its tilesets, to walk in that.',
  keys: 'The arrow keys or A and D run. Up, W or Space jumps, and Down or S drops through a ledge.',
  source,
  leftDrag: 'pans',
  variants: { start },
};
