// Ids, and the orders in which results come: never that of the index.
import { refuse } from './input/check.ts';
import type { Id } from './types/entities.ts';

interface Named {
  readonly id: Id;
}

export function readId(value: unknown, name: string): Id {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) ? (value as number) + 0 : refuse(name, 'a string or a finite number', value);
}

/** Numbers first, then strings. */
export function compareIds(a: Id, b: Id): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

export function byId(a: Named, b: Named): number {
  return compareIds(a.id, b.id);
}

export function byIds(first: { a: Named; b: Named }, second: { a: Named; b: Named }): number {
  return compareIds(first.a.id, second.a.id) || compareIds(first.b.id, second.b.id);
}

export function byFractionThenIds(
  first: { a: Named; b: Named; fraction: number },
  second: { a: Named; b: Named; fraction: number },
): number {
  return first.fraction - second.fraction || byIds(first, second);
}

/** Up to this many items, insertion beats the fixed cost of the built-in sort. */
const FEW = 24;

/** Sorts in place. Most answers are short. */
export function sorted<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  if (items.length > FEW) return items.sort(compare);
  for (let index = 1; index < items.length; index++) {
    const item = items[index];
    let place = index;
    for (; place > 0 && compare(items[place - 1], item) > 0; place--) items[place] = items[place - 1];
    items[place] = item;
  }
  return items;
}

interface Distant {
  readonly entity: Named;
  readonly distance: number;
}

export function byDistance(a: Distant, b: Distant): number {
  return a.distance - b.distance || compareIds(a.entity.id, b.entity.id);
}
