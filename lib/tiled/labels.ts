// The name, class and custom properties that layers, tiles and objects all have.
import { type Fields, isObject, readObject } from '../core/input/check.ts';
import type { TiledLayer } from './types.ts';

export type Labels = TiledLayer;

/** The items of a list come as `{ type, value }`, at any depth. */
function plainValue(value: unknown): unknown {
  if (Array.isArray(value))
    return value.map((item) => plainValue(isObject(item) && 'value' in item ? item.value : item));
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plainValue(member)]))
    : value;
}

/** Since Tiled 1.2, JSON has a list of `{ name, type, value }`. Before, it had an object. */
function readProperties(value: unknown): Fields {
  const byName = Array.isArray(value)
    ? Object.fromEntries(value.map((each) => readObject(each, 'a property')).map(({ name, value }) => [name, value]))
    : readObject(value ?? {}, 'properties');
  return plainValue(byName) as Fields;
}

/** Tiled 1.9 wrote the class of a tile or an object as `class`; the versions before and after write `type`. */
export function readLabels({ name, class: className, type, properties }: Fields): Labels {
  return { name: String(name ?? ''), class: String(className || type || ''), properties: readProperties(properties) };
}

/** What `own` leaves empty comes from `base`. */
export function inherit(own: Labels, base: Labels): Labels {
  return {
    name: own.name || base.name,
    class: own.class || base.class,
    properties: { ...base.properties, ...own.properties },
  };
}
