// One cast in words: when it was judged, a verdict for each entity near it, and its fields.
import { button, el, section, setFacts } from '../ui/dom.ts';
import { count, measure, nameOf, tuple } from '../ui/format.ts';
import { type CastEvent, listed, type Phrase } from './events.ts';
import type { Explanation, Reason, Verdict } from './explain.ts';
import { fieldsOf, layersOf, tickText } from './inspector.ts';
import { type Follow, linked } from './links.ts';
import type { Life } from './lives.ts';
import type { Meta } from './meta.ts';
import type { Tape } from './tape.ts';
import { timingOf } from './timing.ts';

export class CastCard {
  readonly element = el('section', { className: 'cast', ariaLabel: 'Cast', hidden: true });
  readonly #tape: Tape;
  readonly #meta: Meta;
  readonly #follow: Follow;
  readonly #close: HTMLElement;
  readonly #return: HTMLElement;

  constructor(tape: Tape, meta: Meta, on: { follow: Follow; close(): void; return(): void }) {
    this.#tape = tape;
    this.#meta = meta;
    this.#follow = on.follow;
    this.#close = button('Close', on.close);
    this.#return = button('Go back to its tick', on.return);
  }

  show(event: CastEvent, { result, verdicts, omitted }: Explanation, followed: Life | undefined): void {
    const fields = el('dl', 'state');
    setFacts(fields, fieldsOf(result, this.#meta));
    const outcome = event.kind === 'miss' ? 'hit nothing' : `hit ${count(event.lives.length)}`;
    const name = el('p', 'name', `${nameOf(event.cast.id)} `, el('span', event.kind, outcome));
    const isFolded = ({ entity, isBystander }: Verdict): boolean => isBystander && entity.id !== followed?.id;
    const listOf = (some: readonly Verdict[]): HTMLElement =>
      el('ul', 'verdicts', ...some.map((verdict) => this.#rowOf(event, verdict, followed)));
    const folded = verdicts.filter(isFolded);
    const summary = el('summary', {}, `${folded.length} that it could not have hit`);
    const bystanders = el('details', { hidden: folded.length === 0 }, summary, listOf(folded));
    const list = listOf(verdicts.filter((verdict) => !isFolded(verdict)));
    const more = omitted > 0 ? `${count(omitted)} more are near.` : verdicts.length === 0 ? 'Nothing is near.' : '';
    this.element.replaceChildren(
      el('div', 'row', name, this.#close),
      el('p', 'timing', timingOf(event, this.#tape)),
      this.#return,
      section('Verdicts', list, bystanders, el('p', {}, `${more} Click any entity for its verdict.`)),
      section('Fields', fields),
    );
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }

  /** Whether the picture is of the cast's own tick. */
  set isInView(inView: boolean) {
    this.#return.hidden = inView;
  }

  #rowOf(event: CastEvent, { entity, reasons }: Verdict, followed: Life | undefined): HTMLElement {
    const life = this.#tape.events.lives.of(entity);
    const why = reasons.flatMap((reason, index) => [index > 0 ? '; ' : '', ...this.#wordsFor(reason, event, entity)]);
    return el(
      'li',
      { className: reasons[0].kind === 'hit' ? 'hit' : '', ariaCurrent: life === followed ? 'true' : null },
      ...linked([life], this.#follow),
      el('span', 'where', tuple(entity.position)),
      el('span', 'why', ...linked(why, this.#follow)),
    );
  }

  #wordsFor(reason: Reason, { cast, at }: CastEvent, { layer, addedAt }: Verdict['entity']): Phrase {
    const { lives } = this.#tape.events;
    switch (reason.kind) {
      case 'hit':
        return [`hit, at a distance of ${measure(reason.distance)}`];
      case 'anchor':
        return ['the anchor, which is never hit'];
      case 'family':
        return ["of the anchor's family, which is never hit"];
      case 'excluded':
        return reason.via ? ['attached to ', lives.of(reason.via), ', which is excluded'] : ['excluded'];
      case 'layer':
        return [`wrong layer: ${layersOf(layer, this.#meta)} is not in the mask`];
      case 'repeat':
        return ['reached, but oncePerRoot keeps only the nearest of its family, ', lives.of(reason.of)];
      case 'absent':
        return [`not in the world at tick ${tickText(at)}: it was added at tick ${addedAt}`];
      case 'outside':
        return [reason.how];
      case 'hidden': {
        const blockers = listed(reason.by.map((entity) => lives.of(entity)));
        const hidden = cast.cover === 'center' || this.#tape.header.dimension === 3 ? 'its centre is hidden' : 'hidden';
        return [`${hidden} by `, ...blockers, reason.by.length > 1 ? ' together' : ''];
      }
    }
  }
}
