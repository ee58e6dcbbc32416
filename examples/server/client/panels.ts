// The text over the arena: scores, knock-outs and notices.
import type { ServerMessages } from '../shared/protocol.ts';
import type { Scene } from './connection.ts';
import { colorOf } from './draw.ts';
import type { Trouble } from './seat.ts';

const BOARD_ROWS = 8;
const FEED_ROWS = 4;
const KNOCKOUT_MS = 4000;

export const element = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;

function textElement(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

export function showBoard({ players }: Scene, you: string): void {
  const best = [...players.values()].sort((a, b) => b.score - a.score).slice(0, BOARD_ROWS);
  const rows = best.map(({ id, name, score }) => {
    const row = textElement('li', name);
    row.style.color = colorOf(id, you);
    row.append(textElement('b', `${score}`));
    return row;
  });
  element('#board').replaceChildren(...rows);
}

function showBriefly(parent: HTMLElement, child: HTMLElement): void {
  parent.append(child);
  setTimeout(() => child.remove(), KNOCKOUT_MS);
}

export function showKnockout({ id, name, byName }: ServerMessages['knockout'], you: string | undefined): void {
  const feed = element('#feed');
  showBriefly(feed, textElement('li', `${byName} knocked out ${name}`));
  if (feed.children.length > FEED_ROWS) feed.firstChild?.remove();
  if (id === you) showBriefly(element('#knockout'), textElement('div', `Knocked out by ${byName}`));
}

/** Shows a trouble in place of the match's panels, or with none, hides the notice. */
export function showTrouble(trouble: Trouble | undefined): void {
  element('#notice').hidden = !trouble;
  if (!trouble) return;
  element('#notice p').textContent = trouble.text;
  element('#notice button').hidden = !trouble.final;
  if (trouble.final) element('#room').textContent = 'Not in a room';
  for (const panel of ['#board', '#feed', '#knockout']) element(panel).replaceChildren();
}
