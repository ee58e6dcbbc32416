import type { Observable } from 'rxjs';
import { readBits, readObject } from '../lib/core/input/check.ts';
import type { Entity, Id } from '../lib/core/types/entities.ts';
import type { FlowField } from '../lib/core/types/flow-fields.ts';
import type { Frame } from '../lib/core/types/frames.ts';
import type { Vec } from '../lib/core/types/geometry2.ts';
import { Steering } from '../lib/navigation/crowd/steering.ts';
import { readSteeringOptions } from '../lib/navigation/crowd/steering-options.ts';
import type { AvoidanceSettings } from '../lib/navigation/crowd/types.ts';
import { readCostRules } from '../lib/navigation/flow/cost-rules.ts';
import { readFieldSettings } from '../lib/navigation/flow/field-settings.ts';
import { FieldTracker } from '../lib/navigation/flow/field-tracker.ts';
import type { FlowFieldsOptions } from './flow-fields.ts';
import { eventsOf } from './per-frame.ts';

/** Options of `steer`: those of `flowFields`, those of avoidance, and who walks how fast. */
export interface SteerOptions<D = unknown> extends FlowFieldsOptions<D>, AvoidanceSettings {
  /** The layers whose entities are steered, attached ones aside. None may be among `obstacles`. */
  readonly agents: number;
  /** In world units per unit of time; a tick lasts `timeStep`. 0 is immovable. A function is asked on every tick. */
  readonly maxSpeed: number | ((entity: Entity<D>) => number);
  /** Default: the bounding radius of the entity's shape. A function is asked on every tick. */
  readonly radius?: number | ((entity: Entity<D>) => number);
  /** As in `flowFields`, but on by default: eight directions would funnel a crowd into single files. */
  readonly smooth?: boolean;
}

/** What `steer()` emits. Its lists are ordered by id. */
export interface SteerEvent<D = unknown> {
  readonly tick: number;
  /** The next position of each agent that moves. Enqueue them before anything that removes an agent. */
  readonly updates: readonly { readonly op: 'set'; readonly id: Id; readonly position: Vec }[];
  /** The agents whose positions are in a goal's cell now. */
  readonly arrived: readonly Entity<D>[];
  /** The agents that have stopped walking: those at a goal, and those in the crowd round it. */
  readonly settled: readonly Entity<D>[];
  /** The field that they follow: the same object until it changes. */
  readonly field: FlowField;
}

/**
 * Walks a layer of entities to the goals of a flow field that follows the world. They keep off each other and out of
 * blocked cells, and settle round a crowded goal. Each frame gives one event, whose `updates` are for the next tick.
 *
 * @example
 * ```ts
 * import { createWorld, op, steer } from 'rx-spatial';
 *
 * const world = createWorld();
 * const options = { grid: { width: 9, height: 3 }, goals: [{ x: 8.5, y: 1.5 }], agents: 1, maxSpeed: 2, timeStep: 0.1 };
 * world.frames$.pipe(steer(options)).subscribe(({ updates }) => world.enqueue(updates));
 * world.step(op.add('ant', { shape: { type: 'circle', radius: 0.3 }, position: { x: 0.5, y: 1.5 } }));
 * for (let tick = 0; tick < 60; tick++) world.step();
 * console.log(Math.floor(world.frame.entities()[0].position.x)); // 8
 * ```
 */
export function steer<Seen = unknown>(
  options: SteerOptions<Seen>,
): <D extends Seen>(frames: Observable<Frame<D> & Frame<Seen>>) => Observable<SteerEvent<D>> {
  const given = readObject(options, 'options');
  const plan = readFieldSettings(given.grid, { ...given, smooth: given.smooth ?? true });
  const roles = readCostRules(given, plan.lattice);
  const steeringOptions = readSteeringOptions(given);
  const mask = readBits(given.agents, 'agents');
  if ((mask & (options.obstacles ?? 0)) !== 0) {
    throw new RangeError('agents and obstacles must not share a layer: each agent would block its own way');
  }
  return eventsOf(() => {
    const tracker = new FieldTracker(plan, roles);
    const steering = new Steering(plan, steeringOptions);
    let field: FlowField;
    return (anyFrame, arrival) => {
      const frame = anyFrame as Frame<Seen>;
      field = tracker.follow(anyFrame as Frame, arrival === 'next') ?? field;
      return [
        { tick: frame.tick, ...steering.step(frame.entities({ mask, where: ({ attach }) => !attach }), field), field },
      ];
    };
  }) as never;
}
