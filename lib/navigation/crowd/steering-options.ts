import { describe, type Fields, isNumber, readLength } from '../../core/input/check.ts';
import type { Entity } from '../../core/types/entities.ts';
import { readSettings, type Settings } from './settings.ts';

type Measure = (entity: Entity) => number;

/** The checked options of steering. */
export interface SteeringOptions {
  readonly settings: Settings;
  readonly maxSpeedOf: Measure;
  /** Without it, an agent's radius is that of its shape. */
  readonly radiusOf: Measure | undefined;
}

function readMeasure(value: unknown, name: string): Measure {
  if (typeof value !== 'function') {
    const fixed = readLength(value, name);
    return () => fixed;
  }
  return (entity) => {
    const length: unknown = value(entity);
    return isNumber(length) && length >= 0 ? length : readLength(length, `${name} of entity ${describe(entity.id)}`);
  };
}

export function readSteeringOptions(options: Fields): SteeringOptions {
  return {
    settings: readSettings(options),
    maxSpeedOf: readMeasure(options.maxSpeed, 'maxSpeed'),
    radiusOf: options.radius === undefined ? undefined : readMeasure(options.radius, 'radius'),
  };
}
