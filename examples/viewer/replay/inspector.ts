import type { Id } from 'rx-spatial';
import { nameOf, shortened, tuple } from '../ui/format.ts';
import type { Meta } from './meta.ts';
import { degrees, fanOf } from './shortfalls.ts';
import type { AnyBody, AnyEntity, AnyFrame, AnyHits, AnySector } from './types.ts';

/** Those that are undefined are not shown. */
type Fields = Record<string, string | number | boolean | undefined>;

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

function namesOf(ids: readonly Id[]): string {
  return ids.slice(0, MOST_NAMED).map(nameOf).join(', ') + (ids.length > MOST_NAMED ? ', …' : '');
}

/** A tick that may have a fraction, which is never rounded away. */
export function tickText(tick: number): string {
  const rounded = Number(tick.toFixed(3));
  return `${Number.isInteger(rounded) ? tick : rounded}`;
}

export function layersOf(bits: number, { layers }: Meta): string {
  if (bits >>> 0 === 0xffffffff) return 'all';
  const names = layers.filter(([, layer]) => layer & bits).map(([name]) => name);
  return names.length > 0 ? `${bits} (${names.join(', ')})` : `${bits}`;
}

function sizesOf(shape: AnyBody['shape']): string {
  if (shape.type === 'mesh') return `of ${(shape.indices?.length ?? shape.positions.length / 3) / 3} triangles`;
  if (shape.type === 'heightfield') return `of ${shape.columns} x ${shape.rows} samples, ${shape.cellSize} apart`;
  const { type, ...sizes } = shape;
  return type === 'point' ? '' : json(sizes);
}

function bodyFields(body: AnyBody): Fields {
  const { angle, rotation } = body as { angle?: number; rotation?: object };
  return {
    position: tuple(body.position, 3),
    angle: angle?.toFixed(3),
    rotation: rotation && tuple(rotation, 3),
    shape: `${body.shape.type} ${sizesOf(body.shape)}`,
  };
}

function sectorFields(sector: AnySector): Fields {
  const { origin, direction, angle, radius, innerRadius, height, up } = fanOf(sector);
  return {
    origin: tuple(origin, 3),
    direction: tuple(direction, 3),
    angle: `${angle.toFixed(3)} (${degrees(angle)})`,
    radius,
    innerRadius: innerRadius || undefined,
    height,
    up: up && tuple(up, 3),
  };
}

function given(fields: Fields): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])),
  );
}

/** An entity's state, as names and text. */
export function stateOf(entity: AnyEntity, frame: AnyFrame, meta: Meta): Record<string, string> {
  const { id, layer, mask, data, addedAt, attach, root } = entity;
  const parts = frame.entities().flatMap((other) => (other.attach?.to === id ? [other.id] : []));
  const touching = frame.contacts().flatMap(({ a, b }) => (a.id === id ? [b.id] : b.id === id ? [a.id] : []));
  return given({
    ...bodyFields(entity),
    attach: attach && `to ${nameOf(attach.to)}, at ${tuple(attach.position, 3)}`,
    root: root === undefined ? undefined : nameOf(root),
    parts: namesOf(parts) || undefined,
    continuous: entity.continuous || undefined,
    layer: layersOf(layer, meta),
    mask: layersOf(mask, meta),
    added: `tick ${addedAt}`,
    touching: namesOf(touching) || 'nothing',
    data: data === undefined ? undefined : json(data),
  });
}

/** A cast's fields, as names and text. Its sector or body is in the world's coordinates. */
export function fieldsOf({ cast, sector, body }: AnyHits, meta: Meta): Record<string, string> {
  const { anchor, mask = -1, exclude, blockedBy, cover, oncePerRoot, at, data } = cast;
  return given({
    ...(body ? bodyFields(body) : sectorFields(sector)),
    anchor: anchor === undefined ? undefined : nameOf(anchor),
    mask: layersOf(mask, meta),
    exclude: namesOf([exclude ?? []].flat()) || undefined,
    blockedBy: blockedBy === undefined ? undefined : layersOf(blockedBy, meta),
    cover,
    oncePerRoot,
    at,
    data: data === undefined ? undefined : json(data),
  });
}
