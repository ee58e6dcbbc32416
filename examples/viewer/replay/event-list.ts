import { el } from '../ui/dom.ts';
import { describe, type Happening, indexFrom } from './events.ts';
import { type Follow, linked, plain } from './links.ts';

/** As in replay.css. */
const ROW_HEIGHT = 26;

interface Handlers {
  pick(event: Happening): void;
  readonly follow: Follow;
}

/** A list of any length, of which only the rows in view exist. It follows the tick, except under the pointer. */
export class EventList {
  readonly element: HTMLElement;
  readonly #sheet = el('div');
  readonly #rows = new Map<number, HTMLElement>();
  readonly #on: Handlers;
  #picked: Happening | undefined;
  #events: readonly Happening[] = [];
  #tick = 0;

  constructor(on: Handlers) {
    this.#on = on;
    this.element = el('div', { className: 'events', onscroll: () => this.fill() }, this.#sheet);
  }

  show(events: readonly Happening[]): void {
    this.#events = events;
    this.#rows.clear();
    this.#sheet.replaceChildren(events.length === 0 ? el('p', {}, 'None.') : '');
    this.#sheet.style.height = `${events.length * ROW_HEIGHT}px`;
    this.follow(this.#tick);
  }

  mark(picked: Happening | undefined): void {
    this.#picked = picked;
    this.fill();
  }

  follow(tick: number): void {
    this.#tick = tick;
    const { element } = this;
    const first = indexFrom(this.#events, tick);
    const picked = this.#picked?.tick === tick ? this.#events.indexOf(this.#picked, first) : -1;
    const top = Math.max(first, picked) * ROW_HEIGHT;
    const inView = top >= element.scrollTop && top + ROW_HEIGHT <= element.scrollTop + element.clientHeight;
    const inUse = matchMedia('(hover: hover)').matches && element.matches(':hover');
    if (!inView && !inUse) element.scrollTop = top - 2 * ROW_HEIGHT;
    this.fill();
  }

  /** Makes the rows that have come into view, and one more at each end for the Tab key. */
  fill(): void {
    const { scrollTop, clientHeight } = this.element;
    const from = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - 1, 0);
    const to = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + 1, this.#events.length);
    for (const [index, row] of this.#rows) {
      if (index >= from && index < to) continue;
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = to - 1; index >= from; index--) {
      const row = this.#rows.get(index) ?? this.#addRow(index);
      row.ariaCurrent = this.#events[index].tick === this.#tick ? 'true' : null;
      row.classList.toggle('picked', this.#events[index] === this.#picked);
    }
  }

  #addRow(index: number): HTMLElement {
    const event = this.#events[index];
    const phrase = describe(event);
    const title = plain(phrase);
    const ariaLabel = `Tick ${event.tick}, ${event.kind}: ${title}`;
    const when = el(
      'button',
      { type: 'button', ariaLabel },
      el('span', 'tick', `${event.tick}`),
      el('span', event.kind, event.kind),
    );
    // A click on the button or on a name reaches the row too.
    const onclick = (): void => this.#on.pick(event);
    const row = el(
      'div',
      { className: 'event', title, onclick },
      when,
      el('span', {}, ...linked(phrase, this.#on.follow)),
    );
    row.style.top = `${index * ROW_HEIGHT}px`;
    this.#rows.set(index, row);
    return this.#sheet.insertBefore(row, this.#rows.get(index + 1) ?? null);
  }
}
