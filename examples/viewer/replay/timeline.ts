import { el } from '../ui/dom.ts';
import { AMBER, ROSE, SLATE } from '../ui/theme.ts';
import type { Happening } from './events.ts';
import type { Tape } from './tape.ts';

/** From the top down. */
const LANES = [
  { name: 'Hits', kind: 'hit', color: AMBER },
  { name: 'Misses', kind: 'miss', color: SLATE },
  { name: 'Contacts', kind: 'begin', color: ROSE },
] as const;

/** A mark's width in CSS pixels, which is that of the slider's thumb too. */
const MARK = 3;

/** The events that fall on one mark: how many, and the first. */
interface Mark {
  count: number;
  readonly event: Happening;
}

/** A slider over a picture of when things happened. A click on a mark picks its event, which a drag could miss. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #span: Pick<Tape, 'first' | 'last'>;
  readonly #canvas = el('canvas');
  readonly #slider: HTMLInputElement;
  /** For each lane, by place from the left. */
  #marks: Map<number, Mark>[] = [];

  constructor({ first, last }: Tape, goTo: (tick: number) => void, pick: (event: Happening) => void) {
    this.#span = { first, last };
    const slider = el('input', { type: 'range', ariaLabel: 'Timeline', min: `${first}`, max: `${last}` });
    let pressedAt = 0;
    slider.oninput = () => goTo(slider.valueAsNumber);
    slider.onpointerdown = ({ offsetX }) => (pressedAt = offsetX);
    slider.onclick = ({ offsetX, offsetY }) => {
      const lane = this.#marks[Math.floor((LANES.length * offsetY) / slider.clientHeight)];
      const place = Math.floor(offsetX / MARK);
      const mark = lane?.get(place) ?? lane?.get(place - 1) ?? lane?.get(place + 1);
      if (mark && Math.abs(offsetX - pressedAt) < MARK) pick(mark.event);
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
    const laneHeight = height / LANES.length;
    this.#marks = LANES.map(({ kind, color }, lane) => {
      const marks = new Map<number, Mark>();
      let most = 0;
      for (const event of events) {
        if (event.kind !== kind) continue;
        const place = Math.round((event.tick - first) * placesPerTick);
        const mark = marks.get(place) ?? { count: 0, event };
        marks.set(place, mark);
        most = Math.max(most, ++mark.count);
      }
      context.fillStyle = color;
      for (const [place, { count }] of marks) {
        const length = (laneHeight - 3) * (0.35 + (0.65 * count) / most);
        context.fillRect(place * MARK, (lane + 0.5) * laneHeight - length / 2, MARK - 1, length);
      }
      return marks;
    });
  }
}
