import { Observable } from 'rxjs';
import { button, el, setText } from '../ui/dom.ts';
import { count, messageOf } from '../ui/format.ts';
import { MAX_EVENTS } from './events.ts';
import { type Meta, readMeta } from './meta.ts';
import { Player } from './player.ts';
import { bundled, fileSource, type Source } from './sources.ts';
import { loadTape, type Tape } from './tape.ts';

const TOPIC_NAMES = { casts: 'Casts', contacts: 'Contacts', lives: 'Adds and removes' };

function pickerFor(source: Source, open: (source: Source) => void): HTMLElement {
  const sources = bundled.includes(source) ? bundled : [source, ...bundled];
  const list = el('select', { ariaLabel: 'Session' }, ...sources.map(({ name }) => new Option(name)));
  list.selectedIndex = sources.indexOf(source);
  list.onchange = () => open(sources[list.selectedIndex]);
  const input = el('input', { type: 'file', hidden: true });
  input.onchange = () => input.files?.[0] && open(fileSource(input.files[0]));
  return el(
    'div',
    'row sessions',
    list,
    button('Open a file…', () => input.click()),
    input,
  );
}

/** What keeps the viewer from showing all of a session. */
function shortfallsOf({ fault, first, last, events }: Tape, meta: Meta): string[] {
  return [
    ...(fault === undefined ? [] : [`Only ticks ${first} to ${last} can be shown: ${messageOf(fault)}`]),
    ...(meta.fault === undefined ? [] : [`The flow field in the header's meta is left out: ${meta.fault}`]),
    ...Array.from(
      events.cutAt,
      ([topic, tick]) =>
        `${TOPIC_NAMES[topic]} are not listed from tick ${tick} on: there are over ${count(MAX_EVENTS)}.`,
    ),
  ];
}

/** Shows a session in `main`, by default the first bundled one, for as long as it is subscribed. */
export function replayPage(
  main: HTMLElement,
  given: Source | undefined,
  open: (source: Source) => void,
): Observable<never> {
  const source = given ?? bundled[0];
  return new Observable((subscriber) => {
    const title = el('h2', {}, source.name);
    const status = el('p', { role: 'status' }, 'Reading…');
    const alert = el('p', { role: 'alert' });
    const view = el('div', 'view', el('div', 'stage empty', 'Drop a session file anywhere on this page.'));
    const panel = el('aside', {}, pickerFor(source, open), el('div', {}, title, status), alert);
    main.replaceChildren(view, panel);

    const leaving = new AbortController();
    async function load(): Promise<void> {
      const report = (share: number): void => setText(status, `Replaying it once: ${Math.floor(100 * share)}%`);
      const tape = await loadTape(await source.read(), leaving.signal, report);
      if (subscriber.closed) return;
      const meta = readMeta(tape.header);
      const player = new Player(tape, meta);
      const space = tape.header.dimension === 3 ? '3D, from above' : '2D';
      setText(title, meta.title ?? source.name);
      setText(status, `${space} · ticks ${tape.first} to ${tape.last} · events: ${count(tape.events.all.length)}`);
      setText(alert, shortfallsOf(tape, meta).join('\n'));
      view.replaceChildren(...player.view);
      panel.append(...player.panel);
      subscriber.add(player.start());
    }
    load().catch((error: unknown) => {
      setText(status, '');
      setText(alert, `This file cannot be opened: ${messageOf(error)}`);
    });
    return () => leaving.abort();
  });
}
