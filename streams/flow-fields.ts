import type { OperatorFunction } from 'rxjs';
import { readObject } from '../lib/core/input/check.ts';
import type { FlowField, FlowFieldOptions, Goal, Grid } from '../lib/core/types/flow-fields.ts';
import type { Frame } from '../lib/core/types/frames.ts';
import { type CostLayer, type EntityGoal, readCostRules } from '../lib/navigation/flow/cost-rules.ts';
import { readFieldSettings } from '../lib/navigation/flow/field-settings.ts';
import { FieldTracker } from '../lib/navigation/flow/field-tracker.ts';
import { isConsecutive, perFrame } from './per-frame.ts';

export type { CostLayer, EntityGoal };

/** Options of `flowFields`, whose goals may be left out. */
export interface FlowMapOptions<D = unknown> extends Pick<FlowFieldOptions, 'clearance' | 'smooth'> {
  readonly grid: Grid;
  /** Points, regions, and entities to follow. With none, the fields serve as maps for `findPath`. */
  readonly goals?: readonly (Goal | EntityGoal)[];
  /** The layers whose entities block the cells that they reach. Default: none. */
  readonly obstacles?: number;
  readonly costs?: readonly CostLayer<D>[];
}

/** Options of `flowFields`, with goals. */
export interface FlowFieldsOptions<D = unknown> extends FlowMapOptions<D> {
  readonly goals: readonly (Goal | EntityGoal)[];
}

/** What `flowFields()` emits. */
export interface FlowFieldEvent {
  readonly tick: number;
  readonly field: FlowField;
}

/**
 * A flow field that follows the world: one on the first frame, then one whenever a blocked cell, a cost or a goal
 * changes. Each is repaired from the one before, shares with it what did not change, and equals a fresh one.
 *
 * @example
 * ```ts
 * import { createWorld, flowFields, op } from 'rx-spatial';
 *
 * const WALL = 2;
 * const world = createWorld();
 * world.frames$
 *   .pipe(flowFields({ grid: { width: 5, height: 1 }, goals: [{ x: 4.5, y: 0.5 }], obstacles: WALL }))
 *   .subscribe(({ field }) => console.log(field.distanceAt({ x: 0.5, y: 0.5 })));
 * world.step(); // 4
 * world.step(op.add('rock', { shape: { type: 'point' }, position: { x: 2.5, y: 0.5 }, layer: WALL })); // Infinity
 * ```
 */
export function flowFields<D = unknown>(options: FlowMapOptions<D>): OperatorFunction<Frame<D>, FlowFieldEvent> {
  const given = readObject(options, 'options');
  const settings = readFieldSettings(given.grid, given);
  const rules = readCostRules(given, settings.lattice);
  return perFrame(() => {
    const tracker = new FieldTracker(settings, rules);
    return (frame, arrival, onUndo) => {
      const field = tracker.follow(frame as Frame, isConsecutive(arrival), onUndo);
      return field === undefined ? [] : [{ tick: frame.tick, field }];
    };
  });
}
