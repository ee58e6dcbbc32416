// Finding an entity by its id, and the state of the one that is followed.
import { button, el, section, setFacts, setText } from '../ui/dom.ts';
import { count, nameOf } from '../ui/format.ts';
import { stateOf } from './inspector.ts';
import { entityOf, type Life } from './lives.ts';
import type { Meta } from './meta.ts';
import type { Tape } from './tape.ts';
import type { AnyFrame } from './types.ts';

const HINT = 'Click an entity to follow it, or a cast in the list to have it explained.';
const MOST_FOUND = 8;

export class EntityPanel {
  readonly element: HTMLElement;
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #visit: (life: Life) => void;
  readonly #query = el('input', { type: 'search', placeholder: 'Find by id', ariaLabel: 'Find by id' });
  readonly #found = el('div', { className: 'row found', ariaLive: 'polite' });
  readonly #heading = el('p');
  readonly #deselect: HTMLElement;
  readonly #span = el('p');
  readonly #earlier = button('Earlier life', () => this.#step(-1));
  readonly #later = button('Later life', () => this.#step(1));
  readonly #lives = el('div', 'row lives', this.#span, this.#earlier, this.#later);
  readonly #state = el('dl', 'state');
  #life: Life | undefined;
  #tick = 0;

  /** `visit` follows a life, and brings it into view. */
  constructor(tape: Tape, meta: Meta, on: { visit(life: Life): void; deselect(): void }) {
    this.#tape = tape;
    this.#meta = meta;
    this.#visit = on.visit;
    this.#deselect = Object.assign(button('Deselect', on.deselect), { className: 'end' });
    this.#query.oninput = () => this.#search();
    this.#query.onkeydown = (event) => {
      if (event.key !== 'Enter') return;
      // The key would go on to press the button that gets the focus.
      event.preventDefault();
      this.#found.querySelector('button')?.click();
    };
    const heading = el('div', 'row', this.#heading, this.#deselect);
    this.element = section('Entity', this.#query, this.#found, heading, this.#lives, this.#state);
  }

  follow(life: Life | undefined): void {
    this.#life = life;
    this.#deselect.hidden = !life;
    const lives = life ? this.#tape.events.lives.under(life.id) : [];
    this.#lives.hidden = lives.length < 2;
    if (!life) return;
    const place = lives.indexOf(life);
    const last = (life.removedAt ?? this.#tape.last + 1) - 1;
    setText(this.#span, `Life ${count(place + 1)} of ${count(lives.length)}: ticks ${life.addedAt} to ${last}`);
    this.#earlier.disabled = place === 0;
    this.#later.disabled = place === lives.length - 1;
  }

  show(frame: AnyFrame): void {
    this.#tick = frame.tick;
    const life = this.#life;
    const entity = life && entityOf(life, frame);
    const absence = life && frame.get(life.id) ? 'is in another life' : 'is not in the world';
    setText(this.#heading, !life ? HINT : entity ? nameOf(life.id) : `${nameOf(life.id)} ${absence} at this tick.`);
    this.#heading.className = entity ? 'name' : '';
    setFacts(this.#state, entity ? stateOf(entity, frame, this.#meta) : {});
  }

  takeFocus(): void {
    this.#deselect.focus({ preventScroll: true });
  }

  #step(by: number): void {
    const life = this.#life as Life;
    const lives = this.#tape.events.lives.under(life.id);
    this.#visit(lives[lives.indexOf(life) + by]);
  }

  #search(): void {
    const { lives } = this.#tape.events;
    const text = this.#query.value.trim();
    const matches = (text === '' ? [] : lives.search(text, MOST_FOUND)).map((id) =>
      button(nameOf(id), () => {
        this.#query.value = '';
        this.#found.replaceChildren();
        this.#visit(lives.near(id, this.#tick));
        this.takeFocus();
      }),
    );
    this.#found.replaceChildren(
      ...(text !== '' && matches.length === 0 ? [el('p', {}, 'No id holds that.')] : matches),
    );
  }
}
