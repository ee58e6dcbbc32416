import {
  describe,
  type Fields,
  isNumber,
  readArray,
  readBits,
  readChoice,
  readLength,
  refuse,
} from '../../core/input/check.ts';
import type { Entity } from '../../core/types/entities.ts';
import { readSettings, type Settings } from '../crowd/settings.ts';
import { type CostRule, readCostRules } from '../flow/cost-rules.ts';
import { type FieldSettings, readFieldSettings } from '../flow/field-settings.ts';
import { type CheckedGoal, readSteerGoal } from './orders.ts';

type Measure = (entity: Entity) => number;

/** The checked options of steering. */
export interface SteeringOptions {
  readonly agents: number;
  readonly obstacles: number;
  readonly costs: readonly CostRule[];
  /** With `clearance: 'radius'`, its clearance is 0. */
  readonly field: FieldSettings;
  readonly settings: Settings;
  readonly goals: readonly CheckedGoal[];
  readonly orderOf: ((entity: Entity) => unknown) | undefined;
  readonly maxSpeedOf: Measure;
  /** Without it, an agent's radius is that of its shape. */
  readonly radiusOf: Measure | undefined;
  readonly byRadius: boolean;
  readonly byShape: boolean;
  readonly approaches: boolean;
  readonly pushes: boolean;
  /** 0 for none. */
  readonly timeGap: number;
  readonly maxAcceleration: number;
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
  const {
    goals = [],
    orders,
    obstacles = 0,
    clearance,
    smooth = true,
    timeGap = 0,
    maxAcceleration = Infinity,
  } = options;
  const { walls = 'cells', unreachable = 'wait', avoidance = 'orca' } = options;
  const byRadius = clearance === 'radius';
  if (typeof clearance === 'string' && !byRadius) refuse('clearance', "a number or 'radius'", clearance);
  if (orders !== undefined && typeof orders !== 'function') refuse('orders', 'a function of an agent', orders);
  if (maxAcceleration !== Infinity && !(isNumber(maxAcceleration) && maxAcceleration > 0)) {
    refuse('maxAcceleration', 'a positive number', maxAcceleration);
  }
  const field = readFieldSettings(options.grid, { clearance: byRadius ? 0 : clearance, smooth: smooth ?? true });
  const checked = {
    field,
    obstacles: readBits(obstacles, 'obstacles'),
    // The first rule is that of the obstacles.
    costs: readCostRules({ costs: options.costs }, field.lattice).rules.slice(1),
    goals: Array.from(readArray(goals, 'goals'), (goal, index) => readSteerGoal(goal, `goals[${index}]`)),
    orderOf: orders as SteeringOptions['orderOf'],
    settings: { ...readSettings(options), inertia: 1 / (maxAcceleration as number) },
    maxSpeedOf: readMeasure(options.maxSpeed, 'maxSpeed'),
    radiusOf: options.radius === undefined ? undefined : readMeasure(options.radius, 'radius'),
    agents: readBits(options.agents, 'agents'),
    byRadius,
    byShape: readChoice(walls, 'walls', ['cells', 'shapes']) === 'shapes',
    approaches: readChoice(unreachable, 'unreachable', ['wait', 'approach']) === 'approach',
    pushes: readChoice(avoidance, 'avoidance', ['orca', 'push']) === 'push',
    timeGap: readLength(timeGap, 'timeGap'),
    maxAcceleration: maxAcceleration as number,
  };
  if ((checked.agents & checked.obstacles) !== 0) {
    throw new RangeError('agents and obstacles must not share a layer: each agent would block its own way');
  }
  return checked;
}
