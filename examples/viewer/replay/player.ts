// One open session: its picture, timeline, entity, cast and events, kept in step.
import { animationFrames, pairwise, Subscription } from 'rxjs';
import { choice, el, section, setFacts, setText, toggle } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { Stage } from '../ui/stage.ts';
import { CastCard } from './cast-card.ts';
import { EntityPanel } from './entity-panel.ts';
import { EventList } from './event-list.ts';
import { type CastEvent, type Happening, involves, isCast, TOPICS, type Topic } from './events.ts';
import { flatPoint, type Up } from './from-above.ts';
import { tickText } from './inspector.ts';
import { entityOf, type Life } from './lives.ts';
import type { Meta } from './meta.ts';
import { colorOf, Picture } from './picture.ts';
import { type Focus, type Scene, Scenes } from './scenes.ts';
import type { Tape } from './tape.ts';
import { Transport } from './transport.ts';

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

function captionOf({ frame, focus }: Scene): string {
  if (!focus || focus.event.at === frame.tick) return '';
  return `Solid: tick ${tickText(focus.event.at)}, as judged. Dashed: tick ${frame.tick}.`;
}

export class Player {
  readonly view: readonly HTMLElement[];
  readonly panel: readonly HTMLElement[];
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #stage = new Stage('pans');
  readonly #scenes: Scenes;
  readonly #picture: Picture;
  readonly #transport: Transport;
  readonly #entity: EntityPanel;
  readonly #card: CastCard;
  readonly #list = new EventList({ pick: (event) => this.#pick(event), follow: (life) => this.#follow(life) });
  readonly #facts = el('dl', 'tiles');
  readonly #caption = el('p', 'caption');
  #followed: Life | undefined;
  #focus: Focus | undefined;
  #topic: Topic | undefined;
  /** The tick in the picture, or undefined if that must be drawn again. */
  #shown: number | undefined;

  constructor(tape: Tape, meta: Meta) {
    this.#tape = tape;
    this.#meta = meta;
    this.#scenes = new Scenes(tape);
    this.#picture = new Picture(tape, meta, this.#stage);
    this.#transport = new Transport(tape, meta.ticksPerSecond, this.#viewControls(), (event) => this.#pick(event));
    this.#entity = new EntityPanel(tape, meta, {
      visit: (life) => this.#visit(life),
      deselect: () => this.#follow(undefined),
    });
    this.#card = new CastCard(tape, meta, {
      follow: (life) => this.#follow(life),
      close: () => this.#closeCast(),
      return: () => this.#focus && this.#pick(this.#focus.event),
    });
    const topics = choice('Kinds of event', LISTS, (topic) => {
      this.#topic = topic;
      this.#listEvents();
    });
    this.#stage.element.append(this.#caption);
    this.view = [this.#stage.element, this.#transport.element, this.#card.element];
    this.panel = [this.#facts, this.#entity.element, section('Events', topics, this.#list.element)];
    if (meta.layers.length > 0) this.panel = [legendOf(meta), ...this.panel];
  }

  get tick(): number {
    return this.#transport.tick;
  }

  /** Runs until unsubscribed: paused at a tick, if given one. The elements must be in the page. */
  start(tick: number | undefined): Subscription {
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
      stage.clicks$.subscribe((at) => {
        const entity = this.#picture.pick(this.#scenes.at(this.tick, this.#focus), at);
        this.#follow(entity && this.#tape.events.lives.of(entity));
      }),
    );
    running.add(transport.takeKeys());
    running.add(
      animationFrames()
        .pipe(pairwise())
        .subscribe(([before, now]) => {
          transport.advance((now.elapsed - before.elapsed) / 1000);
          if (this.tick !== this.#shown) this.#show();
        }),
    );
    stage.fit(this.#picture.area());
    this.#follow(undefined);
    if (tick !== undefined) transport.goTo(tick);
    else if (!matchMedia('(prefers-reduced-motion: reduce)').matches) transport.toggle();
    return running;
  }

  #viewControls(): HTMLElement[] {
    const picture = this.#picture;
    if (this.#tape.header.dimension === 3) {
      const axes: Up[] = picture.up === 'y' ? ['y', 'z'] : ['z', 'y'];
      const turn = (up: Up): void => {
        picture.up = up;
        this.#stage.fit(picture.area());
        this.#frameCast();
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

  /** Those of the followed entity, or else all. */
  #events(): readonly Happening[] {
    const [{ all }, life] = [this.#tape.events, this.#followed];
    return life ? all.filter((event) => involves(event, life)) : all;
  }

  #listEvents(): void {
    const events = this.#events();
    this.#transport.timeline.mark(events);
    this.#list.show(this.#topic ? events.filter(({ kind }) => TOPICS[kind] === this.#topic) : events);
  }

  #follow(life: Life | undefined): void {
    const pressed = document.activeElement;
    this.#followed = life;
    this.#shown = undefined;
    this.#entity.follow(life);
    this.#listEvents();
    if (this.#focus) this.#explain(this.#focus.event);
    // The name that was pressed has gone with its row.
    if (!pressed?.isConnected) this.#entity.takeFocus();
  }

  /** Follows a life, at a tick and with a camera that show it. */
  #visit(life: Life): void {
    const { addedAt, removedAt = Infinity } = life;
    if (this.tick < addedAt || this.tick >= removedAt) this.#transport.goTo(addedAt);
    this.#follow(life);
    const entity = entityOf(life, this.#scenes.at(this.tick).frame);
    if (entity) this.#stage.reveal(flatPoint(entity.position, this.#picture.up));
  }

  #pick(event: Happening): void {
    this.#transport.goTo(event.tick);
    if (isCast(event)) {
      this.#explain(event);
      this.#frameCast();
      // On a phone the list is below the picture.
      this.#stage.element.scrollIntoView({ block: 'nearest' });
    } else if (this.#focus) this.#closeCast();
    this.#list.mark(event);
  }

  #explain(event: CastEvent): void {
    this.#focus = this.#scenes.focus(event, this.#followed);
    this.#shown = undefined;
    this.#card.show(event, this.#focus.explanation, this.#followed);
  }

  #frameCast(): void {
    if (this.#focus) this.#stage.frame(this.#picture.casts.area(this.#focus.trace, this.#focus.explanation));
  }

  #closeCast(): void {
    this.#focus = undefined;
    this.#card.hide();
    this.#list.mark(undefined);
    this.#stage.frame(undefined);
  }

  #show(): void {
    const { tick } = this;
    this.#shown = tick;
    const scene = this.#scenes.at(tick, this.#focus);
    const { frame } = scene;
    this.#picture.paint(scene, this.#followed);
    setText(this.#caption, captionOf(scene));
    setFacts(this.#facts, { Tick: `${tick}`, Entities: count(frame.size), Contacts: count(frame.contacts().length) });
    this.#card.isInView = scene.focus !== undefined;
    this.#entity.show(frame);
    this.#list.follow(tick);
  }
}
