// What a session's `meta` may tell the viewer. It comes from a file, so any part may be missing or anything else.
import { type FlowFieldsOptions, flowFields, type SessionHeader } from 'rx-spatial';
import { count, messageOf, shortened } from '../ui/format.ts';

export interface Meta {
  readonly title: string | undefined;
  readonly ticksPerSecond: number;
  readonly layers: readonly (readonly [name: string, bits: number])[];
  /** The layers that block the field. */
  readonly obstacles: number;
  readonly field?: FlowFieldsOptions;
  /** Why there is a grid, but no field. */
  readonly fault?: string;
}

/** 512 x 512. Each cell is drawn. */
const MAX_CELLS = 262_144;

function propertiesOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
}

function isBits(value: unknown): value is number {
  return Number.isInteger(value) && Math.abs(value as number) < 2 ** 32;
}

function readField({
  grid,
  goals = [],
  obstacles,
  costs,
  clearance,
}: Record<string, unknown>): Pick<Meta, 'field' | 'fault'> {
  if (grid === undefined) return {};
  const { width, height } = propertiesOf(grid);
  if (typeof width === 'number' && typeof height === 'number' && width * height > MAX_CELLS) {
    return { fault: `the viewer draws grids of up to ${count(MAX_CELLS)} cells, not ${width} x ${height}` };
  }
  const field = { grid, goals, obstacles, costs, clearance } as FlowFieldsOptions;
  try {
    // The operator checks its options when it is made.
    flowFields(field);
    return { field };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

export function readMeta({ meta, dimension }: Pick<SessionHeader, 'meta' | 'dimension'>): Meta {
  const fields = propertiesOf(meta);
  const { title, ticksPerSecond: rate, obstacles } = fields;
  const layers = Object.entries(propertiesOf(fields.layers))
    .flatMap(([name, bits]) => (isBits(bits) ? [[shortened(name, 40), bits] as const] : []))
    .slice(0, 32);
  return {
    title: typeof title === 'string' && title.trim() !== '' ? shortened(title, 120) : undefined,
    ticksPerSecond: typeof rate === 'number' && rate >= 0.1 && rate <= 1000 ? rate : 30,
    layers,
    obstacles: isBits(obstacles) ? obstacles : 0,
    ...(dimension === 2 ? readField(fields) : {}),
  };
}
