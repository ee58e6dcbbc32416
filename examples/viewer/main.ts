/// <reference types="vite/client" />
// The playground: a tab for each live scene, and one for replays. A file can be dropped on any of them.
import { fromEvent, merge, Subject, startWith, switchMap } from 'rxjs';
import { crowdScene } from './live/crowd.ts';
import { fanScene } from './live/fan.ts';
import { livePage } from './live/page.ts';
import { platformerScene } from './live/platformer.ts';
import { shapesScene } from './live/shapes.ts';
import { swarmScene } from './live/swarm.ts';
import { replayPage } from './replay/page.ts';
import { fileSource, Shelf, type Source } from './replay/sources.ts';
import { el } from './ui/dom.ts';

const REPLAY = 'replay';
const scenes = [fanScene, shapesScene, crowdScene, platformerScene, swarmScene];
const tabs = [...scenes, { id: REPLAY, title: 'Replay' }].map(({ id, title }) => el('a', { href: `#${id}` }, title));
const main = document.querySelector('main') as HTMLElement;
document.querySelector('nav')?.append(...tabs);

const shelf = new Shelf();
const opened$ = new Subject<void>();

function open(source: Source): void {
  if (location.hash !== `#${REPLAY}`) history.pushState(null, '', `#${REPLAY}`);
  shelf.open(source);
  opened$.next();
}

addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.classList.add('dropping');
});
addEventListener('dragleave', () => document.body.classList.remove('dropping'));
addEventListener('drop', (event) => {
  document.body.classList.remove('dropping');
  // A scene has taken the files for itself.
  if (event.defaultPrevented) return;
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) open(fileSource(file));
});

merge(opened$, fromEvent(window, 'hashchange'))
  .pipe(
    startWith(undefined),
    switchMap(() => {
      const id = location.hash.slice(1);
      const scene = id === REPLAY ? undefined : (scenes.find((each) => each.id === id) ?? fanScene);
      for (const tab of tabs) tab.ariaCurrent = tab.hash === `#${scene?.id ?? REPLAY}` ? 'page' : null;
      return scene ? livePage(main, scene, open) : replayPage(main, shelf, open);
    }),
  )
  .subscribe();
