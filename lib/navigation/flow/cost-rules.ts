// Cost rules: which entities of a world are obstacles, costly ground or goals of a flow field.
import { describe, type Fields, readArray, readBits, readObject } from '../../core/input/check.ts';
import { readId } from '../../core/order.ts';
import type { Entity, Id } from '../../core/types/entities.ts';
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { readCost } from '../../geometry2/grid/read-grid.ts';
import { GOAL_COST, type Stamp } from './cost-field.ts';
import { type Effect, OBSTACLE, readGoal, readRange } from './field-settings.ts';

/** Makes goals of the cells that one entity reaches, or any entity in some layers, wherever they go. */
export type EntityGoal = ({ readonly entity: Id } | { readonly mask: number }) & {
  /** The goal reaches this far beyond the shape, so that units can gather round an obstacle. Default 0. */
  readonly range?: number;
};

/** Lets the entities in some layers raise the cost of the cells they reach. The highest cost of a cell counts. */
export interface CostLayer<D = unknown> {
  readonly mask: number;
  /** A function is asked again whenever the entity changes. */
  readonly cost: number | ((entity: Entity<D>) => number);
  /** The cost reaches this far beyond the shape. Default 0. */
  readonly range?: number;
}

/** An effect of the entities in some layers, or of one by its id. */
export interface CostRule {
  readonly mask: number;
  readonly id?: Id;
  effectOf(entity: Entity): Effect;
}

export interface CostRules {
  readonly rules: readonly CostRule[];
  /** The goals that are points or bodies, and so never move. */
  readonly fixedGoals: readonly Stamp[];
}

function readEntityGoal(goal: Fields, name: string): CostRule {
  const effect = { cost: GOAL_COST, range: readRange(goal, name) };
  const effectOf = (): Effect => effect;
  if (!('entity' in goal)) return { mask: readBits(goal.mask, `${name}.mask`), effectOf };
  if (goal.mask !== undefined) throw new TypeError(`${name} must have an entity or a mask, not both`);
  return { mask: 0, id: readId(goal.entity, `${name}.entity`), effectOf };
}

function readCostLayer(value: unknown, name: string): CostRule {
  const layer = readObject(value, name);
  const mask = readBits(layer.mask, `${name}.mask`);
  const range = readRange(layer, name);
  const { cost } = layer;
  if (typeof cost === 'function') {
    return {
      mask,
      effectOf: (entity) => ({ cost: readCost(cost(entity), `${name}.cost of entity ${describe(entity.id)}`), range }),
    };
  }
  const effect = { cost: readCost(cost, `${name}.cost`), range };
  return { mask, effectOf: () => effect };
}

export function readCostRules({ goals = [], obstacles = 0, costs = [] }: Fields, lattice: Lattice): CostRules {
  const rules: CostRule[] = [{ mask: readBits(obstacles, 'obstacles'), effectOf: () => OBSTACLE }];
  for (const [index, layer] of readArray(costs, 'costs').entries()) rules.push(readCostLayer(layer, `costs[${index}]`));
  const fixedGoals = Array.from(readArray(goals, 'goals')).flatMap((value, index) => {
    const name = `goals[${index}]`;
    const goal = readObject(value, name);
    // An entity passed as a goal has a mask too, but stands for its body.
    const follows = !('shape' in goal || 'x' in goal) && ('entity' in goal || 'mask' in goal);
    if (!follows) return readGoal(goal, name, lattice);
    rules.push(readEntityGoal(goal, name));
    return [];
  });
  return { rules, fixedGoals };
}
