import { fromEvent, map, merge, type Observable, of, scan, startWith, switchMap, timer } from 'rxjs';
import type { Pad } from '../pipelines/platformer.ts';
import { el } from '../ui/dom.ts';
import { keysFor } from './pointer.ts';

type Action = 'Left' | 'Right' | 'Drop' | 'Jump';

const FACES: Record<Action, string> = { Left: '←', Right: '→', Drop: '↓', Jump: 'Jump' };
const KEYS: Record<string, Action> = {
  arrowleft: 'Left',
  a: 'Left',
  arrowright: 'Right',
  d: 'Right',
  arrowdown: 'Drop',
  s: 'Drop',
  arrowup: 'Jump',
  w: 'Jump',
  ' ': 'Jump',
};

/** In milliseconds. Jump counts as held this long after its release, so that a tap just before landing is not lost. */
const JUMP_BUFFER = 100;

/** What holds each action down: a key, or a finger on a button. */
type Held = ReadonlyMap<string, Action>;

const holding = (source: string, action: Action, down: boolean) => (held: Held) =>
  down ? new Map(held).set(source, action) : new Map([...held].filter(([other]) => other !== source));

/** The keys, and buttons for fingers. */
export function gamePad(): { element: HTMLElement; pad$: Observable<Pad> } {
  const buttons = (Object.keys(FACES) as Action[]).map((action) => {
    const element = el('button', { type: 'button', ariaLabel: action, tabIndex: -1 }, FACES[action]);
    // The focus would take Space from the game, and a long press would open a menu.
    element.onmousedown = element.oncontextmenu = (event: Event) => event.preventDefault();
    const events = ['pointerdown', 'pointerup', 'pointerleave', 'pointercancel'].map((name) =>
      fromEvent(element, name),
    );
    return {
      element,
      changes$: merge(...events).pipe(map(({ type }) => holding(action, action, type === 'pointerdown'))),
    };
  });
  const keys$ = keysFor((key) => key.toLowerCase() in KEYS).pipe(
    map(({ key, type }) => holding(key.toLowerCase(), KEYS[key.toLowerCase()], type === 'keydown')),
  );
  // A window that has lost the focus hears of no release.
  const blur$ = fromEvent(window, 'blur').pipe(map(() => (): Held => new Map()));
  let jumpEnds = 0;
  const pad$ = merge(keys$, blur$, ...buttons.map(({ changes$ }) => changes$)).pipe(
    scan((held: Held, change) => change(held), new Map()),
    startWith<Held>(new Map()),
    map((held) => {
      const actions = new Set(held.values());
      return {
        run: +actions.has('Right') - +actions.has('Left'),
        jump: actions.has('Jump'),
        drop: actions.has('Drop'),
      };
    }),
    switchMap((pad) => {
      jumpEnds = pad.jump ? Infinity : Math.min(jumpEnds, performance.now() + JUMP_BUFFER);
      const left = jumpEnds - performance.now();
      return pad.jump || left <= 0
        ? of(pad)
        : timer(left).pipe(
            map(() => pad),
            startWith({ ...pad, jump: true }),
          );
    }),
  );
  return { element: el('div', 'pad', ...buttons.map(({ element }) => element)), pad$ };
}
