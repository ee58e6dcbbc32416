// One open session: its picture, timeline, entity and events, kept in step.
import type { Id } from 'rx-spatial';
import { animationFrames, fromEvent, pairwise, Subscription } from 'rxjs';
import { button, choice, el, section, setFacts, setText, toggle } from '../ui/dom.ts';
import { count, nameOf } from '../ui/format.ts';
import { Stage } from '../ui/stage.ts';
import { EventList } from './event-list.ts';
import { involves, TOPICS, type Topic } from './events.ts';
import type { Up } from './from-above.ts';
import { stateOf } from './inspector.ts';
import type { Meta } from './meta.ts';
import { colorOf, Picture } from './picture.ts';
import { Playhead, type Tape } from './tape.ts';
import { Transport } from './transport.ts';

const HINT = 'Click an entity for its state and events. Drag to pan; scroll or pinch to zoom.';
const LISTS: Record<string, Topic | undefined> = {
  All: undefined,
  Casts: 'casts',
  Contacts: 'contacts',
  'Adds, removes': 'lives',
};

function legendOf(meta: Meta): HTMLElement {
  const entries = meta.layers.map(([name, bits]) => {
    const swatch = el('i');
    swatch.style.background = colorOf(bits, meta);
    return el('span', {}, swatch, name);
  });
  return el('div', 'row legend', ...entries);
}

export class Player {
  readonly view: readonly HTMLElement[];
  readonly panel: readonly HTMLElement[];
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #stage = new Stage('pans');
  readonly #playhead: Playhead;
  readonly #picture: Picture;
  readonly #transport: Transport;
  readonly #list = new EventList(({ tick }) => this.#transport.goTo(tick));
  readonly #facts = el('dl', 'tiles');
  readonly #heading = el('p', {}, HINT);
  readonly #state = el('dl', 'state');
  readonly #deselect = button('Deselect', () => this.#select(undefined));
  #selected: Id | undefined;
  #topic: Topic | undefined;
  /** The tick in the picture, or undefined if that must be drawn again. */
  #shown: number | undefined;

  constructor(tape: Tape, meta: Meta) {
    this.#tape = tape;
    this.#meta = meta;
    this.#playhead = new Playhead(tape);
    this.#picture = new Picture(tape, meta, this.#stage);
    this.#transport = new Transport(tape, meta.ticksPerSecond, this.#viewControls());
    this.#deselect.className = 'end';
    const topics = choice('Kinds of event', LISTS, (topic) => {
      this.#topic = topic;
      this.#select(this.#selected);
    });
    this.view = [this.#stage.element, this.#transport.element];
    this.panel = [
      this.#facts,
      section('Entity', el('div', 'row', this.#heading, this.#deselect), this.#state),
      section('Events', topics, this.#list.element),
    ];
    if (meta.layers.length > 0) this.panel = [legendOf(meta), ...this.panel];
  }

  /** Runs until unsubscribed. The elements must be in the page. */
  start(): Subscription {
    const [stage, transport] = [this.#stage, this.#transport];
    const resizing = new ResizeObserver(() => {
      transport.timeline.mark(this.#events());
      this.#list.fill();
    });
    resizing.observe(transport.timeline.element);
    resizing.observe(this.#list.element);
    const running = new Subscription(() => {
      resizing.disconnect();
      stage.dispose();
    });
    running.add(stage.moved$.subscribe(() => (this.#shown = undefined)));
    running.add(
      stage.clicks$.subscribe((at) => this.#select(this.#picture.pick(this.#playhead.seek(transport.tick), at))),
    );
    running.add(fromEvent<KeyboardEvent>(document.body, 'keydown').subscribe((event) => transport.press(event)));
    running.add(
      animationFrames()
        .pipe(pairwise())
        .subscribe(([before, now]) => {
          transport.advance((now.elapsed - before.elapsed) / 1000);
          if (transport.tick !== this.#shown) this.#show(transport.tick);
        }),
    );
    stage.fit(this.#picture.area());
    this.#select(undefined);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) transport.toggle();
    return running;
  }

  #viewControls(): HTMLElement[] {
    const picture = this.#picture;
    if (this.#tape.header.dimension === 3) {
      const axes: Up[] = picture.up === 'y' ? ['y', 'z'] : ['z', 'y'];
      const turn = (up: Up): void => {
        picture.up = up;
        this.#stage.fit(picture.area());
      };
      return [choice('Seen from', Object.fromEntries(axes.map((up) => [`From +${up}`, up])), turn)];
    }
    const showField = (shown: boolean): void => {
      picture.showsField = shown;
      this.#shown = undefined;
    };
    const flip = toggle('y up', false, (yUp) => this.#stage.flip(yUp));
    return this.#meta.field ? [toggle('Flow field', picture.showsField, showField), flip] : [flip];
  }

  /** Those of the selected entity, or else all. */
  #events(): Tape['events']['all'] {
    const [{ all }, id] = [this.#tape.events, this.#selected];
    return id === undefined ? all : all.filter((event) => involves(event, id));
  }

  #select(id: Id | undefined): void {
    this.#selected = id;
    this.#shown = undefined;
    this.#deselect.hidden = id === undefined;
    const events = this.#events();
    this.#transport.timeline.mark(events);
    this.#list.show(this.#topic ? events.filter(({ kind }) => TOPICS[kind] === this.#topic) : events);
  }

  #show(tick: number): void {
    this.#shown = tick;
    const frame = this.#playhead.seek(tick);
    const id = this.#selected;
    const entity = id === undefined ? undefined : frame.get(id);
    this.#picture.paint(frame, id);
    setFacts(this.#facts, { Tick: `${tick}`, Entities: count(frame.size), Contacts: count(frame.contacts().length) });
    setText(
      this.#heading,
      id === undefined ? HINT : entity ? nameOf(id) : `${nameOf(id)} is not in the world at this tick.`,
    );
    this.#heading.className = entity ? 'name' : '';
    setFacts(this.#state, entity ? stateOf(entity, frame, this.#meta) : {});
    this.#list.follow(tick);
  }
}
