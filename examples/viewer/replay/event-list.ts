import { el } from '../ui/dom.ts';
import { describe, type Happening, indexFrom } from './events.ts';

/** As in replay.css. */
const ROW_HEIGHT = 26;

/** A list of any length, of which only the rows in view exist. It follows the tick, except under the pointer. */
export class EventList {
  readonly element: HTMLElement;
  readonly #sheet = el('div');
  readonly #rows = new Map<number, HTMLElement>();
  readonly #onPick: (event: Happening) => void;
  #events: readonly Happening[] = [];
  #tick = 0;

  constructor(onPick: (event: Happening) => void) {
    this.#onPick = onPick;
    this.element = el('div', { className: 'events', onscroll: () => this.fill() }, this.#sheet);
  }

  show(events: readonly Happening[]): void {
    this.#events = events;
    this.#rows.clear();
    this.#sheet.replaceChildren(events.length === 0 ? el('p', {}, 'None.') : '');
    this.#sheet.style.height = `${events.length * ROW_HEIGHT}px`;
    this.follow(this.#tick);
  }

  follow(tick: number): void {
    this.#tick = tick;
    const { element } = this;
    const top = indexFrom(this.#events, tick) * ROW_HEIGHT;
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
    }
  }

  #addRow(index: number): HTMLElement {
    const event = this.#events[index];
    const text = describe(event);
    const cells = [el('span', 'tick', `${event.tick}`), el('span', event.kind, event.kind), el('span', {}, text)];
    const row = el('button', { type: 'button', title: text, onclick: () => this.#onPick(event) }, ...cells);
    row.style.top = `${index * ROW_HEIGHT}px`;
    this.#rows.set(index, row);
    return this.#sheet.insertBefore(row, this.#rows.get(index + 1) ?? null);
  }
}
