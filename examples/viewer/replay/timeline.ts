import { el } from '../ui/dom.ts';
import { AMBER, ROSE } from '../ui/theme.ts';
import type { Happening } from './events.ts';
import type { Tape } from './tape.ts';

/** Hits rise from the middle, and the begins of contacts hang from it. */
const LANES = [
  { name: 'Hits', kind: 'hit', color: AMBER, side: -1 },
  { name: 'Contacts', kind: 'begin', color: ROSE, side: 1 },
] as const;

/** A mark's width in CSS pixels, which is that of the slider's thumb too. */
const MARK = 3;

/** The events that fall on one mark: how many, and the tick of the first. */
interface Mark {
  count: number;
  readonly tick: number;
}

/** A slider over a picture of when things happened. A click on a mark goes to its event, which a drag could miss. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #span: Pick<Tape, 'first' | 'last'>;
  readonly #canvas = el('canvas');
  readonly #slider: HTMLInputElement;
  /** For each lane, by place from the left. */
  #marks: Map<number, Mark>[] = [];

  constructor({ first, last }: Tape, goTo: (tick: number) => void) {
    this.#span = { first, last };
    const slider = el('input', { type: 'range', ariaLabel: 'Timeline', min: `${first}`, max: `${last}` });
    let pressedAt = 0;
    slider.oninput = () => goTo(slider.valueAsNumber);
    slider.onpointerdown = ({ offsetX }) => (pressedAt = offsetX);
    slider.onclick = ({ offsetX, offsetY }) => {
      const lane = this.#marks[offsetY < slider.clientHeight / 2 ? 0 : 1];
      const place = Math.floor(offsetX / MARK);
      const mark = lane.get(place) ?? lane.get(place - 1) ?? lane.get(place + 1);
      if (mark && Math.abs(offsetX - pressedAt) < MARK) goTo(mark.tick);
    };
    this.#slider = slider;
    const names = LANES.map(({ name }) => el('span', {}, name));
    this.element = el('div', 'timeline', ...names, el('div', 'track', this.#canvas, slider));
  }

  show(tick: number): void {
    this.#slider.value = `${tick}`;
  }

  /** The more events fall on a mark, the taller it is. */
  mark(events: readonly Happening[]): void {
    const { first, last } = this.#span;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = this.#canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    const placesPerTick = (Math.floor(width / MARK) - 1) / (last - first || 1);
    this.#marks = LANES.map(({ kind, color, side }) => {
      const marks = new Map<number, Mark>();
      let most = 0;
      for (const event of events) {
        if (event.kind !== kind) continue;
        const place = Math.round((event.tick - first) * placesPerTick);
        const mark = marks.get(place) ?? { count: 0, tick: event.tick };
        marks.set(place, mark);
        most = Math.max(most, ++mark.count);
      }
      context.fillStyle = color;
      for (const [place, { count }] of marks) {
        const length = (height / 2 - 4) * (0.25 + (0.75 * count) / most);
        context.fillRect(place * MARK, height / 2 + side, MARK - 1, side * length);
      }
      return marks;
    });
  }
}
