import { Observable } from 'rxjs';
import { button, el, setText } from '../ui/dom.ts';
import { count, messageOf } from '../ui/format.ts';
import { MAX_EVENTS } from './events.ts';
import { type Meta, readMeta } from './meta.ts';
import { Player } from './player.ts';
import { fileSource, type Shelf, type Source } from './sources.ts';
import { loadTape, type Tape } from './tape.ts';

const TOPIC_NAMES = { casts: 'Casts', contacts: 'Contacts', lives: 'Adds and removes' };

function pickerFor(shelf: Shelf, open: (source: Source) => void): HTMLElement {
  const sources = [...shelf.sources.values()];
  const list = el('select', { ariaLabel: 'Session' }, ...Array.from(shelf.sources.keys(), (name) => new Option(name)));
  list.selectedIndex = sources.indexOf(shelf.current);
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

function summaryOf({ header, first, last, events, rollbacks }: Tape): string {
  return [
    header.dimension === 3 ? '3D, from above' : '2D',
    `ticks ${first} to ${last}`,
    `events: ${count(events.all.length)}`,
    ...(rollbacks > 0 ? [`rollbacks: ${count(rollbacks)}, and what they undid is left out`] : []),
  ].join(' · ');
}

/** What keeps the viewer from showing all of a session. */
function shortfallsOf({ fault, first, last, events }: Tape, meta: Meta, damage: string | undefined): string[] {
  return [
    ...(damage === undefined ? [] : [`The end may be missing: ${damage}.`]),
    ...(fault === undefined ? [] : [`Only ticks ${first} to ${last} can be shown: ${messageOf(fault)}`]),
    ...(meta.fault === undefined ? [] : [`The flow field in the header's meta is left out: ${meta.fault}`]),
    ...Array.from(
      events.cutAt,
      ([topic, tick]) =>
        `${TOPIC_NAMES[topic]} are not listed from tick ${tick} on: there are over ${count(MAX_EVENTS)}.`,
    ),
  ];
}

/** Shows the shelf's current session in `main`, for as long as it is subscribed. */
export function replayPage(main: HTMLElement, shelf: Shelf, open: (source: Source) => void): Observable<never> {
  const source = shelf.current;
  return new Observable((subscriber) => {
    const title = el('h2', {}, source.name);
    const status = el('p', { role: 'status' }, 'Reading…');
    const alert = el('p', { role: 'alert' });
    const view = el('div', 'view', el('div', 'stage empty', 'Drop a session file anywhere on this page.'));
    const panel = el('aside', {}, pickerFor(shelf, open), el('div', {}, title, status), alert);
    main.replaceChildren(view, panel);

    const leaving = new AbortController();
    async function load(): Promise<void> {
      const report = (share: number): void => setText(status, `Replaying it once: ${Math.floor(100 * share)}%`);
      const { text, fault } = await source.read();
      const tape = await loadTape(text, leaving.signal, report);
      if (subscriber.closed) return;
      const meta = readMeta(tape.header);
      const player = new Player(tape, meta);
      setText(title, meta.title ?? source.name);
      setText(status, summaryOf(tape));
      setText(alert, shortfallsOf(tape, meta, fault).join('\n'));
      view.replaceChildren(...player.view);
      panel.append(...player.panel);
      subscriber.add(player.start(shelf.ticks.get(source)));
      subscriber.add(() => shelf.ticks.set(source, player.tick));
    }
    load().catch((error: unknown) => {
      setText(status, '');
      setText(alert, `This file cannot be opened: ${messageOf(error)}`);
    });
    return () => leaving.abort();
  });
}
