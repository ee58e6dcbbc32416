import { fromEvent, type Subscription } from 'rxjs';
import { button, el, setText } from '../ui/dom.ts';
import type { Happening } from './events.ts';
import type { Tape } from './tape.ts';
import { Timeline } from './timeline.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** The longest wait between two pictures that playing makes up for, in seconds. */
const LONGEST_WAIT = 0.25;

/** The buttons and the timeline, and the tick that they are at. */
export class Transport {
  readonly element: HTMLElement;
  readonly timeline: Timeline;
  readonly #tape: Tape;
  readonly #rate: number;
  readonly #play = button('Play', () => this.toggle());

  readonly #counter: HTMLInputElement;
  readonly #speed = el(
    'select',
    { ariaLabel: 'Speed' },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, speed === 1, speed === 1)),
  );
  #playing = false;
  /** Whether the focus was moved by the Tab key, and not left behind by a click or by Enter. */
  #tabbed = false;
  /** In ticks, with a fraction. */
  #time = 0;

  constructor(tape: Tape, ticksPerSecond: number, extras: readonly HTMLElement[], pick: (event: Happening) => void) {
    this.#tape = tape;
    this.#rate = ticksPerSecond;
    const range = { min: `${tape.first}`, max: `${tape.last}` };
    this.timeline = new Timeline(tape, (tick) => this.goTo(tick), pick);
    this.#counter = el('input', {
      type: 'number',
      ariaLabel: 'Tick',
      ...range,
      onfocus: () => this.#setPlaying(false),
    });
    this.#counter.onchange = () =>
      this.goTo(Number.isNaN(this.#counter.valueAsNumber) ? this.tick : this.#counter.valueAsNumber);
    this.#play.className = 'play';
    const step = (sign: string, ariaLabel: string, by: number): HTMLElement =>
      Object.assign(
        button(sign, () => this.goTo(this.tick + by)),
        { ariaLabel },
      );
    this.element = el(
      'div',
      'bar transport',
      this.timeline.element,
      step('←', 'Step back', -1),
      this.#play,
      step('→', 'Step forward', 1),
      this.#speed,
      el('label', 'field', this.#counter, `of ${tape.last}`),
      el('div', 'row end', ...extras),
    );
    this.goTo(tape.first);
  }

  get tick(): number {
    return Math.floor(this.#time);
  }

  /** Pauses at a tick. */
  goTo(tick: number): void {
    this.#setPlaying(false);
    this.#moveTo(Math.round(tick));
  }

  toggle(): void {
    if (!this.#playing && this.tick === this.#tape.last) this.#moveTo(this.#tape.first);
    this.#setPlaying(!this.#playing);
  }

  advance(seconds: number): void {
    if (!this.#playing) return;
    this.#moveTo(this.#time + Math.min(seconds, LONGEST_WAIT) * this.#rate * Number(this.#speed.value));
    if (this.tick === this.#tape.last) this.#setPlaying(false);
  }

  /** Until unsubscribed, Space plays and pauses, and the arrows step: by ten with Shift. */
  takeKeys(): Subscription {
    const keys = fromEvent<KeyboardEvent>(document, 'keydown').subscribe((event) => this.#press(event));
    keys.add(fromEvent(document, 'pointerdown', { capture: true }).subscribe(() => (this.#tabbed = false)));
    return keys;
  }

  /** Controls keep the keys that they use, but Space only if the user came to them by keyboard. */
  #press(event: KeyboardEvent): void {
    if (event.key === 'Tab' || event.key === 'Enter') this.#tabbed = event.key === 'Tab';
    const spaceOwners = this.#tabbed ? 'button, select, [type=checkbox], [type=search]' : '[type=search]';
    const owners = event.key === ' ' ? spaceOwners : 'select, [type=number], [type=search]';
    if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(owners)) return;
    const stride = event.shiftKey ? 10 : 1;
    if (event.key === ' ') this.toggle();
    else if (event.key === 'ArrowLeft') this.goTo(this.tick - stride);
    else if (event.key === 'ArrowRight') this.goTo(this.tick + stride);
    else return;
    event.preventDefault();
  }

  #setPlaying(playing: boolean): void {
    this.#playing = playing;
    setText(this.#play, playing ? 'Pause' : 'Play');
  }

  #moveTo(time: number): void {
    this.#time = Math.min(Math.max(time, this.#tape.first), this.#tape.last);
    this.#counter.value = `${this.tick}`;
    this.timeline.show(this.tick);
  }
}
