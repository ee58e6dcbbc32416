// A header's `meta` is the recorder's own. This takes from it what it recognises, and leaves the rest.
import { type FlowFieldEvent, type FlowFieldsOptions, type Frame, flowFields, type SessionHeader } from 'rx-spatial';
import type { OperatorFunction } from 'rxjs';
import { messageOf, warn } from '../shared/terminal.ts';

export interface Level {
  readonly title: string | undefined;
  /** Names, with their bits. */
  readonly layers: readonly (readonly [string, number])[];
  readonly obstacles: number;
  readonly fields: OperatorFunction<Frame, FlowFieldEvent> | undefined;
}

function propertiesOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
}

function flowFieldsOf({ grid, goals, obstacles, costs, clearance }: Record<string, unknown>): Level['fields'] {
  if (grid === undefined || goals === undefined) return undefined;
  try {
    return flowFields({ grid, goals, obstacles, costs, clearance } as FlowFieldsOptions);
  } catch (error) {
    warn(`No flow field is shown, since the header's meta does not describe one: ${messageOf(error)}`);
    return undefined;
  }
}

export function readLevel(header: SessionHeader | undefined): Level {
  const meta = propertiesOf(header?.meta);
  const layers = Object.entries(propertiesOf(meta.layers));
  return {
    title: typeof meta.title === 'string' ? meta.title : undefined,
    layers: layers.filter((layer): layer is [string, number] => Number.isInteger(layer[1])),
    obstacles: typeof meta.obstacles === 'number' ? meta.obstacles : 0,
    fields: header?.dimension === 2 ? flowFieldsOf(meta) : undefined,
  };
}
