import { nameOf, shortened, tuple } from '../ui/format.ts';
import type { Meta } from './meta.ts';
import type { AnyEntity, AnyFrame } from './types.ts';

/** The most characters shown of a shape or of data, and the most neighbours. */
const LONGEST = 2000;
const MOST_NAMED = 20;

function json(value: unknown): string {
  try {
    return shortened(JSON.stringify(value), LONGEST);
  } catch {
    return 'nested too deeply to show';
  }
}

function layersOf(bits: number, { layers }: Meta): string {
  if (bits === 0xffffffff) return 'all';
  const names = layers.filter(([, layer]) => layer & bits).map(([name]) => name);
  return names.length > 0 ? `${bits} (${names.join(', ')})` : `${bits}`;
}

/** An entity's state, as names and text. */
export function stateOf(entity: AnyEntity, frame: AnyFrame, meta: Meta): Record<string, string> {
  const { id, shape, position, layer, mask, data, addedAt } = entity;
  const touching = frame.contacts().flatMap(({ a, b }) => (a.id === id ? [b.id] : b.id === id ? [a.id] : []));
  const { type, ...sizes } = shape;
  return {
    position: tuple(position, 3),
    ...('rotation' in entity ? { rotation: tuple(entity.rotation, 3) } : { angle: entity.angle.toFixed(3) }),
    shape: `${type} ${type === 'point' ? '' : json(sizes)}${entity.continuous ? ', continuous' : ''}`,
    layer: layersOf(layer, meta),
    mask: layersOf(mask, meta),
    added: `tick ${addedAt}`,
    touching:
      touching.slice(0, MOST_NAMED).map(nameOf).join(', ') + (touching.length > MOST_NAMED ? ', …' : '') || 'nothing',
    ...(data === undefined ? {} : { data: json(data) }),
  };
}
