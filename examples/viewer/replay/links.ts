import { type Child, el } from '../ui/dom.ts';
import { nameOf } from '../ui/format.ts';
import type { Phrase } from './events.ts';
import type { Life } from './lives.ts';

export type Follow = (life: Life) => void;

/** A phrase in which each entity's name is a button that follows it. */
export function linked(phrase: Phrase, follow: Follow): Child[] {
  return phrase.map((part) => {
    if (typeof part === 'string') return part;
    const name = nameOf(part.id);
    return el(
      'button',
      { type: 'button', className: 'link', title: `Follow ${name}`, onclick: () => follow(part) },
      name,
    );
  });
}

export function plain(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === 'string' ? part : nameOf(part.id))).join('');
}
