import { animationFrames, BehaviorSubject, distinctUntilChanged, Observable, pairwise, Subject, switchMap } from 'rxjs';
import type { Source } from '../replay/sources.ts';
import { codeBlock } from '../ui/code.ts';
import { choice, el, section, setFacts, setText } from '../ui/dom.ts';
import { Stage } from '../ui/stage.ts';
import { POINTER_KEYS, pointerOn } from './pointer.ts';
import { Recorder } from './recorder.ts';
import { type Host, type Run, type Scene, TICKS_PER_SECOND } from './scene.ts';

/** A slow picture is made up for with at most this many ticks, and only while they take less than a tick's time. */
const CATCH_UP = 4;
const TICK_MS = 1000 / TICKS_PER_SECOND;

/** The time per tick is the median of the last second's. */
const TIMED = TICKS_PER_SECOND;
const LOGGED = 2;

/** Ticks a run at a fixed rate and draws it, until unsubscribed. */
function play(run: Run, stage: Stage, ticks$: Subject<void>, show: (facts: Record<string, string>) => void) {
  const steps$ = new Subject<void>();
  const times: number[] = [];
  let owed = 0;
  run.world.connect(run.updates$, steps$);
  const playing = animationFrames()
    .pipe(pairwise())
    .subscribe(([before, now]) => {
      owed = Math.min(owed + (now.elapsed - before.elapsed) / TICK_MS, CATCH_UP);
      const deadline = performance.now() + TICK_MS;
      // Rounding keeps a display of the same rate at one tick a picture, though its frames jitter.
      for (; owed >= 0.5 && performance.now() < deadline; owed--) {
        const start = performance.now();
        ticks$.next();
        steps$.next();
        if (times.push(performance.now() - start) > TIMED) times.shift();
      }
      stage.paint(run.paint);
      const median = times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;
      show({ ...run.facts(), 'Time per tick': `${median.toFixed(1)} ms` });
    });
  playing.add(() => run.world.dispose());
  return playing;
}

/** Shows a scene in `main` for as long as it is subscribed. */
export function livePage(main: HTMLElement, scene: Scene, open: (source: Source) => void): Observable<never> {
  const variants = Object.values(scene.variants);
  const variant$ = new BehaviorSubject<(host: Host) => Run>(variants[scene.firstVariant ?? 0]);
  const chooser = choice('Variant', scene.variants, (start) => variant$.next(start), scene.firstVariant);
  let run: Run;
  const recorder = new Recorder(scene, () => run, open);

  // Only what belongs to a run is replaced with it, so the button that was pressed keeps the focus.
  const [stageSlot, controls] = [el('div', 'contents'), el('div', 'contents')];
  const facts = el('dl', 'tiles');
  const output = el('pre', 'log');
  const bar = el('div', 'bar', ...(variants.length > 1 ? [chooser] : []), controls, recorder.controls);
  const intro = el(
    'div',
    {},
    el('h2', {}, scene.title),
    el('p', {}, scene.help),
    el('p', 'keys', scene.keys ?? POINTER_KEYS),
  );
  const sections = [recorder.list, section('Events out', output), section('The pipeline', codeBlock(scene.source))];
  main.replaceChildren(el('div', 'view', stageSlot, bar), el('aside', {}, intro, facts, ...sections));

  return variant$.pipe(
    distinctUntilChanged(),
    switchMap(
      (start) =>
        new Observable<never>((subscriber) => {
          const stage = new Stage(scene.leftDrag);
          const notice = el('p', { className: 'notice', role: 'status' });
          stage.canvas.tabIndex = 0;
          stage.element.append(notice);
          const pointer$ = pointerOn(stage, scene.keys === undefined);
          const ticks$ = new Subject<void>();
          let lines: string[] = [];
          const log = (line: string): void => {
            lines = [...lines, line].slice(-LOGGED);
          };
          run = start({ stage, pointer$, ticks$, log });
          stageSlot.replaceChildren(stage.element);
          controls.replaceChildren(...run.controls);
          stage.fit(run.area);
          // The keys pan and zoom even in a scene that has no use for a pointer.
          subscriber.add(pointer$.subscribe());
          subscriber.add(() => stage.dispose());
          return play(run, stage, ticks$, (values) => {
            setFacts(facts, values);
            setText(output, lines.join('\n'));
            setText(notice, run.notice?.() ?? '');
          });
        }),
    ),
  );
}
