import type { Observable } from 'rxjs';
import { readObject } from '../lib/core/input/check.ts';
import type { Entity, Id } from '../lib/core/types/entities.ts';
import type { FlowField, Goal } from '../lib/core/types/flow-fields.ts';
import type { Frame } from '../lib/core/types/frames.ts';
import type { Vec } from '../lib/core/types/geometry2.ts';
import type { AvoidanceSettings } from '../lib/navigation/crowd/types.ts';
import { emptyState } from '../lib/navigation/steering/memory.ts';
import { readSteeringOptions } from '../lib/navigation/steering/options.ts';
import { restoreCrowd, type SavedCrowd, saveCrowd } from '../lib/navigation/steering/save.ts';
import { Steering } from '../lib/navigation/steering/steering.ts';
import type { EntityGoal, FlowFieldsOptions } from './flow-fields.ts';
import { isConsecutive, perFrame } from './per-frame.ts';

export type { SavedCrowd };

/** A goal of `steer`. With `stopAt: 'edge'`, agents stop outside it, and touching it is arriving. */
export type SteerGoal = (Goal | EntityGoal) & { readonly stopAt?: 'edge' };

/** What one agent is to do: stand its ground, or go to the nearest of some goals. With an empty list it idles. */
export type Order = 'hold' | SteerGoal | readonly SteerGoal[];

/** The options of `steer` for a crowd that shares its goals. `CrowdOptions` has them all. */
export interface SteerOptions<D = unknown> extends FlowFieldsOptions<D>, AvoidanceSettings {
  readonly goals: readonly (Goal | EntityGoal)[];
  /** The layers whose entities are steered, attached ones aside. None may be among `obstacles`. */
  readonly agents: number;
  /** In world units per unit of time; a tick lasts `timeStep`. 0 is immovable. A function is asked on every tick. */
  readonly maxSpeed: number | ((entity: Entity<D>) => number);
  /** Default: the bounding radius of the entity's shape. A function is asked on every tick. */
  readonly radius?: number | ((entity: Entity<D>) => number);
  /** As in `flowFields`, but on by default: eight directions would funnel a crowd into single files. */
  readonly smooth?: boolean;
  /** Asked for each agent on every tick. Undefined sends it to `goals`, or lets it idle if there are none. */
  readonly orders?: (agent: Entity<D>) => Order | undefined;
  /** Whether agents keep out of the cells that an obstacle reaches, or only out of its shape. Default `'cells'`. */
  readonly walls?: 'cells' | 'shapes';
  /** Whether an agent whose goal is cut off stands still, or goes as near as it can. Default `'wait'`. */
  readonly unreachable?: 'wait' | 'approach';
  /** `'push'` is for hordes: agents do not look ahead, and are pushed apart where they overlap. Default `'orca'`. */
  readonly avoidance?: 'orca' | 'push';
  /** The time that a walker keeps to whoever is in its way. It slows a dense crowd. Default: none. */
  readonly timeGap?: number;
  /** The most that a velocity changes in a unit of time, unless a collision leaves no choice. Default: no limit. */
  readonly maxAcceleration?: number;
  /** What an event's `save()` gave. With the same options, the crowd goes on from the frame after that event's. */
  readonly from?: SavedCrowd;
}

/** Options of `steer`. */
export interface CrowdOptions<D = unknown> extends Omit<SteerOptions<D>, 'goals' | 'clearance'> {
  /** Where an agent without an order goes. Default: nowhere. */
  readonly goals?: readonly SteerGoal[];
  /** As in `flowFields`, or `'radius'`, with which each agent takes the gaps that it fits. Default 0. */
  readonly clearance?: number | 'radius';
}

/** What `steer()` emits. Its lists are ordered by id. */
export interface SteerEvent<D = unknown> {
  readonly tick: number;
  /** The next position of each agent that moves. Enqueue them before anything that removes an agent. */
  readonly updates: readonly { readonly op: 'set'; readonly id: Id; readonly position: Vec }[];
  /** The agents whose positions are in a goal's cell now, or that touch a goal with `stopAt: 'edge'`. */
  readonly arrived: readonly Entity<D>[];
  /** The agents that have stopped walking: those at a goal or as near as they get, and those in the crowd round it. */
  readonly settled: readonly Entity<D>[];
  /** The agents that have goals, but no way to any. */
  readonly stranded: readonly Entity<D>[];
  /** The field of `goals`: the same object until it changes. It is computed when it is first read. */
  readonly field: FlowField;
  /**
   * The field of an agent's goals and size, computed on demand. Undefined unless the id is an agent's that has goals.
   */
  fieldOf(id: Id): FlowField | undefined;
  /** All that the crowd remembers after this tick, for the option `from`. */
  save(): SavedCrowd;
}

/**
 * Walks a layer of entities to their goals, round obstacles and round jams. They keep off each other and out of walls,
 * and settle round a crowded goal. Each frame gives one event, whose `updates` are for the next tick.
 *
 * @example
 * ```ts
 * import { createWorld, op, steer } from 'rx-spatial';
 *
 * const world = createWorld();
 * const options = { grid: { width: 9, height: 3 }, goals: [{ x: 8.5, y: 1.5 }], agents: 1, maxSpeed: 2, timeStep: 0.1
 * }; world.frames$.pipe(steer(options)).subscribe(({ updates }) => world.enqueue(updates));
 * world.step(op.add('ant', { shape: { type: 'circle', radius: 0.3 }, position: { x: 0.5, y: 1.5 } }));
 * for (let tick = 0; tick < 60; tick++) world.step();
 * console.log(Math.floor(world.frame.entities()[0].position.x)); // 8
 * ```
 */
export function steer<Seen = unknown>(
  options: CrowdOptions<Seen>,
): <D extends Seen>(frames: Observable<Frame<D> & Frame<Seen>>) => Observable<SteerEvent<D>> {
  const given = readObject(options, 'options');
  const checked = readSteeringOptions(given);
  const { lattice } = checked.field;
  const initial = given.from === undefined ? emptyState() : restoreCrowd(given.from, lattice);
  return perFrame<Frame, SteerEvent>(() => {
    const steering = new Steering(checked);
    let latest = initial;
    return (frame, arrival, onUndo) => {
      const before = latest;
      onUndo(() => (latest = before));
      const { tick } = frame;
      const { state, field, ...rest } = steering.step(before, frame, isConsecutive(arrival), onUndo);
      latest = state;
      return [
        {
          tick,
          ...rest,
          get field() {
            return field();
          },
          save: () => saveCrowd(state, tick, lattice),
        },
      ];
    };
  }) as never;
}
