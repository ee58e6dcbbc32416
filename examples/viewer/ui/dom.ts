// The page is built from elements and text nodes alone, so nothing that a file holds can become markup.

type Tags = HTMLElementTagNameMap;
export type Child = Node | string;

export function el<T extends keyof Tags>(
  tag: T,
  properties: Partial<Omit<Tags[T], 'innerHTML' | 'outerHTML' | 'style'>> | string = {},
  ...children: Child[]
): Tags[T] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return el('button', { type: 'button', onclick }, label);
}

/** A row of buttons of which one is down, at first the one at `initial`. */
export function choice<T>(
  name: string,
  options: Record<string, T>,
  pick: (value: T) => void,
  initial = 0,
): HTMLElement {
  const buttons = Object.entries(options).map(([label, value], index) => {
    const option = button(label, () => {
      for (const each of buttons) each.ariaPressed = String(each === option);
      pick(value);
    });
    option.ariaPressed = String(index === initial);
    return option;
  });
  return el('div', { className: 'choice', role: 'group', ariaLabel: name }, ...buttons);
}

/** It shows its value, followed by `unit`. */
export function slider(
  name: string,
  [min, max, value]: readonly number[],
  pick: (value: number) => void,
  unit = '',
): HTMLElement {
  const input = el('input', { type: 'range', min: `${min}`, max: `${max}`, value: `${value}` });
  const shown = el('span', { className: 'value', ariaHidden: 'true' }, `${value}${unit}`);
  input.oninput = () => {
    shown.textContent = `${input.value}${unit}`;
    pick(input.valueAsNumber);
  };
  return el('label', 'field', name, input, shown);
}

/** Writes a choice's name before it. */
export function named(group: HTMLElement): HTMLElement {
  return el('div', 'field', el('span', { ariaHidden: 'true' }, group.ariaLabel ?? ''), group);
}

export function toggle(name: string, checked: boolean, pick: (checked: boolean) => void): HTMLElement {
  const input = el('input', { type: 'checkbox', checked });
  input.onchange = () => pick(input.checked);
  return el('label', 'field', input, name);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el('section', { ariaLabel: title }, el('h3', {}, title), ...children);
}

/** Leaves text that has not changed alone, so that it can be selected while a scene runs. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows names and values in a `dl`. */
export function setFacts(list: HTMLDListElement, facts: Record<string, string>): void {
  const entries = Object.entries(facts);
  while (list.children.length > entries.length) list.lastElementChild?.remove();
  entries.forEach(([name, value], index) => {
    const row = list.children[index] ?? list.appendChild(el('div', {}, el('dt'), el('dd')));
    setText(row.children[0], name);
    setText(row.children[1], value);
  });
}
